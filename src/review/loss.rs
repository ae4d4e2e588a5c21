//! The moves that made a group's fate worse for their player, and did not gain as much elsewhere.

use std::cmp::Reverse;

use super::{Mistake, Moment};
use crate::analysis::network::Evaluation;
use crate::board::{Bitboard, Colour, Move};
use crate::net::residual::Weights;
use crate::problem::{Doubt, Outcome};
use crate::search::Budget;
use crate::solve::{Group, Solver, Status};
use crate::survey::{LocalMcts, Survey, Verdict};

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
                self.before.status(mover).outcome(),
                self.after.status(!mover).outcome(),
            ],
        )
    }

    /// Whether it lies beside `other`, has the other colour, and has been lost with it by `mover`.
    fn races_with(self, other: Change, mover: Colour) -> bool {
        self.before.colour != other.before.colour
            && !self.before.is_inner
            && self.target().len() >= FEWEST_STONES
            && self.target().adjacent().intersects(other.target())
            && self.loss(mover) > 0.0
    }

    /// What the move of `mover` has secured here, or threatens.
    pub fn gain(self, mover: Colour) -> f32 {
        let gain = |next| {
            -self.cost(
                mover,
                [self.before, self.after].map(|it| it.status(next).outcome()),
            )
        };
        gain(mover).max(gain(!mover))
    }
}

/// One for each fight, the largest first. Each question about a group gets the `budget`.
pub(super) fn find(solver: &mut Solver, moment: &Moment, budget: Budget) -> Vec<Mistake> {
    let mover = moment.mover();
    let is_suspect = |it: &Change| {
        it.target().len() >= FEWEST_STONES && !it.before.is_inner && it.loss(mover) >= FEWEST_POINTS
    };
    let mut suspects = Vec::from_iter(Change::all(moment).filter(is_suspect));
    suspects.sort_by_key(|it| Reverse(it.loss(mover) as usize));
    let mut losses: Vec<Mistake> = Vec::new();
    for suspect in suspects {
        let near = suspect.area() | suspect.target().adjacent();
        let best = suspect.before.status(mover).best_move();
        if !losses
            .iter()
            .any(|it| it.target.intersects(near) || Some(it.better()) == best)
        {
            losses.extend(try_suspect(solver, moment, suspect, budget));
        }
    }
    losses
}

fn try_suspect(
    solver: &mut Solver,
    moment: &Moment,
    suspect: Change,
    budget: Budget,
) -> Option<Mistake> {
    let (turn, mover, target) = (moment.turn, moment.mover(), suspect.target());
    let first = [suspect.before.status(mover), suspect.after.status(!mover)];
    // A side that may not retake a ko must play elsewhere.
    if first[0].outcome() == Outcome::Ko && turn.before.barred(mover).is_some() {
        return None;
    }
    let glance = Comparison::new(moment, suspect, first)?;
    let is_likely = first.iter().any(|it| it.is_proven()) || glance.swing >= LEAST_SWING;
    if !is_likely || glance.excuses(suspect.loss(mover)) {
        return None;
    }
    let mut read_both = |stones| {
        let sides = [
            (moment.before, suspect.before, mover),
            (moment.after, suspect.after, !mover),
        ];
        let read = |(survey, verdict, mover): (&Survey, _, _)| {
            read(solver, survey.group(stones), verdict, mover, budget)
        };
        (stones, sides.map(read))
    };
    let is_proven = |it: &(_, [(Status, _); 2])| it.1.iter().all(|it| it.0.is_proven());
    // A group is dead only if every stone is, so the loss of its body is easier to prove.
    let (whole, body) = (
        read_both(target),
        target.components().max_by_key(Bitboard::len)?,
    );
    let is_part = !is_proven(&whole) && body != target && 2 * body.len() >= target.len();
    let part = is_part.then(|| read_both(body)).filter(is_proven);
    let part =
        part.filter(|it| suspect.cost(mover, it.1.each_ref().map(|it| it.0.outcome())) > 0.0);
    let (target, [(before, line), (after, refutation)]) = part.unwrap_or(whole);
    let (statuses, proven) = ([before, after], before.is_proven() && after.is_proven());
    let points = suspect.cost(mover, statuses.map(|it| it.outcome()));
    let comparison = Comparison::new(moment, suspect, statuses)?;
    let (fewest, swing) = PLAIN[usize::from(before.is_proven() || after.is_proven())];
    let neighbours = moment.before.group(target).neighbours;
    let is_plain = || points >= fewest && searched_swing(moment, suspect, statuses) >= swing;
    (points >= FEWEST_POINTS && !comparison.excuses(points) && (proven || is_plain())).then(|| {
        Mistake {
            turn: *turn,
            target,
            owner: suspect.before.colour,
            before: before.outcome(),
            after: after.outcome(),
            line: if line.is_empty() {
                vec![Move::Pass]
            } else {
                line
            },
            refutation,
            why: None,
            points: points.round() as usize,
            punished: false,
            proven,
            span: [turn.number; 2],
            is_race: Change::all(moment).any(|it| it.races_with(suspect, mover)),
            reading: Some((neighbours.sound, neighbours.weak, budget)),
        }
    })
}

/// Asks about the target alone, for its status and line. Without a proof the survey's verdict stands.
fn read(
    solver: &mut Solver,
    group: Group,
    verdict: &Verdict,
    mover: Colour,
    budget: Budget,
) -> (Status, Vec<Move>) {
    solver.examine(group, &[mover], budget.nodes.unwrap_or(u64::MAX), budget);
    let (known, mut status) = (
        solver.precedent(group.board, group.stones, mover),
        verdict.status(mover),
    );
    if let Some(known) = known.filter(|it| it.status.is_proven()) {
        return (known.status, known.line.clone());
    }
    // A proof of life, or of a ko, may be about other stones of the group.
    if verdict.stones != group.stones && status.outcome() != Outcome::Dead {
        status = status.doubted(Doubt::Estimate);
    }
    (status, Vec::from_iter(status.best_move()))
}

/// By how much the move lowers the target's worth to its player: by proof, or else by a search.
fn searched_swing(moment: &Moment, suspect: Change, statuses: [Status; 2]) -> f32 {
    let (turn, mover) = (moment.turn, moment.mover());
    let worth = |board, to_play, status: Status| match status.outcome() {
        Outcome::Dead if status.is_proven() => -1.0,
        Outcome::Ko if status.is_proven() => 0.0,
        _ if status.is_proven() => 1.0,
        _ => {
            LocalMcts::new(board, suspect.target(), to_play, status.best_move()).search(VISITS)[0].1
        }
    };
    let fall = worth(&turn.before, mover, statuses[0]) - worth(&turn.after, !mover, statuses[1]);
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
    fn new(moment: &Moment, suspect: Change, statuses: [Status; 2]) -> Option<Comparison> {
        let (turn, mover, weights) = (moment.turn, moment.mover(), Weights::built_in());
        let [better, reply] = statuses.map(|it| it.best_move().unwrap_or(Move::Pass));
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
                && it.before.status(mover).best_move() != Some(better)
        };
        let gains = Change::all(moment).filter(is_other).map(|it| {
            it.gain(mover)
                * if it.after.status(!mover).is_proven() {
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
