//! A solution tree that a person would want to study.

use crate::board::Move;
use crate::hashing::FastMap;
use crate::problem::{Goal, Outcome};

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

/// How much a tree holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Breadth {
    /// Every solution, the stubborn replies, and the tempting wrong moves with their refutations.
    ToRead,
    /// Also asides, which answer every other move that a pupil could try along a right line.
    ToPlay,
}

/// It has no step where there is no proof to build on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SolutionTree {
    steps: Vec<Step>,
    children: FastMap<Option<usize>, Vec<usize>>,
    /// The steps from here on are asides.
    pub first_aside: Option<usize>,
    /// That of the side to play at the start, and the outcome that it gets.
    pub goal: Option<(Goal, Outcome)>,
    /// No move matters, so the question is what the outcome is.
    pub asks_status: bool,
    /// False if the budget cut it short.
    pub complete: bool,
}

impl SolutionTree {
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(super) fn without_steps(self) -> SolutionTree {
        SolutionTree {
            goal: self.goal,
            complete: self.complete,
            ..SolutionTree::default()
        }
    }

    /// The steps that are no asides.
    pub fn main_steps(&self) -> &[Step] {
        &self.steps[..self.first_aside.unwrap_or(usize::MAX).min(self.steps.len())]
    }

    /// The step that follows `parent` with this move.
    pub fn step_after(&self, parent: Option<usize>, played: Move) -> Option<usize> {
        (self.children(parent)).find(|&id| self.steps[id].played == played)
    }

    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        self.children.get(&parent).into_iter().flatten().copied()
    }

    /// The steps from `last` back to the first move.
    pub fn ancestry(&self, last: usize) -> impl Iterator<Item = &Step> {
        std::iter::successors(Some(last), |&id| self.steps[id].parent).map(|id| &self.steps[id])
    }

    /// The moves up to a step.
    pub(super) fn line(&self, last: usize) -> Vec<Move> {
        let mut line = Vec::from_iter(self.ancestry(last).map(|it| it.played));
        line.reverse();
        line
    }

    pub fn push(&mut self, step: Step) -> usize {
        let id = self.steps.len();
        self.children.entry(step.parent).or_default().push(id);
        self.steps.push(step);
        id
    }

    /// Adds the moves of `line` that are new, and gives the last its `outcome` if that is known.
    pub(super) fn add(&mut self, line: &[Move], right: bool, outcome: Option<Outcome>) {
        let last = line.iter().fold(None, |parent, &played| {
            let new = Step {
                parent,
                played,
                right,
                outcome: None,
            };
            Some((self.step_after(parent, played)).unwrap_or_else(|| self.push(new)))
        });
        if let Some(last) = last.filter(|_| outcome.is_some()) {
            self.steps[last].outcome = outcome;
        }
    }

    /// The moves that follow `line`.
    pub(super) fn moves_after(&self, line: &[Move]) -> Vec<Move> {
        let end = line.iter().try_fold(None, |parent, &played| {
            self.step_after(parent, played).map(Some)
        });
        let children = end.into_iter().flat_map(|end| self.children(end));
        children.map(|id| self.steps[id].played).collect()
    }
}
