//! What the user says about every problem, which overrules the files and inference.

use anyhow::{Context, bail};

use crate::board::{Bitboard, Board, Colour, Size};
use crate::problem::{Goal, Problem};

/// Points stay as text, since their meaning depends on each board's size.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub to_play: Option<Colour>,
    pub after_move: Option<usize>,
    pub goal: Option<Goal>,
    pub target: Vec<String>,
    pub all_stones: bool,
    /// Points, or rectangles such as `A1:F5`.
    pub region: Vec<String>,
    /// Turns and recolours each problem in a way of its own.
    pub seed: Option<u64>,
}

impl Overrides {
    /// Sets what the reader has not set already.
    pub(super) fn apply(&self, problem: &mut Problem) -> anyhow::Result<()> {
        let board = problem.board;
        problem.goal = self.goal.or(problem.goal);
        problem.all_stones |= self.all_stones;
        if !self.target.is_empty() {
            problem.target = Some(target(&board, &self.target).context("--target")?);
        }
        if !self.region.is_empty() {
            problem.region = Some(region(board.size(), &self.region).context("--region")?);
        }
        Ok(())
    }
}

fn target(board: &Board, vertices: &[String]) -> anyhow::Result<Bitboard> {
    let mut stones = Bitboard::EMPTY;
    for vertex in vertices {
        let point = board.size().parse_vertex(vertex.trim())?;
        if board.at(point).is_none() {
            bail!("there is no stone at {}", board.size().vertex(point));
        }
        stones.insert(point);
    }
    if Colour::BOTH.map(|colour| stones.intersects(board.stones(colour))) == [true, true] {
        bail!("it names stones of both colours");
    }
    Ok(stones)
}

fn region(size: Size, pieces: &[String]) -> anyhow::Result<Bitboard> {
    let mut points = Bitboard::EMPTY;
    for piece in pieces {
        let (from, to) = piece.split_once(':').unwrap_or((piece, piece));
        let [from, to] = [from, to].map(|corner| size.parse_vertex(corner.trim()));
        points |= Bitboard::rectangle(from?, to?);
    }
    Ok(points)
}
