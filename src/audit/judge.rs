//! Questions about a problem's lines. The answers rest on proofs and on the move priors, never on
//! what the search happened to visit, so an audit agrees with the trees that we write.

use super::finding::{Finding, Kind, alternating};
use super::frames::Frames;
use crate::board::{Bitboard, Board, Move};
use crate::hashing::FastMap;
use crate::problem::{Outcome, Solution};
use crate::solve::Study;

/// How many of the most natural moves stand for all of them, away from the first move.
pub const MOVES_WEIGHED: usize = 10;
/// The least that a question may cost on which no verdict on a file rests.
pub const NODES_FOR_A_REMARK: u64 = 6000;
/// So many nodes, and so many times the problem's own.
const RATION: (u64, u64) = (40_000, 4);
/// How many times the patience of one round that of the next is.
const GROWTH: u64 = 3;
const REPLIES_WEIGHED: usize = 4;
/// A reply that is less likely than this is no natural resistance.
const LEAST_CHANCE: f32 = 0.05;
/// How many forced answers count towards a reply's stubbornness.
const FORCED_ANSWERS: usize = 4;

/// What a move of the side to play achieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    /// The best that its position offers.
    Best,
    /// As much as the problem asks, but on worse ko terms, or less than a slip of the opponent's allowed.
    Lesser,
    Fails,
}

/// A solved problem under questioning. A line alternates from the side to play, who is "the
/// player". `None` means that the budget ran out or that the line leaves the frame.
pub struct Judge<'a> {
    pub study: Study<'a>,
    /// What one question may cost, so that a line that runs away does not take the whole budget.
    patience: u64,
    /// How often an answer has been missed for want of nodes.
    cuts: u64,
    /// Whether that has happened with no nodes left for any question.
    is_starved: bool,
    /// `None` while all lines share one frame.
    frames: Option<Frames>,
    kept: Answers<bool>,
    statuses: Answers<(Outcome, Option<Move>)>,
}

/// What is known after each line.
type Answers<T> = FastMap<Vec<Move>, Result<T, Gap>>;

/// Why a question has no answer.
#[derive(Clone, Copy)]
enum Gap {
    Nodes,
    Frame,
}

/// `line`, and then `more`.
pub fn then(line: &[Move], more: &[Move]) -> Vec<Move> {
    [line, more].concat()
}

impl<'a> Judge<'a> {
    pub fn new(study: Study<'a>) -> Judge<'a> {
        Judge {
            study,
            patience: u64::MAX,
            cuts: 0,
            frames: None,
            is_starved: false,
            kept: FastMap::default(),
            statuses: FastMap::default(),
        }
    }

    /// From now on a question gets nodes in proportion to the problem's, and `least` more.
    pub fn set_patience(&mut self, least: u64) {
        let patience = least.saturating_add(2 * self.study.solution.nodes);
        if patience > self.patience {
            self.forget_gaps();
        }
        self.patience = patience;
    }

    fn forget_gaps(&mut self) {
        self.kept.retain(|_, it| !matches!(it, Err(Gap::Nodes)));
        self.statuses.retain(|_, it| !matches!(it, Err(Gap::Nodes)));
    }

    /// Repeats `work` with more and more patience until it lacks no answer, so that a hard question
    /// cannot starve the easy ones.
    pub fn in_rounds<T>(&mut self, mut work: impl FnMut(&mut Self) -> T) -> T {
        self.patience = NODES_FOR_A_REMARK;
        loop {
            self.forget_gaps();
            let (cuts, is_last) = (self.cuts, self.study.is_spent());
            let result = work(self);
            if cuts == self.cuts || is_last {
                return result;
            }
            self.patience = self.patience.saturating_mul(GROWTH);
        }
    }

    /// What `work` finds, unless it missed an answer for want of nodes.
    pub fn surely<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let cuts = self.cuts;
        Some(work(self)).filter(|_| cuts == self.cuts)
    }

    /// Whether the player could pass at the start, if so many nodes show it.
    pub fn is_settled_within(&mut self, nodes: u64) -> Option<bool> {
        let patience = std::mem::replace(&mut self.patience, nodes);
        let is_settled = self.is_settled(&[]);
        self.patience = patience;
        is_settled
    }

    /// Limits all the questions from now on together. What is proven already is still answered.
    pub fn ration(&mut self) {
        let (tools, solved_in) = (&mut self.study.siege.tools, self.study.solution.nodes);
        tools.ceiling = tools.meter.nodes + RATION.0 + RATION.1 * solved_in;
    }

    /// False if the budget or the ration has run out.
    pub fn has_had_enough(&self) -> bool {
        !self.is_starved && !self.study.is_spent()
    }

    /// Puts a question within the patience.
    fn ask<T>(
        &mut self,
        line: &[Move],
        question: impl FnOnce(&mut Study, u64) -> Option<T>,
    ) -> Result<T, Gap> {
        let nodes = self.patience;
        let start = self.study.siege.tools.meter.nodes;
        let answer = self.in_frame_of(line, |study| question(study, nodes));
        let tools = &self.study.siege.tools;
        answer.ok_or_else(|| {
            let (has_run_away, is_starved) =
                (tools.meter.nodes - start >= nodes, !tools.has_nodes_left());
            self.is_starved |= is_starved;
            if has_run_away || is_starved {
                Gap::Nodes
            } else {
                Gap::Frame
            }
        })
    }

    fn note<T>(&mut self, answer: Result<T, Gap>) -> Option<T> {
        self.cuts += u64::from(matches!(answer, Err(Gap::Nodes)));
        answer.ok()
    }

    /// From now on, a line that widens the frame does so for itself alone.
    pub fn part_frames(&mut self) {
        self.frames = Some(Frames::default());
    }

    /// Has the frame of `line` hold `points` too, if they are near.
    pub fn keep_room_for(&mut self, line: &[Move], points: Bitboard) {
        let points = points - self.study.siege.region().points;
        if (self.frames.as_mut()).is_some_and(|it| it.keep_room_for(line, points)) {
            self.kept.remove(line);
            self.statuses.remove(line);
        }
    }

    pub fn in_frame_of<T>(&mut self, line: &[Move], work: impl FnOnce(&mut Study) -> T) -> T {
        match &mut self.frames {
            Some(frames) => frames.visit(&mut self.study, line, work),
            None => work(&mut self.study),
        }
    }

    /// Whether the moves of `line` can be played in its frame.
    pub fn is_in_frame(&mut self, line: &[Move]) -> bool {
        self.in_frame_of(line, |study| study.siege.front.prover.holds(line))
    }

    /// Whether the defender wins after `line` by a proof that uses a way out.
    pub fn needs_way_out(&mut self, line: &[Move]) -> Option<bool> {
        let answer = self.ask(line, |study, nodes| study.needs_way_out(line, nodes));
        self.note(answer)
    }

    /// How many moves of `sequel` can be played after `line`.
    pub fn legal_moves(&self, line: &[Move], sequel: &[Move]) -> usize {
        let is_legal = |&count: &usize| {
            self.study
                .siege
                .position(&then(line, &sequel[..count]))
                .is_ok()
        };
        (1..=sequel.len()).take_while(is_legal).count()
    }

    /// Grows the frame round `points`, and says whether the solution still holds.
    pub fn make_room_for(&mut self, points: Bitboard) -> Option<bool> {
        self.study.make_room_for(points);
        self.kept.clear();
        self.statuses.clear();
        self.study.keeps(&[], u64::MAX)
    }

    /// Whether the player fails whatever is played.
    pub fn is_hopeless(&self) -> bool {
        self.study.solution.outcome == Outcome::ranked(self.study.solution.goal.attacks())[3]
    }

    /// The position after `line`, if its moves are legal.
    pub fn board_after(&self, line: &[Move]) -> Option<Board> {
        let task = &self.study.siege.tools.task;
        task.board.after(task.to_play, line).ok()
    }

    /// Whether the player still gets the problem's outcome after `line` and `more`.
    pub fn keeps(&mut self, line: &[Move], more: &[Move]) -> Option<bool> {
        let line = then(line, more);
        let keeps = match self.kept.get(&line) {
            Some(&known) => known,
            None if self.board_after(&line).is_none() => Err(Gap::Frame),
            None => self.ask(&line, |study, nodes| study.keeps(&line, nodes)),
        };
        self.kept.insert(line, keeps);
        self.note(keeps)
    }

    /// Whether the player, whose turn it is, could as well play elsewhere.
    pub fn is_settled(&mut self, line: &[Move]) -> Option<bool> {
        Some(self.worth(line, Move::Pass)? == Worth::Best)
    }

    pub fn worth(&mut self, line: &[Move], played: Move) -> Option<Worth> {
        if !self.keeps(line, &[played])? {
            return Some(Worth::Fails);
        }
        let (outcome, after) = (self.study.solution.outcome, then(line, &[played]));
        let offered = match line {
            [_, ..] if outcome != Outcome::ranked(self.study.solution.goal.attacks())[0] => {
                self.outcome(line)?
            }
            _ => outcome,
        };
        let is_best = if offered != outcome {
            self.outcome(&after)? == offered
        } else if outcome == Outcome::Ko {
            let keeps_terms = self.ask(&after, |study, nodes| study.keeps_terms(&after, nodes));
            self.note(keeps_terms)?
        } else {
            true
        };
        Some(if is_best { Worth::Best } else { Worth::Lesser })
    }

    pub fn outcome(&mut self, line: &[Move]) -> Option<Outcome> {
        self.status(line).map(|it| it.0)
    }

    /// The target's fate after `line`, and the next move towards it.
    pub fn status(&mut self, line: &[Move]) -> Option<(Outcome, Option<Move>)> {
        let status = match self.statuses.get(line) {
            Some(&known) => known,
            None => self.ask(line, |study, nodes| study.status_after(line, nodes)),
        };
        self.statuses.insert(line.into(), status);
        self.note(status)
    }

    /// Best play for both after `line`, with the most stubborn resistance, until the result is plain.
    pub fn continuation(&mut self, line: &[Move]) -> Vec<Move> {
        let outcome = self.outcome(line);
        outcome.map_or_else(Vec::new, |it| {
            self.in_frame_of(line, |study| study.main_line(line, it))
        })
    }

    /// The stones that could be played next, the most natural first, with their chances.
    pub fn natural(&mut self, line: &[Move], most: usize) -> Vec<(Move, f32)> {
        let moves = self
            .in_frame_of(line, |it| it.siege.natural_moves(line))
            .into_iter();
        moves
            .filter(|&(played, _)| played != Move::Pass)
            .take(most)
            .collect()
    }

    /// The best of the player's `most` most natural moves.
    pub fn best_moves(&mut self, line: &[Move], most: usize) -> Vec<Move> {
        let moves = self
            .natural(line, most)
            .into_iter()
            .map(|(played, _)| played);
        moves
            .filter(|&played| self.worth(line, played) == Some(Worth::Best))
            .collect()
    }

    /// The player's most natural best move, with its chance.
    pub fn answer(&mut self, line: &[Move]) -> Option<(Move, f32)> {
        let mut moves = self.natural(line, usize::MAX).into_iter();
        moves.find(|&(played, _)| self.worth(line, played) == Some(Worth::Best))
    }

    /// Whether `played`, itself a best move, only forces a reply and leaves one of `solutions`
    /// still to be played.
    pub fn postpones(&mut self, line: &[Move], played: Move, solutions: &[Move]) -> bool {
        const LONGEST_SERIES: usize = 3;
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
        let replies = self.natural(&then(line, &[played]), REPLIES_WEIGHED);
        replies.into_iter().any(|(reply, _)| {
            let after = then(line, &[played, reply]);
            self.is_settled(&after) == Some(false)
                // If each move needs the other, they are one solution in two orders.
                && solutions.iter().any(|&solution| {
                    self.worth(&after, solution) == Some(Worth::Best)
                        && !self.is_only_answer(&then(line, &[solution, reply]), played)
                })
                // The exchange must open no new way.
                && self.best_moves(&after, MOVES_WEIGHED).into_iter().all(|next| {
                    solutions.contains(&next)
                        || (next != played && self.worth(line, next) == Some(Worth::Best))
                        || self.postpones_within(&after, next, solutions, exchanges - 1)
                })
        })
    }

    fn is_only_answer(&mut self, line: &[Move], played: Move) -> bool {
        self.is_settled(line) == Some(false) && self.best_moves(line, MOVES_WEIGHED) == [played]
    }

    /// The opponent's natural replies that need an answer, the most stubborn first.
    pub fn resistance(&mut self, line: &[Move]) -> Vec<(Move, f32)> {
        let mut replies = Vec::new();
        for reply in self.natural_replies(line) {
            let stubbornness = self.stubbornness(&then(line, &[reply]));
            if stubbornness > 0.0 {
                replies.push((reply, stubbornness));
            }
        }
        replies.sort_by(|a, b| b.1.total_cmp(&a.1));
        replies
    }

    /// Where the best outcome is a ko or a seki, the opponent's move that holds the player to it.
    pub fn only_defence(&mut self, line: &[Move]) -> Option<Move> {
        let Solution { outcome, goal, .. } = self.study.solution;
        if outcome == Outcome::ranked(goal.attacks())[0] || self.has_reached_ko(line) {
            return None;
        }
        let (found, reply) = self.status(line)?;
        let after = then(
            line,
            &[reply.filter(|&it| it != Move::Pass && found == outcome)?],
        );
        self.board_after(&after)?;
        let is_needed = self.outcome(&then(line, &[Move::Pass]))? != outcome
            || self.is_settled(&after) == Some(false);
        reply.filter(|_| is_needed)
    }

    /// A strong reply to the right move that ends `line`, if one still needs an answer.
    pub fn threatening_reply(&mut self, line: &[Move]) -> Option<Move> {
        let Solution { outcome, goal, .. } = self.study.solution;
        let replies = match outcome == Outcome::ranked(goal.attacks())[0] {
            true => self.natural_replies(line),
            false => Vec::from_iter(self.only_defence(line)),
        };
        (replies.into_iter()).find(|&it| self.is_settled(&then(line, &[it])) == Some(false))
    }

    /// The capture of the stone that ends `line`, which a reader will want to see answered.
    pub fn capture_of_sacrifice(&mut self, line: &[Move]) -> Option<Move> {
        let (board, stone) = (self.board_after(line)?, line.last()?.point()?);
        let liberties = board.liberties(board.string(stone));
        let capture = Move::Play(liberties.first().filter(|_| !liberties.has_several())?);
        let is_answered = !self.has_reached_ko(line) && self.keeps(line, &[capture]) == Some(true);
        is_answered.then_some(capture)
    }

    pub fn has_just_lost_stones(&self, line: &[Move]) -> bool {
        let stones = |line| Some(self.board_after(line)?.stones(self.study.solution.to_play));
        line.split_last()
            .is_some_and(|(_, before)| stones(before) != stones(line))
    }

    /// How many moves of `sequel` can follow `line` before one changes the target's fate.
    pub fn unspoilt(&mut self, line: &[Move], sequel: &[Move]) -> usize {
        let outcome = self.outcome(line);
        let is_sound = |&count: &usize| {
            let line = then(line, &sequel[..count]);
            self.board_after(&line).is_some() && self.outcome(&line) == outcome
        };
        (1..=sequel.len()).take_while(is_sound).count()
    }

    fn natural_replies(&mut self, line: &[Move]) -> Vec<Move> {
        if self.has_reached_ko(line) {
            return Vec::new();
        }
        let replies = self.natural(line, REPLIES_WEIGHED).into_iter();
        replies
            .filter(|&(_, chance)| chance >= LEAST_CHANCE)
            .map(|(reply, _)| reply)
            .collect()
    }

    /// Whether the problem ends in a ko, and one of the last two moves has taken it.
    fn has_reached_ko(&self, line: &[Move]) -> bool {
        let has_ban = |line| {
            self.board_after(line)
                .is_some_and(|board| board.ko().is_some())
        };
        self.study.solution.outcome == Outcome::Ko
            && (has_ban(line) || line.split_last().is_some_and(|(_, before)| has_ban(before)))
    }

    /// How much the player has yet to find after the reply that ends `line`: 1 for each answer
    /// that natural resistance forces, and more for an answer that is hard to see.
    pub fn stubbornness(&mut self, line: &[Move]) -> f32 {
        let (mut total, mut lines) = (0.0, vec![line.to_vec()]);
        for _ in 0..FORCED_ANSWERS {
            let threat = lines
                .iter()
                .find(|line| self.is_settled(line) == Some(false));
            let Some((line, (answer, chance))) =
                threat.and_then(|line| Some((line, self.answer(line)?)))
            else {
                break;
            };
            total += 1.0 - chance.max(0.01).ln() / 2.0;
            let line = then(line, &[answer]);
            let replies = self.natural_replies(&line).into_iter().take(2);
            lines = replies.map(|reply| then(&line, &[reply])).collect();
        }
        total
    }

    /// How play goes on from the best move that ends `line`: at least a reply and its answer.
    pub fn best_play(&mut self, line: &[Move]) -> Vec<Move> {
        let found = self.continuation(line);
        if !found.is_empty() {
            return found;
        }
        let exchange = self
            .natural(line, 1)
            .first()
            .and_then(|&(reply, _)| Some(vec![reply, self.answer(&then(line, &[reply]))?.0]));
        exchange.unwrap_or_default()
    }

    /// How the opponent answers the failing move that ends `line`.
    pub fn refutation(&mut self, line: &[Move]) -> Vec<Move> {
        let found = self.continuation(line);
        if found
            .first()
            .is_some_and(|&reply| self.keeps(line, &[reply]) == Some(false))
        {
            return found;
        }
        let natural = self
            .natural(line, usize::MAX)
            .into_iter()
            .map(|(reply, _)| reply);
        let mut replies = [Move::Pass].into_iter().chain(natural);
        replies
            .find(|&reply| self.keeps(line, &[reply]) == Some(false))
            .into_iter()
            .collect()
    }

    pub fn finding(&mut self, kind: Kind, line: &[Move], evidence: &[Move]) -> Finding {
        Finding {
            outcome: self.outcome(line),
            ..self.bare_finding(kind, line, evidence)
        }
    }

    /// A finding without its outcome.
    pub fn bare_finding(&self, kind: Kind, line: &[Move], evidence: &[Move]) -> Finding {
        let player = self.study.solution.to_play;
        Finding {
            evidence: alternating(player.after(line.len()), evidence),
            ..Finding::new(kind, alternating(player, line))
        }
    }
}
