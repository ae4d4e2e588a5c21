//! The puzzle JSON of online-go.com and of Ten Thousand Tsumego: one object, one a line, or a list of them.

mod app;
mod document;
mod values;

use super::error::Flaw;
use super::item::Item;
use super::limits;
use super::source::Source;
use document::Document;

pub fn starts_here(source: &mut Source) -> bool {
    let after_list = usize::from(source.peek(0) == Some(b'['));
    let object = source.past_blanks(after_list);
    source.peek(object) == Some(b'{') && {
        let key = source.past_blanks(object + 1);
        matches!(source.peek(key), Some(b'"' | b'}'))
    }
}

/// Reads the next object, and notes whether it has a puzzle's keys; `None` at the end.
pub fn read(source: &mut Source, has_keys: &mut bool) -> Option<Result<Item, Flaw>> {
    loop {
        source.skip_blanks();
        match source.peek(0)? {
            b'[' | b']' | b',' => source.advance(1),
            // A Markdown fence, or a comment.
            b'`' | b'/' | b'#' => source.skip_line(),
            _ => break,
        }
    }
    let at = source.place();
    let length = object_length(source)?;
    let document = Document {
        text: source.ahead(length),
        at,
    };
    let has = |key| document.text.contains(key);
    *has_keys = has("\"initial_state\"")
        || has("\"AB\"") && has("\"AW\"")
        || has("\"SOL\"") && has("\"SZ\"");
    let item = document.game_tree().map(|tree| Item {
        has_flags: true,
        ..Item::new(tree, 0, at)
    });
    source.advance(length);
    Some(item)
}

/// How far the object at the cursor goes; to the end of the line if it is not an object.
fn object_length(source: &mut Source) -> Option<usize> {
    if source.peek(0) != Some(b'{') {
        return Some(source.span(0, |byte| byte != b'\n'));
    }
    let (mut length, mut depth, mut in_string, mut escaped) = (0, 0_usize, false, false);
    while let Some(byte) = source.peek(length) {
        match byte {
            // No string holds a line break, so a line that is cut short loses only itself.
            b'\n' if in_string => break,
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'{' if !in_string => depth += 1,
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
        length += 1;
        if depth == 0 {
            break;
        }
        if length > limits::PUZZLE_BYTES {
            source.refuse(&format!(
                "a puzzle is longer than {} MiB",
                limits::PUZZLE_BYTES >> 20
            ));
            return None;
        }
    }
    Some(length)
}
