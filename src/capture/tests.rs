//! `X` is Black and `O` is White. A diagram shows the whole board.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::killer::Capture;
use super::question::{MoveSet, Question, State};
use super::*;
use crate::board::{Board, Colour, Move, Point, Size, Strings, Symmetry};
use crate::hashing::FastMap;

fn at(board: &Board, vertex: &str) -> Point {
    board.size().parse_vertex(vertex).unwrap()
}

fn outcome(board: &Board, reading: Reading) -> (Effect, String) {
    let name = reading
        .best_move
        .map(|played| board.size().move_name(played));
    (reading.effect, name.unwrap_or_default())
}

fn attack(diagram: &str, vertex: &str) -> (Effect, String) {
    let board = Board::from_rows(diagram);
    outcome(
        &board,
        Reader::default().attack(&board, at(&board, vertex), Effort::NORMAL),
    )
}

fn defend(diagram: &str, vertex: &str) -> (Effect, String) {
    let board = Board::from_rows(diagram);
    outcome(
        &board,
        Reader::default().defend(&board, at(&board, vertex), Effort::NORMAL),
    )
}

/// The kinds of killer move, in the order of [`MoveSet::marks`].
#[derive(Clone, Copy)]
enum Kind {
    Fill,
    ThrowIn,
    Prepare,
    Net,
    Cut,
    Rescue,
    Tesuji,
}

/// A capture in which the killer does without one kind of move.
struct Without(Kind, Capture);

impl Question for Without {
    const EVERY_REPLY: bool = true;
    const POLICY: Policy = Policy::Capture;

    fn prover(&self) -> Colour {
        self.1.killer
    }

    fn state(&self, table: &Strings, mover: Colour) -> State {
        self.1.state(table, mover)
    }

    fn move_set(&self, table: &Strings, mover: Colour) -> MoveSet {
        let mut move_set = self.1.move_set(table, mover);
        if mover == self.prover() {
            move_set.moves -= move_set.marks[self.0 as usize];
        }
        move_set
    }
}

/// The white string is captured in every orientation, but not without this kind of move.
fn needs(kind: Kind, vertex: &str, diagram: &str) {
    let (board, mut reader) = (Board::from_rows(diagram), Reader::default());
    let target = at(&board, vertex);
    for turn in Symmetry::all() {
        let reading = reader.attack(
            &turn.board(&board),
            turn.point(board.size(), target),
            Effort::NORMAL,
        );
        assert_eq!(reading.effect, Effect::Success);
    }
    let question = Without(kind, Capture::of(&board, target, Effort::NORMAL).unwrap());
    assert_eq!(
        reader
            .read(&question, &board, Colour::Black, Effort::NORMAL)
            .effect,
        Effect::Failure
    );
}

#[test]
fn a_capture_needs_filling_a_liberty() {
    needs(
        Kind::Fill,
        "D2",
        ". . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . X X X X . .
         . . X O O X . .
         . . . . . . . .",
    );
}

#[test]
fn a_capture_needs_the_throw_in() {
    needs(
        Kind::ThrowIn,
        "B2",
        ". . . . . . . .
         . . . . . . . .
         . . . . . . . .
         X X X X . . . .
         O O O X X . . .
         . . O . X . . .",
    );
}

#[test]
fn a_capture_needs_preparing_a_self_atari() {
    needs(
        Kind::Prepare,
        "B2",
        ". . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . X X X . . . .
         X O O O X X X .
         . O . X O O X .",
    );
}

#[test]
fn a_capture_needs_the_net() {
    needs(
        Kind::Net,
        "C3",
        ". . . . . . . . .
         . . . . . . . . .
         . . . . . . O . .
         . . . . . O . . .
         . . . . . . . . .
         . X . . . . . . .
         . X O . . . . . .
         . X X X . . . . .
         . . . . . . . . .",
    );
}

#[test]
fn a_capture_needs_attacking_the_string_that_a_chain_leads_to() {
    needs(
        Kind::Cut,
        "F1",
        ". . . . . .
         . O . . . O
         X . . . . X
         . X . O X .
         . . X O . O",
    );
}

#[test]
fn a_capture_needs_rescuing_a_surrounding_string() {
    needs(
        Kind::Rescue,
        "E3",
        ". . . . . .
         . X X . X .
         X . X X O X
         . . . . O O
         O . X . O .",
    );
}

#[test]
fn a_capture_needs_the_placement() {
    needs(
        Kind::Tesuji,
        "A3",
        ". . . . . . . .
         . . . . . . . .
         X X X X . . . .
         O O O X X . . .
         . . O O X . . .
         . . . O X . . .",
    );
}

#[test]
fn a_ladder_is_read_across_the_board_to_its_breaker() {
    let mut board = Board::new(Size::FULL);
    for vertex in ["C4", "D3", "E3"] {
        board.set(at(&board, vertex), Some(Colour::Black));
    }
    let target = at(&board, "D4");
    board.set(target, Some(Colour::White));
    let mut reader = Reader::default();
    assert_eq!(
        outcome(&board, reader.attack(&board, target, Effort::NORMAL)),
        (Effect::Success, "D5".into())
    );
    board.set(at(&board, "Q16"), Some(Colour::White));
    assert_eq!(
        reader.attack(&board, target, Effort::NORMAL).effect,
        Effect::Failure
    );
}

#[test]
fn the_defender_escapes_by_capturing_or_needs_no_move() {
    let diagram = ". . . . . . .
                   . . . . . . .
                   . . . . . . .
                   . . O . . . .
                   . O X . . . .
                   . X O X X . .
                   . X . X . . .";
    assert_eq!(attack(diagram, "C2"), (Effect::Success, "C1".into()));
    assert_eq!(defend(diagram, "C2"), (Effect::Success, "D3".into()));
    assert_eq!(defend(diagram, "D2"), (Effect::Success, "pass".into()));
}

#[test]
fn a_stone_that_invites_a_snapback_is_safe() {
    let diagram = ". . . . . .
                   . . . . . .
                   X X X X X .
                   X O O O X .
                   X O X . X .";
    assert_eq!(attack(diagram, "C1").0, Effect::Failure);
    assert_eq!(defend(diagram, "B1").0, Effect::Failure);
}

#[test]
fn a_ko_is_good_for_whoever_takes_it_first() {
    let diagram = ". . . . . . .
                   . . . . . . .
                   . . . . . . .
                   X X X O O O .
                   . X O . O . .";
    assert_eq!(attack(diagram, "C1"), (Effect::GoodKo, "D1".into()));
    let mut board = Board::from_rows(diagram);
    board
        .play(Colour::Black, Move::Play(at(&board, "D1")))
        .unwrap();
    let retake = Reader::default().attack(&board, at(&board, "D1"), Effort::NORMAL);
    assert_eq!(outcome(&board, retake), (Effect::BadKo, "C1".into()));
}

#[test]
fn out_of_budget_is_unknown() {
    let board = Board::from_rows(". . . . .\n. . . . .\n. X O X .\n. . . . .\n. . . . .");
    let effort = Effort {
        nodes: 2,
        ..Effort::NORMAL
    };
    let (attack, defence) = Reader::default().fight(&board, at(&board, "C3"), effort);
    assert_eq!([attack.effect, defence.effect], [Effect::Unknown; 2]);
}

#[test]
fn a_bamboo_joint_holds_and_a_cutting_point_is_decided_by_who_moves() {
    let board = Board::from_rows(
        ". . . . . . . . .
         . . . . . . . . .
         . X X . . O O . .
         . . . . X X O . .
         . X X . . . X X .
         . . . O O O O O .
         . . . . . . . . .
         . . . . . . . . .",
    );
    let [upper, lower, left, right] = ["B6", "B4", "E5", "G4"].map(|vertex| at(&board, vertex));
    let mut reader = Reader::default();
    assert_eq!(
        reader
            .disconnect(&board, upper, lower, Effort::NORMAL)
            .effect,
        Effect::Failure
    );
    for reading in [
        reader.connect(&board, left, right, Effort::NORMAL),
        reader.disconnect(&board, left, right, Effort::NORMAL),
    ] {
        assert_eq!(
            (reading.guess, reading.best_move),
            (Effect::Success, Some(Move::Play(at(&board, "F4"))))
        );
    }
}

#[test]
fn shared_liberties_turn_a_race_into_a_seki() {
    let effort = Effort {
        breadth: 40,
        ..Effort::NORMAL
    };
    let even = Board::from_rows(
        "O O O O X X X X
         O . O X O X . X
         O O . X O . X X
         . O . X O . X .
         O O . X O . X X",
    );
    let mut reader = Reader::default();
    let (own, other) = (at(&even, "D1"), at(&even, "E1"));
    assert_eq!(
        reader.win_race(&even, own, other, effort).effect,
        Effect::Success
    );
    let seki = Board::from_rows(
        "O O O O O X X X X
         O . O O O X X . X
         O O X X X O O X X
         . O O X . O X X .
         O O O X . O X X X",
    );
    let (own, other) = (at(&seki, "D1"), at(&seki, "F1"));
    assert_eq!(
        reader.win_race(&seki, own, other, effort).effect,
        Effect::Failure
    );
    assert_eq!(
        outcome(&seki, reader.survive_race(&seki, own, other, effort)),
        (Effect::Success, "pass".into())
    );
}

#[test]
fn unconditional_status_allows_the_opponent_any_number_of_moves() {
    let board = Board::from_rows(
        ". X O . X . . .
         X X X X X . . .
         . . . X . . O .
         . . . X . . . .
         . . . X . . . .",
    );
    let status = |vertex| Unconditional::of(&board, at(&board, vertex));
    assert_eq!(status("B5"), Unconditional::Alive);
    assert_eq!(status("C5"), Unconditional::Dead);
    assert_eq!(status("D5"), Unconditional::Territory(Colour::Black));
    assert_eq!(status("A1"), Unconditional::Undecided);
    assert_eq!(status("G3"), Unconditional::Undecided);
}

type Known = FastMap<(u64, Option<(Point, Colour)>, u8), bool>;

/// Whether the killer takes the target within so many of its own moves, against every reply.
fn brute_force(board: &Board, target: Point, killer: Colour, moves: u8, known: &mut Known) -> bool {
    let key = (board.hash(), board.ko(), moves);
    if moves == 0 || known.contains_key(&key) {
        return known.get(&key) == Some(&true);
    }
    let options = |board: Board, colour| {
        let all = board.empty().iter().map(Move::Play).chain([Move::Pass]);
        all.filter_map(move |played| {
            let mut next = board;
            next.play(colour, played).ok().map(|_| next)
        })
    };
    let wins = options(*board, killer).any(|next| {
        next.at(target).is_none()
            || options(next, !killer)
                .all(|reply| brute_force(&reply, target, killer, moves - 1, known))
    });
    known.insert(key, wins);
    wins
}

#[test]
fn no_claimed_capture_is_refuted_by_brute_force() {
    let mut random = StdRng::seed_from_u64(3);
    let (mut reader, mut claims) = (Reader::default(), 0);
    let effort = Effort {
        nodes: 300,
        ..Effort::NORMAL
    };
    while claims < 400 {
        let size = Size::new(random.random_range(3..=5), random.random_range(3..=4)).unwrap();
        let mut board = Board::new(size);
        while board.empty().len() > 6 {
            let point = Point::new(
                random.random_range(0..size.width()),
                random.random_range(0..size.height()),
            );
            let _ = board.play(Colour::BOTH[random.random_range(0..2)], Move::Play(point));
        }
        for string in Strings::new(&board)
            .all()
            .filter(|string| string.liberty_count > 1)
        {
            if reader.attack(&board, string.anchor, effort).effect == Effect::Success {
                claims += 1;
                let mut known = FastMap::default();
                let holds = (2..=14).any(|moves| {
                    brute_force(&board, string.anchor, !string.colour, moves, &mut known)
                });
                assert!(holds, "{:?} in {board:?}", string.anchor);
            }
        }
    }
}

#[test]
fn a_search_that_fills_its_memory_is_unknown() {
    let mut board = Board::new(Size::FULL);
    board.set(at(&board, "D4"), Some(Colour::White));
    let mut effort = Effort::NORMAL;
    (effort.breadth, effort.nodes, effort.liberty_bound) = (60, 2000, 6);
    let read = |mut reader: Reader| reader.attack(&board, at(&board, "D4"), effort);
    let (cramped, roomy) = (read(Reader::within(10_000)), read(Reader::default()));
    assert_eq!(cramped.effect, Effect::Unknown);
    assert!(cramped.nodes < 256 && roomy.nodes > 1000, "{roomy:?}");
}
