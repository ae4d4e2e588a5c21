//! Counting by area, and knowing when the game is over.

use crate::board::{Bitboard, Board, Colour, Point, Strings, Symmetry};
use crate::judge::{Map, Outlook, sign};
use crate::life;
use crate::net::residual::Weights;

/// A point whose expected worth is this near to its count needs no more play.
const SETTLED: f32 = 0.3;

/// The position counted as it stands.
#[derive(Clone, Debug)]
pub struct Count {
    pub dead: Bitboard,
    /// Black's and White's living stones, with the points that they alone surround.
    pub areas: [Bitboard; 2],
}

impl Count {
    pub fn new(board: &Board, dead: Bitboard) -> Count {
        let free = board.empty() | dead;
        let reach = Colour::BOTH.map(|colour| (board.stones(colour) - dead).flood(free));
        Count {
            dead,
            areas: [reach[0] - reach[1], reach[1] - reach[0]],
        }
    }

    /// Black's area less White's.
    pub fn lead(&self) -> f32 {
        self.areas[0].len() as f32 - self.areas[1].len() as f32
    }

    /// Black's lead after komi, rounded, since in binary 9 less 6.4 is 2.5999999.
    pub fn margin(&self, komi: f32) -> f32 {
        ((f64::from(self.lead() - komi) * 1000.0).round() / 1000.0) as f32
    }

    /// 1 for Black's point, -1 for White's, and else 0.
    pub fn owner(&self, point: Point) -> f32 {
        f32::from(self.areas[0].contains(point)) - f32::from(self.areas[1].contains(point))
    }

    pub fn neutral(&self, board: &Board) -> Bitboard {
        board.points() - self.areas[0] - self.areas[1]
    }

    /// The living strings next to neutral points that neither side can safely fill.
    pub fn seki(&self, board: &Board) -> Bitboard {
        let table = Strings::new(board);
        let is_shared = |region: &Bitboard| {
            let mut moves = region
                .iter()
                .flat_map(|point| Colour::BOTH.map(|c| (c, point)));
            moves.all(|(c, point)| board.at(point).is_some() || table.liberties_after(c, point) < 2)
        };
        let regions = self.neutral(board).components().filter(is_shared);
        let strings = regions.flat_map(|region| table.within(region.adjacent() - self.dead));
        Bitboard::union(strings.map(|string| string.stones))
    }
}

/// A count in which the player has judged which stones are dead.
pub struct Judgement {
    pub count: Count,
    /// Each point's expected worth to Black, with Black and with White to play.
    owners: [Map; 2],
}

impl Judgement {
    pub fn new(weights: &Weights, board: &Board) -> Judgement {
        let owners = Colour::BOTH.map(|colour| {
            // Half turns and reflections in the diagonals: four ways are enough.
            let ways = Symmetry::all()
                .enumerate()
                .filter(|(i, _)| [0, 3, 4, 7].contains(i));
            let views: Vec<_> = ways
                .map(|(_, way)| Outlook::turned(weights, board, colour, way).owner)
                .collect();
            let mean = |point| views.iter().map(|view| view.at(point)).sum::<f32>() / 4.0;
            Map::new(board.points(), |point| sign(colour) * mean(point))
        });
        let mut dead = Bitboard::EMPTY;
        for colour in Colour::BOTH {
            let mortal = board.stones(colour) - life::invincible(board, colour);
            for string in mortal.components() {
                let worth = owners.iter().map(|owner| owner.sum(string)).sum::<f32>() / 2.0;
                // Stones in seki can come out near zero, and they live.
                if sign(colour) * worth < -SETTLED * string.len() as f32 {
                    dead |= string;
                }
            }
        }
        Judgement {
            count: Count::new(board, dead),
            owners,
        }
    }

    /// Whether `colour` can fill a neutral point without risk, which gains a point.
    pub fn leaves_dame(&self, table: &Strings, colour: Colour) -> bool {
        let open = self.count.neutral(table.board()) & table.board().empty();
        open.iter()
            .any(|point| table.liberties_after(colour, point) > 1)
    }

    /// Whether `colour` has nothing to gain by a move and nothing to lose by a pass.
    pub fn is_over(&self, table: &Strings, colour: Colour) -> bool {
        let is_settled = |point| {
            let gain = |mover: Colour| {
                sign(mover) * (self.owners[mover as usize].at(point) - self.count.owner(point))
            };
            gain(colour) < SETTLED && gain(!colour) < SETTLED
        };
        !self.leaves_dame(table, colour) && table.board().points().iter().all(is_settled)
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
