//! The moves that play a line out: the right ones, the strongest resistance, and where it ends.

use super::judge::{Judge, Worth, then};
use crate::board::Move;
use crate::problem::Outcome;
use crate::prove::KoCondition;

/// How many of the most natural moves stand for all of them, away from the first move.
pub const MOVES_WEIGHED: usize = 10;
const REPLIES_WEIGHED: usize = 5;
/// A reply that is less likely than this is no natural resistance.
const LEAST_CHANCE: f32 = 0.05;
const LONGEST_LINE: usize = 21;
/// A proof of fewer positions than this needs no more explaining, after the first reply and later.
const PLAIN_SIZE: [f32; 2] = [2.0, 4.0];
/// What one step of a line may cost beyond the proof.
const NODES_A_STEP: u64 = 2000;
/// A move counts as a threat unless so many nodes show that it is none.
const NODES_A_THREAT: u64 = 20_000;
/// So many forcing moves in a row may put a solution off.
const LONGEST_SERIES: usize = 3;

impl Judge<'_> {
    /// The stones that could be played next in the region, the most natural first, with their chances.
    pub(crate) fn natural(&mut self, line: &[Move], most: usize) -> Vec<(Move, f32)> {
        let natural = self
            .line(line)
            .map(|(it, cx)| it.proof.natural_moves(cx, &it.moves));
        natural.into_iter().flatten().take(most).collect()
    }

    /// The pass and the `most` most natural moves. The pass goes first, since its refutation serves
    /// for every move that is beside the point.
    pub(crate) fn candidates(&mut self, line: &[Move], most: usize) -> Vec<Move> {
        let natural = self.natural(line, most).into_iter().map(|it| it.0);
        [Move::Pass].into_iter().chain(natural).collect()
    }

    /// The pass and every legal move, those of the region first.
    pub(crate) fn legal_moves(&mut self, line: &[Move]) -> Vec<Move> {
        let (mut moves, board) = (self.candidates(line, usize::MAX), self.board_after(line));
        let rest = board.map(|it| it.empty() - moves.iter().filter_map(|it| it.point()).collect());
        moves.extend(rest.into_iter().flatten().map(Move::Play));
        moves.retain(|&it| self.board_after(&then(line, &[it])).is_some());
        moves
    }

    pub(crate) fn is_best(&mut self, line: &[Move], played: Move) -> bool {
        self.worth(line, played) == Some(Worth::Best)
    }

    /// The best of the `most` most natural moves.
    pub(crate) fn best_moves(&mut self, line: &[Move], most: usize) -> Vec<Move> {
        let natural = self.natural(line, most).into_iter().map(|it| it.0);
        natural.filter(|&it| self.is_best(line, it)).collect()
    }

    /// The most natural best move, with its chance.
    pub(crate) fn natural_answer(&mut self, line: &[Move]) -> Option<(Move, f32)> {
        let mut natural = self.natural(line, usize::MAX).into_iter();
        natural.find(|it| self.is_best(line, it.0))
    }

    /// The moves that are proven to be best after `line`, but for those that only force a reply and
    /// leave the solution still to be played. There is none where a pass does as well.
    pub fn right_moves(&mut self, line: &[Move]) -> Vec<Move> {
        let moves = self.legal_moves(line);
        self.in_rounds(|judge| {
            let mut right = Vec::new();
            for &played in &moves {
                if judge.is_settled(line) != Some(true)
                    && judge.is_best(line, played)
                    && !judge.postpones(line, played, &right)
                {
                    right.push(played);
                }
            }
            right
        })
    }

    /// Whether `played`, itself a best move, only forces a reply and leaves one of `solutions`
    /// still to be played.
    pub(crate) fn postpones(&mut self, line: &[Move], played: Move, solutions: &[Move]) -> bool {
        // Two moves that each put off the other are twins.
        self.postpones_within(line, played, solutions, LONGEST_SERIES)
            && !(solutions.iter())
                .all(|&it| self.postpones_within(line, it, &[played], LONGEST_SERIES))
    }

    fn postpones_within(
        &mut self,
        line: &[Move],
        played: Move,
        solutions: &[Move],
        exchanges: usize,
    ) -> bool {
        if exchanges == 0 || solutions.is_empty() {
            return false;
        }
        let forced = then(line, &[played]);
        let natural = self
            .natural(&forced, REPLIES_WEIGHED - 1)
            .into_iter()
            .map(|it| it.0);
        natural.chain(self.known(&forced).best_move()).any(|reply| {
            let after = then(&forced, &[reply]);
            self.is_settled(&after) == Some(false)
                // If each move needs the other, they are one solution in two orders.
                && solutions.iter().any(|&solution| {
                    let reversed = then(line, &[solution, reply]);
                    self.is_best(&after, solution)
                        && (self.is_settled(&reversed) != Some(false)
                            || self.best_moves(&reversed, MOVES_WEIGHED) != [played])
                })
                // The exchange must open no new way.
                && self.best_moves(&after, MOVES_WEIGHED).into_iter().all(|next| {
                    solutions.contains(&next)
                        || (next != played && self.is_best(line, next))
                        || self.postpones_within(&after, next, solutions, exchanges - 1)
                })
        })
    }

    /// The natural moves of the side that has lost after `line`, with their chances and the sizes of
    /// their refutations as far as the search has been. The hardest to meet comes first.
    fn tries(&mut self, start: &[Move], sequel: &[Move]) -> Vec<(Move, f32, f32)> {
        let Some((known, cx)) = self.line(start) else {
            return Vec::new();
        };
        let (proof, line) = (&known.proof, then(&known.moves, sequel));
        let attacks = !proof.attacker_moves(&line);
        let condition = KoCondition::to_reach(known.status.outcome, attacks);
        let natural = proof
            .natural_moves(cx, &line)
            .into_iter()
            .take(REPLIES_WEIGHED);
        let mut tries = Vec::from_iter(natural.map(|(reply, chance)| {
            let line = then(&line, &[reply]);
            let known = condition.and_then(|it| proof.probe(cx, &line, it.running(attacks)));
            (reply, chance, known.map_or(0.0, |it| it.size))
        }));
        let merit = |it: &(Move, f32, f32)| it.2 * (it.1 + 0.02);
        tries.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        tries
    }

    /// The natural moves after `line` that give nothing away and need an answer, the strongest
    /// first. In a ko only the proof's move counts, since others would waste threats.
    pub(crate) fn threats(&mut self, line: &[Move], most: usize) -> Vec<Move> {
        let natural = match self.outcome(line) {
            None => Vec::new(),
            Some(Outcome::Ko) if self.has_taken_the_ko(line) => Vec::new(),
            Some(Outcome::Ko) => Vec::from_iter(self.status(line).best_move()),
            Some(_) => {
                let tries = self.tries(line, &[]).into_iter();
                tries
                    .filter(|it| it.1 >= LEAST_CHANCE)
                    .map(|it| it.0)
                    .collect()
            }
        };
        let needs_answer = |&reply: &Move| {
            self.is_new(line, reply)
                && self.is_best(line, reply)
                && self.may_need_a_move(&then(line, &[reply]))
        };
        natural
            .into_iter()
            .filter(needs_answer)
            .take(most)
            .collect()
    }

    fn may_need_a_move(&mut self, line: &[Move]) -> bool {
        self.with_patience(NODES_A_THREAT, |it| it.is_settled(line)) != Some(true)
    }

    /// Whether a move is legal, and brings back no earlier position of the line.
    fn is_new(&self, line: &[Move], played: Move) -> bool {
        let stones = |line: &[Move]| self.board_after(line).map(|it| it.hash());
        let after = stones(&then(line, &[played]));
        after.is_some() && (0..line.len()).all(|count| stones(&line[..count]) != after)
    }

    /// Whether the last move has taken a ko on which the target's fate hangs.
    pub(crate) fn has_taken_the_ko(&mut self, line: &[Move]) -> bool {
        let Some((point, _)) = self.board_after(line).and_then(|it| it.ko()) else {
            return false;
        };
        let retaken = then(line, &[Move::Pass, Move::Pass, Move::Play(point)]);
        self.outcome(line) == Some(Outcome::Ko)
            && self.reaches(&retaken, self.attacker_moves(line), Outcome::Ko) != Some(false)
    }

    /// A legal move without which the side to move after `line` would get less.
    pub(crate) fn needed_move(&mut self, line: &[Move]) -> Option<Move> {
        let best = Some(self.status(line))
            .filter(|it| it.is_proven())?
            .best_move()?;
        if self.has_taken_the_ko(line) || !self.may_need_a_move(line) {
            return None;
        }
        let natural = self.natural(line, usize::MAX).into_iter().map(|it| it.0);
        [best]
            .into_iter()
            .chain(natural)
            .find(|&it| self.is_new(line, it) && (it == best || self.is_best(line, it)))
    }

    /// The strongest move for the side to move after `line`: the one that it needs, or else the try
    /// that is hardest to answer. It is legal, and gives up no ko and no seki. `None` if the line is
    /// over, or nothing is proven.
    pub fn resistance(&mut self, line: &[Move]) -> Option<Move> {
        self.needed_move(line)
            .or_else(|| self.threats(line, 1).pop())
    }

    /// The outcome, if the line is over: a ko has been taken that decides it, or the side that began
    /// needs no more moves and the other has no resistance left.
    pub fn ending(&mut self, line: &[Move]) -> Option<Outcome> {
        let next = self.surely(|judge| match line.len() % 2 {
            0 => judge.needed_move(line),
            _ => judge.resistance(line),
        });
        self.outcome(line).filter(|_| next == Some(None))
    }

    /// How the opponent answers the move that ends `line`, if that was not the best: its reply, and
    /// best play after it. The reply is a pass if none is needed.
    pub(crate) fn refuting_line(&mut self, line: &[Move]) -> Vec<Move> {
        let worth = line
            .split_last()
            .and_then(|(&last, before)| self.worth(before, last));
        if worth.is_none_or(|it| it == Worth::Best) {
            return Vec::new();
        }
        let found = Some(self.main_line(line)).filter(|it| !it.is_empty());
        found.unwrap_or_else(|| vec![self.refuting_move(line)])
    }

    /// The reply in the proof that the move which ends `line` fails. The outcome may still be open.
    pub(crate) fn refuting_move(&mut self, line: &[Move]) -> Move {
        let (before, after) = (self.known(&line[..line.len() - 1]), self.known(line));
        let best = match KoCondition::to_reach(before.outcome, !self.attacker_moves(line)) {
            Some(it) if !after.is_proven() => self.answer(line, it).and_then(|it| it.best),
            _ => after.best,
        };
        best.unwrap_or(Move::Pass)
    }

    /// Best play for both after `line`, until the result is plain. It is empty for a guess.
    pub fn main_line(&mut self, line: &[Move]) -> Vec<Move> {
        let (status, mut sequel, mut shown) = (self.status(line), Vec::new(), 0);
        while status.is_proven() && sequel.len() < LONGEST_LINE {
            let attacks = self.attacker_moves(&then(line, &sequel));
            let condition = KoCondition::to_reach(status.outcome, attacks);
            let next = match condition {
                Some(_) if sequel.is_empty() => status.best,
                Some(it) => self
                    .step(line, &sequel, it.running(attacks))
                    .and_then(|it| it.best),
                None => {
                    let least = PLAIN_SIZE[usize::from(sequel.len() > 1)];
                    self.tries(line, &sequel)
                        .iter()
                        .find(|it| it.2 >= least)
                        .map(|it| it.0)
                }
            };
            sequel.extend(next.filter(|&it| it != Move::Pass));
            let board = self.board_after(&then(line, &sequel));
            let Some(board) = board.filter(|_| next.is_some_and(|it| it != Move::Pass)) else {
                break;
            };
            shown = if condition.is_some() {
                sequel.len()
            } else {
                shown
            };
            let is_ko = status.outcome == Outcome::Ko && board.ko().is_some();
            if is_ko
                && (self.step(line, &sequel, KoCondition::ko(0))).is_some_and(|it| !it.mover_wins)
            {
                break;
            }
        }
        sequel.truncate(shown);
        sequel
    }

    /// A short search within the proof after `start`.
    fn step(
        &mut self,
        start: &[Move],
        sequel: &[Move],
        condition: KoCondition,
    ) -> Option<crate::prove::Answer> {
        let (known, cx) = self.line(start)?;
        let line = then(&known.moves, sequel);
        known
            .proof
            .prove_untested(cx, &line, condition, NODES_A_STEP)
            .ok()
    }
}
