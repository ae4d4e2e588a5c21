//! Ranks candidate moves by the chance that each is the one that works.

use smallvec::SmallVec;

use super::question::MoveSet;
use crate::board::{Bitboard, Cell, Colour, Move, Point, Strings};
use crate::net::facts::{Facts, Net};

/// Moves, each with the odds that it is the one that works, against none working.
pub type Ranking = SmallVec<[(Point, f32); 32]>;

/// A position, as the ranking sees it.
pub struct Scene<'a> {
    pub table: &'a Strings,
    pub move_set: &'a MoveSet,
    pub mover: Colour,
    /// The last move and the one before it.
    pub recent: [Option<Move>; 2],
    /// What worked for the mover in a neighbouring variation.
    pub hint: Option<Move>,
    /// Whether the mover (0), nobody (1) or the opponent (2) may retake a ko at once.
    pub ko_master: usize,
}

impl Scene<'_> {
    /// Without a net, the kinds of point alone decide.
    #[inline(always)]
    pub fn rank(&self, net: Option<&Net>) -> Ranking {
        let mut ranking = Ranking::new();
        let mut shared = net.map(Net::sum);
        shared.iter_mut().for_each(|sum| self.state_position(sum));
        // Iterator adapters are not inlined here, and would lose the wide instructions.
        for point in self.move_set.moves {
            let liberties = self.table.liberties_after(self.mover, point);
            if liberties == 0 {
                continue;
            }
            let log_odds = match shared {
                Some(mut sum) => {
                    self.state_move(point, liberties, &mut sum);
                    sum.log_odds()
                }
                None => self.priority(point, liberties),
            };
            let odds = log_odds.min(20.0).exp();
            ranking.push((point, odds));
        }
        ranking
    }

    fn priority(&self, point: Point, liberties: usize) -> f32 {
        let kind = self
            .move_set
            .marks
            .iter()
            .position(|mark| mark.contains(point));
        let by_kind = kind.map_or(-4.0, |kind| {
            if kind == 0 {
                0.0
            } else {
                -2.0 - 0.1 * kind as f32
            }
        });
        let denied = self.table.liberties_after(!self.mover, point).min(6);
        let hinted = f32::from(self.hint == Some(Move::Play(point)));
        by_kind + 0.4 * (denied + liberties.min(4)) as f32 + 2.0 * hinted - 4.0
    }

    #[inline(always)]
    pub fn state_position(&self, facts: &mut impl Facts) {
        for value in self.move_set.traits {
            facts.state(value, 16);
        }
        let barred = self.table.board().ko().is_some();
        facts.state(self.ko_master * 2 + usize::from(barred), 6);
        let kind = |played: Option<Move>| played.map_or(0, |m| 1 + usize::from(m == Move::Pass));
        facts.state(kind(self.recent[0]) * 3 + kind(self.hint), 9);
    }

    /// What a cell holds, coarsely (below 6) and with its liberties (below 26).
    #[inline(always)]
    fn classes(&self, cell: Cell) -> (usize, usize) {
        let Some(string) = self.table.string(cell) else {
            let class = usize::from(cell == Cell::EMPTY);
            return (class, class);
        };
        let in_focus = usize::from(self.move_set.focus.contains(string.anchor));
        let kind = usize::from(string.colour != self.mover) + 2 * in_focus;
        let in_party = usize::from(self.move_set.party.contains(string.anchor)) & !in_focus;
        let fine = 4 * (kind + 4 * in_party) + string.liberty_count.clamp(1, 4) - 1;
        (2 + kind, 2 + fine)
    }

    #[inline(always)]
    fn classes_of(&self, [a, b, c, d]: [Cell; 4]) -> [(usize, usize); 4] {
        [
            self.classes(a),
            self.classes(b),
            self.classes(c),
            self.classes(d),
        ]
    }

    #[inline(always)]
    pub fn state_move(&self, point: Point, liberties: usize, facts: &mut impl Facts) {
        let (table, move_set) = (self.table, self.move_set);
        let marked = |i: usize| usize::from(move_set.marks[i].contains(point)) << i;
        let marks: usize = (0..8).map(marked).sum();
        facts.state(marks % 16, 16);
        facts.state(marks / 16, 16);
        let denied = table.liberties_after(!self.mover, point).min(6);
        facts.state((marks % 2 * 7 + denied) * 6 + liberties.min(6) - 1, 84);

        let cells = table.sides(point);
        let sides = self.classes_of(cells);
        let corners = self.classes_of(table.corners(point));
        let jumps = table.jumps(point);
        let side = |i: usize| match cells[i] {
            Cell::EMPTY => 26 + self.classes(jumps[i]).1,
            cell if cells[..i].contains(&cell) => 1,
            _ => sides[i].1,
        };
        facts.state_each([side(0), side(1), side(2), side(3)], 52);
        let corner = |i: usize| {
            let (a, b) = (sides[i].0, sides[(i + 1) % 4].0);
            let pair = a.max(b) * (a.max(b) + 1) / 2 + a.min(b);
            let short = corners[i].0 >= 2 && (corners[i].1 - 2) % 4 < 2;
            pair * 10 + corners[i].0 + 4 * usize::from(short)
        };
        facts.state_each([corner(0), corner(1), corner(2), corner(3)], 210);
        facts.state_each(corners.iter().map(|corner| corner.1), 26);
        let across = |i: usize| sides[i].0.max(sides[i + 2].0) * 6 + sides[i].0.min(sides[i + 2].0);
        facts.state_each([across(0), across(1)], 36);

        let (mut joined, mut taken) = (0, 0);
        for string in cells.into_iter().filter_map(|cell| table.string(cell)) {
            joined += usize::from(string.colour == self.mover) * usize::from(string.size);
            taken += usize::from(string.colour != self.mover && string.liberty_count == 1)
                * usize::from(string.size);
        }
        facts.state(
            (liberties.min(3) - 1) * 16 + joined.min(3) * 4 + taken.min(3),
            48,
        );
        let touched = (Bitboard::around(point) & move_set.marks[0]).iter().count();
        let hinted = usize::from(self.hint == Some(Move::Play(point)));
        facts.state(hinted * 8 + marks % 2 * 4 + touched.min(3), 16);
        for played in self.recent {
            let offset = played.and_then(Move::point).map_or(0, |other| {
                let (dx, dy) = (point.x().abs_diff(other.x()), point.y().abs_diff(other.y()));
                1 + dx.max(dy).min(3) * 3 + dx.min(dy).min(2)
            });
            facts.state(offset, 13);
        }
    }
}
