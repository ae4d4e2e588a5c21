//! From yes-or-no answers to an outcome.

use super::Status;
use super::context::{SearchContext, turn_after};
use super::region_proof::RegionProof;
use crate::board::Move;
use crate::problem::{Assumptions, Doubt, Ko, Outcome};
use crate::prove::ko_condition::MOST_THREATS;
use crate::prove::{Answer, KoCondition, Open};

/// A question that takes so many nodes is set aside for a look at the lesser outcomes, which gets a
/// share of them.
const NODES_BEFORE_A_LOOK: u64 = 200_000;
const LOOK_SHARE: u64 = 20;
const NODES_FOR_AN_ALARM: u64 = 200;

impl RegionProof {
    /// The tested outcome after `line`, or else the best guess.
    pub fn status(&mut self, cx: &mut SearchContext, line: &[Move]) -> Status {
        let mut status = Status::UNKNOWN;
        status.basis = self.tested(cx, line, &mut status).map_err(|reason| {
            match reason {
                Open::OutOfBudget(favourite) => status.best = status.best.or(favourite),
                Open::BreaksOut => status.outcome = Outcome::Alive,
                _ => {}
            }
            reason.doubt()
        });
        // A target that has broken out has shown that the wall is not to be trusted.
        if !status.is_proven() && status.doubt() != Some(Doubt::BreaksOut) {
            let trusted =
                (self.on_trust(cx, line)).or_else(|| self.narrowed(cx)?.on_trust(cx, line));
            if let Some((outcome, best)) = trusted {
                // A search that minds the wall may have found the flaw in that move.
                status.is_likely = status.best.is_none() || status.best == best;
                (status.outcome, status.best) = (outcome, status.best.or(best));
            }
        }
        status
    }

    /// The outcome with the wall taken on trust and the exits shut, if that has been found.
    fn on_trust(&self, cx: &mut SearchContext, line: &[Move]) -> Option<(Outcome, Option<Move>)> {
        let is_attacker = self.attacker_moves(line);
        for (outcome, condition) in KoCondition::ranked(is_attacker) {
            let open = self.probe(cx, line, condition.running(true));
            let answer = (open.filter(|it| !it.leans_on_exits))
                .or_else(|| self.probe(cx, line, condition))?;
            if answer.mover_wins {
                return Some((outcome, answer.best));
            }
        }
        Some((Outcome::best_for(!is_attacker), None))
    }

    /// The status after a move in the region that keeps the one `before` it. The proof before has
    /// shown that no move does better, and has the opponent's answer.
    pub fn inherit(
        &mut self,
        cx: &mut SearchContext,
        line: &[Move],
        played: Move,
        mut before: Status,
    ) -> Option<Status> {
        line.last().filter(|&&it| it == played)?;
        let attacks = self.attacker_moves(line);
        let [own, theirs] = [attacks, !attacks].map(|it| KoCondition::to_reach(before.outcome, it));
        if let Some(condition) = theirs.filter(|_| before.best != Some(played)) {
            let answer = self
                .prove(cx, line, condition)
                .ok()
                .filter(|it| !it.mover_wins)?;
            before.basis = before.basis.map(|it| it.and(self.assumptions(&answer)));
        }
        let best = match own {
            Some(it) => Some(
                self.prove_untested(cx, line, it.running(attacks), u64::MAX)
                    .ok()?
                    .best?,
            ),
            None => None,
        };
        Some(Status {
            best,
            ko: None,
            ..before
        })
    }

    /// Tests the two answers that bound the outcome, and leaves that in `status`.
    fn tested(
        &mut self,
        cx: &mut SearchContext,
        line: &[Move],
        status: &mut Status,
    ) -> Result<Assumptions, Open> {
        let is_attacker = self.attacker_moves(line);
        'sketch: loop {
            (status.outcome, status.best) = self.sketch(cx, line)?;
            let (mut assumes, region) = (Assumptions::default(), self.region);
            for attacks in [true, false] {
                let Some(condition) = KoCondition::to_reach(status.outcome, attacks) else {
                    continue;
                };
                let answer = self.prove(cx, line, condition)?;
                match answer.attacker_wins == attacks {
                    // Only a way into the open board makes two proofs of one region differ.
                    false if region == self.region => return Err(Open::BreaksOut),
                    false => continue 'sketch,
                    true => assumes = assumes.and(self.assumptions(&answer)),
                }
                if attacks == is_attacker {
                    status.best = answer.best;
                }
            }
            if is_attacker && status.outcome == Outcome::Dead && status.best.is_none() {
                status.best = Some(self.answer_to_alarm(cx, line)?);
            }
            return Ok(assumes);
        }
    }

    /// A game ends with a dead target although one alarm is still to be answered. This finds the answer.
    fn answer_to_alarm(&self, cx: &mut SearchContext, line: &[Move]) -> Result<Move, Open> {
        let natural = self.natural_moves(cx, line).into_iter().map(|it| it.0);
        let moves = Vec::from_iter([Move::Pass].into_iter().chain(natural));
        for nodes in [NODES_FOR_AN_ALARM, u64::MAX] {
            for &played in &moves {
                let line = [line, &[played]].concat();
                match self.prove_untested(cx, &line, KoCondition::KILL.running(true), nodes) {
                    Ok(answer) if answer.attacker_wins => return Ok(played),
                    Err(reason) if !cx.has_nodes_left() => return Err(reason),
                    _ => {}
                }
            }
        }
        Err(Open::BreaksOut)
    }

    /// The mover's best outcome, and the way to it.
    fn sketch(
        &mut self,
        cx: &mut SearchContext,
        line: &[Move],
    ) -> Result<(Outcome, Option<Move>), Open> {
        let is_attacker = self.attacker_moves(line);
        let conditions = KoCondition::ranked(is_attacker);
        for (rank, &(outcome, condition)) in conditions.iter().enumerate() {
            let mut turn = NODES_BEFORE_A_LOOK;
            let answer = loop {
                let answer = match is_attacker {
                    true => cx.within(turn, |cx| self.prove(cx, line, condition)),
                    false => self.prove_untested(cx, line, condition, turn),
                };
                if !matches!(answer, Err(Open::OutOfBudget(_))) || !cx.has_nodes_left() {
                    break answer?;
                }
                // From the worst up, to have something to say if the budget runs out.
                cx.within(turn / LOOK_SHARE, |cx| {
                    conditions[rank + 1..].iter().rev().all(|lesser| {
                        let condition = lesser.1.running(is_attacker);
                        (self.prove_untested(cx, line, condition, u64::MAX))
                            .is_ok_and(|it| it.mover_wins)
                    })
                });
                turn = turn.saturating_add(turn_after(turn));
            };
            if answer.mover_wins {
                return Ok((outcome, answer.best));
            }
        }
        Ok((Outcome::best_for(!is_attacker), None))
    }

    /// The best of the lesser outcomes that the mover is already proven to reach, tests included.
    pub fn floor(mut self, cx: &mut SearchContext, line: &[Move]) -> Option<(Outcome, Move)> {
        let is_attacker = self.attacker_moves(line);
        let mut lesser = KoCondition::ranked(is_attacker).into_iter().skip(1);
        lesser.find_map(|(outcome, condition)| {
            let known = self.probe(cx, line, condition.running(is_attacker));
            known.filter(|it| it.mover_wins)?;
            Some((
                outcome,
                cx.within(0, |cx| self.prove(cx, line, condition))
                    .ok()?
                    .best?,
            ))
        })
    }

    /// A proven ko with its terms, and the move that makes it on the best. They stay open if the
    /// nodes do not settle them.
    pub fn with_ko_terms(
        mut self,
        cx: &mut SearchContext,
        line: &[Move],
        mut status: Status,
    ) -> Status {
        let (is_attacker, points) = (self.attacker_moves(line), self.region.points);
        let with_spare = |spare| KoCondition::with_spare(spare, is_attacker);
        for spare in 0..=MOST_THREATS {
            match self.prove(cx, line, with_spare(spare)) {
                Ok(answer) if !answer.mover_wins => continue,
                Ok(answer) => status.best = answer.best.or(status.best),
                Err(_) => break,
            }
            status.ko = Some(Ko::needing(spare as u8, self.mover(line)));
            // Several moves often make the same ko, and the most natural is the one to teach.
            let natural = self.natural_moves(cx, line).first().map(|it| it.0);
            if let Some(played) = natural.filter(|&it| Some(it) != status.best) {
                let (after, nodes) = ([line, &[played]].concat(), cx.meter.nodes / 2);
                let answer = cx.within(nodes, |cx| self.prove(cx, &after, with_spare(spare)));
                if answer.is_ok_and(|it| !it.mover_wins) {
                    status.best = Some(played);
                }
            }
            break;
        }
        if status.ko.is_some_and(|it| it.threats_needed == 0) {
            // A ko that the opponent must win twice is better still, but is not worth a long search.
            let nodes = cx.nodes_left().min(cx.meter.nodes) / 2;
            let answer = cx.within(nodes, |cx| self.prove(cx, line, with_spare(-1)));
            status.best = answer.ok().and_then(|it| it.best).or(status.best);
        }
        // The terms can widen the region, and the attacker's half of the ko must hold in that too.
        let again =
            (points != self.region.points).then(|| self.prove(cx, line, KoCondition::SURVIVE));
        match again {
            Some(Ok(answer)) if !answer.attacker_wins => status.doubted(Doubt::Contradicted),
            _ => status,
        }
    }

    /// False if the mover achieves nothing, or so many nodes show that a pass does as well.
    pub fn move_matters(
        mut self,
        cx: &mut SearchContext,
        line: &[Move],
        status: Status,
        nodes: u64,
    ) -> bool {
        let is_attacker = self.attacker_moves(line);
        let condition = KoCondition::to_reach(status.outcome, is_attacker);
        let Some(condition) = condition.filter(|_| status.best_move().is_some()) else {
            return false;
        };
        let passed = [line, &[Move::Pass]].concat();
        let holds = |answer: Result<Answer, Open>| answer.is_ok_and(|it| !it.mover_wins);
        // In a ko, moving first may only improve the terms.
        status.outcome == Outcome::Ko
            || !holds(self.prove_untested(cx, &passed, condition.running(is_attacker), nodes))
            || !holds(cx.within(nodes, |cx| self.prove(cx, &passed, condition)))
    }
}
