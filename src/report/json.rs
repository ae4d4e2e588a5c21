//! JSON for programs.

use std::fmt::Write;

use serde::Serialize;

use crate::format::is_steering;

/// `value` on one line, with no newline, and harmless both in a terminal and in a `<script>`.
pub fn line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("reports have only strings as keys");
    let needs_escape = |c| c == '<' || is_steering(c);
    if !text.contains(needs_escape) {
        return text;
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if needs_escape(c) {
            let _ = write!(escaped, "\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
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
