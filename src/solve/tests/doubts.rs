//! What becomes of a region that is too tight, and of a diagram that was misread.

use crate::board::Bitboard;
use crate::board::Colour::{Black, White};
use crate::framing::Region;
use crate::problem::{Goal, Outcome, Problem, Solution};
use crate::prove::Prover;
use crate::prove::ko_condition::KoCondition;
use crate::solve::status::prove_status;
use crate::testing::{at, corner, solver};

const BUDGET: u64 = 300_000;

fn solved(problem: &Problem) -> Solution {
    super::study(&mut solver(), problem, BUDGET).solution
}

#[test]
fn a_region_that_is_too_tight_widens_where_the_target_breaks_out() {
    // The region is made to hold only the target's liberties, among which it dies.
    let problem = corner(".........\nOOOO....X\nXXXXXXXXX", White);
    let (board, mut solver) = (&problem.board, solver());
    let mut siege = super::study(&mut solver, &problem, BUDGET).siege;
    let tight = Region {
        points: board.stones(White).spread(board.empty(), 1),
        exits: Bitboard::EMPTY,
        ..*siege.region()
    };
    siege.front.prover = Prover::new(&mut siege.tools.task, tight);
    assert!(
        !siege
            .glance(&[], KoCondition::KILL, BUDGET)
            .unwrap()
            .mover_wins
    );

    let status = prove_status(&mut siege, &[], &mut None).unwrap();
    assert_eq!(status.outcome, Outcome::Alive);
    assert!(siege.region().points.contains(at("F18").point().unwrap()));
}

#[test]
fn a_wider_setting_keeps_what_is_proven() {
    let problem = corner("......\n...OX.\nOOOOX.\nXXXXX.", White);
    let mut solver = solver();
    let mut study = super::study(&mut solver, &problem, BUDGET);
    let (narrow, nodes) = (study.solution.frame.region, study.siege.tools.meter.nodes);
    assert!(study.solution.outcome == Outcome::Alive && nodes > 20);

    study.make_room_for(narrow.spread(problem.board.empty(), 1));
    assert_ne!(study.solution.frame.region, narrow);
    assert!(
        study
            .siege
            .glance(&[], KoCondition::LIVE, 1)
            .unwrap()
            .mover_wins
    );
}

#[test]
fn a_group_that_is_alive_already_gives_way_to_one_that_can_be_killed() {
    let rows = "...OX.X.XO
                OOOOXXXXXO
                XXXXXOOOOO
                OOOOOO....";
    let problem = corner(rows, Black);
    let solution = solved(&problem);
    assert_eq!(
        (solution.goal, solution.best_move),
        (Goal::Kill, Some(at("B19")))
    );
    assert_eq!((solution.outcome, solution.proven), (Outcome::Dead, true));
    assert_eq!(solution.target.len(), 5);
}
