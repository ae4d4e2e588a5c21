//! Finds the string that a problem is about.

use crate::board::Move;
use crate::capture::{Effect, Reading, Tactician};
use crate::framing::{FramingError, Quarry, pockets, quarries};
use crate::problem::{Goal, Problem};

/// Each round reads the strings that are still open with this many nodes.
const ROUNDS: [u64; 4] = [1_500, 8_000, 40_000, 160_000];
/// A capture that settles this share of the shut-in stones is what the problem is about.
const DECISIVE_SHARE: f32 = 0.4;
/// The string that a move is aimed at counts for more than those that it settles on the way.
const MAIN_WEIGHT: f32 = 1.2;

/// A string, and what the side to play achieves for or against it.
#[derive(Clone, Copy)]
pub struct Stake {
    pub quarry: Quarry,
    pub first: Reading,
    /// What the opponent would achieve after a pass.
    second: Reading,
}

impl Stake {
    /// Until it is read, whoever resists is taken to need no move.
    fn unread(quarry: Quarry, problem: &Problem) -> Stake {
        let [first, second] = [problem.to_play, !problem.to_play].map(|mover| Reading {
            effect: Effect::Unknown,
            ..[Reading::NEEDLESS, Reading::VOID][usize::from(mover == quarry.prover())]
        });
        Stake {
            quarry,
            first,
            second,
        }
    }

    /// Whether it matters who moves first.
    pub fn is_critical(&self) -> bool {
        self.first.guess > self.second.guess.reversed()
    }
}

pub struct Choice {
    pub main: Stake,
    /// The other strings whose fate the same move settles.
    pub also: Vec<Stake>,
    /// Whether a different string could be meant.
    pub in_doubt: bool,
}

impl Choice {
    fn is_clean(&self) -> bool {
        self.main.is_critical() && self.main.first.guess == Effect::Success
    }

    /// The move, if it matters who plays first.
    pub fn critical_move(&self) -> Option<Move> {
        self.main
            .first
            .best_move
            .filter(|_| self.main.is_critical())
    }

    /// Whether the move captures or connects against every reply.
    pub fn is_proof(&self, problem: &Problem) -> bool {
        self.is_clean() && self.main.quarry.prover() == problem.to_play
    }

    /// Whether this is a clean capture that settles most of what is shut in, so that no question
    /// of eyes is left.
    pub fn is_decisive(&self, problem: &Problem) -> bool {
        let settled = self
            .also
            .iter()
            .fold(self.main.quarry.stones, |all, stake| {
                all | stake.quarry.stones
            });
        let (mut shut_in, mut touched) = (0, 0);
        for pocket in pockets(&problem.board) {
            shut_in += pocket.len();
            touched += (pocket & settled).len();
        }
        let captures =
            self.main.quarry.killer == problem.to_play && self.main.quarry.friend.is_none();
        self.is_clean() && captures && touched as f32 >= DECISIVE_SHARE * shut_in as f32
    }

    /// Whether a single stone that nobody marked is all that is at stake. Such a capture is more
    /// often beside the point of a problem than its answer.
    pub fn is_slight(&self, problem: &Problem) -> bool {
        problem.target.is_none() && self.main.quarry.stones.len() == 1 && self.also.is_empty()
    }

    /// A capture is a race if it saves a string of some size that the target touches.
    pub fn goal(&self, problem: &Problem) -> Goal {
        let in_race = |other: &Stake| {
            other.quarry.killer != problem.to_play
                && other
                    .quarry
                    .stones
                    .adjacent()
                    .intersects(self.main.quarry.stones)
                && other.quarry.stones.len() > 1
                && problem.board.liberties(other.quarry.stones).len() > 1
        };
        problem
            .goal
            .unwrap_or(match self.main.quarry.killer == problem.to_play {
                true if self.also.iter().any(in_race) => Goal::Race,
                true => Goal::Capture,
                false => Goal::Escape,
            })
    }
}

pub fn choose(tactician: &mut Tactician, problem: &Problem) -> Result<Choice, FramingError> {
    let unread = |quarry| Stake::unread(quarry, problem);
    let mut stakes = Vec::from_iter(quarries(problem)?.into_iter().map(unread));
    (stakes.iter_mut()).for_each(|stake| read(tactician, problem, stake, ROUNDS[0]));
    let mut choice = weigh(tactician, problem, &stakes);
    for nodes in ROUNDS.into_iter().skip(1) {
        if tactician.meter.is_spent() {
            break;
        }
        for stake in &mut stakes {
            // A string worth much less than the best so far is left alone.
            if stake.quarry.worth >= choice.main.quarry.worth / 2.0 && !tactician.meter.is_spent() {
                read(tactician, problem, stake, nodes);
            }
        }
        let succeeds = |stake: &Stake| stake.first.effect == Effect::Success;
        if !tactician.meter.is_spent() || stakes.iter().any(succeeds) {
            choice = weigh(tactician, problem, &stakes);
        }
    }
    Ok(choice)
}

/// Reads what is still unknown of a stake.
fn read(tactician: &mut Tactician, problem: &Problem, stake: &mut Stake, nodes: u64) {
    let (quarry, mut passed) = (stake.quarry, problem.board);
    let _ = passed.play(problem.to_play, Move::Pass);
    let mut turns = [
        (&mut stake.first, &problem.board),
        (&mut stake.second, &passed),
    ];
    let (prover, attacking) = (quarry.prover(), quarry.prover() == problem.to_play);
    turns.rotate_left(usize::from(!attacking));
    let [(attack, attacked), (defence, defended)] = turns;
    if attack.effect == Effect::Unknown {
        let new = tactician.read(attacked, quarry, prover, nodes);
        // A search that the budget cut short may have found less than the one before it.
        if new.guess >= attack.guess {
            *attack = new;
        }
    }
    if attack.guess > Effect::Failure && defence.effect == Effect::Unknown {
        let nodes = if attacking { nodes / 4 } else { nodes };
        let new = tactician.read(defended, quarry, !prover, nodes);
        if defence.nodes == 0 || !tactician.meter.is_spent() {
            *defence = new;
        }
    }
}

/// Picks the move that settles the most, and the string that it is aimed at.
fn weigh(tactician: &mut Tactician, problem: &Problem, stakes: &[Stake]) -> Choice {
    let (board, mover) = (&problem.board, problem.to_play);
    let critical: Vec<&Stake> = stakes.iter().filter(|stake| stake.is_critical()).collect();
    let mut best: Option<(f32, Choice)> = None;
    for &&main in &critical {
        let Some(played) = main.first.best_move else {
            continue;
        };
        let others = critical.iter().filter(|other| {
            other.quarry.stones != main.quarry.stones || other.quarry.friend != main.quarry.friend
        });
        let mut settles = |other: &Stake| {
            other.first.best_move == Some(played) || {
                let nodes = 2 * other.first.nodes.max(other.second.nodes).min(5_000) + 500;
                let reading = tactician.read_after(board, other.quarry, (mover, played), nodes);
                reading.is_some_and(|reading| reading.guess >= other.first.guess)
            }
        };
        let also: Vec<Stake> = others
            .map(|&&other| other)
            .filter(|other| settles(other))
            .collect();
        let score = gain(&main, problem) * MAIN_WEIGHT
            + also.iter().map(|other| gain(other, problem)).sum::<f32>();
        if best.as_ref().is_none_or(|best| score > best.0) {
            let in_doubt = also.len() + 1 < critical.len();
            best = Some((
                score,
                Choice {
                    main,
                    also,
                    in_doubt,
                },
            ));
        }
    }
    best.map(|best| best.1).unwrap_or_else(|| Choice {
        main: *stakes
            .iter()
            .find(|stake| stake.first.effect == Effect::Unknown)
            .unwrap_or(&stakes[0]),
        also: Vec::new(),
        in_doubt: stakes.len() > 1,
    })
}

/// What settling a string is worth as the answer to a problem.
fn gain(stake: &Stake, problem: &Problem) -> f32 {
    let for_ko = if stake.first.guess == Effect::Success {
        1.0
    } else {
        0.5
    };
    let for_link = if stake.quarry.friend.is_some() {
        0.5
    } else {
        1.0
    };
    let interest = match stake.first.effect {
        // Nobody sets a capture that is plain to see.
        _ if stake.quarry.prover() == problem.to_play => {
            (stake.first.nodes as f32).min(500.0).log2()
        }
        // A defence that merely was not refuted in time counts for less.
        Effect::Unknown => 2.0,
        _ => 4.0,
    };
    stake.quarry.worth * for_ko * for_link * interest
}
