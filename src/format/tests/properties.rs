//! Seeded round trips.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::board::Move;
use crate::format::SgfTree;
use crate::problem::Problem;

fn problem() -> impl Strategy<Value = Problem> {
    let moves = prop::collection::vec(any::<(Index, bool)>(), 1..60);
    (2..=19_usize, 2..=19_usize, moves, any::<Option<Index>>()).prop_map(
        |(width, height, moves, mark)| {
            let mut board = Board::new(Size::new(width, height).unwrap());
            let mut to_play = Colour::Black;
            for (index, white) in moves {
                to_play = Colour::BOTH[usize::from(white)];
                let point = board.points().iter().nth(index.index(width * height));
                board
                    .play(to_play, point.map_or(Move::Pass, Move::Play))
                    .ok();
            }
            board.play(to_play, Move::Pass).unwrap();
            let stones: Vec<_> = board.occupied().iter().collect();
            Problem {
                target: mark.map(|index| board.string(*index.get(&stones))),
                ..Problem::new(board, to_play)
            }
        },
    )
}

/// Text made mostly of what a parser could mistake for syntax.
fn awkward_text() -> impl Strategy<Value = String> {
    let parts = [
        "[", "]", "\\", "(", ")", ";", ":", "\n", " ", "AB", "B", "aa", "(;GM[1", "CA[GBK]", "$$",
        "白", "é",
    ];
    prop::collection::vec(select(parts.to_vec()), 0..12).prop_map(|parts| parts.concat())
}

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn collections_survive_sgf_in_reads_of_any_size(
        problems in prop::collection::vec((problem(), awkward_text()), 1..4),
        step in 1..200_usize,
    ) {
        let text: String = problems.iter().map(|(problem, comment)| {
            let mut tree = SgfTree::from_problem(problem);
            tree.push(SgfTree::ROOT, "C", comment);
            tree.to_string()
        }).collect();
        let records: Vec<_> = Reader::new("f", Trickle(text.as_bytes(), step)).map(Result::unwrap).collect();
        prop_assert_eq!(records.len(), problems.len());
        for (record, (problem, comment)) in records.iter().zip(&problems) {
            prop_assert_eq!(&record.problem, problem);
            prop_assert_eq!(record.sgf.get(SgfTree::ROOT, "C"), Some(comment.as_str()));
            prop_assert_eq!(warnings(record), "");
        }
    }

    #[test]
    fn variations_survive_sgf(branches in prop::collection::vec((any::<Index>(), awkward_text()), 0..30)) {
        let mut tree = SgfTree::from_board(&straight_three());
        for (parent, comment) in &branches {
            let id = tree.add_move(parent.index(tree.len()), Colour::Black, Move::Pass);
            tree.push(id, "C", comment);
        }
        let record = read(&tree.to_string());
        prop_assert_eq!(record.variations.len(), tree.len());
        prop_assert_eq!(record.sgf.to_string(), tree.to_string());
    }

    #[test]
    fn boards_survive_diagrams_and_json(Problem { board, to_play, .. } in problem()) {
        let rows: String = format!("{board:?}").lines().skip(1).map(|row| format!("$$ | {row} |\n")).collect();
        let diagram = format!("$${}\n$$ ---\n{rows}$$ ---\n", to_play.letter());
        let stones = |colour| board.stones(colour).iter().map(crate::format::sgf_point).collect::<String>();
        let puzzle = serde_json::json!({
            "width": board.size().width(),
            "height": board.size().height(),
            "initial_player": to_play.to_string(),
            "initial_state": {"black": stones(Colour::Black), "white": stones(Colour::White)},
        });
        for text in [diagram, puzzle.to_string()] {
            prop_assert_eq!(read(&text).problem, Problem::new(board, to_play));
        }
    }

    #[test]
    fn a_file_cut_short_never_gives_part_of_a_position(problem in problem(), cut in any::<Index>()) {
        let text = SgfTree::from_problem(&problem).to_string();
        for record in read_all(&text[..cut.index(text.len())]).into_iter().flatten() {
            prop_assert_eq!(record.problem.board, problem.board);
        }
    }
}
