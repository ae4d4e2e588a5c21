//! Writing up what the judge has found.

use super::judge::{Judge, then};
use super::{SolveError, Status};
use crate::board::Move;
use crate::problem::{Assumptions, Certainty, Doubt, Goal, Note, Objective, Outcome, Solution};
use crate::prove::KoCondition;

/// What the test of a pass may cost beyond a third of the nodes so far.
pub const NODES_FOR_A_PASS: u64 = 1500;
/// The same for a marked target, which is as likely to be settled as not.
const NODES_FOR_A_MARKED_PASS: u64 = 200_000;

impl Judge<'_> {
    /// The whole answer for the position after `line`. It is a guess, whatever is proven of the
    /// target, if the diagram may well be about other stones.
    pub fn solution(&mut self, line: &[Move]) -> Result<Solution, SolveError> {
        let board = self.problem.board.after(self.problem.to_play, line)?;
        let mut status = self.status(line);
        let (to_play, attacks) = (self.mover(line), self.attacker_moves(line));
        let (root, doubt) = (self.selection.proof, self.selection.doubt);
        let is_unasked = !line.is_empty() || self.selection.status.is_unfinished();
        let (mut proof, mut moves) = (root, Vec::new());
        let marked = self.problem.target.filter(|_| line.is_empty());
        if let Some((known, cx)) = self.line(line) {
            let nodes =
                cx.meter.nodes / 3 + marked.map_or(NODES_FOR_A_PASS, |_| NODES_FOR_A_MARKED_PASS);
            if status.is_proven()
                && is_unasked
                && !known.proof.move_matters(cx, &known.moves, status, nodes)
            {
                known.status.best = None;
            }
            (proof, moves, status) = (known.proof, known.moves.clone(), known.status);
        }
        let at_least = status
            .is_unfinished()
            .then(|| proof.floor(&mut self.cx, &moves))
            .flatten();
        if let Some((least, played)) = at_least
            && (status.outcome == Outcome::Unknown || least.is_better(status.outcome, attacks))
        {
            (status.outcome, status.best) = (least, Some(played));
        }
        if let Some(doubt) = doubt.filter(|_| status.is_proven()) {
            status = status.doubted(doubt);
            // Some stones can be saved in most tesuji, which are then about others.
            status.is_likely = self.attacker_moves(&[]);
        }
        // A book's problem has a solution, so a failure that is not proven says little.
        let is_denial = status.outcome == Outcome::best_for(!attacks)
            && line.is_empty()
            && self.problem.target.is_none();
        let certainty = match status.is_proven() {
            true => Certainty::Proven,
            false if status.is_likely && self.selection.is_probable && !is_denial => {
                Certainty::Likely
            }
            false => Certainty::Guess,
        };
        if certainty == Certainty::Guess
            && status.is_unfinished()
            && status.outcome == Outcome::best_for(!attacks)
        {
            status.outcome = Outcome::Unknown;
        }
        let guess = (!status.is_proven())
            .then(|| self.natural(line, 1).pop())
            .flatten();
        let best_move = status.best_move().or(guess.map(|it| it.0));
        let mut main_line = if status.is_proven() {
            self.main_line(line)
        } else {
            Vec::new()
        };
        main_line.extend(best_move.filter(|_| main_line.is_empty()));
        let kill = [true, false]
            .map(|it| proof.probe(&mut self.cx, &moves, KoCondition::KILL.running(it)));
        let uses_bent_four = kill[0].or(kill[1]).is_some_and(|it| it.removes_threats);
        let outcome = status.proven_outcome();
        let notes = [
            (
                Note::KoTermsOpen,
                outcome == Some(Outcome::Ko) && status.ko.is_none(),
            ),
            (
                Note::BentFour,
                outcome == Some(Outcome::Dead) && uses_bent_four,
            ),
            (
                Note::AssumesNothing,
                status.basis == Ok(Assumptions::default()),
            ),
            (
                Note::Retake,
                board
                    .barred(to_play)
                    .is_some_and(|it| best_move == Some(Move::Play(it))),
            ),
        ];
        let notes = notes.into_iter().filter(|it| it.1).map(|it| it.0);
        let notes = (self.problem.notes.iter().copied())
            .chain(status.doubt().map(Note::Doubt))
            .chain(notes);
        let stated = self
            .problem
            .goal
            .filter(|_| to_play == self.problem.to_play);
        let inferred = (self.selection.candidate).goal(&root.board, to_play, root.region.points);
        let mut solution = Solution {
            to_play,
            goal: stated.unwrap_or(inferred),
            target: self.selection.candidate.roles.stones(),
            all_stones: self.is_about_all_stones(),
            runner_up: self.selection.runner_up.filter(|_| line.is_empty()),
            outcome: status.outcome,
            proven: status.is_proven(),
            certainty,
            at_least,
            best_move,
            line: main_line,
            ko: status.ko,
            moves: None,
            best_moves: None,
            why: None,
            themes: Vec::new(),
            region: proof.region.points,
            safe: proof.region.wall(&proof.board) | proof.region.friends_in(proof.region.points),
            assumes: status.basis.unwrap_or_default(),
            difficulty: 0.0,
            notes: notes.clone().map(|it| it.sentence().into()).collect(),
            note_codes: notes.collect(),
            nodes: 0,
            seconds: 0.0,
        };
        solution.difficulty = self.difficulty(line, &solution);
        Ok(self.with_cost(solution))
    }

    /// What the side that begins the problem is after.
    pub(crate) fn goal(&self) -> Goal {
        let (root, player) = (&self.selection.proof, self.problem.to_play);
        let inferred = || (self.selection.candidate).goal(&root.board, player, root.region.points);
        self.problem.goal.unwrap_or_else(inferred)
    }

    /// Whether to capture any stone of the target wins.
    pub(crate) fn is_about_all_stones(&self) -> bool {
        self.selection.proof.region.objective == Objective::AllStones
    }

    fn with_cost(&self, mut solution: Solution) -> Solution {
        (solution.nodes, solution.seconds) = (self.cx.meter.nodes, self.cx.meter.seconds());
        solution
    }

    /// The same, with the outcome of every legal move.
    pub fn solution_with_all_moves(&mut self, line: &[Move]) -> Result<Solution, SolveError> {
        let (mut solution, attacks) = (self.solution(line)?, self.attacker_moves(line));
        let (mut moves, near) = (self.legal_moves(line), self.candidates(line, usize::MAX));
        let outcome = solution.outcome;
        let (best, mut outcomes) = self.in_rounds(|judge| {
            // Which moves reach the outcome matters most, and is the quicker to prove.
            let mut best = Vec::new();
            for &played in moves.iter().filter(|_| outcome != Outcome::Unknown) {
                // A ko threat somewhere else is no solution.
                if judge.reaches(&then(line, &[played]), attacks, outcome) == Some(true)
                    && (near.contains(&played)
                        || best.contains(&Move::Pass)
                        || !judge.postpones(line, played, &best))
                {
                    best.push(played);
                }
            }
            let mut after = |played| {
                judge
                    .outcome(&then(line, &[played]))
                    .unwrap_or(Outcome::Unknown)
            };
            (
                best,
                Vec::from_iter(moves.iter().map(|&it| (it, after(it)))),
            )
        });
        moves.rotate_left(1);
        outcomes.rotate_left(1);
        let order = Outcome::ranked(attacks);
        outcomes.sort_by_key(|it| order.iter().take_while(|&&other| other != it.1).count());
        moves.retain(|played| best.contains(played));
        (solution.moves, solution.best_moves) = (Some(outcomes), Some(moves));
        Ok(self.with_cost(solution))
    }

    /// Makes a guess of what has been proven after `line`.
    pub(super) fn withdraw(&mut self, line: &[Move], doubt: Doubt) {
        if let Some((known, _)) = self.line(line) {
            known.status = known.status.doubted(doubt);
        }
    }

    /// The status that `played` gives the side to move after `line`, if it is proven to get the most.
    pub(crate) fn status_by(&mut self, line: &[Move], played: Move) -> Option<Status> {
        let (after, aim) = (
            then(line, &[played]),
            Outcome::best_for(self.attacker_moves(line)),
        );
        (self.outcome(&after)? == aim).then(|| Status {
            best: Some(played),
            ..self.known(&after)
        })
    }
}
