//! `lz-analyze` and `kata-analyze`: candidate moves with their visits and chances, streamed until the next command.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use super::protocol::{Reply, colour, number, syntax_error};
use super::solutions::{self, Line};
use super::{Engine, playing};
use crate::analysis::network::Evaluation;
use crate::board::{Bitboard, Colour, Move};
use crate::player::{Node, Question, Restriction, Turn};
use crate::search::uct::Uct;

/// Chances are given in ten thousandths.
const CERTAIN: f32 = 10_000.0;

pub struct Order {
    colour: Colour,
    interval: Duration,
    restrictions: Vec<Restriction>,
    most_moves: usize,
    /// Whether the reports are in KataGo's form, and then whether they have the owners.
    is_kata: bool,
    has_ownership: bool,
}

impl Order {
    /// `[COLOUR] [[interval] CENTISECONDS] [minmoves N] [maxmoves N] [ownership BOOL] [allow|avoid COLOUR MOVE,... DEPTH]...`
    pub fn parse(arguments: &[&str], engine: &Engine, is_kata: bool) -> Result<Order, String> {
        let named = arguments.first().and_then(|word| colour(word).ok());
        let (mut rest, mut centiseconds, mut restrictions) = (
            &arguments[usize::from(named.is_some())..],
            100_u32,
            Vec::new(),
        );
        let (mut most_moves, mut has_ownership) = (usize::MAX, false);
        while !rest.is_empty() {
            rest = match rest {
                ["maxmoves", count, rest @ ..] => {
                    most_moves = number(count)?;
                    rest
                }
                // GUIs ask for more than they need, so the other switches are passed over.
                [name, value @ ("true" | "false"), rest @ ..] if is_kata => {
                    has_ownership |= (*name, *value) == ("ownership", "true");
                    rest
                }
                ["minmoves", count, rest @ ..] => number::<u32>(count).map(|_| rest)?,
                [kind @ ("allow" | "avoid"), player, moves, depth, rest @ ..] => {
                    let moves = moves.split(',').map(|it| engine.size().parse_move(it));
                    restrictions.push(Restriction {
                        colour: colour(player)?,
                        moves: moves.collect::<Result<_, _>>().map_err(syntax_error)?,
                        allows: *kind == "allow",
                        depth: number(depth)?,
                    });
                    rest
                }
                ["allow" | "avoid", ..] => {
                    return Err(syntax_error("expected a colour, moves and a depth"));
                }
                ["interval", interval, rest @ ..] | [interval, rest @ ..] => {
                    centiseconds = number(interval)?;
                    rest
                }
                [] => rest,
            };
        }
        Ok(Order {
            colour: named.unwrap_or(engine.to_play),
            interval: Duration::from_millis(10) * centiseconds.max(1),
            restrictions,
            most_moves,
            is_kata,
            has_ownership,
        })
    }
}

/// One move of a report.
struct Info {
    line: Vec<Move>,
    visits: u64,
    chance: f32,
    /// The mover's lead after komi.
    margin: f32,
    prior: f32,
}

pub fn stream(
    engine: &mut Engine,
    id: &str,
    order: Order,
    output: &mut impl Write,
    mut has_news: impl FnMut() -> bool,
) -> io::Result<()> {
    writeln!(output, "={id} ")?;
    output.flush()?;
    let mut proven = solutions::lines(&mut engine.surveyor, &engine.game, order.colour);
    proven.retain(|it| Restriction::permit(&order.restrictions, order.colour, it.moves[0], 0));
    let question = Question {
        restrictions: &order.restrictions,
        ..engine.question(order.colour)
    };
    let turn = Turn::new(&engine.player.settings, question);
    let mut search = Uct::new(turn.root());
    let is_problem =
        !proven.is_empty() && solutions::is_problem(&engine.game, engine.terms().handicap);
    let (evaluation, mut is_last) = (evaluation(engine, &order), false);
    while !is_last {
        let start = Instant::now();
        while !is_last && start.elapsed() < order.interval {
            match search.is_full() || is_problem {
                true => thread::sleep(Duration::from_millis(10)),
                false => search.simulate(),
            }
            is_last = has_news();
        }
        let infos = if is_problem {
            solved(&proven, turn.margin(evaluation.lead()))
        } else {
            searched(&turn, &search, &proven)
        };
        writeln!(output, "{}", order.report(&evaluation, &infos))?;
        output.flush()?;
    }
    writeln!(output)?;
    output.flush()
}

/// `lz-genmove_analyze` and its like: the line that the engine expects, and then its move.
pub fn genmove(engine: &mut Engine, arguments: &[&str], is_kata: bool) -> Reply {
    let order = Order::parse(arguments, engine, is_kata)?;
    let evaluation = evaluation(engine, &order);
    let (decision, name) = playing::take_turn(engine, order.colour, false, &order.restrictions)?;
    let info = Info {
        line: decision.line,
        visits: decision.positions,
        chance: decision.chance,
        margin: decision.margin,
        prior: 1.0,
    };
    Ok(format!(
        "\n{}\nplay {name}",
        order.report(&evaluation, &[info])
    ))
}

fn evaluation(engine: &Engine, order: &Order) -> Evaluation {
    Evaluation::new(
        &engine.player.settings.weights,
        engine.game.board(),
        order.colour,
    )
}

/// A GUI takes the most visited move for the best, so the visits follow the outcome.
fn solved(lines: &[Line], margin: f32) -> Vec<Info> {
    let info = |line: &Line| Info {
        line: line.moves.clone(),
        visits: 1 + (line.chance * 999.0) as u64,
        chance: line.chance,
        margin,
        prior: 1.0 / lines.len() as f32,
    };
    lines.iter().map(info).collect()
}

/// The search's moves. One that the solver has followed up is given the solver's line.
fn searched(turn: &Turn, search: &Uct<Node>, proven: &[Line]) -> Vec<Info> {
    let variations = search.variations().into_iter();
    Vec::from_iter(variations.map(|it| {
        Info {
            visits: it.visits.into(),
            chance: turn.chance(it.value),
            margin: turn.margin(it.value),
            prior: it.prior,
            line: (proven.iter().find(|line| line.moves[0] == it.line[0]))
                .map_or(it.line, |it| it.moves.clone()),
        }
    }))
}

impl Order {
    /// All is as the mover sees it. The owners are in reading order.
    fn report(&self, evaluation: &Evaluation, infos: &[Info]) -> String {
        let board = evaluation.board();
        let part = |(order, info): (usize, &Info)| {
            let Info {
                visits,
                chance,
                margin,
                prior,
                ..
            } = info;
            let figures = match self.is_kata {
                true => format!(
                    "winrate {chance:.4} scoreMean {margin:.2} scoreLead {margin:.2} prior {prior:.4} lcb {chance:.4}"
                ),
                false => format!(
                    "winrate {:.0} prior {:.0}",
                    CERTAIN * chance,
                    CERTAIN * prior
                ),
            };
            let line = board.size().move_names(&info.line);
            format!(
                "info move {} visits {visits} {figures} order {order} pv {}",
                line[0],
                line.join(" ")
            )
        };
        let mut parts = Vec::from_iter(infos.iter().take(self.most_moves).enumerate().map(part));
        if self.has_ownership && !parts.is_empty() {
            let worth = |it| format!("{:.3}", evaluation.worth(Bitboard::single(it), self.colour));
            parts.push("ownership".into());
            parts.extend(board.points().iter().map(worth));
        }
        parts.join(" ")
    }
}
