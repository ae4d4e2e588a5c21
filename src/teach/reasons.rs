//! Playing a proof out until its reason is plain.

use super::eyes::{bent_four, lack_of_eyes_at_rest, seki};
use super::fight::{Fight, reason};
use super::tactics::{Won, captured, under_the_stones};
use crate::board::{Bitboard, Colour, Move, Point};
use crate::problem::{Outcome, Reason, ReasonKind};
use crate::prove::{Answer, KoCondition};
use crate::solve::{Judge, ProofWalk, then};

/// A reason may cost so many nodes, and this share of those that the judge has spent.
const RATION: (u64, u64) = (1500, 10);
/// What a move that the line needs may cost, and one that would only make it better.
const NODES_A_STEP: u64 = 1000;
const NODES_A_GLANCE: u64 = 30;
/// What it may cost to show that a point of a miai is a threat.
const NODES_A_THREAT: u64 = 100;
const MOVES_WEIGHED: usize = 4;
const LONGEST_LINE: usize = 21;

impl Judge<'_> {
    /// Why the target's fate after `line` is what it is: for the empty line the reason of the result,
    /// and after a failed move the reason that it fails, with its refutation in [`Reason::line`].
    ///
    /// It is read off the proof and checked on the position, mostly within a few dozen nodes. `None`
    /// if nothing is proven, or if no plain reason is found.
    pub fn why(&mut self, line: &[Move]) -> Option<Reason> {
        let status = self.status(line);
        let (outcome, mover) = (status.proven_outcome()?, self.mover(line));
        let is_life_and_death = self.goal().is_life_and_death();
        let fight = self.fight_after(line)?;
        if fight.target.is_empty() {
            let mut fights = (0..=line.len()).filter_map(|count| self.fight_after(&line[..count]));
            let end = fights.find(|it| it.target.is_empty())?;
            return captured(&end, end.attacker);
        }
        let nodes = RATION.0 + self.meter().nodes / RATION.1;
        let mut reading = Reading {
            walk: self.walk(line, nodes)?,
            start: fight,
            mover,
            outcome,
            is_life_and_death,
        };
        let first = status.best_move();
        let mut found = match outcome {
            Outcome::Ko | Outcome::Seki => reading.balanced(first),
            _ => reading.decisive(first),
        }?;
        reading.drop_idle_moves(&mut found);
        found.line.pop_if(|it| *it == Move::Pass);
        Some(found)
    }

    pub(super) fn fight_after(&mut self, line: &[Move]) -> Option<Fight> {
        let mut lines = (0..=line.len()).rev();
        let region = lines.find_map(|count| Some(*self.walk(&line[..count], 0)?.region()))?;
        Fight::new(*self.problem().board(), self.target(), &region).after(self.mover(&[]), line)
    }
}

/// Each `line` follows the position that is to be explained.
struct Reading<'j, 'a> {
    walk: ProofWalk<'j, 'a>,
    start: Fight,
    mover: Colour,
    outcome: Outcome,
    is_life_and_death: bool,
}

impl Reading<'_, '_> {
    fn fight(&self, line: &[Move]) -> Option<Fight> {
        self.start.after(self.mover, line)
    }

    fn to_play(&self, line: &[Move]) -> Colour {
        self.mover.after(line.len())
    }

    /// Of an outcome that is dead or alive.
    fn winner(&self) -> Colour {
        match self.outcome {
            Outcome::Dead => self.start.attacker,
            _ => !self.start.attacker,
        }
    }

    fn won(&self, line: &[Move]) -> Option<Won> {
        Some(Won {
            fight: self.fight(line)?,
            winner: self.winner(),
            is_life_and_death: self.is_life_and_death,
        })
    }

    /// The answer to whether `side` gets the outcome, with the exits against it.
    fn answer(&mut self, line: &[Move], side: Colour, nodes: u64) -> Option<Answer> {
        let attacks = side == self.start.attacker;
        let condition = KoCondition::to_reach(self.outcome, attacks)?;
        self.walk.answer(line, condition.running(attacks), nodes)
    }

    fn holds(&mut self, line: &[Move], side: Colour, nodes: u64) -> Option<bool> {
        let attacks = side == self.start.attacker;
        Some(self.answer(line, side, nodes)?.attacker_wins == attacks)
    }

    /// Whether a glance shows that the last move of `line` keeps the outcome.
    fn keeps(&mut self, line: &[Move]) -> bool {
        self.holds(line, !self.to_play(line), NODES_A_GLANCE) == Some(true)
    }

    /// The most natural moves that bring back no earlier position.
    fn natural(&mut self, line: &[Move]) -> Vec<(Move, f32)> {
        let natural = self.walk.natural(line).into_iter();
        let new = natural.filter(|it| self.is_new(line, it.0));
        new.take(MOVES_WEIGHED).collect()
    }

    fn is_new(&self, line: &[Move], played: Move) -> bool {
        let stones = |line: &[Move]| self.fight(line).map(|it| it.board.hash());
        let after = stones(&then(line, &[played]));
        after.is_some() && (0..=line.len()).all(|count| stones(&line[..count]) != after)
    }

    /// What the position after `line` shows, without more play.
    fn plain(&mut self, line: &[Move]) -> Option<Reason> {
        let mut found = match self.outcome {
            Outcome::Ko => self.ko(line),
            Outcome::Seki => {
                let found = seki(&self.fight(line)?)?;
                let passed = then(line, &[Move::Pass]);
                (self.holds(&passed, self.to_play(line), NODES_A_STEP)?).then_some(found)
            }
            _ => {
                let won = self.won(line)?;
                let lost = line.split_last().and_then(|it| self.fight(it.1));
                (lost.and_then(|it| under_the_stones(&won.fight, won.winner, it.taken)))
                    .or_else(|| self.bent_four(line, &won))
                    .or_else(|| won.plain())
            }
        }?;
        found.line = line.into();
        Some(found)
    }

    fn bent_four(&mut self, line: &[Move], won: &Won) -> Option<Reason> {
        let answer = self.answer(line, won.winner, 0)?;
        (won.kills() && answer.removes_threats).then(|| bent_four(&won.fight))?
    }

    /// The winner's moves against the strongest resistance.
    fn decisive(&mut self, first: Option<Move>) -> Option<Reason> {
        let begins = self.mover == self.winner();
        let mut line = Vec::from_iter(begins.then(|| first.unwrap_or(Move::Pass)));
        while line.len() <= LONGEST_LINE {
            if let Some(found) = self.plain(&line) {
                return Some(found);
            }
            let tries = self.tries(&line);
            let threat = tries.iter().copied().find(|&it| self.is_threat(&line, it));
            if threat.is_none()
                && let Some(found) = self.at_rest(&line)
            {
                return Some(found);
            }
            let exchange = threat
                .into_iter()
                .chain(tries)
                .find_map(|tried| Some([tried, self.reply(&then(&line, &[tried]))?]));
            let Some(exchange) = exchange else {
                return self.at_rest(&line);
            };
            if let Some(found) = self.miai(&line, exchange) {
                return Some(found);
            }
            line.extend(exchange);
        }
        None
    }

    fn at_rest(&self, line: &[Move]) -> Option<Reason> {
        let won = self
            .won(line)
            .filter(|it| it.kills() && it.is_life_and_death)?;
        let line = line.into();
        lack_of_eyes_at_rest(&won.fight).map(|it| Reason { line, ..it })
    }

    /// The loser's natural moves, first those that are likely and take a long proof.
    fn tries(&mut self, line: &[Move]) -> Vec<Move> {
        let natural = self.natural(line).into_iter();
        let mut tries = Vec::from_iter(natural.map(|(tried, chance)| {
            let known = self.answer(&then(line, &[tried]), self.winner(), 0);
            (
                tried,
                chance * (2.0 + known.map_or(0.0, |it| it.size)).log2(),
            )
        }));
        tries.sort_by(|a, b| b.1.total_cmp(&a.1));
        tries.into_iter().map(|it| it.0).collect()
    }

    fn is_threat(&mut self, line: &[Move], tried: Move) -> bool {
        !self.keeps(&then(line, &[tried, Move::Pass]))
    }

    /// A stone that keeps the outcome: one that makes the reason plain, or else a natural one.
    fn reply(&mut self, line: &[Move]) -> Option<Move> {
        let proven = self.answer(line, self.to_play(line), NODES_A_STEP);
        let proven = proven
            .and_then(|it| it.best)
            .filter(|&it| it != Move::Pass && self.is_new(line, it));
        let natural = self.natural(line).into_iter().map(|it| it.0);
        let mut moves = Vec::from_iter(natural.chain(proven));
        if matches!(self.outcome, Outcome::Dead | Outcome::Alive) {
            moves.sort_by_cached_key(|&it| {
                (self.won(&then(line, &[it]))).is_none_or(|it| it.plain().is_none())
            });
        }
        (moves.into_iter()).find(|&it| Some(it) == proven || self.keeps(&then(line, &[it])))
    }

    /// Whether each move of an exchange is a threat that the other answers, with a plain result.
    fn miai(&mut self, line: &[Move], [tried, reply]: [Move; 2]) -> Option<Reason> {
        use ReasonKind::{DeadShape, FalseEye, Link, OneEye, TwoEyes};
        let won = self.won(line)?;
        let ends = [
            won.after(tried, reply)?.plain()?,
            won.after(reply, tried)?.plain()?,
        ];
        let points = Bitboard::from_iter([tried.point()?, reply.point()?]);
        let is_needed = |reading: &mut Self, taken| {
            let passed = then(line, &[taken, Move::Pass]);
            reading.holds(&passed, won.winner, NODES_A_THREAT) == Some(false)
        };
        let is_miai = self.keeps(&then(line, &[tried, reply]))
            && self.keeps(&then(line, &[reply, tried]))
            && is_needed(self, tried)
            && is_needed(self, reply);
        let (winner, loser) = (won.winner, !won.winner);
        let gain = match ends.map(|it| it.kind) {
            [OneEye | FalseEye | DeadShape, OneEye | FalseEye | DeadShape] => {
                "stops the second eye"
            }
            [ReasonKind::Cut, ReasonKind::Cut] => "cuts",
            _ if won.kills() && won.is_life_and_death => "kills",
            _ if won.kills() => "captures",
            [TwoEyes, TwoEyes] => "has two eyes",
            [Link, Link] => "links up",
            _ => "is safe",
        };
        let text = format!(
            "{} are miai: if {loser} takes one, {winner} takes the other and {gain}.",
            won.fight.list(points, "and")
        );
        let line = line.into();
        is_miai.then(|| Reason {
            line,
            ..reason(ReasonKind::Miai, points, text)
        })
    }

    /// The moves by which both sides keep a ko or a seki.
    fn balanced(&mut self, first: Option<Move>) -> Option<Reason> {
        if let Some(found) = self.ko(&[]).filter(|_| self.outcome == Outcome::Ko) {
            return Some(found);
        }
        let mut line = Vec::from_iter(first);
        while line.len() <= LONGEST_LINE {
            if let Some(found) = self.plain(&line) {
                return Some(found);
            }
            let waits = (line.last() != Some(&Move::Pass)).then_some(Move::Pass);
            let next = self
                .reply(&line)
                .or(waits.filter(|_| self.keeps(&then(&line, &[Move::Pass]))));
            line.push(next?);
        }
        None
    }

    /// A ko that has just been taken, if ko threats still decide when it is taken back.
    fn ko(&mut self, line: &[Move]) -> Option<Reason> {
        let fight = self.fight(line)?;
        let (point, barred) = fight.board.ko()?;
        let is_taker = |&it: &Point| fight.last_liberty(fight.board.string(it)) == Some(point);
        let stone = fight
            .beside(Bitboard::single(point))
            .iter()
            .find(is_taker)?;
        let retaken = then(line, &[Move::Play(point)]);
        // The side that has lost the ko needs it: nothing else keeps the outcome without a threat.
        let is_lost = self.walk.answer(line, KoCondition::ko(0), NODES_A_STEP);
        if is_lost.is_some_and(|it| it.mover_wins)
            || self.holds(&retaken, barred, NODES_A_STEP) != Some(true)
        {
            return None;
        }
        let points = Bitboard::from_iter([point, stone]);
        let (defender, names) = (!fight.attacker, fight.list(points, "and"));
        let text = format!("{defender}'s fate hangs on the ko at {names}.");
        Some(reason(ReasonKind::Ko, points, text))
    }

    /// Leaves out each exchange after the first move without which the same reason is as plain.
    fn drop_idle_moves(&mut self, found: &mut Reason) {
        let first = usize::from(self.can_lose(self.mover));
        for at in (first..found.line.len().saturating_sub(1)).rev() {
            let Some(rest) = found.line.get(at + 2..) else {
                continue;
            };
            let shorter = then(&found.line[..at], rest);
            let same = match (found.kind, &found.points[..]) {
                (ReasonKind::Miai, &[a, b]) => self.miai(&shorter, [a, b].map(Move::Play)),
                _ => self.plain(&shorter),
            };
            if let Some(same) = same.filter(|it| it.kind == found.kind)
                && (at + 1..=shorter.len()).all(|count| {
                    let line = &shorter[..count];
                    !self.can_lose(!self.to_play(line)) || self.keeps(line)
                })
            {
                *found = same;
            }
        }
    }

    /// Whether a side has anything to lose.
    fn can_lose(&self, side: Colour) -> bool {
        self.outcome != Outcome::best_for(side != self.start.attacker)
    }
}
