//! What comments say: who plays, and to what end.

use crate::board::Colour;
use crate::problem::Goal;

/// Phrases in lower case, with `_` for the colour, and the words for Black and White that fit them.
type Phrases = (&'static [&'static str], &'static [[&'static str; 2]]);

const STATEMENTS: &[Phrases] = &[
    (
        &[
            "_ to play",
            "_ to move",
            "_ to go",
            "_ to start",
            "_ is to play",
            "_ is to move",
            "_ first",
            "_ plays first",
            "_ moves first",
            "_ goes first",
            "_ starts",
            "_ s turn",
            "_ s move",
            "to play _",
            "to move _",
            "you are _",
            "you play _",
        ],
        &[["black", "white"]],
    ),
    (&["_ to play", "_ to move"], &[["b", "w"]]),
    (
        &[
            "_先",
            "_番",
            "_の番",
            "_の手番",
            "_から",
            "_棋先",
            "_方先",
            "_子先",
            "轮_",
            "輪_",
            "轮到_",
            "輪到_",
            "_ 先",
            "_走",
            "_棋走",
            "_方走",
            "_方行棋",
            "_棋下",
        ],
        &[["黑", "白"], ["黒", "白"]],
    ),
    (
        &[
            "_선",
            "_ 선",
            "_先",
            "_차례",
            "_ 차례",
            "_번",
            "_이 먼저",
            "_이 둘",
            "_ 먼저",
        ],
        &[["흑", "백"]],
    ),
    (
        &["_ am zug", "_ zieht", "_ beginnt"],
        &[["schwarz", "weiß"], ["schwarz", "weiss"]],
    ),
    (&["_ joue", "_ de jouer"], &[["noir", "blanc"]]),
    (&["juegan _", "_ juegan"], &[["negras", "blancas"]]),
    (&["ход _"], &[["черных", "белых"], ["чёрных", "белых"]]),
];

/// These count only where there is no plain statement.
const HINTS: &[Phrases] = &[
    (
        &[
            "_ to kill",
            "_ to live",
            "_ to capture",
            "_ to connect",
            "_ to escape",
            "_ to win",
            "_ to make",
            "_ to save",
            "_ plays",
            "_ moves",
            "_ kills",
            "can _ live",
            "can _ kill",
        ],
        &[["black", "white"]],
    ),
    (
        &["_ has just played", "_ just played"],
        &[["white", "black"]],
    ),
];

const NAMES: &[[&str; 2]] = &[["black", "white"], ["黑", "白"], ["黒", "白"]];
const TO_LIVE: &[&str] = &[
    "_ to live",
    "_ to play and live",
    "_ to move and live",
    "can _ live",
    "_先活",
    "_先生き",
];
const TO_KILL: &[&str] = &[
    "_ to kill",
    "_ to play and kill",
    "_ to move and kill",
    "can _ kill",
    "_先杀",
    "_先殺",
];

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
    let stated = sides_named(&words, STATEMENTS);
    if stated.is_empty() {
        sides_named(&words, HINTS)
    } else {
        stated
    }
}

fn sides_named(text: &str, table: &[Phrases]) -> Vec<Colour> {
    let first_mention = |colour: Colour| {
        let mentions = table.iter().flat_map(|&(phrases, names)| {
            let names = names.iter().map(move |pair| pair[colour as usize]);
            names
                .flat_map(|name| text.match_indices(name))
                .filter(move |&(at, name)| {
                    let (before, after) = (&text[..at], &text[at + name.len()..]);
                    phrases
                        .iter()
                        .any(|phrase| surrounds(phrase, before, after))
                })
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
    let says = |phrases| sides_named(&words, &[(phrases, NAMES)]).contains(&side);
    match (says(TO_LIVE), says(TO_KILL)) {
        (true, false) => Some(Goal::Live),
        (false, true) => Some(Goal::Kill),
        _ => None,
    }
}

/// Whether a text speaks of the move that led to the position.
pub fn speaks_of_last_move(text: &str) -> bool {
    let words = plain_words(text);
    ["just played", "has played", "last move", "last played"]
        .iter()
        .any(|phrase| words.contains(phrase))
}
