//! A game against a person.

use std::io::{self, BufRead};
use std::path::Path;

use crate::board::{Board, Colour, Game, Move};
use crate::cli::console::print;
use crate::collection::disk::{Content, Permit, Permits, is_among};
use crate::format::terminal::safe;
use crate::gtp::read_line;
use crate::player::contest::{Ending, has_ended};
use crate::player::count::{Count, Scoring};
use crate::player::{Player, Question, Record, Turn};
use crate::report::{Diagram, Tone, grade};
use crate::survey::{Grades, Scope, Survey, Surveyor};

const HELP: &str = "\
Type a point such as C3, or one of:
  pass       two passes in a row end the game
  undo       take back your last move and the reply
  hint       what the engine would play, and why
  grade      which strings and groups are in danger
  save FILE  write the game as SGF; add --overwrite to replace another file
  resign     give up
  quit       leave";

pub struct Terms {
    pub start: Board,
    pub scoring: Scoring,
    pub person: Colour,
}

struct Session {
    player: Player,
    terms: Terms,
    game: Game,
    ending: Option<Ending>,
    /// The files that this game has been saved to.
    saved: Vec<Permit>,
}

/// Plays until `quit` or the end of input. A finished game can still be saved or taken back.
pub fn play(player: Player, terms: Terms, mut input: impl BufRead) -> io::Result<()> {
    print(format!(
        "You are {}, and komi is {}.\n{HELP}\n",
        terms.person, terms.scoring.komi
    ))?;
    let mut session = Session {
        player,
        game: Game::new(terms.start),
        terms,
        ending: None,
        saved: Vec::new(),
    };
    print(session.advance())?;
    loop {
        match session.ending {
            None => print(format!("\n{}> ", session.terms.person))?,
            Some(_) => print("\nsave FILE, undo or quit> ")?,
        }
        let Some(line) = read_line(&mut input)? else {
            return print("\n");
        };
        let text = line.text.trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let reply = match (word.to_lowercase().as_str(), rest.trim()) {
            _ if line.too_long => Err("that line is too long".into()),
            ("", _) => continue,
            ("quit" | "exit", "") => return Ok(()),
            ("help" | "?", "") => Ok(format!("{HELP}\n")),
            ("save", path) => session.save(path),
            ("undo", "") => session.undo(),
            ("grade", "") => Ok(session.grade()),
            _ if session.ending.is_some() => Err("the game is over".into()),
            ("hint", "") => Ok(session.hint()),
            ("resign", "") => Ok(session.resign(session.terms.person)),
            _ => session.play(text),
        };
        print(reply.unwrap_or_else(|cause| format!("Sorry, {}.\n", safe(&cause))))?;
    }
}

impl Session {
    fn to_play(&self) -> Colour {
        match self.game.moves().last() {
            Some(&(colour, _)) => !colour,
            None if self.terms.start.occupied().is_empty() => Colour::Black,
            None => Colour::White,
        }
    }

    fn play(&mut self, text: &str) -> Result<String, String> {
        let size = self.game.board().size();
        let played = size
            .parse_move(text)
            .map_err(|cause| format!("{cause} (or type help)"))?;
        self.game
            .play(self.terms.person, played)
            .map_err(|cause| format!("{} cannot be played: {cause}", size.move_name(played)))?;
        Ok(self.advance())
    }

    /// Lets the engine move if it is its turn, and shows where the game stands.
    fn advance(&mut self) -> String {
        let (engine, mut news) = (!self.terms.person, String::new());
        if !has_ended(&self.game) && self.to_play() == engine {
            let decision = self.player.decide(Question::new(
                &self.game,
                engine,
                self.terms.scoring.area_komi(),
            ));
            if decision.resigns {
                return format!("\n{}{}", Diagram::of_game(&self.game), self.resign(engine));
            }
            self.game
                .play(engine, decision.played)
                .expect("the player's moves are legal");
            news = match decision.played {
                Move::Pass => format!("{engine} passes.\n"),
                played => format!(
                    "{engine} plays {}.\n",
                    self.game.board().size().move_name(played)
                ),
            };
        }
        match has_ended(&self.game) {
            true => format!("{news}\n{}", self.count()),
            false => format!("\n{}{news}", Diagram::of_game(&self.game)),
        }
    }

    fn count(&mut self) -> String {
        let (board, scoring) = (self.game.board(), self.terms.scoring);
        let (count, mut diagram) = (Count::of(&self.survey()), Diagram::new(board));
        for (area, letter) in count.areas.into_iter().zip(["b", "w"]) {
            (area & board.empty())
                .iter()
                .for_each(|point| diagram.mark(point).label = letter.into());
        }
        for stone in count.dead {
            let marks = diagram.mark(stone);
            (marks.label, marks.tone) = ("#".into(), Some(Tone::Lost));
        }
        let dead = match count.dead.is_empty() {
            true => "No stones are dead".into(),
            false => format!(
                "Dead stones (#): {}",
                board.size().vertices(count.dead).join(" ")
            ),
        };
        let margin = scoring.margin(&self.game, &count);
        let verdict = match self.ending.insert(Ending::Count(margin)).winner() {
            Some(winner) => format!("{winner} wins by {}", margin.abs()),
            None => "The game is a draw".into(),
        };
        let ([black, white], komi) = (scoring.points(&self.game, &count), scoring.komi);
        format!(
            "{diagram}{dead}.\nBlack has {black} points, and White {white} and {komi} komi.\n{verdict}.\n"
        )
    }

    fn resign(&mut self, loser: Colour) -> String {
        self.ending = Some(Ending::Resignation(loser));
        format!("{loser} resigns. {} wins.\n", !loser)
    }

    fn undo(&mut self) -> Result<String, String> {
        let person = self.terms.person;
        if self.ending != Some(Ending::Resignation(person)) {
            let own = self
                .game
                .moves()
                .iter()
                .rposition(|&(colour, _)| colour == person);
            for _ in own.ok_or("you have no move to take back")?..self.game.moves().len() {
                self.game.undo();
            }
        }
        self.ending = None;
        Ok(self.advance())
    }

    fn hint(&self) -> String {
        let question = Question::new(
            &self.game,
            self.terms.person,
            self.terms.scoring.area_komi(),
        );
        let decision = self.player.consider(question);
        let depth = decision
            .depth
            .map(|depth| format!(" at depth {depth}"))
            .unwrap_or_default();
        let line = self.game.board().size().move_names(&decision.line);
        format!(
            "Try {}: {}.\nExpected{depth}: {}, for a margin of {:+.1} to you.\nNow, before komi: {}.\n",
            line[0],
            decision.reason,
            line.join(" "),
            decision.margin,
            Turn::new(&self.player.settings, question).terms()
        )
    }

    fn grade(&self) -> String {
        grade::text(&Grades::of(&self.survey()), self.to_play())
    }

    fn survey(&self) -> Survey {
        Surveyor::default().survey(self.game.board(), Scope::NORMAL)
    }

    fn save(&mut self, words: &str) -> Result<String, String> {
        let forced = words
            .strip_prefix("--overwrite")
            .or(words.strip_suffix("--overwrite"));
        let path = forced.unwrap_or(words).trim();
        if path.is_empty() {
            return Err("save needs a file name, as in: save game.sgf".into());
        }
        let mut names = ["tsumego"; 2];
        names[self.terms.person as usize] = "Human";
        let record = Record {
            game: self.game.clone(),
            imposed: Vec::new(),
        };
        let text = record.to_sgf(self.terms.scoring, names, self.ending.map(Ending::result));
        let earlier = self
            .saved
            .iter()
            .position(|file| is_among(Path::new(path), [file.path()]));
        let earlier = earlier.map(|index| self.saved.swap_remove(index));
        let ask = || {
            Permits::new(forced.is_some(), Vec::<&Path>::new()).ask(
                "save",
                Path::new(path),
                Content::Work,
            )
        };
        let file = earlier.filter(|_| forced.is_none()).map_or_else(ask, Ok);
        let file = file.and_then(|mut file| file.write_whole(text.as_bytes()).map(|()| file));
        self.saved.push(file.map_err(|error| format!("{error:#}"))?);
        Ok(format!("Saved to {}.\n", safe(path)))
    }
}
