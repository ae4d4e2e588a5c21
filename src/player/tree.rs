//! The game as both searches see it.

use smallvec::SmallVec;

use super::proofs::Proofs;
use super::{Question, Restriction, Settings, modules};
use crate::board::{Board, Colour, Game, Move, Size};
use crate::hashing::{FastSet, mix};
use crate::judge::Outlook;
use crate::search::alphabeta::{Appraisal, Edge, Position, Value};
use crate::search::uct;

/// Alpha-beta counts in hundredths of a point.
pub const POINT: f32 = 100.0;
/// The points that a move must gain for each factor of e by which it looks unlikely.
const SCEPTICISM: f32 = 0.7;

/// Below the first move, moves that look less likely than this are not searched. Beyond 9×9 the
/// bar rises, since there a position costs more and many more moves look nearly as good as the best.
fn least_log_odds(size: Size) -> f32 {
    let side = ((size.width() * size.height()) as f32).sqrt();
    -4.0 * 9.0 / side.max(9.0)
}

/// A move, with the logarithm of its odds against the move that looks best.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub played: Move,
    pub log_odds: f32,
}

pub type Candidates = SmallVec<[Candidate; 8]>;

/// What stays the same throughout one search.
pub struct Tree<'a> {
    pub settings: &'a Settings,
    pub proofs: Proofs,
    pub first_moves: Candidates,
    game: &'a Game,
    to_play: Colour,
    restrictions: &'a [Restriction],
    /// The positions that superko forbids. Repetitions within a line are left to its depth.
    seen: FastSet<u64>,
}

impl<'a> Tree<'a> {
    pub fn new(settings: &'a Settings, question: Question<'a>) -> Tree<'a> {
        let game = question.game;
        Tree {
            settings,
            proofs: Proofs::default(),
            first_moves: Candidates::new(),
            game,
            to_play: question.colour,
            restrictions: question.restrictions,
            seen: game
                .earlier()
                .iter()
                .chain([game.board()])
                .map(Board::hash)
                .collect(),
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            tree: self,
            board: *self.game.board(),
            to_play: self.to_play,
            passes: u8::from(self.game.moves().last() == Some(&(!self.to_play, Move::Pass))),
            depth: 0,
        }
    }

    /// The best legal moves among `scores`, the best first: at most the search's width, and none
    /// whose log odds are below `least`.
    pub fn best(
        &self,
        outlook: &Outlook,
        mut scores: Vec<(Move, f32)>,
        least: f32,
        depth: u8,
    ) -> Candidates {
        scores.retain(|it| Restriction::permit(self.restrictions, outlook.to_play, it.0, depth));
        let mut best = Candidates::new();
        let mut top = None;
        while best.len() < self.settings.width {
            let next = (0..scores.len()).max_by(|&a, &b| scores[a].1.total_cmp(&scores[b].1));
            let Some((played, score)) = next.map(|at| scores.swap_remove(at)) else {
                break;
            };
            let mut after = *outlook.board();
            let is_new =
                after.play(outlook.to_play, played).is_ok() && !self.seen.contains(&after.hash());
            if is_new || played == Move::Pass {
                let log_odds = score - *top.get_or_insert(score);
                if log_odds < least {
                    break;
                }
                best.push(Candidate { played, log_odds });
            }
        }
        best
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree<'a>,
    board: Board,
    to_play: Colour,
    passes: u8,
    depth: u8,
}

impl Node<'_> {
    /// The lead of the side to play before komi, and the moves worth a search.
    pub fn expand(&self, with_moves: bool) -> (f32, Candidates) {
        let Tree {
            settings, proofs, ..
        } = self.tree;
        let mut outlook = Outlook::new(&settings.weights, &self.board, self.to_play);
        let moves = if self.depth == 0 {
            self.tree.first_moves.clone()
        } else if with_moves && self.passes < 2 {
            let scores = modules::propose(&outlook).scores(&outlook, &settings.weights);
            self.tree.best(
                &outlook,
                scores,
                least_log_odds(self.board.size()),
                self.depth,
            )
        } else {
            Candidates::new()
        };
        proofs.overrule(&mut outlook);
        (settings.evaluation.lead(&outlook), moves)
    }
}

impl uct::Position for Node<'_> {
    type Move = Move;
    const PASS: Move = Move::Pass;
    const LARGE_GAIN: f32 = 8.0;

    fn branch_out(&self) -> (f32, impl Iterator<Item = (Move, f32)>) {
        let (lead, moves) = self.expand(true);
        (lead, moves.into_iter().map(|it| (it.played, it.log_odds)))
    }

    fn after(&self, played: Move) -> Self {
        Position::after(self, played)
    }
}

impl Position for Node<'_> {
    type Move = Move;

    fn key(&self) -> u64 {
        let ko = self
            .board
            .ko()
            .map_or(0, |(point, _)| 1 + point.index() as u64);
        let state = [
            self.to_play as u64,
            self.passes.into(),
            (self.depth == 0).into(),
        ];
        mix(self.board.hash()) ^ mix(state.into_iter().fold(ko, |all, part| all << 2 | part))
    }

    fn appraise(&self, with_moves: bool) -> Appraisal<Move> {
        let (lead, moves) = self.expand(with_moves);
        // Among hundreds of leaves some are overrated, mostly those behind odd moves. So a move
        // pays for looking unlikely, and must show a real gain to be preferred.
        let edge = |candidate: &Candidate| Edge {
            played: candidate.played,
            cost: (-candidate.log_odds * SCEPTICISM * POINT) as Value,
        };
        Appraisal {
            value: (lead * POINT) as Value,
            edges: moves.iter().map(edge).collect(),
        }
    }

    fn after(&self, played: Move) -> Self {
        let mut next = Node {
            to_play: !self.to_play,
            passes: if played == Move::Pass {
                self.passes + 1
            } else {
                0
            },
            depth: self.depth.saturating_add(1),
            ..*self
        };
        next.board
            .play(self.to_play, played)
            .expect("candidates are legal");
        next
    }
}
