//! GNU Go's analysis commands, and the views that GoGui draws.

mod gogui;

use std::time::Duration;

use crate::analysis::Analysis;
use crate::board::{Board, Colour, Move, Point};
use crate::capture::{Effect, Effort, Reader, Reading, Unconditional};
use crate::search::Budget;
use crate::survey::{GroupStatus, Owl, race};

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

/// What a question may take, so that the reply comes within half a second.
const TIME: Duration = Duration::from_millis(420);
const STRING: Effort = Effort {
    breadth: 10,
    nodes: 4_000,
    ..Effort::NORMAL
};
const LINK: Effort = Effort {
    breadth: 22,
    nodes: u64::MAX,
    time: Some(TIME),
    ..Effort::NORMAL
};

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
        _to_play: Colour,
        command: &str,
        args: &[&str],
    ) -> Option<Result<String, String>> {
        COMMANDS
            .contains(&command)
            .then(|| self.reply(board, command, args))
    }

    fn reply(&mut self, board: &Board, command: &str, args: &[&str]) -> Result<String, String> {
        let coded = |reading: Reading| match code(reading.guess) {
            0 => "0".into(),
            code => format!("{code} {}", move_name(board, reading.best_move)),
        };
        let analysis = |args| points::<0>(board, args).map(|_| Analysis::new(board));
        let budget = Budget::time(TIME);
        Ok(match command {
            "attack" => coded(self.reader.attack(board, stone(board, args)?, STRING)),
            "defend" => coded(self.reader.defend(board, stone(board, args)?, STRING)),
            "connect" | "disconnect" => {
                let [a, b] = stones(board, args)?;
                if board.at(a) != board.at(b) {
                    return Err("the two stones must be of one colour".into());
                }
                coded(match command {
                    "connect" => self.reader.connect(board, a, b, LINK),
                    _ => self.reader.disconnect(board, a, b, LINK),
                })
            }
            "owl_attack" => coded(self.owl.attack(
                &Analysis::new(board),
                stone(board, args)?,
                budget,
            )),
            "owl_defend" => coded(self.owl.defend(
                &Analysis::new(board),
                stone(board, args)?,
                budget,
            )),
            "dragon_status" | "tsumego-solve" => {
                let (reply, moves) =
                    match self
                        .owl
                        .status(&Analysis::new(board), stone(board, args)?, budget)
                    {
                        GroupStatus::Alive => ("alive".into(), [None; 2]),
                        GroupStatus::Dead => ("dead".into(), [None; 2]),
                        GroupStatus::Critical(moves) => {
                            let [attack, defence] = moves.map(|played| move_name(board, played));
                            (format!("critical {attack} {defence}"), moves)
                        }
                    };
                if command == "dragon_status" {
                    reply
                } else {
                    gogui::status(board, &reply, moves)
                }
            }
            "analyze_semeai" => {
                let [own, other] = stones(board, args)?;
                if board.at(own) == board.at(other) {
                    return Err("the two stones must be of opposite colours".into());
                }
                let race = race(&mut self.reader, &mut self.owl, board, [own, other], budget);
                format!(
                    "{} {} {}",
                    code(race.saves),
                    code(race.kills),
                    move_name(board, race.best_move)
                )
            }
            "unconditional_status" => {
                let [point] = points(board, args)?;
                unconditional_name(Unconditional::of(board, point)).into()
            }
            "tsumego-grades" => gogui::grades(&analysis(args)?),
            "tsumego-eyes" => gogui::eyes(&analysis(args)?),
            _ => gogui::influence(&analysis(args)?),
        })
    }
}

fn unconditional_name(status: Unconditional) -> &'static str {
    match status {
        Unconditional::Alive => "alive",
        Unconditional::Dead => "dead",
        Unconditional::Territory(Colour::Black) => "black_territory",
        Unconditional::Territory(Colour::White) => "white_territory",
        Unconditional::Undecided => "undecided",
    }
}

fn code(verdict: Effect) -> u8 {
    match verdict {
        Effect::Failure | Effect::Unknown => 0,
        Effect::Success => 1,
        Effect::GoodKo => 2,
        Effect::BadKo => 3,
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
    let wanted = ["no point", "one point", "two points"][N];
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
