//! Settling together the groups whose fates are tied.

use super::Verdict;
use super::clusters::{Links, gather};
use crate::analysis::Safety;
use crate::board::{Bitboard, Board, Colour};
use crate::problem::Outcome;
use crate::solve::Attempt;

/// Stones with more points than this to themselves are a group, and not just inside one.
const LARGEST_CELL: usize = 12;

/// The largest enemy group round stones that are shut inside it.
pub fn host(board: &Board, inmate: &Verdict, all: &[Verdict]) -> Option<usize> {
    let cell = inmate
        .stones
        .flood(board.points() - board.stones(!inmate.colour));
    let wall = cell.adjacent() - cell;
    let length = |it: &Verdict| (it.stones & wall).len();
    let host = (0..all.len()).max_by_key(|&it| length(&all[it]))?;
    let stones = (cell & board.occupied()).len();
    let is_inside = 2 * length(&all[host]) > (wall & board.occupied()).len();
    (cell.len() <= LARGEST_CELL && is_inside && all[host].stones.len() > stones).then_some(host)
}

/// Stones inside a dead group or a seki stay on the board, even if they could be captured.
pub fn free_inmates(board: &Board, verdicts: &mut [Verdict]) {
    // A host is larger than its inmates, and may be one itself.
    verdicts.sort_by_key(|it| std::cmp::Reverse(it.stones.len()));
    for index in 0..verdicts.len() {
        let Some(host) = host(board, &verdicts[index], verdicts).map(|it| verdicts[it]) else {
            continue;
        };
        let inmate = &mut verdicts[index];
        for mover in Colour::BOTH {
            let (theirs, own) = (host.attempt(mover), inmate.attempt(mover));
            let outcome = match theirs.outcome {
                Outcome::Dead => Outcome::Alive,
                Outcome::Alive => Outcome::Dead,
                shared => shared,
            };
            let is_overruled = theirs.proven && !own.proven && host.is_seki();
            if outcome.is_better(own.outcome, false) || outcome == own.outcome || is_overruled {
                let agrees = outcome == own.outcome;
                *inmate.attempt_mut(mover) = Attempt {
                    outcome,
                    proven: theirs.proven || agrees && own.proven,
                    best: theirs.best.or(own.best.filter(|_| agrees)),
                    ..theirs
                };
            }
        }
        inmate.is_inmate = Colour::BOTH
            .iter()
            .all(|&it| inmate.attempt(it).best == host.attempt(it).best);
        inmate.tidy();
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
            if is_tied && !other.attack.proven && !other.defence.proven {
                let guess = Attempt::idle(Outcome::Seki, false);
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
        let moves =
            (it.safety() == Safety::Unsettled || it.is_seki()).then(|| halves.map(|it| it.best));
        (
            it.colour,
            it.is_proven(),
            halves.map(|it| it.outcome),
            moves,
        )
    };
    let are_one = |a, b| {
        let pair = of(a).next().zip(of(b).next());
        pair.is_some_and(|(x, y)| gist(x) == gist(y) && links[x.colour as usize].is_near(a, b))
    };
    let join = |a: Verdict, b: Verdict| {
        let mut both = Verdict {
            stones: a.stones | b.stones,
            area: a.area | b.area,
            ..a
        };
        both.attack.proven &= b.attack.proven;
        both.defence.proven &= b.defence.proven;
        both.is_inmate &= b.is_inmate;
        both
    };
    let groups = gather(verdicts.iter().map(|it| it.stones), are_one).into_iter();
    groups
        .filter_map(|stones| of(stones).copied().reduce(join))
        .collect()
}
