//! The game of a region, solved by listing every position and working back from the ends.
//!
//! It knows nothing of eyes. The attacker wins by capturing every target stone, and a target is
//! alive if no run of attacker's moves can capture it, or in a connection if it has joined its friend.

use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::framing::Region;
use crate::hashing::FastMap;
use crate::problem::{Objective, Outcome};
use crate::prove::ko_condition::{KoCondition, MOST_THREATS};

/// Points are bits of an 8×8 window at the top left. Regions keep off its last row and column.
const WINDOW: usize = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const ATTACKER: usize = 0;
const DEFENDER: usize = 1;

fn bits(points: Bitboard) -> u64 {
    let inside = points
        .iter()
        .filter(|point| point.x().max(point.y()) < WINDOW);
    inside
        .map(|point| 1 << (point.y() * WINDOW + point.x()))
        .sum()
}

fn beside(set: u64) -> u64 {
    (set << 1 & !FIRST_COLUMN) | (set & !FIRST_COLUMN) >> 1 | set << WINDOW | set >> WINDOW
}

fn flood(seeds: u64, within: u64) -> u64 {
    let mut set = seeds & within;
    while beside(set) & within & !set != 0 {
        set |= beside(set) & within;
    }
    set
}

fn singles(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    stones: [u64; 2],
    survivors: u64,
    ko: u64,
    passes: u8,
    mover: usize,
}

impl Position {
    fn empty(&self) -> u64 {
        !(self.stones[ATTACKER] | self.stones[DEFENDER])
    }

    fn after_pass(&self, passes: u8) -> Position {
        Position {
            ko: 0,
            passes,
            mover: 1 - self.mover,
            ..*self
        }
    }

    /// `None` for suicide.
    fn after_stone(&self, stone: u64, outside: Outside) -> Option<Position> {
        let Outside {
            fixed,
            rim,
            objective,
        } = outside;
        let anchors = [fixed | beside(rim), fixed];
        if self.mover == DEFENDER && stone & rim != 0 {
            return None;
        }
        let mut next = self.after_pass(0);
        let smothered = |position: &Position, side: usize| {
            let stones = position.stones[side];
            stones & !flood(beside(position.empty()) | anchors[side], stones)
        };
        next.stones[self.mover] |= stone;
        let captured = flood(beside(stone), smothered(&next, next.mover));
        next.stones[next.mover] &= !captured;
        if objective == Objective::AllStones && next.survivors & captured != 0 {
            next.survivors = 0;
        }
        next.survivors &= !captured;
        let is_alone =
            (beside(stone) & !self.stones[next.mover]) | (stone & anchors[self.mover]) == 0;
        if captured.count_ones() == 1 && is_alone {
            next.ko = captured;
        }
        (smothered(&next, self.mover) & stone == 0).then_some(next)
    }
}

/// The points outside the region, and the empty ones among them that the attacker may fill.
#[derive(Clone, Copy)]
struct Outside {
    fixed: u64,
    rim: u64,
    objective: Objective,
}

pub struct Oracle {
    outside: Outside,
    positions: Vec<Position>,
    /// For each position, its stones and where they lead.
    moves: Vec<Vec<(u64, usize)>>,
    /// For each position, where a pass leads if it does not count as a first one, and if it does.
    passes: Vec<[usize; 2]>,
    defender_wins: FastMap<(i8, bool), Vec<bool>>,
}

impl Oracle {
    /// Position 0 is the start. `None` if there are more than `most` positions.
    pub fn new(board: &Board, to_play: Colour, region: &Region, most: usize) -> Option<Oracle> {
        let inside = bits(region.points);
        let defenders = bits(board.stones(!region.attacker)) & inside | bits(region.friends);
        let outside = Outside {
            fixed: !inside,
            rim: bits(region.rim(board)),
            objective: region.objective,
        };
        let start = Position {
            stones: [
                !defenders & !(bits(board.empty()) & inside) & !outside.rim,
                defenders,
            ],
            survivors: bits(region.target),
            ko: 0,
            passes: 0,
            mover: usize::from(to_play != region.attacker),
        };
        let mut oracle = Oracle {
            outside,
            positions: vec![start],
            moves: Vec::new(),
            passes: Vec::new(),
            defender_wins: FastMap::default(),
        };
        let mut numbers = FastMap::from_iter([(start, 0)]);
        while let Some(&position) = oracle.positions.get(oracle.moves.len()) {
            let mut number = |next: Position| {
                *numbers.entry(next).or_insert_with(|| {
                    oracle.positions.push(next);
                    oracle.positions.len() - 1
                })
            };
            let playable = if position.survivors == 0 {
                0
            } else {
                position.empty()
            };
            let moves = singles(playable)
                .filter_map(|stone| Some((stone, number(position.after_stone(stone, outside)?))));
            oracle.moves.push(moves.collect());
            oracle
                .passes
                .push([0, 1].map(|passes| number(position.after_pass(passes))));
            if oracle.positions.len() > most {
                return None;
            }
        }
        let mut known = FastMap::default();
        let alive: Vec<bool> = (oracle.positions.iter())
            .map(|it| match region.objective {
                Objective::Connection => {
                    flood(it.survivors, it.stones[DEFENDER]) & bits(region.friends) != 0
                }
                _ => !oracle.can_be_captured(it, &mut known),
            })
            .collect();
        for condition in conditions() {
            let wins = oracle.solve(condition, &alive);
            oracle
                .defender_wins
                .insert((condition.threats, condition.needs_eyes), wins);
        }
        Some(oracle)
    }

    /// Whether the attacker takes the whole target if the defender never moves again.
    fn can_be_captured(&self, position: &Position, known: &mut FastMap<Position, bool>) -> bool {
        let position = Position {
            mover: ATTACKER,
            ..position.after_pass(0)
        };
        if let Some(&answer) = known.get(&position) {
            return answer;
        }
        let answer = position.survivors == 0
            || singles(position.empty())
                .filter_map(|stone| position.after_stone(stone, self.outside))
                .any(|next| self.can_be_captured(&next, known));
        known.insert(position, answer);
        answer
    }

    /// The side that endless play would beat wins the least set of positions that it can force.
    fn solve(&self, condition: KoCondition, alive: &[bool]) -> Vec<bool> {
        let hurried = if condition.needs_eyes || self.outside.objective == Objective::Connection {
            DEFENDER
        } else {
            ATTACKER
        };
        let settled = |threats: i8, number: usize| {
            self.defender_wins[&(threats, condition.needs_eyes)][number] == (hurried == DEFENDER)
        };
        let mut forced = vec![false; self.positions.len()];
        let is_forced = |number: usize, forced: &[bool]| {
            let Position {
                survivors,
                ko,
                passes,
                mover,
                ..
            } = self.positions[number];
            if survivors == 0 || alive[number] {
                return alive[number] == (hurried == DEFENDER);
            }
            let has_threat = condition.threats * if mover == DEFENDER { 1 } else { -1 } > 0;
            let stones = self.moves[number].iter().filter_map(|&(stone, next)| {
                if stone != ko {
                    return Some(forced[next]);
                }
                has_threat.then(|| settled(condition.threats - condition.threats.signum(), next))
            });
            let after_pass = self.passes[number];
            let pass = match passes {
                0 => forced[after_pass[usize::from(mover == hurried && ko == 0)]],
                _ => condition.threats > 0 && settled(0, after_pass[0]),
            };
            let mut results = stones.chain([pass]);
            if mover == hurried {
                results.any(|forced| forced)
            } else {
                results.all(|forced| forced)
            }
        };
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for number in (0..forced.len()).rev() {
                if !forced[number] && is_forced(number, &forced) {
                    (forced[number], is_growing) = (true, true);
                }
            }
        }
        forced
            .iter()
            .map(|&forced| forced == (hurried == DEFENDER))
            .collect()
    }

    /// Each position's attackers, defenders and surviving target stones, and the outside.
    pub fn boards(&self) -> impl Iterator<Item = [u64; 4]> {
        let fixed = self.outside.fixed;
        (self.positions.iter()).map(move |it| [it.stones[0], it.stones[1], it.survivors, fixed])
    }

    pub fn diagram(&self, number: usize) -> String {
        let Position {
            stones,
            survivors,
            mover,
            ..
        } = self.positions[number];
        let signs = [(survivors, " @"), (stones[0], " X"), (stones[1], " O")];
        let sign = |bit: usize| {
            signs
                .iter()
                .find(|it| it.0 >> bit & 1 == 1)
                .map_or(" .", |it| it.1)
        };
        let row = |y: usize| {
            (0..WINDOW)
                .map(|x| sign(y * WINDOW + x))
                .collect::<String>()
                + "\n"
        };
        format!(
            "{} to play\n{}",
            ["X", "O"][mover],
            (0..WINDOW).map(row).collect::<String>()
        )
    }

    pub fn defender_wins(&self, number: usize, condition: KoCondition) -> bool {
        self.defender_wins[&(condition.threats, condition.needs_eyes)][number]
    }

    pub fn mover_wins(&self, number: usize, condition: KoCondition) -> bool {
        self.defender_wins(number, condition) == (self.positions[number].mover == DEFENDER)
    }

    pub fn outcome(&self, number: usize) -> Outcome {
        let lives = |condition: KoCondition| self.defender_wins(number, condition);
        match [KoCondition::KILL, KoCondition::SURVIVE, KoCondition::LIVE].map(lives) {
            [false, ..] => Outcome::Dead,
            [_, false, _] => Outcome::Ko,
            [.., false] => Outcome::Seki,
            _ => Outcome::Alive,
        }
    }

    /// The moves that need no ko threat, and where they lead.
    pub fn plain_moves(&self, number: usize) -> Vec<(Move, usize)> {
        let point = |index: usize| Move::Play(Point::new(index % WINDOW, index / WINDOW));
        (self.moves[number].iter())
            .filter(|&&(stone, _)| stone != self.positions[number].ko)
            .map(|&(stone, next)| (point(stone.trailing_zeros() as usize), next))
            .collect()
    }

    pub fn after(&self, number: usize, played: Move) -> Option<usize> {
        let mut moves = self.plain_moves(number).into_iter();
        moves
            .find(|&(other, _)| other == played)
            .map(|(_, next)| next)
    }
}

/// Every condition, each after those that spending a threat leads to.
pub fn conditions() -> impl Iterator<Item = KoCondition> {
    let mut balances: Vec<i8> = (-MOST_THREATS..=MOST_THREATS).collect();
    balances.sort_by_key(|threats| threats.abs());
    (balances.into_iter()).flat_map(|threats| {
        [false, true].map(|needs_eyes| KoCondition {
            needs_eyes,
            ..KoCondition::ko(threats)
        })
    })
}
