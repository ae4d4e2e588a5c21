//! Answering every move that a pupil could try along a right line.

use std::collections::VecDeque;

use super::judge::{Judge, NODES_FOR_A_REMARK, then};
use super::tree::SolutionTree;
use crate::board::Move;

/// The least that a first move may cost. Later ones get what a remark does.
const NODES_A_FIRST_MOVE: u64 = 30_000;
/// A move that works is played out unless so many others off the tree have led to it, or the
/// asides have so many steps.
const MOST_DETOURS: usize = 2;
const AMPLE: usize = 500;

pub fn add(judge: &mut Judge, tree: &mut SolutionTree) {
    let first = tree.steps().len();
    tree.first_aside = Some(first);
    judge.ration();
    let lines = (0..first)
        .filter(|&id| tree.steps()[id].right)
        .map(|id| tree.line(id));
    let mut lines = Vec::from_iter(lines.filter(|it| it.len() % 2 == 0).chain([Vec::new()]));
    lines.sort_by_key(Vec::len);
    let mut turns = VecDeque::from_iter(lines.into_iter().map(|line| (line, 0)));
    // A turn that has been promised must be answered, so each counts before it is written.
    let mut promised = 0;
    while let Some((line, detours)) = turns.pop_front() {
        judge.set_patience(if line.is_empty() {
            NODES_A_FIRST_MOVE
        } else {
            NODES_FOR_A_REMARK
        });
        let known = tree.moves_after(&line);
        let natural = judge.natural(&line, usize::MAX).into_iter().map(|it| it.0);
        // The pass goes first, since its refutation serves for every move that is beside the point.
        let moves = Vec::from_iter([Move::Pass].into_iter().chain(natural));
        for &played in moves.iter().filter(|it| !known.contains(it)) {
            let line = then(&line, &[played]);
            if !write_move(judge, tree, &line) || tree.asks_status {
                continue;
            }
            let has_room = line.len() == 1 || detours < MOST_DETOURS && promised < AMPLE;
            if let Some(reply) = has_room.then(|| judge.threatening_reply(&line)).flatten() {
                let line = then(&line, &[reply]);
                tree.add(&line, true, None);
                turns.push_back((line, detours + 1));
                promised += 2 * moves.len();
            }
        }
    }
    tree.complete &= judge.has_had_enough();
}

/// Adds the move that ends `line` if it can be judged, with its refutation. Says whether it works.
fn write_move(judge: &mut Judge, tree: &mut SolutionTree, line: &[Move]) -> bool {
    let keeps = match judge.board_after(line) {
        None => None,
        Some(_) if judge.is_hopeless() => Some(false),
        Some(_) => judge.keeps(line, &[]),
    };
    let Some(keeps) = keeps else {
        return false;
    };
    let status = judge.status(line);
    tree.add(line, keeps, status.map(|it| it.0));
    if !keeps {
        let reply = status.map_or_else(|| judge.study.winning_move(line), |it| it.1);
        let refuted = then(line, &[reply.unwrap_or(Move::Pass)]);
        if (reply.is_some() || status.is_some()) && judge.board_after(&refuted).is_some() {
            tree.add(&refuted, false, None);
        }
    }
    keeps
}
