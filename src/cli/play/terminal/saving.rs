//! Saving a person's game, and taking one up again.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use super::Table;
use crate::board::{Colour, Game, Move};
use crate::collection::disk::Permit;
use crate::format::terminal::safe;
use crate::format::{GameRecord, Reader, SgfTree, Turn};
use crate::player::contest::GameResult;
use crate::player::count::Scoring;
use crate::player::{Level, Record};

const PERSON: &str = "Human";
const ENGINE: &str = "tsumego level ";

pub fn sgf(table: &Table, ending: Option<GameResult>) -> String {
    let engine = format!("{ENGINE}{}", table.level.number());
    let mut names = [engine.as_str(); 2];
    names[table.person as usize] = PERSON;
    let record = Record {
        game: table.game.clone(),
        imposed: Vec::new(),
    };
    record.to_sgf(table.scoring, names, ending.map(GameResult::result))
}

/// What is known to be on disk of the present game.
#[derive(Default)]
pub struct Shelf(Vec<Saved>);

/// A state of the game that was saved or loaded.
struct Saved {
    text: String,
    moves: Vec<(Colour, Move)>,
    is_over: bool,
}

impl Saved {
    fn new(table: &Table, ending: Option<GameResult>) -> Saved {
        Saved {
            text: sgf(table, ending),
            moves: table.game.moves().into(),
            is_over: ending.is_some(),
        }
    }
}

impl Shelf {
    /// Whether leaving the game would lose none of the person's moves.
    pub fn holds(&self, table: &Table) -> bool {
        let own = |moves: &[(Colour, Move)]| {
            Vec::from_iter(moves.iter().copied().filter(|it| it.0 == table.person))
        };
        own(self.0.last().map_or(&[], |it| &it.moves)).starts_with(&own(table.game.moves()))
    }

    /// Unasked, it replaces only an earlier state that the game has gone on from.
    pub fn save(
        &mut self,
        path: &Path,
        is_forced: bool,
        table: &Table,
        ending: Option<GameResult>,
    ) -> anyhow::Result<()> {
        let (new, size) = (
            Saved::new(table, ending),
            path.metadata().map_or(0, |it| it.len()),
        );
        let replaces = |old: &Saved| {
            let goes_on = old.text == new.text || !old.is_over && new.moves.starts_with(&old.moves);
            // Neither a device nor a huge file is read.
            goes_on
                && old.text.len() as u64 == size
                && fs::read_to_string(path).is_ok_and(|it| it == old.text)
        };
        Permit::alone(path, is_forced || self.0.iter().any(replaces))?
            .write_whole(new.text.as_bytes())?;
        self.0.push(new);
        Ok(())
    }

    /// For a game that has just been opened. Its file may be replaced if it holds no more than we write.
    pub fn holding(table: &Table) -> Shelf {
        Shelf(vec![Saved::new(
            table,
            table.resigned.map(GameResult::Resignation),
        )])
    }
}

/// A file's first game, and what there is to say about it. What it does not tell is as in `usual`.
pub fn open(path: &Path, usual: &Table) -> anyhow::Result<(Table, String)> {
    ensure!(path != Path::new("-"), "standard input carries the moves");
    let mut games = Reader::open(path)?.games();
    let record = games
        .next()
        .with_context(|| format!("{} holds no game", path.display()))??;
    let (turns, stop) = record.turns();
    // A game in play keeps to our rules, as a record need not.
    let fault = |it: &Turn| Some((it.number, { it.before }.play(it.colour, it.played).err()?));
    let (length, stop) = match turns.iter().find_map(fault) {
        Some((number, why)) => (number - 1, Some(record.cannot_play(number, why))),
        None => (turns.len(), stop),
    };
    let mut remarks = Vec::from_iter(record.warnings_besides(&stop).map(ToString::to_string));
    remarks.extend(stop.map(|it| format!("{it}; the game is taken up before that move")));
    remarks.extend(
        games
            .next()
            .map(|_| "Only the file's first game is taken up".into()),
    );
    let (game, to_play) = record.replay(length);
    let remarks = remarks
        .iter()
        .map(|it| format!("{}.\n", safe(it)))
        .collect();
    Ok((table(&record, game, to_play, usual), remarks))
}

fn table(record: &GameRecord, game: Game, to_play: Colour, usual: &Table) -> Table {
    let level = |colour| Level::new(record.player(colour)?.strip_prefix(ENGINE)?.parse().ok()?);
    let person = Colour::BOTH
        .into_iter()
        .find(|&it| record.player(it) == Some(PERSON));
    let dispute = record.sgf.get(SgfTree::ROOT, Record::DISPUTE);
    let is_resigned = |_: &Colour| record.is_resigned() && game.moves().len() == record.moves.len();
    Table {
        opener: game.moves().first().map_or(to_play, |it| it.0),
        scoring: Scoring {
            rules: record.rules.unwrap_or(usual.scoring.rules),
            komi: record.komi.unwrap_or(usual.scoring.komi),
            handicap: record.handicap,
            dispute: (dispute.and_then(|it| it.parse().ok()))
                .filter(|&it| it <= game.moves().len()),
        },
        person: person.unwrap_or(to_play),
        level: Colour::BOTH
            .into_iter()
            .find_map(level)
            .unwrap_or(usual.level),
        resigned: record.winner().filter(is_resigned).map(|winner| !winner),
        game,
    }
}
