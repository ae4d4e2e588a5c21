//! The five grades of a string, from its liberties and surroundings alone.

use std::sync::LazyLock;

use super::Influence;
use crate::board::{Bitboard, GoString, Strings};
use crate::net::facts::{Facts, Net};

/// Fitted to the capture search by `tsumego train grades`.
static NET: LazyLock<Net> =
    LazyLock::new(|| Net::from_bytes(include_bytes!("../net/weights/grades.bin")));

/// A string with this many liberties counts as safe.
pub const SAFE_LIBERTIES: usize = 5;
/// The least risk for each of the three middle grades.
const CAREFUL: f32 = 0.03;
const DANGEROUS: f32 = 0.25;
const VERY_DANGEROUS: f32 = 0.75;

/// How near a string is to being captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// Enough liberties to count as safe.
    LibertySafe,
    /// Safe on the whole, with a small worry.
    Careful,
    /// Two or three liberties and some risk factors, or an atari that only a snapback protects.
    Dangerous,
    /// More risk factors.
    VeryDangerous,
    /// One liberty, and taking the string is not a snapback.
    Expired,
}

/// A string with its grade.
#[derive(Clone, Copy, Debug)]
pub struct GradedString {
    pub string: GoString,
    pub grade: Grade,
    /// The chance that the opponent, moving first, captures it.
    pub risk: f32,
}

/// What the grades look at beyond the string itself.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub table: &'a Strings,
    pub influence: &'a Influence,
    /// The empty points of each colour's chains.
    pub links: [Bitboard; 2],
}

impl Surroundings<'_> {
    #[inline(always)]
    pub fn grade(&self, string: &GoString) -> GradedString {
        let (grade, risk) = match string.liberty_count {
            1 if is_snapback(self.table, string) => (Grade::Dangerous, DANGEROUS),
            0 | 1 => (Grade::Expired, 1.0),
            SAFE_LIBERTIES.. => (Grade::LibertySafe, 0.0),
            liberties => {
                let mut sum = NET.sum();
                self.state(string, &mut sum);
                let risk = sum.chance();
                let grade = match risk {
                    VERY_DANGEROUS.. if liberties <= 3 => Grade::VeryDangerous,
                    DANGEROUS.. if liberties <= 3 => Grade::Dangerous,
                    ..CAREFUL if liberties > 2 => Grade::LibertySafe,
                    _ => Grade::Careful,
                };
                (grade, risk)
            }
        };
        GradedString {
            string: *string,
            grade,
            risk,
        }
    }

    /// States the risk factors of a string with two to four liberties.
    #[inline(always)]
    pub fn state(&self, string: &GoString, facts: &mut impl Facts) {
        let (table, colour) = (self.table, string.colour);
        let board = table.board();
        let spare = string.liberty_count - 2;
        let mut gains = [0; SAFE_LIBERTIES];
        let mut pairs = [0; SAFE_LIBERTIES];
        let mut places = [0; SAFE_LIBERTIES];
        let mut influence = 0;
        for (i, liberty) in string.liberties.iter().enumerate() {
            gains[i] = table.liberties_after(colour, liberty).min(7);
            let filler = table.liberties_after(!colour, liberty).min(4);
            pairs[i] = (spare * 8 + gains[i]) * 5 + filler;
            let open = (Bitboard::around(liberty) & board.empty()).len().min(3);
            let linked = |side: usize| usize::from(self.links[side].contains(liberty));
            let chains = linked(colour as usize) * 2 + linked(!colour as usize);
            places[i] = ((board.size().line(liberty).min(3) - 1) * 4 + open) * 4 + chains;
            influence += self.influence.towards(colour, liberty);
        }
        facts.state_each(pairs.into_iter().take(string.liberty_count), 120);
        facts.state_each(places.into_iter().take(string.liberty_count), 48);
        gains.sort_unstable();
        facts.state(spare * 64 + gains[4] * 8 + gains[3], 192);
        facts.state(usize::from(string.size) - 1, 6);
        let mean_influence = influence / string.liberty_count as i16;
        facts.state((mean_influence + 160).max(0) as usize / 20, 16);

        let (mut weakest, mut next_weakest, mut weakest_string) = (6, 6, None);
        for enemy in table.enemies(string) {
            next_weakest = next_weakest.min(enemy.liberty_count.max(weakest));
            if enemy.liberty_count < weakest {
                (weakest, weakest_string) = (enemy.liberty_count, Some(enemy));
            }
        }
        facts.state(spare * 49 + weakest * 7 + next_weakest, 147);
        let race = weakest_string.map_or(0, |enemy| {
            let shared = (enemy.liberties & string.liberties).len().min(2);
            let room = (enemy.liberties.adjacent() & (board.empty() - enemy.liberties)).len();
            1 + (shared * 5 + room.min(4)) * 2 + usize::from(enemy.size > 1)
        });
        facts.state(race, 31);

        let beyond = string.liberties.adjacent() - string.stones - string.liberties;
        let second = beyond & board.empty();
        let far = second.adjacent() - second - string.liberties - string.stones;
        facts.state(spare * 9 + second.len().min(8), 27);
        facts.state((far & board.empty()).len(), 10);
        facts.state((second & self.links[!colour as usize]).len(), 5);
        facts.state((far & board.stones(colour)).len(), 5);
        let nearby = table.within(beyond).map(|other| {
            let shared = (other.liberties & string.liberties).len().clamp(1, 2) - 1;
            (usize::from(other.colour == colour) * 2 + shared) * 7 + other.liberty_count.min(6)
        });
        facts.state_each(nearby, 28);
    }
}

/// Whether the stones that take this string are themselves taken at once.
pub fn is_snapback(table: &Strings, string: &GoString) -> bool {
    let Some(liberty) = string.liberties.first() else {
        return false;
    };
    let joins = Bitboard::around(liberty).intersects(table.board().stones(!string.colour));
    if string.size > 1 || !joins || table.liberties_after(!string.colour, liberty) > 1 {
        return false;
    }
    // Taking back must free the stone: otherwise it has only sent two to get one.
    let mut board = *table.board();
    let moves = [(!string.colour, liberty), (string.colour, string.anchor)];
    let play = |(colour, point)| board.play(colour, crate::board::Move::Play(point)).is_ok();
    moves.into_iter().all(play) && board.liberties(string.stones).len() > 1
}
