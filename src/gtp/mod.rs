//! The Go Text Protocol, version 2: the engine's side, and a client for other engines.

mod analysis;
mod board;
mod client;
mod engine;
mod inbox;
mod playing;
mod protocol;
mod solutions;
#[cfg(test)]
mod tests;
mod variations;

use std::io::{self, BufRead, Write};

pub use client::{Client, Opinion};
pub use engine::Engine;
pub use protocol::read_line;

use crate::format::Warning;
use inbox::Inbox;
use protocol::{LONGEST_LINE, Line, Reply, Request, exactly};

type Handler = fn(&mut Engine, &[&str]) -> Reply;

/// Every command but those of [`analysis`] and the streaming ones.
const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", |_, arguments| constant(arguments, "2")),
    ("name", |_, arguments| constant(arguments, "tsumego")),
    ("version", |_, arguments| {
        constant(arguments, env!("CARGO_PKG_VERSION"))
    }),
    ("known_command", |_, arguments| {
        let [name] = exactly(arguments)?;
        Ok(command_names().any(|known| known == name).to_string())
    }),
    ("list_commands", |_, arguments| {
        constant(arguments, &command_names().collect::<Vec<_>>().join("\n"))
    }),
    ("quit", |_, arguments| constant(arguments, "")),
    ("boardsize", board::boardsize),
    ("rectangular_boardsize", board::boardsize),
    ("clear_board", board::clear_board),
    ("komi", board::set_komi),
    ("kgs-rules", board::set_rules),
    ("kata-set-rules", board::set_rules),
    ("play", board::play),
    ("undo", board::undo),
    ("fixed_handicap", board::fixed_handicap),
    ("place_free_handicap", board::place_free_handicap),
    ("set_free_handicap", board::set_free_handicap),
    ("loadsgf", board::loadsgf),
    ("printsgf", board::printsgf),
    ("set_position", board::set_position),
    ("showboard", board::showboard),
    ("genmove", |engine, arguments| {
        playing::genmove(engine, arguments, false)
    }),
    ("kgs-genmove_cleanup", |engine, arguments| {
        playing::genmove(engine, arguments, true)
    }),
    ("lz-genmove_analyze", |engine, arguments| {
        variations::genmove(engine, arguments, false)
    }),
    ("kata-genmove_analyze", |engine, arguments| {
        variations::genmove(engine, arguments, true)
    }),
    ("reg_genmove", playing::reg_genmove),
    ("tsumego-last-search", playing::last_search),
    ("time_settings", playing::time_settings),
    ("kgs-time_settings", playing::kgs_time_settings),
    ("time_left", playing::time_left),
    ("final_score", playing::final_score),
    ("final_status_list", playing::final_status_list),
    ("gogui-analyze_commands", |_, arguments| {
        constant(arguments, analysis::GOGUI_COMMANDS)
    }),
];

const STREAMING_COMMANDS: [&str; 2] = ["lz-analyze", "kata-analyze"];

fn constant(arguments: &[&str], text: &str) -> Reply {
    exactly::<0>(arguments).map(|_| text.into())
}

fn command_names() -> impl Iterator<Item = &'static str> {
    let own = COMMANDS
        .iter()
        .map(|command| command.0)
        .chain(STREAMING_COMMANDS);
    own.chain(analysis::COMMANDS.iter().copied())
}

/// Answers commands until `quit` or the end of input. Replies have no room for warnings, so
/// those go to `warn`.
pub fn serve(
    engine: &mut Engine,
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    mut warn: impl FnMut(Warning),
) -> io::Result<()> {
    let mut inbox = Inbox::new(input);
    while let Some(line) = inbox.next_line()? {
        if !respond(engine, &line, &mut output, || inbox.has_news())? {
            break;
        }
        engine.warnings.drain(..).for_each(&mut warn);
    }
    Ok(())
}

/// Answers one line, and says whether to go on.
fn respond(
    engine: &mut Engine,
    line: &Line,
    output: &mut impl Write,
    has_news: impl FnMut() -> bool,
) -> io::Result<bool> {
    // A comment may be of any length.
    let is_cut = line.too_long && !line.text.contains('#');
    let Some(request) = Request::parse(&line.text).or(is_cut.then(Request::default)) else {
        return Ok(true);
    };
    let arguments: Vec<&str> = request.arguments.iter().map(String::as_str).collect();
    let reply = if is_cut {
        Err(format!("line too long: the limit is {LONGEST_LINE} bytes"))
    } else if STREAMING_COMMANDS.contains(&&*request.name) {
        match variations::Order::parse(&arguments, engine, request.name.starts_with("kata")) {
            Ok(order) => {
                return variations::stream(engine, &request.id, order, output, has_news)
                    .map(|()| true);
            }
            Err(cause) => Err(cause),
        }
    } else {
        reply(engine, &request.name, &arguments)
    };
    output.write_all(request.answer(&reply).as_bytes())?;
    output.flush()?;
    Ok(request.name != "quit" || reply.is_err())
}

fn reply(engine: &mut Engine, name: &str, arguments: &[&str]) -> Reply {
    if let Some((_, handler)) = COMMANDS.iter().find(|command| command.0 == name) {
        return handler(engine, arguments);
    }
    match analysis::COMMANDS.contains(&name) {
        true => analysis::reply(&mut engine.surveyor, engine.game.board(), name, arguments),
        false => Err("unknown command".into()),
    }
}

/// Answers `input` for a fuzzer: with the smallest searches, and without opening files.
#[cfg(any(test, feature = "internals"))]
pub fn fuzz(mut input: &[u8]) -> Vec<u8> {
    use crate::player::{Player, Settings};

    let settings = Settings {
        width: 2,
        depth: 1,
        proofs: false,
        parallel: false,
        ..Settings::default()
    };
    let mut engine = Engine::new(
        Player::new(settings, 0),
        crate::player::book::size(),
        crate::player::count::Scoring::even(7.5),
    );
    let mut output = Vec::new();
    while let Ok(Some(line)) = read_line(&mut input) {
        let opens_file = Request::parse(&line.text).is_some_and(|request| {
            request.name == "loadsgf" || request.name == "printsgf" && !request.arguments.is_empty()
        });
        if !opens_file && !respond(&mut engine, &line, &mut output, || true).unwrap_or(false) {
            break;
        }
    }
    output
}
