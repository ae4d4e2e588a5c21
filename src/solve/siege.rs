//! One proof that widens until its assumptions have passed their tests.
//!
//! A defender who wins with the exits shut has won, and so has an attacker who wins with them
//! open. Between the two, the setting grows where the defender breaks out.

use super::level::Level;
use super::prover::{Answer, Open, Prover};
use super::tools::Tools;
use super::wall;
use crate::board::{Bitboard, Move};
use crate::framing::{Roles, Setting};

/// The nodes of the attacker's first turn with the exits open. Each turn is twice the last.
const FIRST_TURN: u64 = 2000;
/// The search with the exits shut gets this share of a turn.
const SHUT_SHARE: u64 = 3;
/// What the search for another attack may cost, beyond half of what the beaten one did.
const NODES_FOR_ANOTHER_ATTACK: u64 = 500;
/// What a move of the line in which the defender breaks out may cost.
const NODES_A_STEP: u64 = 1500;
const LONGEST_BREAK_OUT: usize = 30;
const MOST_BREAK_OUTS: usize = 8;
const MOST_EMPTY_POINTS: usize = 80;

/// The proofs of one reading of a diagram.
pub struct Siege<'a> {
    pub roles: Roles,
    pub prover: Box<dyn Prover + 'a>,
    /// The region is stated or sealed, so it is neither tested nor widened.
    pub is_given: bool,
    break_outs: usize,
}

impl<'a> Siege<'a> {
    pub fn new(tools: &mut Tools<'a>, roles: Roles, stated_region: Option<Bitboard>) -> Siege<'a> {
        let board = tools.task.board;
        let (mut setting, is_given) = Setting::first(&board, &roles, stated_region);
        if !is_given {
            setting = wall::first_look(tools, setting);
            setting = setting.with_exits_from(&board, &board, setting.inside(&board));
        }
        Siege {
            roles,
            prover: tools.task.prover(setting, None),
            is_given,
            break_outs: 0,
        }
    }

    pub fn setting(&self) -> &Setting {
        self.prover.setting()
    }

    /// The answer in the setting as it is.
    pub fn search(
        &mut self,
        tools: &mut Tools,
        line: &[Move],
        level: Level,
    ) -> Result<Answer, Open> {
        let (nodes, level) = (
            tools.nodes_left(),
            level.running(level.may_run && !self.is_given),
        );
        (self.prover).ask(tools.engine, &mut tools.meter, line, level, nodes)
    }

    /// The answer, by a proof whose assumptions have passed their tests.
    pub fn ask(
        &mut self,
        tools: &mut Tools<'a>,
        line: &[Move],
        level: Level,
    ) -> Result<Answer, Open> {
        if self.is_given {
            return self.search(tools, line, level);
        }
        loop {
            let Some(answer) = self.contest(tools, line, level)? else {
                let zone = self.break_out(tools, line, level)?;
                self.open(tools, zone)?;
                continue;
            };
            let needed = match answer.attacker_wins {
                true => self.needs_of_attack(tools, line, level, &answer)?,
                false => self.needs_of_defence(tools, line, &answer)?,
            };
            if needed == *self.setting() {
                return Ok(answer);
            }
            self.widen(tools, needed)?;
        }
    }

    /// A win with the exits against the winner. `None` if the attacker wins with them shut, and
    /// the defender beats that proof with them open.
    fn contest(
        &mut self,
        tools: &mut Tools,
        line: &[Move],
        level: Level,
    ) -> Result<Option<Answer>, Open> {
        let (open, shut) = (level.running(true), level.running(false));
        let (start, mut turn) = (tools.meter.nodes, FIRST_TURN);
        // An attacker who is to move mostly wins. If not, the shut search is the quicker to say so.
        while tools.task.mover(line) == self.roles.attacker {
            match tools.within(turn, |tools| self.search(tools, line, open)) {
                Ok(answer) if !answer.leans_on_exits => return Ok(Some(answer)),
                Ok(_) => break,
                Err(Open::OutOfBudget(_)) if tools.has_nodes_left() => {}
                Err(reason) => return Err(reason),
            }
            if tools
                .within(turn / SHUT_SHARE, |tools| self.search(tools, line, shut))
                .is_ok()
            {
                break;
            }
            turn = turn.saturating_mul(2);
        }
        let answer = self.search(tools, line, shut)?;
        if !answer.leans_on_exits {
            return Ok(Some(answer));
        }
        let after = Vec::from_iter(line.iter().copied().chain(answer.best));
        let tested = self.search(tools, &after, open);
        if tested
            .map_err(|reason| reason.favouring(answer.best))?
            .attacker_wins
        {
            return self.search(tools, line, open).map(Some);
        }
        let spare = (tools.meter.nodes - start) / 2 + NODES_FOR_ANOTHER_ATTACK;
        let other = tools.within(spare, |tools| self.search(tools, line, open));
        Ok(other.ok().filter(|answer| !answer.leans_on_exits))
    }

    /// The setting that an attacker's win must hold in: with the exits that its zone comes near,
    /// and with the groups in play that it leans on and that may be dead themselves.
    fn needs_of_attack(
        &mut self,
        tools: &mut Tools,
        line: &[Move],
        level: Level,
        answer: &Answer,
    ) -> Result<Setting, Open> {
        let line = Vec::from_iter(line.iter().copied().chain(answer.best));
        let after = self.search(tools, &line, level.running(true))?;
        let zone = match answer.best {
            _ if after.attacker_wins => after.zone,
            // A line forgets its passes, and the proof may have counted this one.
            Some(Move::Pass) => answer.zone,
            _ => return Err(Open::Escapes),
        };
        let (board, mut setting) = (tools.task.board, *self.setting());
        let position = tools.task.position(&line).ok_or(Open::LeavesFrame)?;
        let cramped = wall::cramped(&board, &setting, zone);
        if !cramped.is_empty() {
            setting = wall::watched(tools, setting.fighting_for(&board, cramped));
        }
        Ok(setting.with_exits_from(&board, &position, zone))
    }

    /// The setting that a defender's win must hold in: with the friends in play that it leans on
    /// and that could be captured.
    fn needs_of_defence(
        &self,
        tools: &mut Tools,
        line: &[Move],
        answer: &Answer,
    ) -> Result<Setting, Open> {
        let (board, setting) = (tools.task.board, *self.setting());
        let friends = setting.friends_in(answer.zone);
        if friends.is_empty() {
            return Ok(setting);
        }
        let line = Vec::from_iter(line.iter().copied().chain(answer.best));
        let position = tools.task.position(&line).ok_or(Open::LeavesFrame)?;
        let weak = wall::weak_friends(tools, &setting, &position, friends, answer.zone);
        Ok(match weak.is_empty() {
            true => setting,
            false => wall::watched(tools, setting.fighting_for(&board, weak)),
        })
    }

    /// Plays the attacker's proof with the exits shut against the defender's with them open, and
    /// gives the zone in which the defender gets out.
    fn break_out(
        &mut self,
        tools: &mut Tools,
        line: &[Move],
        level: Level,
    ) -> Result<Bitboard, Open> {
        let (open, shut) = (level.running(true), level.running(false));
        let mut line = line.to_vec();
        if let Some(known) = self.prover.recall(tools.engine, &line, shut) {
            line.extend(known.best);
        }
        let mut zone = self.search(tools, &line, open)?.zone;
        for _ in 0..LONGEST_BREAK_OUT {
            let is_attacker = tools.task.mover(&line) == self.roles.attacker;
            let level = if is_attacker { shut } else { open };
            let next = match tools.within(NODES_A_STEP, |tools| self.search(tools, &line, level)) {
                Ok(answer) => answer.best,
                Err(Open::OutOfBudget(favourite)) => favourite,
                Err(_) => None,
            };
            let Some(next) = next else { break };
            line.push(next);
            match self.search(tools, &line, open) {
                Ok(answer) if answer.leans_on_exits => zone = answer.zone,
                _ => break,
            }
        }
        Ok(zone)
    }

    /// Opens the rim, and puts the wall in play, where the `zone` of a break-out leans on them.
    fn open(&mut self, tools: &mut Tools<'a>, zone: Bitboard) -> Result<(), Open> {
        if self.break_outs == MOST_BREAK_OUTS {
            return Err(Open::Escapes);
        }
        self.break_outs += 1;
        let (board, setting) = (tools.task.board, *self.setting());
        let rim = zone & setting.rim(&board);
        let strings = (rim.adjacent() & zone & setting.brittle[0]).flood(setting.brittle[0]);
        let points = rim | (zone & setting.exits).spread(board.empty(), 1);
        self.take_in(tools, points, strings, zone)
    }

    /// Puts `points` and the wall's `strings` in play, for a proof that is likely to use `zone`.
    pub fn take_in(
        &mut self,
        tools: &mut Tools<'a>,
        points: Bitboard,
        strings: Bitboard,
        zone: Bitboard,
    ) -> Result<(), Open> {
        let board = tools.task.board;
        let wider = self
            .setting()
            .including(&board, points)
            .fighting_for(&board, strings);
        let wider = wall::watched(tools, wider);
        self.widen(
            tools,
            wider.with_exits_from(&board, &board, wider.inside(&board) | zone),
        )
    }

    fn widen(&mut self, tools: &mut Tools<'a>, wider: Setting) -> Result<(), Open> {
        let grows = wider.region != self.setting().region;
        if grows && (wider.region & tools.task.board.empty()).len() > MOST_EMPTY_POINTS {
            return Err(Open::TooWide);
        }
        self.prover = tools.task.prover(wider, Some(&*self.prover));
        Ok(())
    }
}
