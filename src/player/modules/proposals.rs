//! What the modules say of each move, and the ranking of it.

use std::fmt;

use crate::analysis::network::Evaluation;
use crate::analysis::shape::patterns::{Match, Pattern};
use crate::board::{Bitboard, Move, Point};
use crate::net::residual::Weights;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Module {
    LifeAndDeath,
    AttackAndDefence,
    Connection,
    Capture,
    Territory,
}

impl Module {
    const ALL: [Module; 5] = [
        Module::LifeAndDeath,
        Module::AttackAndDefence,
        Module::Connection,
        Module::Capture,
        Module::Territory,
    ];
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Module::LifeAndDeath => "life and death",
            Module::AttackAndDefence => "attack and defence",
            Module::Connection => "connecting and cutting",
            Module::Capture => "capture and escape",
            Module::Territory => "territory",
        })
    }
}

/// Where the fitted terms lie: two for each module, one for each shape, and one for each use
/// at each level. No term belongs to a single pattern, so a new one needs no new fit.
const FIRST_SHAPE_TERM: usize = 2 * Module::ALL.len();
const FIRST_USE_TERM: usize = FIRST_SHAPE_TERM + 8;
const LEVELS: usize = 4;

/// What speaks for a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Merit {
    /// In points, by [`Module`].
    swings: [f32; 5],
    /// One bit for each pattern term that applies.
    pattern_terms: u64,
    /// The match of the highest level.
    pub pattern: Option<&'static Pattern>,
}

impl Merit {
    pub fn swing(&self, module: Module) -> f32 {
        self.swings[module as usize]
    }

    /// The module that expects most of the move.
    pub fn module(&self) -> Module {
        let by_swing = |a: &Module, b: &Module| self.swing(*a).total_cmp(&self.swing(*b));
        Module::ALL
            .into_iter()
            .max_by(by_swing)
            .unwrap_or(Module::Territory)
    }

    /// Each fitted term that applies, and how strongly.
    pub fn for_each_term(&self, mut apply: impl FnMut(usize, f32)) {
        for (module, &swing) in self
            .swings
            .iter()
            .enumerate()
            .filter(|(_, swing)| **swing > 0.0)
        {
            apply(2 * module, 0.5);
            apply(2 * module + 1, swing.sqrt() / 4.0);
        }
        let mut bits = self.pattern_terms;
        while bits != 0 {
            apply(bits.trailing_zeros() as usize, 0.5);
            bits &= bits - 1;
        }
    }
}

/// What all the modules say of each point.
pub struct Proposals {
    merits: Vec<Merit>,
    /// The moves that the simple ko rule allows, less those that fill a string's own eye.
    pub playable: Bitboard,
}

impl Proposals {
    /// No module has spoken yet.
    pub(super) fn blank(evaluation: &Evaluation) -> Proposals {
        let (table, board, colour) = (
            &evaluation.analysis.table,
            evaluation.board(),
            evaluation.to_play,
        );
        let is_useless = |&point: &Point| {
            let around = Bitboard::single(point).adjacent() & board.points();
            let string = around.first().and_then(|stone| table.at(stone));
            let is_own_eye =
                string.is_some_and(|s| s.colour == colour && (around - s.stones).is_empty());
            is_own_eye || table.liberties_after(colour, point) == 0
        };
        let enclosed = board.empty() - board.empty().adjacent();
        let banned = board.barred(colour);
        Proposals {
            merits: vec![Merit::default(); board.size().height() * Point::STRIDE],
            playable: board.empty() - enclosed.iter().filter(is_useless).chain(banned).collect(),
        }
    }

    /// A module expects a move on any of `points` to swing this much.
    pub fn offer(&mut self, module: Module, points: Bitboard, swing: f32) {
        for point in points & self.playable {
            self.offer_at(module, point, swing);
        }
    }

    pub fn offer_at(&mut self, module: Module, point: Point, swing: f32) {
        let best = &mut self.merits[point.index()].swings[module as usize];
        *best = best.max(swing);
    }

    pub fn merit(&self, played: Move) -> Merit {
        played
            .point()
            .map_or(Merit::default(), |point| self.merits[point.index()])
    }

    /// Every playable move and the pass, with the logarithm of the odds that it is the best.
    pub fn scores(&self, evaluation: &Evaluation, weights: &Weights) -> Vec<(Move, f32)> {
        let scored = |point: Point| {
            let mut score = evaluation.shape.at(point);
            let merit = &self.merits[point.index()];
            merit.for_each_term(|term, strength| score += strength * weights.term(term));
            (Move::Play(point), score)
        };
        let mut scores = Vec::with_capacity(self.playable.len() + 1);
        scores.extend(
            self.playable
                .iter()
                .map(scored)
                .chain([(Move::Pass, evaluation.pass)]),
        );
        scores
    }

    pub fn note_match(&mut self, found: &Match<'static>) {
        let (pattern, merit) = (found.pattern, &mut self.merits[found.point.index()]);
        let use_term = FIRST_USE_TERM + LEVELS * pattern.purpose as usize + pattern.level as usize;
        merit.pattern_terms |= 1 << use_term | 1 << (FIRST_SHAPE_TERM + pattern.shape as usize);
        if merit
            .pattern
            .is_none_or(|other| pattern.level < other.level)
        {
            merit.pattern = Some(pattern);
        }
    }
}
