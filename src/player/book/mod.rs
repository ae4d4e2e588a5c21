//! The opening book for 9×9: wins and losses for each move in the first moves of games.

mod file;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::board::{Board, Colour, Game, Move, Point, Size, Symmetry};
use crate::hashing::mix;
use file::{BookError, Moves, SIDE};
pub use file::{Tally, size};

/// Why a game cannot go into the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnfitGame {
    #[error("the book is for 9x9, and the game is on {0}")]
    Size(Size),
    #[error("the game does not start from an empty board")]
    Setup,
    #[error("the game has no moves")]
    Empty,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    games: u64,
    /// By position and side to play, then by move, both in the orientation of [`View`].
    moves: Moves,
}

/// A position seen in the orientation with the smallest hash.
struct View {
    key: u64,
    /// Several, if the position is symmetrical.
    symmetries: Vec<Symmetry>,
}

impl View {
    fn of(board: &Board, to_play: Colour) -> View {
        // Stored books depend on this hash, so it owes nothing to the board's own.
        let hash = |symmetry: Symmetry| {
            let stones = Colour::BOTH.into_iter().flat_map(|colour| {
                board.stones(colour).iter().map(move |stone| {
                    let turned = symmetry.point(board.size(), stone);
                    mix(2 * (1 + turned.y() * SIDE + turned.x()) as u64 + colour as u64)
                })
            });
            stones.fold(mix(to_play as u64), |hash, stone| hash ^ stone)
        };
        let key = Symmetry::all().map(hash).fold(u64::MAX, u64::min);
        View {
            key,
            symmetries: Symmetry::all()
                .filter(|&symmetry| hash(symmetry) == key)
                .collect(),
        }
    }

    /// The one point that stands for all that are alike in this position.
    fn stored(&self, point: Point) -> Point {
        let turned = self.symmetries.iter().map(|s| s.point(size(), point));
        turned.min().unwrap_or(point)
    }
}

impl Book {
    pub fn built_in() -> Arc<Book> {
        static BOOK: LazyLock<Arc<Book>> = LazyLock::new(|| {
            let book = Book::from_bytes(include_bytes!("opening.book"));
            Arc::new(book.expect("the built-in book is sound"))
        });
        BOOK.clone()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Book, BookError> {
        file::read(bytes).map(|(games, moves)| Book { games, moves })
    }

    pub fn to_text(&self) -> String {
        file::write(self.games, &self.moves)
    }

    /// How many games have been added.
    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn positions(&self) -> usize {
        self.moves.len()
    }

    /// Counts the first `depth` moves of a game.
    pub fn add(&mut self, game: &Game, winner: Colour, depth: usize) -> Result<(), UnfitGame> {
        let start = game.earlier().first().ok_or(UnfitGame::Empty)?;
        if start.size() != size() {
            return Err(UnfitGame::Size(start.size()));
        }
        if !start.occupied().is_empty() {
            return Err(UnfitGame::Setup);
        }
        for (board, &(colour, played)) in game.earlier().iter().zip(game.moves()).take(depth) {
            let Move::Play(point) = played else { break };
            let view = View::of(board, colour);
            let tally = self
                .moves
                .entry(view.key)
                .or_default()
                .entry(view.stored(point));
            let Tally { wins, losses } = tally.or_default();
            let count = if colour == winner { wins } else { losses };
            *count = count.saturating_add(1);
        }
        self.games = self.games.saturating_add(1);
        Ok(())
    }

    /// Counts the games of another book too.
    pub fn absorb(&mut self, other: Book) {
        self.games = self.games.saturating_add(other.games);
        for (key, moves) in other.moves {
            for (point, added) in moves {
                let tally = self.moves.entry(key).or_default().entry(point).or_default();
                tally.wins = tally.wins.saturating_add(added.wins);
                tally.losses = tally.losses.saturating_add(added.losses);
            }
        }
    }

    /// Forgets the moves that were played in fewer than `games` games.
    pub fn prune(&mut self, games: u64) {
        self.moves.retain(|_, moves| {
            moves.retain(|_, tally| tally.games() >= games);
            !moves.is_empty()
        });
    }

    /// The legal moves on record, the most played first. Of moves that are alike, one is given.
    pub fn moves(&self, game: &Game, colour: Colour) -> Vec<(Point, Tally)> {
        if game.board().size() != size() {
            return Vec::new();
        }
        let view = View::of(game.board(), colour);
        let back = view.symmetries[0].inverse();
        let mut moves: Vec<_> = (self.moves.get(&view.key).into_iter().flatten())
            .map(|(&point, &tally)| (back.point(size(), point), tally))
            .filter(|&(point, _)| game.after(colour, Move::Play(point)).is_ok())
            .collect();
        moves.sort_by_key(|&(_, tally)| Reverse(tally.games()));
        moves
    }

    /// A playable move, drawn by its record, and by chance among those that are alike.
    pub fn draw(&self, game: &Game, colour: Colour, random: &mut impl Rng) -> Option<Point> {
        let mut moves = self.moves(game, colour);
        moves.retain(|(_, tally)| tally.is_playable());
        let drawn = moves.choose_weighted(random, |(_, tally)| tally.weight());
        let alike = View::of(game.board(), colour).symmetries;
        let stored = alike[0].point(size(), drawn.ok()?.0);
        let point = alike.choose(random)?.inverse().point(size(), stored);
        // Superko may forbid a move and allow its mirror image.
        game.after(colour, Move::Play(point))
            .is_ok()
            .then_some(point)
    }
}
