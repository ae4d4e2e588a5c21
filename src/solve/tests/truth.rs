//! Positions in which a careless frame proves the wrong thing, and the solver against itself.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::positions::{Boundary, drawn, random_problem, seeds};
use super::starter::starter_problems;
use crate::board::Colour::{self, Black, White};
use crate::board::{Bitboard, Board, Move};
use crate::problem::{Goal, Note, Outcome, Problem, Solution};
use crate::solve::Options;
use crate::testing::{at, corner, nodes, solved, solver};

const BUDGET: u64 = 100_000;

/// The problem of the string through `vertex`.
fn marked(mut problem: Problem, vertex: &str) -> Problem {
    let stone = problem.board.size().parse_vertex(vertex).unwrap();
    let is_own = problem.board.at(stone) == Some(problem.to_play);
    problem.target = Some(problem.board.string(stone));
    problem.goal = Some(if is_own { Goal::Live } else { Goal::Kill });
    problem
}

fn proof(rows: &str, to_play: Colour, target: &str) -> Solution {
    let solution = solved(&marked(corner(rows, to_play), target), BUDGET);
    assert!(solution.proven, "{solution:?}");
    solution
}

#[test]
fn a_jump_under_the_wall_to_a_friend_is_life() {
    let rows = "...........
                O.OOOOXOOOO
                XXXXXXXOOOO";
    assert_eq!(proof(rows, Black, "C18").outcome, Outcome::Alive);
}

#[test]
fn two_false_eyes_round_a_living_group_are_life() {
    let board = Board::from_rows(
        ".XXXXXXXX
         XOOOOOOOX
         XO.OOO.OX
         XOOOOOOOX
         XXXXXXXX.",
    );
    let solution = solved(&marked(Problem::new(board, White), "B5"), BUDGET);
    assert_eq!((solution.outcome, solution.proven), (Outcome::Alive, true));
    assert_eq!(solution.assumes, Default::default());
}

#[test]
fn an_outside_liberty_is_real_wherever_the_region_ends() {
    // The rectangular six lives with two outside liberties, and is a ko with one.
    let rows = "...O.
                ...O.
                OOOOX
                XXXXX";
    let mut problem = marked(corner(rows, Black), "A17");
    let corners = ["A19", "D17"].map(|vertex| at(vertex).point().unwrap());
    problem.region = Some(Bitboard::rectangle(corners[0], corners[1]));
    let solution = solved(&problem, BUDGET);
    assert_eq!((solution.outcome, solution.proven), (Outcome::Alive, true));
}

#[test]
fn a_wall_string_that_can_be_captured_is_not_taken_as_safe() {
    let rows = ".OXXXX..
                OOOOOOOX
                XXXXXXXX";
    assert_eq!(proof(rows, White, "A18").outcome, Outcome::Alive);
}

#[test]
fn a_wall_string_whose_one_way_out_can_be_taken_is_in_play() {
    let solution = proof("...OX..\n...XOO.\nOOOOX..\nXXXXX..", White, "A17");
    assert_eq!(solution.outcome, Outcome::Alive);
    assert!(solution.region.contains(at("E19").point().unwrap()));
}

#[test]
fn a_ladder_that_a_far_stone_breaks_is_no_kill() {
    for distance in 2..7 {
        let mut problem = corner(".....\n.....\n...X.\n..XO.\n..X..", Black);
        let breaker = crate::board::Point::new(4 + distance, 3 + distance);
        problem.board.set(breaker, Some(White));
        let solution = solved(&marked(problem, "D16"), 20_000);
        assert_ne!((solution.outcome, solution.proven), (Outcome::Dead, true));
    }
}

#[test]
fn a_loose_net_is_played_out_before_it_counts() {
    // The ladder is broken, and a stone at F15 leaves White four liberties and cuts to aim at.
    let mut problem = corner(".....\n.....\n...X.\n..XO.\n..X..", Black);
    problem.board.set(at("J11").point().unwrap(), Some(White));
    let solution = solved(&marked(problem, "D16"), 20_000);
    assert_ne!((solution.outcome, solution.proven), (Outcome::Dead, true));
}

#[test]
fn a_group_that_faces_the_open_board_is_not_dead() {
    let solution = solved(
        &marked(corner(".XXXXX\n.XOOOO\n.XO...", Black), "C18"),
        20_000,
    );
    assert_ne!((solution.outcome, solution.proven), (Outcome::Dead, true));
}

#[test]
fn a_wall_that_has_no_room_to_live_is_in_the_fight() {
    // Black's wall has four liberties and no eye, and White's one eye gives it more.
    let rows = "O..OX.O
                O..OX.O
                OOOOX.O
                XXXXX.O
                OOOOOOO";
    assert_eq!(proof(rows, White, "A17").outcome, Outcome::Alive);
}

#[test]
fn a_kill_names_what_it_assumes_and_a_sealed_one_assumes_nothing() {
    let open = proof("...OX\nOOOOX\nXXXXX", Black, "A18");
    assert_eq!(open.assumes.safe.len(), 7);
    let sealed = proof("...OX.X.X\nOOOOXXXXX\nXXXXX....", Black, "A18");
    assert_eq!(sealed.outcome, Outcome::Dead);
    assert!(sealed.notes[0].contains("assumes nothing"));
}

#[test]
fn a_group_that_lives_as_it_stands_needs_no_move() {
    let solution = proof("....OX\nOOOOOX\nXXXXXX", White, "A18");
    assert_eq!(
        (solution.outcome, solution.best_move),
        (Outcome::Alive, None)
    );
}

#[test]
fn a_ko_just_taken_is_not_retaken_without_a_word() {
    let mut problem = corner(".XOXX\nXOOOX\nXX.OX\nOOOOX\nXXXXX", Black);
    problem.board.play(White, at("A19")).unwrap();
    let solution = solved(&marked(problem, "C19"), BUDGET);
    assert_eq!(
        (solution.outcome, solution.best_move),
        (Outcome::Ko, Some(at("B19")))
    );
    assert!(solution.note_codes.contains(&Note::Retake));
}

/// The problems that are proven, with their solutions. Their walls have gaps and cuts.
fn proven_problems() -> Vec<(Problem, Solution)> {
    let loose = seeds(120).map(|seed| random_problem(seed, Boundary::Loose));
    let proven = loose.chain(starter_problems()).filter_map(|mut problem| {
        problem.goal = Some(solved(&problem, 0).goal).filter(|it| it.is_life_and_death());
        let solution = solved(&problem, 10_000);
        problem.target = Some(solution.target);
        (solution.proven && problem.goal.is_some()).then_some((problem, solution))
    });
    proven.collect()
}

/// The problems that must have the same outcome: those down the main line, and that in a wider region.
fn variations(problem: &Problem, solution: &Solution) -> Vec<Problem> {
    let (mut later, mut variations) = (problem.clone(), Vec::new());
    for &played in solution.line.iter().take(2).filter(|&&it| it != Move::Pass) {
        let captured = later.board.play(later.to_play, played).unwrap();
        later.target = later
            .target
            .map(|target| target - captured)
            .filter(|it| !it.is_empty());
        later.to_play = !later.to_play;
        later.goal = Some(Goal::of_fight(later.goal == Some(Goal::Live)));
        variations.extend(later.target.map(|_| later.clone()));
    }
    let board = &problem.board;
    let defenders = board.stones(solution.defender());
    // A stated region has no friends and no way out, so only a defence that it finds counts.
    if solution.outcome == Outcome::Dead {
        let region = (solution.region | defenders).spread(board.empty(), 1);
        variations.push(Problem {
            region: Some(region),
            ..problem.clone()
        });
    }
    variations
}

#[test]
fn an_outcome_survives_its_main_line_a_wider_region_and_a_smaller_budget() {
    let (mut compared, mut faults) = (0, Vec::new());
    for (problem, solution) in proven_problems() {
        let others = variations(&problem, &solution)
            .into_iter()
            .map(|other| (solved(&other, 10_000), other));
        let hasty = [2, 8].map(|part| (solved(&problem, solution.nodes / part), problem.clone()));
        for (again, other) in others.chain(hasty).filter(|(again, _)| again.proven) {
            compared += 1;
            if again.outcome != solution.outcome {
                let (first, second) = (drawn(&problem), drawn(&other));
                faults.push(format!(
                    "{:?}: {first}but {:?}: {second}",
                    solution.outcome, again.outcome
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(compared > 200, "only {compared} proofs were compared");
}

#[test]
fn a_block_that_a_friend_can_capture_does_not_shut_the_target_in() {
    // White connects along the edge, and a black stone on the way has no support.
    let rows = ".O.....O
                OOOOX..O
                XXXXX.OO";
    assert_eq!(proof(rows, White, "A18").outcome, Outcome::Alive);
}

#[test]
fn a_target_may_run_by_a_stone_that_it_joins_along_the_first_line() {
    let rows = "....O.....
                OOOOXO...O
                XXXXX....O
                ......XX..";
    assert_eq!(proof(rows, White, "A18").outcome, Outcome::Alive);
}

#[test]
fn two_strings_of_the_wall_that_one_cut_threatens_are_not_taken_as_safe() {
    // F17 cuts, and E17 and F18 cannot both be saved.
    let rows = "..O...
                .OO.OX
                XXOOX.
                .XXX..
                .....O";
    assert_eq!(proof(rows, White, "B18").outcome, Outcome::Alive);
}

#[test]
fn an_attacker_that_crawls_into_the_defenders_side_can_be_captured() {
    let rows = "OOOO..........
                OXXOOO........
                XXXXXO.....OOO
                ....X.XOO.....
                .....XX.......";
    let options = Options {
        after: ["G17", "G18", "H18", "H17", "J19"].map(at).into(),
        ..nodes(BUDGET)
    };
    let solution = solver().solve(&marked(corner(rows, Black), "B19"), &options);
    let solution = solution.unwrap();
    assert_eq!((solution.outcome, solution.proven), (Outcome::Alive, true));
}

#[test]
fn what_a_short_search_promises_at_least_is_within_reach() {
    let mut promises = 0;
    for (problem, whole) in proven_problems() {
        if !matches!(whole.outcome, Outcome::Ko | Outcome::Seki) {
            continue;
        }
        let rank = |outcome| {
            Outcome::ranked(whole.goal.attacks())
                .iter()
                .position(|&it| it == outcome)
        };
        for part in 1..32 {
            let hasty = solved(&problem, whole.nodes * part / 32);
            if let Some((least, played)) = hasty.at_least {
                let options = Options {
                    after: vec![played],
                    ..nodes(BUDGET)
                };
                let after = solver().solve(&problem, &options).unwrap();
                assert!(!hasty.proven && after.proven, "{}", drawn(&problem));
                assert!(
                    rank(after.outcome).unwrap() <= rank(least).unwrap(),
                    "{}",
                    drawn(&problem)
                );
                promises += 1;
            }
        }
    }
    assert!(promises > 1, "only {promises} were checked");
}

#[test]
fn a_lone_stone_on_the_first_line_is_no_friend() {
    // White can join the stone at A16, and gains nothing by it.
    let rows = "...X.O..
                OOX.OXX.
                .XOOX...
                OXXX.X..";
    assert_eq!(proof(rows, White, "A18").outcome, Outcome::Dead);
}

#[test]
fn a_proof_with_stray_stones_holds_one_move_later() {
    let (mut compared, mut faults) = (0, Vec::new());
    for seed in seeds(150) {
        let (mut problem, mut rng) = (
            random_problem(seed, Boundary::Loose),
            StdRng::seed_from_u64(seed),
        );
        let (board, target) = (&mut problem.board, problem.target.unwrap());
        let near = target.spread(board.points(), 3) & board.empty();
        for point in near.iter().choose_multiple(&mut rng, 2) {
            let _ = board.play(
                *[White, White, Black].choose(&mut rng).unwrap(),
                Move::Play(point),
            );
        }
        problem.target = Some(target & board.stones(White)).filter(|it| !it.is_empty());
        problem.goal = Some(Goal::of_fight(problem.to_play == Black));
        let Some(solution) = problem
            .target
            .map(|_| solved(&problem, 5000))
            .filter(|it| it.proven)
        else {
            continue;
        };
        for later in variations(&problem, &solution)
            .iter()
            .filter(|it| it.region.is_none())
        {
            let again = solved(later, 5000);
            compared += usize::from(again.proven);
            if again.proven && again.outcome != solution.outcome {
                faults.push(format!(
                    "seed {seed}, {:?}: {}",
                    solution.outcome,
                    drawn(&problem)
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(compared > 60, "only {compared} proofs were compared");
}

#[test]
fn a_stone_on_the_first_line_can_be_made_a_way_out() {
    // White has one eye, and G18 makes the link at F19 unstoppable.
    let rows = "OOOOO.O.
                O.OOX...
                .X.OX...
                O.OOX...
                OOOOX...
                .XXXX...";
    let solution = solved(&marked(corner(rows, White), "A19"), BUDGET);
    assert_ne!((solution.outcome, solution.proven), (Outcome::Dead, true));
}

#[test]
fn a_chase_along_the_first_line_is_read_to_its_end() {
    // White pushes through at D17 and cuts at E18, and Black cannot catch that stone from below.
    let rows = ".OO.....
                XOOX....
                .OO.....
                XOXX....
                OOX.....
                .XX.....";
    assert_eq!(proof(rows, Black, "B18").outcome, Outcome::Alive);
}
