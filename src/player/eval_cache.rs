//! What the network and the modules have said of positions, kept from one search to the next.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::{Weights, modules};
use crate::analysis::network::Evaluation;
use crate::board::{Board, Colour, Move, Point, Symmetry};
use crate::hashing::{FastMap, mix};

/// What one generation may hold. There are two.
const MOST_BYTES: usize = 24 << 20;

pub struct CachedEval {
    /// Of the side to play, before komi.
    pub lead: f32,
    /// The points that are undecided.
    pub doubt: f32,
    /// Every playable move, with the logarithm of its odds.
    pub scores: Box<[(Move, f32)]>,
    /// Each point's worth to the side to play, in reading order.
    owners: Box<[f32]>,
    width: usize,
}

impl CachedEval {
    fn new(weights: &Weights, evaluation: &Evaluation) -> CachedEval {
        let board = evaluation.board();
        CachedEval {
            lead: evaluation.lead(),
            doubt: evaluation.doubt(board.points()),
            scores: modules::propose(evaluation)
                .scores(evaluation, weights)
                .into(),
            owners: (board
                .points()
                .iter()
                .map(|point| evaluation.owner.at(point)))
            .collect(),
            width: board.size().width(),
        }
    }

    pub fn owner(&self, point: Point) -> f32 {
        self.owners[point.y() * self.width + point.x()]
    }

    fn bytes(&self) -> usize {
        size_of::<CachedEval>() + size_of_val(&*self.scores) + size_of_val(&*self.owners)
    }
}

#[derive(Default)]
struct Generations {
    young: FastMap<u64, Arc<CachedEval>>,
    old: FastMap<u64, Arc<CachedEval>>,
    young_bytes: usize,
}

/// They hold for one set of weights. Those not asked for during two generations are forgotten.
#[derive(Default)]
pub struct EvalCache {
    known: Mutex<Generations>,
    view: OnceLock<Symmetry>,
}

/// It tells apart all that the network sees.
pub fn key(board: &Board, to_play: Colour) -> u64 {
    let ko = board.barred(to_play).map_or(0, |point| 1 + point.index());
    let parts = [
        board.size().width(),
        board.size().height(),
        to_play as usize,
        ko,
    ];
    mix(board.hash())
        ^ mix(parts
            .into_iter()
            .fold(0, |all, part| all << 16 | part as u64))
}

impl EvalCache {
    fn lock(&self) -> MutexGuard<'_, Generations> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has the network see all boards turned, unless a view has been chosen before. Its errors differ with
    /// the view, and so do the games. One view serves a whole search, since like errors cancel out.
    pub fn turn_to(&self, view: Symmetry) {
        self.view.get_or_init(|| view);
    }

    pub fn evaluation(&self, weights: &Weights, board: &Board, to_play: Colour) -> Evaluation {
        let view = self.view.get().copied().unwrap_or(Symmetry::IDENTITY);
        Evaluation::turned(weights, board, to_play, view)
    }

    pub fn of(&self, weights: &Weights, board: &Board, to_play: Colour) -> Arc<CachedEval> {
        let key = key(board, to_play);
        let old = {
            let mut known = self.lock();
            if let Some(eval) = known.young.get(&key) {
                return eval.clone();
            }
            known.old.remove(&key)
        };
        let judge = || CachedEval::new(weights, &self.evaluation(weights, board, to_play));
        let eval = old.unwrap_or_else(|| judge().into());
        let mut known = self.lock();
        if known.young_bytes > MOST_BYTES {
            (known.old, known.young_bytes) = (std::mem::take(&mut known.young), 0);
        }
        known.young_bytes += eval.bytes();
        known.young.insert(key, eval.clone());
        eval
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;

    #[test]
    fn a_position_is_judged_once_and_not_taken_for_another() {
        let (eval_cache, weights) = (EvalCache::default(), Weights::zeros());
        let of = |side, colour| {
            eval_cache.of(
                &weights,
                &Board::new(Size::new(side, side).unwrap()),
                colour,
            )
        };
        let first = of(5, Colour::Black);
        assert!(Arc::ptr_eq(&first, &of(5, Colour::Black)));
        assert!(!Arc::ptr_eq(&first, &of(5, Colour::White)));
        assert_eq!(of(6, Colour::Black).scores.len(), 37);
    }
}
