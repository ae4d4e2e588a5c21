//! The values of flags that several commands take.

use std::time::Duration;

use crate::board::{Colour, Size, VertexError};

/// Any more than a year counts as a year, so that no sum of times overflows.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const YEAR: Duration = Duration::from_secs(365 * 86_400);
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.map(|time| time.min(YEAR))
        .ok_or("expected a number of seconds above 0")
}

pub fn charset(name: &str) -> Result<&'static encoding_rs::Encoding, &'static str> {
    crate::format::charset_named(name.as_bytes())
        .ok_or("expected a character set such as utf-8, gbk, big5, shift_jis or euc-kr")
}

pub fn colour(text: &str) -> Result<Colour, &'static str> {
    Colour::named(text).ok_or("expected b or w")
}

pub fn size(text: &str) -> Result<Size, &'static str> {
    let (width, height) = text.split_once('x').unwrap_or((text, text));
    let sides = width.parse().ok().zip(height.parse().ok());
    sides
        .and_then(|(width, height)| Size::new(width, height))
        .ok_or("expected a side from 2 to 19, or two as in 9x13")
}

pub fn komi(text: &str) -> Result<f32, &'static str> {
    let komi = text.parse().ok().filter(|komi: &f32| komi.is_finite());
    komi.ok_or("expected a number of points")
}

/// Refuses at once what is a point of no board.
pub fn vertex(text: &str) -> Result<String, VertexError> {
    Size::FULL.parse_vertex(text.trim()).map(|_| text.into())
}

pub fn rectangle(text: &str) -> Result<String, VertexError> {
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    vertex(from).and(vertex(to)).map(|_| text.into())
}

pub fn move_name(text: &str) -> Result<String, VertexError> {
    let name = text.trim();
    Size::FULL.parse_move(name).map(|_| name.into())
}

#[cfg(feature = "play")]
pub fn level(text: &str) -> Result<crate::player::Level, String> {
    use crate::player::Level;
    (text.parse().ok().and_then(Level::new))
        .ok_or_else(|| format!("a level is a number from 1 to {}", Level::TOP.number()))
}
