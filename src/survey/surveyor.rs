//! Making a survey: which groups there are, and which of them the budget goes to.

use std::cmp::Reverse;

use super::case::Case;
use super::clusters::Links;
use super::guess::Guesser;
use super::memory::Memory;
use super::{Fight, Survey, Verdict, race, ties};
use crate::analysis::Analysis;
use crate::analysis::network::Ownership;
use crate::board::{Bitboard, Board, Colour};
use crate::capture::{Effect, Effort, Reader};
use crate::problem::Outcome;
use crate::search::{Budget, Meter};
use crate::solve::{Group, Neighbours, Solver, Status};

const MEMORY: usize = 128 << 20;
/// A group that looks as safe as this is asked about in its parts at once.
const SAFE: f32 = 0.85;
/// How far from a group in focus the others are asked about.
const NEIGHBOURHOOD: usize = 3;

/// How hard to look.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The capture search on each string.
    pub strings: Effort,
    /// For the proofs of all the groups together.
    pub budget: Budget,
    /// A group's turn may cost this share of the budget for each point that it is expected to decide.
    pub patience: f32,
    /// The positions that the network looks at for a guess.
    pub visits: u32,
    /// A group with fewer stones gets no such search.
    pub fewest_stones: usize,
    /// For the proof of each move that the network likes.
    pub nodes_a_move: u64,
    /// In how many ways, up to four, the board is turned for the first look.
    pub ways: usize,
    /// Stones whose groups get the whole budget. Groups far from them get a first look alone.
    pub focus: Bitboard,
}

impl Scope {
    /// What `grade` and the count do.
    pub const NORMAL: Scope = Scope {
        strings: Effort::NORMAL,
        budget: Budget {
            time: None,
            nodes: Some(300_000),
        },
        patience: 0.3,
        visits: 24,
        fewest_stones: 1,
        nodes_a_move: 3000,
        ways: 4,
        focus: Bitboard::EMPTY,
    };

    /// Enough for one move of many, with so many nodes for its proofs.
    pub fn brisk(nodes: u64) -> Scope {
        Scope {
            strings: Effort {
                nodes: 1000,
                breadth: 10,
                ..Effort::NORMAL
            },
            budget: Budget::nodes(nodes),
            patience: 0.1,
            visits: 6,
            fewest_stones: 3,
            nodes_a_move: 0,
            ways: 1,
            ..Scope::NORMAL
        }
    }

    pub fn on(self, focus: Bitboard) -> Scope {
        Scope { focus, ..self }
    }
}

/// Makes surveys. Of positions that follow each other it reads again only what may have changed.
pub struct Surveyor {
    pub solver: Solver,
    pub reader: Reader,
    memory: Memory,
}

impl Default for Surveyor {
    fn default() -> Surveyor {
        Surveyor::within(MEMORY)
    }
}

impl Surveyor {
    pub fn within(memory_bytes: usize) -> Surveyor {
        Surveyor {
            solver: Solver::new(memory_bytes / 2),
            reader: Reader::within(memory_bytes / 2),
            memory: Memory::default(),
        }
    }

    /// A survey that depends on no earlier one.
    pub fn survey(&mut self, board: &Board, scope: Scope) -> Survey {
        self.memory = Memory::default();
        self.solver.forget_precedents();
        self.follow(board, scope)
    }

    /// A survey that builds on the last.
    pub fn follow(&mut self, board: &Board, scope: Scope) -> Survey {
        let (analysis, ownership) = (Analysis::new(board), Ownership::new(board, scope.ways));
        let read = |it: &crate::analysis::GradedString| {
            let (attack, defence) = self.reader.fight(board, it.string.anchor, scope.strings);
            Fight { attack, defence }
        };
        let fights = Vec::from_iter(analysis.strings.iter().map(read));
        let strings = || analysis.strings.iter().map(|it| &it.string).zip(&fights);
        let lost = strings().filter(|it| it.1.defence.effect == Effect::Failure);
        let lost = Bitboard::union(lost.map(|it| it.0.stones));
        let links = Colour::BOTH.map(|colour| Links {
            analysis: &analysis,
            colour,
            lost,
        });
        let captures = strings().filter(|it| it.1.attack.effect > Effect::Failure);
        let mut cases = Vec::from_iter(captures.map(|(string, &fight)| {
            Case::new(board, &ownership, string.colour, string.stones).with_fight(fight)
        }));
        let capturable = Bitboard::union(cases.iter().map(|it| it.verdict.stones));
        for links in &links {
            cases.extend(first_cases(links, &ownership, capturable));
        }

        self.memory.move_to(board);
        self.prove(&mut cases, &links, &ownership, scope);
        race::count_races(board, &mut cases, scope);
        let neighbours = neighbours(&cases);
        let mut guesser = Guesser {
            solver: &mut self.solver,
            memory: &mut self.memory,
            analysis: &analysis,
            board,
            neighbours,
            scope,
        };
        let concluded = |mut case: Case| {
            guesser.complete(&mut case);
            case.heed_kos();
            case.verdict.reconcile();
            case.verdict
        };
        let mut verdicts = Vec::from_iter(cases.into_iter().map(concluded));
        ties::spread_sekis(board, &mut verdicts);
        ties::free_inner_stones(board, &mut verdicts);
        let mut verdicts = ties::merged(&verdicts, &links);
        verdicts.sort_by_key(|it| Reverse(it.points()));
        Survey {
            analysis,
            fights,
            verdicts,
            ownership,
            neighbours,
        }
    }

    /// Gives turns to the cases with the most merit, until none is worth its nodes.
    fn prove(
        &mut self,
        cases: &mut Vec<Case>,
        links: &[Links; 2],
        ownership: &Ownership,
        scope: Scope,
    ) {
        let (board, mut meter) = (links[0].analysis.table.board(), Meter::start(scope.budget));
        let open = cases.iter_mut().filter(|it| it.turn.is_some());
        open.for_each(|case| case.recall(&self.solver, board));
        loop {
            split_the_living(cases, links, ownership, &self.solver);
            let Some(index) = next(board, cases, scope).filter(|_| !meter.is_spent()) else {
                return;
            };
            let group = Group {
                board,
                stones: cases[index].verdict.stones,
                neighbours: neighbours(cases),
            };
            meter.nodes += cases[index].advance(&mut self.solver, group, meter.share(1.0));
        }
    }
}

/// The groups of one colour, without the strings that are `capturable`.
fn first_cases(links: &Links, ownership: &Ownership, capturable: Bitboard) -> Vec<Case> {
    let (board, colour) = (links.analysis.table.board(), links.colour);
    let (immortal, alive) = Status::of_the_invincible(board, colour);
    let case = |stones| Case::new(board, ownership, colour, stones);
    let mut cases = Vec::from_iter(
        links
            .firm_parts(immortal)
            .into_iter()
            .map(|it| case(it).with([alive; 2])),
    );
    for stones in links.likely_parts(board.stones(colour) - capturable - immortal, ownership) {
        match ownership.worth(stones, colour, !colour) > SAFE {
            true => cases.extend(links.firm_parts(stones).into_iter().map(case)),
            false => cases.push(case(stones)),
        }
    }
    cases
}

/// A proof of life is one for some of the stones, so those that could be cut off are asked alone.
fn split_the_living(
    cases: &mut Vec<Case>,
    links: &[Links; 2],
    ownership: &Ownership,
    solver: &Solver,
) {
    let board = links[0].analysis.table.board();
    let parts = |it: &Case| links[it.verdict.colour as usize].firm_parts(it.verdict.stones);
    let is_loose = |it: &mut Case| lives(&it.verdict) && parts(it).len() > 1;
    for whole in Vec::from_iter(cases.extract_if(.., is_loose)) {
        let parts = parts(&whole);
        let largest = parts.iter().map(Bitboard::len).max();
        for stones in parts {
            let mut case = Case::new(board, ownership, whole.verdict.colour, stones);
            if Some(stones.len()) == largest {
                case.worths = [1.0; 2];
            }
            case.recall(solver, board);
            cases.push(case);
        }
    }
}

fn lives(verdict: &Verdict) -> bool {
    verdict.attack.is_proven() && matches!(verdict.attack.outcome(), Outcome::Alive | Outcome::Seki)
}

fn neighbours(cases: &[Case]) -> Neighbours {
    let those = |test: fn(&Case) -> bool| {
        Bitboard::union(
            cases
                .iter()
                .filter(|it| test(it))
                .map(|it| it.verdict.stones),
        )
    };
    Neighbours {
        sound: those(|it| lives(&it.verdict) && !it.verdict.is_seki()),
        weak: those(|it| !lives(&it.verdict) && it.worths[0] + it.worths[1] < 0.0),
    }
}

/// The case to search next. Each has a first turn, the largest first, since others may join them.
fn next(board: &Board, cases: &[Case], scope: Scope) -> Option<usize> {
    let verdicts = Vec::from_iter(cases.iter().map(|it| it.verdict));
    let in_focus = verdicts
        .iter()
        .filter(|it| it.stones.intersects(scope.focus));
    let with_enclosing = |it: &Verdict| {
        let enclosing =
            ties::enclosing(board, it, &verdicts).filter(|&it| cases[it].worths[0] < SAFE);
        it.stones | enclosing.map_or(it.stones, |it| verdicts[it].stones)
    };
    let focus = Bitboard::union(in_focus.map(with_enclosing));
    let near = focus.spread(board.points(), NEIGHBOURHOOD);
    let patience = scope
        .budget
        .nodes
        .map_or(f32::MAX, |it| it as f32 * scope.patience);
    let priority = |case: &Case| {
        let (merit, stones) = (case.merit()?, case.verdict.stones);
        let is_worth_it = merit * patience >= 1.0;
        match case.is_untried() {
            true if !focus.is_empty() && !stones.intersects(near) => None,
            true if is_worth_it || stones.len() > 2 || stones.intersects(focus) => {
                Some(stones.len() as f32)
            }
            _ => (stones.intersects(focus) || is_worth_it && focus.is_empty())
                .then_some(merit.min(0.5)),
        }
    };
    let ranked = (cases.iter().enumerate()).filter_map(|(index, it)| Some((index, priority(it)?)));
    Some(ranked.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
}
