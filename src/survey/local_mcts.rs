//! A short search round one group, for the network's opinion of it.

use crate::analysis::network::Evaluation;
use crate::board::{Bitboard, Board, Colour, Move};
use crate::net::residual::Weights;
use crate::search::uct::{Position, Uct};

/// How far from the group the moves may be.
const REACH: usize = 3;
/// The network's favourite is for the whole board, so its other moves get a little more weight.
const TEMPERATURE: f32 = 1.3;
const LOG_ODDS_OF_A_PASS: f32 = -2.5;
const LEAST_LOG_ODDS_OF_A_HINT: f32 = -1.0;

/// A game in which only the target counts.
#[derive(Clone, Copy)]
pub struct LocalMcts {
    board: Board,
    to_play: Colour,
    owner: Colour,
    target: Bitboard,
    /// The prover's favourite, which is searched however it looks.
    hint: Option<Move>,
    passes: u8,
}

impl LocalMcts {
    pub fn new(board: &Board, target: Bitboard, to_play: Colour, hint: Option<Move>) -> LocalMcts {
        let is_own = target.intersects(board.stones(to_play));
        LocalMcts {
            board: *board,
            to_play,
            owner: if is_own { to_play } else { !to_play },
            target,
            hint,
            passes: 0,
        }
    }

    /// The first moves, the most visited first, each with the target's worth to its owner after it.
    pub fn search(self, visits: u32) -> Vec<(Move, f32)> {
        let mut search = Uct::new(self);
        (1..visits).for_each(|_| search.simulate());
        let sign = if self.to_play == self.owner {
            1.0
        } else {
            -1.0
        };
        let variations = search.variations().into_iter();
        variations.map(|it| (it.line[0], sign * it.value)).collect()
    }

    /// The points near the target, and the liberties of the weak strings that touch it.
    fn playable(&self) -> Bitboard {
        let (board, own) = (&self.board, self.board.stones(self.owner));
        let body = (self.target & own).flood(own);
        let touching = board.strings_through(body.adjacent() & board.stones(!self.owner));
        let liberties = touching.map(|it| board.liberties(it));
        let short = board.liberties(body).len().max(REACH);
        let near = body.spread(board.empty() | own, REACH) | body.diagonal();
        (near | Bitboard::union(liberties.filter(|it| it.len() <= short))) & board.empty()
    }

    fn moves(&self, evaluation: &Evaluation) -> Vec<(Move, f32)> {
        let is_legal = |&played: &Move| self.board.after(self.to_play, &[played]).is_ok();
        let points = self.playable() | self.hint.and_then(Move::point).into_iter().collect();
        let moves = Vec::from_iter(points.iter().map(Move::Play).filter(is_legal));
        let top = (moves.iter().map(|&it| evaluation.policy_of(it))).fold(f32::MIN, f32::max);
        let weighed = |played| {
            let log_odds = (evaluation.policy_of(played) - top) / TEMPERATURE;
            match Some(played) == self.hint {
                true => (played, log_odds.max(LEAST_LOG_ODDS_OF_A_HINT)),
                false => (played, log_odds),
            }
        };
        let pass = (Move::Pass, LOG_ODDS_OF_A_PASS);
        moves.into_iter().map(weighed).chain([pass]).collect()
    }
}

impl Position for LocalMcts {
    type Move = Move;
    const PASS: Move = Move::Pass;
    const LARGE_GAIN: f32 = 1.5;

    fn branch_out(&self) -> (f32, impl Iterator<Item = (Move, f32)>) {
        let evaluation = Evaluation::new(&Weights::built_in(), &self.board, self.to_play);
        let goes_on = self.passes < 2 && self.target.intersects(self.board.stones(self.owner));
        let moves = goes_on.then(|| self.moves(&evaluation));
        (
            evaluation.worth(self.target, self.to_play),
            moves.into_iter().flatten(),
        )
    }

    fn after(&self, played: Move) -> LocalMcts {
        let board = self.board.after(self.to_play, &[played]);
        LocalMcts {
            board: board.expect("the moves are legal"),
            to_play: !self.to_play,
            hint: None,
            passes: if played == Move::Pass {
                self.passes + 1
            } else {
                0
            },
            ..*self
        }
    }
}
