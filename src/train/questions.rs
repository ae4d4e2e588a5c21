//! Teaching the net that picks a diagram's question, from books' answers.
//!
//! A book gives a move and no question. Each round shares the credit for that move among the
//! questions that explain it, by their chances so far, and fits the net to those shares.

use std::num::NonZero;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::Losses;
use super::facts::{Example, Fitted, fit};
use crate::board::Bitboard;
use crate::net::facts::{Net, Stated};
use crate::problem::Problem;
use crate::search::Budget;
use crate::solve::Tables;
use crate::solve::scores::TargetScores;
use crate::solve::selector::TargetSelector;
use crate::solve::stats::{CandidateStats, LONGEST_KNOWN_SEARCH, Stage};

const TABLE_BYTES: usize = 64 << 20;
/// One problem in so many is kept out of the fitting, to test on.
pub const HELD_OUT: usize = 10;
/// How far the other questions are searched: where the first is not proven, and where it is.
const RIVALS_NODES: [u64; 2] = [LONGEST_KNOWN_SEARCH / 4, LONGEST_KNOWN_SEARCH / 16];

const PASSES: usize = 2;
const FIRST_CHANCE_OF_MAIN: f32 = 0.6;
/// A question explains a book's move if that is one of at most four solutions.
const GOOD_FIT: f32 = 0.24;
/// The chance of a given move in a book that means no question of ours, and in one whose question
/// the move does not answer.
const FIT_OF_NONE: f32 = 0.03;
const FIT_OF_A_MISTAKE: f32 = 0.002;
/// A move that settles a group settles its strings too, and the book means the group.
const ECHO: f32 = 0.2;
/// The vital point is the favourite of many searches, whatever their question.
const UNPROVEN_RIVAL: f32 = 0.3;
const PART_OF_MAIN: f32 = 0.5;

/// A problem and the first moves that its book calls right.
pub type Answered = (Problem, Bitboard);

/// What search shows of each question of a problem.
struct Case {
    blank: TargetScores,
    book: Bitboard,
    /// Each question's stats after each of its turns.
    turns: Vec<Vec<CandidateStats>>,
    /// The chance that a book which meant the question would give this move.
    fits: Vec<f32>,
}

impl Case {
    fn of(tables: &mut Tables, (problem, book): &Answered) -> Option<Case> {
        let mut cx = tables.context(Budget::default());
        let mut selector = TargetSelector::new(&mut cx, problem).ok()?;
        let mut case = Case {
            blank: selector.scores().ok()?,
            book: *book,
            turns: Vec::new(),
            fits: Vec::new(),
        };
        let mut most = LONGEST_KNOWN_SEARCH;
        for index in 0..selector.candidates.len() {
            let (mut turns, mut last) = (Vec::new(), CandidateStats::default());
            while matches!(last.stage, Stage::Untried | Stage::Proven)
                || last.stage == Stage::Open && last.nodes < most
            {
                last = selector.advance(index, last);
                turns.push(last);
            }
            if index == 0 {
                most = RIVALS_NODES[usize::from(last.is_proven())];
            }
            case.fits
                .push(fit_to_book(&mut selector, index, &last, *book));
            case.turns.push(turns);
        }
        Some(case)
    }

    /// The scores when so many of each question's turns have been taken.
    fn after(&self, mut taken: impl FnMut(usize) -> usize) -> TargetScores {
        let mut scores = self.blank.clone();
        for (stats, turns) in scores.stats.iter_mut().zip(&self.turns) {
            *stats = turns[..taken(turns.len())]
                .last()
                .copied()
                .unwrap_or_default();
        }
        scores
    }

    /// The ballots that the solver would go through, as far as the turns are known.
    fn replay(&self, net: &Net) -> Vec<TargetScores> {
        let (mut scores, mut taken) = (self.blank.clone(), vec![0; self.turns.len()]);
        let mut ballots = Vec::new();
        loop {
            scores.weigh(net);
            ballots.push(scores.clone());
            let mut known = scores.clone();
            for (index, turns) in self.turns.iter().enumerate() {
                if taken[index] == turns.len() && known.stats[index].stage == Stage::Open {
                    known.stats[index].stage = Stage::Abandoned;
                }
            }
            let Some(index) = known.next() else {
                return ballots;
            };
            scores.stats[index] = self.turns[index][taken[index]];
            taken[index] += 1;
        }
    }

    /// The chance that each question is meant, given all its turns and the book's move.
    fn credit(&self, net: Option<&Net>) -> Vec<f32> {
        let mut scores = self.after(|all| all);
        match net {
            Some(net) => scores.weigh(net),
            None => {
                scores.chances =
                    vec![(0.9 - FIRST_CHANCE_OF_MAIN) / self.fits.len() as f32; self.fits.len()];
                scores.chances[0] = FIRST_CHANCE_OF_MAIN;
            }
        }
        let explains =
            |index: usize| scores.stats[index].is_proven() && self.fits[index] > GOOD_FIT;
        let is_string = |index: usize| !scores.stats[index].is_group;
        let by_group = (0..self.fits.len()).any(|it| explains(it) && !is_string(it));
        let (main, mut shares) = (scores.stats[0], Vec::new());
        for (index, own) in scores.stats.iter().enumerate() {
            let discounts = [
                (explains(0) || by_group && is_string(index), ECHO),
                (!own.is_proven(), UNPROVEN_RIVAL),
                (
                    main.stage == Stage::Open && main.target.intersects(own.target),
                    PART_OF_MAIN,
                ),
            ];
            let discounts = discounts
                .into_iter()
                .filter(|it| it.0 && index > 0)
                .map(|it| it.1);
            shares.push(scores.chances[index] * self.fits[index] * discounts.product::<f32>());
        }
        let none = (1.0 - scores.chances.iter().sum::<f32>()).max(0.001) * FIT_OF_NONE;
        let total = shares.iter().sum::<f32>() + none;
        shares.into_iter().map(|share| share / total).collect()
    }

    /// Ballots on the solver's way, and others for the ways that a new net may take.
    fn examples(&self, net: Option<&Net>, random: &mut StdRng) -> Vec<Example> {
        let (chances, mut ballots) = (
            self.credit(net),
            vec![self.after(|all| all), self.blank.clone()],
        );
        for _ in 0..2 {
            let share = random.random::<f64>();
            ballots.push(self.after(|all| match random.random_bool(share) {
                true => random.random_range(1..=all),
                false => 0,
            }));
        }
        if let Some(way) = net.map(|net| self.replay(net)) {
            ballots.extend((0..3).map(|_| way[random.random_range(0..way.len())].clone()));
            ballots.extend(way.last().cloned());
        }
        let example = |scores: TargetScores| Example {
            shared: Stated::default(),
            options: scores.facts().collect(),
            chances: chances.clone(),
        };
        ballots.into_iter().map(example).collect()
    }

    fn judge(&self, net: &Net, figures: &mut Losses) {
        let way = self.replay(net);
        let last = way.last().expect("a replay has its start");
        let is_right = |index: usize| {
            let stats = &last.stats[index];
            stats.best.is_some_and(|it| self.book.contains(it))
                || stats.is_proven() && self.fits[index] > GOOD_FIT
        };
        figures.add("proven and right", last.answer().is_some_and(is_right));
        figures.add(
            "proven and wrong",
            last.answer().is_some_and(|it| !is_right(it)),
        );
        figures.add(
            "book's move",
            last.answer().or(last.guess()).is_some_and(is_right),
        );
        figures.add(
            "nodes",
            last.stats.iter().map(|it| it.nodes).sum::<u64>() as f32,
        );
    }
}

/// The chance that a book gives one of its moves, if it means this question.
fn fit_to_book(
    selector: &mut TargetSelector,
    index: usize,
    last: &CandidateStats,
    book: Bitboard,
) -> f32 {
    let (question, cx) = selector.question(index);
    match last.stage {
        Stage::Counted => {
            let mut solutions = last.solutions;
            let mut is_unclear = false;
            for point in (book - solutions).iter().take(2) {
                match question.solves(cx, point, last.nodes + 1000) {
                    Some(true) => solutions.insert(point),
                    found => is_unclear |= found.is_none(),
                }
            }
            let share = (solutions & book).len() as f32 / solutions.len().max(1) as f32;
            share.max(if is_unclear {
                FIT_OF_NONE
            } else {
                FIT_OF_A_MISTAKE
            })
        }
        Stage::Open | Stage::Abandoned => {
            let natural = question.proof.natural_moves(cx, &[]).into_iter();
            let in_book =
                natural.filter(|it| it.0.point().is_some_and(|point| book.contains(point)));
            let at_first_sight: f32 = in_book.map(|it| it.1.sqrt().min(0.5) * 0.4).sum();
            // An unfinished search favours the right move about two times in five.
            let is_guessed = last.best.is_some_and(|it| book.contains(it));
            0.4 * f32::from(is_guessed) + 0.6 * at_first_sight + FIT_OF_A_MISTAKE
        }
        _ => FIT_OF_A_MISTAKE,
    }
}

pub struct Course {
    fitting: Vec<Case>,
    held_out: Vec<Case>,
}

impl Course {
    /// Searches every question of every problem, on all cores.
    pub fn of(problems: &[Answered]) -> Course {
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        let search = |first: usize| {
            let mut tables = Tables::new(TABLE_BYTES);
            let own = problems.iter().enumerate().skip(first).step_by(threads);
            Vec::from_iter(
                own.filter_map(|(number, it)| Some((number, Case::of(&mut tables, it)?))),
            )
        };
        let mut cases: Vec<_> = std::thread::scope(|scope| {
            let workers =
                Vec::from_iter((0..threads).map(|first| scope.spawn(move || search(first))));
            (workers.into_iter())
                .flat_map(|it| it.join().expect("a search does not panic"))
                .collect()
        });
        cases.sort_by_key(|it| it.0);
        let (held_out, fitting): (Vec<_>, _) = cases
            .into_iter()
            .partition(|it| it.0 % HELD_OUT == HELD_OUT - 1);
        let [fitting, held_out] =
            [fitting, held_out].map(|it| it.into_iter().map(|it| it.1).collect());
        Course { fitting, held_out }
    }

    /// A net fitted to the credit that the last one gives.
    pub fn fit(&self, last: Option<&Fitted>) -> Fitted {
        let (net, mut random) = (
            last.map(|it| Net::from_bytes(&it.bytes)),
            StdRng::seed_from_u64(1),
        );
        let [examples, held_out] = [&self.fitting, &self.held_out].map(|cases| {
            Vec::from_iter(
                cases
                    .iter()
                    .flat_map(|it| it.examples(net.as_ref(), &mut random)),
            )
        });
        let mut fitted = fit(&examples, &held_out, PASSES);
        let net = Net::from_bytes(&fitted.bytes);
        (self.held_out.iter()).for_each(|case| case.judge(&net, &mut fitted.held_out));
        fitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour::Black;
    use crate::testing::{at, corner};

    #[test]
    fn a_net_learns_which_of_two_groups_its_books_mean() {
        let rows = "...OX.XO...OX
                    OOOOX.XOOOOOX
                    XXXXX.XXXXXXX";
        for (vital, stone) in [("B19", "A18"), ("K19", "K18")] {
            let book = Bitboard::from_iter(at(vital).point());
            let course = Course::of(&vec![(corner(rows, Black), book); HELD_OUT]);
            let net = Net::from_bytes(&course.fit(None).bytes);
            let last = course.held_out[0].replay(&net).pop().unwrap();
            let answer = last.stats[last.answer().unwrap()];
            assert_eq!(answer.solutions, book);
            assert!(answer.target.contains(at(stone).point().unwrap()));
        }
    }
}
