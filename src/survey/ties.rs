//! Settling together the groups whose fates are tied.

use super::Verdict;
use super::clusters::{Links, gather};
use crate::analysis::Safety;
use crate::board::{Bitboard, Board, Colour};
use crate::problem::Outcome;
use crate::solve::Status;

/// Stones with more points than this to themselves are a group, and not just inside one.
const LARGEST_CELL: usize = 12;

/// The largest enemy group round stones that are shut inside it.
pub fn enclosing(board: &Board, inner: &Verdict, all: &[Verdict]) -> Option<usize> {
    let cell = inner
        .stones
        .flood(board.points() - board.stones(!inner.colour));
    let wall = cell.adjacent() - cell;
    let length = |it: &Verdict| (it.stones & wall).len();
    let outer = (0..all.len()).max_by_key(|&it| length(&all[it]))?;
    let stones = (cell & board.occupied()).len();
    let is_inside = 2 * length(&all[outer]) > (wall & board.occupied()).len();
    (cell.len() <= LARGEST_CELL && is_inside && all[outer].stones.len() > stones).then_some(outer)
}

/// Stones inside a dead group or a seki stay on the board, even if they could be captured.
pub fn free_inner_stones(board: &Board, verdicts: &mut [Verdict]) {
    // A group is larger than the stones inside it, and may itself be inside another.
    verdicts.sort_by_key(|it| std::cmp::Reverse(it.stones.len()));
    for index in 0..verdicts.len() {
        let Some(outer) = enclosing(board, &verdicts[index], verdicts).map(|it| verdicts[it])
        else {
            continue;
        };
        let inner = &mut verdicts[index];
        for mover in Colour::BOTH {
            let (theirs, own) = (outer.status(mover), inner.status(mover));
            let outcome = match theirs.outcome() {
                Outcome::Dead => Outcome::Alive,
                Outcome::Alive => Outcome::Dead,
                shared => shared,
            };
            // What is proven of one group is no proof about the other.
            let agrees = outcome == own.outcome();
            let is_tied = theirs.is_proven() && outer.is_seki() || agrees;
            if outcome.is_better(own.outcome(), false) || is_tied && !own.is_proven() {
                let best = theirs.best_move().or(own.best_move().filter(|_| agrees));
                *inner.status_mut(mover) = Status::guess(outcome, best, theirs.ko());
            }
        }
        inner.is_inner = Colour::BOTH.iter().all(|&it| {
            inner.status(it).proven_outcome() == Some(Outcome::Dead)
                || inner.status(it).best_move() == outer.status(it).best_move()
        });
        inner.reconcile();
    }
}

/// A group that has no liberties but those that it shares with a proven seki, and an eye, is in it.
pub fn spread_sekis(board: &Board, verdicts: &mut [Verdict]) {
    for seki in Vec::from_iter(
        verdicts
            .iter()
            .copied()
            .filter(|it| it.is_seki() && it.is_proven()),
    ) {
        let shared = board.liberties(seki.stones);
        for other in verdicts.iter_mut().filter(|it| it.colour != seki.colour) {
            let liberties = board.liberties(other.stones);
            let is_tied = liberties.intersects(shared) && (liberties - shared).len() <= 1;
            if is_tied && !other.attack.is_proven() && !other.defence.is_proven() {
                let guess = Status::guess(Outcome::Seki, None, None);
                (other.attack, other.defence) = (guess, guess);
            }
        }
    }
}

/// Joins neighbours of which the same is said.
pub fn merged(verdicts: &[Verdict], links: &[Links; 2]) -> Vec<Verdict> {
    let of = |stones: Bitboard| {
        verdicts
            .iter()
            .filter(move |it| it.stones.intersects(stones))
    };
    let gist = |it: &Verdict| {
        let halves = [it.attack, it.defence];
        let moves = (it.safety() == Safety::Unsettled || it.is_seki())
            .then(|| halves.map(|it| it.best_move()));
        (
            it.colour,
            halves.map(|it| (it.outcome(), it.is_proven())),
            moves,
        )
    };
    let are_one = |a, b| {
        let pair = of(a).next().zip(of(b).next());
        pair.is_some_and(|(x, y)| gist(x) == gist(y) && links[x.colour as usize].is_near(a, b))
    };
    let join = |a: Verdict, b: Verdict| Verdict {
        stones: a.stones | b.stones,
        area: a.area | b.area,
        is_inner: a.is_inner && b.is_inner,
        ..a
    };
    let groups = gather(verdicts.iter().map(|it| it.stones), are_one).into_iter();
    groups
        .filter_map(|stones| of(stones).copied().reduce(join))
        .collect()
}
