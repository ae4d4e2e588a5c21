use std::fmt;

use super::{Bitboard, Colour, Move, Point, Size};
use crate::hashing::mix;

static STONE_KEYS: [[u64; Point::COUNT]; 2] = {
    let mut keys = [[0; Point::COUNT]; 2];
    let mut i = 0;
    while i < 2 * Point::COUNT {
        keys[i % 2][i / 2] = mix(i as u64);
        i += 1;
    }
    keys
};

/// Why a stone cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The point lies beyond the edge.
    #[error("the point is off the board")]
    OffBoard,
    /// A stone is there.
    #[error("the point is occupied")]
    Occupied,
    /// The stone would have no liberty and capture nothing.
    #[error("the move is suicide")]
    Suicide,
    /// The stone would retake a ko at once.
    #[error("the ko cannot be retaken at once")]
    Ko,
    /// The move would repeat an earlier position.
    #[error("the move repeats an earlier position")]
    Superko,
}

/// A position: cheap to copy, with no history but the ko ban.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board {
    stones: [Bitboard; 2],
    empty: Bitboard,
    hash: u64,
    size: Size,
    pub(super) ko: Option<(Point, Colour)>,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Board {
        Board {
            stones: [Bitboard::EMPTY; 2],
            empty: Bitboard::full(size),
            hash: 0,
            size,
            ko: None,
        }
    }

    /// The board's width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point.
    #[inline]
    pub fn at(&self, point: Point) -> Option<Colour> {
        Colour::BOTH
            .into_iter()
            .find(|&colour| self.stones[colour as usize].contains(point))
    }

    #[inline]
    pub(crate) fn stones(&self, colour: Colour) -> Bitboard {
        self.stones[colour as usize]
    }

    #[inline]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.stones[0] | self.stones[1]
    }

    #[inline]
    pub(crate) fn empty(&self) -> Bitboard {
        self.empty
    }

    #[inline]
    pub(crate) fn points(&self) -> Bitboard {
        self.occupied() | self.empty
    }

    /// A Zobrist hash of the stones alone.
    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    /// The point that may not be played at once, and the player who is barred from it.
    pub fn ko(&self) -> Option<(Point, Colour)> {
        self.ko
    }

    /// Puts a stone on a point of the board, or clears it. Nothing is captured.
    ///
    /// # Panics
    ///
    /// If the point is off the board.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        assert!(self.size.contains(point), "the point is off the board");
        if let Some(old) = self.at(point) {
            self.toggle(old, point);
        }
        if let Some(new) = stone {
            self.toggle(new, point);
        }
        self.ko = None;
    }

    #[inline]
    pub(super) fn toggle(&mut self, colour: Colour, point: Point) {
        let bit = Bitboard::single(point);
        self.stones[colour as usize] ^= bit;
        self.empty ^= bit;
        self.hash ^= STONE_KEYS[colour as usize][point.index()];
    }

    /// The string through a point; empty if no stone is there.
    #[inline]
    pub(crate) fn string(&self, point: Point) -> Bitboard {
        self.at(point).map_or(Bitboard::EMPTY, |colour| {
            Bitboard::single(point).flood(self.stones(colour))
        })
    }

    #[inline]
    pub(crate) fn liberties(&self, stones: Bitboard) -> Bitboard {
        stones.adjacent() & self.empty
    }

    /// Black's strings among `points`, and then White's.
    pub(crate) fn strings(&self, points: Bitboard) -> impl Iterator<Item = Bitboard> + use<> {
        (self.stones.into_iter()).flat_map(move |stones| (stones & points).components())
    }

    /// The whole strings that have a stone among `points`.
    pub(crate) fn strings_through(
        &self,
        points: Bitboard,
    ) -> impl Iterator<Item = Bitboard> + use<> {
        (self.stones.into_iter())
            .flat_map(move |stones| (stones & points).flood(stones).components())
    }

    /// The points that hold something else in `other`, and those of both positions' kos.
    pub(crate) fn changes_from(&self, other: &Board) -> Bitboard {
        let alike = Colour::BOTH.map(|it| self.stones(it) & other.stones(it));
        let kos = [self.ko, other.ko].into_iter().flatten().map(|it| it.0);
        ((self.occupied() | other.occupied()) - alike[0] - alike[1]) | kos.collect()
    }

    /// The name of a stone whose string has no liberty, as no game can leave it.
    pub(crate) fn breathless_stone(&self) -> Option<String> {
        Some(self.size.vertex(self.breathless_strings().next()?.first()?))
    }

    pub(crate) fn breathless_strings(&self) -> impl Iterator<Item = Bitboard> {
        (self.strings(self.occupied())).filter(|&string| self.liberties(string).is_empty())
    }

    /// The points on the first `lines` lines.
    pub(crate) fn near_edge(&self, lines: usize) -> Bitboard {
        let inward = |set: Bitboard, _| set & set.left() & set.right() & set.up() & set.down();
        self.points() - (0..lines).fold(self.points(), inward)
    }

    /// `area` with the empty areas of at most `largest` points that it cuts off.
    pub(crate) fn with_nooks(&self, area: Bitboard, largest: usize) -> Bitboard {
        let beyond = self.empty - area;
        let pieces = (area.adjacent() & beyond).flood(beyond).components();
        area | Bitboard::union(pieces.filter(|piece| piece.len() <= largest))
    }

    /// Where `colour` may not retake a ko at once.
    #[inline]
    pub(crate) fn barred(&self, colour: Colour) -> Option<Point> {
        self.ko.filter(|ko| ko.1 == colour).map(|ko| ko.0)
    }

    /// The position before a stone of `loser` was taken in a ko at `point`, and the move that took it.
    pub(crate) fn before_ko(&self, point: Point, loser: Colour) -> Option<(Board, Point)> {
        let is_taker = |&stone: &Point| {
            let string = self.string(stone);
            string.len() == 1 && self.liberties(string).len() == 1
        };
        let taker = (Bitboard::around(point) & self.stones(!loser))
            .iter()
            .find(is_taker)?;
        let mut before = *self;
        before.set(taker, None);
        before.set(point, Some(loser));
        Some((before, taker))
    }

    /// The position after a line in which the colours alternate, or why it cannot be played.
    pub(crate) fn after(mut self, first: Colour, line: &[Move]) -> Result<Board, String> {
        for (count, &played) in line.iter().enumerate() {
            let (colour, size) = (first.after(count), self.size);
            let refusal = |why| format!("{colour} cannot play {}: {why}", size.move_name(played));
            self.play(colour, played).map_err(refusal)?;
        }
        Ok(self)
    }

    /// The string through `seed`, if it has no liberty.
    #[inline]
    fn smothered(&self, seed: Point, colour: Colour) -> Option<Bitboard> {
        let mut string = Bitboard::single(seed);
        loop {
            let around = string.adjacent();
            if around.intersects(self.empty) {
                return None;
            }
            let grown = string | (around & self.stones(colour));
            if grown == string {
                return Some(string);
            }
            string = grown;
        }
    }

    /// Plays a move under the simple ko rule and returns the stones captured.
    /// An illegal move changes nothing.
    pub(crate) fn play(&mut self, colour: Colour, played: Move) -> Result<Bitboard, IllegalMove> {
        let Move::Play(point) = played else {
            self.ko = None;
            return Ok(Bitboard::EMPTY);
        };
        if !self.empty.contains(point) {
            return Err(self
                .at(point)
                .map_or(IllegalMove::OffBoard, |_| IllegalMove::Occupied));
        }
        if self.ko == Some((point, colour)) {
            return Err(IllegalMove::Ko);
        }
        self.toggle(colour, point);
        let around = Bitboard::around(point);
        let mut captured = Bitboard::EMPTY;
        for enemy in around & self.stones(!colour) {
            captured |= self.smothered(enemy, !colour).unwrap_or_default();
        }
        if captured.is_empty() && self.smothered(point, colour).is_some() {
            self.toggle(colour, point);
            return Err(IllegalMove::Suicide);
        }
        let alone = !around.intersects(self.empty | self.stones(colour));
        self.ko = captured
            .first()
            .filter(|_| alone && captured.len() == 1)
            .map(|p| (p, !colour));
        captured
            .iter()
            .for_each(|stone| self.toggle(!colour, stone));
        Ok(captured)
    }

    /// A board from rows of `X` (Black), `O` (White) and `.`, which fill it from edge to edge.
    #[cfg(test)]
    pub fn from_rows(diagram: &str) -> Board {
        let rows = diagram.replace(' ', "");
        let rows: Vec<_> = rows.split_whitespace().map(str::as_bytes).collect();
        let mut board = Board::new(Size::new(rows[0].len(), rows.len()).expect("a board size"));
        for point in board.points() {
            match rows[point.y()][point.x()] {
                b'X' => board.set(point, Some(Colour::Black)),
                b'O' => board.set(point, Some(Colour::White)),
                other => assert_eq!(other, b'.'),
            }
        }
        board
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for point in self.points() {
            f.write_str(if point.x() == 0 { "\n" } else { " " })?;
            f.write_str(
                self.at(point)
                    .map_or(".", |colour| ["X", "O"][colour as usize]),
            )?;
        }
        Ok(())
    }
}
