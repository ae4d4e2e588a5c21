//! What comments say: who plays, and to what end.

use super::vocabulary::{entries, words};
use crate::board::Colour;
use crate::problem::Goal;

/// A problem is set at the start of its comment.
const CHARACTERS_READ: usize = 2000;

/// The start of a text in lower case, with one space between its words.
fn plain_words(text: &str) -> String {
    let spaced: String = (text.chars().take(CHARACTERS_READ))
        .flat_map(char::to_lowercase)
        .map(|c| if "'’:-_".contains(c) { ' ' } else { c })
        .collect();
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The sides that a text says are to play, each once, in the order in which it names them.
pub fn sides_to_play(text: &str) -> Vec<Colour> {
    let words = plain_words(text);
    let stated = Some(sides_named(&words, "plays")).filter(|it| !it.is_empty());
    stated.unwrap_or_else(|| sides_named(&words, "may-play"))
}

fn sides_named(text: &str, kind: &str) -> Vec<Colour> {
    let first_mention = |colour: Colour| {
        let mentions = entries(kind).iter().flat_map(|(phrase, names)| {
            let names = names.iter().skip(colour as usize).step_by(2);
            let places = names.flat_map(|name| text.match_indices(name));
            places.filter(|&(at, name)| surrounds(phrase, &text[..at], &text[at + name.len()..]))
        });
        Some((mentions.map(|(at, _)| at).min()?, colour))
    };
    let mut sides: Vec<_> = Colour::BOTH.into_iter().filter_map(first_mention).collect();
    sides.sort();
    sides.into_iter().map(|(_, colour)| colour).collect()
}

/// Whether a phrase stands, as whole words, around the gap between two texts.
fn surrounds(phrase: &str, before: &str, after: &str) -> bool {
    let (head, tail) = phrase.split_once('_').unwrap_or_default();
    let (Some(before), Some(after)) = (before.strip_suffix(head), after.strip_prefix(tail)) else {
        return false;
    };
    let letter = |c: char| c.is_ascii_alphabetic();
    !phrase.is_ascii() || !(before.ends_with(letter) || after.starts_with(letter))
}

/// Whether a text says that this side is to live, or to kill.
pub fn goal(text: &str, side: Colour) -> Option<Goal> {
    let words = plain_words(text);
    let says = |kind| sides_named(&words, kind).contains(&side);
    match (says("lives"), says("kills")) {
        (true, false) => Some(Goal::Live),
        (false, true) => Some(Goal::Kill),
        _ => None,
    }
}

/// Whether a text speaks of the move that led to the position.
pub fn speaks_of_last_move(text: &str) -> bool {
    let text = plain_words(text);
    words("last-move").any(|phrase| text.contains(phrase))
}
