//! One diagram for each module, with weights that know nothing.

use super::*;
use crate::board::{Board, Colour, Move};
use crate::player::Weights;

/// The moves for Black from which `module` expects most.
fn favourites(module: Module, diagram: &str) -> Vec<String> {
    let board = Board::from_rows(diagram);
    let proposals = propose(&Evaluation::new(&Weights::zeros(), &board, Colour::Black));
    let swing = |point| proposals.merit(Move::Play(point)).swing(module);
    let most = board.empty().iter().map(swing).fold(0.0, f32::max);
    let best = board.empty().iter().filter(|&point| swing(point) == most);
    best.map(|point| board.size().vertex(point)).collect()
}

#[test]
fn life_and_death_takes_the_middle_of_a_straight_three() {
    let diagram = ". . . . . . .
                   . . . . . . .
                   . . . . . . .
                   . . . . . . .
                   X X X X X . .
                   O O O O X . .
                   . . . O X . .";
    assert_eq!(favourites(Module::LifeAndDeath, diagram), ["B1"]);
}

#[test]
fn attack_and_defence_bars_the_way_of_a_weak_group() {
    let diagram = ". . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . X . . . X . .
                   . . X . O . X . .
                   . . X . O . X . .
                   . . . . . . . . .";
    let moves = favourites(Module::AttackAndDefence, diagram);
    assert!(moves.contains(&"E5".into()) && moves.len() < 8, "{moves:?}");
}

#[test]
fn connection_answers_a_peep() {
    let diagram = ". . . . . . .
                   . . . X . . .
                   . . . X . . .
                   . . O . . . .
                   . . . X . . .
                   . . . X . . .
                   . . . . . . .";
    assert_eq!(favourites(Module::Connection, diagram), ["D4"]);
}

#[test]
fn capture_prefers_the_larger_string() {
    let diagram = "O X . . . . .
                   . . . . . . .
                   . . X X X . .
                   . X O O O . .
                   . . X X X . .
                   . . . . . . .
                   . . . . . . .";
    assert_eq!(favourites(Module::Capture, diagram), ["F4"]);
}

#[test]
fn territory_goes_where_there_is_most_room() {
    let diagram = ". X O . . . . .
                   . X O . . . . .
                   . X O . . . . .
                   . X O . . . . .
                   . X O . . . . .";
    assert_eq!(favourites(Module::Territory, diagram), ["F3"]);
}
