//! A solution tree that a person would want to study.

use std::collections::VecDeque;

use super::book::Branch;
use super::doubt::{self, Doubt};
use super::judge::{Judge, MOVES_WEIGHED, Worth, then};
use super::remarks::{LATEST_REPLY, WEAK_MARGIN};
use crate::board::Move;
use crate::problem::tree::Tree;
use crate::problem::{Outcome, Problem, Solution};
use crate::search::Budget;
use crate::solve::{SolveError, Solver};

/// The most replies, and the most wrong moves, that each of the first turns shows.
const REPLIES: [usize; 2] = [3, 2];
const MISTAKES: [usize; 3] = [4, 2, 1];
/// After the first move, a wrong move must be this likely to be worth refuting.
const TEMPTING: f32 = 0.03;
/// Replies are added up to this many moves into a line.
const LONGEST_LINE: usize = 12;
/// Past this many moves, a tree gets only what it would be faulted for lacking.
const AMPLE: usize = 120;

/// A move of a [`SolutionTree`].
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// An earlier step, or `None` for a first move. The colours alternate.
    pub parent: Option<usize>,
    pub played: Move,
    /// Whether the side to play still gets the best outcome.
    pub right: bool,
    /// The target's fate, given for each move of the side to play that a line is judged by.
    pub outcome: Option<Outcome>,
}

/// Every solution, the stubborn replies, and the tempting wrong moves with their refutations.
/// It has no step where there is no proof to build on or no move to make.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SolutionTree {
    pub steps: Vec<Step>,
    /// False if the budget cut it short.
    pub complete: bool,
}

impl SolutionTree {
    /// Solves a problem and writes its tree, which takes in the file's variations and the line `asked`.
    pub fn of(
        solver: &mut Solver,
        problem: &Problem,
        variations: &Tree,
        asked: &[Move],
        budget: Budget,
    ) -> Result<(Solution, SolutionTree), SolveError> {
        let mut judge = Judge {
            study: solver.study(problem, budget)?,
        };
        let solution = judge.study.solution.clone();
        let (mut book, _) = Branch::read(variations, problem.board, problem.to_play);
        let has_own_answer = !book.moves.is_empty();
        let doubt = doubt::about(&mut judge, problem, &book);
        book.reach(asked);
        let mut writer = Writer {
            judge,
            book,
            tree: SolutionTree::default(),
        };
        match doubt {
            _ if !solution.proven => {}
            Some(Doubt::Settled) => {}
            // The author knows better what the problem is about.
            Some(_) if has_own_answer => {}
            Some(Doubt::Hopeless) => writer.write_tries(),
            _ => writer.write_solutions(),
        }
        writer.finish_asked_line(asked);
        writer.tree.complete = !writer.judge.study.is_spent();
        Ok((solution, writer.tree))
    }

    /// The step that follows `parent` with this move.
    pub fn step_after(&self, parent: Option<usize>, played: Move) -> Option<usize> {
        (self.steps.iter()).position(|step| step.parent == parent && step.played == played)
    }

    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(move |&id| self.steps[id].parent == parent)
    }

    /// The steps from `last` back to the first move.
    pub fn ancestry(&self, last: usize) -> impl Iterator<Item = &Step> {
        std::iter::successors(Some(last), |&id| self.steps[id].parent).map(|id| &self.steps[id])
    }

    /// Adds the moves of `line` that are new, and gives its last step.
    fn add(&mut self, line: &[Move], right: bool) -> Option<usize> {
        line.iter().fold(None, |parent, &played| {
            self.step_after(parent, played).or_else(|| {
                self.steps.push(Step {
                    parent,
                    played,
                    right,
                    outcome: None,
                });
                Some(self.steps.len() - 1)
            })
        })
    }

    /// The moves that follow `line`.
    fn moves_after(&self, line: &[Move]) -> Vec<Move> {
        let end = line.iter().try_fold(None, |parent, &played| {
            self.step_after(parent, played).map(Some)
        });
        let children = end.into_iter().flat_map(|end| self.children(end));
        children.map(|id| self.steps[id].played).collect()
    }
}

struct Writer<'a> {
    judge: Judge<'a>,
    book: Branch,
    tree: SolutionTree,
}

impl Writer<'_> {
    /// Shows why the natural moves of a hopeless problem fail.
    fn write_tries(&mut self) {
        let natural = self
            .judge
            .natural(&[], MISTAKES[0])
            .into_iter()
            .map(|(played, _)| played);
        for played in natural.chain(self.given(&[])) {
            let line = then(&[played], &self.judge.study.continuation(&[played]));
            self.add(&[played], false, Some(self.judge.study.solution.outcome));
            self.tree.add(&line, false);
        }
    }

    /// Grows the tree a turn at a time, so that a budget that runs out leaves its top complete.
    fn write_solutions(&mut self) {
        let main_line = self.judge.study.solution.line.clone();
        self.tree.add(&main_line, true);
        let mut turns = VecDeque::from([Vec::new()]);
        while let Some(line) = turns.pop_front() {
            for solution in self.write_turn(&line) {
                let line = then(&line, &[solution]);
                let replies = self.replies(&line).into_iter();
                turns.extend(replies.map(|reply| then(&line, &[reply])));
            }
        }
    }

    /// Shows all of the line that the user asked about, if it fails.
    fn finish_asked_line(&mut self, asked: &[Move]) {
        let mut steps = asked.iter().scan(None, |step, &played| {
            *step = self.tree.step_after(*step, played);
            *step
        });
        if steps.any(|step| !self.tree.steps[step].right) {
            let outcome = self.judge.outcome(asked);
            self.add(asked, false, outcome);
        }
    }

    fn add(&mut self, line: &[Move], right: bool, outcome: Option<Outcome>) {
        if let Some(last) = self.tree.add(line, right) {
            self.tree.steps[last].outcome = outcome;
        }
    }

    /// The moves that the file, or the user, has after `line`.
    fn given(&self, line: &[Move]) -> Vec<Move> {
        self.book
            .find(line)
            .into_iter()
            .flat_map(Branch::next_moves)
            .collect()
    }

    fn is_called_right(&self, line: &[Move]) -> bool {
        self.book.find(line).is_some_and(|branch| branch.right)
    }

    fn is_ample(&self) -> bool {
        self.tree.steps.len() >= AMPLE
    }

    /// Adds the player's right and wrong moves after `line`, and gives the right ones.
    fn write_turn(&mut self, line: &[Move]) -> Vec<Move> {
        let is_open = self.judge.is_settled(line) == Some(false);
        let solutions = self.solutions(line, is_open);
        for &played in &solutions {
            let line = then(line, &[played]);
            let outcome = self.judge.outcome(&line);
            self.add(
                &line,
                true,
                outcome.or(Some(self.judge.study.solution.outcome)),
            );
        }
        if solutions.is_empty() && !self.is_called_right(line) {
            return solutions;
        }
        self.tree.add(line, true);
        let room = MISTAKES
            .get(line.len() / 2)
            .filter(|_| is_open && !self.is_ample());
        let fails = |judge: &mut Judge, played| judge.keeps(line, &[played]) == Some(false);
        let mut mistakes = self.given(line);
        mistakes.retain(|&played| fails(&mut self.judge, played));
        let tempting = self.judge.natural(line, MOVES_WEIGHED).into_iter();
        let tempting = tempting.filter(|&(played, chance)| {
            (line.is_empty() || chance >= TEMPTING) && fails(&mut self.judge, played)
        });
        let tempting: Vec<_> = tempting.take(room.copied().unwrap_or(0)).collect();
        for played in tempting
            .into_iter()
            .map(|(played, _)| played)
            .chain(mistakes)
        {
            self.write_mistake(&then(line, &[played]));
        }
        solutions
    }

    /// The moves to call right: those already called so, and the natural ones that do as well.
    fn solutions(&mut self, line: &[Move], is_open: bool) -> Vec<Move> {
        let mut solutions = self.tree.moves_after(line);
        let mut rivals = Vec::new();
        for played in self.given(line) {
            if !self.is_called_right(&then(line, &[played])) {
                rivals.push(played);
            } else if !solutions.contains(&played)
                && self.judge.keeps(line, &[played]) == Some(true)
            {
                solutions.push(played);
            }
        }
        if !is_open {
            return solutions;
        }
        let breadth = match line {
            [] => usize::MAX,
            _ if self.is_ample() => 0,
            _ => MOVES_WEIGHED,
        };
        let natural = self.judge.natural(line, breadth).into_iter();
        for played in natural.map(|(played, _)| played).chain(rivals) {
            if !solutions.contains(&played)
                && self.judge.worth(line, played) == Some(Worth::Best)
                && !self.judge.postpones(line, played, &solutions)
            {
                solutions.push(played);
            }
        }
        if solutions.is_empty() {
            solutions.extend(self.judge.answer(line).map(|(played, _)| played));
        }
        solutions
    }

    fn write_mistake(&mut self, line: &[Move]) {
        let mut given = self.given(line).into_iter();
        let refutation = match given.find(|&reply| self.judge.keeps(line, &[reply]) == Some(false))
        {
            Some(reply) => vec![reply],
            None => self.judge.refutation(line),
        };
        if !refutation.is_empty() {
            let line_in_full = then(line, &refutation);
            let outcome = self.judge.outcome(&line_in_full);
            self.add(line, false, outcome);
            self.tree.add(&line_in_full, false);
        }
    }

    /// The opponent's replies to show after `line`: none once the result is plain.
    fn replies(&mut self, line: &[Move]) -> Vec<Move> {
        let is_needed = line.len() < LATEST_REPLY;
        let (room, least) = match REPLIES.get(line.len() / 2) {
            _ if self.is_ample() => (usize::from(is_needed), WEAK_MARGIN),
            Some(&room) if line.len() == 1 => (room, 0.0),
            Some(&room) => (room, 2.0),
            None => (usize::from(line.len() < LONGEST_LINE), WEAK_MARGIN),
        };
        let mut replies = then(&self.tree.moves_after(line), &self.given(line));
        if room > 0 {
            let stubborn = self.judge.resistance(line).into_iter().take(room);
            replies.extend(
                stubborn
                    .filter(|&(_, how)| how >= least)
                    .map(|(reply, _)| reply),
            );
        }
        let mut seen = crate::hashing::FastSet::default();
        replies.retain(|&reply| seen.insert(reply));
        replies
    }
}
