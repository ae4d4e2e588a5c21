//! Writing out the proofs behind a solution.

use super::Judge;
use crate::board::{Bitboard, Colour, Move};
use crate::problem::Solution;
use crate::problem::certificate::{
    Certificate, Claim, Omission, Play, Question, Region, Side, Vertex,
};
use crate::prove::{KoCondition, Request};

impl Judge<'_> {
    /// The certificate of `solution`, which is for the position after `line`. A move outside the region
    /// is a stone on its board, and a pass in its line.
    pub(super) fn certificate(
        &mut self,
        line: &[Move],
        solution: &Solution,
    ) -> Result<Certificate, Omission> {
        let (known, cx) = self
            .line(line)
            .filter(|_| solution.proven)
            .ok_or(Omission::Unproven)?;
        let (proof, line) = (known.proof, &known.moves);
        let (board, to_play, region) = (proof.board, proof.to_play, proof.region);
        let (prover, engine, meter) = proof.prover(cx);
        let (size, rim) = (board.size(), region.rim(&board));
        let named = |point| Vertex::of(size, point);
        let list = |points: Bitboard| points.iter().map(named).collect();
        let mut claims = Vec::new();
        for (winner, is_attacker) in [(Side::Defender, false), (Side::Attacker, true)] {
            let Some(condition) = KoCondition::to_reach(solution.outcome, is_attacker) else {
                continue;
            };
            let request = Request {
                size,
                order: &Vec::from_iter(region.points.iter().chain(rim)),
                line,
                condition,
                winner,
                first_move: (solution.best_move)
                    .filter(|_| is_attacker == proof.attacker_moves(line)),
                nodes_spent: meter.nodes,
            };
            claims.push(Claim {
                question: match condition {
                    KoCondition::KILL => Question::Kill,
                    KoCondition::SURVIVE => Question::Survive,
                    _ => Question::Live,
                },
                winner,
                frame: Region {
                    region: list(region.points),
                    rim: list(rim),
                    safe: list(region.wall(&board)),
                    friends: list(region.friends),
                    open_board: list(region.open_board & (region.points | rim)),
                    ..Region::default()
                },
                nodes: prover.write_out(engine, &request)?,
            });
        }
        Ok(Certificate {
            width: size.width() as u8,
            height: size.height() as u8,
            black: list(board.stones(Colour::Black)),
            white: list(board.stones(Colour::White)),
            to_play,
            ko: board.barred(to_play).map(named),
            after: line.iter().map(|&played| Play::of(size, played)).collect(),
            attacker: region.attacker,
            target: list(region.target),
            objective: region.objective,
            outcome: solution.outcome,
            first_move: solution.best_move.and_then(Move::point).map(named),
            claims,
        })
    }
}
