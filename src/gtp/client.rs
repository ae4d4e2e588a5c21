//! Another GTP engine, in a child process, as a contestant.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::protocol::{LONGEST_LINE, read_line};
use crate::board::Move;
use crate::player::Question;
use crate::player::contest::Contestant;

/// It serves one game, which starts on an empty board.
pub struct Client {
    name: String,
    child: Child,
    commands: ChildStdin,
    replies: BufReader<ChildStdout>,
    /// How many of the game's moves the engine has seen; `None` before it is set up.
    told: Option<usize>,
    can_clean_up: bool,
}

impl Client {
    /// Starts a program with its arguments.
    pub fn start(program: &str, arguments: &[String]) -> Result<Client, String> {
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| format!("cannot start {program}: {error}"))?;
        Ok(Client {
            name: program.into(),
            commands: child.stdin.take().expect("it is piped"),
            replies: BufReader::new(child.stdout.take().expect("it is piped")),
            child,
            told: None,
            can_clean_up: false,
        })
    }

    fn ask(&mut self, command: &str) -> Result<String, String> {
        let fault = |what: &str| format!("{} {what} {command:?}", self.name);
        writeln!(self.commands, "{command}").map_err(|_| fault("ended before"))?;
        let mut reply = String::new();
        loop {
            let line = read_line(&mut self.replies).ok().flatten();
            let line = line.ok_or_else(|| fault("ended during"))?.text;
            if line.trim().is_empty() && reply.starts_with(['=', '?']) {
                break;
            }
            reply = (reply + &line).trim_start().into();
            if reply.len() > LONGEST_LINE || !(reply.is_empty() || reply.starts_with(['=', '?'])) {
                return Err(fault("did not speak GTP in reply to"));
            }
        }
        match reply.strip_prefix('=') {
            Some(text) => Ok(text.trim().into()),
            None => Err(format!("{}: {}", fault("refused"), reply[1..].trim())),
        }
    }

    fn set_up(&mut self, question: Question) -> Result<(), String> {
        let size = question.game.board().size();
        self.ask(&match (size.width(), size.height()) {
            (width, height) if width == height => format!("boardsize {width}"),
            (width, height) => format!("rectangular_boardsize {width} {height}"),
        })?;
        self.ask("clear_board")?;
        self.ask(&format!("komi {}", question.komi))?;
        self.can_clean_up = self.ask("known_command kgs-genmove_cleanup")? == "true";
        Ok(())
    }
}

impl Contestant for Client {
    fn choose(&mut self, question: Question) -> Result<Option<Move>, String> {
        if self.told.is_none() {
            self.set_up(question)?;
        }
        let (size, moves) = (question.game.board().size(), question.game.moves());
        for &(colour, played) in &moves[self.told.unwrap_or(0)..] {
            self.ask(&format!(
                "play {} {}",
                colour.letter(),
                size.move_name(played)
            ))?;
        }
        self.told = Some(moves.len() + 1);
        let command = match question.clean_up && self.can_clean_up {
            true => "kgs-genmove_cleanup",
            false => "genmove",
        };
        let answer = self.ask(&format!("{command} {}", question.colour.letter()))?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(None);
        }
        let played = size.parse_move(&answer);
        played
            .map(Some)
            .map_err(|error| format!("{} gave no move: {error}", self.name))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
