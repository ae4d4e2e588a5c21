//! One question in a region that widens until the proof's assumptions have passed their tests.
//!
//! A defender who wins with the exits shut has won, and so has an attacker who wins with them
//! open. Between the two, the region grows where the defender breaks out.

use super::chase::{self, Chase};
use super::context::SearchContext;
use super::{Neighbours, wall};
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::framing::{Candidate, Region, Subject, drawing, exits};
use crate::problem::certificate::LIBERTIES_IN_THE_OPEN;
use crate::problem::{Assumptions, Objective, Problem};
use crate::prove::{Answer, Change, KoCondition, Open, Prover};
use crate::search::Meter;
use crate::search::proof::Engine;

/// A defender who breaks out may not need to. The search for another way gets so many nodes, and this
/// share of those of the break-out.
const NODES_WITH_EXITS_SHUT: (u64, u64) = (500, 4);
/// What a move of the line in which the defender breaks out may cost.
const NODES_A_STEP: u64 = 1500;
const LONGEST_BREAK_OUT: usize = 80;
const MOST_BREAK_OUTS: usize = 8;
const MOST_EMPTY_POINTS: usize = 80;

/// A line is a list of moves from its board, the colours alternating. The search itself is in the
/// context, so a copy is cheap, shares what is proven, and widens for itself alone.
#[derive(Clone, Copy)]
pub struct RegionProof {
    pub board: Board,
    pub to_play: Colour,
    pub region: Region,
    /// As it was before it first widened on this board.
    first_region: Region,
    pub neighbours: Neighbours,
    stated: Option<Bitboard>,
    /// The region is stated or sealed, so it is neither tested nor widened.
    pub is_given: bool,
    subject: Subject,
    pub chase: Option<Chase>,
    pub break_outs: usize,
    /// That of its prover.
    pub key: u64,
}

impl RegionProof {
    /// Draws a question's first region, without proving anything.
    pub fn open(cx: &mut SearchContext, problem: &Problem, candidate: &Candidate) -> RegionProof {
        let (board, subject) = (problem.board, candidate.subject);
        let (mut region, is_given) =
            drawing::first_region(&board, &candidate.roles, problem.region);
        if !is_given {
            region = wall::first_look(cx, &board, region);
            region = exits::with_exits_from(&region, &board, &board, region.points);
        }
        let prover = Prover::new(cx.config, &board, problem.to_play, &region);
        let key = prover.key;
        cx.select(key, |_| prover);
        RegionProof {
            board,
            to_play: problem.to_play,
            region,
            first_region: region,
            neighbours: Neighbours::default(),
            stated: problem.region,
            is_given,
            subject,
            chase: (subject == Subject::String).then_some(Chase::Near),
            break_outs: 0,
            key,
        }
    }

    /// The same question in a region of its own, drawn after `line`. `None` if the target is gone.
    pub fn redrawn(&self, cx: &mut SearchContext, line: &[Move]) -> Option<RegionProof> {
        let mut problem = Problem::new(self.board, self.mover(line));
        problem.region = self.stated;
        let roles = (self.region.roles()).after(&mut problem.board, self.to_play, line)?;
        let Self {
            subject,
            neighbours,
            ..
        } = *self;
        let proof = RegionProof::open(cx, &problem, &Candidate { roles, subject });
        Some(RegionProof {
            neighbours,
            ..proof
        })
    }

    /// The same question with one more stone outside the region. If the proofs do not depend on
    /// that point, they all stand. `None` if the stone would capture, or the region is stated.
    pub fn with_stone(&self, cx: &mut SearchContext, colour: Colour, point: Point) -> Option<Self> {
        let mut board = self.board;
        let captured = board.play(colour, Move::Play(point)).ok()?;
        if !captured.is_empty() || self.stated.is_some() || self.region.points.contains(point) {
            return None;
        }
        let mut region = self.region;
        if !self.is_given {
            region = wall::first_look(cx, &board, drawing::on_board(&region, &board));
        }
        if region.points != self.region.points {
            region = exits::with_exits_from(&region, &board, &board, region.points);
        }
        let mut proof = *self;
        proof.move_to(cx, board, region);
        proof.first_region = region;
        Some(proof)
    }

    /// The same question in its first region, if it has left that.
    pub fn narrowed(&self, cx: &mut SearchContext) -> Option<RegionProof> {
        let region = Some(self.first_region).filter(|it| it.points != self.region.points)?;
        let key = Prover::new(cx.config, &self.board, self.to_play, &region).key;
        Some(RegionProof {
            region,
            key,
            ..*self
        })
    }

    pub fn mover(&self, line: &[Move]) -> Colour {
        self.to_play.after(line.len())
    }

    pub fn attacker_moves(&self, line: &[Move]) -> bool {
        self.mover(line) == self.region.attacker
    }

    /// The board after `line`, in which a ko may be retaken at once.
    pub fn position(&self, line: &[Move]) -> Result<Board, Open> {
        let mut board = self.board;
        for (count, &played) in line.iter().enumerate() {
            let colour = self.mover(&line[..count]);
            board = (board.after(!colour, &[Move::Pass, played])).or(Err(Open::LeavesRegion))?;
        }
        Ok(board)
    }

    pub fn prover<'c, 'a>(
        &self,
        cx: &'c mut SearchContext<'a>,
    ) -> (&'c mut Prover<'a>, &'c mut Engine, &'c mut Meter) {
        cx.select(self.key, |cx| {
            Prover::new(cx.config, &self.board, self.to_play, &self.region)
        });
        let prover = cx.provers.last_mut().expect("one has been selected");
        (prover, cx.engine, &mut cx.meter)
    }

    /// The legal moves in the region after `line` with their learned chances, best first.
    pub fn natural_moves(&self, cx: &mut SearchContext, line: &[Move]) -> Vec<(Move, f32)> {
        let condition =
            [KoCondition::LIVE, KoCondition::KILL][usize::from(self.attacker_moves(line))];
        (self.prover(cx).0.natural_moves(line, condition)).unwrap_or_default()
    }

    /// The answer, if it has been found already.
    pub fn probe(
        &self,
        cx: &mut SearchContext,
        line: &[Move],
        condition: KoCondition,
    ) -> Option<Answer> {
        let (prover, engine, _) = self.prover(cx);
        prover.probe(engine, line, condition)
    }

    /// The answer in the region as it is, for questions on which no outcome rests.
    pub fn prove_untested(
        &self,
        cx: &mut SearchContext,
        line: &[Move],
        condition: KoCondition,
        nodes: u64,
    ) -> Result<Answer, Open> {
        let nodes = nodes.min(cx.nodes_left());
        let condition = condition.running(condition.may_run && !self.is_given);
        let (prover, engine, meter) = self.prover(cx);
        prover.prove(engine, meter, line, condition, nodes)
    }

    fn search(
        &self,
        cx: &mut SearchContext,
        line: &[Move],
        condition: KoCondition,
    ) -> Result<Answer, Open> {
        self.prove_untested(cx, line, condition, u64::MAX)
    }

    /// The answer by a proof whose assumptions have passed their tests.
    pub fn prove(
        &mut self,
        cx: &mut SearchContext,
        line: &[Move],
        condition: KoCondition,
    ) -> Result<Answer, Open> {
        if self.is_given {
            return self.search(cx, line, condition);
        }
        chase::follow(self, cx, Chase::Near, line, condition);
        loop {
            let Some(answer) = self.contest(cx, line, condition)? else {
                let zone = self.break_out(cx, line, condition)?;
                if !cx.has_nodes_left() {
                    // With more nodes, another attack or another way out might have been found.
                    let known = self.probe(cx, line, condition.running(false));
                    return Err(Open::OutOfBudget(known.and_then(|it| it.best)));
                }
                if !chase::follow(self, cx, Chase::Far, line, condition) {
                    self.open_up(cx, zone)?;
                }
                continue;
            };
            let needed = match answer.attacker_wins {
                true => self.needs_of_attack(cx, line, condition, &answer)?,
                false => {
                    let weak = wall::weak_friends(cx, &self.board, &self.region, answer.zone);
                    if !weak.is_empty() && self.region.objective == Objective::Connection {
                        return Err(Open::TooWide);
                    }
                    self.fighting_for(cx, weak)
                }
            };
            let weak = (self.assumptions(&answer).safe & self.neighbours.weak) - self.region.points;
            if needed != self.region {
                self.widen(cx, needed)?;
            } else if !weak.is_empty() {
                self.take_in(cx, weak, weak, Bitboard::EMPTY)?;
            } else {
                return Ok(answer);
            }
        }
    }

    pub fn assumptions(&self, answer: &Answer) -> Assumptions {
        let (board, region, mut assumes) = (&self.board, &self.region, Assumptions::default());
        if answer.attacker_wins {
            let (near, wall) = (answer.zone | answer.zone.adjacent(), region.wall(board));
            assumes.region = near.intersects(region.rim(board));
            assumes.safe = (near & wall).flood(wall) - region.invincible;
        } else {
            assumes.safe = region.friends_in(answer.zone) - region.invincible;
            assumes.escape = (answer.zone & region.open_board).len() >= LIBERTIES_IN_THE_OPEN;
        }
        assumes
    }

    /// A win with the exits against the winner. `None` if the defender wins only by breaking out.
    fn contest(
        &self,
        cx: &mut SearchContext,
        line: &[Move],
        condition: KoCondition,
    ) -> Result<Option<Answer>, Open> {
        let (open, shut) = (condition.running(true), condition.running(false));
        // Whoever is to move mostly wins, and a defender needs no exit for that.
        if !self.attacker_moves(line)
            && !self
                .probe(cx, line, open)
                .is_some_and(|it| it.attacker_wins)
        {
            let answer = self.search(cx, line, shut)?;
            if !answer.leans_on_exits {
                return Ok(Some(answer));
            }
        }
        let (start, answer) = (cx.meter.nodes, self.search(cx, line, open)?);
        if !answer.leans_on_exits {
            return Ok(Some(answer));
        }
        let nodes = match (self.region.points - answer.zone).is_empty() {
            // A proof by repetition has no zone, and so does not say whether it uses an exit.
            true => u64::MAX,
            false => NODES_WITH_EXITS_SHUT.0 + (cx.meter.nodes - start) / NODES_WITH_EXITS_SHUT.1,
        };
        let inside = match self.prove_untested(cx, line, shut, nodes) {
            Err(_) if cx.has_nodes_left() => return Ok(None),
            inside => inside?,
        };
        // The zone of a break-out is a guess, and may have ruled out the move that answers it.
        let after = [line, inside.best.as_slice()].concat();
        let holds = !inside.leans_on_exits || self.search(cx, &after, open)?.attacker_wins;
        Ok(holds.then_some(inside))
    }

    /// The region that an attacker's win must hold in: with the exits that its zone comes near,
    /// with the groups in play that it leans on and that may be dead themselves, and with room for
    /// the stones that it captures and that could run.
    fn needs_of_attack(
        &self,
        cx: &mut SearchContext,
        line: &[Move],
        condition: KoCondition,
        answer: &Answer,
    ) -> Result<Region, Open> {
        let line = [line, answer.best.as_slice()].concat();
        let after = self.search(cx, &line, condition.running(true))?;
        let zone = match answer.best {
            _ if after.attacker_wins => after.zone,
            // A line forgets its passes, and the proof may have counted this one.
            Some(Move::Pass) => answer.zone,
            _ => return Err(Open::BreaksOut),
        };
        let (board, position) = (&self.board, self.position(&line)?);
        let cramped = wall::cramped(board, &self.region, zone, self.neighbours.sound);
        let helpers = wall::running_helpers(cx, board, &self.region, zone);
        let region = self.fighting_for(cx, cramped | helpers);
        Ok(exits::with_exits_from(&region, board, &position, zone))
    }

    fn fighting_for(&self, cx: &mut SearchContext, strings: Bitboard) -> Region {
        let (board, region) = (&self.board, &self.region);
        match strings.is_empty() {
            true => *region,
            false => wall::watched(cx, board, drawing::fighting_for(region, board, strings)),
        }
    }

    /// Plays the attacker's best with the exits shut against the defender's proof with them open, and
    /// gives the zone in which the defender gets out.
    fn break_out(
        &self,
        cx: &mut SearchContext,
        line: &[Move],
        condition: KoCondition,
    ) -> Result<Bitboard, Open> {
        let (open, mut line) = (condition.running(true), line.to_vec());

        let mut zone = self.search(cx, &line, open)?.zone;
        for _ in 0..LONGEST_BREAK_OUT {
            let condition = condition.running(!self.attacker_moves(&line));
            let next = match self.prove_untested(cx, &line, condition, NODES_A_STEP) {
                Ok(answer) => answer.best,
                Err(Open::OutOfBudget(favourite)) => favourite,
                Err(_) => None,
            };
            let natural =
                || Some(self.natural_moves(cx, &line).first()?.0).filter(|_| !condition.may_run);
            let Some(next) = next.or_else(natural) else {
                break;
            };
            line.push(next);
            match self.search(cx, &line, open) {
                Ok(answer) if answer.leans_on_exits => zone = answer.zone,
                _ => break,
            }
        }
        Ok(zone)
    }

    /// Opens the rim, and puts the wall in play, where the `zone` of a break-out leans on them.
    fn open_up(&mut self, cx: &mut SearchContext, zone: Bitboard) -> Result<(), Open> {
        if self.break_outs == MOST_BREAK_OUTS {
            return Err(Open::BreaksOut);
        }
        self.break_outs += 1;
        let (rim, brittle) = (zone & self.region.rim(&self.board), self.region.brittle[0]);
        let strings = (rim.adjacent() & zone & brittle).flood(brittle);
        let points = rim | (zone & self.region.exits).spread(self.board.empty(), 1);
        self.take_in(cx, points, strings, zone)
    }

    /// Puts `points` and the wall's `strings` in play, for a proof that is likely to use `zone`.
    pub fn take_in(
        &mut self,
        cx: &mut SearchContext,
        points: Bitboard,
        strings: Bitboard,
        zone: Bitboard,
    ) -> Result<(), Open> {
        let board = &self.board;
        let wider = drawing::including(&self.region, board, points);
        let wider = wall::watched(cx, board, drawing::fighting_for(&wider, board, strings));
        let zone = wider.inside(board) | zone;
        self.widen(cx, exits::with_exits_from(&wider, board, board, zone))
    }

    fn widen(&mut self, cx: &mut SearchContext, wider: Region) -> Result<(), Open> {
        let grows = wider.points != self.region.points;
        if grows && (wider.points & self.board.empty()).len() > MOST_EMPTY_POINTS {
            return Err(Open::TooWide);
        }
        self.move_to(cx, self.board, wider);
        Ok(())
    }

    /// Goes on with more stones or in a wider region, and with what is proven and still holds there.
    pub fn move_to(&mut self, cx: &mut SearchContext, board: Board, region: Region) {
        let (mut next, earlier) = (Prover::new(cx.config, &board, self.to_play, &region), *self);
        (self.board, self.region, self.key) = (board, region, next.key);
        cx.select(self.key, |cx| {
            if let Some(known) = cx.provers.iter().find(|it| it.key == earlier.key) {
                let change = Change::between((&earlier.board, &earlier.region), (&board, &region));
                next.inherit(known, &change);
            }
            next
        });
    }
}
