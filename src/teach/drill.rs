//! A game's mistake as a problem to be played out.

use super::ruling::Verdict;
use super::{ProvenLines, asides};
use crate::problem::Solution;
use crate::problem::tree::Tree;
use crate::review::{DEFAULT_NODES, Mistake};
use crate::solve::{Judge, Solver, then};

/// To play a mistake out may cost so many times what one question about it did.
const SHARE: f64 = 6.0;
/// And to answer all the other moves, so many times.
const SHARE_OF_ASIDES: f64 = 16.0;

/// `None` unless the mistake is a loss that is proven again, with its player to begin.
pub fn judge<'a>(solver: &'a mut Solver, mistake: &Mistake) -> Option<Judge<'a>> {
    let (neighbours, budget) = mistake.basis()?;
    let mut judge = solver.judge_among(&mistake.problem(), neighbours, budget.scaled(SHARE))?;
    let is_posed = judge.outcome(&[]) == Some(mistake.before)
        && judge.keeps(&[mistake.turn.played]) == Some(false)
        && judge.keeps(&[mistake.better()]) == Some(true);
    is_posed.then_some(judge)
}

/// The better move and the move of the game, each played out, and an answer to every other.
pub fn lines(solver: &mut Solver, mistake: &Mistake) -> Option<(Solution, ProvenLines)> {
    let judge = &mut judge(solver, mistake)?;
    let (solution, mut tree) = (judge.solution(&[]).ok()?, Tree::new(Tree::ROOT));
    for first in [mistake.better(), mistake.turn.played] {
        let mut line = vec![first];
        loop {
            let ruling = judge.ruling(&line);
            asides::write(judge, &mut tree, &line, &ruling);
            let next = match line.len() % 2 {
                _ if ruling.verdict != Verdict::Right => None,
                0 => judge.resistance(&line),
                _ => ruling.answer.first().copied(),
            };
            let Some(next) = next else { break };
            line = then(&line, &[next]);
        }
    }
    let budget = mistake.basis()?.1;
    let ration = (judge.meter().nodes).max(budget.nodes.unwrap_or(DEFAULT_NODES));
    judge.renew(budget.scaled(SHARE_OF_ASIDES));
    // The refutation of a pass serves for every move that is beside the point.
    judge.is_settled(&[]);
    let proven = ProvenLines {
        complete: asides::add(judge, &solution, &mut tree, false, ration),
        tree,
        goal: (solution.goal, solution.outcome),
        asks_status: false,
        differs: false,
    };
    Some((solution, proven))
}
