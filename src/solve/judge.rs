//! One position, one question and its proofs, for any line.

use super::Status;
use super::context::{SearchContext, turn_after};
use super::region_proof::RegionProof;
use super::selector::Selection;
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::hashing::FastMap;
use crate::problem::{Doubt, Outcome, Problem};
use crate::prove::{Answer, KoCondition};
use crate::search::{Budget, Meter};

/// What each question may cost in the first round.
const FIRST_ROUND: u64 = 6000;
/// What the terms of a ko may cost, beyond as many nodes as the ko itself.
const NODES_FOR_TERMS: u64 = 40_000;

/// How a move compares with the best in its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Worth {
    /// It keeps the outcome, and the terms of a ko.
    Best,
    /// It keeps a ko, but on worse terms.
    WorseKo,
    /// It gets a worse outcome.
    Worse,
}

/// Answers for any line of play from one problem, about one target.
///
/// A line starts in the problem's position, and its colours alternate. Its moves may be anywhere on
/// the board. All lines share their proofs and one budget, and an answer is `None` or a guess where
/// nothing is proven. [`Solver::judge`](crate::Solver::judge) makes one.
pub struct Judge<'a> {
    pub(super) cx: SearchContext<'a>,
    pub(super) problem: Problem,
    pub(super) selection: Selection,
    lines: FastMap<Vec<Move>, Option<Line>>,
    /// What one question may cost, so that a line that runs away does not take the whole budget.
    patience: u64,
    /// How often an answer has been missed for want of nodes.
    misses: u64,
}

/// What is known after one line.
pub(super) struct Line {
    pub proof: RegionProof,
    /// The same line on the proof's board.
    pub moves: Vec<Move>,
    pub status: Status,
    /// The nodes that the status has taken.
    nodes: u64,
    /// Under each condition that has been asked.
    answers: Vec<(KoCondition, Result<Answer, Doubt>)>,
    /// The nodes that each question was last allowed.
    efforts: Vec<(Question, u64)>,
    /// If its last move is as good as a pass, how many efforts the pass had had.
    follows: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Outcome,
    Terms,
    Under(KoCondition),
}

/// `line`, and then `more`.
pub fn then(line: &[Move], more: &[Move]) -> Vec<Move> {
    [line, more].concat()
}

impl Line {
    fn new(proof: RegionProof, moves: Vec<Move>) -> Line {
        Line {
            proof,
            moves,
            status: Status::UNKNOWN.doubted(Doubt::OutOfBudget),
            nodes: 0,
            answers: Vec::new(),
            efforts: Vec::new(),
            follows: None,
        }
    }

    /// This line, which ends in a pass, with a stone instead that its search does not depend on. What
    /// is proven is tested again on the new board, and what is open is left to the pass.
    fn with_idle_stone(&self, cx: &mut SearchContext, point: Point) -> Option<Line> {
        let proof = self
            .proof
            .with_stone(cx, !self.proof.mover(&self.moves), point);
        let mut line = Line::new(
            proof.filter(|it| it.key == self.proof.key)?,
            self.moves.clone(),
        );
        let is_open = |asked| self.answers.iter().all(|it| it.0 != asked || it.1.is_err());
        line.answers
            .extend(self.answers.iter().filter(|it| is_open(it.0)));
        line.efforts
            .extend(self.efforts.iter().filter(|it| match it.0 {
                Question::Outcome => self.status.is_unfinished(),
                Question::Terms => false,
                Question::Under(condition) => is_open(condition),
            }));
        line.follows = Some(self.efforts.len());
        Some(line)
    }

    /// A move outside the region joins the board, and counts as a pass. Where that would give
    /// another position, the region is drawn anew.
    fn after(&self, cx: &mut SearchContext, played: Move) -> Option<Line> {
        let (proof, moves) = (self.proof, then(&self.moves, &[played]));
        if proof.prover(cx).0.holds(&moves) {
            return Some(Line::new(proof, moves));
        }
        let (passed, position) = (
            then(&self.moves, &[Move::Pass]),
            proof.position(&moves).ok()?,
        );
        let beside = played
            .point()
            .and_then(|it| proof.with_stone(cx, proof.mover(&self.moves), it));
        let is_alike = |it: &RegionProof| it.position(&passed).is_ok_and(|it| it == position);
        match beside.filter(|it| is_alike(it) && it.prover(cx).0.holds(&passed)) {
            Some(proof) => Some(Line::new(proof, passed)),
            None => Some(Line::new(proof.redrawn(cx, &moves)?, Vec::new())),
        }
    }
}

impl<'a> Judge<'a> {
    pub(super) fn new(cx: SearchContext<'a>, problem: &Problem, selection: Selection) -> Judge<'a> {
        let mut root = Line::new(selection.proof, Vec::new());
        (root.status, root.nodes) = (selection.status, cx.meter.nodes);
        Judge {
            cx,
            problem: problem.clone(),
            selection,
            lines: FastMap::from_iter([(Vec::new(), Some(root))]),
            patience: u64::MAX,
            misses: 0,
        }
    }

    /// The problem that it was made for.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Starts a new budget. What is proven stays, and unfinished searches go on where they stopped.
    pub fn renew(&mut self, budget: Budget) {
        self.cx.meter = Meter::start(budget);
        self.lines
            .values_mut()
            .flatten()
            .for_each(|it| it.efforts.clear());
    }

    /// Whether the search for what an unmarked diagram asks was cut short.
    pub fn may_change_target(&self) -> bool {
        self.selection.was_cut_short
    }

    /// Whether the budget is used up.
    pub fn is_spent(&self) -> bool {
        !self.cx.has_nodes_left()
    }

    pub(crate) fn meter(&self) -> &Meter {
        &self.cx.meter
    }

    pub(crate) fn target(&self) -> Bitboard {
        self.selection.candidate.roles.target
    }

    pub(crate) fn mover(&self, line: &[Move]) -> Colour {
        self.problem.to_play.after(line.len())
    }

    pub(crate) fn attacker_moves(&self, line: &[Move]) -> bool {
        self.selection.proof.attacker_moves(line)
    }

    /// The position after `line`, if its moves are legal.
    pub fn board_after(&self, line: &[Move]) -> Option<Board> {
        self.problem.board.after(self.problem.to_play, line).ok()
    }

    /// `None` if the line is illegal, or has left the region after the target was captured.
    pub(super) fn line(&mut self, line: &[Move]) -> Option<(&mut Line, &mut SearchContext<'a>)> {
        let Some((&played, before)) = line.split_last() else {
            return Some((self.lines.get_mut(line)?.as_mut()?, &mut self.cx));
        };
        let pass = || self.lines.get(&then(before, &[Move::Pass]))?.as_ref();
        let is_stale = |it: &Line| {
            it.status.is_unfinished()
                && it
                    .follows
                    .is_some_and(|count| pass().is_some_and(|it| it.efforts.len() != count))
        };
        if self
            .lines
            .get(line)
            .is_none_or(|it| it.as_ref().is_some_and(is_stale))
        {
            self.board_after(line)?;
            let is_outside = self
                .line(before)
                .is_some_and(|(it, cx)| !it.proof.prover(cx).0.holds(&then(&it.moves, &[played])));
            let pass = self
                .lines
                .get(&then(before, &[Move::Pass]))
                .and_then(Option::as_ref);
            let idle = pass.zip(played.point()).filter(|_| is_outside);
            let idle = idle.and_then(|(pass, point)| pass.with_idle_stone(&mut self.cx, point));
            let next = idle.or_else(|| self.line(before).and_then(|(it, cx)| it.after(cx, played)));
            self.lines.insert(line.into(), next);
        }
        Some((self.lines.get_mut(line)?.as_mut()?, &mut self.cx))
    }

    /// Works on an open question within the patience, unless it has had as many nodes before.
    fn ask(
        &mut self,
        line: &[Move],
        question: Question,
        work: impl FnOnce(&mut Line, &mut SearchContext),
    ) {
        let nodes = self.patience.min(self.cx.nodes_left());
        if let Some((known, cx)) = self.line(line)
            && !(known.efforts.iter()).any(|it| it.0 == question && it.1 >= nodes)
        {
            known.efforts.push((question, nodes));
            cx.within(nodes, |cx| work(known, cx));
        }
    }

    /// The status so far, without a search.
    pub(super) fn known(&mut self, line: &[Move]) -> Status {
        if let Some((known, _)) = self.line(line) {
            return known.status;
        }
        let (mut board, roles) = (self.problem.board, self.selection.proof.region.roles());
        match self.board_after(line).is_some()
            && roles.after(&mut board, self.mover(&[]), line).is_none()
        {
            true => Status::proven(Outcome::Dead, None),
            false => Status::UNKNOWN.doubted(Doubt::IllegalLine),
        }
    }

    /// The target's fate after `line`, if that is proven.
    pub fn outcome(&mut self, line: &[Move]) -> Option<Outcome> {
        if self.known(line).is_unfinished() {
            let last = line
                .split_last()
                .map(|(&played, before)| (played, self.known(before)));
            let last = last.filter(|it| it.1.is_proven());
            let (best, attacked) = (last.map(|it| it.1.outcome), !self.attacker_moves(line));
            self.ask(line, Question::Outcome, |it, cx| {
                let start = cx.meter.nodes;
                let inherited = last
                    .and_then(|(played, before)| it.proof.inherit(cx, &it.moves, played, before));
                let found = inherited
                    .unwrap_or_else(|| it.proof.status(cx, &it.moves).or_earlier(it.status));
                it.nodes += cx.meter.nodes - start;
                // No move does better than the best.
                it.status = match best.is_some_and(|best| found.outcome.is_better(best, attacked)) {
                    true if found.is_proven() => found.doubted(Doubt::Contradicted),
                    _ => found,
                };
            });
        }
        let status = self.known(line);
        self.misses += u64::from(status.is_unfinished());
        status.proven_outcome()
    }

    /// The target's fate after `line`, with the best move and the terms of a ko.
    pub fn status(&mut self, line: &[Move]) -> Status {
        if self.outcome(line) == Some(Outcome::Ko) && self.known(line).ko.is_none() {
            let nodes = self.line(line).map_or(0, |it| it.0.nodes) + NODES_FOR_TERMS;
            self.with_patience(nodes, |judge| {
                judge.ask(line, Question::Terms, |it, cx| {
                    it.status = it.proof.with_ko_terms(cx, &it.moves, it.status);
                })
            });
        }
        self.known(line)
    }

    /// The tested answer under one condition.
    pub(super) fn answer(&mut self, line: &[Move], condition: KoCondition) -> Option<Answer> {
        let last = |it: &Line| {
            it.answers
                .iter()
                .rfind(|it| it.0 == condition)
                .map(|it| it.1)
        };
        if last(self.line(line)?.0).is_none_or(|it| it.err() == Some(Doubt::OutOfBudget)) {
            self.ask(line, Question::Under(condition), |it, cx| {
                let mut proof = it.proof;
                let answer = proof.prove(cx, &it.moves, condition);
                it.answers
                    .push((condition, answer.map_err(|it| it.doubt())));
                // A proven outcome keeps the region that it was proven in.
                it.proof = if it.status.is_proven() {
                    it.proof
                } else {
                    proof
                };
            });
        }
        let answer = last(self.line(line)?.0)?;
        self.misses += u64::from(answer.err() == Some(Doubt::OutOfBudget));
        answer.ok()
    }

    /// Whether one side gets `outcome` or better after `line`. That takes less than the outcome does.
    pub(crate) fn reaches(
        &mut self,
        line: &[Move],
        is_attacker: bool,
        outcome: Outcome,
    ) -> Option<bool> {
        match (
            self.known(line),
            KoCondition::to_reach(outcome, is_attacker),
        ) {
            (it, _) if it.is_proven() => Some(!outcome.is_better(it.outcome, is_attacker)),
            (it, None) => (it.doubt() != Some(Doubt::IllegalLine)).then_some(true),
            (_, Some(condition)) => {
                Some(self.answer(line, condition)?.attacker_wins == is_attacker)
            }
        }
    }

    /// Whether the side that began `line` still gets the problem's outcome, or better.
    pub fn keeps(&mut self, line: &[Move]) -> Option<bool> {
        let outcome = self.outcome(&[])?;
        self.reaches(line, self.attacker_moves(&[]), outcome)
    }

    /// How a move compares with the best that there is after `line`.
    pub fn worth(&mut self, line: &[Move], played: Move) -> Option<Worth> {
        let (after, attacks) = (then(line, &[played]), self.attacker_moves(line));
        let status = self.status(line);
        if !self.reaches(&after, attacks, status.proven_outcome()?)? {
            return Some(Worth::Worse);
        }
        let terms = status
            .ko
            .map(|it| KoCondition::with_spare(it.threats_needed as i8, attacks));
        match terms {
            Some(terms) if self.answer(&after, terms)?.mover_wins => Some(Worth::WorseKo),
            _ => Some(Worth::Best),
        }
    }

    /// Whether the side to move after `line` could as well play elsewhere.
    pub fn is_settled(&mut self, line: &[Move]) -> Option<bool> {
        Some(self.worth(line, Move::Pass)? == Worth::Best)
    }

    /// Whether the defender keeps or spoils the problem's outcome after `line` by a way out.
    pub(crate) fn needs_way_out(&mut self, line: &[Move]) -> Option<bool> {
        let condition = KoCondition::to_reach(self.outcome(&[])?, self.attacker_moves(&[]))?;
        let (answer, region) = (
            self.answer(line, condition)?,
            self.line(line)?.0.proof.region,
        );
        let near = answer.zone.adjacent() | answer.zone;
        Some(!answer.attacker_wins && near.intersects(region.friends | region.open_board))
    }

    /// Runs `work` with at most so many nodes for each question.
    pub(crate) fn with_patience<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.patience;
        self.patience = outer.min(nodes);
        let result = work(self);
        self.patience = outer;
        result
    }

    /// Limits all the questions from now on together. What is proven already is still answered.
    pub(crate) fn ration(&mut self, nodes: u64) {
        self.cx.ceiling = self.cx.meter.nodes.saturating_add(nodes);
    }

    /// What `work` finds, unless it missed an answer for want of nodes.
    pub(crate) fn surely<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let misses = self.misses;
        Some(work(self)).filter(|_| misses == self.misses)
    }

    /// Repeats `work` with more and more patience until it lacks no answer, so that a hard question
    /// cannot starve the easy ones.
    pub(crate) fn in_rounds<T>(&mut self, mut work: impl FnMut(&mut Self) -> T) -> T {
        let mut nodes = FIRST_ROUND.min(self.patience);
        loop {
            let (misses, is_last) = (self.misses, self.is_spent() || nodes == self.patience);
            let result = self.with_patience(nodes, &mut work);
            if misses == self.misses || is_last {
                return result;
            }
            nodes = turn_after(nodes).min(self.patience);
        }
    }
}
