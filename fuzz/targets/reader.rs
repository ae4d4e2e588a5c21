//! What must hold for any input to the problem reader.

use tsumego::Reader;
use tsumego::internals::{replay_games, rewritten, rewritten_in_place};

/// Reading ends, says something, and gives problems that are the same once written and read again.
pub fn check_reader(bytes: &[u8]) {
    let results: Vec<_> = Reader::new("input", bytes).collect();
    assert!(!results.is_empty());
    for result in results {
        let record = match result {
            Ok(record) => record,
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                continue;
            }
        };
        let text = rewritten(&record);
        let again = Reader::new("rewritten", text.as_bytes()).next().unwrap();
        let again = again.unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(again.problem.board(), record.problem.board(), "{text}");
        assert_eq!(again.problem.to_play(), record.problem.to_play(), "{text}");
    }
    Reader::new("input", bytes)
        .after_move(Some(2))
        .for_each(drop);
    replay_games(bytes);
    rewritten_in_place(bytes);
}
