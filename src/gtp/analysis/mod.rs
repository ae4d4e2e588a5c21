//! GNU Go's analysis commands, and the views that GoGui draws.

mod gogui;

use std::time::Duration;

use crate::analysis::Analysis;
use crate::board::{Board, Colour, Move, Point};
use crate::capture::{Effort, Reader, Reading, Unconditional, Verdict};
use crate::search::Budget;
use crate::survey::Owl;

pub use gogui::GOGUI_COMMANDS;

pub const COMMANDS: &[&str] = &[
    "attack",
    "defend",
    "owl_attack",
    "owl_defend",
    "connect",
    "disconnect",
    "dragon_status",
    "analyze_semeai",
    "unconditional_status",
    "tsumego-grades",
    "tsumego-eyes",
    "tsumego-influence",
    "tsumego-solve",
];

fn knob(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

/// Answers the analysis commands.
#[derive(Default)]
pub struct Analyst {
    reader: Reader,
    owl: Owl,
}

impl Analyst {
    /// The reply to a command, or `None` if it is not one of [`COMMANDS`].
    pub fn answer(
        &mut self,
        board: &Board,
        to_play: Colour,
        command: &str,
        args: &[&str],
    ) -> Option<Result<String, String>> {
        COMMANDS
            .contains(&command)
            .then(|| self.reply(board, to_play, command, args))
    }

    fn reply(
        &mut self,
        board: &Board,
        _to_play: Colour,
        command: &str,
        args: &[&str],
    ) -> Result<String, String> {
        let reader = &mut self.reader;
        let string = Effort {
            breadth: knob("B", 11) as u8,
            nodes: knob("N", 6000),
            liberty_bound: knob("LB", 4) as usize,
            ..Effort::NORMAL
        };
        let link = Effort {
            breadth: knob("CB", 14) as u8,
            nodes: knob("CN", 150_000),
            time: Some(Duration::from_millis(400)),
            ..Effort::NORMAL
        };
        let race = Effort {
            breadth: knob("RB", 24) as u8,
            nodes: knob("RN", 60_000),
            ..link
        };
        let coded = |reading: Reading| {
            if knob("V", 0) > 0 {
                eprintln!("{reading:?}");
            }
            match reading.guess {
                Verdict::Failure | Verdict::Unknown => "0".into(),
                verdict => format!("{} {}", code(verdict), move_name(board, reading.best_move)),
            }
        };
        Ok(match command {
            "attack" => coded(reader.attack(board, stone(board, args)?, string)),
            "defend" => coded(reader.defend(board, stone(board, args)?, string)),
            "connect" | "disconnect" => {
                let [a, b] = stones(board, args)?;
                if board.at(a) != board.at(b) {
                    return Err("the two stones must be of one colour".into());
                }
                coded(match command {
                    "connect" => reader.connect(board, a, b, link),
                    _ => reader.disconnect(board, a, b, link),
                })
            }
            "analyze_semeai" => {
                let [own, other] = stones(board, args)?;
                if board.at(own) == board.at(other) {
                    return Err("the two stones must be of opposite colours".into());
                }
                let kill = reader.win_race(board, own, other, race);
                let save = match kill.guess {
                    Verdict::Success => kill,
                    _ => reader.survive_race(board, own, other, race),
                };
                if knob("V", 0) > 0 {
                    eprintln!("{kill:?} {save:?}");
                }
                let best = if kill.guess >= save.guess { kill } else { save };
                format!(
                    "{} {} {}",
                    code(save.guess.max(kill.guess)),
                    code(kill.guess),
                    move_name(board, best.best_move)
                )
            }
            "owl_attack" | "owl_defend" => {
                let stone = stone(board, args)?;
                let owner = board.at(stone).unwrap_or(Colour::Black);
                let mover = if command == "owl_defend" {
                    owner
                } else {
                    !owner
                };
                coded(self.owl.read(
                    &Analysis::new(board),
                    stone,
                    mover,
                    Budget::nodes(knob("ON", 60_000)),
                ))
            }
            "dragon_status" => {
                let stone = stone(board, args)?;
                let owner = board.at(stone).unwrap_or(Colour::Black);
                let analysis = Analysis::new(board);
                let budget = Budget::nodes(knob("ON", 60_000) / 2);
                let attack = self.owl.read(&analysis, stone, !owner, budget);
                if attack.guess == Verdict::Failure {
                    return Ok("alive".into());
                }
                let defence = self.owl.read(&analysis, stone, owner, budget);
                match defence.guess {
                    Verdict::Failure => "dead".into(),
                    _ => format!(
                        "critical {} {}",
                        move_name(board, attack.best_move),
                        move_name(board, defence.best_move)
                    ),
                }
            }
            "unconditional_status" => {
                let [point] = points(board, args)?;
                match reader.unconditional(board, point) {
                    Unconditional::Alive => "alive",
                    Unconditional::Dead => "dead",
                    Unconditional::Territory(Colour::Black) => "black_territory",
                    Unconditional::Territory(Colour::White) => "white_territory",
                    Unconditional::Undecided => "undecided",
                }
                .into()
            }
            _ => gogui::view(board, command)?,
        })
    }
}

fn code(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Failure | Verdict::Unknown => 0,
        Verdict::Success => 1,
        Verdict::GoodKo => 2,
        Verdict::BadKo => 3,
    }
}

fn move_name(board: &Board, played: Option<Move>) -> String {
    board
        .size()
        .move_name(played.unwrap_or(Move::Pass))
        .to_uppercase()
}

fn points<const N: usize>(board: &Board, args: &[&str]) -> Result<[Point; N], String> {
    let parse = |text: &&str| {
        board
            .size()
            .parse_vertex(text)
            .map_err(|error| error.to_string())
    };
    let points: Vec<Point> = args.iter().map(parse).collect::<Result<_, _>>()?;
    let wanted = if N == 1 { "one point" } else { "two points" };
    points
        .try_into()
        .map_err(|_| format!("expected {wanted}, got {}", args.len()))
}

fn stones<const N: usize>(board: &Board, args: &[&str]) -> Result<[Point; N], String> {
    let points = points(board, args)?;
    match points.into_iter().find(|&point| board.at(point).is_none()) {
        Some(empty) => Err(format!("{} is empty", board.size().vertex(empty))),
        None => Ok(points),
    }
}

fn stone(board: &Board, args: &[&str]) -> Result<Point, String> {
    stones(board, args).map(|[point]| point)
}
