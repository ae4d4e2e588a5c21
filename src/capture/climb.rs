//! Asks the AND-OR search under each ko rule, from the kindest to the prover.

use super::explore;
use super::graph::Id;
use super::question::Question;
use super::reading::{Effect, Reading};
use super::search::{Exhausted, Search};
use crate::board::{Colour, Move};

/// The prover's possible results, from the least, each with the ko rule under which it is a win.
const GRADES_OF_WIN: [Effect; 3] = [Effect::BadKo, Effect::GoodKo, Effect::Success];
/// A prover that has a ko seldom has more, and looking for it is dear.
const NARROWING_AFTER_A_KO: u8 = 2;
/// The odds of an unfinished search say little before it has had so many nodes.
const WORK_FOR_A_GUESS: u32 = 20_000;

/// Searches under one ko rule after another, until the prover wins outright or gives up.
pub fn read<Q: Question>(search: &mut Search<Q>, mover: Colour, breadth: u8) -> Reading {
    let proving = mover == search.question.prover();
    let (mut achieved, mut best_move) = (Effect::Failure, None);
    let finished = climb(search, mover, breadth, &mut achieved, &mut best_move).is_ok();
    let guess = achieved.seen_by(proving);
    Reading {
        effect: if finished { guess } else { Effect::Unknown },
        guess,
        best_move: best_move.filter(|_| guess != Effect::Failure),
        nodes: search.nodes,
    }
}

/// Raises what the prover has `achieved` step by step, so that it is of use if cut short.
fn climb<Q: Question>(
    search: &mut Search<Q>,
    mover: Colour,
    breadth: u8,
    achieved: &mut Effect,
    best_move: &mut Option<Move>,
) -> Result<(), Exhausted> {
    let proving = mover == search.question.prover();
    while let Some(&aim) = GRADES_OF_WIN.iter().find(|&&aim| aim > *achieved) {
        search.aim_at(aim);
        let root = explore::enter(search, mover, None)?;
        let breadth = match achieved {
            Effect::Failure => breadth,
            _ => breadth.saturating_sub(NARROWING_AFTER_A_KO),
        };
        let result = pursue(search, root, mover, breadth);
        let proof = search.graph.proof(root);
        let node = search.graph.node(root);
        if proving == proof.is_some() {
            *best_move = node.and_then(|node| node.best);
        }
        match proof {
            Some(proof) if proof.by_ko => *achieved = aim,
            Some(_) => *achieved = Effect::Success,
            None => {
                let is_likely = node.is_some_and(|it| it.work >= WORK_FOR_A_GUESS)
                    && prover_odds(search, root, mover) > 1.0;
                if result.is_err() && is_likely {
                    (*achieved, *best_move) = (Effect::Success, search.graph[root].best);
                }
                return result;
            }
        }
    }
    Ok(())
}

fn prover_odds<Q: Question>(search: &Search<Q>, id: Id, mover: Colour) -> f32 {
    match mover == search.question.prover() {
        true => search.graph[id].odds,
        false => search.graph[id].odds.recip(),
    }
}

/// Searches until the position is settled, or the prover's odds no longer repay the work.
pub fn pursue<Q: Question>(
    search: &mut Search<Q>,
    root: Id,
    mover: Colour,
    breadth: u8,
) -> Result<(), Exhausted> {
    let least = (-f32::from(breadth)).exp2();
    while let Some(node) = search.graph.node(root).filter(|node| !node.is_settled()) {
        if prover_odds(search, root, mover) < least * node.work as f32 {
            break;
        }
        explore::explore(search, root, mover, 1 + u64::from(node.work / 4))?;
    }
    Ok(())
}
