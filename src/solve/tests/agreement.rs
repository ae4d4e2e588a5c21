use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::oracle::{Oracle, conditions};
use super::positions::{Boundary, drawn, random_problem, seeds};
use super::starter::starter_problems;
use crate::board::{Bitboard, Board, Symmetry};
use crate::problem::{Outcome, Problem};
use crate::search::Budget;
use crate::solve::{Judge, Options, Solver};

const MOST_POSITIONS: usize = 30_000;
const LINES_A_PROBLEM: usize = 12;
const MEMORY: usize = 16 << 20;

/// The first way in which the solver differs from the oracle, at the start or after random moves.
fn disagreement(judge: &mut Judge, oracle: &Oracle, board: &Board, seed: u64) -> Option<String> {
    let (solution, outcome) = (judge.solution(&[]).unwrap(), oracle.outcome(0));
    let after_best = solution.best_move.map(|best| oracle.after(0, best));
    if !solution.proven || solution.outcome != outcome {
        return Some(format!("{outcome:?}, but solved as {:?}", solution.outcome));
    }
    if after_best.is_some_and(|next| next.map(|next| oracle.outcome(next)) != Some(outcome)) {
        return Some(format!(
            "{:?} does not reach {outcome:?}",
            solution.best_move
        ));
    }
    let mut rng = StdRng::seed_from_u64(seed);
    for attempt in 0..LINES_A_PROBLEM {
        let (mut line, mut number) = (Vec::new(), 0);
        for _ in 0..rng.random_range(0..=attempt.min(6)) {
            if let Some(&(played, next)) = oracle.plain_moves(number).choose(&mut rng) {
                line.push(played);
                number = next;
            }
        }
        for condition in conditions() {
            let wins = oracle.mover_wins(number, condition);
            let answer = judge.selection.proof.prove(&mut judge.cx, &line, condition);
            let is_right = answer.is_ok_and(|answer| {
                let next = answer.best.and_then(|best| oracle.after(number, best));
                answer.mover_wins == wins
                    && next.is_none_or(|next| !oracle.mover_wins(next, condition))
            });
            if !is_right {
                let line = board.size().move_names(&line);
                return Some(format!(
                    "after {line:?} at {condition:?} a win is {wins}, but {answer:?}"
                ));
            }
        }
    }
    None
}

fn assert_agreement(boundary: Boundary, count: u64) {
    let mut solver = Solver::new(MEMORY);
    let (mut faults, mut outcomes, mut too_large) = (Vec::new(), Vec::new(), 0);
    for seed in seeds(count) {
        let problem = random_problem(seed, boundary);
        let mut judge = super::judge(&mut solver, &problem, 2_000_000);
        // Kos and sekis are rare, so all of them are checked, and a share of the rest.
        if !matches!(judge.status(&[]).outcome(), Outcome::Ko | Outcome::Seki) && seed % 8 != 0 {
            continue;
        }
        let setting = &judge.selection.proof.region;
        let Some(oracle) = Oracle::new(&problem.board, problem.to_play, setting, MOST_POSITIONS)
        else {
            too_large += 1;
            continue;
        };
        outcomes.push(oracle.outcome(0));
        if let Some(fault) = disagreement(&mut judge, &oracle, &problem.board, seed) {
            faults.push(format!("seed {seed}: {fault}\n{}", drawn(&problem)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let counts =
        Outcome::ranked(true).map(|kind| outcomes.iter().filter(|&&it| it == kind).count());
    let is_enough = outcomes.len() >= 30 && outcomes.len() > too_large && !counts.contains(&0);
    assert!(is_enough, "{counts:?} checked, {too_large} too large");
}

#[test]
fn sealed_rooms_agree_with_exhaustive_search() {
    assert_agreement(Boundary::Sealed, 600);
}

#[test]
fn stated_regions_agree_with_exhaustive_search() {
    assert_agreement(Boundary::Open, 600);
}

pub fn transformed(problem: &Problem, symmetry: Symmetry, swaps_colours: bool) -> Problem {
    let size = problem.board.size();
    let turned = |set: Bitboard| {
        set.iter()
            .map(|point| symmetry.point(size, point))
            .collect()
    };
    let (mut board, mut to_play) = (symmetry.board(&problem.board), problem.to_play);
    if swaps_colours {
        for point in board.occupied() {
            board.set(point, board.at(point).map(|colour| !colour));
        }
        to_play = !to_play;
    }
    Problem {
        target: problem.target.map(turned),
        region: problem.region.map(turned),
        ..Problem::new(board, to_play)
    }
}

#[test]
fn outcomes_survive_turning_and_a_colour_swap() {
    let mut solver = Solver::new(MEMORY);
    let options = Options::within(Budget::nodes(1_000_000));
    let random = seeds(20).flat_map(|seed| {
        [Boundary::Sealed, Boundary::Open].map(|boundary| random_problem(seed, boundary))
    });
    let mut compared = 0;
    for problem in random.chain(starter_problems()) {
        let mut summary = |problem: &Problem| {
            let solution = solver.solve(problem, &options).unwrap();
            let threats = solution.ko.map(|ko| ko.threats_needed);
            (
                solution.nodes,
                (solution.goal, solution.outcome, solution.proven, threats),
            )
        };
        let (nodes, expected) = summary(&problem);
        for symmetry in Symmetry::all().filter(|_| nodes < 5000) {
            for swaps_colours in [false, true] {
                let other = transformed(&problem, symmetry, swaps_colours);
                assert_eq!(summary(&other).1, expected, "{:?}", other.board);
            }
        }
        compared += usize::from(nodes < 5000);
    }
    assert!(compared >= 70, "only {compared} problems were compared");
}
