//! Gathering strings into the groups that are asked about.

use crate::analysis::Analysis;
use crate::analysis::network::Ownership;
use crate::board::{Bitboard, Colour};

/// Strings whose worths differ by more than this have different fates, unless they are firmly linked.
const ALIKE: f32 = 0.5;

/// Joins the sets that a chain of links runs between.
pub fn gather(
    sets: impl IntoIterator<Item = Bitboard>,
    are_linked: impl Fn(Bitboard, Bitboard) -> bool,
) -> Vec<Bitboard> {
    let mut clusters: Vec<Vec<Bitboard>> = Vec::new();
    for set in sets {
        let is_joined = |parts: &mut Vec<Bitboard>| parts.iter().any(|&it| are_linked(it, set));
        let joined = clusters
            .extract_if(.., is_joined)
            .flatten()
            .chain([set])
            .collect();
        clusters.push(joined);
    }
    clusters.into_iter().map(Bitboard::union).collect()
}

/// The links between the strings of one colour.
pub struct Links<'a> {
    pub analysis: &'a Analysis,
    pub colour: Colour,
    /// The stones that cannot escape capture. The opponent's count as empty points.
    pub lost: Bitboard,
}

impl Links<'_> {
    fn reach(&self, stones: Bitboard) -> Bitboard {
        let board = self.analysis.table.board();
        let lost = self.lost & board.stones(!self.colour);
        board.liberties(stones) | (stones.adjacent() & lost).flood(lost)
    }

    /// They have two ways to connect, or one that the opponent cannot take.
    fn is_firm(&self, a: Bitboard, b: Bitboard) -> bool {
        let (table, shared) = (&self.analysis.table, self.reach(a) & self.reach(b));
        let is_guarded =
            |point| table.at(point).is_some() || table.liberties_after(!self.colour, point) < 2;
        shared.has_several() || shared.iter().any(is_guarded)
    }

    /// They are a jump or a knight's move apart, or nearer.
    pub fn is_near(&self, a: Bitboard, b: Bitboard) -> bool {
        let (a, b) = (self.reach(a), self.reach(b));
        (a | a.adjacent()).intersects(b)
    }

    /// The parts of `stones` that cannot be cut apart.
    pub fn firm_parts(&self, stones: Bitboard) -> Vec<Bitboard> {
        gather(stones.components(), |a, b| self.is_firm(a, b))
    }

    /// The parts of `stones` that lie together and seem to share a fate.
    pub fn likely_parts(&self, stones: Bitboard, ownership: &Ownership) -> Vec<Bitboard> {
        let worth = |part| ownership.mean_worth(part, self.colour);
        gather(self.firm_parts(stones), |a, b| {
            self.is_near(a, b) && (worth(a) - worth(b)).abs() < ALIKE
        })
    }
}
