//! What comments say: who plays, and whether a line is right.

use crate::board::Colour;
use crate::problem::tree::Verdict;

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

/// A problem is set at the start of its comment.
const CHARACTERS_READ: usize = 2000;

/// The sides that a text says are to play, each once, in the order in which it names them.
pub fn sides_to_play(text: &str) -> Vec<Colour> {
    let spaced: String = (text.chars().take(CHARACTERS_READ))
        .flat_map(char::to_lowercase)
        .map(|c| if "'’:-_".contains(c) { ' ' } else { c })
        .collect();
    let words = spaced.split_whitespace().collect::<Vec<_>>().join(" ");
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

const VERDICT_WORDS: &[(&str, Verdict)] = &[
    ("不正解", Verdict::Wrong),
    ("失敗", Verdict::Wrong),
    ("失败", Verdict::Wrong),
    ("실패", Verdict::Wrong),
    ("오답", Verdict::Wrong),
    ("正解", Verdict::Right),
    ("정해", Verdict::Right),
    ("정답", Verdict::Right),
];

const VERDICT_OPENINGS: &[(&str, Verdict)] = &[
    ("correct", Verdict::Right),
    ("also correct", Verdict::Right),
    ("almost correct", Verdict::Wrong),
    ("not correct", Verdict::Wrong),
    ("incorrect", Verdict::Wrong),
    ("wrong", Verdict::Wrong),
];

/// What a node's name or comment says of its line.
pub fn verdict(text: &str) -> Option<Verdict> {
    let text = text.trim_start();
    if text.starts_with('+') || says_right(text) {
        return Some(Verdict::Right);
    }
    let opening = VERDICT_OPENINGS.iter().find(|(words, _)| {
        text.split_at_checked(words.len())
            .is_some_and(|(head, rest)| {
                head.eq_ignore_ascii_case(words)
                    && !rest.starts_with(|c: char| c.is_ascii_lowercase())
            })
    });
    let first_word = || {
        let found = VERDICT_WORDS
            .iter()
            .filter_map(|entry| Some((text.find(entry.0)?, entry)));
        found.min_by_key(|&(at, _)| at).map(|(_, entry)| entry)
    };
    opening.or_else(first_word).map(|&(_, verdict)| verdict)
}

/// The goproblems.com keyword, which is often glued to the text around it.
fn says_right(text: &str) -> bool {
    text.match_indices("RIGHT").any(|(at, _)| {
        let before = &text[..at];
        !["COPY", "NOT ", "ALL "]
            .iter()
            .any(|word| before.ends_with(word))
    })
}

/// Whether a text has Go words in it that a wrong character set would not make by chance.
pub fn has_go_words(text: &str) -> bool {
    const WORDS: &[&str] = &[
        "黑先", "黒先", "白先", "黒番", "白番", "黑棋", "白棋", "黑方", "白方", "死活", "詰碁",
        "の番", "手番", "흑선", "백선", "흑 선", "백 선", "차례", "먼저", "사활", "Ход ", "ход ",
    ];
    let verdicts = VERDICT_WORDS.iter().map(|(word, _)| word);
    WORDS.iter().chain(verdicts).any(|word| text.contains(word))
}
