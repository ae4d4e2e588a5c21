//! Checking a claim node by node. Each check looks one move ahead and no further.

use super::death::Enclosed;
use super::position::{Ko, Position, opponent, spare_threats};
use super::rejection::{Rejection, require};
use super::rules::{Rules, Stones};
use super::{doubts, filled, life};
use crate::problem::Objective;
use crate::problem::certificate::{Certificate, Claim, Node, Play, Reason, Side, Terminal};

/// Checks a claim, and gives the doubts about its assumptions.
pub fn check(
    certificate: &Certificate,
    claim: &Claim,
    is_filled: bool,
) -> Result<Vec<String>, Rejection> {
    let rules = Rules::new(certificate, claim, is_filled)?;
    let start = Position::start(&rules, certificate, claim)?;
    let proof = Proof {
        rules,
        winner: claim.winner,
        nodes: &claim.nodes,
    };
    proof
        .covers(0, &start)
        .map_err(|rejection| rejection.within("at the start"))?;
    for (number, node) in claim.nodes.iter().enumerate() {
        proof
            .check_node(number, node)
            .map_err(|rejection| rejection.within(format_args!("node {number}")))?;
    }
    Ok(doubts::about(certificate, claim, &proof.rules))
}

struct Proof<'a> {
    rules: Rules,
    winner: Side,
    nodes: &'a [Node],
}

impl Proof<'_> {
    /// That node `number` speaks of every position that `position` stands for.
    fn covers(&self, number: u32, position: &Position) -> Result<(), Rejection> {
        let node = (self.nodes.get(number as usize))
            .ok_or_else(|| Rejection(format!("there is no node {number}")))?;
        let zone = self.rules.stones(&node.zone)?;
        require!(
            position.stones.shows(&zone),
            "the zone of node {number} does not match"
        );
        let has_target = match self.winner {
            Side::Attacker => position.stones.target.is_within(zone.target),
            Side::Defender => zone.target.is_within(position.stones.target),
        };
        require!(has_target, "node {number} has another target");

        let (mover, stone) = match node.reason {
            Reason::End(Terminal::Standstill) => {
                require!(position.passes == 2, "node {number} needs two passes");
                return Ok(());
            }
            Reason::End(_) | Reason::Dead(_) => return Ok(()),
            Reason::Play(Play::At(vertex), _) => (self.winner, Some(vertex)),
            Reason::Play(Play::Pass, _) => (self.winner, None),
            Reason::Answer(..) => (opponent(self.winner), None),
        };
        require!(
            position.mover == mover && position.passes < 2,
            "node {number} moves out of turn"
        );
        require!(
            stone.is_some() || position.passes == node.passes,
            "node {number} miscounts the passes"
        );
        require!(
            spare_threats(self.winner, node.threats)
                <= spare_threats(self.winner, position.threats),
            "node {number} miscounts the ko threats"
        );
        // A second pass removes the defender's threats, so a node may not leave them out.
        require!(
            stone.is_some() || node.passes == 0 || (node.threats > 0) == (position.threats > 0),
            "node {number} mistakes what a second pass does"
        );
        let has_ko = match node.ko {
            Some(vertex) => position.ko == Ko::At(vertex),
            None => stone.is_none_or(|vertex| !position.ko.may_bar(vertex)),
        };
        require!(has_ko, "node {number} has another ko");
        Ok(())
    }

    fn check_node(&self, number: usize, node: &Node) -> Result<(), Rejection> {
        let (rules, winner) = (&self.rules, self.winner);
        let stones = rules.stones(&node.zone)?;
        require!(
            winner == Side::Attacker
                || (!stones.target.is_empty() && stones.target.is_within(stones.defenders)),
            "the defender is to win, and the zone does not show the target"
        );
        require!(
            winner == Side::Attacker
                || rules.objective != Objective::AllStones
                || rules.target_at_first.is_within(stones.target),
            "the defender is to save all the stones, and the zone does not show them"
        );
        require!(
            winner == rules.patient
                || (node.reason.children().iter()).all(|&child| child as usize > number),
            "it leads back, and endless play is no win for this side"
        );
        let position = |mover| Position {
            stones,
            mover,
            threats: node.threats,
            passes: node.passes,
            ko: node.ko.map_or(Ko::NONE, Ko::At),
        };
        match &node.reason {
            &Reason::Play(play, next) => {
                let after = match play {
                    Play::Pass => Some(position(winner).pass(rules)),
                    Play::At(vertex) => position(winner).place(rules, vertex).certain(),
                };
                let after = after.ok_or_else(|| Rejection(format!("{play} may be illegal")))?;
                self.leads_to(play, &after, next)
            }
            Reason::Answer(listed, idle) => {
                self.check_answers(&position(opponent(winner)), listed, idle)
            }
            Reason::Dead(pairs) => {
                require!(winner == Side::Attacker, "the target is said to be dead");
                let enclosed = Enclosed::new(rules, &stones, pairs)?;
                match rules.is_filled {
                    true => filled::check_death(&enclosed),
                    false => enclosed.check(),
                }
            }
            &Reason::End(ending) => self.check_ending(&stones, ending),
        }
    }

    fn leads_to(&self, play: Play, after: &Position, next: u32) -> Result<(), Rejection> {
        self.covers(next, after)
            .map_err(|rejection| rejection.within(format_args!("after {play}")))
    }

    /// That the loser has no move but those that are answered.
    fn check_answers(
        &self,
        position: &Position,
        listed: &[(Play, u32)],
        idle: &[u32],
    ) -> Result<(), Rejection> {
        let rules = &self.rules;
        let answer = |play: Play, after: Position| match listed.iter().find(|it| it.0 == play) {
            Some(&(_, next)) => self.leads_to(play, &after, next),
            None if play != Play::Pass && self.any_covers(idle, &after) => Ok(()),
            None => Err(Rejection(format!("{play} has no answer"))),
        };
        answer(Play::Pass, position.pass(rules))?;
        for vertex in position.stones.empty.iter() {
            if let Some(after) = position.place(rules, vertex).possible() {
                answer(Play::At(vertex), after)?;
            }
        }
        let elsewhere = position.place_elsewhere(rules);
        // A winner who only passes is back at this node, and the loser runs out of moves elsewhere.
        let can_wait = (self.winner == rules.patient || position.passes == 1)
            && position.ko == Ko::NONE
            && elsewhere.stones.shows(&position.stones);
        require!(
            position.stones.unknown(rules).is_empty()
                || can_wait
                || self.any_covers(idle, &elsewhere),
            "the moves outside the zone have no answer"
        );
        Ok(())
    }

    fn any_covers(&self, numbers: &[u32], position: &Position) -> bool {
        numbers
            .iter()
            .any(|&number| self.covers(number, position).is_ok())
    }

    fn check_ending(&self, stones: &Stones, ending: Terminal) -> Result<(), Rejection> {
        let rules = &self.rules;
        let winner = match ending {
            Terminal::Alive | Terminal::Escaped if rules.objective == Objective::AllStones => {
                require!(life::is_saved(rules, stones), "not every stone is saved");
                Side::Defender
            }
            Terminal::Alive => {
                require!(
                    life::is_alive(rules, stones),
                    "the target is not unconditionally alive"
                );
                Side::Defender
            }
            Terminal::Escaped => {
                require!(
                    life::has_escaped(rules, stones),
                    "the target has not escaped"
                );
                Side::Defender
            }
            Terminal::Standstill => {
                require!(
                    rules.patient == Side::Defender || life::lacks_life(rules, stones),
                    "the target may be alive"
                );
                rules.patient
            }
        };
        require!(winner == self.winner, "the other side wins this ending");
        Ok(())
    }
}
