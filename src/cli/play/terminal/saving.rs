//! Saving a person's game, and taking one up again.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use super::Table;
use crate::board::{Colour, Game, Move};
use crate::collection::disk::{Content, Permits};
use crate::format::terminal::safe;
use crate::format::{GameRecord, Reader, SgfTree};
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
pub struct Shelf {
    /// The texts that a save may replace unasked: earlier states of this game, and nothing else.
    earlier: Vec<String>,
    /// The moves that were last saved or loaded.
    moves: Vec<(Colour, Move)>,
}

impl Shelf {
    /// Whether leaving the game would lose none of the person's moves.
    pub fn holds(&self, table: &Table) -> bool {
        let own = |moves: &[(Colour, Move)]| {
            Vec::from_iter(moves.iter().copied().filter(|it| it.0 == table.person))
        };
        own(&self.moves).starts_with(&own(table.game.moves()))
    }

    pub fn save(
        &mut self,
        path: &Path,
        is_forced: bool,
        table: &Table,
        ending: Option<GameResult>,
    ) -> anyhow::Result<()> {
        // Neither a device nor a huge file is read.
        let size = path.metadata().map_or(0, |it| it.len());
        let may_be_ours = self.earlier.iter().any(|text| text.len() as u64 == size);
        let is_ours = || fs::read_to_string(path).is_ok_and(|text| self.earlier.contains(&text));
        let replaces = is_forced || (may_be_ours && is_ours());
        let text = sgf(table, ending);
        let mut file =
            Permits::new(replaces, Vec::<&Path>::new()).ask("save", path, Content::Work)?;
        file.write_whole(text.as_bytes())?;
        self.earlier.push(text);
        self.moves = table.game.moves().into();
        Ok(())
    }

    /// For a game that has just been opened. Its file may be replaced if it holds no more than we write.
    pub fn holding(table: &Table) -> Shelf {
        Shelf {
            earlier: vec![sgf(table, table.resigned.map(GameResult::Resignation))],
            moves: table.game.moves().into(),
        }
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
    let mut remarks = Vec::from_iter(record.warnings_besides(&stop).map(ToString::to_string));
    remarks.extend(stop.map(|it| format!("{it}; the game is taken up before that move")));
    remarks.extend(
        games
            .next()
            .map(|_| "Only the file's first game is taken up".into()),
    );
    let (game, to_play) = record.replay(turns.len());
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
