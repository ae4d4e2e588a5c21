//! The search of one region, in terms of the board's points, whatever the size of its bit sets.
//!
//! A line is a list of moves from the problem's position, the colours alternating.

use super::answer::{Answer, Open};
use super::carry;
use super::crop::Crop;
use super::estimates::{self, NetScratch};
use super::exchange::Exchange;
use super::game::Scratch;
use super::hints::Hints;
use super::ko_condition::KoCondition;
use super::rules::Rules;
use super::state::{ATTACKER, State};
use super::walk::{self, Request};
use super::zone_table::ZoneTable;
use crate::board::{Board, Colour, Move};
use crate::framing::Region;
use crate::life::Grid;
use crate::net::policy_value::PolicyValueNet;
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
    pub zone_bytes: usize,
}

/// What all the provers of one problem share.
pub struct Task<'a> {
    pub board: Board,
    pub to_play: Colour,
    pub config: SearchConfig<'a>,
    /// How many have been made, which tells their positions apart in the table.
    pub provers: u64,
    /// Lines whose last move is tried first in its position.
    pub hints: Vec<Vec<Move>>,
}

pub struct Prover<'a> {
    pub region: Region,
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
    pub fn new(task: &mut Task<'a>, region: Region) -> Prover<'a> {
        task.provers += 1;
        Prover::numbered(task, region, task.provers)
    }

    /// Provers of one region may have one `number`, and then share their part of the table.
    fn numbered(task: &Task<'a>, region: Region, number: u64) -> Prover<'a> {
        let crop = Crop::new(&task.board, &region, task.config.orientation);
        let fight = if Grid::<2>::fits(crop.width, crop.height) {
            AnyFight::Small(Fight::new(task, &region, crop, number))
        } else if Grid::<3>::fits(crop.width, crop.height) {
            AnyFight::Medium(Fight::new(task, &region, crop, number))
        } else {
            AnyFight::Large(Fight::new(task, &region, crop, number))
        };
        Prover { region, fight }
    }

    /// The search of a `wider` region, with what is proven and still holds there.
    pub fn widened(&self, task: &Task<'a>, wider: Region, number: u64) -> Prover<'a> {
        let mut next = Prover::numbered(task, wider, number);
        with_fight!(&self.fight, |from| with_fight!(&mut next.fight, |to| {
            for (known, new) in from.scratches.iter().zip(&mut to.scratches) {
                let kept = carry::still_true(&from.rules, &known.zones, &self.region, &wider);
                carry::transfer(kept, &from.rules, &to.rules, &mut new.zones);
            }
        }));
        next
    }

    /// Forgets its patterns if they take more than `bytes`, and says what they take then.
    pub fn shrink_to(&mut self, bytes: usize) -> usize {
        with_fight!(&mut self.fight, |it| {
            let taken: usize = it.scratches.iter().map(|it| it.zones.bytes()).sum();
            if taken <= bytes {
                return taken;
            }
            it.scratches.iter_mut().for_each(|it| it.zones.release());
            0
        })
    }

    pub fn ask(
        &mut self,
        engine: &mut Engine,
        meter: &mut Meter,
        line: &[Move],
        condition: KoCondition,
        most_nodes: u64,
    ) -> Result<Answer, Open> {
        with_fight!(&mut self.fight, |it| {
            let state = it.state(line, condition).ok_or(Open::LeavesFrame)?;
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
    pub fn recall(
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
    fn new(task: &Task<'a>, region: &Region, crop: Crop, number: u64) -> Box<Self> {
        let config = task.config;
        let ko = task
            .board
            .barred(task.to_play)
            .and_then(|point| crop.index(point));
        let rules = Rules::new(&task.board, region, crop, number, config.net);
        let scratch = |exchange| Scratch {
            exchange,
            // Two provers are alive while one hands over to the other.
            zones: ZoneTable::new(config.zone_bytes / 2 / config.threads),
            net_scratch: NetScratch::new(),
            hints: Hints::new(),
            solved: config.lists_solved.then(Vec::new),
        };
        let mut fight = Box::new(Fight {
            start: rules.start(task.to_play != region.attacker, ko.map(|it| it as Step)),
            scratches: Exchange::between(config.threads).map(scratch).collect(),
            rules,
        });
        task.hints.iter().for_each(|line| _ = fight.hint(line));
        fight
    }

    /// `None` if the line leaves the frame, or ends in a pass.
    fn hint(&mut self, line: &[Move]) -> Option<()> {
        let (played, before) = line.split_last()?;
        let state = self.state(before, KoCondition::KILL)?;
        let step = self.rules.crop.index(played.point()?)? as Step;
        (self.scratches.iter_mut()).for_each(|it| it.hints.add(&state, step));
        Some(())
    }

    fn state(&self, line: &[Move], condition: KoCondition) -> Option<State<N>> {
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
                && proof.variants & KoCondition::SURVIVE.bit() == 0,
            leans_on_exits: self.rules.leans_on_exits(state, proof),
        }
    }
}
