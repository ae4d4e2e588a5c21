//! How the survey's proofs overrule the network's guesses in the search that follows.

use super::modules::{Module, Proposals};
use crate::analysis::network::Evaluation;
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::problem::Outcome;
use crate::survey::{Survey, Verdict};

/// Stones worth this much each to one side are not in doubt.
const SURE: f32 = 0.8;
/// A neighbour with so few liberties may take part in a group's fight.
const FEW_LIBERTIES: usize = 4;
/// The most that a move with a proof behind it pays for looking unlikely.
pub const PROVEN_LOG_ODDS: f32 = -2.5;
/// With so many points at stake, a group is not left to the network's guess.
const LARGE: usize = 12;

/// The facts that a line has upset, one bit each: the loser played within reach before the key, or the
/// winner began with another move near the stones.
#[derive(Clone, Copy, Default)]
pub struct Upset(pub u16);

/// The fate of some stones.
struct Fact {
    stones: Bitboard,
    owner: Colour,
    winner: Colour,
    /// The move that the winner must make first, if any.
    key: Option<Point>,
    /// The points near the stones that were empty, but for the key.
    zone: Bitboard,
    /// Those, and the points from which the fight is swayed through a neighbour, as in a race.
    reach: Bitboard,
}

impl Fact {
    /// What is proven of a group with `mover` to play.
    fn of(verdict: &Verdict, mover: Colour, board: &Board) -> Option<Fact> {
        let status = Some(verdict.status(mover)).filter(|it| it.is_proven())?;
        let key = status.best_move().and_then(Move::point);
        let near = board.liberties(verdict.area) | (verdict.area & board.empty());
        let winner = match status.outcome() {
            Outcome::Alive | Outcome::Seki => verdict.colour,
            Outcome::Dead => !verdict.colour,
            _ => return None,
        };
        let neighbours = board.strings_through(verdict.area.adjacent() & board.occupied());
        let liberties = neighbours.map(|string| board.liberties(string));
        let counter = verdict.status(!mover).best_move().and_then(Move::point);
        let reach = near
            | Bitboard::union(liberties.filter(|it| it.len() <= FEW_LIBERTIES))
            | counter.into_iter().collect();
        Some(Fact {
            stones: verdict.stones,
            owner: verdict.colour,
            winner,
            key,
            zone: near - key.into_iter().collect(),
            reach: reach - key.into_iter().collect(),
        })
    }

    /// The key, while it has yet to be played.
    fn open_key(&self, board: &Board) -> Option<Point> {
        self.key.filter(|&key| board.at(key).is_none())
    }

    fn holds(&self, board: &Board) -> bool {
        self.key
            .is_none_or(|key| board.at(key) == Some(self.winner))
            && (self.stones - board.stones(self.owner)).is_empty()
    }

    /// Later moves upset nothing: the proof has an answer to each try, whether or not the network does.
    fn is_upset_by(&self, board: &Board, mover: Colour, point: Point, is_first: bool) -> bool {
        if mover == self.winner {
            is_first && self.zone.contains(point)
        } else {
            self.reach.contains(point) && self.open_key(board).is_some()
        }
    }
}

#[derive(Default)]
pub struct Proofs {
    facts: Vec<Fact>,
    /// First moves that are proven to capture, kill or save something.
    pub key_moves: Vec<Move>,
    /// Those that decide a large group, each with its zone.
    decided: Vec<(Point, Bitboard)>,
}

impl Proofs {
    /// Takes in what is proven with each side to play, and adds the mover's moves to `proposals`.
    pub fn of(survey: &Survey, evaluation: &Evaluation, proposals: &mut Proposals) -> Proofs {
        let (mut proofs, board) = (Proofs::default(), evaluation.board());
        for verdict in survey.verdicts.iter().filter(|it| it.stones.len() > 1) {
            let own = verdict.status(evaluation.to_play);
            if own.is_proven() {
                let stones = verdict.stones;
                let is_string =
                    stones.components().count() == 1 && board.liberties(stones).len() < 3;
                let module = if is_string {
                    Module::Capture
                } else {
                    Module::LifeAndDeath
                };
                let key = own.best_move().and_then(Move::point);
                proposals.offer(module, key.into_iter().collect(), verdict.points() as f32);
                proofs.key_moves.extend(own.best_move());
            }
            let threat = Fact::of(verdict, !evaluation.to_play, board)
                .filter(|it| it.winner != evaluation.to_play && it.key.is_some());
            let fact = Fact::of(verdict, evaluation.to_play, board);
            let is_large = verdict.points() >= LARGE;
            if is_large && verdict.is_proven() {
                let won = fact.iter().filter(|it| it.winner == evaluation.to_play);
                (proofs.decided).extend(won.filter_map(|it| Some((it.key?, it.zone))));
            }
            let facts = fact.into_iter().chain(threat);
            // Where a move decides, the network may be sure now and waver in the lines that follow.
            let is_needed = |it: &Fact| {
                (is_large && it.key.is_some()) || evaluation.worth(it.stones, it.winner) < SURE
            };
            proofs.facts.extend(facts.filter(is_needed));
        }
        proofs.facts.truncate(u16::BITS as usize);
        proofs
    }

    /// Makes the proven moves look likely enough to be searched.
    pub fn favour(&self, scores: &mut [(Move, f32)]) {
        let top = scores.iter().map(|it| it.1).fold(f32::MIN, f32::max);
        for (played, score) in scores {
            if self.key_moves.contains(played) {
                *score = score.max(top + PROVEN_LOG_ODDS);
            }
        }
    }

    /// Whether a move only guesses, or passes, where another is proven to decide a large group.
    /// The proofs do not know the game's history, which may forbid their move.
    pub fn has_better_than(&self, played: Move, is_legal: impl Fn(Move) -> bool) -> bool {
        let is_rival = |&(key, zone): &(Point, Bitboard)| {
            played.point().is_none_or(|it| zone.contains(it)) && is_legal(Move::Play(key))
        };
        self.decided.iter().any(is_rival) && !self.key_moves.contains(&played)
    }

    fn standing(&self, upset: Upset) -> impl Iterator<Item = &Fact> {
        let numbered = self.facts.iter().enumerate();
        numbered.filter_map(move |(bit, fact)| (upset.0 >> bit & 1 == 0).then_some(fact))
    }

    /// What is upset once `mover` has played on `point` of `board`, which may be the line's first move.
    pub fn after(
        &self,
        upset: Upset,
        board: &Board,
        (mover, point): (Colour, Point),
        is_first: bool,
    ) -> Upset {
        let bits = self.facts.iter().enumerate();
        Upset(bits.fold(upset.0, |all, (bit, fact)| {
            all | u16::from(fact.is_upset_by(board, mover, point, is_first)) << bit
        }))
    }

    /// The moves with which `mover` can still carry out a proof.
    pub fn open_keys(&self, upset: Upset, board: &Board, mover: Colour) -> Bitboard {
        let own = self.standing(upset).filter(|it| it.winner == mover);
        own.filter_map(|it| it.open_key(board)).collect()
    }

    /// What the stones whose fate is known add to the lead of the side to play, to which each point
    /// was guessed to have this `worth`.
    pub fn gain(
        &self,
        upset: Upset,
        board: &Board,
        to_play: Colour,
        worth: impl Fn(Point) -> f32,
    ) -> f32 {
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
        self.standing(upset)
            .filter(|fact| fact.holds(board))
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
    fn blind(board: &Board, to_play: Colour) -> Evaluation {
        Evaluation::new(&Weights::zeros(), board, to_play)
    }

    /// Black's straight three, and what is proven of it with Black to play.
    fn straight_three() -> (Board, Proofs) {
        let board = Board::from_rows(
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
        let (root, survey) = (
            blind(&board, Colour::Black),
            crate::survey::tests::survey(&board),
        );
        (
            board,
            Proofs::of(&survey, &root, &mut modules::propose(&root)),
        )
    }

    fn at(vertex: &str) -> Point {
        Size::new(9, 9).unwrap().parse_vertex(vertex).unwrap()
    }

    #[test]
    fn a_proof_of_life_holds_after_its_move_whatever_the_opponent_tries() {
        let (mut board, proofs) = straight_three();
        assert!(proofs.key_moves.contains(&Move::Play(at("B1"))));
        let worth_of_group =
            |upset, board: &Board| -proofs.gain(upset, board, Colour::White, |_| 0.0);
        assert_eq!(worth_of_group(Upset::default(), &board), 0.0);
        let meddled = proofs.after(Upset::default(), &board, (Colour::Black, at("A1")), true);
        board.set(at("B1"), Some(Colour::Black));
        let tried = proofs.after(Upset::default(), &board, (Colour::White, at("A1")), false);
        assert_eq!(
            [tried, meddled].map(|it| worth_of_group(it, &board)),
            [5.0, 0.0]
        );
    }

    #[test]
    fn a_proven_vital_point_outranks_a_pass_and_its_neighbours_but_no_move_elsewhere() {
        let (board, proofs) = straight_three();
        let is_outranked =
            |name| proofs.has_better_than(board.size().parse_move(name).unwrap(), |_| true);
        assert_eq!(
            ["pass", "A1", "B1", "G7"].map(is_outranked),
            [true, true, false, false]
        );
    }

    #[test]
    fn a_proven_move_that_superko_forbids_outranks_nothing() {
        let (_, proofs) = straight_three();
        assert!(!proofs.has_better_than(Move::Pass, |it| it != Move::Play(at("B1"))));
    }

    #[test]
    fn a_proven_seki_keeps_its_stones() {
        let (board, _) = straight_three();
        let survey = crate::survey::tests::survey(&board);
        let mut verdict = *survey.verdict_at(at("A2")).unwrap();
        verdict.defence = crate::solve::Status::assumed(Outcome::Seki, verdict.defence.best_move());
        let fact = Fact::of(&verdict, Colour::Black, &board).unwrap();
        assert_eq!((fact.winner, fact.key), (Colour::Black, Some(at("B1"))));
    }

    #[test]
    fn a_proven_threat_stands_until_the_owner_plays_near_it() {
        let (mut board, proofs) = straight_three();
        let [far, near] = ["H8", "A1"]
            .map(|it| proofs.after(Upset::default(), &board, (Colour::Black, at(it)), true));
        let can_kill = |upset| {
            proofs
                .open_keys(upset, &board, Colour::White)
                .contains(at("B1"))
        };
        assert!(can_kill(far) && !can_kill(near));
        board.set(at("B1"), Some(Colour::White));
        let worth = |point| {
            if board.at(point) == Some(Colour::White) {
                -1.0
            } else {
                0.0
            }
        };
        let gain = |upset| proofs.gain(upset, &board, Colour::Black, worth);
        assert_eq!([gain(far), gain(near)], [-5.0, 0.0]);
    }

    #[test]
    fn a_threat_in_a_race_is_met_by_a_move_against_the_other_group() {
        let board = Board::from_rows(
            ". . . . O . . . .
             . O X O O O . . .
             . O X X O X . . .
             . O O X O X . . .
             . . X O X X . . .
             . . X O O O X . .
             . . X . X X . . .
             . . . . . . . . .
             . . . . . . . . .",
        );
        let (root, survey) = (
            blind(&board, Colour::White),
            crate::survey::tests::survey(&board),
        );
        let proofs = Proofs::of(&survey, &root, &mut modules::propose(&root));
        let is_threatened_after = |vertex| {
            let upset = proofs.after(Upset::default(), &board, (Colour::White, at(vertex)), true);
            let keys = proofs.open_keys(upset, &board, Colour::Black);
            keys.contains(at("D3"))
        };
        assert!(is_threatened_after("H2") && !is_threatened_after("C9"));
    }
}
