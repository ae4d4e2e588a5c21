//! Which moves each side tries in the AND-OR search, and at what price.

use super::fast::accelerated;
use super::policy::{Ranking, Scene};
use super::question::{Outlook, Question};
use super::search::{BIT, Finding, NEVER, Search, Step, WON, failed};
use super::zone::Zone;
use crate::board::{Bitboard, Colour, Move, Point};

/// No move costs more bits than this for its rank, since the ranking can be badly wrong.
const DEAREST_MOVE: f32 = 9.0;
/// Every move costs a little, so that no line goes on for nothing.
const BITS_A_MOVE: f32 = 0.2;
/// A hopeless-looking position adds this share of its surprise, up to a limit.
const DOUBT: f32 = 0.4;
const MOST_DOUBT: f32 = 2.5;
/// The resister tries moves this likely before finding out, by a pass, which moves matter.
const PROMISING: f32 = 0.12;
/// The bits that the prover loses each time that the work on a position's replies doubles. A
/// proof that swells is put off, as in proof-number search.
const TOLL: f32 = 0.7;

/// The resister's replies so far in one position.
pub struct Round {
    first_node: u64,
    /// The prover's answer to an earlier reply.
    hint: Option<Move>,
}

impl Round {
    pub fn new(first_node: u64) -> Round {
        Round {
            first_node,
            hint: None,
        }
    }
}

impl<Q: Question> Search<'_, Q> {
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

    pub fn take_note(&mut self, mover: Colour, hint: Option<Move>, best: Option<Move>) {
        let mut outlook = self.outlook(mover, hint);
        let best = best.and_then(Move::point);
        outlook.moves |= best.into_iter().collect();
        let example = self.scene(&outlook, mover, hint).example(best);
        if let Some(notebook) = &mut self.notebook {
            notebook.examples[usize::from(mover != self.question.prover())].push(example);
        }
    }

    pub fn prover_turn(&mut self, allowance: u8, hint: Option<Move>, zone: &mut Zone) -> Step {
        let prover = self.question.prover();
        let outlook = self.outlook(prover, hint);
        let ranking = self.rank(&outlook, prover, hint);
        let hope = ranking.iter().map(|entry| entry.1).sum::<f32>().log2();
        let doubt = (-hope * DOUBT).min(MOST_DOUBT) + BITS_A_MOVE;
        let priced = ranking.into_iter().map(|(point, chance)| {
            let bits = (hope - chance.log2()).min(DEAREST_MOVE) + doubt;
            let price = if outlook.free.contains(point) {
                0.0
            } else {
                bits * f32::from(BIT)
            };
            (Move::Play(point), price as u8)
        });
        // Waiting lifts a ko ban.
        let wait = self.table.board().ko().map(|_| (Move::Pass, 4 * BIT));
        self.prove(priced.chain(wait), allowance, zone)
    }

    /// Tries the prover's moves, each with its price, until one wins.
    pub fn prove(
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

    pub fn resister_turn(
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
        let promising = |entry: &&(Point, f32)| entry.1 >= PROMISING || !Q::EVERY_REPLY;
        let early = ranking.iter().take_while(promising).map(|entry| entry.0);
        let mut round = Round::new(self.nodes);
        *zone = Zone::default();
        let finding = self.resist_at(early.clone(), allowance, &mut round, zone)?;
        if finding.fails_below.is_some() {
            return Ok(finding);
        }
        let mut of_pass = Zone::default();
        let reply = self
            .try_move((!prover, Move::Pass), allowance, round.hint, &mut of_pass)?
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
        round.hint = reply.best;
        self.resist_at(rest, allowance, &mut round, zone)
    }

    /// Tries the resister's moves until one holds, adding the others' refutations to `zone`.
    pub fn resist_at(
        &mut self,
        points: impl Iterator<Item = Point>,
        allowance: u8,
        round: &mut Round,
        zone: &mut Zone,
    ) -> Step {
        let prover = self.question.prover();
        let mut of_reply = Zone::default();
        for point in points {
            let played = Move::Play(point);
            // The move that the caller gets must hold against the whole allowance.
            let work = if self.line.is_empty() {
                0
            } else {
                self.nodes - round.first_node
            };
            let toll = (TOLL * f32::from(BIT) * (1.0 + work as f32 / 10.0).log2()) as u8;
            let Some(left) = allowance.checked_sub(toll) else {
                return Ok(failed(allowance + 1));
            };
            match self.try_move((!prover, played), left, round.hint, &mut of_reply)? {
                Some(Finding {
                    fails_below: Some(bound),
                    ..
                }) => {
                    return Ok(Finding {
                        best: Some(played),
                        ..failed(bound.saturating_add(toll))
                    });
                }
                Some(reply) => {
                    round.hint = round.hint.filter(|&hinted| hinted != played).or(reply.best);
                    zone.merge(&of_reply);
                }
                None if Q::EVERY_REPLY => zone.forbid(self.table, prover, point),
                None => {}
            }
        }
        Ok(WON)
    }
}
