//! Draws a life-and-death frame round a group in a full position.

use crate::analysis::{Analysis, Safety};
use crate::board::{Bitboard, Board, Colour, Point};
use crate::problem::{Goal, Problem};

/// An empty area no larger than this, cut off by the frame, belongs to it.
const LARGEST_NOOK: usize = 6;
/// The inner points that let a far part of the target's group live by itself.
const ROOM_OF_A_FRIEND: usize = 6;
/// The least influence at a way out.
const OPEN_GROUND: i16 = -10;

/// A group in its surroundings.
pub struct Subject<'a> {
    analysis: &'a Analysis,
    owner: Colour,
    /// The stones whose life is in question.
    target: Bitboard,
    /// The owner's stones that live elsewhere. To join them is to live.
    friends: Bitboard,
}

impl<'a> Subject<'a> {
    pub fn new(analysis: &'a Analysis, stone: Point) -> Option<Subject<'a>> {
        let (board, group) = (analysis.table.board(), analysis.group_at(stone)?);
        let (owner, own) = (group.colour, board.stones(group.colour));
        // Strings that cannot be cut apart: they share two liberties, or one that is an eye point.
        let eye_points = Bitboard::union(
            group
                .eye_regions
                .iter()
                .map(|region| region.true_points | region.half_points),
        );
        let mut target = board.string(stone);
        loop {
            let liberties = board.liberties(target);
            let near = analysis.table.within(liberties.adjacent() & (own - target));
            let joined = near.filter(|string| {
                let shared = string.liberties & liberties;
                shared.len() >= 2 || shared.intersects(eye_points)
            });
            match Bitboard::union(joined.map(|string| string.stones)) {
                more if more.is_empty() => break,
                more => target |= more,
            }
        }
        let others = analysis
            .groups
            .iter()
            .filter(|other| other.colour == owner && !other.stones.contains(stone));
        let mut friends = Bitboard::union(
            others
                .filter(|other| other.safety == Safety::Alive)
                .map(|other| other.stones),
        );
        // A living group may hold the target by a link that can be cut.
        if group.safety == Safety::Alive {
            let beyond = group.stones
                - target
                    .spread(board.points() - board.stones(!owner), 3)
                    .flood(own);
            let holds = beyond.spread(group.area(), 2) & (group.territory | group.potential);
            if holds.len() >= ROOM_OF_A_FRIEND {
                friends |= beyond;
            }
        }
        Some(Subject {
            analysis,
            owner,
            target,
            friends,
        })
    }

    fn board(&self) -> &Board {
        self.analysis.table.board()
    }

    /// The points within `margin` steps of the target; a step along the first two lines is cheaper.
    fn surroundings(&self, margin: usize) -> Bitboard {
        let board = self.board();
        let helpers = board.stones(self.owner) - self.friends;
        let mut area = self.target;
        for _ in 0..margin {
            area = (area | (area.adjacent() & board.empty())).flood(helpers);
        }
        let low = board.empty() & board.near_edge(2);
        let area = area.spread(low, 1).flood(helpers);
        board.with_nooks(area | board.liberties(area & helpers), LARGEST_NOOK)
    }

    /// The problem of killing or saving the group, with play confined to a margin round it.
    pub fn problem(&self, mover: Colour, margin: usize) -> Problem {
        let (table, mut board) = (&self.analysis.table, *self.board());
        let area = self.surroundings(margin);
        let tight = self.surroundings(1);
        let mut region = area;
        for wall in table.within(area.adjacent() & board.stones(!self.owner)) {
            let touches = wall
                .stones
                .adjacent()
                .intersects(area & board.stones(self.owner));
            let is_doomed = self
                .analysis
                .group_at(wall.anchor)
                .is_some_and(|group| group.safety == Safety::Dead);
            let needed = if touches {
                2 + 2 * usize::from(is_doomed)
            } else {
                1
            };
            if (wall.liberties - tight).len() < needed {
                region |= wall.stones | wall.liberties;
            }
        }
        // Stones outside the region count as safe, so those that are not must not touch it.
        let strays = (region.adjacent() & (board.stones(self.owner) - self.friends - region))
            .flood(board.stones(self.owner));
        region |= strays | board.liberties(strays);
        for stone in board.stones(self.owner) - self.friends - region {
            board.set(stone, None);
        }
        // Open ground that the opponent does not control is a way out.
        let rim = region.adjacent() & (board.empty() - region) & self.board().empty();
        let hostile = board.stones(!self.owner).spread(board.points(), 2);
        let exits = (rim - hostile).filter(|point| {
            board.size().line(point) >= 3
                && self.analysis.influence.towards(self.owner, point) >= OPEN_GROUND
        });
        for exit in exits {
            board.set(exit, Some(self.owner));
        }
        Problem {
            board,
            region: Some(region),
            ..self.unframed(mover)
        }
    }

    /// The same problem, for the solver to frame as it would a book's.
    pub fn unframed(&self, mover: Colour) -> Problem {
        let mut problem = Problem::new(*self.board(), mover);
        problem.goal = Some(Goal::of_fight(mover != self.owner));
        problem.target = Some(self.target);
        problem
    }
}
