//! Capturing races, in which two groups are settled together.

use super::case::Case;
use super::{Scope, Surveyor};
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::capture::{Effect, Effort, tally};
use crate::problem::Outcome;
use crate::solve::Status;

/// A group that is nearest to more empty points than this has other ways to live than a race.
const MOST_ROOM: usize = 8;
const FEWEST_STONES: usize = 4;
/// The count of a race may take this share of a survey's nodes, or of those in focus, the second.
const SHARES: [u64; 2] = [20, 2];
const PLAYING_OUT: Effort = Effort {
    breadth: 24,
    nodes: 30_000,
    ..Effort::NORMAL
};

/// What the side that moves first achieves in a capturing race.
pub struct RaceResult {
    pub saves: Effect,
    pub kills: Effect,
    pub best_move: Option<Move>,
}

impl Surveyor {
    /// The race between the groups of two stones, with the owner of the first to move.
    pub fn race(
        &mut self,
        board: &Board,
        [own, other]: [Point; 2],
        scope: Scope,
    ) -> Option<RaceResult> {
        let mover = board.at(own)?;
        let survey = self.survey(board, scope.on(Bitboard::from_iter([own, other])));
        let verdicts = [survey.verdict_at(own)?, survey.verdict_at(other)?];
        let [mut save, mut kill] = verdicts.map(|it| it.reading(mover));
        // To take stones inside an eye is to win no race.
        if kill.effect == Effect::Unknown && !verdicts[1].is_inner {
            let played_out = self.reader.win_race(board, own, other, PLAYING_OUT);
            let needs_no_move = kill.guess == Effect::Success && kill.best_move.is_none();
            if played_out.guess > Effect::Failure && !needs_no_move {
                kill = played_out;
            }
        }
        if kill.guess == Effect::Success {
            save.guess = Effect::Success;
        } else if save.effect == Effect::Unknown {
            let played_out = self.reader.survive_race(board, own, other, PLAYING_OUT);
            if played_out.effect != Effect::Unknown && played_out.guess != save.guess {
                save = played_out;
            }
            save.guess = save.guess.max(kill.guess);
        }
        let best = if kill.guess >= save.guess {
            [kill, save]
        } else {
            [save, kill]
        };
        Some(RaceResult {
            saves: save.guess,
            kills: kill.guess,
            best_move: best
                .iter()
                .filter(|it| it.guess > Effect::Failure)
                .find_map(|it| it.best_move),
        })
    }
}

/// Counts the races that have no proof, as a guess for both groups.
pub(super) fn count_races(board: &Board, cases: &mut [Case], scope: Scope) {
    let racer = |case: &Case| {
        let (stones, in_focus) = (case.verdict.stones, case.verdict.stones & scope.focus);
        let body = stones.components().max_by_key(Bitboard::len)?;
        let is_cramped = case.room <= MOST_ROOM
            && body.len() >= FEWEST_STONES
            && 4 * body.len() > 3 * stones.len();
        let is_asked = if scope.focus.is_empty() {
            is_cramped && !case.verdict.is_settled()
        } else {
            !in_focus.is_empty()
        };
        in_focus.first().or(body.first()).filter(|_| is_asked)
    };
    let racers = Vec::from_iter((0..cases.len()).filter_map(|it| Some((it, racer(&cases[it])?))));
    let nodes = scope.budget.nodes.unwrap_or(0) / SHARES[usize::from(!scope.focus.is_empty())];
    let of = |colour| {
        racers
            .iter()
            .filter(move |it| board.at(it.1) == Some(colour))
    };
    for &black in of(Colour::Black) {
        let near = board.string(black.1).spread(board.empty(), 1).adjacent();
        for &white in of(Colour::White)
            .filter(|it| !scope.focus.is_empty() || near.intersects(board.string(it.1)))
        {
            for (mover, [own, other]) in Colour::BOTH
                .into_iter()
                .zip([[black, white], [white, black]])
            {
                let known = [own, other].map(|it| cases[it.0].verdict.status(mover));
                let is_open = known.iter().any(|it| !it.is_proven());
                let Some((value, best)) = is_open
                    .then(|| tally(board, [own.1, other.1], nodes))
                    .flatten()
                else {
                    continue;
                };
                let fates = [value, -value]
                    .map(|it| [Outcome::Dead, Outcome::Seki, Outcome::Alive][(it + 1) as usize]);
                let agrees = |(it, fate): (&Status, Outcome)| {
                    !it.is_proven()
                        || it.outcome() != Outcome::Ko
                            && (it.outcome() == Outcome::Dead) == (fate == Outcome::Dead)
                };
                if known.iter().zip(fates).all(agrees) {
                    for ((index, _), fate) in [own, other].into_iter().zip(fates) {
                        cases[index].guess(mover, fate, Some(best).filter(|&it| it != Move::Pass));
                    }
                }
            }
        }
    }
}
