//! Teaches the move rankings and the static grades from the search's own results.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::killer::Capture;
use super::link::Link;
pub use super::policy::Policy;
use super::question::Question;
use super::reader::Teacher;
use super::search::BIT;
use super::zone::Zone;
use super::{Effort, Reader, Verdict};
use crate::analysis::net::Net;
use crate::analysis::net::fit::{Example, Model, Record};
use crate::analysis::{Analysis, SAFE_LIBERTIES};
use crate::board::{Board, GoString};

const PASSES: usize = 3;
const LESSON: Effort = Effort {
    breadth: 12,
    nodes: 4_000,
    ..Effort::NORMAL
};
/// A failure on a smaller allowance says too little.
const LEAST_ALLOWANCE: u8 = 7 * BIT;

/// A fitted net, and how it does on positions that it was not fitted to.
pub struct Fitted {
    pub bytes: Vec<u8>,
    pub examples: usize,
    pub surprise_bits: f32,
    pub accuracy: f32,
}

impl Fitted {
    fn new(examples: &[Example], held_out: &[Example]) -> Fitted {
        let model = Model::fit(examples, PASSES);
        let (surprise_bits, accuracy) = model.test(held_out);
        Fitted {
            bytes: model.to_bytes(),
            examples: examples.len(),
            surprise_bits,
            accuracy,
        }
    }
}

/// Positions to fit to, and positions from other games to test on.
pub struct Course {
    pub fitting: Vec<Board>,
    pub held_out: Vec<Board>,
}

/// Collects what worked, and what did not, in the positions searched.
#[derive(Default)]
pub(super) struct Notebook {
    /// The prover's examples and the resister's.
    pub examples: [Vec<Example>; 2],
}

impl Notebook {
    pub fn wants(&self, allowance: u8) -> bool {
        allowance >= LEAST_ALLOWANCE
    }
}

impl Course {
    /// Fits the static risk of a string to the capture search.
    pub fn grades(&self) -> Fitted {
        let mut reader = Reader::new();
        let [fitting, held_out] = [&self.fitting, &self.held_out].map(|boards| {
            let examples = boards.iter().flat_map(|board| reader.graded_strings(board));
            examples.collect::<Vec<_>>()
        });
        Fitted::new(&fitting, &held_out)
    }

    /// Fits the prover's and the resister's nets. Each round searches with the last one's nets.
    pub fn policy(
        &self,
        policy: Policy,
        examples: usize,
        earlier: Option<&[Fitted; 2]>,
    ) -> [Fitted; 2] {
        let mut reader = Reader::new();
        reader.teacher = earlier.map_or(Teacher::Priorities, |pair| {
            Teacher::Fitted(Box::new(
                pair.each_ref().map(|net| Net::from_bytes(&net.bytes)),
            ))
        });
        let fitting = reader.study(policy, &self.fitting, examples);
        let held_out = reader.study(policy, &self.held_out, examples / 20);
        [0, 1].map(|role| Fitted::new(&fitting[role], &held_out[role]))
    }
}

impl Reader {
    fn graded_strings(&mut self, board: &Board) -> Vec<Example> {
        let analysis = Analysis::new(board);
        let effort = Effort {
            nodes: 1_000,
            breadth: 7,
            ..Effort::NORMAL
        };
        let doubtful = |string: &&GoString| (2..SAFE_LIBERTIES).contains(&string.liberty_count);
        let example = |string: &GoString| {
            let mut facts = Record::default();
            analysis.surroundings().state(string, &mut facts);
            let reading = self.attack(board, string.anchor, effort);
            Example {
                shared: Record::default(),
                options: vec![facts],
                right: (reading.guess > Verdict::Failure).then_some(0),
            }
        };
        analysis.table.all().filter(doubtful).map(example).collect()
    }

    /// Asks random questions about `boards` until there are enough examples.
    fn study(&mut self, policy: Policy, boards: &[Board], wanted: usize) -> [Vec<Example>; 2] {
        let mut random = StdRng::seed_from_u64(wanted as u64);
        self.notebook = Some(Notebook::default());
        for _ in 0..wanted {
            let noted = self
                .notebook
                .iter()
                .flat_map(|notebook| &notebook.examples)
                .map(Vec::len);
            match boards.choose(&mut random) {
                Some(board) if noted.sum::<usize>() < wanted => {
                    self.ask(policy, board, &mut random)
                }
                _ => break,
            };
        }
        self.notebook.take().unwrap_or_default().examples
    }

    fn ask(&mut self, policy: Policy, board: &Board, random: &mut StdRng) -> Option<()> {
        let table = crate::board::Strings::new(board);
        let strings: Vec<&GoString> = table.all().collect();
        let string = *strings.choose(random)?;
        match policy {
            Policy::Capture if (2..=5).contains(&string.liberty_count) => {
                let question = Capture::of(board, string.anchor, LESSON)?;
                self.practise(&question, board, random);
            }
            Policy::Connect => {
                let near = string.stones.spread(board.points(), 4) - string.stones;
                let friends: Vec<_> = table.within(near & board.stones(string.colour)).collect();
                let question = Link::of(board, string.anchor, friends.choose(random)?.anchor)?;
                self.practise(&question, board, random);
            }
            _ => {}
        }
        Some(())
    }

    fn practise<Q: Question>(&mut self, question: &Q, board: &Board, random: &mut StdRng) {
        let prover = question.prover();
        let mover = if random.random_bool(0.7) {
            prover
        } else {
            !prover
        };
        let aim = *[
            Verdict::BadKo,
            Verdict::BadKo,
            Verdict::GoodKo,
            Verdict::Success,
        ]
        .choose(random)
        .unwrap_or(&Verdict::BadKo);
        self.with_search(question, board, LESSON, |search| {
            search.aim_at(aim);
            // What was finished before the budget ran out is still worth learning.
            let _ = search.visit(mover, LESSON.breadth * BIT, None, &mut Zone::default());
        });
    }
}
