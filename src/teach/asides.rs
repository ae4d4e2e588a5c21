//! Answering every move that a pupil could try along a right line.

use std::collections::VecDeque;

use super::ruling::{Ruling, Verdict};
use crate::audit::patience;
use crate::board::{Bitboard, Board, Move};
use crate::format::figure::Diagram;
use crate::problem::Solution;
use crate::problem::tree::{Branch, Tree};
use crate::solve::{Judge, then};

/// The least that the verdict on a first move may cost, that on a second, and that on a later one.
const NODES_A_MOVE: [u64; 3] = [54_000, 18_000, 6000];
/// Most moves need no more than this, and have it before a hard one can use up the ration.
const NODES_A_GLANCE: u64 = 400;
/// The first turn may cost so many of the tree's rations, its other turns so many, and those off it
/// so many.
const RATIONS: [u64; 3] = [8, 4, 1];
/// A move that works and is not in the tree is played out, unless so many such moves have led to
/// it, or so many others have been played out. Then it ends the problem.
const MOST_DETOURS: usize = 2;
const MOST_TURNS_OFF_THE_TREE: usize = 16;
/// With more points than this between its stones, a position is a game and not a diagram.
const LARGEST_DIAGRAM: usize = 200;

/// Says whether the budget was enough for the turns of the tree.
pub fn add(
    judge: &mut Judge,
    solution: &Solution,
    tree: &mut Tree,
    asks_status: bool,
    ration: u64,
) -> bool {
    let (first, sight) = (
        tree.len(),
        in_sight(judge.problem().board(), solution, tree),
    );
    let moves = |it: Branch| Vec::from_iter(tree.line(it.id).iter().map(|it| it.1));
    let turns = (tree.branches()).filter(|it| it.right && it.right_moves().next().is_some());
    let mut turns = Vec::from_iter(turns.map(moves).chain([Vec::new()]));
    turns.retain(|it| it.len() % 2 == 0);
    turns.sort_by_key(Vec::len);
    let mut asides = Asides {
        judge,
        solution,
        tree,
        sight,
        detours: VecDeque::new(),
        guesses: Vec::new(),
    };
    let mut answers = Vec::new();
    for (turns, rations) in [&turns[..1], &turns[1..]].into_iter().zip(RATIONS) {
        asides.judge.ration(rations * ration);
        answers.extend(asides.answers(turns));
    }
    let complete = answers.iter().all(|it| it.1.verdict != Verdict::Unknown);
    asides.write(answers, 1);
    if !asks_status {
        asides.judge.ration(RATIONS[2] * ration);
        asides.follow_detours();
    }
    let (player, guesses) = (solution.to_play, asides.guesses);
    let first_guess = tree.len();
    (guesses.iter()).for_each(|it| tree.add_line(&player.alternating(it), false, None));
    (first_guess..tree.len()).for_each(|id| tree.node_mut(id).is_proven = false);
    (first..tree.len()).for_each(|id| tree.node_mut(id).is_aside = true);
    complete
}

/// Adds the move that ends `line`, if it has a verdict: a wrong one with its refutation, and the end
/// of a line with its reason.
pub(super) fn write(judge: &mut Judge, tree: &mut Tree, line: &[Move], ruling: &Ruling) {
    let end = match ruling.verdict {
        Verdict::Open | Verdict::Unknown => return,
        Verdict::Wrong => then(line, &ruling.answer),
        Verdict::Right | Verdict::Solved => line.to_vec(),
    };
    let (player, right) = (judge.mover(&[]), ruling.verdict != Verdict::Wrong);
    let outcome = judge.with_patience(0, |it| it.outcome(line));
    tree.add_line(&player.alternating(line), right, outcome);
    tree.add_line(&player.alternating(&end), right, None);
    if let Some(id) = tree.root().find(&end).map(|it| it.id) {
        tree.node_mut(id).why.clone_from(&ruling.why);
    }
}

/// The rectangle that a page shows: all of a diagram, or the fight of a game.
fn in_sight(board: &Board, solution: &Solution, tree: &Tree) -> Bitboard {
    let shown = tree.branches().filter(|it| !it.is_aside);
    let moves = shown.filter_map(|it| it.played?.1.point()).collect();
    view_of(board, solution.target | solution.region, moves)
}

/// The same for any `fight`, with some `moves` that must be seen.
pub fn view_of(board: &Board, fight: Bitboard, moves: Bitboard) -> Bitboard {
    let round = |points: Bitboard| {
        let mut diagram = Diagram::new(board);
        diagram.crop(points | moves);
        let (columns, rows) = (diagram.columns(), diagram.rows());
        (board.points()).filter(|it| columns.contains(&it.x()) && rows.contains(&it.y()))
    };
    let whole = round(board.occupied() | fight);
    match whole.len() > LARGEST_DIAGRAM && !fight.is_empty() {
        true => round(fight.spread(board.points(), 1)),
        false => whole,
    }
}

/// Whether more nodes could add to it.
fn may_change(ruling: &Ruling) -> bool {
    matches!(ruling.verdict, Verdict::Unknown | Verdict::Right) || ruling.why.is_none()
}

fn nodes_for(solution: &Solution, line: &[Move]) -> u64 {
    patience(
        solution,
        NODES_A_MOVE[(line.len() / 2).min(NODES_A_MOVE.len() - 1)],
    )
}

struct Asides<'a, 'b> {
    judge: &'b mut Judge<'a>,
    solution: &'b Solution,
    tree: &'b mut Tree,
    sight: Bitboard,
    /// Right lines whose last move, a reply, is not written yet; each with its moves off the tree.
    detours: VecDeque<(Vec<Move>, usize)>,
    /// Lines that are not proven, each with a natural reply. They are written last.
    guesses: Vec<Vec<Move>>,
}

impl Asides<'_, '_> {
    /// The ruling on each move in sight after each of the `turns`, but for those of the tree.
    fn answers(&mut self, turns: &[Vec<Move>]) -> Vec<(Vec<Move>, Ruling)> {
        let mut lines = Vec::new();
        for turn in turns {
            let known = self.tree.root().find(turn);
            let is_wanted = |&played: &Move| {
                played.point().is_none_or(|it| self.sight.contains(it))
                    && known.and_then(|it| it.find(&[played])).is_none()
            };
            let moves = self.judge.legal_moves(turn).into_iter().filter(is_wanted);
            lines.extend(moves.map(|it| then(turn, &[it])));
        }
        // A stone outside the region needs a prover of its own, which then serves for every turn.
        let outside = |line: &Vec<Move>| {
            line.last()?
                .point()
                .filter(|&it| !self.solution.region.contains(it))
        };
        lines.sort_by_key(outside);
        let mut rulings = vec![None; lines.len()];
        let mut rule_on_the_rest = |judge: &mut Judge| {
            for (line, ruling) in lines.iter().zip(&mut rulings) {
                if ruling.as_ref().is_none_or(may_change) {
                    let nodes = nodes_for(self.solution, line);
                    *ruling = Some(judge.with_patience(nodes, |it| it.ruling(line)));
                }
            }
        };
        let most = nodes_for(self.solution, turns.first().map_or(&[], |it| it));
        for nodes in [NODES_A_GLANCE, most] {
            (self.judge).with_patience(nodes, |it| it.in_rounds(&mut rule_on_the_rest));
        }
        Vec::from_iter(lines.into_iter().zip(rulings.into_iter().flatten()))
    }

    fn write(&mut self, answers: Vec<(Vec<Move>, Ruling)>, detours: usize) {
        for (line, ruling) in answers {
            write(self.judge, self.tree, &line, &ruling);
            if ruling.verdict == Verdict::Unknown {
                self.guesses.push(then(&line, &ruling.answer));
            }
            if ruling.verdict == Verdict::Right
                && !ruling.answer.is_empty()
                && detours <= MOST_DETOURS
            {
                (self.detours).push_back((then(&line, &ruling.answer), detours));
            }
        }
    }

    /// A reply is written only if it ends the line, or if the pupil can go on after it.
    fn follow_detours(&mut self) {
        for _ in 0..MOST_TURNS_OFF_THE_TREE {
            let Some((line, detours)) = self.detours.pop_front() else {
                return;
            };
            let nodes = nodes_for(self.solution, &line);
            let ruling = self.judge.with_patience(nodes, |it| it.ruling(&line));
            if ruling.verdict == Verdict::Solved {
                write(self.judge, self.tree, &line, &ruling);
                continue;
            }
            let answers = self.answers(std::slice::from_ref(&line));
            let has = |verdict| answers.iter().any(|it| it.1.verdict == verdict);
            // A first move that only forces must not pass for a solution.
            let is_answered = line.len() == 2 || !has(Verdict::Unknown);
            if ruling.verdict == Verdict::Right
                && is_answered
                && (has(Verdict::Right) || has(Verdict::Solved))
            {
                write(self.judge, self.tree, &line, &ruling);
                self.write(answers, detours + 1);
            }
        }
    }
}
