//! Life and death as a game for the proof search.

use super::estimates::NetScratch;
use super::exchange::Exchange;
use super::hints::Hints;
use super::rules::Rules;
use super::state::State;
use super::zone_table::{SolvedZone, Terms, ZoneTable};
use super::{alarms, endings, estimates, zones};
use crate::board::Bits;
use crate::net::with_bit_instructions;
use crate::search::proof::{Estimate, Game, Proof, Refutation, Step, Variants};

/// One thread's working memory for one region.
pub struct Scratch<const N: usize> {
    pub zones: ZoneTable<N>,
    pub(super) exchange: Exchange<N>,
    pub net_scratch: NetScratch,
    pub(super) hints: Hints<N>,
    /// On request, each position that the search solved, and the nodes that it took.
    pub solved: Option<Vec<(State<N>, Proof<N>, u64)>>,
}

impl<const N: usize> Game<N> for Rules<'_, N> {
    type State = State<N>;
    type Scratch = Scratch<N>;

    #[inline]
    fn key(&self, state: &State<N>) -> u64 {
        state.key(self.salt)
    }

    #[inline]
    fn variant(&self, state: &State<N>) -> Variants {
        state.condition.bit()
    }

    #[inline]
    fn moves(&self, state: &State<N>) -> Bits<N> {
        self.legal_moves(state)
    }

    #[inline]
    fn play(&self, state: &State<N>, step: Step) -> State<N> {
        self.after(state, step)
    }

    #[inline]
    fn settled(&self, state: &State<N>, scratch: &mut Scratch<N>) -> Option<Proof<N>> {
        let ending = with_bit_instructions(
            #[inline(always)]
            || endings::ending(self, state),
        );
        ending.or_else(|| {
            let troubling = alarms::trouble(self, state);
            Some(scratch.zones.find(state, self.origin, troubling)?.0)
        })
    }

    fn wins_repetition(&self, state: &State<N>) -> bool {
        state.mover() == state.patient_side()
    }

    #[inline]
    fn estimate(
        &self,
        state: &State<N>,
        moves: Bits<N>,
        scratch: &mut Scratch<N>,
        out: &mut Estimate,
    ) {
        with_bit_instructions(
            #[inline(always)]
            || estimates::guess(self, state, moves, &mut scratch.net_scratch, out),
        );
        scratch.hints.apply(state, moves, out);
    }

    #[inline]
    fn win(&self, state: &State<N>, step: Step, after: &Proof<N>) -> Proof<N> {
        zones::winning_proof(self, state, step, after)
    }

    #[inline]
    fn refutation(&self, state: &State<N>, step: Step, after: &Proof<N>) -> Refutation<N> {
        zones::refute(self, state, step, after)
    }

    #[inline]
    fn loss(
        &self,
        state: &State<N>,
        zone: Bits<N>,
        tried: Bits<N>,
        variants: Variants,
    ) -> Proof<N> {
        zones::losing_proof(self, state, zone, tried, variants)
    }

    #[inline]
    fn learn(
        &self,
        state: &State<N>,
        proof: &Proof<N>,
        work: u64,
        costs: impl Iterator<Item = (Step, u8)> + Clone,
        scratch: &mut Scratch<N>,
    ) {
        if let Some(won) = proof.step {
            let weights = costs.map(|(step, cost)| (step, estimates::relative_chance(cost)));
            (scratch.net_scratch.history).reinforce(self, state, won, weights);
        }
        if work > 1 && proof.zone != Bits::ALL {
            let terms = Terms {
                leans_on_exits: self.leans_on_exits(state, proof),
                tolerated: alarms::tolerated(self, state, proof.zone),
                tag: 0,
            };
            let pattern = SolvedZone::of(state, self.origin, proof, terms);
            scratch.zones.add(pattern);
            (scratch.exchange).trade(pattern, work, &mut scratch.zones);
        }

        if let Some(solved) = &mut scratch.solved
            && state.passes == 0
        {
            solved.push((*state, *proof, work));
        }
    }
}
