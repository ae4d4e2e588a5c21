//! Writing up what a study found.

use super::Study;
use super::level::Level;
use super::prover::Open;
use super::trust::Finding;
use super::verdict::{KoTerms, Verdict, preferences};
use crate::board::Move;
use crate::problem::{Assumptions, Frame, Goal, Outcome};

const BENT_FOUR: &str = "The kill uses the rule of the bent four in the corner: the defender can only wait, \
    so the attacker removes all ko threats before starting the ko.";
const UNSETTLED_KO: &str =
    "The budget ran out before the terms of the ko were settled; they may be better than given.";
const UNFINISHED: &str =
    "The budget ran out before the proof, or the test of its assumptions, was finished.";
const ESCAPES: &str =
    "The target breaks out of every region that was tried, so it is not shown to be shut in.";
const TOO_WIDE: &str =
    "The stones round the target are not safe, and the fight for them is too large to prove.";
const CONTRADICTED: &str = "The first region gave a ko, and a wider one gave this outcome.";
const POINTLESS: &str = "No move changes this outcome, so the problem may be about other stones. Mark the target to be sure.";
const LOOSE: &str = "Many moves reach this outcome, so the problem may be about other stones. Mark the target to be sure.";
const OFF_THE_REGION: &str = "The line leaves the region, so its outcome is unknown.";

impl Study<'_> {
    /// Fills in the solution for the position after `line`.
    pub(super) fn write_up(&mut self, line: &[Move], finding: Finding, terms: Option<KoTerms>) {
        let (verdict, doubt) = match finding {
            Finding::Proven(verdict) => (verdict, None),
            Finding::Pointless(verdict) if self.target_is_sure => (
                Verdict {
                    best: None,
                    ..verdict
                },
                None,
            ),
            Finding::Pointless(verdict) => (verdict, Some(POINTLESS)),
            Finding::Loose(verdict) => (verdict, Some(LOOSE)),
            Finding::Open(reason, guess) => (
                guess,
                Some(match reason {
                    Open::OutOfBudget(_) => UNFINISHED,
                    Open::Escapes => ESCAPES,
                    Open::TooWide => TOO_WIDE,
                    Open::Contradicted => CONTRADICTED,
                    Open::LeavesFrame => OFF_THE_REGION,
                }),
            ),
        };
        self.solution.to_play = self.mover(line);
        self.solution.target = self.siege.roles.target;
        self.solution.goal = if self.attacker_moves(line) {
            Goal::Kill
        } else {
            Goal::Live
        };
        let Verdict {
            outcome,
            mut best,
            assumes,
        } = verdict;
        let proven = doubt.is_none();
        let mut notes = Vec::from_iter(doubt.map(String::from));
        if let Some(terms) = terms {
            (self.solution.ko, best) = (Some(terms.ko), terms.best.or(best));
            notes.extend((proven && !terms.is_settled).then(|| UNSETTLED_KO.into()));
        }
        best = best.filter(|&played| played != Move::Pass);
        self.solution.frame = self.frame(if proven {
            assumes
        } else {
            Assumptions::default()
        });
        if proven {
            notes.extend(
                self.removes_threats(line, outcome)
                    .then(|| BENT_FOUR.into()),
            );
            notes.extend((assumes == Assumptions::default()).then(|| Frame::NO_ASSUMPTION.into()));
            self.solution.line = self.main_line(line, outcome, best);
        } else {
            best = best.or_else(|| Some(self.natural_moves(line).first()?.0));
            self.solution.line = best.into_iter().collect();
        }
        notes.extend(best.and_then(|best| self.remark_on_retake(line, best)));
        self.solution.notes.extend(notes);
        (
            self.solution.outcome,
            self.solution.proven,
            self.solution.best_move,
        ) = (outcome, proven, best);
        self.note_cost();
    }

    fn removes_threats(&mut self, line: &[Move], outcome: Outcome) -> bool {
        let mut known = [true, false].into_iter().filter_map(|may_run| {
            (self.siege.prover).recall(self.tools.engine, line, Level::KILL.running(may_run))
        });
        outcome == Outcome::Dead && known.next().is_some_and(|answer| answer.removes_threats)
    }

    fn remark_on_retake(&self, line: &[Move], best: Move) -> Option<String> {
        let (board, mover) = (self.board_after(line).ok()?, self.mover(line));
        let (point, _) = board
            .ko()
            .filter(|&ban| Some(ban) == best.point().map(|it| (it, mover)))?;
        let name = board.size().vertex(point);
        Some(format!(
            "{name} retakes a ko that has just been taken, so {mover} must first make a threat and have it answered."
        ))
    }

    pub(super) fn frame(&self, assumes: Assumptions) -> Frame {
        let (board, setting) = (&self.tools.task.board, self.siege.setting());
        Frame {
            region: setting.region,
            safe: setting.wall(board) | setting.friends_in(setting.region),
            assumes,
        }
    }

    fn note_cost(&mut self) {
        (self.solution.nodes, self.solution.seconds) =
            (self.tools.meter.nodes, self.tools.meter.seconds());
    }

    /// Finds which first moves reach the outcome, and then how the others end.
    pub(super) fn weigh_all_moves(&mut self) {
        let line = self.whole_line(&[]);
        let mut moves: Vec<Move> = self
            .natural_moves(&line)
            .into_iter()
            .map(|(played, _)| played)
            .collect();
        // The pass goes first, since its refutation serves for every move that is beside the point.
        moves.insert(0, Move::Pass);
        let (mut best, mut open, mut nodes) =
            (Vec::new(), moves.clone(), self.tools.meter.nodes / 4 + 1000);
        // In rounds, so that one hard move does not use up the budget of the rest.
        while !open.is_empty() && self.solution.outcome != Outcome::Unknown {
            let is_last_round = self.is_spent();
            open.retain(|&played| {
                let keeps = self.keeps_within(&[played], nodes);
                best.extend((keeps == Some(true)).then_some(played));
                keeps.is_none()
            });
            if is_last_round || nodes == u64::MAX {
                break;
            }
            nodes = nodes.saturating_mul(3);
        }
        moves.rotate_left(1);
        let known = Some(self.solution.outcome).filter(|_| self.solution.proven);
        let mut outcomes = Vec::new();
        for &played in &moves {
            let outcome = known
                .filter(|_| best.contains(&played))
                .unwrap_or_else(|| self.outcome_after(&[played]));
            outcomes.push((played, outcome));
        }
        let order = preferences(self.attacker_moves(&line));
        outcomes.sort_by_key(|(_, outcome)| {
            order
                .iter()
                .position(|other| other == outcome)
                .unwrap_or(order.len())
        });
        moves.retain(|played| best.contains(played));
        (self.solution.moves, self.solution.best_moves) = (Some(outcomes), Some(moves));
        self.note_cost();
    }
}
