//! A file's variations, made ready to be judged.

use super::{Finding, FindingKind};
use crate::board::{Board, Colour, IllegalMove, Move};
use crate::problem::tree::Tree;
use crate::solve::Claim;

/// Longer lines are games, not solutions. They are checked for legality alone.
const LONGEST_JUDGED: usize = 60;

/// A position that a file's variations reach.
#[derive(Default)]
pub struct Branch {
    /// Whether a right line passes through it.
    pub right: bool,
    /// Each move once, however often the file repeats it.
    pub moves: Vec<(Move, Branch)>,
}

impl Branch {
    /// The legal lines of `tree` in which the colours alternate, and a finding for each illegal move.
    pub fn read(tree: &Tree, board: Board, to_play: Colour) -> (Branch, Vec<Finding>) {
        let (mut root, mut illegal) = (Branch::default(), Vec::new());
        let mut pending = vec![(Tree::ROOT, board, Some(Vec::new()))];
        while let Some((id, mut board, mut line)) = pending.pop() {
            let node = tree.node(id);
            if let Some((colour, played)) = node.played {
                match board.play(colour, played) {
                    Ok(_) => {}
                    // The ko threat and its answer are left out, so the rest is not judged.
                    Err(IllegalMove::Ko) if node.is_forced => {
                        line = None;
                        let passed = board.play(colour, Move::Pass);
                        passed.and_then(|_| board.play(colour, played)).ok();
                    }
                    Err(_) if node.is_forced => continue,
                    Err(cause) => {
                        illegal.push(Finding {
                            kind: FindingKind::IllegalMove(cause),
                            line: tree.line(id),
                            evidence: Vec::new(),
                            outcome: None,
                        });
                        continue;
                    }
                }
                line.take_if(|line: &mut Vec<_>| {
                    node.is_disputed
                        || line.len() == LONGEST_JUDGED
                        || line.len().is_multiple_of(2) != (colour == to_play)
                });
                line.iter_mut().for_each(|line| line.push(played));
            }
            if let Some(line) = &line {
                root.reach(line).right |= node.right;
            }
            pending.extend(
                node.children
                    .iter()
                    .rev()
                    .map(|&child| (child, board, line.clone())),
            );
        }
        (root, illegal)
    }

    /// The branch at the end of `line`, which is added if need be.
    fn reach(&mut self, line: &[Move]) -> &mut Branch {
        line.iter().fold(self, |branch, &played| {
            let known = branch.moves.iter().position(|&(other, _)| other == played);
            let index = known.unwrap_or_else(|| {
                branch.moves.push((played, Branch::default()));
                branch.moves.len() - 1
            });
            &mut branch.moves[index].1
        })
    }

    pub fn find(&self, line: &[Move]) -> Option<&Branch> {
        line.iter().try_fold(self, |branch, &played| {
            let known = branch.moves.iter().find(|&&(other, _)| other == played);
            known.map(|(_, next)| next)
        })
    }

    /// Each variation to its end.
    pub fn claims(&self) -> Vec<Claim> {
        let of_move = |(played, next): &(Move, Branch)| {
            let mut claims = next.claims();
            if claims.iter().all(|it| it.is_right != next.right) {
                claims.push(Claim {
                    line: Vec::new(),
                    is_right: next.right,
                });
            }
            claims.iter_mut().for_each(|it| it.line.insert(0, *played));
            claims
        };
        self.moves.iter().flat_map(of_move).collect()
    }

    pub fn right_moves(&self) -> impl Iterator<Item = (Move, &Branch)> {
        let moves = self.moves.iter().filter(|(_, next)| next.right);
        moves.map(|(played, next)| (*played, next))
    }

    pub fn next_moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().map(|&(played, _)| played)
    }
}
