//! Reading a finished proof, move by move. No outcome rests on it.

use super::Judge;
use super::context::SearchContext;
use super::judge::then;
use super::region_proof::RegionProof;
use crate::board::Move;
use crate::framing::Region;
use crate::prove::{Answer, KoCondition};

/// The proof after one line. Each `sequel` follows that line, within its region.
pub struct ProofWalk<'j, 'a> {
    cx: &'j mut SearchContext<'a>,
    proof: RegionProof,
    opening: Vec<Move>,
    /// No search takes the meter's nodes past this.
    ceiling: u64,
}

impl<'a> Judge<'a> {
    /// A walk whose searches cost at most so many `nodes` in all.
    pub(crate) fn walk(&mut self, line: &[Move], nodes: u64) -> Option<ProofWalk<'_, 'a>> {
        let (known, cx) = self.line(line)?;
        Some(ProofWalk {
            proof: known.proof,
            opening: known.moves.clone(),
            ceiling: cx.meter.nodes + nodes,
            cx,
        })
    }
}

impl ProofWalk<'_, '_> {
    pub fn region(&self) -> &Region {
        &self.proof.region
    }

    /// The legal moves with their chances, the most natural first.
    pub fn natural(&mut self, sequel: &[Move]) -> Vec<(Move, f32)> {
        (self.proof).natural_moves(self.cx, &then(&self.opening, sequel))
    }

    /// The answer, if it is known or so many `nodes` find it.
    pub fn answer(&mut self, sequel: &[Move], asked: KoCondition, nodes: u64) -> Option<Answer> {
        let line = then(&self.opening, sequel);
        let asked = asked.running(asked.may_run && !self.proof.is_given);
        let nodes = nodes.min(self.ceiling.saturating_sub(self.cx.meter.nodes));
        self.proof.probe(self.cx, &line, asked).or_else(|| {
            (nodes > 0).then(|| self.proof.prove_untested(self.cx, &line, asked, nodes).ok())?
        })
    }
}
