//! The one place that decides whether tactics or life and death answers a problem, and shares the
//! budget between them.

use super::choice::{Choice, choose};
use super::options::{Options, SolveError};
use super::siege::Siege;
use super::study::Study;
use super::tactics;
use super::tools::Tables;
use crate::board::Move;
use crate::capture::{Reader, Tactician};
use crate::framing::{FramingError, Genre, genre, playing_area};
use crate::problem::{Outcome, Problem, Solution};
use crate::search::Meter;

/// The shares of what is left for finding the string at stake, where tactics is likely and not.
const LIKELY_SHARE: f64 = 0.6;
const UNLIKELY_SHARE: f64 = 0.2;
/// Life and death leaves this little, so that a tactical answer can still be written up.
const RESERVE: f64 = 0.07;

pub struct Arbiter<'a, 'p> {
    problem: &'p Problem,
    options: &'p Options,
    meter: Meter,
    graph_bytes: usize,
    /// The study takes them over.
    tables: Option<&'a mut Tables>,
    /// Life and death, once it has been asked.
    pub study: Option<Study<'a>>,
}

impl<'a, 'p> Arbiter<'a, 'p> {
    pub fn new(tables: &'a mut Tables, problem: &'p Problem, options: &'p Options) -> Self {
        Arbiter {
            problem,
            options,
            meter: Meter::start(options.budget),
            graph_bytes: tables.graph_bytes,
            tables: Some(tables),
            study: None,
        }
    }

    /// The answer of the prover that the goal calls for. Where none is stated and the diagram
    /// could be either, the better answer counts.
    pub fn solve(&mut self) -> Result<Solution, SolveError> {
        let solution = match self.problem.goal {
            Some(goal) if goal.is_life_and_death() => self.life_and_death(1.0, None)?,
            Some(_) => {
                let choice = self.choose(1.0)?;
                self.tactics(&choice)?
            }
            None => match genre(self.problem) {
                Genre::LifeAndDeath => self.life_and_death_first()?,
                genre => self.tactics_first(genre == Genre::Tactical)?,
            },
        };
        let (nodes, seconds) = (self.meter.nodes, self.meter.seconds());
        Ok(Solution {
            nodes,
            seconds,
            ..solution
        })
    }

    /// Whether life and death gave `solution`, or has a proof that no proven capture contradicts.
    pub fn life_and_death_agrees(&mut self, solution: &Solution) -> bool {
        let agrees = |other: Solution| {
            other.proven && (!solution.proven || other.best_move == solution.best_move)
        };
        solution.goal.is_life_and_death()
            || self.problem.goal.is_none()
                && (self.life_and_death(1.0, solution.best_move)).is_ok_and(agrees)
    }

    fn life_and_death_first(&mut self) -> Result<Solution, SolveError> {
        let (problem, solution) = (self.problem, self.life_and_death(1.0, None)?);
        let is_bare = problem.target.is_none() && problem.region.is_none();
        let may_be_misread = is_bare && !solution.proven && solution.outcome != Outcome::Unknown;
        match may_be_misread.then(|| self.choose(LIKELY_SHARE)) {
            Some(Ok(choice)) if choice.is_proof(problem) && !choice.is_slight(problem) => {
                self.overrule(&solution, &choice, false)
            }
            _ => Ok(solution),
        }
    }

    fn tactics_first(&mut self, is_likely: bool) -> Result<Solution, SolveError> {
        let share = if is_likely {
            LIKELY_SHARE
        } else {
            UNLIKELY_SHARE
        };
        let (problem, Ok(choice)) = (self.problem, self.choose(share)) else {
            return self.life_and_death(1.0 - RESERVE, None);
        };
        let (is_decisive, is_proof) = (choice.is_decisive(problem), choice.is_proof(problem));
        if is_likely && is_decisive && !choice.in_doubt && !choice.is_slight(problem) {
            return self.tactics(&choice);
        }
        let other = self.life_and_death(1.0 - RESERVE, choice.critical_move())?;
        let is_better = match other.best_move {
            _ if !choice.main.is_critical() => false,
            None => true,
            best if other.proven && best == choice.main.first.best_move => false,
            _ if other.proven => is_proof && is_likely || is_decisive,
            _ => is_proof || is_likely || other.outcome != Outcome::Unknown,
        };
        match is_better {
            true => self.overrule(&other, &choice, is_likely),
            false => Ok(other),
        }
    }

    /// The tactical answer. It is no proof against a proof of life and death, nor against a guess
    /// if the diagram may as well be that.
    fn overrule(
        &mut self,
        other: &Solution,
        choice: &Choice,
        is_likely: bool,
    ) -> Result<Solution, SolveError> {
        let (mut solution, size) = (self.tactics(choice)?, self.problem.board.size());
        let is_unsure = !is_likely && self.problem.target.is_none();
        if other.proven || is_unsure && other.best_move != choice.main.first.best_move {
            let first = other
                .best_move
                .map_or("no move".into(), |it| size.move_name(it));
            let note =
                format!("As life and death the answer is {first}; state the goal to choose.");
            solution.notes.push(note);
            solution.proven = false;
        }
        Ok(solution)
    }

    /// Only the first call searches. It gives `favourite` if that is one of several solutions.
    fn life_and_death(
        &mut self,
        share: f64,
        favourite: Option<Move>,
    ) -> Result<Solution, SolveError> {
        if let Some(tables) = self.tables.take() {
            let (budget, equipment) = (self.meter.share(share), tables.equipment);
            let mut siege = Siege::open(tables, self.problem, budget, equipment)?;
            siege.favourite = favourite;
            let study = self
                .study
                .insert(Study::of(siege, self.problem, self.options)?);
            self.meter.nodes += study.solution.nodes;
        }
        let study = self.study.as_ref().expect("an error ends the solving");
        Ok(study.solution.clone())
    }

    fn choose(&mut self, share: f64) -> Result<Choice, FramingError> {
        let mut tactician = self.tactician(share);
        choose(&mut tactician, self.problem).inspect(|_| self.meter.nodes += tactician.meter.nodes)
    }

    fn tactics(&mut self, choice: &Choice) -> Result<Solution, SolveError> {
        let mut tactician = self.tactician(1.0);
        let solution = tactics::answer(&mut tactician, self.problem, choice, self.options)?;
        self.meter.nodes += tactician.meter.nodes;
        Ok(solution)
    }

    fn tactician(&self, share: f64) -> Tactician {
        Tactician {
            reader: Reader::within(self.graph_bytes),
            meter: Meter::start(self.meter.share(share)),
            area: playing_area(self.problem),
        }
    }
}
