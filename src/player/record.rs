//! Games as SGF.

use super::count::Scoring;
use crate::board::{Colour, Game};
use crate::format::{GameRecord, SgfTree, sgf_point};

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
        let (mut tree, root) = (SgfTree::new(start.size()), SgfTree::ROOT);
        tree.set(root, "RU", scoring.rules.sgf_name());
        tree.set(root, "KM", scoring.komi.to_string());
        for (property, name) in ["PB", "PW"]
            .into_iter()
            .zip(names)
            .filter(|it| !it.1.is_empty())
        {
            tree.set(root, property, name);
        }
        if let Some(result) = result {
            tree.set(root, "RE", result);
        }
        if scoring.handicap > 1 {
            tree.set(root, "HA", scoring.handicap.to_string());
        }
        if let Some(moves) = scoring.dispute {
            tree.set(root, Record::DISPUTE, moves.to_string());
        }
        for (colour, name) in Colour::BOTH.into_iter().zip(["AB", "AW"]) {
            (start.stones(colour).iter()).for_each(|stone| tree.push(root, name, sgf_point(stone)));
        }
        let mut node = root;
        for (number, &(colour, played)) in self.game.moves().iter().enumerate() {
            node = tree.add_move(node, colour, played);
            if self.imposed.contains(&number) {
                tree.set(node, "DO", "");
            }
        }
        format!("{}\n", tree.to_string().trim_end())
    }
}
