//! What a comment says of its line.

use crate::format::vocabulary::{is, words};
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
/// Those of goproblems.com, which takes them out of the text. They are often glued to it.
pub const KEYWORDS: [&str; 4] = ["RIGHT", "CHOICE", "FORCE", "NOTTHIS"];
/// With more characters than this beside it, as in 正解图1, a word stands in a sentence.
const LONGEST_SUFFIX: usize = 3;

pub fn verdict(text: &str) -> Option<Mark> {
    match saying(text)?.0 {
        Saying::Keyword | Saying::Right | Saying::AlsoRight | Saying::Solution => Some(Mark::Right),
        Saying::Wrong => Some(Mark::Wrong),
        Saying::Variation | Saying::Mention => None,
    }
}

/// What a text says, and whether that is only said in passing.
pub fn saying(text: &str) -> Option<(Saying, bool)> {
    let text = text.trim_start();
    if text.starts_with('+') || places(text, KEYWORDS[0]).next().is_some() {
        return Some((Saying::Keyword, false));
    }
    let lower = String::from_iter(text.chars().take(CHARACTERS_READ)).to_ascii_lowercase();
    let clauses = || lower.split_inclusive(['.', ',', ';', ':', '!', '?', '\n', '(', ')']);
    let opens = |kind| {
        let mut rests = words(kind)
            .filter(|it| lower.starts_with(it))
            .map(|it| &text[it.len()..]);
        rests.any(|rest| !rest.starts_with(|c: char| c.is_ascii_lowercase()))
    };
    let openings = [
        ("opens-right", Saying::Right),
        ("opens-also-right", Saying::AlsoRight),
        ("opens-wrong", Saying::Wrong),
    ];
    let asian = asian_verdict(text);
    let plain = (clauses().next().and_then(clause_verdict))
        .or_else(|| openings.into_iter().find(|it| opens(it.0)).map(|it| it.1))
        .or(asian.filter(|it| !it.1).map(|it| it.0))
        .or_else(|| clauses().find_map(clause_verdict))
        .or_else(|| opens("variation").then_some(Saying::Variation));
    let mention = || {
        clauses()
            .any(mentions_right)
            .then_some((Saying::Mention, true))
    };
    plain.map(|it| (it, false)).or(asian).or_else(mention)
}

/// Where a keyword stands, and is no part of the prose.
fn places(text: &str, keyword: &str) -> impl Iterator<Item = usize> {
    text.match_indices(keyword)
        .map(|it| it.0)
        .filter(move |&at| {
            let (before, after) = (&text[..at], &text[at + keyword.len()..]);
            let is_inflected =
                after.starts_with(['D', 'S']) && !after[1..].starts_with(char::is_lowercase);
            !is_inflected
                && !["COPY", "NOT ", "ALL ", "REIN"]
                    .iter()
                    .any(|it| before.ends_with(it))
        })
}

/// A comment as people are to read it, and the keywords that it had.
pub fn without_keywords(text: &str) -> (String, Vec<&'static str>) {
    let (mut text, mut found) = (
        String::from(text.trim_start().trim_start_matches('+')),
        Vec::new(),
    );
    for keyword in KEYWORDS {
        for at in Vec::from_iter(places(&text, keyword)).into_iter().rev() {
            text.replace_range(at..at + keyword.len(), "");
            found.push(keyword);
        }
    }
    (text.trim().into(), found)
}

/// The first verdict, and whether it is in passing.
fn asian_verdict(text: &str) -> Option<(Saying, bool)> {
    let kinds = [("failure", Saying::Wrong), ("solution", Saying::Solution)];
    let found = kinds.into_iter().flat_map(|(kind, saying)| {
        words(kind).filter_map(move |word| {
            let (before, after) = text.split_once(word)?;
            let beside = (before.chars().rev().take_while(|c| c.is_alphabetic()))
                .chain(after.chars().take_while(|c| c.is_alphabetic()));
            let found = (before.len(), (saying, beside.count() > LONGEST_SUFFIX));
            (saying == Saying::Wrong || !words("pointer").any(|it| after.starts_with(it)))
                .then_some(found)
        })
    });
    found.min_by_key(|it| it.0).map(|it| it.1)
}

fn words_of(clause: &str) -> impl Iterator<Item = &str> {
    clause
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The verdict of a clause that is nothing else.
fn clause_verdict(clause: &str) -> Option<Saying> {
    let has = |kind| words_of(clause).any(|word| is(kind, word));
    let is_padding = |word: &&str| {
        ["filler", "also", "denial"]
            .iter()
            .any(|kind| is(kind, word))
    };
    let mut rest = words_of(clause).filter(|word| !is_padding(word));
    // "The correct move is:" goes on to name it.
    let is_open = clause.ends_with('?') || words_of(clause).last() == Some("is");
    let word = rest.next().filter(|_| !is_open && rest.next().is_none())?;
    match (is("right", word), has("denial")) {
        (true, true) => Some(Saying::Wrong),
        (true, false) if has("also") => Some(Saying::AlsoRight),
        (true, false) => Some(Saying::Right),
        (false, is_denied) => (is("wrong", word) && !is_denied).then_some(Saying::Wrong),
    }
}

fn mentions_right(clause: &str) -> bool {
    let words: Vec<_> = words_of(clause).collect();
    (0..words.len()).any(|at| {
        let around = &words[at.saturating_sub(1)..words.len().min(at + 2)];
        let is_place = around.iter().any(|word| is("place", word)) || around == ["the", "right"];
        words[at] == "correct" || words[at] == "right" && !is_place
    })
}
