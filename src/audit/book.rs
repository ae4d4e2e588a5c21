//! What a file's playable variations claim, and the evidence that answers them.

use super::Finding;
use crate::board::Move;
use crate::problem::tree::Branch;
use crate::solve::{Claim, Judge, then};

const LONGEST_EVIDENCE: usize = 25;

/// Each variation to its end.
pub fn claims(branch: Branch) -> Vec<Claim> {
    let of_move = |(played, next): (Move, Branch)| {
        let (mut claims, line, is_right) = (claims(next), Vec::new(), next.right);
        if claims.iter().all(|it| it.is_right != is_right) {
            claims.push(Claim { line, is_right });
        }
        claims.iter_mut().for_each(|it| it.line.insert(0, played));
        claims
    };
    branch.moves().flat_map(of_move).collect()
}

/// Has the evidence of a fault meet the file's own moves, and plays all evidence on to its result.
pub fn complete_evidence(judge: &mut Judge, book: Branch, finding: &mut Finding) {
    let moves = |line: &[_]| Vec::from_iter(line.iter().map(|&(_, played)| played));
    let (start, proof) = (moves(&finding.line), moves(&finding.evidence));
    let Some(works) = proof.first().and_then(|_| judge.keeps(&start)) else {
        return;
    };
    let (mut line, proof, mut shown) = (start.clone(), then(&start, &proof), start.len());
    while line.len() < start.len() + LONGEST_EVIDENCE {
        let wins = line.len().is_multiple_of(2) == works;
        let given = book.find(&line).filter(|_| finding.kind.is_fault());
        let mut given = given.into_iter().flat_map(Branch::next_moves);
        let next = (given.find(|&it| judge.is_best(&line, it)))
            .or(proof
                .strip_prefix(&line[..])
                .and_then(|it| it.first().copied()))
            .or_else(|| judge.needed_move(&line))
            .or_else(|| match wins {
                // The file's last word gets an answer, even if none is needed.
                true => book
                    .find(&line)
                    .and_then(|_| Some(judge.natural_answer(&line)?.0)),
                false => judge.resistance(&line),
            });
        let Some(next) = next else { break };
        line.push(next);
        shown = if wins { line.len() } else { shown };
    }
    if shown > start.len() {
        finding.evidence = judge.mover(&start).alternating(&line[start.len()..shown]);
    }
}
