//! Teaches the move rankings and the static grades from the search's own results.

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};

use super::killer::Capture;
use super::link::Link;
pub use super::policy::Policy;
use super::question::Question;
use super::race::Race;
use super::reader::Teacher;
use super::search::{BIT, Finding};
use super::{Effort, Reader, Verdict};
use crate::analysis::net::Net;
use crate::analysis::net::fit::{Example, Model, Record};
use crate::analysis::{Analysis, GradedString, SAFE_LIBERTIES};
use crate::board::{Board, Colour, GoString, Move};
use crate::hashing::mix;

const PASSES: usize = 3;
const LESSON: Effort = Effort {
    breadth: 16,
    nodes: 5_000,
    ..Effort::NORMAL
};
/// A failure on a smaller allowance says too little.
const LEAST_ALLOWANCE: u8 = 4 * BIT;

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
    /// Whether to keep a position. The more it cost to search, the more there is to learn from it.
    pub fn wants(key: u64, finding: Finding, allowance: u8, cost: u64) -> bool {
        let rarity = match finding.fails_below {
            None => 100,
            Some(_) if allowance >= LEAST_ALLOWANCE && finding.best != Some(Move::Pass) => 400,
            Some(_) => return false,
        };
        mix(key ^ cost) % rarity < cost + 2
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
        let board = &varied(board, random);
        let analysis = Analysis::new(board);
        let table = &analysis.table;
        let weak = |string: &&GoString| {
            string.size > 1
                && analysis
                    .group_at(string.anchor)
                    .is_some_and(|group| group.life < 1.0)
        };
        // Doubtful strings teach the most.
        let interest = |graded: &GradedString| match policy {
            Policy::Capture if !(2..SAFE_LIBERTIES).contains(&graded.string.liberty_count) => 0.0,
            Policy::Capture => graded.risk * (1.0 - graded.risk) + 0.01,
            Policy::Race => f32::from(weak(&&graded.string)),
            _ => 1.0,
        };
        let string = &analysis
            .strings
            .choose_weighted(random, interest)
            .ok()?
            .string;
        match policy {
            Policy::Connect => {
                let near = string.stones.spread(board.points(), 4) - string.stones;
                let apart = |friend: &&GoString| (friend.liberties & string.liberties).len() < 2;
                let friends: Vec<_> = table
                    .within(near & board.stones(string.colour))
                    .filter(apart)
                    .collect();
                let question = Link::of(board, string.anchor, friends.choose(random)?.anchor)?;
                self.practise(&question, board, random);
            }
            Policy::Race => {
                let rivals: Vec<_> = table.enemies(string).filter(weak).collect();
                let question = Race::of(board, string.anchor, rivals.choose(random)?.anchor)?;
                self.practise(&question, board, random);
            }
            _ => self.practise(&Capture::of(board, string.anchor, LESSON)?, board, random),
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
        self.read(question, board, mover, LESSON);
    }
}

/// The position after a few random contact moves, which make new fights out of old games.
fn varied(board: &Board, random: &mut StdRng) -> Board {
    let mut board = *board;
    for _ in 0..random.random_range(0..=board.occupied().len() / 8) {
        let contact = board.liberties(board.occupied()).iter().choose(random);
        let colour = Colour::BOTH[random.random_range(0..2)];
        let mut next = board;
        if let Some(point) = contact
            && next.play(colour, Move::Play(point)).is_ok()
            && next.liberties(next.string(point)).len() > 1
        {
            board = next;
        }
    }
    board
}
