//! One proof that widens until its assumptions have passed their tests.
//!
//! A defender who wins with the exits shut has won, and so has an attacker who wins with them
//! open. Between the two, the setting grows where the defender breaks out.

use super::chase::{self, Chase};
use super::detour::Home;
use super::tools::Tools;
use super::wall;
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::framing::{Candidate, Region, Roles, Subject, drawing, exits};
use crate::problem::Problem;
use crate::prove::{Answer, KoCondition, Open, Prover};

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
/// How far from the region a move of a file's line is still played as it stands.
const REACH: usize = 3;

/// The proofs of one question.
pub struct Front<'a> {
    pub roles: Roles,
    pub prover: Prover<'a>,
    /// The region is stated or sealed, so it is neither tested nor widened.
    pub is_given: bool,
    pub chase: Option<Chase>,
    pub break_outs: usize,
    /// The settings of its detours, with the numbers under which the table has their proofs.
    pub(super) visited: Vec<(Region, u64)>,
}

impl<'a> Front<'a> {
    pub fn new(
        tools: &mut Tools<'a>,
        candidate: &Candidate,
        stated_region: Option<Bitboard>,
    ) -> Front<'a> {
        let (board, roles) = (tools.task.board, candidate.roles.clone());
        let (mut setting, is_given) = drawing::first_region(&board, &roles, stated_region);
        if !is_given {
            setting = wall::first_look(tools, setting);
            setting = exits::with_exits_from(&setting, &board, &board, setting.points);
        }
        let prover = Prover::new(&mut tools.task, setting);
        Front {
            roles,
            prover,
            is_given,
            chase: (candidate.subject == Subject::String).then_some(Chase::Near),
            break_outs: 0,
            visited: Vec::new(),
        }
    }
}

/// One question under search. A line is a list of moves from its position, the
/// colours alternating.
pub struct Siege<'a> {
    pub tools: Tools<'a>,
    pub front: Front<'a>,
    /// Nothing but the position says what the problem is about.
    pub is_unmarked: bool,
    pub(super) home: Home<'a>,
}

impl<'a> Siege<'a> {
    /// Draws a question's first region, without proving anything.
    pub fn open(mut tools: Tools<'a>, problem: &Problem, candidate: &Candidate) -> Siege<'a> {
        Siege {
            front: Front::new(&mut tools, candidate, problem.region),
            tools,
            home: Home::None,
            is_unmarked: (problem.target, problem.goal, problem.region) == (None, None, None),
        }
    }

    pub fn region(&self) -> &Region {
        &self.front.prover.region
    }

    pub fn mover(&self, line: &[Move]) -> Colour {
        self.tools.task.to_play.after(line.len())
    }

    pub fn attacker_moves(&self, line: &[Move]) -> bool {
        self.mover(line) == self.front.roles.attacker
    }

    /// The board after `line`, in which a ko may be retaken at once.
    pub fn position(&self, line: &[Move]) -> Result<Board, Open> {
        let mut board = self.tools.task.board;
        for (count, &played) in line.iter().enumerate() {
            let colour = self.mover(&line[..count]);
            board = (board.after(!colour, &[Move::Pass, played])).or(Err(Open::LeavesFrame))?;
        }
        Ok(board)
    }

    /// The legal moves in the region after `line` with their learned chances, best first.
    pub fn natural_moves(&mut self, line: &[Move]) -> Vec<(Move, f32)> {
        let condition =
            [KoCondition::LIVE, KoCondition::KILL][usize::from(self.attacker_moves(line))];
        (self.front.prover.natural_moves(line, condition)).unwrap_or_default()
    }

    /// The answer, if it has been found already.
    pub fn recall(&mut self, line: &[Move], condition: KoCondition) -> Option<Answer> {
        self.front.prover.recall(self.tools.engine, line, condition)
    }

    /// The answer by a proof whose assumptions have passed their tests.
    pub fn ask(
        &mut self,
        line: &[Move],
        condition: KoCondition,
        nodes: u64,
    ) -> Result<Answer, Open> {
        self.within(nodes, |siege| siege.tested(line, condition))
    }

    /// The answer in the setting as it is, for questions on which no outcome rests.
    pub fn glance(
        &mut self,
        line: &[Move],
        condition: KoCondition,
        nodes: u64,
    ) -> Result<Answer, Open> {
        self.within(nodes, |siege| siege.search(line, condition))
    }

    /// Runs `work` with at most so many more nodes.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.tools.ceiling;
        self.tools.ceiling = outer.min(self.tools.meter.nodes.saturating_add(nodes));
        let result = work(self);
        self.tools.ceiling = outer;
        result
    }

    fn search(&mut self, line: &[Move], condition: KoCondition) -> Result<Answer, Open> {
        let (tools, front) = (&mut self.tools, &mut self.front);
        let (nodes, condition) = (
            tools.nodes_left(),
            condition.running(condition.may_run && !front.is_given),
        );
        (front.prover).ask(tools.engine, &mut tools.meter, line, condition, nodes)
    }

    /// Takes those of `points` that lie near the region into it.
    pub fn make_room_for(&mut self, points: Bitboard) {
        let (empty, region) = (self.tools.task.board.empty(), self.region().points);
        let beyond = (points & region.spread(empty, 2)) - region;
        if !beyond.is_empty() && !self.front.is_given {
            // A line that cannot be given room gets no answer.
            let _ = self.take_in(beyond.spread(empty, 1), Bitboard::EMPTY, Bitboard::EMPTY);
        }
    }

    /// Takes a point into the region if it is near, be it behind the wall.
    pub fn reach_for(&mut self, point: Point) {
        let (board, point) = (self.tools.task.board, Bitboard::single(point));
        let is_near = (self.region().points.spread(board.points(), REACH)).intersects(point);
        if is_near && !self.front.is_given {
            let _ = self.take_in(
                point.spread(board.empty(), 1),
                Bitboard::EMPTY,
                Bitboard::EMPTY,
            );
        }
    }

    fn tested(&mut self, line: &[Move], condition: KoCondition) -> Result<Answer, Open> {
        if self.front.is_given {
            return self.search(line, condition);
        }
        chase::follow(self, Chase::Near, line, condition);
        loop {
            let Some(answer) = self.contest(line, condition)? else {
                let zone = self.break_out(line, condition)?;
                if !self.tools.has_nodes_left() {
                    // With more nodes, another attack or another way out might have been found.
                    let known = self.recall(line, condition.running(false));
                    return Err(Open::OutOfBudget(known.and_then(|it| it.best)));
                }
                if !chase::follow(self, Chase::Far, line, condition) {
                    self.open_up(zone)?;
                }
                continue;
            };
            let needed = match answer.attacker_wins {
                true => self.needs_of_attack(line, condition, &answer)?,
                false => self.needs_of_defence(line, &answer)?,
            };
            if needed == *self.region() {
                return Ok(answer);
            }
            self.widen(needed)?;
        }
    }

    /// A win with the exits against the winner. `None` if the attacker wins with them shut, and
    /// the defender beats that proof with them open.
    fn contest(&mut self, line: &[Move], condition: KoCondition) -> Result<Option<Answer>, Open> {
        let (open, shut) = (condition.running(true), condition.running(false));
        let (start, mut turn) = (self.tools.meter.nodes, FIRST_TURN);
        // An attacker who is to move mostly wins. If not, the shut search is the quicker to say so.
        while self.attacker_moves(line) {
            match self.glance(line, open, turn) {
                Ok(answer) if !answer.leans_on_exits => return Ok(Some(answer)),
                Ok(_) => break,
                Err(Open::OutOfBudget(_)) if self.tools.has_nodes_left() => {}
                Err(reason) => return Err(reason),
            }
            if self.glance(line, shut, turn / SHUT_SHARE).is_ok() {
                break;
            }
            turn = turn.saturating_mul(2);
        }
        let answer = self.search(line, shut)?;
        if !answer.leans_on_exits {
            return Ok(Some(answer));
        }
        let after = [line, answer.best.as_slice()].concat();
        let tested = self.search(&after, open);
        if tested
            .map_err(|reason| reason.favouring(answer.best))?
            .attacker_wins
        {
            // The zone of a break-out is a guess, and may have ruled out the move that answers it.
            let again = self.search(line, open)?;
            return Ok(Some(if again.attacker_wins { again } else { answer }));
        }
        let spare = (self.tools.meter.nodes - start) / 2 + NODES_FOR_ANOTHER_ATTACK;
        let other = self.glance(line, open, spare);
        Ok(other.ok().filter(|answer| !answer.leans_on_exits))
    }

    /// The setting that an attacker's win must hold in: with the exits that its zone comes near,
    /// and with the groups in play that it leans on and that may be dead themselves.
    fn needs_of_attack(
        &mut self,
        line: &[Move],
        condition: KoCondition,
        answer: &Answer,
    ) -> Result<Region, Open> {
        let line = [line, answer.best.as_slice()].concat();
        let after = self.search(&line, condition.running(true))?;
        let zone = match answer.best {
            _ if after.attacker_wins => after.zone,
            // A line forgets its passes, and the proof may have counted this one.
            Some(Move::Pass) => answer.zone,
            _ => return Err(Open::Escapes),
        };
        let (board, mut setting) = (self.tools.task.board, *self.region());
        let position = self.position(&line)?;
        let cramped = wall::cramped(&board, &setting, zone);
        if !cramped.is_empty() {
            setting = wall::watched(
                &mut self.tools,
                drawing::fighting_for(&setting, &board, cramped),
            );
        }
        Ok(exits::with_exits_from(&setting, &board, &position, zone))
    }

    /// The setting that a defender's win must hold in: with the friends in play that it leans on
    /// and that could be captured.
    fn needs_of_defence(&mut self, line: &[Move], answer: &Answer) -> Result<Region, Open> {
        let (board, setting) = (self.tools.task.board, *self.region());
        let friends = setting.friends_in(answer.zone);
        if friends.is_empty() {
            return Ok(setting);
        }
        let line = [line, answer.best.as_slice()].concat();
        let position = self.position(&line)?;
        let weak = wall::weak_friends(&mut self.tools, &setting, &position, friends, answer.zone);
        Ok(match weak.is_empty() {
            true => setting,
            false => wall::watched(
                &mut self.tools,
                drawing::fighting_for(&setting, &board, weak),
            ),
        })
    }

    /// Plays the attacker's proof with the exits shut against the defender's with them open, and
    /// gives the zone in which the defender gets out.
    fn break_out(&mut self, line: &[Move], condition: KoCondition) -> Result<Bitboard, Open> {
        let (open, shut) = (condition.running(true), condition.running(false));
        let mut line = line.to_vec();
        if let Some(known) = self.recall(&line, shut) {
            line.extend(known.best);
        }
        let mut zone = self.search(&line, open)?.zone;
        for _ in 0..LONGEST_BREAK_OUT {
            let is_attacker = self.attacker_moves(&line);
            let condition = if is_attacker { shut } else { open };
            let next = match self.glance(&line, condition, NODES_A_STEP) {
                Ok(answer) => answer.best,
                Err(Open::OutOfBudget(favourite)) => favourite,
                Err(_) => None,
            };
            let Some(next) = next else { break };
            line.push(next);
            match self.search(&line, open) {
                Ok(answer) if answer.leans_on_exits => zone = answer.zone,
                _ => break,
            }
        }
        Ok(zone)
    }

    /// Opens the rim, and puts the wall in play, where the `zone` of a break-out leans on them.
    fn open_up(&mut self, zone: Bitboard) -> Result<(), Open> {
        if self.front.break_outs == MOST_BREAK_OUTS {
            return Err(Open::Escapes);
        }
        self.front.break_outs += 1;
        let (board, setting) = (self.tools.task.board, *self.region());
        let rim = zone & setting.rim(&board);
        let strings = (rim.adjacent() & zone & setting.brittle[0]).flood(setting.brittle[0]);
        let points = rim | (zone & setting.exits).spread(board.empty(), 1);
        self.take_in(points, strings, zone)
    }

    /// Puts `points` and the wall's `strings` in play, for a proof that is likely to use `zone`.
    pub fn take_in(
        &mut self,
        points: Bitboard,
        strings: Bitboard,
        zone: Bitboard,
    ) -> Result<(), Open> {
        let board = self.tools.task.board;
        let wider = drawing::including(self.region(), &board, points);
        let wider = drawing::fighting_for(&wider, &board, strings);
        let wider = wall::watched(&mut self.tools, wider);
        self.widen(exits::with_exits_from(
            &wider,
            &board,
            &board,
            wider.inside(&board) | zone,
        ))
    }

    fn widen(&mut self, wider: Region) -> Result<(), Open> {
        let grows = wider.points != self.region().points;
        if grows && (wider.points & self.tools.task.board.empty()).len() > MOST_EMPTY_POINTS {
            return Err(Open::TooWide);
        }
        self.move_to(wider);
        Ok(())
    }
}
