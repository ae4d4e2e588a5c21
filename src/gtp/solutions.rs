//! The solver's moves and lines in the largest fight of a position, for a GUI to show.

use crate::board::{Colour, Game, Move};
use crate::problem::Outcome;
use crate::search::Budget;
use crate::solve::then;
use crate::survey::{Scope, Surveyor};

const NODES: u64 = 150_000;
const MOST_MOVES: usize = 8;
/// Fewer stones are tactics, and no problem of life and death.
const FEWEST_STONES: usize = 3;

/// A first move with its proven sequel.
pub struct Line {
    pub moves: Vec<Move>,
    /// From 0 for the mover's worst outcome to 1 for its best.
    pub chance: f32,
}

/// The best first.
pub fn lines(surveyor: &mut Surveyor, game: &Game, mover: Colour) -> Vec<Line> {
    let (board, budget) = (game.board(), Budget::nodes(NODES));
    let survey = surveyor.survey(
        board,
        Scope {
            visits: 0,
            ..Scope::brisk(NODES)
        },
    );
    let fight = (survey.unsettled())
        .find(|it| it.status(mover).is_proven() && it.stones.len() >= FEWEST_STONES);
    let judged = fight.and_then(|it| surveyor.solver.judge_group(survey.group(it.stones), budget));
    let Some((mut judge, openings)) = judged else {
        return Vec::new();
    };
    let opening = &openings[mover as usize];
    let best = judge.status(opening).best_move();
    let natural = judge
        .natural(opening, MOST_MOVES)
        .into_iter()
        .map(|it| it.0);
    let moves = best
        .into_iter()
        .chain(natural.filter(|&it| Some(it) != best));
    let line = |played| {
        let line = then(opening, &[played]);
        let for_owner =
            match judge.with_patience(NODES / MOST_MOVES as u64, |it| it.outcome(&line))? {
                Outcome::Dead => 0.0,
                Outcome::Ko => 0.5,
                Outcome::Seki => 0.9,
                _ => 1.0,
            };
        Some(Line {
            moves: then(&[played], &judge.main_line(&line)),
            chance: [for_owner, 1.0 - for_owner][usize::from(judge.attacker_moves(opening))],
        })
    };
    let mut lines = Vec::from_iter(moves.take(MOST_MOVES).filter_map(line));
    lines.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    lines
}

/// Whether the position is a problem: set up and not played, or all in one part of the board.
pub fn is_problem(game: &Game, handicap: usize) -> bool {
    let (board, start) = (game.board(), game.earlier().first().unwrap_or(game.board()));
    let repeats = game
        .moves()
        .windows(2)
        .filter(|pair| pair[0].0 == pair[1].0);
    let near = board.occupied().spread(board.points(), 3);
    start.occupied().len() > handicap
        || repeats.clone().any(|pair| pair[0].0 == Colour::White)
        || 2 * near.len() < board.points().len()
}
