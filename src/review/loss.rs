//! The moves that made a group's fate worse for their player, and did not gain as much elsewhere.

use std::cmp::Reverse;

use super::{Mistake, Moment};
use crate::analysis::network::Evaluation;
use crate::board::{Bitboard, Board, Colour, Move};
use crate::net::residual::Weights;
use crate::problem::Outcome;
use crate::search::Budget;
use crate::solve::Attempt;
use crate::survey::{LocalMcts, Survey, Surveyor, Verdict};

const FIRST_TURN: u64 = 1000;
const FEWEST_STONES: usize = 3;
const FEWEST_POINTS: f32 = 8.0;
/// An estimate of what was gained elsewhere counts this much. A group is worth more
/// than its own points.
const FAITH_IN_GAINS: f32 = 0.6;
/// With no proof, and with one of the two, a loss must have so many points, and a search with the
/// network must see the target's worth change by so much, of at most 2.
const PLAIN: [(f32, f32); 2] = [(16.0, 1.3), (10.0, 1.0)];
/// At first sight so much is enough for a closer look.
const LEAST_SWING: f32 = 0.4;
const VISITS: u32 = 60;

/// A group's verdicts before a move and after it.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub before: &'a Verdict,
    pub after: &'a Verdict,
}

impl Change<'_> {
    pub fn all<'a>(moment: &Moment<'a>) -> impl Iterator<Item = Change<'a>> {
        let (before, after) = (&moment.before.verdicts, &moment.after.verdicts);
        let pairs = before
            .iter()
            .flat_map(move |before| after.iter().map(move |after| Change { before, after }));
        pairs.filter(|it| !it.target().is_empty())
    }

    fn target(self) -> Bitboard {
        self.before.stones & self.after.stones
    }

    fn area(self) -> Bitboard {
        self.before.area & self.after.area
    }

    /// What `mover` loses if the outcome goes from the first to the second; negative for a gain.
    fn cost(self, mover: Colour, outcomes: [Outcome; 2]) -> f32 {
        let [from, to] = outcomes.map(|outcome| match outcome {
            Outcome::Dead => 0.0,
            Outcome::Ko | Outcome::Unknown => 0.5,
            Outcome::Seki => 0.85,
            Outcome::Alive => 1.0,
        });
        let for_owner = (from - to) * 2.0 * self.area().len() as f32;
        if mover == self.before.colour {
            for_owner
        } else {
            -for_owner
        }
    }

    fn loss(self, mover: Colour) -> f32 {
        self.cost(
            mover,
            [
                self.before.attempt(mover).outcome,
                self.after.attempt(!mover).outcome,
            ],
        )
    }

    /// What the move of `mover` has secured here, or threatens.
    pub fn gain(self, mover: Colour) -> f32 {
        let gain = |next| {
            -self.cost(
                mover,
                [self.before, self.after].map(|it| it.attempt(next).outcome),
            )
        };
        gain(mover).max(gain(!mover))
    }
}

/// What one side gets by moving first, with its line.
#[derive(Clone)]
struct Reading {
    attempt: Attempt,
    line: Vec<Move>,
}

/// A reading, and what it holds for.
struct Precedent {
    board: Board,
    footprint: Bitboard,
    target: Bitboard,
    mover: Colour,
    reading: Reading,
}

pub struct Judge {
    budget: Budget,
    /// A chance can stand for a hundred moves, and is read once.
    precedents: Vec<Precedent>,
}

impl Judge {
    pub fn new(budget: Budget) -> Judge {
        Judge {
            budget,
            precedents: Vec::new(),
        }
    }

    /// One for each fight, the largest first.
    pub(super) fn losses(&mut self, surveyor: &mut Surveyor, moment: &Moment) -> Vec<Mistake> {
        let mover = moment.mover();
        let is_suspect = |it: &Change| {
            it.target().len() >= FEWEST_STONES
                && !it.before.is_inmate
                && it.loss(mover) >= FEWEST_POINTS
        };
        let mut suspects = Vec::from_iter(Change::all(moment).filter(is_suspect));
        suspects.sort_by_key(|it| Reverse(it.loss(mover) as usize));
        let mut losses: Vec<Mistake> = Vec::new();
        for suspect in suspects {
            let near = suspect.area() | suspect.target().adjacent();
            let best = suspect.before.attempt(mover).best;
            if !losses
                .iter()
                .any(|it| it.target.intersects(near) || Some(it.better()) == best)
            {
                losses.extend(self.try_suspect(surveyor, moment, suspect));
            }
        }
        losses
    }

    fn try_suspect(
        &mut self,
        surveyor: &mut Surveyor,
        moment: &Moment,
        suspect: Change,
    ) -> Option<Mistake> {
        let (turn, mover, target) = (moment.turn, moment.mover(), suspect.target());
        let first = [suspect.before.attempt(mover), suspect.after.attempt(!mover)];
        // A side that may not retake a ko must play elsewhere.
        if first[0].outcome == Outcome::Ko && turn.before.barred(mover).is_some() {
            return None;
        }
        let glance = Comparison::new(moment, suspect, first)?;
        let is_likely = first.iter().any(|it| it.proven) || glance.swing >= LEAST_SWING;
        if !is_likely || glance.excuses(suspect.loss(mover)) {
            return None;
        }
        let before = self.read(surveyor, moment.before, suspect.before, target, mover);
        let after = self.read(surveyor, moment.after, suspect.after, target, !mover);
        let attempts = [before.attempt, after.attempt];
        let (points, proven) = (
            suspect.cost(mover, attempts.map(|it| it.outcome)),
            attempts.iter().all(|it| it.proven),
        );
        let comparison = Comparison::new(moment, suspect, attempts)?;
        let (fewest, swing) = PLAIN[usize::from(attempts.iter().any(|it| it.proven))];
        let is_plain = || points >= fewest && searched_swing(moment, suspect, attempts) >= swing;
        (points >= FEWEST_POINTS && !comparison.excuses(points) && (proven || is_plain())).then(
            || Mistake {
                turn: *turn,
                target,
                owner: suspect.before.colour,
                before: before.attempt.outcome,
                after: after.attempt.outcome,
                line: if before.line.is_empty() {
                    vec![Move::Pass]
                } else {
                    before.line
                },
                refutation: after.line,
                points: points.round() as usize,
                punished: false,
                proven,
                span: [turn.number; 2],
            },
        )
    }

    /// Asks about the target alone, with the whole budget. Without a proof the survey's verdict stands.
    fn read(
        &mut self,
        surveyor: &mut Surveyor,
        survey: &Survey,
        verdict: &Verdict,
        target: Bitboard,
        mover: Colour,
    ) -> Reading {
        let board = survey.board();
        let applies = |it: &&Precedent| {
            (it.target, it.mover) == (target, mover)
                && !it.footprint.intersects(board.changes_from(&it.board))
        };
        if let Some(precedent) = self.precedents.iter().rfind(applies) {
            return precedent.reading.clone();
        }
        let mut attempt = verdict.attempt(mover);
        // A proof of life, or of a ko, may be about other stones of the group.
        attempt.proven &= verdict.stones == target || attempt.outcome == Outcome::Dead;
        let mut reading = Reading {
            attempt,
            line: Vec::from_iter(attempt.best),
        };
        if let Ok(mut examination) =
            (surveyor.solver).examine(board, target, survey.neighbours, self.budget)
        {
            let (mut attempt, mut turn) = (Attempt::UNKNOWN, FIRST_TURN);
            // The region widens as the search goes on, and a wide one is not worth the whole budget.
            while !attempt.proven && turn > 0 && !examination.is_over() {
                attempt = examination.attempt(mover, turn);
                let share = if reading.attempt.proven {
                    1.0
                } else {
                    f64::from(examination.promise()) / examination.slowness()
                };
                let allowed = self.budget.scaled(share).nodes.unwrap_or(u64::MAX);
                turn = allowed
                    .saturating_sub(examination.nodes())
                    .min(turn.saturating_mul(2));
            }
            if attempt.proven {
                reading = Reading {
                    attempt,
                    line: examination.line(mover, &[], attempt),
                };
            }
            let footprint = examination.footprint();
            self.precedents.push(Precedent {
                board: *board,
                footprint,
                target,
                mover,
                reading: reading.clone(),
            });
        }
        reading
    }
}

/// By how much the move lowers the target's worth to its player: by proof, or else by a search.
fn searched_swing(moment: &Moment, suspect: Change, attempts: [Attempt; 2]) -> f32 {
    let (turn, mover) = (moment.turn, moment.mover());
    let worth = |board, to_play, attempt: Attempt| match attempt.outcome {
        Outcome::Dead if attempt.proven => -1.0,
        Outcome::Ko if attempt.proven => 0.0,
        _ if attempt.proven => 1.0,
        _ => LocalMcts::new(board, suspect.target(), to_play, attempt.best).search(VISITS)[0].1,
    };
    let fall = worth(&turn.before, mover, attempts[0]) - worth(&turn.after, !mover, attempts[1]);
    if mover == suspect.before.colour {
        fall
    } else {
        -fall
    }
}

/// The better move, beside the move that was played and its punishment.
struct Comparison {
    /// By how much the network prefers the first for the target alone.
    swing: f32,
    /// The points by which the second is better on the rest of the board.
    elsewhere: f32,
}

impl Comparison {
    /// `None` if the better move is the one that was played, or is not legal.
    fn new(moment: &Moment, suspect: Change, attempts: [Attempt; 2]) -> Option<Comparison> {
        let (turn, mover, weights) = (moment.turn, moment.mover(), Weights::built_in());
        let [better, reply] = attempts.map(|it| it.best.unwrap_or(Move::Pass));
        let kept = turn
            .before
            .after(mover, &[better])
            .ok()
            .filter(|_| better != turn.played)?;
        let punished = turn.after.after(!mover, &[reply]).unwrap_or(turn.after);
        let kept = Evaluation::new(
            &weights,
            &kept,
            if better == Move::Pass { mover } else { !mover },
        );
        let punished = Evaluation::new(
            &weights,
            &punished,
            if reply == Move::Pass { !mover } else { mover },
        );
        let lead = |points| kept.worth(points, mover) - punished.worth(points, mover);
        let rest = turn.before.points() - suspect.area();
        let near = Bitboard::from_iter(turn.played.point()).spread(turn.before.points(), 2);
        // What the better move would have done as well is no gain.
        let is_other = |it: &Change| {
            it.after.area.intersects(near)
                && !it.target().intersects(suspect.target())
                && it.before.attempt(mover).best != Some(better)
        };
        let gains = Change::all(moment).filter(is_other).map(|it| {
            it.gain(mover)
                * if it.after.attempt(!mover).proven {
                    1.0
                } else {
                    FAITH_IN_GAINS
                }
        });
        Some(Comparison {
            swing: lead(suspect.target()),
            elsewhere: gains.fold(-FAITH_IN_GAINS * lead(rest) * rest.len() as f32, f32::max),
        })
    }

    fn excuses(&self, loss: f32) -> bool {
        self.elsewhere >= loss
    }
}
