//! Games as SGF.

use super::count::Scoring;
use crate::board::Game;
use crate::format::{GameRecord, SgfTree};

/// A game, and which of its moves no player chose.
#[derive(Clone, Debug)]
pub struct Record {
    pub game: Game,
    /// The numbers of those moves, from 0. SGF marks them as doubtful.
    pub imposed: Vec<usize>,
}

impl Record {
    /// The property of the root that holds [`Scoring::dispute`]. It is our own.
    pub const DISPUTE: &str = "DISPUTE";

    /// A file's game, or why our rules do not allow it.
    pub fn read(record: &GameRecord) -> Result<Record, String> {
        let mut game = Game::new(record.start);
        for (number, &(colour, played)) in (1..).zip(&record.moves) {
            (game.play(colour, played)).map_err(|why| record.cannot_play(number, why))?;
        }
        Ok(Record {
            game,
            imposed: record.doubtful.clone(),
        })
    }

    /// `names` are Black's and White's.
    pub fn to_sgf(&self, scoring: Scoring, names: [&str; 2], result: Option<String>) -> String {
        let start = self.game.earlier().first().unwrap_or(self.game.board());
        let (mut tree, root) = (SgfTree::from_board(start), SgfTree::ROOT);
        tree.push(root, "RU", scoring.rules.sgf_name());
        tree.push(root, "KM", scoring.komi.to_string());
        for (property, name) in ["PB", "PW"]
            .into_iter()
            .zip(names)
            .filter(|it| !it.1.is_empty())
        {
            tree.push(root, property, name);
        }
        if let Some(result) = result {
            tree.push(root, "RE", result);
        }
        if scoring.handicap > 1 {
            tree.push(root, "HA", scoring.handicap.to_string());
        }
        if let Some(moves) = scoring.dispute {
            tree.push(root, Record::DISPUTE, moves.to_string());
        }
        let mut node = root;
        for (number, &(colour, played)) in self.game.moves().iter().enumerate() {
            node = tree.add_move(node, colour, played);
            if self.imposed.contains(&number) {
                tree.push(node, "DO", "");
            }
        }
        format!("{}\n", tree.to_string().trim_end())
    }
}
