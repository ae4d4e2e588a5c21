//! The AND-OR search, best first.
//!
//! Every move has odds of working: at first the ranking's, and then the inverse of the opponent's
//! odds in the position after it. The search follows the move with the best odds for the work that
//! it has had. Odds only guide: the prover wins by a proof that answers every reply.

use std::time::Instant;

use super::graph::{Edge, FAILS, Graph, Id, LEAST_ODDS, WORKS};
use super::question::{Question, State};
use super::turns::URGENCY_OF_A_PASS;
use crate::analysis::fast::accelerated;
use crate::analysis::net::Net;
use crate::board::{Colour, Move, Strings};
use crate::hashing::mix;

/// Longer than any ladder.
const LONGEST_LINE: usize = 250;
/// The ranking's share in the odds of a move that has been searched, and the work that halves it.
const TRUST_IN_RANKING: f32 = 0.3;
const TRUST_HALVED_AT: f32 = 10.0;
/// A move's urgency is its odds over this power of its work.
const IMPATIENCE: f32 = 0.85;
/// The prover's moves tend to work or fail together, so all but the best count only so much.
const SECOND_CHANCES: f32 = 0.6;
/// Where the resister's pass holds, several of its moves do.
const MOVES_LIKE_A_PASS: f32 = 3.0;

/// Who may retake a ko at once, and how many more times.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct KoRule {
    pub master: Colour,
    pub retakes: u8,
}

impl KoRule {
    /// Never zero, so that a position's own key is free for a proof that holds under every rule.
    fn key(self) -> u64 {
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
        let ban = board
            .ko()
            .filter(|ko| ko.1 == mover)
            .map_or(0, |ko| ko.0.index() + 1);
        board.hash() ^ mix(!(ban as u64 * 2 + mover as u64))
    }

    fn count_node(&mut self) -> Result<(), Exhausted> {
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
        let ko = self.table.board().ko();
        ko.is_some_and(|(point, barred)| barred == mover && played == Move::Play(point))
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

    /// The node of the position, which is made and given its first odds if it is new.
    pub fn enter(&mut self, mover: Colour, hint: Option<Move>) -> Result<Id, Exhausted> {
        self.count_node()?;
        let state = self.question.state(self.table, mover);
        if matches!(state, State::Lost) || self.line.len() > LONGEST_LINE {
            return Ok(Id::LOST);
        }
        let key = self.key(mover);
        let ruled = key ^ self.ko_rule.key();
        if let Some(id) = self.graph.find(key).or_else(|| self.graph.find(ruled)) {
            return Ok(id);
        }
        let id = self.graph.add(hint, !matches!(state, State::Open));
        match state {
            State::Won(points) => {
                self.note_win(id, mover, points);
                return Ok(id);
            }
            State::Forced { moves, .. } => self.add_forced_moves(id, moves),
            _ => self.add_ranked_moves(id, mover, hint),
        }
        self.graph.name(ruled, id);
        self.weigh(id, mover);
        Ok(id)
    }

    /// Searches about `quota` more positions below the current one, whose node is `id`.
    pub fn explore(&mut self, id: Id, mover: Colour, quota: u64) -> Result<(), Exhausted> {
        let (start, mut result) = (self.nodes, Ok(()));
        self.graph[id].is_on_line = true;
        let mut next = self.weigh(id, mover);
        while let Some(index) = next {
            result = self.follow(id, index, mover, start + quota - self.nodes);
            next = self.weigh(id, mover);
            if result.is_err() || self.nodes >= start + quota {
                break;
            }
        }
        let node = &mut self.graph[id];
        node.is_on_line = false;
        node.work += (self.nodes - start) as u32;
        result
    }

    /// Gives one move its turn, and revises its odds.
    fn follow(&mut self, id: Id, index: usize, mover: Colour, quota: u64) -> Result<(), Exhausted> {
        let mut edge = self.graph.edges(id)[index];
        let mut result = Ok(());
        match self.play(mover, edge.played) {
            Err(why) => edge.settle(why, FAILS),
            Ok(()) => {
                result = self.descend(&mut edge, !mover, self.graph[id].answer, quota);
                self.undo();
                self.revise(&mut edge, mover);
            }
        }
        self.graph.edges_mut(id)[index] = edge;
        if let Some(child) = self.graph.node(edge.child)
            && child.odds > 1.0
            && child.best.is_some()
        {
            self.graph[id].answer = child.best;
        }
        if edge.played == Move::Pass && edge.odds == FAILS && mover != self.question.prover() {
            self.keep_relevant_moves(id, edge.child);
        }
        result
    }

    fn descend(
        &mut self,
        edge: &mut Edge,
        mover: Colour,
        hint: Option<Move>,
        quota: u64,
    ) -> Result<(), Exhausted> {
        let is_new = edge.child == Id::UNTRIED;
        if is_new {
            edge.child = self.enter(mover, hint)?;
        }
        match self.graph.node(edge.child) {
            Some(child) if child.is_on_line => edge.child = Id::LOST,
            // A forced position has no odds of its own, so the search goes straight through it.
            Some(child) if !child.is_settled() && (child.is_forced || !is_new) => {
                let share = 1 + u64::from(child.work / 2);
                self.explore(edge.child, mover, quota.min(share))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn revise(&self, edge: &mut Edge, mover: Colour) {
        let proving = mover == self.question.prover();
        match self.graph.node(edge.child) {
            None if edge.child == Id::UNTRIED => {}
            None => edge.settle(edge.child, if proving { FAILS } else { WORKS }),
            Some(child) if child.is_settled() => edge.settle(edge.child, child.odds.recip()),
            Some(child) => {
                let work = child.work as f32;
                let trust = TRUST_IN_RANKING / (1.0 + work / TRUST_HALVED_AT);
                edge.odds = (child.odds * edge.prior).powf(trust) / child.odds;
                let mut hope = edge.odds;
                if edge.played == Move::Pass && !proving {
                    hope = hope.max(URGENCY_OF_A_PASS);
                    edge.odds *= MOVES_LIKE_A_PASS;
                }
                edge.urgency = hope / (1.0 + work).powf(IMPATIENCE);
            }
        }
    }

    /// Sums up the moves of the current position. Gives the most urgent, unless it is settled.
    fn weigh(&mut self, id: Id, mover: Colour) -> Option<usize> {
        let edges = self.graph.edges(id);
        let (mut sum, mut best, mut next) = (0.0, (FAILS, 0), (FAILS, 0));
        for (index, edge) in edges.iter().enumerate() {
            sum += edge.odds;
            if edge.odds > best.0 {
                best = (edge.odds, index);
            }
            if edge.urgency > next.0 {
                next = (edge.urgency, index);
            }
        }
        let proving = mover == self.question.prover();
        let played = edges.get(best.1).map(|edge| edge.played);
        let node = &mut self.graph[id];
        (node.odds, node.best) = (sum, played.filter(|_| sum > FAILS));
        if !node.is_settled() {
            let others = if proving { SECOND_CHANCES } else { 1.0 };
            node.odds = (best.0 + others * (sum - best.0)).clamp(LEAST_ODDS, 1.0 / LEAST_ODDS);
            return Some(next.1);
        }
        if (sum == WORKS) == proving {
            self.note_proof(id, mover, best.1);
        }
        None
    }
}
