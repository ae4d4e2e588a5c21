//! What the capture and life-and-death searches prove before a move, and how that overrules
//! the static guesses in the search that follows.

use std::cmp::Reverse;

use super::modules::{Module, Proposals};
use crate::analysis::{Grade, Group};
use crate::board::{Bitboard, Board, Colour, GoString, Move, Point};
use crate::capture::{Effect, Effort, Reader};
use crate::judge::Outlook;
use crate::problem::{Goal, Outcome, Problem};
use crate::search::Budget;
use crate::solve::{Options, Solver};

const MOST_STRINGS: usize = 4;
const MOST_GROUPS: usize = 2;
const STRING_NODES: u64 = 1000;
const GROUP_NODES: u64 = 1500;
const SOLVER_BYTES: usize = 2 << 20;
/// Stones worth this much each to one side are not in doubt.
const SURE: f32 = 0.8;

/// The fate of some stones, as long as the winner answers every move near them.
struct Fact {
    stones: Bitboard,
    owner: Colour,
    winner: Colour,
    /// The move that the winner must make first, if any.
    key: Option<Point>,
    /// The points near the stones that were empty, but for the key.
    zone: Bitboard,
}

impl Fact {
    fn holds(&self, board: &Board, to_play: Colour) -> bool {
        let moves = |colour| (self.zone & board.stones(colour)).len();
        let (tries, answers) = (moves(!self.winner), moves(self.winner));
        self.key
            .is_none_or(|key| board.at(key) == Some(self.winner))
            && (self.stones - board.stones(self.owner)).is_empty()
            && (tries == answers || (tries == answers + 1 && to_play == self.winner))
    }
}

#[derive(Default)]
pub struct Proofs {
    facts: Vec<Fact>,
    /// First moves that are proven to capture, kill or save something.
    pub key_moves: Vec<Move>,
}

/// The mean worth of `points` to `colour`.
fn worth(outlook: &Outlook, points: Bitboard, colour: Colour) -> f32 {
    let mean = outlook.owner.sum(points) / points.len().max(1) as f32;
    if colour == outlook.to_play {
        mean
    } else {
        -mean
    }
}

impl Proofs {
    /// Reads the largest strings and enclosed groups that the side to play is not already sure
    /// of, and adds the moves found to `proposals`.
    pub fn find(outlook: &Outlook, proposals: &mut Proposals) -> Proofs {
        let (analysis, mut proofs) = (&outlook.analysis, Proofs::default());
        let in_doubt =
            |stones: Bitboard| stones.len() > 1 && worth(outlook, stones, outlook.to_play) < SURE;

        let endangered = analysis
            .strings
            .iter()
            .filter(|s| s.grade >= Grade::Dangerous);
        let mut strings: Vec<_> = endangered
            .map(|s| &s.string)
            .filter(|s| in_doubt(s.stones))
            .collect();
        strings.sort_by_key(|string| Reverse(string.size));
        let mut reader = Reader::default();
        for string in strings.into_iter().take(MOST_STRINGS) {
            proofs.read_string(&mut reader, outlook, string, proposals);
        }

        let is_open_question = |group: &&Group| {
            let is_lost = worth(outlook, group.stones, outlook.to_play) < -SURE && group.eyes < 1.0;
            group.enclosed
                && group.eyes < 2.0
                && group.stones.len() > 3
                && in_doubt(group.stones)
                && !is_lost
        };
        let mut groups: Vec<_> = analysis.groups.iter().filter(is_open_question).collect();
        groups.sort_by_key(|group| Reverse(group.stones.len()));
        let mut solver = None;
        for group in groups.into_iter().take(MOST_GROUPS) {
            let solver = solver.get_or_insert_with(|| Solver::new(SOLVER_BYTES));
            proofs.solve_group(solver, outlook, group, proposals);
        }
        proofs
    }

    fn read_string(
        &mut self,
        reader: &mut Reader,
        outlook: &Outlook,
        string: &GoString,
        proposals: &mut Proposals,
    ) {
        let (board, is_ours) = (outlook.board(), string.colour == outlook.to_play);
        let effort = Effort {
            nodes: STRING_NODES,
            ..Effort::NORMAL
        };
        let reading = match is_ours {
            true => reader.defend(board, string.anchor, effort),
            false => reader.attack(board, string.anchor, effort),
        };
        let key = reading.best_move.and_then(Move::point);
        if reading.effect == Effect::Success {
            self.propose(key, Module::Capture, string.stones, proposals);
        }
        // An escape proves little: the string may still be part of a dead group.
        if reading.effect
            == if is_ours {
                Effect::Failure
            } else {
                Effect::Success
            }
        {
            let near = string.liberties | (string.liberties.adjacent() & board.empty());
            self.facts.push(Fact {
                stones: string.stones,
                owner: string.colour,
                winner: !string.colour,
                key,
                zone: near - key.into_iter().collect(),
            });
        }
    }

    fn solve_group(
        &mut self,
        solver: &mut Solver,
        outlook: &Outlook,
        group: &Group,
        proposals: &mut Proposals,
    ) {
        let (board, owner) = (outlook.board(), group.colour);
        let strings = outlook.analysis.table.within(group.stones);
        let Some(core) = strings.max_by_key(|string| string.size) else {
            return;
        };
        let mut problem = Problem::new(*board, outlook.to_play);
        problem.target = Some(core.stones);
        problem.goal = Some(Goal::of_fight(owner != outlook.to_play));
        let options = Options::within(Budget::nodes(GROUP_NODES));
        let Some(solution) = solver.solve(&problem, &options).ok().filter(|s| s.proven) else {
            return;
        };
        // The proof takes the wall to be safe, which in a game it need not be.
        let wall = solution.frame.safe & solution.frame.region.adjacent() & board.stones(!owner);
        let winner = match solution.outcome {
            Outcome::Alive => owner,
            Outcome::Dead
                if wall
                    .components()
                    .all(|part| worth(outlook, part, !owner) > SURE) =>
            {
                !owner
            }
            _ => return,
        };
        let key = solution
            .best_move
            .and_then(Move::point)
            .filter(|_| winner == outlook.to_play);
        self.propose(key, Module::LifeAndDeath, group.area(), proposals);
        self.facts.push(Fact {
            stones: core.stones,
            owner,
            winner,
            key,
            zone: (solution.frame.region & board.empty()) - key.into_iter().collect(),
        });
    }

    fn propose(
        &mut self,
        key: Option<Point>,
        module: Module,
        stake: Bitboard,
        proposals: &mut Proposals,
    ) {
        proposals.offer(module, key.into_iter().collect(), 2.0 * stake.len() as f32);
        self.key_moves.extend(key.map(Move::Play));
    }

    /// Corrects the worth of the stones whose fate is known.
    pub fn overrule(&self, outlook: &mut Outlook) {
        let (board, to_play) = (*outlook.board(), outlook.to_play);
        for fact in self.facts.iter().filter(|fact| fact.holds(&board, to_play)) {
            // Captured stones are worth only as much as their captors, who may die themselves.
            let least = match fact.winner == fact.owner {
                true => 1.0,
                false => worth(
                    outlook,
                    fact.stones.adjacent() & board.stones(fact.winner),
                    fact.winner,
                ),
            };
            let side = if fact.winner == to_play { 1.0 } else { -1.0 };
            for stone in fact.stones {
                let proven = least.max(side * outlook.owner.at(stone));
                outlook.owner.set_at(stone, side * proven);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::player::{Weights, modules};

    /// With weights that know nothing, all that is known comes from the proofs.
    fn blind(board: &Board, to_play: Colour) -> Outlook {
        Outlook::new(&Weights::zeros(), board, to_play)
    }

    #[test]
    fn a_proof_of_life_gives_its_move_and_holds_only_while_threats_are_answered() {
        let mut board = Board::from_rows(
            ". . . . . . . . .
             . . . . . . . . .
             . . . . . . . . .
             . . . . . . . . .
             . . . . . . . . .
             . . . . . . . . .
             O O O O O . . . .
             X X X X O . . . .
             . . . X O . . . .",
        );
        let at = |vertex| Size::new(9, 9).unwrap().parse_vertex(vertex).unwrap();
        let root = blind(&board, Colour::Black);
        let proofs = Proofs::find(&root, &mut modules::propose(&root));
        assert!(proofs.key_moves.contains(&Move::Play(at("B1"))));
        let worth_of_group = |board: &Board| {
            let mut outlook = blind(board, Colour::White);
            proofs.overrule(&mut outlook);
            -outlook.owner.at(at("A2"))
        };
        assert_eq!(worth_of_group(&board), 0.0);
        board.set(at("B1"), Some(Colour::Black));
        assert_eq!(worth_of_group(&board), 1.0);
        board.set(at("A1"), Some(Colour::Black));
        assert_eq!(worth_of_group(&board), 0.0);
    }
}
