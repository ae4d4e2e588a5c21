//! Which results are printed and written, and in which order.

use std::ops::RangeInclusive;

use crate::problem::{Goal, Outcome, Rank, Solution};

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing")]
pub struct Choice {
    /// Keep the problems of these ranks, as in 12k..5k, ..1k or 2d
    #[arg(long, value_name = "FROM..TO", value_parser = ranks)]
    rank: Option<RangeInclusive<Rank>>,
    /// Keep the problems that are all of this; of two outcomes or two goals, either will do
    #[arg(
        long,
        value_name = "KIND,...",
        value_delimiter = ',',
        ignore_case = true
    )]
    only: Vec<Kind>,
    /// The order of the results, which then come at the end
    #[arg(long, value_name = "KEY")]
    pub sort: Option<Order>,
    /// Keep so many; with --sort, evenly spread from the easiest to the hardest
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Order {
    Difficulty,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Proven,
    Unproven,
    Settled,
    Unsettled,
    Dead,
    Ko,
    Seki,
    Alive,
    Kill,
    Live,
    Capture,
    Escape,
    Race,
}

impl Kind {
    /// Which question it answers about a solution, and whether it is so.
    fn test(self, solution: &Solution) -> (usize, bool) {
        let (outcome, goal) = (
            |it| (2, solution.outcome == it),
            |it| (3, solution.goal == it),
        );
        match self {
            Kind::Proven => (0, solution.proven),
            Kind::Unproven => (0, !solution.proven),
            Kind::Settled => (1, solution.is_settled()),
            Kind::Unsettled => (1, solution.proven && !solution.is_settled()),
            Kind::Dead => outcome(Outcome::Dead),
            Kind::Ko => outcome(Outcome::Ko),
            Kind::Seki => outcome(Outcome::Seki),
            Kind::Alive => outcome(Outcome::Alive),
            Kind::Kill => goal(Goal::Kill),
            Kind::Live => goal(Goal::Live),
            Kind::Capture => goal(Goal::Capture),
            Kind::Escape => goal(Goal::Escape),
            Kind::Race => goal(Goal::Race),
        }
    }
}

fn ranks(text: &str) -> Result<RangeInclusive<Rank>, &'static str> {
    let (from, to) = text
        .split_once("..")
        .or(text.split_once('-'))
        .unwrap_or((text, text));
    let end = |text: &str, open| match text.is_empty() && from != to {
        true => Ok(open),
        false => text.parse(),
    };
    let (from, to) = (end(from, Rank::WEAKEST)?, end(to, Rank::STRONGEST)?);
    Ok(from.min(to)..=from.max(to))
}

impl Choice {
    pub fn keeps_all(&self) -> bool {
        self.rank.is_none() && self.only.is_empty() && self.limit.is_none()
    }

    pub fn keeps(&self, solution: &Solution) -> bool {
        let tests = Vec::from_iter(self.only.iter().map(|it| it.test(solution)));
        (tests.iter()).all(|&(question, _)| tests.contains(&(question, true)))
            && (self.rank.as_ref())
                .is_none_or(|it| it.contains(&Rank::nearest(solution.difficulty)))
    }

    pub fn limit(&self) -> usize {
        self.limit.map_or(usize::MAX, |it| it as usize)
    }

    pub fn sorted<T>(
        &self,
        mut results: Vec<T>,
        difficulty: impl Fn(&T) -> f32,
    ) -> impl Iterator<Item = T> {
        results.sort_by(|a, b| difficulty(a).total_cmp(&difficulty(b)));
        let (count, limit) = (results.len(), self.limit().min(results.len()));
        let is_taken = move |place: usize| place * limit % count < limit;
        (results.into_iter().enumerate())
            .filter_map(move |(place, it)| is_taken(place).then_some(it))
    }
}
