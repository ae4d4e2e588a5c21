//! Property names, and looking ahead for them.

use std::borrow::Cow;

use crate::format::source::Source;

/// What a property's values hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Points or a move.
    Points,
    /// A number or a colour.
    Token,
    /// Anything, brackets included.
    Text,
}

const POINTS: &[&str] = &[
    "B", "W", "AB", "AW", "AE", "MA", "TR", "SQ", "CR", "M", "TB", "TW", "VW",
];
const TOKENS: &[&str] = &["SZ", "PL", "GM", "FF"];
const TEXTS: &[&str] = &[
    "C", "N", "GN", "LB", "CA", "AP", "ST", "KM", "HA", "RU", "RE", "PB", "PW", "BR", "WR", "DT",
    "EV", "RO", "PC", "SO", "US", "AN", "CP", "GC", "TM", "OT", "BL", "WL", "TE", "BM", "GB", "GW",
    "WV",
];
const LONGEST: usize = 64;

fn known(name: &str) -> Option<&'static str> {
    [POINTS, TOKENS, TEXTS]
        .into_iter()
        .flatten()
        .copied()
        .find(|&known| known == name)
}

pub fn kind_of(name: &str) -> Kind {
    if POINTS.contains(&name) {
        Kind::Points
    } else if TOKENS.contains(&name) {
        Kind::Token
    } else {
        Kind::Text
    }
}

/// A property's name as the file spells it.
pub struct Name {
    /// The FF\[4\] spelling.
    pub name: Cow<'static, str>,
    /// The offset of its `[`.
    pub bracket: usize,
    pub is_known: bool,
    /// Whether it has no lower-case letter and touches its `[`, as prose seldom does.
    pub is_strict: bool,
    /// Whether it lacks capitals that it should have.
    pub is_miscased: bool,
    /// Whether an empty list of stones stands before it, as in `ABAW[aa]`.
    pub follows_empty_list: bool,
}

/// The name at `ahead`, if a `[` follows it.
pub fn name_at(source: &mut Source, ahead: usize) -> Option<Name> {
    source.peek(ahead).filter(u8::is_ascii_alphabetic)?;
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let end = (ahead..ahead + LONGEST).find(|&i| !source.peek(i).is_some_and(in_name))?;
    let bracket = source.past_blanks(end);
    source.peek(bracket).filter(|&byte| byte == b'[')?;
    let spelled = &source.ahead(end)[ahead..];
    let is_list = |name| matches!(name, "AB" | "AW" | "AE");
    let pair = (spelled.split_at_checked(2)).filter(|it| is_list(it.0) && is_list(it.1));
    let spelled = pair.map_or(spelled, |it| it.1);
    let (name, is_miscased) =
        known(spelled).map_or_else(|| respell(spelled), |name| (name.into(), false));
    Some(Name {
        is_known: matches!(name, Cow::Borrowed(_)),
        is_strict: name == spelled && bracket == end,
        name,
        bracket,
        is_miscased,
        follows_empty_list: pair.is_some(),
    })
}

/// Before FF\[4\], lower-case letters were padding: `AddBlack` is `AB`.
fn respell(spelled: &str) -> (Cow<'static, str>, bool) {
    let capitals: String = spelled
        .chars()
        .filter(|c| !c.is_ascii_lowercase())
        .collect();
    let raised = spelled.to_ascii_uppercase();
    match (known(&capitals), known(&raised)) {
        (Some(name), _) => (name.into(), false),
        (None, Some(name)) => (name.into(), true),
        _ if capitals.starts_with(|c: char| c.is_ascii_uppercase()) => (capitals.into(), false),
        _ => (raised.into(), true),
    }
}

/// The offset after `symbol`, if that is the next visible character from `ahead` on.
pub fn after(source: &mut Source, ahead: usize, symbol: u8) -> Option<usize> {
    let at = source.past_blanks(ahead);
    (source.peek(at) == Some(symbol)).then_some(at + 1)
}

/// The name that is the next visible thing from `ahead` on.
pub fn next_name(source: &mut Source, ahead: usize) -> Option<Name> {
    let at = source.past_blanks(ahead);
    name_at(source, at)
}

/// Whether a game tree starts at the cursor, and not prose that has a bracket in it.
pub fn starts_tree(source: &mut Source, at_line_start: bool) -> bool {
    let opened = source.peek(0) == Some(b'(');
    if !opened && !at_line_start {
        return false;
    }
    let node = after(source, usize::from(opened), b';');
    let name = next_name(source, node.unwrap_or(usize::from(opened)));
    match (opened, node) {
        (true, Some(node)) => {
            let next = source.past_blanks(node);
            name.is_some()
                || matches!(source.peek(next), Some(b';' | b'('))
                || (at_line_start && source.peek(next) == Some(b')'))
        }
        (true, None) => name.is_some_and(|name| {
            name.is_known && name.name.len() > 1 || name.is_strict && name.name == "C"
        }),
        (false, Some(_)) => name.is_some_and(|name| name.is_known && name.is_strict),
        (false, None) => name.is_some_and(|name| {
            name.is_strict && matches!(&*name.name, "GM" | "FF" | "SZ" | "AB" | "AW")
        }),
    }
}
