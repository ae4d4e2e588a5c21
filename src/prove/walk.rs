//! Walking a proof from its root, and working out its zones afresh on the way back.
//!
//! The table only says which moves to follow. What it has lost, or had from a pattern, is solved
//! again.

use super::certificate_writer::{CertificateWriter, in_order};
use super::ko_condition::{KoCondition, MOST_THREATS};
use super::zone_table::{SolvedZone, Terms, ZoneTable};
use super::{ATTACKER, DEFENDER, Rules, Scratch, State, endings};
use crate::board::{Bits, Move, Point, Size};
use crate::hashing::FastMap;
use crate::problem::certificate::{MOST_NODES, Node, Omission, Reason, Side};
use crate::search::proof::{Cover, Engine, Game, PASS, Proof, Step, Variants};
use crate::search::{Budget, Meter};

const LONGEST_LINE: usize = 5000;
/// With less stack left than the first, a line goes on in a new one of the second size.
const STACK_BYTES: (usize, usize) = (1 << 19, 8 << 20);
const PATTERN_BYTES: usize = 256 << 20;
/// Solving again may take this many nodes, and twice what the solution took.
const SPARE_NODES: u64 = 5_000_000;

/// The win that is to be written out.
pub struct Request<'a> {
    pub size: Size,
    /// The points that zones run through.
    pub order: &'a [Point],
    pub line: &'a [Move],
    pub condition: KoCondition,
    pub winner: Side,
    /// The move that the winner must begin with.
    pub first_move: Option<Move>,
    pub nodes_spent: u64,
}

/// `states` are the positions along the request's line, from the start.
pub fn write_out<const N: usize>(
    rules: &Rules<N>,
    scratches: &mut [Scratch<N>],
    engine: &mut Engine,
    request: &Request,
    states: &[State<N>],
) -> Result<Vec<Node>, Omission> {
    let root = *states.last().ok_or(Omission::Unconfirmed)?;
    let survivors = states
        .iter()
        .fold(rules.origin, |left, state| left & state.target);
    let first_step = match request.first_move.and_then(Move::point) {
        Some(point) => Some(rules.crop.index(point).ok_or(Omission::Unconfirmed)? as Step),
        None => None,
    };
    let mut walk = Walk {
        rules,
        scratch: &mut scratches[..1],
        engine,
        meter: Meter::start(Budget::nodes(SPARE_NODES + 2 * request.nodes_spent)),
        winner: match request.winner {
            Side::Attacker => ATTACKER,
            Side::Defender => DEFENDER,
        },
        writer: CertificateWriter::new(rules, request.order, request.size, request.winner),
        nodes: Vec::new(),
        finished: ZoneTable::new(PATTERN_BYTES),
        path: FastMap::default(),
    };
    let (_, number) = match first_step {
        Some(step) if rules.moves(&root).contains(step.into()) => {
            // It stays off the path, so that a line which comes back to it gets a node of its own.
            let (proof, reason) = walk.play(&root, survivors, step)?;
            let number = walk.reserve()?;
            walk.finish(number, &root, survivors, proof, reason)
        }
        Some(_) => return Err(Omission::Unconfirmed),
        None => walk.visit(&root, survivors)?,
    };
    Ok(in_order(walk.nodes, number))
}

/// A proof, and the number of its node.
type Found<const N: usize> = (Proof<N>, u32);

struct Walk<'a, const N: usize> {
    rules: &'a Rules<'a, N>,
    scratch: &'a mut [Scratch<N>],
    engine: &'a mut Engine,
    meter: Meter,
    winner: usize,
    writer: CertificateWriter<'a, N>,
    /// `None` while a node is on the path, or if it was given up.
    nodes: Vec<Option<Node>>,
    finished: ZoneTable<N>,
    path: FastMap<(u64, Variants, [u64; N]), u32>,
}

impl<const N: usize> Walk<'_, N> {
    fn visit(&mut self, state: &State<N>, survivors: Bits<N>) -> Result<Found<N>, Omission> {
        let (rules, survivors) = (self.rules, survivors & state.target);
        let mover_wins = state.mover() == self.winner;
        let ending = endings::ending(rules, state);
        if ending.is_some_and(|proof| proof.mover_wins != mover_wins) {
            return Err(Omission::Unconfirmed);
        }
        // Solved zones tell a pass from none, but not from two.
        if state.passes < 2
            && let Some(found) = self.finished.find(state, survivors, Bits::EMPTY)
        {
            return Ok(found);
        }
        if let Some(proof) = ending {
            let (number, reason) = (self.reserve()?, self.writer.ending(state));
            return Ok(self.finish(number, state, survivors, proof, reason));
        }
        let key = (rules.key(state), rules.variant(state), survivors.0);
        if let Some(&number) = self.path.get(&key) {
            let proof = Proof::of_ending(mover_wins, Bits::ALL, key.1);
            let is_win = rules.wins_repetition(state) == mover_wins;
            return is_win
                .then_some((proof, number))
                .ok_or(Omission::Unconfirmed);
        }
        let searched = (self.engine)
            .prove(rules, self.scratch, state, &mut self.meter, u64::MAX)
            .map_err(|_| Omission::TooLarge)?;
        if searched.mover_wins != mover_wins {
            return Err(Omission::Unconfirmed);
        }
        let number = self.reserve()?;
        self.path.insert(key, number);
        let result = stacker::maybe_grow(STACK_BYTES.0, STACK_BYTES.1, || match mover_wins {
            true => self.win(state, survivors, searched.step),
            false => self.answer(state, survivors),
        });
        self.path.remove(&key);
        match result {
            Ok((proof, reason)) => Ok(self.finish(number, state, survivors, proof, reason)),
            // Finished nodes may lead back to this one, so none of them can be trusted any more.
            Err(failure) if state.patient_side() == self.winner => {
                self.finished = ZoneTable::new(PATTERN_BYTES);
                Err(failure)
            }
            Err(failure) => Err(failure),
        }
    }

    fn reserve(&mut self) -> Result<u32, Omission> {
        if self.nodes.len() == MOST_NODES || self.path.len() == LONGEST_LINE {
            return Err(Omission::TooLarge);
        }
        self.nodes.push(None);
        Ok(self.nodes.len() as u32 - 1)
    }

    fn finish(
        &mut self,
        number: u32,
        state: &State<N>,
        survivors: Bits<N>,
        mut proof: Proof<N>,
        reason: Reason,
    ) -> Found<N> {
        let threats = match (&reason, self.winner) {
            (Reason::Dead(_) | Reason::End(_), _) => -MOST_THREATS..=MOST_THREATS,
            (_, DEFENDER) => state.condition.threats..=MOST_THREATS,
            _ => -MOST_THREATS..=state.condition.threats,
        };
        let condition = |threats| KoCondition {
            threats,
            ..state.condition
        };
        // What a second pass does depends on whether the defender has threats.
        let is_alike =
            |&threats: &i8| state.passes == 0 || (threats > 0) == (state.condition.threats > 0);
        proof.variants = threats
            .filter(is_alike)
            .fold(0, |variants, threats| variants | condition(threats).bit());
        if state.passes < 2 {
            let terms = Terms {
                leans_on_exits: false,
                tolerated: Bits::ALL,
                tag: number,
            };
            self.finished
                .add(SolvedZone::of(state, survivors, &proof, terms));
        }
        self.nodes[number as usize] = Some(self.writer.node(state, survivors, proof.zone, reason));
        (proof, number)
    }

    /// Tries the search's move, and then the others: moves from separate searches can form a cycle.
    fn win(
        &mut self,
        state: &State<N>,
        survivors: Bits<N>,
        best: Option<Step>,
    ) -> Result<(Proof<N>, Reason), Omission> {
        let points = self.rules.moves(state).iter().map(|index| index as Step);
        let others = points.chain([PASS]).filter(|&step| Some(step) != best);
        (best.into_iter().chain(others))
            .map(|step| self.play(state, survivors, step))
            .find(|result| !matches!(result, Err(Omission::Unconfirmed)))
            .unwrap_or(Err(Omission::Unconfirmed))
    }

    fn play(
        &mut self,
        state: &State<N>,
        survivors: Bits<N>,
        step: Step,
    ) -> Result<(Proof<N>, Reason), Omission> {
        let (after, next) = self.visit(&self.rules.play(state, step), survivors)?;
        let mut proof = self.rules.win(state, step, &after);
        if step == PASS {
            // What a pass means depends on whether there is a ko.
            proof.zone |= Bits::single(state.ko.into());
        }
        Ok((proof, Reason::Play(self.writer.play(step), next)))
    }

    fn answer(
        &mut self,
        state: &State<N>,
        survivors: Bits<N>,
    ) -> Result<(Proof<N>, Reason), Omission> {
        let rules = self.rules;
        let (mut cover, mut step) = (Cover::new(rules.moves(state)), PASS);
        let (mut refutations, mut numbers) = (Vec::new(), Vec::new());
        let mut idle_moves = self.idle_moves(state, survivors);
        let (mut proof, tried) = loop {
            let (after, number) = self.visit(&rules.play(state, step), survivors)?;
            let mut refutation = rules.refutation(state, step, &after);
            cover.add(&mut refutation);
            refutations.push(refutation);
            numbers.push(number);
            match cover.conclude(rules, state, &refutations) {
                Ok(conclusion) => break conclusion,
                Err(wanted) => {
                    let narrows = |&(_, zone): &(Step, Bits<N>)| (wanted - zone).has_several();
                    let next = std::iter::from_fn(|| idle_moves.pop()).find(narrows);
                    let lowest = wanted.iter().next().map(|index| index as Step);
                    step = next
                        .map(|(step, _)| step)
                        .or(lowest)
                        .ok_or(Omission::Unconfirmed)?;
                }
            }
        };
        proof.zone |= Bits::single(state.ko.into());
        let (mut listed, mut idle) = (Vec::new(), Vec::new());
        for (refutation, number) in refutations.iter().zip(numbers) {
            if refutation.step == PASS || tried.contains(refutation.step.into()) {
                listed.push((self.writer.play(refutation.step), number));
            }
            if refutation.fails_outside.is_some() {
                idle.push(number);
            }
        }
        Ok((proof, Reason::Answer(listed, idle)))
    }

    /// The moves that are known to be as good as none, each with its zone, the smallest last.
    fn idle_moves(&mut self, state: &State<N>, survivors: Bits<N>) -> Vec<(Step, Bits<N>)> {
        let rules = self.rules;
        let idle = |index: usize| {
            let (step, next) = (index as Step, rules.play(state, index as Step));
            let finished = self
                .finished
                .find(&next, survivors, Bits::EMPTY)
                .map(|(proof, _)| proof);
            let after = finished.or_else(|| self.engine.recall(rules, &next))?;
            Some((step, rules.refutation(state, step, &after).fails_outside?))
        };
        let mut moves: Vec<_> = rules.moves(state).iter().filter_map(idle).collect();
        moves.sort_by_key(|&(_, zone)| std::cmp::Reverse(zone.len()));
        moves
    }
}
