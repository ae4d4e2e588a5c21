//! Sharing the games' stretches among the threads.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use indicatif::ProgressBar;

use crate::board::Colour;
use crate::collection::workers::Resources;
use crate::collection::{Collection, Failure, Place, map_in_order};
use crate::format::terminal::safe;
use crate::format::{GameRecord, Turn};
use crate::review::{self, Brief, History};
use crate::search::Budget;
use crate::survey::Surveyor;

pub struct Game {
    pub place: Place,
    pub record: GameRecord,
    pub turns: Vec<Turn>,
    /// The illegal move that ends `turns`, in words.
    pub stop: Option<String>,
    players: [bool; 2],
}

impl Game {
    /// `None` if `player` had no part in it.
    fn new(file: String, index: usize, record: GameRecord, player: Option<&str>) -> Option<Game> {
        let names = Colour::BOTH.map(|colour| record.player(colour));
        let players = Colour::BOTH.map(|colour| {
            let is_named = |asked: &str| {
                names[colour as usize]
                    .is_some_and(|it| it.to_lowercase() == asked.trim().to_lowercase())
            };
            player.is_none_or(|asked| {
                is_named(asked) || asked.eq_ignore_ascii_case(&colour.to_string())
            })
        });
        let name = match names {
            [Some(black), Some(white)] => format!("{black} (Black) against {white}"),
            _ => format!("{file}#{index}"),
        };
        let ((turns, stop), place) = (record.turns(), Place { file, index, name });
        players.contains(&true).then_some(Game {
            place,
            record,
            turns,
            stop,
            players,
        })
    }
}

/// A game, whether the stretch is its last, and what was found there.
pub type Stretch = Result<(Arc<Game>, bool, History), Failure>;

pub fn start(
    collection: Collection,
    player: Option<String>,
    budget: Budget,
    resources: Resources,
    bar: &ProgressBar,
    stop: &'static AtomicBool,
) -> io::Result<impl Iterator<Item = Stretch> + use<>> {
    let total = bar.clone();
    let jobs = collection.games().flat_map(move |game| match game {
        Err(failure) => vec![Err(failure)],
        Ok((file, (index, record))) => {
            let Some(game) = Game::new(file, index, record, player.as_deref()).map(Arc::new) else {
                return Vec::new();
            };
            total.inc_length(game.turns.len() as u64);
            total.set_message(safe(&game.place.address()).into_owned());
            review::stretches(game.turns.len())
                .map(|it| Ok((game.clone(), it)))
                .collect()
        }
    });
    let worker = |_| {
        let (mut surveyor, bar) = (
            Surveyor::within(resources.memory_bytes / resources.threads),
            bar.clone(),
        );
        move |job: Result<(Arc<Game>, Range<usize>), Failure>| {
            let (game, moves) = job?;
            let (is_last, brief) = (
                moves.end == game.turns.len(),
                Brief {
                    budget,
                    players: game.players,
                },
            );
            let history = review::read(&mut surveyor, &game.turns[moves], brief, |_| bar.inc(1));
            Ok((game, is_last, history))
        }
    };
    map_in_order(jobs, (0..resources.threads).map(worker), stop)
}
