use super::{Board, Colour, IllegalMove, Move};

/// A position with its history, for positional superko and undo.
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    earlier: Vec<Board>,
    moves: Vec<(Colour, Move)>,
}

impl Game {
    /// A game that starts from a position.
    pub fn new(start: Board) -> Game {
        Game {
            board: start,
            earlier: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// The present position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The position before each of [`Game::moves`].
    pub(crate) fn earlier(&self) -> &[Board] {
        &self.earlier
    }

    /// The moves so far.
    pub fn moves(&self) -> &[(Colour, Move)] {
        &self.moves
    }

    /// The position that a move would make.
    pub(crate) fn after(&self, colour: Colour, played: Move) -> Result<Board, IllegalMove> {
        let mut next = self.board;
        next.play(colour, played)?;
        if played != Move::Pass && self.earlier.iter().any(|old| old.hash() == next.hash()) {
            return Err(IllegalMove::Superko);
        }
        Ok(next)
    }

    /// Plays a move under positional superko. An illegal move changes nothing.
    pub fn play(&mut self, colour: Colour, played: Move) -> Result<(), IllegalMove> {
        self.after(colour, played)?;
        self.play_repeating(colour, played)
    }

    /// Plays a move that may repeat a position, as rules without superko allow.
    pub(crate) fn play_repeating(
        &mut self,
        colour: Colour,
        played: Move,
    ) -> Result<(), IllegalMove> {
        let mut next = self.board;
        next.play(colour, played)?;
        self.earlier.push(std::mem::replace(&mut self.board, next));
        self.moves.push((colour, played));
        Ok(())
    }

    /// How many stones of `colour` have been captured.
    pub(crate) fn captives(&self, colour: Colour) -> usize {
        let later = self.earlier.iter().skip(1).chain([&self.board]);
        let taken = |(before, after): (&Board, &Board)| {
            (before.stones(colour) - after.stones(colour)).len()
        };
        self.earlier.iter().zip(later).map(taken).sum()
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<(Colour, Move)> {
        self.board = self.earlier.pop()?;
        self.moves.pop()
    }
}
