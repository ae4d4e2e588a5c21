//! Cutting problems of capture and connection out of games, since books of life and death have few of them.

use super::questions::Answered;
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::capture::{Confines, Effect, Effort, Reader};
use crate::framing::{Roles, links};
use crate::hashing::FastSet;
use crate::problem::Problem;

const EFFORT: Effort = Effort {
    nodes: 1000,
    liberty_bound: 5,
    ..Effort::NORMAL
};
/// A shorter capture is too plain for a book, and a longer one is a ladder.
const LENGTHS: std::ops::RangeInclusive<usize> = 3..=17;
/// The empty points between two strings that make a problem, and the stones that a diagram may have.
const WAYS: std::ops::RangeInclusive<usize> = 4..=24;
const MOST_STONES: usize = 32;
const LONGEST_CHASE: usize = 6;
/// The stones within so many steps of the fight are kept. Each gives a problem.
const MARGINS: [usize; 2] = [1, 2];

/// Each string on `boards` that one move alone captures, with the stones round it.
pub fn captures(boards: impl IntoIterator<Item = Board>) -> Vec<Answered> {
    let (mut reader, mut seen, mut found) = (Reader::default(), FastSet::default(), Vec::new());
    for board in boards {
        for string in board.strings(board.occupied()) {
            let is_short = string.len() > 1 && (2..=4).contains(&board.liberties(string).len());
            // A fight that is left alone comes up in many positions of its game.
            let near = string.spread(board.points(), 2) & board.occupied();
            if is_short && seen.insert((string, near)) {
                found.extend(cut_out(&mut reader, &board, string));
            }
        }
    }
    found
}

fn cut_out(reader: &mut Reader, whole: &Board, string: Bitboard) -> Vec<Answered> {
    let Some(way) = long_capture(reader, whole, string) else {
        return Vec::new();
    };
    let fight = (string | string.diagonal() | Bitboard::from_iter(way)) & whole.points();
    let cut = |margin| {
        let (mut board, near) = (*whole, fight.spread(whole.points(), margin));
        (whole.occupied() - near).for_each(|point| board.set(point, None));
        let (way, killer) = (
            long_capture(reader, &board, string)?,
            !board.at(string.first()?)?,
        );
        let book = Bitboard::single(way[0]);
        let rivals = ((board.liberties(string) | Bitboard::from_iter(way)) & board.empty()) - book;
        let moves = [Move::Pass]
            .into_iter()
            .chain(rivals.iter().map(Move::Play));
        let mut others = moves.filter_map(|played| board.after(killer, &[played]).ok());
        let is_unique = others.all(|after| capture(reader, &after, string, !killer).is_none());
        is_unique.then(|| (Problem::new(board, killer), book))
    };
    MARGINS.into_iter().filter_map(cut).collect()
}

fn long_capture(reader: &mut Reader, board: &Board, string: Bitboard) -> Option<Vec<Point>> {
    let killer = !board.at(string.first()?)?;
    capture(reader, board, string, killer).filter(|way| LENGTHS.contains(&way.len()))
}

/// The moves by which `string` is captured outright, close to where it is.
fn capture(
    reader: &mut Reader,
    board: &Board,
    string: Bitboard,
    mover: Colour,
) -> Option<Vec<Point>> {
    let bounds = Confines {
        region: string.spread(board.points(), LONGEST_CHASE),
        barred: Bitboard::EMPTY,
    };
    let stone = string.first()?;
    let (reading, way) = reader.way_of_capture(board, stone, mover, bounds, EFFORT);
    let is_captured = reading.effect.seen_by(board.at(stone) != Some(mover)) == Effect::Success;
    is_captured.then(|| way.into_iter().filter_map(Move::point).collect())
}

/// Each pair of strings on `boards` that one move alone connects or cuts, with the stones round them.
pub fn connections(boards: impl IntoIterator<Item = Board>) -> Vec<Answered> {
    let (mut reader, mut seen, mut found) = (Reader::default(), FastSet::default(), Vec::new());
    for whole in boards {
        for roles in Colour::BOTH.map(|it| links::unmarked(&whole, it)).concat() {
            let ways = links::ways(&whole, &roles, links::FIRST_DETOUR) & whole.empty();
            if !seen.insert(ways) || !WAYS.contains(&ways.len()) {
                continue;
            }
            let (mut board, near) = (whole, (ways | roles.stones()).spread(whole.points(), 2));
            (whole.occupied() - near).for_each(|point| board.set(point, None));
            if board.occupied().len() <= MOST_STONES {
                let movers = Colour::BOTH.into_iter();
                found.extend(movers.filter_map(|it| only_link(&mut reader, &board, &roles, it)));
            }
        }
    }
    found
}

/// The problem of `mover`, if one move decides the link, and that is no solid connection or plain cut.
fn only_link(reader: &mut Reader, board: &Board, roles: &Roles, mover: Colour) -> Option<Answered> {
    let (a, b) = (roles.target.first()?, roles.friends.first()?);
    let mut read = |board: &Board, mover: Colour| match mover == roles.attacker {
        true => reader.disconnect(board, a, b, EFFORT),
        false => reader.connect(board, a, b, EFFORT),
    };
    let first = Some(read(board, mover)).filter(|it| it.guess == Effect::Success)?;
    let book = Bitboard::single(first.best_move?.point()?);
    let is_plain = [roles.target, roles.friends]
        .iter()
        .all(|it| it.adjacent().intersects(book));
    let rivals = (links::ways(board, roles, links::FIRST_DETOUR) & board.empty()) - book;
    let moves = [Move::Pass]
        .into_iter()
        .chain(rivals.iter().map(Move::Play));
    let mut others = moves.filter_map(|played| board.after(mover, &[played]).ok());
    (!is_plain && others.all(|after| read(&after, !mover).guess > Effect::Failure))
        .then(|| (Problem::new(*board, mover), book))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{at, corner};

    #[test]
    fn a_capture_is_cut_out_without_the_stones_far_from_it() {
        let rows = "..........O
                    XOO........
                    XXX........";
        let board = corner(rows, Colour::Black).board;
        let found = captures([board, board]);
        assert!(
            (1..=MARGINS.len()).contains(&found.len()),
            "{}",
            found.len()
        );
        for (problem, book) in found {
            assert_eq!(problem.to_play, Colour::Black);
            assert_eq!(book, Bitboard::from_iter(at("D18").point()));
            assert_eq!(problem.board.at(at("L19").point().unwrap()), None);
        }
    }
}
