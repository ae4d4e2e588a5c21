//! Where a property's value ends, when brackets are missing or not escaped.

use std::borrow::Cow;

use super::Property;
use super::names::{Kind, after, name_at, next_name};
use crate::format::error::Flaw;
use crate::format::source::Source;

/// Reads the value whose `[` has just been consumed, and its `]`.
pub fn read(source: &mut Source, name: Cow<'static, str>, kind: Kind) -> Result<Property, Flaw> {
    let at = source.place();
    let end = match kind {
        Kind::Text => text_end(source),
        Kind::Points | Kind::Token => token_end(source),
    };
    let Some(end) = end else {
        let rest = source.span(0, |_| true);
        source.advance(rest);
        let cause = format!(
            "the file is cut off: it ends inside a value of {name}, before the closing ']'"
        );
        return Err(Flaw::new(at, cause));
    };
    let (length, bare, raw) = (end.length, end.bare, source.ahead(end.length));
    let is_sound = kind == Kind::Text && bare.is_none() && end.closed;
    let (value, spelled) = (
        unescape(raw),
        (is_sound && raw.contains('\\')).then(|| raw.into()),
    );
    let swallowed = bare.is_some_and(|bare| holds_stones(&source.ahead(length)[bare..]));
    source.advance(bare.unwrap_or(0));
    let bare_at = source.place();
    source.advance(length - bare.unwrap_or(0) + usize::from(end.closed));
    if swallowed {
        let cause = format!(
            "cannot tell whether this ']' ends {name}: remove the text after it, or write it as '\\]'"
        );
        return Err(Flaw::new(bare_at, cause));
    }
    if bare.is_some() {
        source.repairs.add(
            bare_at,
            format!("a ']' that is not escaped was read as part of {name}"),
        );
    }
    if !end.closed {
        source.repair("a missing ']' was added");
    }
    Ok(Property {
        name,
        value,
        at,
        spelled,
    })
}

struct End {
    length: usize,
    /// Whether a `]` follows.
    closed: bool,
    /// The offset of the first unescaped `]` within the value.
    bare: Option<usize>,
}

/// Points and numbers hold no SGF syntax, so any that turns up means that the `]` is missing.
fn token_end(source: &mut Source) -> Option<End> {
    let mut length = 0;
    loop {
        match source.peek(length)? {
            b'\\' => length += 1,
            b']' | b'[' | b';' | b'(' | b')' => break,
            b'A'..=b'Z'
                if length > 0 && name_at(source, length).is_some_and(|name| name.is_known) =>
            {
                break;
            }
            _ => {}
        }
        length += 1;
    }
    Some(End {
        length,
        closed: source.peek(length) == Some(b']'),
        bare: None,
    })
}

/// A `]` ends a text if SGF goes on after it. After an open `[`, that must be beyond doubt.
fn text_end(source: &mut Source) -> Option<End> {
    let (mut length, mut bare) = (0, None);
    let mut open = 0_usize;
    let mut last_open = 0;
    loop {
        match source.peek(length)? {
            b'\\' => {
                length += 1;
                open = open.saturating_sub(usize::from(source.peek(length)? == b']'));
            }
            b'[' => (open, last_open) = (open + 1, length),
            b']' => {
                let end = |length, closed| End {
                    length,
                    closed,
                    bare: bare.filter(|&at| at < length),
                };
                if open > 0
                    && length - last_open <= 8
                    && let Some(start) = swallowed_property(source.ahead(length), last_open)
                    && goes_on(source, length + 1, false)
                {
                    return Some(end(start, false));
                }
                if goes_on(source, length + 1, open > 0) {
                    return Some(end(length, true));
                }
                open = open.saturating_sub(1);
                bare.get_or_insert(length);
            }
            _ => {}
        }
        length += 1;
    }
}

/// Where a text that lacks its `]` has run on into a property, such as `AB[cc`, whose `[` is at `open`.
fn swallowed_property(text: &str, open: usize) -> Option<usize> {
    let (before, value) = (&text[..open], &text[open + 1..]);
    let is_points = value.len() % 3 == 2
        && value
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b':');
    let is_number = value.starts_with(|c: char| c.is_ascii_digit());
    let names: &[&str] = match value {
        "B" | "W" => &["PL"],
        _ if is_points => &["AB", "AW", "AE", "MA", "TR", "SQ", "CR", ";B", ";W"],
        _ if is_number => &["SZ", "GM", "FF"],
        _ => &[],
    };
    let before = names.iter().find_map(|name| before.strip_suffix(name))?;
    let in_syntax = |c: char| c.is_ascii_whitespace() || ";()".contains(c);
    let in_new_node = text[before.len()..].starts_with(';') || before.trim_end().ends_with(';');
    let kept = if in_new_node {
        before.trim_end_matches(in_syntax)
    } else {
        before
    };

    Some(kept.len())
}

/// Whether what follows a `]` is SGF.
fn goes_on(source: &mut Source, ahead: usize, doubtful: bool) -> bool {
    let at = source.past_blanks(ahead);
    match source.peek(at) {
        None | Some(..=b' ') => true,
        Some(b'[') => !doubtful,
        Some(b')') if !doubtful || source.pauses_at(at + 1) => true,
        Some(b')') => !closes_before_opening(source, at),
        Some(b'(') => {
            after(source, at + 1, b';').is_some()
                || next_name(source, at + 1).is_some_and(|name| name.is_known)
        }
        Some(b';') => {
            let next = source.past_blanks(at + 1);
            matches!(source.peek(next), None | Some(b';' | b'(' | b')'))
                || name_at(source, next).is_some()
        }
        // The quoting of a reply by e-mail.
        Some(b'>') if at > ahead => {
            let next = source.span(at, |byte| matches!(byte, b'>' | b' '));
            matches!(source.peek(next), Some(b';' | b'(' | b')'))
                || name_at(source, next).is_some_and(|name| name.is_strict)
        }
        Some(_) => name_at(source, at).is_some_and(|name| {
            name.is_strict
                || (!doubtful && (name.is_known || !name.is_miscased))
                || (name.is_known && at == ahead)
        }),
    }
}

/// Whether the next square bracket from `ahead` on is a `]`, as it would be inside a value.
fn closes_before_opening(source: &mut Source, ahead: usize) -> bool {
    let mut bytes = (ahead..ahead + Source::LOOKAHEAD).map_while(|at| source.peek(at));
    bytes.find(|byte| b"[]".contains(byte)) == Some(b']')
}

fn holds_stones(text: &str) -> bool {
    ["AB[", "AW[", ";B[", ";W[", "SZ[", "PL["]
        .iter()
        .any(|name| text.contains(name))
}

/// Removes escapes and soft line breaks, and spells every line break as `\n`.
fn unescape(raw: &str) -> String {
    if !raw.contains(['\\', '\r']) {
        return raw.into();
    }
    let mut text = String::with_capacity(raw.len());
    let mut characters = raw.chars().peekable();
    while let Some(c) = characters.next() {
        let escaped = characters.next_if(|_| c == '\\');
        match escaped.unwrap_or(c) {
            end @ ('\n' | '\r') => {
                characters.next_if(|&next| end == '\r' && next == '\n');
                text.extend(escaped.is_none().then_some('\n'));
            }
            other => text.push(other),
        }
    }
    text
}
