//! The fate of known stones in a whole position, with each side to play. The two share their proofs.

use super::options::SolveError;
use super::siege::Siege;
use super::trust::{self, Finding};
use super::{Solver, lines, status};
use crate::board::{Bitboard, Board, Colour, Move};
use crate::framing::Candidate;
use crate::problem::{Goal, Ko, Outcome, Problem};
use crate::search::Budget;

/// A string of the wall with more liberties than this is not changed by losing one.
const FEW_LIBERTIES: usize = 4;
/// The empty points of a region: in which nodes are quickest, of a hard problem in a book, and so
/// many more as halve the chance of a proof.
const SMALL_REGION: f64 = 20.0;
const BOOK_REGION: usize = 27;
const POINTS_TO_A_HALVING: usize = 6;

/// What one side gets by moving first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub outcome: Outcome,
    /// `None` where no move is needed, or none helps.
    pub best: Option<Move>,
    pub ko: Option<Ko>,
    pub proven: bool,
}

impl Attempt {
    pub const UNKNOWN: Attempt = Attempt::idle(Outcome::Unknown, false);

    /// An outcome that no move brings about.
    pub const fn idle(outcome: Outcome, proven: bool) -> Attempt {
        Attempt {
            outcome,
            best: None,
            ko: None,
            proven,
        }
    }
}

/// What is known of the stones round a target.
#[derive(Clone, Copy, Default)]
pub struct Neighbours {
    /// Proven alive, so that to join them is to live.
    pub sound: Bitboard,
    /// In danger themselves, so that no proof may take them as safe.
    pub weak: Bitboard,
}

pub struct Examination<'a> {
    siege: Siege<'a>,
    weak: Bitboard,
    /// No more nodes would prove what the last question asked.
    pub is_hopeless: bool,
}

impl Solver {
    /// Draws the first region round `target`, which is stones of one colour.
    pub(crate) fn examine(
        &mut self,
        board: &Board,
        target: Bitboard,
        neighbours: Neighbours,
        budget: Budget,
    ) -> Result<Examination<'_>, SolveError> {
        let is_black = target.intersects(board.stones(Colour::Black));
        let owner = if is_black {
            Colour::Black
        } else {
            Colour::White
        };
        // A pass would lift the ban on retaking a ko.
        let first = board.ko().map_or(!owner, |(_, barred)| barred);
        let problem = Problem {
            target: Some(target),
            goal: Some(Goal::of_fight(first != owner)),
            ..Problem::new(*board, first)
        };
        let mut candidate = Candidate::all(&problem)?.swap_remove(0);
        let roles = &mut candidate.roles;
        let friends = roles.friends | (neighbours.sound & board.stones(owner));
        roles.friends = friends - neighbours.weak - roles.target;
        let config = self.tables.config;
        let tools = self.tables.tools(&problem, budget, config);
        Ok(Examination {
            siege: Siege::open(tools, &problem, &candidate),
            weak: neighbours.weak - target,
            is_hopeless: false,
        })
    }
}

impl Examination<'_> {
    /// What `mover` gets, as far as so many nodes show. Without a proof the outcome may be unknown.
    pub fn attempt(&mut self, mover: Colour, nodes: u64) -> Attempt {
        self.attempt_after(mover, &[], nodes)
    }

    /// The same for whoever is to play after `mover` has begun `line`.
    pub fn attempt_after(&mut self, mover: Colour, line: &[Move], nodes: u64) -> Attempt {
        let (line, weak) = ([&self.opening(mover), line].concat(), self.weak);
        let (finding, terms) = self.siege.within(nodes, |siege| {
            siege.make_room_for(line.iter().filter_map(|it| it.point()).collect());
            let finding = prove_without(siege, &line, weak);
            let is_ko = matches!(finding, Finding::Proven(it) if it.outcome == Outcome::Ko);
            (finding, is_ko.then(|| status::ko_terms(siege, &line)))
        });
        let (proven, status) = (matches!(finding, Finding::Proven(_)), finding.status());
        self.is_hopeless = !proven && !finding.is_unfinished();
        let best = terms.and_then(|it| it.best).or(status.best);
        Attempt {
            outcome: status.outcome,
            best: best.filter(|&it| it != Move::Pass),
            ko: terms.map(|it| it.ko),
            proven,
        }
    }

    /// The main line of a proven attempt, made after `mover` has begun `line`.
    pub fn line(&mut self, mover: Colour, line: &[Move], attempt: Attempt) -> Vec<Move> {
        let line = [&self.opening(mover), line].concat();
        lines::main_line(&mut self.siege, &line, attempt.outcome, attempt.best)
    }

    /// The moves of `mover` in the region, the most natural first.
    pub fn natural_moves(&mut self, mover: Colour) -> Vec<Move> {
        let natural = self.siege.natural_moves(&self.opening(mover));
        natural.into_iter().map(|it| it.0).collect()
    }

    /// The points on which a change could change what has been found.
    pub fn footprint(&self) -> Bitboard {
        let (board, setting) = (&self.siege.tools.task.board, self.siege.region());
        let near = setting.points.spread(board.points(), 1);
        let liberties = board
            .strings_through(near)
            .map(|string| board.liberties(string));
        near | Bitboard::union(liberties.filter(|it| it.len() <= FEW_LIBERTIES))
    }

    /// The empty points of the region.
    fn room(&self) -> usize {
        (self.siege.region().points & self.siege.tools.task.board.empty()).len()
    }

    /// Roughly how a proof's chance in this region compares with that in a book's.
    pub fn promise(&self) -> f32 {
        0.5_f32.powi((self.room().saturating_sub(BOOK_REGION) / POINTS_TO_A_HALVING) as i32)
    }

    /// How many nodes of a small region take as long as one of this.
    pub fn slowness(&self) -> f64 {
        (self.room() as f64 / SMALL_REGION).max(1.0).powi(3).sqrt()
    }

    /// Whether to ask the last question again would be of no use.
    pub fn is_over(&self) -> bool {
        self.is_hopeless || self.siege.tools.meter.is_spent()
    }

    pub fn nodes(&self) -> u64 {
        self.siege.tools.meter.nodes
    }

    fn opening(&self, mover: Colour) -> Vec<Move> {
        Vec::from_iter((mover != self.siege.mover(&[])).then_some(Move::Pass))
    }
}

/// Puts in play whichever `weak` stones a proof takes as safe, until one takes none.
fn prove_without(siege: &mut Siege, line: &[Move], weak: Bitboard) -> Finding {
    loop {
        let finding = trust::prove(siege, line);
        let status = finding.status();
        let leant_on = (status.assumes.safe & weak) - siege.region().points;
        if !matches!(finding, Finding::Proven(_)) || leant_on.is_empty() {
            return finding;
        }
        if let Err(reason) = siege.take_in(leant_on, leant_on, Bitboard::EMPTY) {
            return Finding::Open(reason, status);
        }
    }
}
