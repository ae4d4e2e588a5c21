//! The mistakes of whole games.

use crate::format::{ReadError, Reader};
use crate::review::{self, Mistake};
use crate::search::Budget;
use crate::survey::Surveyor;

/// What [`review`](crate::review()) found in one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Those of both players, in the order of the game.
    pub mistakes: Vec<Mistake>,
    /// The illegal move at which the review stopped, in words.
    pub stop: Option<String>,
}

/// Finds the life-and-death mistakes in each game of a file. The `budget` is for each question about a
/// group; `tsumego review` allows 150,000 nodes.
pub fn review(games: Reader, budget: Budget) -> impl Iterator<Item = Result<Review, ReadError>> {
    let mut surveyor = Surveyor::default();
    games.games().map(move |game| {
        let (turns, stop) = game?.turns();
        let mut mistakes = review::of_game(&mut surveyor, &turns, budget, |_| {});
        surveyor.solver.explain_mistakes(&mut mistakes, budget);
        Ok(Review { mistakes, stop })
    })
}
