//! The position of a search: its moves, its ko rule and its budget.

use web_time::Instant;

use super::graph::{Graph, Id};
use super::question::Question;
use super::reading::Effect;
use crate::board::{Colour, Move, Strings};
use crate::hashing::mix;
use crate::net::accelerated;
use crate::net::facts::Net;

/// Who may retake a ko at once, and how many more times.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct KoRule {
    pub master: Colour,
    pub retakes: u8,
}

impl KoRule {
    /// Never zero, so that a position's own key is free for a proof that holds under every rule.
    pub fn key(self) -> u64 {
        let white = self.retakes > 0 && self.master == Colour::White;
        1 + u64::from(self.retakes) * 2 + u64::from(white)
    }
}

/// The budget ran out.
pub struct Exhausted;

pub struct Search<'a, Q> {
    pub question: &'a Q,
    pub table: &'a mut Strings,
    pub graph: &'a mut Graph,
    pub nets: Option<&'a [Net; 2]>,
    pub ko_rule: KoRule,
    pub nodes: u64,
    pub node_limit: u64,
    pub deadline: Option<Instant>,
    /// How often the side with more ko threats may retake.
    pub retakes: u8,
    /// The moves on the way here, each with the ko rule before it.
    pub line: Vec<(Move, KoRule)>,
}

impl<Q: Question> Search<'_, Q> {
    pub fn key(&self, mover: Colour) -> u64 {
        let board = self.table.board();
        let ban = board.barred(mover).map_or(0, |ko| ko.index() + 1);
        board.hash() ^ mix(!(ban as u64 * 2 + mover as u64))
    }

    pub fn count_node(&mut self) -> Result<(), Exhausted> {
        let is_late = || self.deadline.is_some_and(|end| Instant::now() >= end);
        if self.nodes >= self.node_limit
            || self.nodes % 128 == 127 && (is_late() || self.graph.is_full())
        {
            return Err(Exhausted);
        }
        self.nodes += 1;
        Ok(())
    }

    /// Plays a move under the ko rule, or says why it cannot be played.
    pub fn play(&mut self, mover: Colour, played: Move) -> Result<(), Id> {
        let rule = self.ko_rule;
        let retakes = self.is_retake(mover, played);
        if retakes && (rule.master != mover || rule.retakes == 0) {
            return Err(Id::BARRED_BY_KO);
        }
        let is_barred = |point| self.question.barred().contains(point);
        if mover != self.question.prover() && played.point().is_some_and(is_barred) {
            return Err(Id::SUICIDE);
        }
        let played_out = accelerated(
            #[inline(always)]
            || self.table.play_ignoring_ko(mover, played),
        );
        played_out.map_err(|_| Id::SUICIDE)?;
        self.ko_rule.retakes -= u8::from(retakes);
        self.line.push((played, rule));
        Ok(())
    }

    pub fn is_retake(&self, mover: Colour, played: Move) -> bool {
        self.table.board().barred(mover).map(Move::Play) == Some(played)
    }

    pub fn undo(&mut self) {
        if let Some((_, rule)) = self.line.pop() {
            self.ko_rule = rule;
            accelerated(
                #[inline(always)]
                || self.table.undo(),
            );
        }
    }

    /// Sets the ko rule under which a win means that the prover achieves at least `effect`.
    pub fn aim_at(&mut self, effect: Effect) {
        let prover = self.question.prover();
        let (master, retakes) = match effect {
            Effect::Success => (!prover, self.retakes),
            Effect::GoodKo => (prover, 0),
            _ => (prover, self.retakes),
        };
        self.ko_rule = KoRule { master, retakes };
    }
}
