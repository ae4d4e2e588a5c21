//! Which results are printed and written, and in which order.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::problem::{Rank, Solution, Theme};
use crate::report::json::name;

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing")]
pub struct Choice {
    /// Keep the problems of these ranks, as in 12k..5k, ..1k or 2d
    #[arg(long, value_name = "FROM..TO", value_parser = ranks)]
    rank: Option<RangeInclusive<Rank>>,
    /// Keep the problems that are all of this; of two outcomes, goals or themes, either will do
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', ignore_case = true, value_parser = kinds())]
    only: Vec<String>,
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

/// The answers to each question that `--only` can put to a solution.
const KINDS: [&[&str]; 4] = [
    &["proven", "unproven"],
    &["settled", "unsettled"],
    &["dead", "ko", "seki", "alive"],
    &[
        "kill", "live", "capture", "escape", "race", "connect", "cut",
    ],
];

/// The themes that are not outcomes as well.
fn techniques() -> impl Iterator<Item = String> {
    (Theme::ALL.iter().map(name)).filter(|it| !KINDS[2].contains(&it.as_str()))
}

fn kinds() -> impl TypedValueParser<Value = String> {
    static TECHNIQUES: LazyLock<Vec<String>> = LazyLock::new(|| techniques().collect());
    let kinds = KINDS
        .concat()
        .into_iter()
        .chain(TECHNIQUES.iter().map(String::as_str));
    PossibleValuesParser::new(kinds).map(|it| it.to_lowercase())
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
        let [proven, settled] = [solution.proven, solution.is_settled()].map(|it| usize::from(!it));
        let settled = if solution.proven {
            KINDS[1][settled]
        } else {
            ""
        };
        let answers = [
            KINDS[0][proven],
            settled,
            &name(solution.outcome),
            &name(solution.goal),
        ];
        let is_asked = |kind: &&str| self.only.iter().any(|it| it == kind);
        let mut themes = techniques().filter(|it| self.only.contains(it)).peekable();
        (KINDS.iter().zip(answers)).all(|(kinds, it)| is_asked(&it) || !kinds.iter().any(is_asked))
            && (themes.peek().is_none()
                || themes.any(|it| solution.themes.iter().any(|own| name(own) == it)))
            && (self.rank.iter()).all(|it| it.contains(&Rank::nearest(solution.difficulty)))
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
