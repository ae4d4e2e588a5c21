//! Deciding when the refuted moves of a position stand for all of its moves.

use super::{ALL_VARIANTS, Game, PASS, Proof, Refutation};
use crate::board::Bits;

/// The moves of one position that have been dealt with.
#[derive(Clone, Copy)]
pub struct Cover<const N: usize> {
    /// The legal points that no refutation has answered yet.
    open: Bits<N>,
    /// The points inside the zones of all idle moves; `None` before one is refuted.
    urgent: Option<Bits<N>>,
    pass_refuted: bool,
}

impl<const N: usize> Cover<N> {
    pub fn new(moves: Bits<N>) -> Self {
        Cover {
            open: moves,
            urgent: None,
            pass_refuted: false,
        }
    }

    #[inline]
    pub fn is_open(&self, step: u16) -> bool {
        if step == PASS {
            !self.pass_refuted
        } else {
            self.open.contains(step.into())
        }
    }

    /// Takes in a refutation. An idle move that rules out nothing new loses that standing, to keep
    /// its zone out of the proof.
    #[inline]
    pub fn add(&mut self, refutation: &mut Refutation<N>) {
        self.pass_refuted |= refutation.step == PASS;
        if let Some(zone) = refutation.fails_outside {
            if self.urgent.is_some() && (self.open - zone).is_empty() {
                refutation.fails_outside = None;
            } else {
                self.urgent = Some(self.urgent.map_or(zone, |urgent| urgent & zone));
                self.open &= zone;
            }
        }
        self.open -= Bits::single(refutation.step.into());
    }

    /// The proof of the loss and the points whose moves it rests on, or else the points that are
    /// still to be tried.
    pub fn conclude<G: Game<N>>(
        &self,
        game: &G,
        state: &G::State,
        refutations: &[Refutation<N>],
    ) -> Result<(Proof<N>, Bits<N>), Bits<N>> {
        if !self.pass_refuted || (self.urgent.is_some() && !self.open.is_empty()) {
            return Err(self.open);
        }
        // With no idle move refuted, the winner answers a move outside the zone by passing, so the
        // zone must grow until every move inside it is refuted.
        let mut tried = self.urgent.unwrap_or(Bits::EMPTY);
        loop {
            let (mut zone, mut variants, mut size) = (tried, ALL_VARIANTS, 1.0);
            for refutation in refutations.iter().filter(|r| r.is_needed(tried)) {
                zone |= refutation.zone;
                variants &= refutation.variants;
                size += refutation.size;
            }
            let proof = Proof {
                size,
                ..game.loss(state, zone, tried, variants)
            };
            if self.urgent.is_some() || proof.zone == tried {
                return Ok((proof, tried));
            }
            tried = proof.zone;
            if self.open.intersects(tried) {
                return Err(self.open & tried);
            }
        }
    }
}
