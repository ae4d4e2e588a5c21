//! The review of a person's game.

use rayon::prelude::*;

use crate::board::Colour;
use crate::cli::console;
use crate::collection::Place;
use crate::format::Reader;
use crate::report::reviewed::Reviewed;
use crate::review::{self, Brief, DEFAULT_NODES, History};
use crate::search::Budget;
use crate::solve::Solver;
use crate::survey::Surveyor;

/// For all threads together.
const MEMORY: usize = 96 << 20;

/// The mistakes of `person` in a game that we wrote.
pub fn text(sgf: &str, person: Colour) -> String {
    let game = Reader::new("game", sgf.as_bytes()).games().next();
    let game = &game.and_then(Result::ok).expect("we read what we write");
    let (turns, players) = (game.turns().0, Colour::BOTH.map(|it| it == person));
    let brief = Brief {
        budget: Budget::nodes(DEFAULT_NODES),
        players,
    };
    let bar = console::progress_bar(Some(turns.len()));
    let read = |moves| {
        let mut surveyor = Surveyor::within(MEMORY / rayon::current_num_threads());
        review::read(&mut surveyor, &turns[moves], brief, |_| bar.inc(1))
    };
    let stretches: Vec<std::ops::Range<usize>> = review::stretches(turns.len()).collect();
    let mut history = History::default();
    for part in stretches.into_par_iter().map(read).collect::<Vec<_>>() {
        history.extend(part);
    }
    bar.finish_and_clear();
    let place = &Place {
        file: "game".into(),
        index: 1,
        name: "Your game".into(),
    };
    let mut mistakes = history.findings();
    Solver::new(MEMORY).explain_mistakes(&mut mistakes, brief.budget);
    let reviewed = Reviewed {
        place,
        game,
        moves: turns.len(),
        mistakes: &mistakes,
    };
    format!(
        "{reviewed}To practise, save the game and run: tsumego review FILE --problems practice.sgf\n"
    )
}
