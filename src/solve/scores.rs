//! Weighing the questions that a diagram may ask, by their looks and by what search has shown.
//!
//! In a book a move matters, and few moves work. The net has learned how much such signs count.
//! It picks the question, and has no say in the answer.

use std::sync::LazyLock;

use super::stats::{CandidateStats, MOST_SOLUTIONS, Stage};
use crate::board::Point;
use crate::net::facts::{Net, Stated};

/// A proven move is the answer if its own question is plausible, and it has this chance of being
/// the one that is meant: where a pass is not shown to fail, and where it is.
const SURE: [f32; 2] = [0.95, 0.8];
/// With this chance it is likely.
const PROBABLE: f32 = 0.6;
const PLAUSIBLE: f32 = 0.2;
/// The search for other solutions and questions ends here.
const CERTAIN: f32 = 0.99;
/// A question with this chance is worth a mention, or a guess.
const NOTEWORTHY: f32 = 0.1;
/// How far the favourite move of an unfinished search is believed.
const FAITH_IN_A_GUESS: f32 = 0.5;
/// A question may cost its chance times so many nodes: before there is an answer, and after.
const PATIENCE: [f32; 2] = [2e6, 3e5];

/// Fitted by `tsumego train questions`.
pub static NET: LazyLock<Net> =
    LazyLock::new(|| Net::from_bytes(include_bytes!("../net/weights/questions.bin")));

/// The questions of one diagram.
#[derive(Clone)]
pub struct TargetScores {
    looks: Vec<Stated>,
    pub stats: Vec<CandidateStats>,
    /// How well each fits the file's own lines, as a factor on its odds.
    pub likelihoods: Vec<f32>,
    /// The goal is stated, so one of them is meant.
    is_complete: bool,
    /// The chance that each is meant. What is left of 1 is the chance that none is.
    pub chances: Vec<f32>,
}

impl TargetScores {
    pub fn new(looks: Vec<Stated>, is_complete: bool) -> TargetScores {
        TargetScores {
            stats: vec![CandidateStats::default(); looks.len()],
            likelihoods: vec![1.0; looks.len()],
            chances: Vec::new(),
            looks,
            is_complete,
        }
    }

    /// All that is known of each question.
    pub fn facts(&self) -> impl Iterator<Item = Stated> {
        (self.looks.iter().zip(&self.stats)).map(|(looks, stats)| {
            let mut facts = looks.clone();
            stats.state(&self.stats, &mut facts);
            facts
        })
    }

    /// Brings the chances up to date.
    pub fn weigh(&mut self, net: &Net) {
        let odds = |(facts, stats): (Stated, &CandidateStats)| match stats.stage {
            Stage::Pointless => 0.0,
            _ => net.log_odds(&facts).clamp(-30.0, 30.0).exp(),
        };
        let odds = self.facts().zip(&self.stats).map(odds);
        let odds = Vec::from_iter(
            odds.zip(&self.likelihoods)
                .map(|(odds, factor)| odds * factor),
        );
        let total = odds.iter().sum::<f32>()
            + if self.is_complete {
                f32::MIN_POSITIVE
            } else {
                1.0
            };
        self.chances = odds.into_iter().map(|odds| odds / total).collect();
    }

    /// The chance that the question which is meant, whichever it is, is answered by `played`.
    fn support(&self, played: Option<Point>) -> f32 {
        let share = |stats: &CandidateStats| match played {
            Some(point) if stats.solutions.contains(point) => 1.0,
            Some(_) if stats.best == played => FAITH_IN_A_GUESS,
            _ => 0.0,
        };
        let shares = self.stats.iter().map(share);
        shares
            .zip(&self.chances)
            .map(|(it, chance)| it * chance)
            .sum()
    }

    /// The likeliest of the questions that pass `test`.
    fn likeliest(&self, test: impl Fn(usize, &CandidateStats) -> bool) -> Option<usize> {
        self.best_by(|index, it| test(index, it).then(|| self.chances[index]))
    }

    fn best_by(&self, merit: impl Fn(usize, &CandidateStats) -> Option<f32>) -> Option<usize> {
        let merits = (self.stats.iter().enumerate().rev())
            .filter_map(|(index, it)| Some((index, merit(index, it)?)));
        Some(merits.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    /// Whether no move matters to the main question.
    fn is_settled(&self) -> bool {
        self.stats[0].stage == Stage::Pointless
    }

    /// The question whose proof may be given as the answer to the diagram.
    pub fn answer(&self) -> Option<usize> {
        // Where no move matters to the main group, a problem about another needs only to beat its rivals.
        self.likeliest(|index, it| {
            let is_problem =
                it.is_group && it.stage == Stage::Counted && it.solutions.len() < MOST_SOLUTIONS;
            let whole = if self.is_settled() && is_problem {
                self.chances.iter().sum()
            } else {
                1.0
            };
            it.is_proven()
                && self.chances[index] >= PLAUSIBLE * whole
                && self.support(it.best) >= SURE[usize::from(it.pass_fails == Some(true))] * whole
        })
    }

    /// Whether the move of a question probably answers the one that is meant.
    pub fn is_probable(&self, index: usize) -> bool {
        let best = self.stats[index].best;
        let agreeing = (self.stats.iter().zip(&self.chances)).filter(|(it, _)| {
            it.best == best || best.is_some_and(|best| it.solutions.contains(best))
        });
        agreeing.map(|it| it.1).sum::<f32>() >= PROBABLE
    }

    /// The question whose move, proven or not, is likeliest to be right.
    pub fn guess(&self) -> Option<usize> {
        let best = self.best_by(|_, it| it.best.map(|_| self.support(it.best)))?;
        self.likeliest(|_, it| it.best == self.stats[best].best)
    }

    /// The question to report when there is no answer. A far-fetched guess does not displace the main one.
    pub fn fallback(&self) -> usize {
        let least = match self.is_settled() {
            true => NOTEWORTHY,
            false => self.chances[0].min(NOTEWORTHY),
        };
        let is_credible = |&index: &usize| {
            let it = &self.stats[index];
            self.chances[index] >= least || it.is_group && it.is_proven()
        };
        self.guess().filter(is_credible).unwrap_or(0)
    }

    /// A proven question with another move that comes close to the one `taken`.
    pub fn runner_up(&self, taken: usize) -> Option<usize> {
        let (best, half) = (self.stats[taken].best, self.chances[taken] / 2.0);
        let least = if half > 0.0 {
            half.min(NOTEWORTHY)
        } else {
            NOTEWORTHY
        };
        let close = self.likeliest(|index, it| {
            let agrees =
                best.is_some_and(|best| it.best == Some(best) || it.solutions.contains(best));
            it.is_proven() && !agrees && index != taken && self.chances[index] >= least
        });
        close.or_else(|| (self.is_settled() && taken > 0 && self.answer().is_none()).then_some(0))
    }

    /// The question to search next: the one with the most chance for the work that it has had.
    pub fn next(&self) -> Option<usize> {
        let answer = self.answer().map(|index| self.stats[index].best);
        if answer.is_some_and(|best| self.support(best) >= CERTAIN) {
            return None;
        }
        let leader = self.likeliest(|_, _| true).filter(|_| answer.is_none());
        self.best_by(|index, it| {
            let merit = self.chances[index] / it.cost()? as f32;
            let is_worth_it = merit * PATIENCE[usize::from(answer.is_some())] >= 1.0;
            (is_worth_it || leader == Some(index)).then_some(merit)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Bitboard;

    /// Each question has a chance, a stage, and the column of its move.
    fn scores(questions: &[(f32, Stage, usize)]) -> TargetScores {
        let mut scores = TargetScores::new(vec![Stated::default(); questions.len()], false);
        for (stats, &(chance, stage, x)) in scores.stats.iter_mut().zip(questions) {
            (stats.stage, stats.best) = (stage, Some(Point::new(x, 0)));
            stats.solutions = Bitboard::from_iter(stats.best.filter(|_| stats.is_proven()));
            stats.pass_fails = Some(true);
            scores.chances.push(chance);
        }
        scores
    }

    #[test]
    fn questions_with_one_move_pool_their_chances() {
        let split = scores(&[(0.4, Stage::Counted, 0), (0.45, Stage::Counted, 1)]);
        assert_eq!((split.answer(), split.guess()), (None, Some(1)));
        let mut united = scores(&[(0.4, Stage::Counted, 0), (0.45, Stage::Counted, 0)]);
        assert_eq!(united.answer(), Some(1));
        united
            .stats
            .iter_mut()
            .for_each(|it| it.pass_fails = Some(false));
        assert_eq!(united.answer(), None);
    }

    #[test]
    fn no_chance_makes_an_answer_of_a_guess() {
        let open = scores(&[(0.999, Stage::Open, 0), (0.001, Stage::Counted, 0)]);
        assert_eq!((open.answer(), open.next()), (None, Some(0)));
    }

    #[test]
    fn a_rival_is_searched_as_far_as_its_chance_warrants() {
        let mut scores = scores(&[(0.9, Stage::Counted, 0), (0.05, Stage::Open, 1)]);
        assert_eq!(scores.next(), Some(1));
        scores.stats[1].nodes = 100_000;
        assert_eq!((scores.next(), scores.answer()), (None, Some(0)));
    }
}
