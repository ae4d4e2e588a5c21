//! The AND-OR search.
//!
//! The prover has an allowance, and pays for each move by how unlikely it looks. The resister pays
//! nothing, so a win is a proof, while a failure holds only for that allowance.

use std::time::Instant;

use super::fast::accelerated;
use super::lessons::Notebook;
use super::memory::{Entry, Memory};
use super::policy::{Ranking, Scene};
use super::question::{Outlook, Question, State};
use super::zone::Zone;
use crate::analysis::net::Net;
use crate::board::{Bitboard, Colour, Move, Point, Strings};
use crate::hashing::mix;

/// An allowance is counted in quarters of a bit of surprise.
pub const BIT: u8 = 4;
/// More than any allowance.
pub const NEVER: u8 = u8::MAX;
/// So much of each move's surprise is forgiven, so that long natural lines cost little.
const FORGIVEN_BITS: f32 = 0.75;
/// The resister tries moves this likely before finding out, by a pass, which moves matter.
const PROMISING: f32 = 0.12;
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

const WON: Finding = Finding {
    fails_below: None,
    best: None,
};

const fn failed(bound: u8) -> Finding {
    Finding {
        fails_below: Some(bound),
        best: None,
    }
}

/// The budget ran out.
pub struct Exhausted;

type Step = Result<Finding, Exhausted>;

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
                self.resist_at(moves.iter(), allowance, self.nodes, &mut None, zone)?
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
        if K[9] > 1.0 {
            let z = self.table.board().size();
            eprintln!(
                "T {} | a{allowance} {:?} {:?} n{cost} z{}",
                self.line
                    .iter()
                    .map(|s| z.move_name(s.1))
                    .collect::<Vec<_>>()
                    .join(" "),
                finding.fails_below,
                finding.best.map(|m| z.move_name(m)),
                (zone.core() & self.table.board().empty()).len()
            );
        }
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

    /// The question's candidates, with the opponent's key point and the answers to the last move.
    fn outlook(&self, mover: Colour, hint: Option<Move>) -> Outlook {
        let mut outlook = accelerated(
            #[inline(always)]
            || self.question.outlook(self.table, mover),
        );
        if outlook.moves.is_empty() {
            return outlook;
        }
        let last = self.line.last().and_then(|step| step.1.point());
        if let Some(string) = last
            .and_then(|point| self.table.at(point))
            .filter(|string| string.liberty_count <= 2)
        {
            outlook.moves |= string.liberties;
        }
        if let Some(Move::Play(point)) = hint {
            outlook.moves |= Bitboard::single(point) & self.table.board().empty();
        }
        outlook
    }

    fn scene<'s>(&'s self, outlook: &'s Outlook, mover: Colour, hint: Option<Move>) -> Scene<'s> {
        let back = |plies: usize| self.line.iter().rev().nth(plies).map(|step| step.1);
        Scene {
            table: self.table,
            outlook,
            mover,
            recent: [back(0), back(1)],
            hint,
            ko_master: match self.ko_rule.retakes {
                0 => 1,
                _ => 2 * usize::from(self.ko_rule.master != mover),
            },
        }
    }

    pub fn rank(&self, outlook: &Outlook, mover: Colour, hint: Option<Move>) -> Ranking {
        let role = usize::from(mover != self.question.prover());
        let (scene, net) = (
            self.scene(outlook, mover, hint),
            self.nets.map(|nets| &nets[role]),
        );
        accelerated(
            #[inline(always)]
            || scene.rank(net),
        )
    }

    fn take_note(&mut self, mover: Colour, hint: Option<Move>, best: Option<Move>) {
        let mut outlook = self.outlook(mover, hint);
        let best = best.and_then(Move::point);
        outlook.moves |= best.into_iter().collect();
        let example = self.scene(&outlook, mover, hint).example(best);
        if let Some(notebook) = &mut self.notebook {
            notebook.examples[usize::from(mover != self.question.prover())].push(example);
        }
    }

    fn prover_turn(&mut self, allowance: u8, hint: Option<Move>, zone: &mut Zone) -> Step {
        let prover = self.question.prover();
        let outlook = self.outlook(prover, hint);
        let ranking = self.rank(&outlook, prover, hint);
        let hope = ranking.iter().map(|entry| entry.1).sum::<f32>().log2();
        let doubt = (-hope * K[0]).min(K[1]) - K[2];
        let priced = ranking.into_iter().map(|(point, chance)| {
            let bits = ((hope - chance.log2()) * K[3]).min(K[4]) + doubt;
            let price = if K[14] == 0.0 && outlook.free.contains(point) {
                0.0
            } else {
                bits * f32::from(BIT) + 0.5 + if outlook.traits[0] > 2 { K[15] } else { 0.0 }
            };
            (Move::Play(point), price as u8)
        });
        // Waiting lifts a ko ban.
        let wait = self.table.board().ko().map(|_| (Move::Pass, 4 * BIT));
        self.prove(priced.chain(wait), allowance, zone)
    }

    /// Tries the prover's moves, each with its price, until one wins.
    fn prove(
        &mut self,
        moves: impl Iterator<Item = (Move, u8)>,
        allowance: u8,
        zone: &mut Zone,
    ) -> Step {
        let prover = self.question.prover();
        let (mut bound, mut refutation) = (NEVER, None);
        for (played, price) in moves {
            let Some(left) = allowance.checked_sub(price) else {
                bound = bound.min(price);
                continue;
            };
            let Some(reply) = self.try_move((prover, played), left, refutation, zone)? else {
                continue;
            };
            let Some(needed) = reply.fails_below else {
                if Q::EVERY_REPLY
                    && let Move::Play(point) = played
                {
                    zone.add_move(self.table, prover, point);
                }
                return Ok(Finding {
                    best: Some(played),
                    ..WON
                });
            };
            bound = bound.min(needed.saturating_add(price));
            refutation = reply.best.or(refutation);
        }
        Ok(failed(bound))
    }

    fn resister_turn(
        &mut self,
        allowance: u8,
        last_best: Option<Move>,
        hint: Option<Move>,
        zone: &mut Zone,
    ) -> Step {
        let resister = !self.question.prover();
        if let Some(played) = last_best
            && let Some(reply) = self.try_move((resister, played), allowance, None, zone)?
            && reply.fails_below.is_some()
        {
            return Ok(Finding {
                best: last_best,
                ..reply
            });
        }
        let outlook = self.outlook(resister, hint);
        let ranking = self.rank(&outlook, resister, hint);
        self.resist(&ranking, allowance, zone)
    }

    fn resist(&mut self, ranking: &Ranking, allowance: u8, zone: &mut Zone) -> Step {
        let prover = self.question.prover();
        let total = ranking.iter().map(|entry| entry.1).sum::<f32>();
        let promising = |entry: &&(Point, f32)| {
            entry.1 >= K[5] * total.max(K[12]) || (!Q::EVERY_REPLY && entry.1 >= K[8] * total)
        };
        let early = ranking.iter().take_while(promising).map(|entry| entry.0);
        let (mut hint, start) = (None, self.nodes);
        *zone = Zone::default();
        let finding = self.resist_at(early.clone(), allowance, start, &mut hint, zone)?;
        if finding.fails_below.is_some() {
            return Ok(finding);
        }
        let mut of_pass = Zone::default();
        let reply = self
            .try_move((!prover, Move::Pass), allowance, hint, &mut of_pass)?
            .unwrap_or(WON);
        if reply.fails_below.is_some() {
            return Ok(Finding {
                best: Some(Move::Pass),
                ..reply
            });
        }
        if !Q::EVERY_REPLY {
            return Ok(WON);
        }
        let relevant = (of_pass.core() & self.table.board().empty()) - early.collect();
        of_pass.before_pass();
        zone.merge(&of_pass);
        let ranked = ranking.iter().map(|entry| entry.0);
        let others = relevant - ranked.clone().collect();
        let rest = ranked
            .filter(|&point| relevant.contains(point))
            .chain(others);
        self.resist_at(rest, allowance, start, &mut reply.best.clone(), zone)
    }

    /// Tries the resister's moves until one holds, adding the others' refutations to `zone`.
    fn resist_at(
        &mut self,
        points: impl Iterator<Item = Point>,
        allowance: u8,
        start: u64,
        hint: &mut Option<Move>,
        zone: &mut Zone,
    ) -> Step {
        let prover = self.question.prover();
        let mut of_reply = Zone::default();
        for point in points {
            let played = Move::Play(point);
            let toll = (K[10] * 4.0 * (1.0 + (self.nodes - start) as f32 / K[11]).log2()) as u8;
            let Some(left) = allowance.checked_sub(toll).or((K[13] == 0.0).then_some(0)) else {
                return Ok(failed(allowance + 1));
            };
            match self.try_move((!prover, played), left, *hint, &mut of_reply)? {
                Some(Finding {
                    fails_below: Some(bound),
                    ..
                }) if toll > 0 => {
                    return Ok(Finding {
                        best: Some(played),
                        ..failed(bound.saturating_add(allowance - left))
                    });
                }
                Some(reply) if reply.fails_below.is_some() => {
                    return Ok(Finding {
                        best: Some(played),
                        ..reply
                    });
                }
                Some(reply) => {
                    *hint = hint.filter(|&hinted| hinted != played).or(reply.best);
                    zone.merge(&of_reply);
                }
                None if Q::EVERY_REPLY => zone.forbid(self.table, prover, point),
                None => {}
            }
        }
        Ok(WON)
    }
}

pub static K: std::sync::LazyLock<Vec<f32>> = std::sync::LazyLock::new(|| {
    [
        0.4, 2.5, -0.1, 1.0, 9.0, 0.12, 2.0, 3.0, 0.0, 0.0, 0.7, 10.0, 1.0, 1.0, 0.0, 0.0, 0.5,
        1.2, 0.5, 0.0, 500.0, 4.0, 6.0, 1.0, 1.0, 0.8, 3.0, 6.0, 1.0, 2.0, 2.0, 2.0, -10.0, 0.05,
        0.99, 1.0, 3.0, -2.2, -1.2, 0.4, 0.5, 2.0, 0.0, 0.0,
    ]
    .iter()
    .enumerate()
    .map(|(i, d)| std::env::var(format!("K{i}")).map_or(*d, |v| v.parse().unwrap()))
    .collect()
});
