//! A position with its roles, and what can be seen of its strings without a search.

use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::framing::Region;
use crate::problem::{Objective, Reason, ReasonKind};

/// A string with so many liberties, one of them outside the fight, is not in danger.
const LIBERTIES_OF_A_WALL: usize = 3;

#[derive(Clone, Copy)]
pub struct Fight {
    pub board: Board,
    pub attacker: Colour,
    pub objective: Objective,
    /// What is left of it, with the stones that have joined it.
    pub target: Bitboard,
    pub friends: Bitboard,
    /// The points outside the proof's region.
    pub outside: Bitboard,
    pub open_board: Bitboard,
    /// The last stone played, and those that it took.
    pub last: Option<Point>,
    pub taken: Bitboard,
}

impl Fight {
    pub fn new(board: Board, target: Bitboard, region: &Region) -> Fight {
        Fight {
            board,
            attacker: region.attacker,
            objective: region.objective,
            target,
            friends: region.friends,
            outside: board.points() - region.points,
            open_board: region.open_board,
            last: None,
            taken: Bitboard::EMPTY,
        }
    }

    pub fn play(mut self, colour: Colour, played: Move) -> Option<Fight> {
        (self.taken, self.last) = (self.board.play(colour, played).ok()?, played.point());
        let defenders = self.defenders();
        if self.objective == Objective::AllStones && self.taken.intersects(self.target) {
            self.target = Bitboard::EMPTY;
        }
        self.target = (self.target & defenders).flood(defenders);
        self.friends = (self.friends & defenders).flood(defenders);
        Some(self)
    }

    pub fn after(self, first: Colour, line: &[Move]) -> Option<Fight> {
        let mut moves = first.alternating(line).into_iter();
        moves.try_fold(self, |fight, (colour, played)| fight.play(colour, played))
    }

    pub fn defenders(&self) -> Bitboard {
        self.board.stones(!self.attacker)
    }

    pub fn attackers(&self) -> Bitboard {
        self.board.stones(self.attacker)
    }

    pub fn beside(&self, points: Bitboard) -> Bitboard {
        (points.adjacent() & self.board.points()) - points
    }

    pub fn liberties(&self, stones: Bitboard) -> usize {
        self.board.liberties(stones).len()
    }

    /// The strings of `colour` that touch `points`.
    pub fn neighbours(&self, colour: Colour, points: Bitboard) -> Vec<Bitboard> {
        let stones = self.beside(points) & self.board.stones(colour);
        self.board.strings_through(stones).collect()
    }

    /// The largest string of the target.
    pub fn body(&self) -> Bitboard {
        (self.target.components().max_by_key(Bitboard::len)).unwrap_or_default()
    }

    /// The liberty of a string that is in atari.
    pub fn last_liberty(&self, string: Bitboard) -> Option<Point> {
        let liberties = self.board.liberties(string);
        liberties.first().filter(|_| !liberties.has_several())
    }

    /// Whether a stone on this empty point would be suicide, or take nothing and be in atari.
    pub fn is_denied(&self, colour: Colour, point: Point) -> bool {
        let mut board = self.board;
        board.play(!colour, Move::Pass).ok();
        board.play(colour, Move::Play(point)).map_or(true, |taken| {
            taken.is_empty() && !board.liberties(board.string(point)).has_several()
        })
    }

    /// Whether its owner could take a string beside this one.
    pub fn can_capture(&self, owner: Colour, string: Bitboard) -> bool {
        let mut neighbours = self.neighbours(!owner, string).into_iter();
        neighbours.any(|it| self.last_liberty(it).is_some())
    }

    /// The last liberty of a string that cannot get out of atari.
    pub fn doomed_at(&self, owner: Colour, string: Bitboard) -> Option<Point> {
        (self.last_liberty(string))
            .filter(|&it| self.is_denied(owner, it) && !self.can_capture(owner, string))
    }

    /// `stones`, and the strings that can join them in two ways or across a tiger's mouth.
    pub fn linked(&self, colour: Colour, mut stones: Bitboard) -> Bitboard {
        loop {
            let liberties = self.board.liberties(stones);
            let is_linked = |&string: &Bitboard| {
                let links = self.board.liberties(string) & liberties;
                let is_guarded = |it| self.is_denied(!colour, it) && !self.is_denied(colour, it);
                !string.intersects(stones)
                    && (links.has_several()
                        || self.liberties(string) > 1 && links.iter().any(is_guarded))
            };
            let near = self.neighbours(colour, liberties);
            match near.into_iter().find(is_linked) {
                Some(string) => stones |= string,
                None => return stones,
            }
        }
    }

    /// The empty points, away from the defender's stones, that lead out of the region.
    pub fn open(&self) -> Bitboard {
        let free = self.board.empty() - self.defenders().adjacent();
        (self.outside & free).flood(free)
    }

    /// The attacker's stones that stand firm: the wall, and all that is linked to it.
    pub fn wall(&self) -> Bitboard {
        let open = self.open().adjacent();
        let is_firm = |&string: &Bitboard| match self.liberties(string) {
            ..=1 => false,
            LIBERTIES_OF_A_WALL.. if string.intersects(open) => true,
            _ => string.intersects(self.outside),
        };
        let firm = self.attackers().components().filter(is_firm);
        self.linked(self.attacker, Bitboard::union(firm))
    }

    pub fn name(&self, point: Point) -> String {
        self.board.size().vertex(point)
    }

    /// The name of one of the points, which stands for all.
    pub fn place(&self, points: Bitboard) -> String {
        points.first().map(|it| self.name(it)).unwrap_or_default()
    }

    /// Such as "A1, B1 and C1".
    pub fn list(&self, points: Bitboard, conjunction: &str) -> String {
        match self.board.size().vertices(points).split_last() {
            Some((last, [])) => last.clone(),
            Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
            None => String::new(),
        }
    }

    /// Such as "three stones at B1".
    pub fn stones_at(&self, stones: Bitboard) -> String {
        match stones.len() {
            1 => format!("stone at {}", self.place(stones)),
            count => format!("{} stones at {}", number(count), self.place(stones)),
        }
    }
}

pub fn number(count: usize) -> String {
    const WORDS: [&str; 10] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    (WORDS.get(count)).map_or_else(|| count.to_string(), |&it| it.into())
}

/// One that is plain without further play.
pub fn reason(kind: ReasonKind, points: Bitboard, text: String) -> Reason {
    Reason {
        kind,
        points: points.iter().collect(),
        text,
        line: Vec::new(),
    }
}
