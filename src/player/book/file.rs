//! The book's file: a version, the number of games, a line for each move, and a checksum.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::board::{Point, Size};
use crate::hashing::digest;

pub const SIDE: usize = 9;
/// The least share of its games that a move must have won to be played.
const PLAYABLE: f64 = 0.4;
/// Each move's odds start from so many wins and as many losses, so that a short record says little.
const EVEN_RECORD: f64 = 20.0;
/// The power of those odds in a move's weight.
const GREED: i32 = 4;
const NAME: &str = "tsumego book ";
const VERSION: &str = "1";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    #[error("it is not an opening book")]
    NotABook,
    #[error("it is a book of version {0:?}, and this program reads version {VERSION}")]
    Version(String),
    #[error("the book is damaged at line {0}")]
    Line(usize),
    #[error("the book is damaged: its checksum is wrong or missing")]
    Checksum,
}

/// It is of the lines alone, so that an editor's line endings and trailing blanks do no harm.
fn checksum<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let bytes = lines.flat_map(|line| line.bytes().chain([b'\n']));
    format!("check {:016x}", digest(bytes))
}

fn entry(line: &str) -> Option<(u64, Point, Tally)> {
    let [key, vertex, wins, losses] = line.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let tally = Tally {
        wins: wins.parse().ok()?,
        losses: losses.parse().ok()?,
    };
    let (key, point) = (
        u64::from_str_radix(key, 16).ok()?,
        size().parse_vertex(vertex).ok()?,
    );
    (tally.games() > 0).then_some((key, point, tally))
}

/// By position and side to play, then by move.
pub type Moves = BTreeMap<u64, BTreeMap<Point, Tally>>;
/// The number of games, and their moves.
pub fn read(bytes: &[u8]) -> Result<(u64, Moves), BookError> {
    let text = String::from_utf8_lossy(bytes);
    let mut lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
    match lines.first().and_then(|line| line.strip_prefix(NAME)) {
        None => return Err(BookError::NotABook),
        Some(VERSION) => {}
        Some(other) => return Err(BookError::Version(other.chars().take(20).collect())),
    }
    let stated = lines
        .pop_if(|line| line.starts_with("check "))
        .ok_or(BookError::Checksum)?;
    let games = lines
        .get(1)
        .and_then(|line| line.strip_prefix("games ")?.parse().ok());
    let (games, mut moves) = (games.ok_or(BookError::Line(2))?, Moves::new());
    for (number, line) in (1..).zip(&lines).skip(2) {
        let (key, point, tally) = entry(line).ok_or(BookError::Line(number))?;
        if moves.entry(key).or_default().insert(point, tally).is_some() {
            return Err(BookError::Line(number));
        }
    }
    if stated != checksum(lines.into_iter()) {
        return Err(BookError::Checksum);
    }
    Ok((games, moves))
}

pub fn write(games: u64, moves: &Moves) -> String {
    let mut text = format!("{NAME}{VERSION}\ngames {games}\n");
    for (key, moves) in moves {
        for (&point, Tally { wins, losses }) in moves {
            let _ = writeln!(text, "{key:016x} {} {wins} {losses}", size().vertex(point));
        }
    }
    format!("{text}{}\n", checksum(text.lines()))
}

/// How the games with a move ended for the side that played it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
}

impl Tally {
    pub fn games(self) -> u64 {
        u64::from(self.wins) + u64::from(self.losses)
    }

    pub fn share(self) -> f64 {
        f64::from(self.wins) / self.games() as f64
    }

    /// Wins alone would favour the popular move over the good one, so they count by the odds of winning.
    pub fn weight(self) -> f64 {
        let [wins, losses] = [self.wins, self.losses].map(f64::from);
        wins * ((wins + EVEN_RECORD) / (losses + EVEN_RECORD)).powi(GREED)
    }

    pub fn is_playable(self) -> bool {
        self.share() >= PLAYABLE
    }
}

pub fn size() -> Size {
    Size::new(SIDE, SIDE).expect("9x9 is a board size")
}
