//! Teaches the move rankings and the static grades from the search's own results.

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};

use super::examples::Examples;
use super::facts::{Example, Fitted, fit};
use crate::analysis::{Analysis, GradedString, SAFE_LIBERTIES};
use crate::board::{Board, Colour, GoString, Move};
use crate::capture::killer::Capture;
use crate::capture::link::Link;
use crate::capture::question::Question;
use crate::capture::race::Race;
use crate::capture::{Effect, Effort, Policy, Reader, Teacher, climb, explore};
use crate::net::facts::{Net, Stated};

const PASSES: usize = 4;
const PRACTICE: Effort = Effort {
    breadth: 14,
    nodes: 5_000,
    ..Effort::NORMAL
};

/// Shorter races are left to the capture search, and would teach nothing about long ones.
const SHORTEST_RACE: usize = 3;

/// Positions to fit to, and positions from other games to test on.
pub struct Course {
    pub fitting: Vec<Board>,
    pub held_out: Vec<Board>,
}

impl Course {
    /// Fits the static risk of a string to the capture search.
    pub fn grades(&self) -> Fitted {
        let mut reader = Reader::default();
        let [fitting, held_out] = [&self.fitting, &self.held_out].map(|boards| {
            let examples = boards
                .iter()
                .flat_map(|board| graded_strings(&mut reader, board));
            examples.collect::<Vec<_>>()
        });
        fit(&fitting, &held_out, PASSES)
    }

    /// Fits the prover's and the resister's nets. Each round searches with the last one's nets.
    pub fn policy(
        &self,
        policy: Policy,
        examples: usize,
        earlier: Option<&[Fitted; 2]>,
    ) -> [Fitted; 2] {
        let mut reader = Reader::default();
        reader.teacher = earlier.map_or(Teacher::Priorities, |pair| {
            Teacher::Fitted(Box::new(
                pair.each_ref().map(|net| Net::from_bytes(&net.bytes)),
            ))
        });
        let fitting = study(&mut reader, policy, &self.fitting, examples);
        let held_out = study(&mut reader, policy, &self.held_out, examples / 20);
        [0, 1].map(|role| fit(&fitting[role], &held_out[role], PASSES))
    }
}

fn graded_strings(reader: &mut Reader, board: &Board) -> Vec<Example> {
    let analysis = Analysis::new(board);
    let effort = Effort {
        nodes: 1_000,
        ..Effort::NORMAL
    };
    let doubtful = |string: &&GoString| (2..SAFE_LIBERTIES).contains(&string.liberty_count);
    let example = |string: &GoString| {
        let mut facts = Stated::default();
        analysis.surroundings().state(string, &mut facts);
        let reading = reader.attack(board, string.anchor, effort);
        Example {
            shared: Stated::default(),
            options: vec![facts],
            chances: vec![f32::from(reading.guess > Effect::Failure)],
        }
    };
    analysis.table.all().filter(doubtful).map(example).collect()
}

/// Asks random questions about `boards` until there are enough examples.
fn study(
    reader: &mut Reader,
    policy: Policy,
    boards: &[Board],
    wanted: usize,
) -> [Vec<Example>; 2] {
    let mut random = StdRng::seed_from_u64(wanted as u64);
    let mut collected = Examples::default();
    for _ in 0..wanted {
        let noted = collected.examples.iter().map(Vec::len);
        match boards.choose(&mut random) {
            Some(board) if noted.sum::<usize>() < wanted => {
                ask(reader, policy, board, &mut random, &mut collected)
            }
            _ => break,
        };
    }
    collected.examples
}

fn ask(
    reader: &mut Reader,
    policy: Policy,
    board: &Board,
    random: &mut StdRng,
    collected: &mut Examples,
) -> Option<()> {
    let board = &varied(board, random);
    let analysis = Analysis::new(board);
    let table = &analysis.table;
    let weak = |string: &&GoString| {
        string.size > 2
            && string.liberty_count >= SHORTEST_RACE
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
            practise(reader, &question, board, random, collected);
        }
        Policy::Race => {
            let rivals: Vec<_> = table.enemies(string).filter(weak).collect();
            let question = Race::of(board, string.anchor, rivals.choose(random)?.anchor)?;
            practise(reader, &question, board, random, collected);
        }
        _ => practise(
            reader,
            &Capture::of(board, string.anchor, PRACTICE)?,
            board,
            random,
            collected,
        ),
    }
    Some(())
}

fn practise<Q: Question>(
    reader: &mut Reader,
    question: &Q,
    board: &Board,
    random: &mut StdRng,
    collected: &mut Examples,
) {
    let prover = question.prover();
    let mover = prover.after(usize::from(!random.random_bool(0.7)));
    let aims = [
        Effect::BadKo,
        Effect::BadKo,
        Effect::GoodKo,
        Effect::Success,
    ];
    let aim = aims[random.random_range(0..aims.len())];
    reader.with_search(question, board, PRACTICE, |search| {
        search.aim_at(aim);
        if let Ok(root) = explore::enter(search, mover, None) {
            // A search that is cut short teaches as much as one that ends.
            let _ = climb::pursue(search, root, mover, PRACTICE.breadth);
            collected.take_notes(search, root, mover);
        }
    });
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
