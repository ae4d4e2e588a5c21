//! Writing game trees as FF\[4\] in UTF-8.

use std::fmt::{self, Write};

use super::conform::conformed;
use super::names::{Kind, kind_of};
use super::{Property, SgfTree};
use crate::hashing::FastMap;

fn write_value(property: &Property, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (value, kind) = (&property.value, kind_of(&property.name));
    // Only the file's author knows which escapes of a private property matter.
    let is_plain = |it: &&str| !it.contains(|c: char| c.is_control() && !"\n\r\t".contains(c));
    if let Some(spelled) = property.spelled.as_deref().filter(is_plain) {
        return f.write_str(spelled);
    }
    for (at, c) in value.char_indices() {
        // A `[` that is never closed would look like a repair waiting to be made.
        let unclosed = c == '['
            && !value[at + 1..]
                .trim_start_matches(|c| c != '[' && c != ']')
                .starts_with(']');
        let is_syntax =
            kind != Kind::Text && "[;()".contains(c) || property.name == "LB" && c == ':' && at > 2;
        if matches!(c, ']' | '\\') || unclosed || is_syntax {
            f.write_char('\\')?;
        }
        f.write_char(match c {
            _ if !c.is_control() || matches!(c, '\n' | '\t') => c,
            _ if c.is_whitespace() => ' ',
            // A space here could make a phrase or a number of what was none.
            _ => char::REPLACEMENT_CHARACTER,
        })?;
    }
    Ok(())
}

impl fmt::Display for SgfTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        enum Step {
            Variation(usize),
            Node(usize),
            Close,
        }
        let tree = conformed(self);
        let mut steps = vec![Step::Variation(SgfTree::ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Variation(id) => {
                    f.write_str(if id == SgfTree::ROOT { "(" } else { "\n(" })?;
                    steps.extend([Step::Close, Step::Node(id)]);
                }
                Step::Node(id) => {
                    write_node(&tree, id, f)?;
                    match tree.children(id) {
                        &[only] => steps.push(Step::Node(only)),
                        several => steps.extend(several.iter().rev().copied().map(Step::Variation)),
                    }
                }
                Step::Close => f.write_char(')')?,
            }
        }
        f.write_char('\n')
    }
}

/// Writes each name once, with all its values, since other readers refuse a repeated name.
fn write_node(tree: &SgfTree, id: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(if id == SgfTree::ROOT {
        ";FF[4]GM[1]CA[UTF-8]"
    } else {
        ";"
    })?;
    let mut properties: Vec<&Property> = (tree.properties(id).iter())
        .filter(|property| !matches!(&*property.name, "FF" | "GM" | "CA"))
        .collect();
    let mut order = FastMap::default();
    for (place, property) in properties.iter().enumerate() {
        order.entry(&property.name).or_insert(place);
    }
    properties.sort_by_key(|property| order[&property.name]);
    for values in properties.chunk_by(|a, b| a.name == b.name) {
        let name = &values[0].name;
        let separator = match &**name {
            "C" => "\n",
            // As one list, moves would be read as stones.
            "B" => "]B[",
            "W" => "]W[",
            _ => "][",
        };
        write!(f, "{name}[")?;
        for (count, property) in values.iter().enumerate() {
            f.write_str(if count == 0 { "" } else { separator })?;
            write_value(property, f)?;
        }
        f.write_char(']')?;
    }
    Ok(())
}
