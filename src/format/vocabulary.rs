//! The word lists of `vocabulary.txt`, whose head gives the notation.

use std::sync::LazyLock;

use crate::hashing::FastMap;

/// A word or a phrase, and the words for Black and White, in turn, that fit it.
type Entry = (&'static str, Vec<&'static str>);

static KINDS: LazyLock<FastMap<&str, Vec<Entry>>> = LazyLock::new(|| {
    let mut kinds = FastMap::<_, Vec<_>>::default();
    let lines = include_str!("vocabulary.txt").lines();
    for (head, list) in
        (lines.filter(|it| !it.starts_with('#'))).filter_map(|it| it.split_once(": "))
    {
        let head = Vec::from_iter(head.split(' '));
        let entries = list.split(", ").map(|it| (it, head[1..].to_vec()));
        kinds.entry(head[0]).or_default().extend(entries);
    }
    kinds
});

pub fn entries(kind: &str) -> &'static [Entry] {
    &KINDS[kind]
}

pub fn words(kind: &str) -> impl Iterator<Item = &'static str> + use<> {
    entries(kind).iter().map(|it| it.0)
}

pub fn is(kind: &str, word: &str) -> bool {
    words(kind).any(|it| it == word)
}
