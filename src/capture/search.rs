//! The AND-OR search.
//!
//! The prover has an allowance, and pays for each move by how unlikely it looks. The resister pays
//! nothing, so a win is a proof, while a failure holds only for that allowance.

use std::time::Instant;

use super::lessons::Notebook;
use super::memory::{Entry, Memory};
use super::question::{Question, State};
use super::turns::Round;
use super::zone::Zone;
use crate::analysis::net::Net;
use crate::board::{Bitboard, Colour, Move, Strings};
use crate::hashing::mix;

/// An allowance is counted in quarters of a bit of surprise.
pub const BIT: u8 = 4;
/// More than any allowance.
pub const NEVER: u8 = u8::MAX;
/// Longer than any ladder.
const LONGEST_LINE: usize = 250;

/// Who may retake a ko at once, and how many more times.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct KoRule {
    pub master: Colour,
    pub retakes: u8,
}

impl KoRule {
    fn code(self) -> u8 {
        self.retakes * 2 + u8::from(self.retakes > 0 && self.master == Colour::White)
    }
}

/// The result of searching a position.
#[derive(Clone, Copy)]
pub struct Finding {
    /// The prover fails on any allowance below this; `None` if the prover wins.
    pub fails_below: Option<u8>,
    /// The mover's move, if it works.
    pub best: Option<Move>,
}

pub const WON: Finding = Finding {
    fails_below: None,
    best: None,
};

pub const fn failed(bound: u8) -> Finding {
    Finding {
        fails_below: Some(bound),
        best: None,
    }
}

/// The budget ran out.
pub struct Exhausted;

pub type Step = Result<Finding, Exhausted>;

pub struct Search<'a, Q> {
    pub question: &'a Q,
    pub table: &'a mut Strings,
    pub memory: &'a mut Memory,
    pub nets: Option<&'a [Net; 2]>,
    pub notebook: Option<&'a mut Notebook>,
    pub ko_rule: KoRule,
    pub nodes: u64,
    pub node_limit: u64,
    pub deadline: Option<Instant>,
    /// How often the ko rule has had a say.
    pub kos_met: u64,
    /// The first position of `line` that the current subtree has repeated.
    pub earliest_repeat: usize,
    /// How often the side with more ko threats may retake.
    pub retakes: u8,
    /// The key of each position on the way here, and the move played in it.
    pub line: Vec<(u64, Move)>,
}

impl<Q: Question> Search<'_, Q> {
    pub fn key(&self, mover: Colour) -> u64 {
        let board = self.table.board();
        let ban = board
            .ko()
            .filter(|ko| ko.1 == mover)
            .map_or(0, |ko| ko.0.index() + 1);
        board.hash() ^ mix(!(ban as u64 * 2 + mover as u64))
    }

    fn count_node(&mut self) -> Result<(), Exhausted> {
        self.nodes += 1;
        let late = self.nodes.is_multiple_of(128)
            && self.deadline.is_some_and(|end| Instant::now() >= end);
        if late || self.nodes > self.node_limit {
            Err(Exhausted)
        } else {
            Ok(())
        }
    }

    /// Searches the position. On a win, `zone` becomes the zone of the proof.
    pub fn visit(
        &mut self,
        mover: Colour,
        allowance: u8,
        hint: Option<Move>,
        zone: &mut Zone,
    ) -> Step {
        self.count_node()?;
        let proving = mover == self.question.prover();
        let finding = match self.question.state(self.table, mover) {
            State::Won(points) => {
                *zone = Zone::of(points);
                WON
            }
            State::Lost => failed(NEVER),
            State::Forced { moves, .. } if proving => self.prove(
                moves.iter().map(|point| (Move::Play(point), 0)),
                allowance,
                zone,
            )?,
            State::Forced {
                moves,
                zone: points,
            } => {
                *zone = Zone::of(points & (self.table.board().occupied() | moves));
                self.guard(WON, zone);
                zone.before_pass();
                zone.add(points);
                self.resist_at(moves.iter(), allowance, &mut Round::new(self.nodes), zone)?
            }
            State::Open => return self.visit_open(mover, allowance, hint, zone),
        };
        if proving {
            self.guard(finding, zone);
        }
        Ok(finding)
    }

    fn guard(&self, finding: Finding, zone: &mut Zone) {
        if Q::EVERY_REPLY && finding.fails_below.is_none() {
            zone.guard(self.table, self.question.prover(), Bitboard::EMPTY);
        }
    }

    fn visit_open(
        &mut self,
        mover: Colour,
        allowance: u8,
        hint: Option<Move>,
        zone: &mut Zone,
    ) -> Step {
        let key = self.key(mover);
        let known = self.memory.get(key, zone);
        if let Some(Entry {
            fails_below,
            best,
            ko_rule,
        }) = known
            && fails_below.is_none_or(|bound| allowance < bound)
            && ko_rule.is_none_or(|rule| rule == self.ko_rule.code())
        {
            self.kos_met += u64::from(ko_rule.is_some());
            return Ok(Finding { fails_below, best });
        }
        let (kos_before, nodes_before) = (self.kos_met, self.nodes);
        let repeat_before = std::mem::replace(&mut self.earliest_repeat, usize::MAX);
        let finding = if mover == self.question.prover() {
            let finding = self.prover_turn(allowance, hint, zone)?;
            self.guard(finding, zone);
            finding
        } else {
            self.resister_turn(allowance, known.and_then(|entry| entry.best), hint, zone)?
        };
        let cost = self.nodes - nodes_before;
        if self.notebook.is_some() && Notebook::wants(key, finding, allowance, cost) {
            self.take_note(mover, hint, finding.best);
        }
        // A failure by repeating an earlier position holds only for this way here.
        let owed_to_history = self.earliest_repeat < self.line.len();
        self.earliest_repeat = self.earliest_repeat.min(repeat_before);
        if owed_to_history && finding.fails_below.is_some() {
            return Ok(finding);
        }
        let entry = Entry {
            fails_below: finding.fails_below,
            best: finding.best,
            ko_rule: (self.kos_met > kos_before).then(|| self.ko_rule.code()),
        };
        let proof = (Q::EVERY_REPLY && finding.fails_below.is_none()).then_some(&*zone);
        self.memory.put(key, entry, proof);
        Ok(finding)
    }

    /// Plays a move, searches on and takes it back. `None` if the move is illegal.
    pub fn try_move(
        &mut self,
        (mover, played): (Colour, Move),
        allowance: u8,
        hint: Option<Move>,
        zone: &mut Zone,
    ) -> Result<Option<Finding>, Exhausted> {
        let (rule, key) = (self.ko_rule, self.key(mover));
        if played
            .point()
            .is_some_and(|point| self.table.board().ko() == Some((point, mover)))
        {
            self.kos_met += 1;
            if rule.master != mover || rule.retakes == 0 {
                return Ok(None);
            }
            self.ko_rule.retakes -= 1;
        }
        if self.table.play_ignoring_ko(mover, played).is_err() {
            self.ko_rule = rule;
            return Ok(None);
        }
        self.line.push((key ^ u64::from(rule.code()), played));
        let next = self.key(!mover) ^ u64::from(self.ko_rule.code());
        let repeats = self
            .line
            .iter()
            .rev()
            .take(12)
            .position(|step| step.0 == next);
        if let Some(back) = repeats {
            self.earliest_repeat = self.earliest_repeat.min(self.line.len() - 1 - back);
        }
        let result = if repeats.is_some() || self.line.len() > LONGEST_LINE {
            Ok(failed(NEVER))
        } else {
            self.visit(!mover, allowance, hint, zone)
        };
        self.line.pop();
        self.table.undo();
        self.ko_rule = rule;
        result.map(Some)
    }
}
