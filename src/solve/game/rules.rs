//! Moves within a frame: captures, ko bought with threats, and passes.

use super::Arena;
use crate::hashing::mix;
use crate::search::Bits;
use crate::search::proof::{PASS, Step};
use crate::solve::level::Level;

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

#[derive(Clone, Copy, Debug)]
pub struct State<const N: usize> {
    pub stones: [Bits<N>; 2],
    /// The stones that cannot be captured: those outside the region, the attacker's beside the
    /// rim, and whatever is joined to them.
    pub anchored: Bits<N>,
    /// The strings that hold an original target stone that has never been captured.
    pub target: Bits<N>,
    pub level: Level,
    /// The point where a ko may be retaken, or `PASS`.
    pub ko: Step,
    /// The last move. It steers the estimates and is no part of the position.
    pub last: Step,
    /// 1 after a free pass by the side that endless play would beat, and 2 once the other has
    /// passed too and so ended the game.
    pub passes: u8,
    defender_moves: bool,
}

impl<const N: usize> State<N> {
    pub fn new(
        stones: [Bits<N>; 2],
        anchored: Bits<N>,
        target: Bits<N>,
        mover: usize,
        ko: Option<Step>,
        level: Level,
    ) -> Self {
        let ko = ko.unwrap_or(PASS);
        State {
            stones,
            anchored,
            target,
            level,
            ko,
            last: PASS,
            passes: 0,
            defender_moves: mover == DEFENDER,
        }
    }

    #[inline(always)]
    pub fn mover(&self) -> usize {
        usize::from(self.defender_moves)
    }

    #[inline(always)]
    pub fn own(&self) -> Bits<N> {
        self.stones[self.mover()]
    }

    #[inline(always)]
    pub fn enemy(&self) -> Bits<N> {
        self.stones[1 - self.mover()]
    }

    /// The side that wins if play goes on for ever.
    #[inline(always)]
    pub fn patient_side(&self) -> usize {
        usize::from(!self.level.needs_eyes)
    }

    #[inline(always)]
    pub fn mover_has_threat(&self) -> bool {
        if self.defender_moves {
            self.level.threats > 0
        } else {
            self.level.threats < 0
        }
    }

    #[inline(always)]
    pub(super) fn key(&self, salt: u64) -> u64 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let small = u64::from(self.level.may_run) << 12
            | u64::from(self.ko) << 3
            | u64::from(self.passes) << 1
            | u64::from(self.defender_moves);
        let mut key = salt ^ small;
        for i in 0..N {
            let seed = |n: u64| mix(4 * i as u64 + n);
            let stones = fold(self.stones[0].0[i] ^ seed(0), self.stones[1].0[i] ^ seed(1));
            key = key.wrapping_add(stones ^ fold(self.target.0[i] ^ seed(2), seed(3)));
        }
        // Zero marks a key that has not been worked out.
        mix(key).max(1)
    }
}

impl<const N: usize> Arena<'_, N> {
    #[inline(always)]
    pub fn empty(&self, state: &State<N>) -> Bits<N> {
        self.playable - state.stones[0] - state.stones[1]
    }

    /// What a stone of `side` cannot be captured beside.
    #[inline(always)]
    pub(super) fn anchors(&self, state: &State<N>, side: usize) -> Bits<N> {
        (state.stones[side] & state.anchored) | self.immortal[side]
    }

    /// The stones of `stones` that no liberty in `empty` keeps alive, among the strings of `seeds`.
    #[inline(always)]
    fn smothered(&self, seeds: Bits<N>, stones: Bits<N>, empty: Bits<N>) -> Bits<N> {
        let breathing = self.grid.adjacent(empty);
        let (mut seeds, mut dead) = (seeds - breathing, Bits::EMPTY);
        while !seeds.is_empty() {
            let mut string = seeds.lowest();
            loop {
                let new = (self.grid.adjacent(string) & stones) - string;
                string |= new;
                if new.intersects(breathing) {
                    break;
                }
                if new.is_empty() {
                    dead |= string;
                    break;
                }
            }
            seeds -= string;
        }
        dead
    }

    /// The stones that the mover's stone on `point` would capture.
    #[inline(always)]
    pub(super) fn captures(&self, state: &State<N>, point: Bits<N>) -> Bits<N> {
        let enemy = state.enemy() - state.anchored;
        self.smothered(
            self.grid.adjacent(point) & enemy,
            enemy,
            self.empty(state) - point,
        )
    }

    /// The points of `among` where the mover's stone would be suicide.
    #[inline(always)]
    pub(super) fn suicides(&self, state: &State<N>, among: Bits<N>) -> Bits<N> {
        let (empty, mut suicides) = (self.empty(state), Bits::EMPTY);
        let anchors = self.anchors(state, state.mover());
        ((among & empty) - self.grid.adjacent(empty | anchors) - self.fixed).for_each(|index| {
            let point = Bits::single(index);
            if !self.smothered(point, state.own(), empty - point).is_empty()
                && self.captures(state, point).is_empty()
            {
                suicides |= point;
            }
        });
        suicides
    }

    #[inline(always)]
    pub(super) fn legal_moves(&self, state: &State<N>) -> Bits<N> {
        let mut moves = self.empty(state) - self.suicides(state, Bits::ALL);
        if state.defender_moves {
            moves -= self.fixed;
        }
        if state.mover_has_threat() {
            moves
        } else {
            moves - Bits::single(state.ko.into())
        }
    }

    #[inline(always)]
    pub(super) fn after(&self, state: &State<N>, step: Step) -> State<N> {
        let mover = state.mover();
        let mut next = State {
            ko: PASS,
            last: step,
            passes: 0,
            defender_moves: !state.defender_moves,
            ..*state
        };
        if step == PASS {
            if state.passes == 0 {
                next.passes = u8::from(mover != state.patient_side() && state.ko == PASS);
            } else if state.level.threats > 0 {
                // A defender with nothing to do cannot stop the attacker from removing all threats.
                next.level.threats = 0;
            } else {
                next.passes = 2;
            }
            return next;
        }
        if step == state.ko {
            next.level.threats -= state.level.threats.signum();
        }
        let point = Bits::single(step.into());
        let (around, own) = (self.grid.adjacent(point), state.own() | point);
        let captured = self.captures(state, point);
        let enemy = state.enemy() - captured;
        next.stones = if mover == ATTACKER {
            [own, enemy]
        } else {
            [enemy, own]
        };
        let is_anchored = (around | point).intersects(self.anchors(state, mover));
        if is_anchored {
            next.anchored |= self.grid.flood(point, own - state.anchored);
        }
        if mover == DEFENDER && around.intersects(state.target) {
            next.target |= self.grid.flood(point, own - state.target);
        }
        if !captured.is_empty() {
            next.target -= captured;
            let is_alone = !is_anchored && ((around & self.grid.points) - state.enemy()).is_empty();
            if is_alone && !captured.has_several() {
                next.ko = captured.iter().next().map_or(PASS, |index| index as Step);
            }
        }
        next
    }
}
