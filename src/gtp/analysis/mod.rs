//! GNU Go's analysis commands, and the views that GoGui draws.

mod gogui;

use super::protocol::Reply;
use crate::analysis::{Analysis, Safety};
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::capture::{Effect, Effort, Reading, Unconditional};
use crate::survey::{Scope, Surveyor, Verdict};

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

const STRING: Effort = Effort {
    breadth: 10,
    nodes: 4_000,
    ..Effort::NORMAL
};
const LINK: Effort = Effort {
    breadth: 22,
    nodes: 150_000,
    ..Effort::NORMAL
};

/// A question about one group has a survey's whole budget, and a longer search for its guess.
const GROUP: Scope = Scope {
    visits: 60,
    nodes_a_move: 20_000,
    ..Scope::NORMAL
};

/// The reply to one of [`COMMANDS`].
pub fn reply(surveyor: &mut Surveyor, board: &Board, command: &str, args: &[&str]) -> Reply {
    let coded = |reading: Reading| match code(reading.guess) {
        0 => "0".into(),
        code => format!("{code} {}", move_name(board, reading.best_move)),
    };
    let analysis = |args| points::<0>(board, args).map(|_| Analysis::new(board));
    let reader = &mut surveyor.reader;
    Ok(match command {
        "attack" => coded(reader.attack(board, stone(board, args)?, STRING)),
        "defend" => coded(reader.defend(board, stone(board, args)?, STRING)),
        "connect" | "disconnect" => {
            let [a, b] = stones(board, args)?;
            let owner = board.at(a).filter(|_| board.at(a) == board.at(b));
            let owner = owner.ok_or("the two stones must be of one colour")?;
            let mover = if command == "connect" { owner } else { !owner };
            coded(surveyor.link(board, [a, b], mover, LINK))
        }
        "owl_attack" | "owl_defend" => {
            let verdict = verdict(surveyor, board, args)?;
            let mover = if command == "owl_defend" {
                verdict.colour
            } else {
                !verdict.colour
            };
            coded(verdict.advice(board, mover, GROUP.visits))
        }
        "dragon_status" if args.is_empty() => {
            let line = |it: &Verdict| {
                Some(format!(
                    "{}: {}",
                    board.size().vertex(it.stones.first()?),
                    status(board, it)
                ))
            };
            let survey = surveyor.survey(board, Scope::NORMAL);
            Vec::from_iter(survey.verdicts.iter().filter_map(line)).join("\n")
        }
        "dragon_status" => status(board, &verdict(surveyor, board, args)?),
        "tsumego-solve" => {
            let verdict = verdict(surveyor, board, args)?;
            gogui::status(
                board,
                &status(board, &verdict),
                [verdict.attack.best_move(), verdict.defence.best_move()],
            )
        }
        "analyze_semeai" => {
            let pair = stones(board, args)?;
            let race =
                (board.at(pair[0]) != board.at(pair[1])).then(|| surveyor.race(board, pair, GROUP));
            let race = race
                .flatten()
                .ok_or("the two stones must be of opposite colours")?;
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

/// The verdict on the group of the stone that `args` name.
fn verdict(surveyor: &mut Surveyor, board: &Board, args: &[&str]) -> Result<Verdict, String> {
    let stone = stone(board, args)?;
    let survey = surveyor.survey(board, GROUP.on(Bitboard::single(stone)));
    Ok(*survey.verdict_at(stone).expect("every stone has a verdict"))
}

fn status(board: &Board, verdict: &Verdict) -> String {
    let [attack, defence] =
        [verdict.attack, verdict.defence].map(|it| move_name(board, it.best_move()));
    match verdict.safety() {
        Safety::Alive => "alive".into(),
        Safety::Dead => "dead".into(),
        Safety::Unsettled => format!("critical {attack} {defence}"),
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
