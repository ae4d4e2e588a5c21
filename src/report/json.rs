//! JSON for programs.

use serde::Serialize;

use crate::format::terminal::{escaped, is_steering};

/// `value` on one line, with no newline, and harmless both in a terminal and in a `<script>`.
pub fn line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("reports have only strings as keys");
    let spell = |c| format!("\\u{:04x}", u32::from(c));
    escaped(&text, |c| c == '<' || is_steering(c), spell).into()
}

/// The word that stands for a variant.
pub fn name(variant: impl Serialize) -> String {
    line(&variant).trim_matches('"').into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn dangerous_characters_are_escaped_and_read_back() {
        let text = "</script>\x1b\u{9b}\u{202e}死";
        let line = super::line(&text);
        assert_eq!(line, r#""\u003c/script>\u001b\u009b\u202e死""#);
        assert_eq!(serde_json::from_str::<String>(&line).unwrap(), text);
    }
}
