//! Of the moves that work, the one that a player would choose.

use super::{LocalMcts, Surveyor, Verdict};
use crate::analysis::network::Evaluation;
use crate::board::{Bitboard, Board, Colour, Move, Point, Symmetry};
use crate::capture::{Effect, Effort, Reading};
use crate::net::residual::Weights;

const MOVES_TRIED: usize = 3;

impl Surveyor {
    /// What `mover` achieves in connecting two stones of one colour, or in cutting them if they are
    /// the opponent's.
    pub fn link(
        &mut self,
        board: &Board,
        [a, b]: [Point; 2],
        mover: Colour,
        effort: Effort,
    ) -> Reading {
        let mut read = |board: &Board, mover, effort| match board.at(a) == Some(mover) {
            true => self.reader.connect(board, a, b, effort),
            false => self.reader.disconnect(board, a, b, effort),
        };
        let found = read(board, mover, effort);
        let Some(first) = found
            .best_move
            .and_then(Move::point)
            .filter(|_| found.guess == Effect::Success)
        else {
            return found;
        };
        // A forcing move elsewhere may work too, and only puts the question off.
        let is_between = |point: &Point| {
            let spans = |of: fn(Point) -> usize| {
                (of(a).min(of(b))..=of(a).max(of(b))).contains(&of(*point))
            };
            spans(Point::x) && spans(Point::y)
        };
        let between = board.empty().iter().filter(is_between).collect();
        let likelier = by_looks(board, mover, between).take_while(|&it| it != first);
        let nodes = effort.nodes / MOVES_TRIED as u64;
        let works = |&played: &Move| {
            let after = board
                .after(mover, &[played])
                .ok()
                .filter(|it| it.at(a).and(it.at(b)).is_some());
            after.is_some_and(|after| {
                read(&after, !mover, Effort { nodes, ..effort }).effect == Effect::Failure
            })
        };
        let best_move = likelier.take(MOVES_TRIED).map(Move::Play).find(works);
        Reading {
            best_move: best_move.or(found.best_move),
            ..found
        }
    }
}

/// The `points`, the likeliest move first.
fn by_looks(board: &Board, mover: Colour, points: Bitboard) -> impl Iterator<Item = Point> {
    let view = |symmetry| Evaluation::turned(&Weights::built_in(), board, mover, symmetry).shape;
    let views = Vec::from_iter(Symmetry::all().map(view));
    let look = |point| views.iter().map(|view| view.at(point)).sum::<f32>();
    let mut points = Vec::from_iter(points);
    points.sort_by(|&a, &b| look(b).total_cmp(&look(a)));
    points.into_iter()
}

impl Verdict {
    /// The reading for one who has asked for a move. Where none is thought to be needed but that is
    /// not proven, it has the move that would make surest.
    pub fn advice(&self, board: &Board, mover: Colour, visits: u32) -> Reading {
        let reading = self.reading(mover);
        if reading.guess == Effect::Failure
            || reading.best_move.is_some()
            || self.status(!mover).is_proven()
        {
            return reading;
        }
        let moves = LocalMcts::new(board, self.stones, mover, None).search(visits);
        let best_move = moves
            .into_iter()
            .map(|it| it.0)
            .find(|&it| it != Move::Pass);
        Reading {
            best_move,
            ..reading
        }
    }
}
