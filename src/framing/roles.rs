//! Who attacks what.

use super::enclosure::Enclosure;
use super::filling;
use super::sides::outer_colour;
use super::space::nearest_to;
use crate::board::{Bitboard, Board, Colour, Move};
use crate::problem::{Objective, Problem};

/// A defender's string that is nearest to this many empty points is out in the open.
pub(super) const ROOM_OF_A_FRIEND: usize = 12;

/// Why a problem has no target.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FramingError {
    #[error("the target {0} is an empty point")]
    EmptyTarget(String),
    #[error("the target has stones of both colours")]
    MixedTarget,
    #[error("the goal needs a {0} target, and the position has none")]
    NoTarget(Colour),
    #[error("to connect or cut, the target must name two strings, and it names {0}")]
    NotTwoStrings(usize),
    #[error("no two {0} strings stand out to be connected or cut: name them as the target")]
    NoLink(Colour),
    #[error("the string at {0} has no liberty")]
    NoLiberty(String),
}

impl FramingError {
    /// Refuses a position or a mark that no question fits.
    pub(super) fn check(Problem { board, target, .. }: &Problem) -> Result<(), FramingError> {
        let empty = (target.unwrap_or_default() - board.occupied()).first();
        match (board.breathless_stone(), empty) {
            (Some(stone), _) => Err(FramingError::NoLiberty(stone)),
            (_, Some(point)) => Err(FramingError::EmptyTarget(board.size().vertex(point))),
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Roles {
    pub attacker: Colour,
    pub target: Bitboard,
    /// The defender's strings that are safe outside.
    pub friends: Bitboard,
    pub objective: Objective,
}

impl Roles {
    /// The defender's stones that can be captured.
    pub fn defenders_at_risk(&self, board: &Board) -> Bitboard {
        board.stones(!self.attacker) - self.friends
    }

    /// The stones that the question names: the target, and in a connection the other string too.
    pub fn stones(&self) -> Bitboard {
        match self.objective {
            Objective::Connection => self.target | self.friends,
            _ => self.target,
        }
    }

    /// Plays `line` on the board, and gives the roles then. `None` if a capture has decided the question.
    pub fn after(&self, board: &mut Board, first: Colour, line: &[Move]) -> Option<Roles> {
        let mut roles = self.clone();
        for (count, &played) in line.iter().enumerate() {
            board.play(first.after(count), played).ok()?;
            let defenders = board.stones(!self.attacker);
            if self.objective != Objective::AnyStone && !(roles.stones() - defenders).is_empty() {
                return None;
            }
            for stones in [&mut roles.target, &mut roles.friends] {
                *stones = (*stones & defenders).flood(defenders);
            }
        }
        (!roles.target.is_empty()).then_some(roles)
    }

    pub fn of(problem: &Problem) -> Result<Roles, FramingError> {
        let board = &problem.board;
        FramingError::check(problem)?;
        let marked = problem.target.unwrap_or_default();
        let by_goal = problem.goal.map(|goal| goal.defender(problem.to_play));
        let by_marks = marked.first().and_then(|point| board.at(point));
        let shut_in = filling::shut_in(board);
        let defender = by_goal
            .or(by_marks)
            .or_else(|| board.at(shut_in?.first()?))
            .unwrap_or_else(|| !outer_colour(board, problem.to_play));
        if Colour::BOTH
            .iter()
            .all(|&colour| marked.intersects(board.stones(colour)))
        {
            return Err(FramingError::MixedTarget);
        }
        let stones = board.stones(defender) & problem.region.unwrap_or(board.points());
        let core = if marked.is_empty() {
            let shut_in = shut_in.map(|it| it & stones).filter(|it| !it.is_empty());
            main_cluster(board, defender, shut_in.unwrap_or(stones))
        } else {
            marked & board.stones(defender)
        };
        if core.is_empty() {
            return Err(FramingError::NoTarget(defender));
        }
        let core = core.flood(board.stones(defender));
        let roles = Roles::round(board, core, defender, ROOM_OF_A_FRIEND);
        Ok(match marked.is_empty() {
            true => roles.with_kin(board),
            false => roles,
        })
    }

    /// `core` as the target. Other clusters that are nearest to so much `room` are its friends.
    pub(super) fn round(board: &Board, core: Bitboard, defender: Colour, room: usize) -> Roles {
        let others = board.stones(defender) - core;
        // Stones of one colour share the room between them.
        let land = nearest_to(board, others);
        let has_room = |it: &Bitboard| (it.flood(land | others) & land).len() >= room;
        let others = clusters(board, defender, others).into_iter();
        Roles {
            attacker: !defender,
            target: core,
            friends: Bitboard::union(others.filter(has_room)),
            objective: Objective::AnyStone,
        }
    }

    /// Adds to the target the strings that are near it, or are shut in with it and cut off.
    pub(super) fn with_kin(mut self, board: &Board) -> Roles {
        let strings = self.defenders_at_risk(board);
        let open = Enclosure::new(board, self.attacker).open;
        let shut_in = strings - (open.adjacent() & strings).flood(strings);
        loop {
            let near = self.target.spread(board.empty(), 2).adjacent() & strings;
            let kin = (near | (self.target.diagonal() & shut_in)) - self.target;
            if kin.is_empty() {
                return self;
            }
            self.target |= kin.flood(strings);
        }
    }
}

/// The strings of `stones`, gathered where a diagonal or a shared liberty links them.
pub(super) fn clusters(board: &Board, colour: Colour, stones: Bitboard) -> Vec<Bitboard> {
    let (mut rest, mut clusters) = (stones, Vec::new());
    let open = board.points() - board.stones(!colour);
    while let Some(first) = rest.first() {
        let mut cluster = Bitboard::single(first).flood(rest);
        loop {
            let linked = ((cluster.adjacent() & open).adjacent() & rest) - cluster;
            if linked.is_empty() {
                break;
            }
            cluster |= linked.flood(rest);
        }
        rest -= cluster;
        clusters.push(cluster);
    }
    clusters
}

/// How much a cluster looks like the subject of a problem. An enclosed one counts triple.
pub(super) fn weight(board: &Board, cluster: Bitboard) -> usize {
    let room = nearest_to(board, cluster);
    let is_enclosed = (room - cluster.spread(room, 4)).len() < 4;
    (2 * cluster.len() + room.len().min(8)) * if is_enclosed { 3 } else { 1 }
}

/// The weightiest cluster. Equals are taken together.
pub(super) fn main_cluster(board: &Board, colour: Colour, stones: Bitboard) -> Bitboard {
    let mut clusters = clusters(board, colour, stones);
    let most = clusters.iter().map(|&it| weight(board, it)).max();
    clusters.retain(|&it| Some(weight(board, it)) == most);
    Bitboard::union(clusters)
}
