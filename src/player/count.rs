//! Counting a game.

use crate::board::{Bitboard, Board, Colour, Game, Move, Point, Rules};
use crate::problem::Outcome;
use crate::survey::{Survey, Verdict};

/// The position counted as it stands.
#[derive(Clone, Debug)]
pub struct Count {
    pub dead: Bitboard,
    pub seki: Bitboard,
    /// Black's and White's living stones, with the points that they alone surround.
    pub areas: [Bitboard; 2],
}

impl Count {
    /// With every stone alive.
    pub fn played_out(board: &Board) -> Count {
        Count::new(board, Bitboard::EMPTY, Bitboard::EMPTY)
    }

    /// A seki has two sides, and a group that could have one is in it if the other side is.
    pub fn of(survey: &Survey) -> Count {
        let (board, dead) = (survey.board(), survey.prisoners());
        let in_seki = survey.stones_that(Verdict::is_seki);
        let could_be = survey.stones_that(|it| it.defence.outcome() == Outcome::Seki) | in_seki;
        let seki = survey.stones_that(|it| {
            let others = if it.is_seki() { could_be } else { in_seki } & board.stones(!it.colour);
            it.stones.intersects(could_be)
                && board.liberties(it.stones).intersects(others.adjacent())
        });
        Count::new(board, dead - seki, seki)
    }

    pub fn new(board: &Board, dead: Bitboard, seki: Bitboard) -> Count {
        let free = board.empty() | dead;
        let reach = Colour::BOTH.map(|colour| (board.stones(colour) - dead).flood(free));
        let areas = [reach[0] - reach[1], reach[1] - reach[0]];
        Count { dead, seki, areas }
    }

    /// Black's area less White's.
    pub fn lead(&self) -> f32 {
        self.areas[0].len() as f32 - self.areas[1].len() as f32
    }

    /// 1 for Black's point, -1 for White's, and else 0.
    pub fn owner(&self, point: Point) -> f32 {
        f32::from(self.areas[0].contains(point)) - f32::from(self.areas[1].contains(point))
    }

    pub fn neutral(&self, board: &Board) -> Bitboard {
        board.points() - self.areas[0] - self.areas[1]
    }

    /// The false eyes that `colour` must fill once the neutral points are gone.
    fn false_eyes(&self, board: &Board, colour: Colour) -> Bitboard {
        let (area, own) = (
            self.areas[colour as usize],
            board.stones(colour) - self.dead,
        );
        // A neutral point is no liberty, but may still connect.
        let mut stones = own | (self.neutral(board) & board.empty());
        loop {
            let liberties = stones
                .components()
                .map(|it| it.adjacent() & (area - stones));
            let last = Bitboard::union(liberties.filter(|it| it.len() == 1));
            let Some(point) = last.iter().find(|&it| {
                let around = Bitboard::around(it) & stones;
                around.flood(stones).components().nth(1).is_some()
            }) else {
                return (stones & area) - own;
            };
            stones.insert(point);
        }
    }
}

/// How a game is to be counted.
#[derive(Clone, Copy, Debug)]
pub struct Scoring {
    pub rules: Rules,
    pub komi: f32,
    pub handicap: usize,
    /// How many moves had been played when a count was first set aside, to be played out.
    pub dispute: Option<usize>,
}

impl Scoring {
    /// An even game, by area.
    pub fn even(komi: f32) -> Scoring {
        Scoring {
            rules: Rules::default(),
            komi,
            handicap: 0,
            dispute: None,
        }
    }

    /// All that White is given, for a player that counts by area.
    pub fn area_komi(self) -> f32 {
        self.komi + self.rules.compensation(self.handicap) as f32
    }

    /// Black's and White's points, before komi.
    pub fn points(self, game: &Game, count: &Count) -> [usize; 2] {
        let board = game.board();
        Colour::BOTH.map(|colour| {
            let area = count.areas[colour as usize];
            if self.rules != Rules::Japanese {
                let is_white = usize::from(colour == Colour::White);
                return area.len() + is_white * self.rules.compensation(self.handicap);
            }
            let surrounded = area - (board.stones(colour) - count.dead);
            let territory =
                surrounded - count.seki.flood(surrounded) - count.false_eyes(board, colour);
            let prisoners = game.captives(!colour) + (count.dead & board.stones(!colour)).len();
            // Playing out a dispute must cost no territory.
            let late = game.moves().iter().skip(self.dispute.unwrap_or(usize::MAX));
            territory.len()
                + prisoners
                + late
                    .filter(|it| it.0 == colour && it.1 != Move::Pass)
                    .count()
        })
    }

    /// Black's lead after komi, rounded, since in binary 9 less 6.4 is 2.5999999.
    pub fn margin(self, game: &Game, count: &Count) -> f32 {
        let [black, white] = self.points(game, count).map(|it| it as f32);
        ((f64::from(black - white - self.komi) * 1000.0).round() / 1000.0) as f32
    }
}

/// A result as SGF and GTP write it, from Black's margin after komi.
pub fn result_text(margin: f32) -> String {
    match margin {
        0.0 => "0".into(),
        ..0.0 => format!("W+{}", -margin),
        _ => format!("B+{margin}"),
    }
}
