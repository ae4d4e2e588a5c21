//! Finds the string that a problem is about.

use super::{LIBERTY_BOUND, Quarry, Tactician};
use crate::analysis::{Analysis, Group};
use crate::board::{Bitboard, Board, GoString, Move};
use crate::capture::search::K;
use crate::capture::{Reading, Verdict};
use crate::problem::{Goal, Problem, Solution};

/// Each round reads the strings that are still open with this many nodes.
const ROUNDS: [u64; 4] = [1_500, 8_000, 40_000, 160_000];
/// Beyond this many liberties, only a race can take a string.
const MOST_LIBERTIES: usize = 6;

/// A string, and what the side to play achieves for or against it.
#[derive(Clone, Copy)]
pub struct Stake {
    pub quarry: Quarry,
    pub stones: Bitboard,
    pub first: Reading,
    /// What the opponent would achieve after a pass.
    second: Reading,
    worth: f32,
}

impl Stake {
    /// Whether it matters who moves first.
    fn is_critical(&self) -> bool {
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
        self.main.is_critical() && self.main.first.guess == Verdict::Success
    }

    /// Whether this is a clean capture that settles most of what is shut in, so that no question
    /// of eyes is left.
    pub fn is_decisive(&self, problem: &Problem) -> bool {
        let settled = self
            .also
            .iter()
            .fold(self.main.stones, |all, stake| all | stake.stones);
        let (mut shut_in, mut touched) = (0, 0);
        for pocket in super::genre::pockets(&problem.board) {
            shut_in += pocket.len();
            touched += (pocket & settled).len();
        }
        let captures =
            self.main.quarry.killer == problem.to_play && self.main.quarry.friend.is_none();
        self.is_clean() && captures && touched as f32 >= K[39] * shut_in as f32
    }

    /// Whether this is a better answer than the one of life and death.
    pub fn beats(&self, other: &Solution, looks_tactical: bool) -> bool {
        let is_proof = self.is_clean() && self.main.quarry.prover() == other.to_play;
        match other.best_move {
            _ if !self.main.is_critical() => false,
            None => true,
            best if other.proven && best == self.main.first.best_move => false,
            _ if other.proven => is_proof && looks_tactical,
            _ => is_proof || looks_tactical,
        }
    }
}

impl Tactician {
    pub(super) fn choose(&mut self, problem: &Problem) -> Result<Choice, String> {
        let (board, mover) = (&problem.board, problem.to_play);
        let mut stakes = self.stakes(problem)?;
        let mut passed = *board;
        let _ = passed.play(mover, Move::Pass);
        let mut choice = None;
        for nodes in ROUNDS {
            let best = choice
                .as_ref()
                .map_or(0.0, |choice: &Choice| choice.main.worth);
            for stake in &mut stakes {
                // A proof is final. A string worth much less than the best so far is left alone.
                let attacking = stake.quarry.prover() == mover;
                if stake.worth < K[16] * best || (choice.is_some() && self.meter.is_spent()) {
                    continue;
                }
                let (attack, defence) = match attacking {
                    true => (&mut stake.first, &mut stake.second),
                    false => (&mut stake.second, &mut stake.first),
                };
                let (attacked, defended) = if attacking {
                    (board, &passed)
                } else {
                    (&passed, board)
                };
                if attack.verdict == Verdict::Unknown {
                    *attack = better(
                        *attack,
                        self.read(attacked, stake.quarry, stake.quarry.prover(), nodes),
                    );
                }
                if attack.guess > Verdict::Failure && defence.verdict == Verdict::Unknown {
                    let share = if attacking { 4 } else { 1 };
                    let reading = self.read(
                        defended,
                        stake.quarry,
                        !stake.quarry.prover(),
                        nodes / share,
                    );
                    if defence.nodes == 0 || !self.meter.is_spent() {
                        *defence = reading;
                    }
                }
            }
            if choice.is_none()
                || !self.meter.is_spent()
                || stakes
                    .iter()
                    .any(|stake| stake.first.verdict == Verdict::Success)
            {
                choice = Some(self.weigh(problem, &stakes));
            }
            if self.meter.is_spent() {
                break;
            }
        }
        choice.ok_or_else(String::new)
    }

    /// The strings that the problem could be about, the likeliest first.
    fn stakes(&self, problem: &Problem) -> Result<Vec<Stake>, String> {
        let (board, mover) = (&problem.board, problem.to_play);
        let analysis = Analysis::new(board);
        let name = |point| board.size().vertex(point);
        let marked = problem.target.unwrap_or(board.occupied());
        if let Some(point) = (marked & board.empty()).first() {
            return Err(format!("the target {} is an empty point", name(point)));
        }
        if let Some(string) = analysis
            .table
            .all()
            .find(|string| string.liberty_count == 0)
        {
            return Err(format!(
                "the string at {} has no liberty",
                name(string.anchor)
            ));
        }
        let owner = problem
            .goal
            .map(|goal| if goal.attacks() { !mover } else { mover });
        let mut eligible = marked & owner.map_or(board.occupied(), |owner| board.stones(owner));
        if problem.goal == Some(Goal::Race) && eligible.is_empty() {
            eligible = marked.flood(board.stones(mover)).adjacent() & board.stones(!mover);
        }
        let strings = analysis.table.within(eligible & self.arena);
        let mut stakes: Vec<Stake> = strings
            .map(|string| stake(&analysis, string, problem))
            .collect();
        if problem.goal.is_none() && problem.target.is_none() {
            stakes.extend(links(&analysis, problem));
        }
        stakes.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        if stakes.is_empty() {
            let owner = owner.unwrap_or(!mover);
            return Err(format!(
                "the goal needs a {owner} target, and the position has none"
            ));
        }
        Ok(stakes)
    }

    /// Picks the move that settles the most, and the string that it is aimed at.
    fn weigh(&mut self, problem: &Problem, stakes: &[Stake]) -> Choice {
        let (board, mover) = (&problem.board, problem.to_play);
        let critical: Vec<&Stake> = stakes.iter().filter(|stake| stake.is_critical()).collect();
        let mut best: Option<(f32, Choice)> = None;
        for &&main in &critical {
            let Some(played) = main.first.best_move else {
                continue;
            };
            let others = critical.iter().filter(|other| {
                other.stones != main.stones || other.quarry.friend != main.quarry.friend
            });
            let mut settles = |other: &Stake| {
                other.first.best_move == Some(played) || {
                    let nodes = 2 * other.first.nodes.max(other.second.nodes).min(5_000) + 500;
                    let reading = self.read_after(board, other.quarry, (mover, played), nodes);
                    reading.is_some_and(|reading| reading.guess >= other.first.guess)
                }
            };
            let also: Vec<Stake> = others
                .map(|&&other| other)
                .filter(|other| settles(other))
                .collect();
            let score = gain(&main, problem) * K[17]
                + also.iter().map(|other| gain(other, problem)).sum::<f32>();
            if std::env::var("V").is_ok() {
                eprintln!(
                    "  {} {} w{:.1} {:?}/{} {:?} {} also {} = {score:.1}",
                    if main.quarry.friend.is_some() {
                        "lnk"
                    } else if main.quarry.killer == mover {
                        "cap"
                    } else {
                        "esc"
                    },
                    board.size().vertex(main.quarry.stone),
                    main.worth,
                    main.first.guess,
                    main.first.nodes,
                    main.second.guess,
                    board.size().move_name(played),
                    also.len()
                );
            }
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
                .find(|stake| stake.first.verdict == Verdict::Unknown)
                .unwrap_or(&stakes[0]),
            also: Vec::new(),
            in_doubt: stakes.len() > 1,
        })
    }
}

/// A search that the budget cut short may have found less than the one before it.
fn better(old: Reading, new: Reading) -> Reading {
    if new.guess >= old.guess { new } else { old }
}

/// What settling a string is worth as the answer to a problem.
fn gain(stake: &Stake, problem: &Problem) -> f32 {
    let clean = if stake.first.guess == Verdict::Success {
        1.0
    } else {
        K[18]
    };
    let clean = clean
        * if stake.quarry.friend.is_some() {
            K[40]
        } else {
            1.0
        };
    match stake.quarry.prover() == problem.to_play {
        // Nobody sets a capture that is plain to see.
        true => stake.worth * clean * (K[19] + (stake.first.nodes as f32).min(K[20]).log2()),
        // A defence that merely was not refuted in time counts for less.
        false => {
            stake.worth
                * clean
                * if stake.first.verdict == Verdict::Unknown {
                    K[41]
                } else {
                    K[21]
                }
        }
    }
}

fn stake(analysis: &Analysis, string: &GoString, problem: &Problem) -> Stake {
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
    let unread = Reading {
        verdict: Verdict::Unknown,
        ..Reading::VOID
    };
    let mut stake = Stake {
        quarry: Quarry {
            stone: string.anchor,
            killer: !string.colour,
            liberty_bound: LIBERTY_BOUND.max(string.liberty_count.min(MOST_LIBERTIES)),
            friend: None,
            rival: rival
                .filter(|_| racing && (problem.goal.is_some() || is_weak(&string)))
                .map(|enemy| enemy.anchor),
        },
        stones: string.stones,
        first: unread,
        second: unread,
        worth: f32::from(string.size).min(K[22])
            + K[23] * (neighbours.min(3) as f32 - 1.0).max(0.0),
    };
    let defence = if string.colour == problem.to_play {
        &mut stake.first
    } else {
        &mut stake.second
    };
    *defence = Reading {
        verdict: Verdict::Unknown,
        ..Reading::NEEDLESS
    };
    stake
}

/// For each weak group, the question of its connection to each stronger friend nearby.
fn links(analysis: &Analysis, problem: &Problem) -> Vec<Stake> {
    let (table, board) = (&analysis.table, &problem.board);
    let largest = |stones: Bitboard| table.within(stones).max_by_key(|string| string.size);
    let mut stakes = Vec::new();
    for weak in analysis.groups.iter().filter(|group| group.life < 1.0) {
        let near = weak
            .stones
            .spread(board.empty(), 3)
            .spread(board.points(), 1);
        let is_stronger = |other: &&Group| {
            other.colour == weak.colour && (other.life, other.room) > (weak.life, weak.room)
        };
        for strong in analysis.groups.iter().filter(is_stronger) {
            let (Some(string), Some(friend)) =
                (largest(weak.stones), largest(strong.stones & near))
            else {
                continue;
            };
            let mut link = stake(analysis, string, problem);
            link.quarry.friend = Some(friend.anchor);
            link.quarry.rival = None;
            link.worth = (weak.stones.len() as f32).min(K[22]);
            (link.first, link.second) = (link.second, link.first);
            stakes.push(link);
        }
    }
    stakes
}

impl Choice {
    /// A capture is a race if it saves a string of some size that the target touches.
    pub fn goal(&self, problem: &Problem, board: &Board) -> Goal {
        let in_race = |other: &Stake| {
            other.quarry.killer != problem.to_play
                && other.stones.adjacent().intersects(self.main.stones)
                && other.stones.len() > 1
                && board.liberties(other.stones).len() > 1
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
