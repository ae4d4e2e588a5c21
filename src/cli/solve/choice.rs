//! Which results are printed and written, and in which order.

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use anyhow::bail;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use serde::de::DeserializeOwned;

use crate::hashing::FastSet;
use crate::problem::{Rank, Solution, Theme};
use crate::report::json::name;
use crate::teach::compose::Request;

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing")]
pub struct Kinds {
    /// Only problems of these ranks, as in 12k..5k, ..1k or 2d
    #[arg(long, value_name = "FROM..TO", value_parser = ranks)]
    rank: Option<RangeInclusive<Rank>>,
    /// Only problems that are all of this; of two outcomes, goals or themes, either will do
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', ignore_case = true, value_parser = kinds())]
    only: Vec<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing")]
pub struct Choice {
    #[command(flatten)]
    kinds: Kinds,
    /// The order of the results, which then come at the end
    #[arg(long, value_name = "KEY")]
    pub sort: Option<Order>,
    /// Keep so many; with --sort, evenly spread from the easiest to the hardest
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// With --sheet: shuffle, turn and recolour the problems; each seed gives another sheet
    #[arg(long, value_name = "N", requires = "sheet")]
    pub seed: Option<u64>,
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

impl Kinds {
    /// The same as an order for new problems.
    pub fn request(&self) -> anyhow::Result<Request> {
        fn listed<T: DeserializeOwned>(words: &[String]) -> Vec<T> {
            Vec::from_iter(
                words
                    .iter()
                    .flat_map(|it| serde_json::from_value(it.as_str().into())),
            )
        }
        let is_unfit =
            |it: &&String| matches!(it.as_str(), "unproven" | "settled" | "connect" | "cut");
        if let Some(word) = self.only.iter().find(is_unfit) {
            bail!("--only {word}: no problem of this kind is composed");
        }
        let mut themes: Vec<Theme> = listed(&self.only);
        themes.retain(|it| !matches!(it, Theme::Ko | Theme::Seki));
        Ok(Request {
            ranks: self.rank.clone(),
            goals: listed(&self.only),
            outcomes: listed(&self.only),
            themes,
            models: Vec::new(),
        })
    }

    fn keeps(&self, solution: &Solution) -> bool {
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
}

impl Choice {
    pub fn keeps_all(&self) -> bool {
        self.kinds.rank.is_none() && self.kinds.only.is_empty() && self.limit.is_none()
    }

    pub fn keeps(&self, solution: &Solution) -> bool {
        self.kinds.keeps(solution)
    }

    /// Whether the results come only at the end.
    pub fn waits(&self) -> bool {
        self.sort.is_some() || self.seed.is_some()
    }

    pub fn limit(&self) -> usize {
        self.limit.map_or(usize::MAX, |it| it as usize)
    }

    pub fn sorted<T>(
        &self,
        mut results: Vec<T>,
        difficulty: impl Fn(&T) -> f32,
    ) -> impl Iterator<Item = T> {
        let mut rng = self.seed.map(StdRng::seed_from_u64);
        rng.iter_mut().for_each(|it| results.shuffle(it));
        if self.sort.is_some() {
            results.sort_by(|a, b| difficulty(a).total_cmp(&difficulty(b)));
        }
        // One of each stretch: the first, or any.
        let (count, limit) = (results.len(), self.limit().min(results.len()));
        let stretch = |it: usize| (it * count).div_ceil(limit)..((it + 1) * count).div_ceil(limit);
        let mut choose =
            |it: Range<usize>| rng.as_mut().map_or(it.start, |rng| rng.random_range(it));
        let taken = FastSet::from_iter((0..limit).map(|it| choose(stretch(it))));
        (results.into_iter().enumerate())
            .filter_map(move |(place, it)| taken.contains(&place).then_some(it))
    }
}
