//! The questions that a diagram may be asking.

use super::looks::Looks;
use super::roles::{FramingError, ROOM_OF_A_FRIEND, Roles, clusters, main_cluster};
use super::space::{nearest_to, outside};
use super::{filling, links};
use crate::board::{Bitboard, Board, Colour};
use crate::net::facts::Stated;
use crate::problem::{Goal, Objective, Problem};

const ROOM_OF_A_WEAK_FRIEND: usize = 4;
/// Fewer stones are a matter of tactics, not of life and death.
const SMALLEST_GROUP: usize = 4;
/// A cluster that is nearest to so many empty points is in no danger.
const ROOM_OF_A_SAFE_GROUP: usize = 24;
/// A string with more liberties is lost only with its group.
const MOST_LIBERTIES: usize = 6;

/// How a target and its friends were picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The marked stones, or else the weightiest cluster of the inner colour.
    Main,
    /// The same, with weaker clusters as its friends.
    Hopeful,
    /// All the stones of that colour.
    Whole,
    /// Another cluster.
    Group,
    /// Another cluster, with the main one as its friend.
    Tail,
    /// One string: a capture, an escape or a race.
    String,
    /// The strings of the main cluster, none of which may be lost.
    Every,
    /// Two strings, to be connected or cut.
    Link,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub roles: Roles,
    pub subject: Subject,
}

impl Candidate {
    /// The questions that agree with what `problem` states. There is at least one.
    pub fn all(problem: &Problem) -> Result<Vec<Candidate>, FramingError> {
        let mut found = Candidate::by_goal(problem)?;
        if problem.all_stones {
            found.retain(|it| it.subject != Subject::Every);
            found.retain(|it| problem.goal.is_some() || it.subject != Subject::Link);
            for Candidate { roles, subject } in &mut found {
                if *subject != Subject::Link {
                    roles.objective = Objective::AllStones;
                }
            }
        }
        Ok(found)
    }

    fn by_goal(problem: &Problem) -> Result<Vec<Candidate>, FramingError> {
        let board = &problem.board;
        if let Some(goal) = problem.goal.filter(|goal| goal.is_connection()) {
            return connections(problem, goal.defender(problem.to_play));
        }
        if let Some(goal) = problem.goal.filter(|goal| !goal.is_life_and_death()) {
            return tactical(problem, goal);
        }
        let main = Roles::of(problem)?;
        let is_chase = problem.goal.is_none()
            && problem.region.is_none()
            && (problem.target).is_some_and(|_| is_in_the_open(board, main.target));
        let subject = [Subject::Main, Subject::String][usize::from(is_chase)];
        let mut found = vec![main.clone().picked_as(subject)];
        if problem.target.or(problem.region).is_some() || filling::shut_in(board).is_some() {
            return Ok(found);
        }
        let mut others = groups(board, &main);
        match problem.goal {
            Some(_) => others.retain(|other| other.roles.attacker == main.attacker),
            None => {
                others.extend(strings(board, short_of_liberties(board)));
                let links = Colour::BOTH.map(|it| links::unmarked(board, it)).concat();
                others.extend(links.into_iter().map(|it| it.picked_as(Subject::Link)));
            }
        }
        for other in others {
            if found.iter().all(|known| known.roles != other.roles) {
                found.push(other);
            }
        }
        Ok(found)
    }

    /// What each of the `candidates` of a problem looks like before any search.
    pub fn looks(problem: &Problem, candidates: &[Candidate]) -> Result<Vec<Stated>, FramingError> {
        let main = match &candidates[0] {
            first if first.subject == Subject::Main => first.roles.clone(),
            _ => Roles::of(&Problem::new(problem.board, problem.to_play))?,
        };
        let looks = Looks::new(&problem.board, problem.to_play, main);
        Ok(candidates.iter().map(|it| looks.of(it)).collect())
    }

    /// What `mover` is after, given the `region` in which the fight takes place.
    pub fn goal(&self, board: &Board, mover: Colour, region: Bitboard) -> Goal {
        let (attacks, target) = (mover == self.roles.attacker, self.roles.target);
        let in_play = board.stones(mover) & region;
        let mut neighbours = (target.adjacent() & in_play).flood(in_play).components();
        let is_racer = |own: Bitboard| own.len() > 2 && board.liberties(own).len() > 1;
        match self.subject {
            Subject::Link if attacks => Goal::Cut,
            Subject::Link => Goal::Connect,
            Subject::String if !attacks => Goal::Escape,
            Subject::String if target.len() > 2 && neighbours.any(is_racer) => Goal::Race,
            Subject::String => Goal::Capture,
            _ => Goal::of_fight(attacks),
        }
    }
}

impl Roles {
    fn picked_as(self, subject: Subject) -> Candidate {
        let roles = self;
        Candidate { roles, subject }
    }
}

fn connections(problem: &Problem, owner: Colour) -> Result<Vec<Candidate>, FramingError> {
    FramingError::check(problem)?;
    let board = &problem.board;
    let found = match problem.target {
        Some(marks) if !marks.intersects(board.stones(owner)) => {
            return Err(FramingError::NoTarget(owner));
        }
        Some(marks) => vec![links::marked(board, marks)?],
        None => links::unmarked(board, owner),
    };
    let in_region = |it: &Roles| problem.region.is_none_or(|area| area.intersects(it.target));
    let found = found
        .into_iter()
        .filter(|it| problem.target.is_some() || in_region(it));
    let found = Vec::from_iter(found.map(|it| it.picked_as(Subject::Link)));
    Some(found)
        .filter(|it| !it.is_empty())
        .ok_or(FramingError::NoLink(owner))
}

fn tactical(problem: &Problem, goal: Goal) -> Result<Vec<Candidate>, FramingError> {
    FramingError::check(problem)?;
    let (board, owner) = (&problem.board, goal.defender(problem.to_play));
    let stones = board.stones(owner) & problem.region.unwrap_or(board.points());
    let eligible = match problem.target {
        // In a race, either side's stones may be marked.
        Some(own) if goal == Goal::Race && !own.intersects(board.stones(owner)) => {
            own.flood(board.stones(!owner)).adjacent() & stones
        }
        Some(_) => return Ok(vec![Roles::of(problem)?.picked_as(Subject::String)]),
        None => stones,
    };
    let short = Some(eligible & short_of_liberties(board)).filter(|it| !it.is_empty());
    let found = strings(board, short.unwrap_or(eligible));
    match found.is_empty() {
        true => Err(FramingError::NoTarget(owner)),
        false => Ok(found),
    }
}

fn groups(board: &Board, main: &Roles) -> Vec<Candidate> {
    let defender = !main.attacker;
    let core = main_cluster(board, defender, main.target);
    let mut hopeful = Roles::round(board, core, defender, ROOM_OF_A_WEAK_FRIEND);
    hopeful.friends |= main.friends;
    let whole = Roles::round(board, board.stones(defender), defender, ROOM_OF_A_FRIEND);
    let mut found = vec![hopeful.with_kin(board).picked_as(Subject::Hopeful)];
    // Books give up single stones freely.
    let strings = Vec::from_iter(main.target.components().filter(|it| it.len() > 1));
    if strings.len() > 1 {
        let every = Roles {
            target: Bitboard::union(strings),
            objective: Objective::AllStones,
            ..*main
        };
        found.push(every.picked_as(Subject::Every));
    }
    let is_in_danger = |stones| nearest_to(board, stones).len() < ROOM_OF_A_SAFE_GROUP;
    if is_in_danger(whole.target) {
        found.push(whole.picked_as(Subject::Whole));
    }
    for colour in [defender, !defender] {
        for cluster in clusters(board, colour, board.stones(colour)) {
            if cluster.len() < SMALLEST_GROUP || !is_in_danger(cluster) {
                continue;
            }
            let mut roles = Roles::round(board, cluster, colour, ROOM_OF_A_FRIEND);
            found.push(roles.clone().with_kin(board).picked_as(Subject::Group));
            if colour == defender && !cluster.intersects(core) {
                roles.friends |= core;
                found.push(roles.with_kin(board).picked_as(Subject::Tail));
            }
        }
    }
    found
}

/// The strings through `stones`, each as a target.
fn strings(board: &Board, stones: Bitboard) -> Vec<Candidate> {
    let of_colour = |colour| {
        let strings = (stones & board.stones(colour)).flood(board.stones(colour));
        (strings.components()).map(move |string| {
            Roles::round(board, string, colour, ROOM_OF_A_FRIEND).picked_as(Subject::String)
        })
    };
    Colour::BOTH.into_iter().flat_map(of_colour).collect()
}

/// The strings that tactics might take. A small one must be in contact.
fn short_of_liberties(board: &Board) -> Bitboard {
    Bitboard::union(board.strings(board.occupied()).filter(|&string| {
        board.liberties(string).len() <= MOST_LIBERTIES.min(1 + 2 * string.len())
    }))
}

/// Whether `stones` are a single string, short of liberties, that could run to the outside.
fn is_in_the_open(board: &Board, stones: Bitboard) -> bool {
    let liberties = board.liberties(stones);
    stones.components().count() == 1
        && liberties.len() <= 3
        && !(liberties - board.near_edge(2)).is_empty()
        && stones.spread(board.empty(), 4).intersects(outside(board))
}
