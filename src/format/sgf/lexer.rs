//! The nodes and round brackets of a game tree.

use std::borrow::Cow;

use super::names::{Kind, after, kind_of, name_at, next_name};
use super::{Property, value};
use crate::format::error::{Flaw, excerpt};
use crate::format::limits;
use crate::format::source::Source;

/// Reads a node's properties, up to the next `;`, `(` or `)`. It reads on past a flaw, so that the
/// next problem can be found. `room` is how many values the record may still take.
pub fn read_node(source: &mut Source, room: usize) -> (Vec<Property>, Option<Flaw>) {
    let mut properties: Vec<Property> = Vec::new();
    let mut first_flaw = None;
    let mut name: Option<(Cow<'static, str>, Kind)> = None;
    let mut first_value = 0;
    loop {
        source.skip_blanks();
        let at = source.place();
        match (source.peek(0), &name) {
            (None | Some(b';' | b'(' | b')'), _) => break,
            (Some(b'['), Some((name, kind))) => {
                source.advance(1);
                if *kind != Kind::Text && source.peek(0) == Some(b'[') {
                    source.repair("an extra '[' was ignored");
                    continue;
                }
                match value::read(source, name.clone(), *kind) {
                    Ok(property) => properties.push(Property { at, ..property }),
                    Err(flaw) => drop(first_flaw.get_or_insert(flaw)),
                }
            }
            (Some(b'a'..=b'z'), Some((name, Kind::Points))) if is_point_without_bracket(source) => {
                source.repair("a missing '[' was added");
                properties.push(Property::new(name.clone(), source.ahead(2).into(), at));
                source.advance(3);
            }
            (Some(byte @ (b']' | b',' | b'>' | b'\\')), _) => {
                source.repair(&format!("a stray '{}' was ignored", char::from(byte)));
                source.advance(1);
            }
            _ => match name_at(source, 0) {
                Some(found) => {
                    if found.follows_empty_list {
                        source.repair("a list without stones was ignored");
                    }
                    if found.is_miscased {
                        source.repair("a property name in lower case was read as capitals");
                    }
                    source.advance(found.bracket);
                    read_list_as_stones(&mut properties[first_value..], source);
                    first_value = properties.len();
                    let kind = kind_of(&found.name);
                    name = Some((found.name, kind));
                }
                None => drop(first_flaw.get_or_insert(skip_unexpected(source))),
            },
        }
        if properties.len() > room {
            source.refuse(&format!(
                "one problem has more than {} property values",
                limits::VALUES
            ));
        }
    }
    read_list_as_stones(&mut properties[first_value..], source);
    // Most nodes hold one move, and there may be a million of them.
    properties.shrink_to_fit();
    (properties, first_flaw)
}

/// online-go.com saves the black stones of a forked game as one `B` with many values.
fn read_list_as_stones(values: &mut [Property], source: &mut Source) {
    let is_stone =
        |value: &Property| value.is_move() && value.value.len() == 2 && value.value != "tt";
    if let [first, _, ..] = &*values
        && values.iter().all(is_stone)
        && values.iter().any(|value| value.value != first.value)
    {
        let (at, name) = (first.at, if first.name == "B" { "AB" } else { "AW" });
        let cause = format!("{} with several points was read as {name}", first.name);
        source.repairs.add(at, cause);
        values.iter_mut().for_each(|value| value.name = name.into());
    }
}

fn is_point_without_bracket(source: &mut Source) -> bool {
    source.peek(1).is_some_and(|byte| byte.is_ascii_lowercase()) && source.peek(2) == Some(b']')
}

fn skip_unexpected(source: &mut Source) -> Flaw {
    let at = source.place();
    let length = source.span(1, |byte| byte > b' ' && !b";()".contains(&byte));
    let text = excerpt(source.ahead(length));
    source.advance(length);
    if source.peek(0).is_none() {
        return Flaw::new(at, format!("the file is cut off: it ends in \"{text}\""));
    }
    Flaw::new(
        at,
        format!("expected a property, such as AB[cc], but found \"{text}\""),
    )
}

/// Whether the `)` at the cursor, which would end the game tree, has more of that tree after it.
pub fn closes_too_soon(source: &mut Source) -> bool {
    if source.pauses_at(1) {
        return false;
    }
    let variation = after(source, 1, b'(');
    let node = after(source, variation.unwrap_or(1), b';');
    let Some(first) = next_name(source, node.unwrap_or(1)) else {
        return false;
    };
    let is_header = matches!(&*first.name, "GM" | "FF" | "CA" | "AP" | "SZ");
    let is_move = matches!(&*first.name, "B" | "W");
    match variation {
        Some(_) => is_move && has_spare_bracket(source),
        None => first.is_known && first.is_strict && !is_header,
    }
}

/// Whether the variations after the cursor are soon followed by a `)` that closes nothing.
fn has_spare_bracket(source: &mut Source) -> bool {
    const REACH: usize = 16 << 10;
    let (mut depth, mut in_value, mut escaped) = (0_usize, false, false);
    for ahead in 1..REACH {
        let Some(byte) = source.peek(ahead) else {
            break;
        };
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'[' | b']' => in_value = byte == b'[',
            _ if in_value => {}
            b'(' if depth == 0 && !starts_with_move(source, ahead) => break,
            b'(' => depth += 1,
            b')' if depth == 0 => return true,
            b')' if depth == 1 && source.pauses_at(ahead + 1) => break,
            b')' => depth -= 1,
            b'!'.. if depth == 0 => break,
            _ => {}
        }
    }
    false
}

fn starts_with_move(source: &mut Source, bracket: usize) -> bool {
    let name = after(source, bracket + 1, b';').and_then(|node| next_name(source, node));
    name.is_some_and(|name| matches!(&*name.name, "B" | "W"))
}
