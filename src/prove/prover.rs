//! The search of one region, in terms of the board's points, whatever the size of its bit sets.
//!
//! A line is a list of moves from the problem's position, the colours alternating.

use super::answer::{Answer, Open};
use super::carry::{self, Change};
use super::crop::Crop;
use super::estimates::{self, NetScratch};
use super::exchange::Exchange;
use super::game::Scratch;
use super::hints::{Hint, Hints};
use super::ko_condition::KoCondition;
use super::rules::Rules;
use super::state::{ATTACKER, State};
use super::walk::{self, Request};
use super::zone_table::ZoneTable;
use crate::board::{Board, Colour, Move};
use crate::framing::Region;
use crate::hashing::digest_words;
use crate::life::Grid;
use crate::net::policy_value::PolicyValueNet;
use crate::problem::Objective;
use crate::problem::certificate::{Node, Omission};
use crate::search::Meter;
use crate::search::proof::{Engine, Game, PASS, Proof, Step};

/// How the search is equipped.
#[derive(Clone, Copy)]
pub struct SearchConfig<'a> {
    pub net: &'a PolicyValueNet,
    /// Which orientation to search in; see [`Crop::new`].
    pub orientation: usize,
    /// Whether to fill [`Scratch::solved`].
    pub lists_solved: bool,
    pub threads: usize,
    /// For the solved zones of one prover.
    pub zone_bytes: usize,
}

/// About what a prover takes before it has solved anything.
const BARE_BYTES: usize = 96 << 10;

pub struct Prover<'a> {
    /// Provers with one key give the same answers, whatever stands on the rest of the board.
    pub key: u64,
    pub fight: AnyFight<'a>,
}

/// A fight in the fewest words that hold it.
pub enum AnyFight<'a> {
    Small(Box<Fight<'a, 2>>),
    Medium(Box<Fight<'a, 3>>),
    Large(Box<Fight<'a, 6>>),
}

/// Evaluates `$work` with the [`Fight`] of an [`AnyFight`] as `$fight`.
macro_rules! with_fight {
    ($any:expr, |$fight:ident| $work:expr) => {
        match $any {
            AnyFight::Small($fight) => $work,
            AnyFight::Medium($fight) => $work,
            AnyFight::Large($fight) => $work,
        }
    };
}
pub(crate) use with_fight;

impl<'a> Prover<'a> {
    pub fn new(config: SearchConfig<'a>, board: &Board, mover: Colour, region: &Region) -> Self {
        let crop = Crop::new(board, region, config.orientation);
        let fight = if Grid::<2>::fits(crop.width, crop.height) {
            AnyFight::Small(Fight::new(config, board, mover, region, crop))
        } else if Grid::<3>::fits(crop.width, crop.height) {
            AnyFight::Medium(Fight::new(config, board, mover, region, crop))
        } else {
            AnyFight::Large(Fight::new(config, board, mover, region, crop))
        };
        let start = with_fight!(&fight, |it| it.start.key(it.rules.salt));
        let key = digest_words([start].into_iter().chain(region.points.0));
        Prover { key, fight }
    }

    pub fn add_hints(&mut self, hints: &[Hint]) {
        with_fight!(&mut self.fight, |it| for scratch in &mut it.scratches {
            scratch.hints = Hints::new(&it.rules, hints);
        });
    }

    /// Takes over what an `earlier` prover has solved, as far as the `change` leaves it true.
    pub fn inherit(&mut self, earlier: &Prover, change: &Change) {
        with_fight!(&earlier.fight, |from| with_fight!(&mut self.fight, |to| {
            for (known, new) in from.scratches.iter().zip(&mut to.scratches) {
                let kept = carry::still_true(&from.rules, &known.zones, change);
                carry::transfer(kept, &from.rules, &to.rules, &mut new.zones);
            }
        }));
    }

    pub fn bytes(&self) -> usize {
        with_fight!(&self.fight, |it| {
            let scratches = it.scratches.iter();
            scratches.map(|it| BARE_BYTES + it.zones.bytes()).sum()
        })
    }

    pub fn prove(
        &mut self,
        engine: &mut Engine,
        meter: &mut Meter,
        line: &[Move],
        condition: KoCondition,
        most_nodes: u64,
    ) -> Result<Answer, Open> {
        with_fight!(&mut self.fight, |it| {
            let state = it.state(line, condition).ok_or(Open::LeavesRegion)?;
            match engine.prove(&it.rules, &mut it.scratches, &state, meter, most_nodes) {
                Ok(proof) => Ok(it.answer(&state, &proof)),
                Err(favourite) => Err(Open::OutOfBudget(
                    favourite.map(|step| it.rules.crop.played(step)),
                )),
            }
        })
    }

    /// Whether the moves of `line` can be played in the region.
    pub fn holds(&self, line: &[Move]) -> bool {
        with_fight!(&self.fight, |it| it
            .state(line, KoCondition::KILL)
            .is_some())
    }

    /// The answer, if it has been found already.
    pub fn probe(
        &mut self,
        engine: &Engine,
        line: &[Move],
        condition: KoCondition,
    ) -> Option<Answer> {
        with_fight!(&mut self.fight, |it| {
            let state = it.state(line, condition)?;
            let known = engine.recall(&it.rules, &state);
            let proof = known.or_else(|| it.rules.settled(&state, &mut it.scratches[0]))?;
            Some(it.answer(&state, &proof))
        })
    }

    /// The legal moves after `line` with their learned chances, best first.
    pub fn natural_moves(
        &mut self,
        line: &[Move],
        condition: KoCondition,
    ) -> Option<Vec<(Move, f32)>> {
        with_fight!(&mut self.fight, |it| {
            let state = it.state(line, condition)?;
            let policy = estimates::policy(&it.rules, &state, &mut it.scratches[0].net_scratch);
            let legal = policy.into_iter().filter(|&(step, _)| step != state.ko);
            let named = legal.map(|(step, chance)| (it.rules.crop.played(step), chance));
            Some(named.collect())
        })
    }

    /// The nodes of a certificate for one win.
    pub fn write_out(
        &mut self,
        engine: &mut Engine,
        request: &Request,
    ) -> Result<Vec<Node>, Omission> {
        with_fight!(&mut self.fight, |it| {
            let state = |played| it.state(&request.line[..played], request.condition);
            let states: Option<Vec<_>> = (0..=request.line.len()).map(state).collect();
            let states = states.ok_or(Omission::Unconfirmed)?;
            walk::write_out(&it.rules, &mut it.scratches, engine, request, &states)
        })
    }
}

/// A region under search, with a [`Scratch`] for each thread.
pub struct Fight<'a, const N: usize> {
    pub rules: Rules<'a, N>,
    pub scratches: Vec<Scratch<N>>,
    start: State<N>,
}

impl<'a, const N: usize> Fight<'a, N> {
    fn new(
        config: SearchConfig<'a>,
        board: &Board,
        mover: Colour,
        region: &Region,
        crop: Crop,
    ) -> Box<Self> {
        let ko = board.barred(mover).and_then(|point| crop.index(point));
        let rules = Rules::new(board, region, crop, config.net);
        let scratch = |exchange| Scratch {
            exchange,
            zones: ZoneTable::new(config.zone_bytes / config.threads),
            net_scratch: NetScratch::new(),
            hints: Hints::default(),
            solved: config.lists_solved.then(Vec::new),
        };
        Box::new(Fight {
            start: rules.start(mover != region.attacker, ko.map(|it| it as Step)),
            scratches: Exchange::between(config.threads).map(scratch).collect(),
            rules,
        })
    }

    fn state(&self, line: &[Move], mut condition: KoCondition) -> Option<State<N>> {
        let mut state = self.start;
        for played in line {
            let mut step = PASS;
            if let Some(point) = played.point() {
                // A line may retake a ko at once: a threat and its answer are then understood.
                state.ko = PASS;
                let is_legal = |&index: &usize| self.rules.moves(&state).contains(index);
                step = self.rules.crop.index(point).filter(is_legal)? as Step;
            }
            state = self.rules.play(&state, step);
            state.passes = 0;
        }
        // Two strings that merely stay on the board are not connected.
        condition.needs_eyes |= self.rules.objective == Objective::Connection;
        Some(State { condition, ..state })
    }

    fn answer(&self, state: &State<N>, proof: &Proof<N>) -> Answer {
        let (crop, zone) = (&self.rules.crop, proof.zone & self.rules.grid.points);
        Answer {
            mover_wins: proof.mover_wins,
            attacker_wins: proof.mover_wins == (state.mover() == ATTACKER),
            size: proof.size,
            best: proof.step.map(|step| crop.played(step)),
            zone: zone.iter().map(|index| crop.point(index)).collect(),
            removes_threats: state.condition.threats > 0
                && !state.condition.needs_eyes
                && proof.variants & KoCondition::SURVIVE.bit() == 0,
            leans_on_exits: self.rules.leans_on_exits(state, proof),
        }
    }
}
