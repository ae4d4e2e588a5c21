//! What a comment says of its line.

use crate::problem::tree::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saying {
    /// `RIGHT`, or a leading `+`.
    Keyword,
    /// "Correct", "That is right".
    Right,
    AlsoRight,
    /// 正解 and the like.
    Solution,
    Wrong,
    /// 变化: another way that play may go.
    Variation,
    /// "Right" or "correct" in a sentence that may be about another move.
    Mention,
}

/// A verdict is given near the start of a comment, or in its last paragraph.
const CHARACTERS_READ: usize = 2000;
const KEYWORD: &str = "RIGHT";

/// Of these the first in a text counts.
const ASIAN_WORDS: [(Saying, &[&str]); 2] = [
    (
        Saying::Wrong,
        &[
            "不正解",
            "不正确",
            "不正確",
            "错误",
            "錯誤",
            "失敗",
            "失败",
            "不对",
            "不對",
            "答错",
            "答錯",
            "실패",
            "오답",
        ],
    ),
    (
        Saying::Solution,
        &["正解", "正确", "正確", "答对", "答對", "정해", "정답"],
    ),
];
/// After one of those words, these go on to name the right move: "the solution is A".
const POINTERS: [&str; 10] = [
    "是",
    "为",
    "為",
    "在",
    "应",
    "應",
    "的下法是",
    "答案是",
    "は",
    "은",
];
const VARIATIONS: [&str; 4] = ["变化", "變化", "変化", "변화"];

const OPENINGS: [(&str, Saying); 6] = [
    ("correct", Saying::Right),
    ("also correct", Saying::AlsoRight),
    ("almost correct", Saying::Wrong),
    ("not correct", Saying::Wrong),
    ("incorrect", Saying::Wrong),
    ("wrong", Saying::Wrong),
];

/// Words that leave "that is the right move" a verdict on the move just played.
const FILLERS: [&str; 30] = [
    "yes",
    "no",
    "so",
    "and",
    "that",
    "this",
    "it",
    "you",
    "is",
    "s",
    "was",
    "are",
    "re",
    "the",
    "got",
    "found",
    "move",
    "answer",
    "solution",
    "line",
    "way",
    "variation",
    "sequence",
    "choice",
    "one",
    "quite",
    "exactly",
    "absolutely",
    "indeed",
    "as",
];
const ALSO: [&str; 5] = ["also", "too", "well", "another", "equally"];
const DENIALS: [&str; 5] = ["not", "isn", "t", "almost", "nearly"];
/// Beside one of these, "right" is a place on the board.
const PLACES: [&str; 14] = [
    "lower", "upper", "top", "bottom", "side", "corner", "edge", "group", "stones", "hand", "left",
    "now", "away", "here",
];

pub fn verdict(text: &str) -> Option<Mark> {
    match saying(text)? {
        Saying::Keyword | Saying::Right | Saying::AlsoRight | Saying::Solution => Some(Mark::Right),
        Saying::Wrong => Some(Mark::Wrong),
        Saying::Variation | Saying::Mention => None,
    }
}

pub fn saying(text: &str) -> Option<Saying> {
    let text = text.trim_start();
    if text.starts_with('+') || keywords(text).next().is_some() {
        return Some(Saying::Keyword);
    }
    let is_variation = VARIATIONS.iter().any(|word| text.starts_with(word));
    let lower: String = text
        .chars()
        .take(CHARACTERS_READ)
        .map(|c| c.to_ascii_lowercase())
        .collect();
    let clauses = || lower.split_inclusive(['.', ',', ';', ':', '!', '?', '\n', '(', ')']);
    let opening = OPENINGS.iter().find(|(words, _)| {
        (text.split_at_checked(words.len())).is_some_and(|(head, rest)| {
            head.eq_ignore_ascii_case(words) && !rest.starts_with(|c: char| c.is_ascii_lowercase())
        })
    });
    (clauses().next().and_then(clause_verdict))
        .or(opening.map(|&(_, saying)| saying))
        .or_else(|| asian_verdict(text))
        .or_else(|| clauses().find_map(clause_verdict))
        .or(is_variation.then_some(Saying::Variation))
        .or_else(|| clauses().any(mentions_right).then_some(Saying::Mention))
}

/// Where the goproblems.com keyword stands. It is often glued to the text around it.
fn keywords(text: &str) -> impl Iterator<Item = usize> {
    let places = text.match_indices(KEYWORD).map(|(at, _)| at);
    places.filter(|&at| {
        !["COPY", "NOT ", "ALL "]
            .iter()
            .any(|word| text[..at].ends_with(word))
    })
}

pub fn without_keyword(text: &str) -> String {
    let (mut rest, mut from) = (String::new(), 0);
    for at in keywords(text) {
        rest += &text[from..at];
        from = at + KEYWORD.len();
    }
    (rest + &text[from..]).trim().into()
}

fn asian_verdict(text: &str) -> Option<Saying> {
    let found = ASIAN_WORDS.iter().flat_map(|&(saying, words)| {
        let first = move |word: &&str| {
            let at = text.find(word)?;
            let rest = &text[at + word.len()..];
            let points_away = POINTERS.iter().any(|pointer| rest.starts_with(pointer));
            (saying == Saying::Wrong || !points_away).then_some((at, saying))
        };
        words.iter().filter_map(first)
    });
    found.min_by_key(|&(at, _)| at).map(|(_, saying)| saying)
}

fn words_of(clause: &str) -> impl Iterator<Item = &str> {
    clause
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The verdict of a clause that is nothing else.
fn clause_verdict(clause: &str) -> Option<Saying> {
    let has = |list: &[&str]| words_of(clause).any(|word| list.contains(&word));
    let is_padding = |word: &&str| {
        [&FILLERS[..], &ALSO, &DENIALS]
            .iter()
            .any(|list| list.contains(word))
    };
    let mut rest = words_of(clause).filter(|word| !is_padding(word));
    // "The correct move is:" goes on to name it.
    let is_open = clause.ends_with('?') || words_of(clause).last() == Some("is");
    match (rest.next()?, rest.next(), is_open) {
        ("right" | "correct", None, false) if has(&DENIALS) => Some(Saying::Wrong),
        ("right" | "correct", None, false) if has(&ALSO) => Some(Saying::AlsoRight),
        ("right" | "correct", None, false) => Some(Saying::Right),
        ("wrong" | "incorrect" | "fails" | "failure", None, false) if !has(&DENIALS) => {
            Some(Saying::Wrong)
        }
        _ => None,
    }
}

fn mentions_right(clause: &str) -> bool {
    let words: Vec<_> = words_of(clause).collect();
    (0..words.len()).any(|at| {
        let around = &words[at.saturating_sub(1)..words.len().min(at + 2)];
        let is_place =
            around.iter().any(|word| PLACES.contains(word)) || around == ["the", "right"];
        words[at] == "correct" || words[at] == "right" && !is_place
    })
}
