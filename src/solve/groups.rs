//! The fate of known stones in a whole position, remembered while play goes on elsewhere.

use super::selector::Selection;
use super::{Judge, Solver, Status};
use crate::board::{Bitboard, Board, Colour, Move};
use crate::framing::Candidate;
use crate::problem::{Goal, Outcome, Problem};
use crate::search::Budget;

/// A string of the wall with more liberties than this is not changed by losing one.
const FEW_LIBERTIES: usize = 4;
const MOST_PRECEDENTS: usize = 2000;

/// What is known of the stones round a target.
#[derive(Clone, Copy, Default)]
pub struct Neighbours {
    /// Proven alive, so that they are a living wall, and to join them is to live.
    pub sound: Bitboard,
    /// In danger themselves, so that no proof may take them as safe.
    pub weak: Bitboard,
}

/// Stones of one colour, in a whole position.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub board: &'a Board,
    pub stones: Bitboard,
    pub neighbours: Neighbours,
}

/// What was found of a group with one side to play.
pub struct Precedent {
    pub status: Status,
    pub line: Vec<Move>,
    /// The nodes that it was allowed.
    pub nodes: u64,
    /// The empty points of its region.
    pub room: usize,
    board: Board,
    stones: Bitboard,
    mover: Colour,
    /// The points on which a change could change it.
    footprint: Bitboard,
}

impl Solver {
    /// A judge of `group`, and the lines after which Black and White are to play.
    pub(crate) fn judge_group(
        &mut self,
        group: Group,
        budget: Budget,
    ) -> Option<(Judge<'_>, [Vec<Move>; 2])> {
        let Group {
            board,
            stones,
            neighbours,
        } = group;
        let owner = board.at(stones.first()?)?;
        // A pass would lift the ban on retaking a ko.
        let first = board.ko().map_or(!owner, |(_, barred)| barred);
        let problem = Problem {
            target: Some(stones),
            goal: Some(Goal::of_fight(first != owner)),
            ..Problem::new(*board, first)
        };
        let mut candidate = Candidate::all(&problem).ok()?.swap_remove(0);
        let roles = &mut candidate.roles;
        let friends = roles.friends | (neighbours.sound & board.stones(owner));
        roles.friends = friends - neighbours.weak - roles.target;
        let mut cx = self.tables.context(budget);
        let mut selection = Selection::of(&mut cx, &problem, candidate);
        selection.proof.neighbours = neighbours;
        let openings = Colour::BOTH.map(|it| Vec::from_iter((it != first).then_some(Move::Pass)));
        Some((Judge::new(cx, &problem, selection), openings))
    }

    /// The latest result for `stones` that the moves since have left alone.
    pub(crate) fn precedent(
        &self,
        board: &Board,
        stones: Bitboard,
        mover: Colour,
    ) -> Option<&Precedent> {
        self.precedents.iter().rfind(|it| {
            (it.stones, it.mover, it.board.size()) == (stones, mover, board.size())
                && !it.footprint.intersects(board.changes_from(&it.board))
        })
    }

    /// Gives each of the `movers` so many `nodes` on a group, unless it has had them or the group is
    /// settled. The results are precedents. Says how many nodes it took.
    pub(crate) fn examine(
        &mut self,
        group: Group,
        movers: &[Colour],
        nodes: u64,
        budget: Budget,
    ) -> u64 {
        let Group { board, stones, .. } = group;
        let is_open = |it: &Precedent| it.status.is_unfinished() && it.nodes < nodes;
        let mut movers = movers.to_vec();
        movers.retain(|&it| self.precedent(board, stones, it).is_none_or(is_open));
        let judged = movers.first().and_then(|_| self.judge_group(group, budget));
        let Some((mut judge, openings)) = judged else {
            return 0;
        };
        let mut found = Vec::new();
        for mover in movers {
            let opening = &openings[mover as usize];
            let (status, line) =
                judge.with_patience(nodes, |it| (it.status(opening), it.main_line(opening)));
            let points = judge.region_after(opening);
            let near = points.spread(board.points(), 1);
            let liberties = board.strings_through(near).map(|it| board.liberties(it));
            found.push(Precedent {
                status,
                line,
                nodes,
                room: (points & board.empty()).len(),
                board: *board,
                stones,
                mover,
                footprint: near | Bitboard::union(liberties.filter(|it| it.len() <= FEW_LIBERTIES)),
            });
            if status.proven_outcome() == Some(Outcome::best_for(!judge.attacker_moves(opening))) {
                break;
            }
        }
        let spent = judge.meter().nodes;
        drop(judge);
        self.precedents
            .drain(..self.precedents.len().saturating_sub(MOST_PRECEDENTS));
        self.precedents.extend(found);
        spent
    }

    pub(crate) fn forget_precedents(&mut self) {
        self.precedents.clear();
    }
}

impl Judge<'_> {
    /// The points of the region that the position after `line` has been searched in.
    pub(crate) fn region_after(&mut self, line: &[Move]) -> Bitboard {
        self.line(line)
            .map_or(Bitboard::EMPTY, |it| it.0.proof.region.points)
    }
}
