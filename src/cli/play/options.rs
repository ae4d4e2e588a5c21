//! The flags that `play`, `match`, `book` and `train player` share.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;

use crate::cli::values::{level, seconds};
use crate::player::{Book, Evaluator, Level, Method, Settings, Weights};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "The player")]
pub struct PlayerFlags {
    /// How well it plays: from 1, a beginner, to 8 [default: 8]
    #[arg(long, value_name = "N", value_parser = level, conflicts_with_all = ["player", "width", "depth"])]
    pub level: Option<Level>,
    /// How to search
    #[arg(long, value_enum, default_value = "alphabeta")]
    player: Method,
    /// The most moves searched in a position
    #[arg(long, default_value_t = 8, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=362))]
    width: u16,
    /// How many moves alpha-beta looks ahead
    #[arg(long, default_value_t = 6, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=60))]
    depth: u8,
    /// How many positions UCT evaluates for a move
    #[arg(long, default_value_t = 400, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    visits: u32,
    /// The most seconds for a move; the deepest finished search then counts
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<Duration>,
    /// What positions are judged by
    #[arg(long, value_enum, default_value = "fitted")]
    evaluation: Evaluator,
    /// Use this opening book in place of the built-in one
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    /// Search from the first move
    #[arg(long)]
    no_book: bool,
    /// Do without the capture and life-and-death searches
    #[arg(long)]
    no_proofs: bool,
    /// Play every game to its end
    #[arg(long)]
    no_resign: bool,
    /// Use weights from `tsumego train player`
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl PlayerFlags {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        Ok(self
            .level
            .unwrap_or(Level::TOP)
            .applied_to(self.top_level_settings()?))
    }

    pub fn top_level_settings(&self) -> anyhow::Result<Settings> {
        let book = match &self.book {
            Some(path) => Some(Arc::new(read_book(path)?)),
            None => (!self.no_book).then(Book::built_in),
        };
        let weights = self.weights.as_deref().map(read_weights).transpose()?;
        Ok(Settings {
            method: self.player,
            width: self.width.into(),
            depth: self.depth,
            visits: self.visits,
            time: self.time,
            evaluator: self.evaluation,
            proofs: !self.no_proofs,
            resigns: !self.no_resign,
            weights: weights.map_or_else(Weights::built_in, Arc::new),
            book,
            ..Settings::default()
        })
    }
}

/// What `parse` makes of a small file.
pub fn read<T>(
    path: &Path,
    file: io::Result<impl Read>,
    parse: impl FnOnce(&[u8]) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    const MOST_MIB: u64 = 64;
    let (mut bytes, name) = (Vec::new(), path.display());
    let length = file.and_then(|it| it.take((MOST_MIB << 20) + 1).read_to_end(&mut bytes));
    let length = length.with_context(|| format!("cannot read {name}"))? as u64;
    anyhow::ensure!(
        length <= MOST_MIB << 20,
        "{name}: it is larger than {MOST_MIB} MiB"
    );
    parse(&bytes).with_context(|| name.to_string())
}

pub fn read_book(path: &Path) -> anyhow::Result<Book> {
    read(path, File::open(path), |it| Ok(Book::from_bytes(it)?))
}

pub fn read_weights(path: &Path) -> anyhow::Result<Weights> {
    read(path, File::open(path), |it| Ok(Weights::from_bytes(it)?))
}
