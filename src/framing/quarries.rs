//! The strings and connections that a problem could be about.

use std::cmp::Reverse;

use super::roles::FramingError;
use crate::analysis::Analysis;
use crate::board::{Bitboard, Colour, GoString, Point, Strings};
use crate::problem::{Goal, Problem};

/// A string with more liberties than this, and than it started with, has escaped.
const LIBERTY_BOUND: usize = 5;
/// How far beyond the stones of a diagram a string may run before it counts as out.
const RUNWAY: usize = 3;
/// Beyond this many liberties, only a race can take a string.
const MOST_LIBERTIES: usize = 6;
/// Stones beyond this number do not make a string likelier to be the target.
const MOST_STONES: f32 = 6.0;

/// A cluster with more open points than this near it needs no connection.
const MOST_FREEDOM: usize = 8;

/// A string whose fate is in question.
#[derive(Clone, Copy)]
pub struct Quarry {
    pub stone: Point,
    pub stones: Bitboard,
    pub killer: Colour,
    pub liberty_bound: usize,
    /// The killer's string that it races against, if the race is too long for a capture search.
    pub rival: Option<Point>,
    /// The owner's safe string, if the question is whether the two can be cut apart.
    pub friend: Option<Point>,
    /// How likely a subject it is.
    pub worth: f32,
}

impl Quarry {
    /// The side whose success a search proves.
    pub fn prover(&self) -> Colour {
        self.friend.map_or(self.killer, |_| !self.killer)
    }
}

/// The stated region, or the diagram with a margin: a book does not show what a ladder would meet
/// beyond it.
pub fn playing_area(problem: &Problem) -> Bitboard {
    let (board, corners) = (&problem.board, problem.board.occupied().bounds());
    let diagram = corners.map(|(first, last)| Bitboard::rectangle(first, last));
    (problem.region).unwrap_or(diagram.unwrap_or_default().spread(board.points(), RUNWAY))
}

/// The strings that the problem could be about, the likeliest first.
pub fn quarries(problem: &Problem) -> Result<Vec<Quarry>, FramingError> {
    FramingError::check(problem)?;
    let (board, mover) = (&problem.board, problem.to_play);
    let analysis = Analysis::new(board);
    let marked = problem.target.unwrap_or(board.occupied());
    let owner = problem.goal.map(|goal| goal.defender(mover));
    let mut eligible = marked & owner.map_or(board.occupied(), |owner| board.stones(owner));
    if problem.goal == Some(Goal::Race) && eligible.is_empty() {
        eligible = marked.flood(board.stones(mover)).adjacent() & board.stones(!mover);
    }
    let strings = analysis.table.within(eligible & playing_area(problem));
    let mut quarries: Vec<Quarry> = strings
        .map(|string| quarry(&analysis, string, problem))
        .collect();
    if problem.goal.is_none() && problem.target.is_none() {
        quarries.extend(links(&analysis, problem));
    }
    quarries.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    if quarries.is_empty() {
        return Err(FramingError::NoTarget(owner.unwrap_or(!mover)));
    }
    Ok(quarries)
}

fn quarry(analysis: &Analysis, string: &GoString, problem: &Problem) -> Quarry {
    let table = &analysis.table;
    let neighbours = table.enemies(string).count();
    let racing = string.liberty_count > MOST_LIBERTIES
        || problem.goal == Some(Goal::Race) && string.liberty_count > 4;
    let is_weak = |enemy: &&GoString| {
        analysis
            .group_at(enemy.anchor)
            .is_some_and(|group| group.life < 1.0)
    };
    let rival = table
        .enemies(string)
        .filter(is_weak)
        .max_by_key(|enemy| enemy.size);
    let rival = rival.filter(|_| racing && (problem.goal.is_some() || is_weak(&string)));
    Quarry {
        stone: string.anchor,
        stones: string.stones,
        killer: !string.colour,
        liberty_bound: LIBERTY_BOUND.max(string.liberty_count.min(MOST_LIBERTIES)),
        friend: None,
        rival: rival.map(|enemy| enemy.anchor),
        worth: f32::from(string.size).min(MOST_STONES) + (neighbours.min(3) as f32 - 1.0).max(0.0),
    }
}

/// A colour's stones, in sets that cannot be cut apart because they share two liberties.
fn clusters(table: &Strings, colour: Colour) -> Vec<Bitboard> {
    let mut clusters: Vec<Bitboard> = Vec::new();
    let board = table.board();
    for string in table.all().filter(|string| string.colour == colour) {
        let is_joined =
            |other: &mut Bitboard| (board.liberties(*other) & string.liberties).len() > 1;
        let joined = Bitboard::union(clusters.extract_if(.., is_joined));
        clusters.push(joined | string.stones);
    }
    clusters
}

/// For each cluster that is shut in, the question of its connection to a freer one nearby.
fn links(analysis: &Analysis, problem: &Problem) -> Vec<Quarry> {
    let (table, board) = (&analysis.table, &problem.board);
    let largest = |stones: Bitboard| table.within(stones).max_by_key(|string| string.size);
    let mut quarries = Vec::new();
    for colour in Colour::BOTH {
        let enemy = board.stones(!colour);
        let open = board.empty() - enemy.adjacent() - enemy.diagonal() - board.near_edge(2);
        let freedom =
            |cluster: Bitboard| (cluster.spread(open, 4).len() - cluster.len(), cluster.len());
        let clusters = clusters(table, colour);
        for &weak in clusters
            .iter()
            .filter(|cluster| cluster.len() > 1 && freedom(**cluster).0 <= MOST_FREEDOM)
        {
            let near = weak.spread(board.empty(), 4).spread(board.points(), 1);
            let freer = clusters
                .iter()
                .filter(|&&other| other.intersects(near) && freedom(other) > freedom(weak));
            let mut freer: Vec<Bitboard> = freer.copied().collect();
            freer.sort_by_key(|&other| Reverse(freedom(other)));
            for &strong in freer.iter().take(2) {
                let (Some(string), Some(friend)) = (largest(weak), largest(strong & near)) else {
                    continue;
                };
                quarries.push(Quarry {
                    friend: Some(friend.anchor),
                    rival: None,
                    worth: (weak.len() as f32).min(MOST_STONES),
                    ..quarry(analysis, string, problem)
                });
            }
        }
    }
    quarries
}
