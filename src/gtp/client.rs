//! Another GTP engine, in a child process, as a contestant.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::protocol::{LONGEST_LINE, read_line};
use crate::board::{Board, Colour, Move, Size};
use crate::player::Question;
use crate::player::contest::Contestant;

/// KataGo takes no more.
const MOST_KOMI: f32 = 150.0;

/// What KataGo's network makes of a position, without search.
pub struct Opinion {
    /// The legal moves, with their chances.
    pub moves: Vec<(Move, f32)>,
    /// Each point's worth to the side to play, in reading order.
    pub owners: Vec<f32>,
    /// The lead of the side to play, before komi.
    pub lead: f32,
}

/// As a contestant it serves one game, which starts on an empty board.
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

    fn clear(&mut self, size: Size, komi: f32) -> Result<(), String> {
        self.ask(&match (size.width(), size.height()) {
            (width, height) if width == height => format!("boardsize {width}"),
            (width, height) => format!("rectangular_boardsize {width} {height}"),
        })?;
        self.ask("clear_board")?;
        self.ask(&format!("komi {komi}")).map(drop)
    }

    /// KataGo is told no history, since ours sees none, and always has Black to play. It plays
    /// slackly when far ahead or behind, so `komi` should be near the lead.
    pub fn opinion(
        &mut self,
        board: &Board,
        to_play: Colour,
        komi: f32,
    ) -> Result<Opinion, String> {
        let (size, points) = (board.size(), board.points());
        let ko = (board.barred(to_play)).and_then(|point| board.before_ko(point, to_play));
        let start = ko.map_or(*board, |it| it.0);
        let stone = |point| {
            let letter = if start.at(point) == Some(to_play) {
                'b'
            } else {
                'w'
            };
            format!(" {letter} {}", size.vertex(point))
        };
        let komi = ((2.0 * komi).round() / 2.0).clamp(-MOST_KOMI, MOST_KOMI);
        self.clear(size, komi)?;
        let stones: String = start.occupied().iter().map(stone).collect();
        self.ask(&format!("set_position{stones}"))?;
        if let Some((_, taker)) = ko {
            self.ask(&format!("play w {}", size.vertex(taker)))?;
        }
        let reply = self.ask("kata-raw-nn 0")?;
        let numbers = |key: &str, count: usize| {
            let words = reply.split_whitespace().skip_while(|&word| word != key);
            let numbers = Vec::<f32>::from_iter(words.skip(1).map_while(|word| word.parse().ok()));
            (Some(numbers).filter(|it| it.len() == count))
                .ok_or_else(|| format!("{} gave no {key}", self.name))
        };
        let chances = [numbers("policy", points.len())?, numbers("policyPass", 1)?].concat();
        let moves = points.iter().map(Move::Play).chain([Move::Pass]);
        let for_white = numbers("whiteOwnership", points.len())?;
        Ok(Opinion {
            moves: moves.zip(chances).filter(|it| !it.1.is_nan()).collect(),
            owners: for_white.into_iter().map(|it| -it).collect(),
            lead: komi - numbers("whiteLead", 1)?[0],
        })
    }

    fn set_up(&mut self, question: Question) -> Result<(), String> {
        self.clear(question.game.board().size(), question.komi)?;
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
