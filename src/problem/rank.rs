//! Players' ranks, by which problems are graded.

use std::fmt;
use std::str::FromStr;

/// 1 is 1 dan, 0 is 1 kyu, and -14 is 15 kyu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(pub i32);

impl Rank {
    pub const WEAKEST: Rank = Rank(-29);
    /// That of the easiest problems.
    pub const BEGINNER: Rank = Rank(-24);
    pub const STRONGEST: Rank = Rank(9);

    pub fn nearest(difficulty: f32) -> Rank {
        Rank(difficulty.round() as i32).clamp(Rank::WEAKEST, Rank::STRONGEST)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            dan @ 1.. => write!(f, "{dan}d"),
            below => write!(f, "{}k", 1 - below),
        }
    }
}

impl FromStr for Rank {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Rank, &'static str> {
        let text = text.trim().to_ascii_lowercase();
        let number = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        match (number.parse(), text[number.len()..].trim()) {
            (Ok(kyu @ 1..=30), "k" | "kyu") => Ok(Rank(1 - kyu)),
            (Ok(dan @ 1..=9), "d" | "dan") => Ok(Rank(dan)),
            _ => Err("expected a rank from 30k to 1k, or from 1d to 9d"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_dan_follows_one_kyu() {
        let names = [-14.2, -0.4, 0.6, 99.0].map(|it| Rank::nearest(it).to_string());
        assert_eq!(names, ["15k", "1k", "1d", "9d"]);
        assert_eq!(
            ["15K", "1 kyu", "2d"].map(str::parse),
            [-14, 0, 2].map(|it| Ok(Rank(it)))
        );
        assert!(
            ["0k", "10d", "5", "k"]
                .iter()
                .all(|it| it.parse::<Rank>().is_err())
        );
    }
}
