//! A problem to be varied.

use std::ops::RangeInclusive;

use rand::Rng;
use rand::rngs::StdRng;

use super::any;
use super::draft::Draft;
use super::shapes::walled;
use crate::board::{Bitboard, Board, Colour, Move, Point, Size};
use crate::problem::{Outcome, Problem, Rank, Solution, Theme};
use crate::search::Budget;
use crate::solve::{Options, Solver};

const NODES: u64 = 300_000;
/// A variation may be so many ranks below its model, and so many above.
const RANKS_APART: [i32; 2] = [6, 4];
/// Few shapes are easier than this, so any variation may be as hard.
const ROOM_TO_VARY: Rank = Rank(-11);
/// In stones.
const LARGEST_GROUP: usize = 20;

#[derive(Clone)]
pub struct Model {
    pub(super) draft: Draft,
    /// The answer, or a guess at it.
    pub(super) key: Option<Point>,
    pub(super) outcome: Outcome,
    pub(super) themes: Vec<Theme>,
    pub(super) ranks: Option<RangeInclusive<Rank>>,
}

impl Model {
    /// One that is settled, or not proven, gives only its shape and its goal. The error says why
    /// there can be no variation.
    pub fn of(solver: &mut Solver, problem: &Problem) -> Result<Model, String> {
        let solution = solver.explain(problem, &Options::within(Budget::nodes(NODES)));
        let solution = solution.map_err(|it| it.to_string())?;
        if solution.goal.is_connection() {
            return Err("it is about a connection".into());
        }
        let (draft, key) = cut_out(problem, &solution);
        let (attacks, Rank(rank)) = (solution.goal.attacks(), Rank::nearest(solution.difficulty));
        let is_solved = solution.proven && solution.outcome != Outcome::best_for(!attacks);
        let is_posed = is_solved && key.is_some();
        let ranks = Rank(rank - RANKS_APART[0])..=Rank(rank + RANKS_APART[1]).max(ROOM_TO_VARY);
        Ok(Model {
            draft,
            key,
            outcome: if is_posed {
                solution.outcome
            } else {
                Outcome::best_for(attacks)
            },
            themes: solution.themes,
            // The rank of a game's position says more of the board than of the fight.
            ranks: (is_posed && solution.target.len() <= LARGEST_GROUP).then_some(ranks),
        })
    }

    /// The whole fight; or, since that of a game may be large and open, a part near the answer in a new wall.
    pub(super) fn start(&self, rng: &mut StdRng) -> Draft {
        let (draft, board) = (self.draft, &self.draft.board);
        if !draft.goal.is_life_and_death() || rng.random() {
            return draft.reshaped(rng);
        }
        let centre = (self.key).map_or_else(
            || any(board.liberties(draft.target()), rng),
            Bitboard::single,
        );
        let attackers = board.stones(!draft.defender());
        let free = draft.area - (attackers - draft.area).flood(attackers);
        let near = centre
            .ringed()
            .spread(board.points(), rng.random_range(1..=3));
        let inside = centre.flood(centre | (near & free & draft.target().ringed()));
        walled(draft, inside, rng).reshaped(rng)
    }
}

/// The stones of a problem's fight, without the rest of its game, and where its answer then is.
fn cut_out(problem: &Problem, solution: &Solution) -> (Draft, Option<Point>) {
    let (old, mut board) = (&problem.board, Board::new(Size::FULL));
    let (target, defenders) = (solution.target, old.stones(solution.defender()));
    let area = target.spread(solution.region, 2);
    let kept = (area.ringed() & old.points()).ringed() & old.occupied();
    // A small board's fight keeps its distance from the edges that are nearest to it.
    let (first, last) = area.bounds().expect("there is a target");
    let shift = |low: usize, high: usize, lines: usize| match low + high >= lines {
        true => Size::FULL.width() - lines,
        false => 0,
    };
    let (dx, dy) = (
        shift(first.x(), last.x(), old.size().width()),
        shift(first.y(), last.y(), old.size().height()),
    );
    let moved = |it: Point| Point::new(it.x() + dx, it.y() + dy);
    for stone in kept {
        let is_own = old.at(stone) == Some(problem.to_play);
        board.set(
            moved(stone),
            Some(if is_own { Colour::Black } else { Colour::White }),
        );
    }
    let core = match solution.goal.is_life_and_death() {
        true => target | (area - defenders - (defenders - target).adjacent()),
        false => target,
    };
    let [area, core] = [area, core].map(|it| it.iter().map(moved).collect());
    let draft = Draft {
        board,
        goal: solution.goal,
        area,
        core,
    };
    (draft, solution.best_move.and_then(Move::point).map(moved))
}
