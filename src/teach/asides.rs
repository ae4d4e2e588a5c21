//! Answering every move that a pupil could try along a right line.

use std::collections::VecDeque;

use crate::audit::{NODES_FOR_A_REMARK, patience};
use crate::board::{Bitboard, Board, Move};
use crate::format::figure::Diagram;
use crate::problem::tree::{Branch, Tree};
use crate::problem::{Outcome, Solution};
use crate::solve::{Judge, then};

/// The least that a first move in the region may cost. Others get what a remark does.
const NODES_A_FIRST_MOVE: u64 = 30_000;
/// A move that works is played out unless so many others off the tree have led to it, or the
/// asides have so many steps.
const MOST_DETOURS: usize = 2;
const AMPLE: usize = 500;
/// How many steps from the region a first move is answered.
const SIGHT: usize = 10;

/// Says whether the `ration` was enough for the moves in the region.
pub fn add(
    judge: &mut Judge,
    solution: &Solution,
    tree: &mut Tree,
    asks_status: bool,
    ration: u64,
) -> bool {
    let (first, player) = (tree.len(), solution.to_play);
    let moves = |it: Branch| Vec::from_iter(tree.line(it.id).iter().map(|it| it.1));
    let lines = tree.branches().filter(|it| it.right).map(moves);
    let mut lines = Vec::from_iter(lines.filter(|it| it.len() % 2 == 0).chain([Vec::new()]));
    lines.sort_by_key(Vec::len);
    let mut turns = VecDeque::from_iter(lines.into_iter().map(|line| (line, 0)));
    // A turn that has been promised must be answered, so each counts before it is written.
    let (mut promised, mut complete) = (0, true);
    // The first moves outside the region come last, and starve no others.
    let mut outside = Some(in_sight(judge.problem().board(), solution) - solution.region);
    judge.ration(ration);
    loop {
        let (line, detours, moves) = match (turns.pop_front(), outside) {
            (Some((line, detours)), _) => {
                (line.clone(), detours, judge.candidates(&line, usize::MAX))
            }
            (None, Some(points)) => {
                (outside, complete) = (None, !judge.is_spent());
                judge.ration(ration);
                // The far ones first, which the proof of the pass refutes.
                let mut moves = Vec::from_iter(points.iter().map(Move::Play));
                let near = solution.region.spread(judge.problem().board().points(), 2);
                moves.sort_by_key(|it| it.point().is_some_and(|it| near.contains(it)));
                (Vec::new(), MOST_DETOURS, moves)
            }
            (None, None) => break,
        };
        let least =
            [NODES_FOR_A_REMARK, NODES_A_FIRST_MOVE][usize::from(line.is_empty() && detours == 0)];
        let known = Vec::from_iter(
            tree.root()
                .find(&line)
                .into_iter()
                .flat_map(Branch::next_moves),
        );
        for &played in moves.iter().filter(|it| !known.contains(it)) {
            let line = then(&line, &[played]);
            let has_room = line.len() == 1 || detours < MOST_DETOURS && promised < AMPLE;
            let reply = judge.with_patience(patience(solution, least), |judge| {
                let works = write_move(judge, tree, &line)? && !asks_status;
                (works && has_room).then(|| judge.resistance(&line))?
            });
            if let Some(reply) = reply {
                let line = then(&line, &[reply]);
                tree.add_line(&player.alternating(&line), true, None);
                turns.push_back((line, detours + 1));
                promised += 2 * moves.len();
            }
        }
    }
    (first..tree.len()).for_each(|id| tree.node_mut(id).is_aside = true);
    complete
}

/// The points that a page shows, and that are near enough to the fight to be tried.
fn in_sight(board: &Board, solution: &Solution) -> Bitboard {
    let mut diagram = Diagram::new(board);
    diagram.crop((board.occupied() | solution.region).spread(board.points(), 1));
    let (columns, rows) = (diagram.columns(), diagram.rows());
    let near = solution.region.spread(board.points(), SIGHT) & board.empty();
    near.filter(|it| columns.contains(&it.x()) && rows.contains(&it.y()))
}

/// Adds the move that ends `line` if it can be judged, with its refutation. Says whether it works.
fn write_move(judge: &mut Judge, tree: &mut Tree, line: &[Move]) -> Option<bool> {
    let is_hopeless = judge.outcome(&[])? == Outcome::best_for(!judge.attacker_moves(&[]));
    let keeps = judge.keeps(line)? && !is_hopeless;
    let player = judge.mover(&[]);
    tree.add_line(&player.alternating(line), keeps, judge.outcome(line));
    if !keeps {
        let refuted = then(line, &[judge.refuting_move(line)]);
        if judge.board_after(&refuted).is_some() {
            tree.add_line(&player.alternating(&refuted), false, None);
        }
    }
    Some(keeps)
}
