use super::*;
use crate::board::{Board, Move};
use crate::problem::Outcome::{Alive, Dead, Ko};

/// White's straight three lives or dies at B13.
const THREE: &str = ". . . O X . . . . . . . .
                     O O O O X . . . . . . . .
                     X X X X X . . . . . O . .
                     . . . . . . X . . . . . .
                     . . . . . . . . . . . . .
                     . . X . . . . . . . . . .
                     . . . . . . . . . . O . .
                     . . . . . . . . . . . . .
                     . . . . . . . . . . . . .
                     . . . . . . . . . . . . .
                     . . X . . . . . . . O . .
                     . . . . . . . . . . . . .
                     . . . . . . . . . . . . .";

/// The mistakes in a game of `moves`, of which White plays the first.
fn review(rows: &str, moves: &str, players: [bool; 2]) -> Vec<Mistake> {
    let (mut before, mut colour) = (Board::from_rows(rows), Colour::Black);
    let turn = |(vertex, number)| {
        colour = !colour;
        let played = before.size().parse_move(vertex).unwrap();
        let after = before.after(colour, &[played]).unwrap();
        Turn {
            number,
            node: 0,
            colour,
            played,
            before: std::mem::replace(&mut before, after),
            after,
        }
    };
    let turns = Vec::from_iter(moves.split(' ').zip(1..).map(turn));
    let brief = Brief {
        budget: Budget::nodes(50_000),
        players,
    };
    read(&mut Surveyor::within(16 << 20), &turns, brief, |_| {}).findings()
}

fn of_both(rows: &str, moves: &str) -> Vec<Mistake> {
    review(rows, moves, [true; 2])
}

fn name(mistake: &Mistake, played: Move) -> String {
    mistake.turn.before.size().move_name(played)
}

#[test]
fn a_group_left_to_die_is_found_with_its_better_move_and_its_refutation() {
    let [mistake] = &of_both(THREE, "N1 B13")[..] else {
        panic!("there is one mistake")
    };
    assert_eq!(
        (mistake.turn.number, mistake.before, mistake.after),
        (1, Alive, Dead)
    );
    assert_eq!(name(mistake, mistake.better()), "B13");
    assert_eq!(name(mistake, mistake.refutation[0]), "B13");
    assert_eq!((mistake.target.len(), mistake.points), (5, 16));
    assert!(mistake.proven && mistake.punished);
}

#[test]
fn the_right_move_is_no_mistake() {
    assert!(of_both(THREE, "B13 G3 H3").is_empty());
}

#[test]
fn a_chance_that_both_miss_again_and_again_is_one_finding() {
    let [mistake] = &of_both(THREE, "N1 A1 N13 A7 B13")[..] else {
        panic!("there is one mistake")
    };
    assert_eq!((mistake.span, mistake.punished), ([1, 4], false));
}

#[test]
fn one_players_mistakes_can_be_kept() {
    let [mistake] = &review(THREE, "N1 A1 B13", [true, false])[..] else {
        panic!("there is one mistake")
    };
    assert_eq!(
        (mistake.turn.number, mistake.before, mistake.after),
        (2, Dead, Alive)
    );
    assert!(mistake.punished);
}

#[test]
fn a_ko_where_there_was_clean_life_is_a_mistake() {
    let six = ". . . O . X . . . . . . .
               . . . O X X . . . . . . .
               O O O O X . . . . . O . .
               X X X X X . . . . . . . .";
    let rest = Vec::from_iter(THREE.lines().skip(4)).join("\n");
    let mistakes = of_both(&format!("{six}\n{rest}"), "N1");
    assert_eq!((mistakes[0].before, mistakes[0].after), (Alive, Ko));
}

#[test]
fn a_move_on_a_dead_group_is_wasted() {
    let mistakes = of_both(THREE, "N1 B13 G3 A13");
    let last = mistakes.last().unwrap();
    assert_eq!((last.turn.number, last.before, last.after), (4, Dead, Dead));
}

#[test]
fn a_small_group_may_be_given_up_for_a_larger_one() {
    let two = ". . . O X . . . . . . . .
               O O O O X . . . . . . . .
               X X X X X . . . . . . . .
               . . . . . . . . . . . . .
               . . . . . . . . . . O . .
               . . X . . . . . . . . . .
               . . . . . . . . . . . . .
               . . . . . . . . . . . . .
               X X X X X X X . . . . . .
               O O O O O O X . . . . . .
               O O O O O O X . . . O . .
               O O O O O O X . . . . . .
               . . . O O O X . . . . . .";
    assert!(of_both(two, "B1 B13").is_empty());
    let mistakes = of_both(two, "B13 B1");
    assert_eq!(name(&mistakes[0], mistakes[0].better()), "B1");
}

#[test]
fn a_capturing_race_is_named_as_one() {
    // Each side has two liberties, and White plays elsewhere.
    let race = ". O O X X . O . . . . . .
                . O O X X . O . . . . . .
                X O O X X O O . . . O . .
                X X X O O O . . . . . . .";
    let rest = Vec::from_iter(THREE.lines().skip(4)).join("\n");
    let mistakes = of_both(&format!("{race}\n{rest}"), "N1 A13");
    assert_eq!(mistakes[0].kind(), MistakeKind::RaceLost);
    assert_eq!(of_both(THREE, "N1")[0].kind(), MistakeKind::GroupLost);
}
