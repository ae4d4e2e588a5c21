//! What becomes of a region that is too tight, and of a diagram that was misread.

use crate::board::Colour::{Black, White};
use crate::board::{Bitboard, Board};
use crate::framing::Region;
use crate::problem::{Certainty, Goal, Outcome, Problem};
use crate::prove::KoCondition;
use crate::testing::{at, corner, solved, solver};

const BUDGET: u64 = 300_000;

#[test]
fn a_region_that_is_too_tight_widens_where_the_target_breaks_out() {
    // The region is made to hold only the target's liberties, among which it dies.
    let problem = corner(".........\nOOOO....X\nXXXXXXXXX", White);
    let (board, mut solver) = (&problem.board, solver());
    let mut judge = super::judge(&mut solver, &problem, BUDGET);
    let (mut proof, cx) = (judge.selection.proof, &mut judge.cx);
    let tight = Region {
        points: board.stones(White).spread(board.empty(), 1),
        exits: Bitboard::EMPTY,
        ..proof.region
    };
    cx.provers.clear();
    proof.move_to(cx, *board, tight);
    let shut_in = proof.prove_untested(cx, &[], KoCondition::KILL, BUDGET);
    assert!(!shut_in.unwrap().mover_wins);

    assert_eq!(proof.status(cx, &[]).proven_outcome(), Some(Outcome::Alive));
    assert!(proof.region.points.contains(at("F18").point().unwrap()));
}

#[test]
fn a_wider_setting_keeps_what_is_proven() {
    let problem = corner("......\n...OX.\nOOOOX.\nXXXXX.", White);
    let mut solver = solver();
    let mut judge = super::judge(&mut solver, &problem, BUDGET);
    assert!(judge.outcome(&[]) == Some(Outcome::Alive) && judge.meter().nodes > 20);

    let (mut proof, cx) = (judge.selection.proof, &mut judge.cx);
    let (narrow, none) = (proof.region.points, Bitboard::EMPTY);
    proof
        .take_in(cx, narrow.spread(problem.board.empty(), 1), none, none)
        .unwrap();
    assert_ne!(proof.region.points, narrow);
    assert!(
        proof
            .prove_untested(cx, &[], KoCondition::LIVE, 1)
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
    let solution = solved(&problem, BUDGET);
    assert_eq!(
        (solution.goal, solution.best_move),
        (Goal::Kill, Some(at("B19")))
    );
    assert_eq!((solution.outcome, solution.proven), (Outcome::Dead, true));
    assert_eq!(solution.target.len(), 5);
}

#[test]
fn a_search_that_is_cut_short_names_a_move_and_denies_nothing() {
    let problem = corner("......\n...OX.\nOOOOX.\nXXXXX.", Black);
    let whole = solved(&problem, BUDGET);
    assert_eq!(whole.certainty, Certainty::Proven);
    for nodes in [1, whole.nodes / 16, whole.nodes / 4] {
        let cut = solved(&problem, nodes);
        assert!(cut.best_move.is_some(), "{nodes}");
        assert_eq!(cut.proven, cut.certainty == Certainty::Proven);
        assert_ne!(cut.outcome, Outcome::Alive, "{nodes}");
    }
}

#[test]
fn a_plain_wall_is_trusted_on_a_small_board() {
    let rows = "...OX..\nOOOOX..\nXXXXX..\n.......\n.......\n.......\n.......";
    let solution = solved(&Problem::new(Board::from_rows(rows), Black), 5000);
    assert!(solution.proven, "{solution:?}");
    assert_eq!(solution.outcome, Outcome::Dead);
}
