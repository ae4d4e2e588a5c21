use std::io::{self, Read};

use super::*;
use crate::format::limits::{FILE_BYTES, NESTING, NODES, PUZZLE_DEPTH, VALUES};

fn nested(depth: usize) -> String {
    format!("(;%{}{}", "(;B[]".repeat(depth), ")".repeat(depth + 1))
}

#[test]
fn the_deepest_tree_is_read_copied_written_and_dropped() {
    let record = read(&nested(NESTING));
    assert_eq!(record.variations.line(NESTING).len(), NESTING);
    assert_eq!(
        read(&record.clone().sgf.to_string()).variations,
        record.variations
    );
}

#[test]
fn each_limit_is_named() {
    let puzzle = |depth| {
        let (down, up) = (
            r#"{"x":-1,"y":-1,"branches":["#.repeat(depth + 1),
            "]}".repeat(depth + 1),
        );
        format!(r#"{{"initial_state":{{"white":"aa"}},"move_tree":{down}{up}}}"#)
    };
    assert_eq!(
        read(&puzzle(PUZZLE_DEPTH)).variations.len(),
        PUZZLE_DEPTH + 1
    );
    for (text, message) in [
        (nested(1_000_000), "nested more than 100000 deep"),
        (
            format!("(;%{})", ";".repeat(NODES)),
            "more than 1000000 nodes",
        ),
        (
            format!("(;%B{})", "[]".repeat(VALUES)),
            "more than 4000000 property values",
        ),
        (puzzle(PUZZLE_DEPTH + 1), "more than 500 moves deep"),
        (puzzle(200_000), "longer than 4 MiB"),
    ] {
        assert!(error(&text).contains(message), "{message}");
    }
}

#[test]
fn endless_input_is_refused() {
    let endless = b"(;C[".chain(io::repeat(b'a'));
    let results: Vec<_> = Reader::new("f", endless).map(Result::unwrap_err).collect();
    assert_eq!(results.len(), 1);
    assert!(results[0].cause().contains("size limit of 64 MiB"));
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len(FILE_BYTES + 1).unwrap();
    let error = Reader::open(sparse.path()).unwrap_err();
    assert_eq!(error.cause(), "the file is over the size limit of 4 GiB");
}

/// A pipe whose writer has nothing more to send yet.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more than one problem");
    }
}

#[test]
fn a_problem_is_handed_out_before_more_input_comes() {
    let puzzle = r#"{"initial_state": {"black": "acbcccdcecebea", "white": "abbbcbdbda"}}"#;
    for text in ["(;%C[黑先])\n", "(;%)", "(;GM[1](;%;B[ba])\n", puzzle] {
        let text = filled(text);
        let first = Reader::new("f", text.as_bytes().chain(Silent)).next();
        assert_eq!(first.unwrap().unwrap().problem.board, straight_three());
    }
}

#[test]
fn problems_under_one_root_do_not_count_towards_each_others_limits() {
    let problem = format!("(;AB[aa]{})", ";".repeat(NODES / 100));
    let text = format!("(;GM[1]{})", problem.repeat(101));
    assert_eq!(Reader::new("f", text.as_bytes()).flatten().count(), 101);
}
