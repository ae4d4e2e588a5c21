//! How the survey's proofs overrule the network's guesses in the search that follows.

use super::modules::{Module, Proposals};
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::judge::Outlook;
use crate::problem::Outcome;
use crate::survey::{Survey, Verdict};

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

impl Proofs {
    /// Takes in what is proven with the side to play, and adds its moves to `proposals`.
    pub fn of(survey: &Survey, outlook: &Outlook, proposals: &mut Proposals) -> Proofs {
        let mut proofs = Proofs::default();
        let is_proven = |it: &&Verdict| it.attempt(outlook.to_play).proven && it.stones.len() > 1;
        for verdict in survey.verdicts.iter().filter(is_proven) {
            let (attempt, stones, owner) = (
                verdict.attempt(outlook.to_play),
                verdict.stones,
                verdict.colour,
            );
            let key = attempt.best.and_then(Move::point);
            let is_string =
                stones.components().count() == 1 && outlook.board().liberties(stones).len() < 3;
            let module = if is_string {
                Module::Capture
            } else {
                Module::LifeAndDeath
            };
            proposals.offer(module, key.into_iter().collect(), verdict.points() as f32);
            proofs.key_moves.extend(attempt.best);
            let winner = match attempt.outcome {
                Outcome::Alive => owner,
                Outcome::Dead => !owner,
                _ => continue,
            };
            if outlook.worth(stones, winner) < SURE {
                let zone = outlook.board().liberties(verdict.area)
                    | (verdict.area & outlook.board().empty());
                let zone = zone - key.into_iter().collect();
                proofs.facts.push(Fact {
                    stones,
                    owner,
                    winner,
                    key,
                    zone,
                });
            }
        }
        proofs
    }

    /// What the stones whose fate is known add to the lead of the side to play, to which each point
    /// was guessed to have this `worth`.
    pub fn gain(&self, board: &Board, to_play: Colour, worth: impl Fn(Point) -> f32) -> f32 {
        let gain = |fact: &Fact| {
            let side = if fact.winner == to_play { 1.0 } else { -1.0 };
            let to_winner = |point| side * worth(point);
            // Captured stones are worth only as much as their captors, who may die themselves.
            let captors = fact.stones.adjacent() & board.stones(fact.winner);
            let least = match fact.winner == fact.owner {
                true => 1.0,
                false => captors.iter().map(to_winner).sum::<f32>() / captors.len().max(1) as f32,
            };
            side * (fact
                .stones
                .iter()
                .map(|stone| (least - to_winner(stone)).max(0.0)))
            .sum::<f32>()
        };
        self.facts
            .iter()
            .filter(|fact| fact.holds(board, to_play))
            .map(gain)
            .sum()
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
        let proofs = Proofs::of(
            &crate::survey::tests::survey(&board),
            &root,
            &mut modules::propose(&root),
        );
        assert!(proofs.key_moves.contains(&Move::Play(at("B1"))));
        let worth_of_group = |board: &Board| -proofs.gain(board, Colour::White, |_| 0.0);
        assert_eq!(worth_of_group(&board), 0.0);
        board.set(at("B1"), Some(Colour::Black));
        assert_eq!(worth_of_group(&board), 5.0);
        board.set(at("A1"), Some(Colour::Black));
        assert_eq!(worth_of_group(&board), 0.0);
    }
}
