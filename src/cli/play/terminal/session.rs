//! The state of a game against a person, and what each command does to it.

use std::path::Path;

use super::counting::{self, Marking};
use super::reviewing;
use super::saving::{self, Shelf};
use crate::analysis::network::Evaluation;
use crate::board::{Colour, Game, Move};
use crate::cli::values;
use crate::format::terminal::safe;
use crate::player::contest::{GameResult, has_ended};
use crate::player::count::Scoring;
use crate::player::{Level, Player, Question, Settings, Terms};
use crate::report::{Diagram, count, grade};
use crate::survey::{Grades, Scope, Survey, Surveyor};

/// All that a saved game holds.
pub struct Table {
    pub game: Game,
    /// Who has the first move.
    pub opener: Colour,
    pub scoring: Scoring,
    pub person: Colour,
    pub level: Level,
    pub resigned: Option<Colour>,
}

impl Table {
    fn to_play(&self) -> Colour {
        self.game.moves().last().map_or(self.opener, |it| !it.0)
    }

    /// Once a count has been disputed, the engine proves its claims by capturing.
    fn question(&self, colour: Colour) -> Question<'_> {
        Question::new(&self.game, colour, self.scoring.area_komi())
            .cleaning_up(self.scoring.dispute.is_some())
    }

    fn drawing(&self) -> String {
        let [black, white] = Colour::BOTH.map(|colour| self.game.captives(!colour));
        format!(
            "{}Captures: Black {black}, White {white}.\n",
            Diagram::of_game(&self.game)
        )
    }
}

pub struct Session {
    table: Table,
    /// The engine at its top level, which gives the hints.
    strongest: Settings,
    engine: Player,
    /// The count, once there is one.
    marking: Option<Marking>,
    /// How many moves had been played when a count was last set aside.
    resumed: usize,
    shelf: Shelf,
}

impl Session {
    pub fn new(table: Table, strongest: Settings, seed: u64, shelf: Shelf) -> Session {
        let engine = Player::new(strongest.clone(), seed);
        Session {
            table,
            strongest,
            engine,
            marking: None,
            resumed: 0,
            shelf,
        }
    }

    pub fn is_over(&self) -> bool {
        self.table.resigned.is_some() || self.marking.is_some()
    }

    pub fn introduction(&self) -> String {
        let Table {
            person,
            scoring,
            level,
            ..
        } = &self.table;
        format!(
            "You are {person}, and komi is {}. The rules are {}, and the engine plays at level {} of {}.\n",
            scoring.komi,
            scoring.rules.sgf_name(),
            level.number(),
            Level::TOP.number()
        )
    }

    pub fn prompt(&self) -> String {
        match self.is_over() {
            true => "review, save FILE, undo or quit".into(),
            false => self.table.person.to_string(),
        }
    }

    pub fn play(&mut self, text: &str) -> Result<String, String> {
        let size = self.table.game.board().size();
        let played = (size.parse_move(text)).map_err(|cause| format!("{cause} (or type help)"))?;
        let news = (self.make(self.table.person, played))
            .map_err(|cause| format!("{} cannot be played: {cause}", size.move_name(played)))?;
        let taken = news.map(|stones| format!("You take {stones}.\n"));
        Ok(taken.unwrap_or_default() + &self.advance())
    }

    /// Plays a move, and says how many stones it took, if any.
    fn make(&mut self, colour: Colour, played: Move) -> Result<Option<String>, String> {
        let (before, game) = (*self.table.game.board(), &mut self.table.game);
        game.play(colour, played).map_err(|it| it.to_string())?;
        let taken = (before.stones(!colour) - game.board().stones(!colour)).len();
        Ok((taken > 0).then(|| count(taken, "stone")))
    }

    fn is_passed_out(&self) -> bool {
        has_ended(&self.table.game) && self.table.game.moves().len() >= self.resumed + 2
    }

    /// Lets the engine move if it is its turn, and shows where the game stands.
    pub fn advance(&mut self) -> String {
        let is_on = self.table.resigned.is_none() && !self.is_passed_out();
        let news = (is_on && self.table.to_play() != self.table.person).then(|| self.reply());
        let news = news.unwrap_or_default();
        if let Some(loser) = self.table.resigned {
            format!("\n{}{}", self.table.drawing(), resignation(loser))
        } else if self.is_passed_out() {
            let marking = self.marking.insert(Marking::new(self.survey()));
            let count = marking.text(&self.table.game, self.table.scoring);
            format!("{news}\n{count}{}{REVIEW_OFFER}", counting::DISPUTE_OFFER)
        } else {
            format!("\n{}{news}", self.table.drawing())
        }
    }

    fn reply(&mut self) -> String {
        let engine = !self.table.person;
        self.engine.settings = self.table.level.applied_to(self.strongest.clone());
        let decision = self.engine.decide(self.table.question(engine));
        if decision.resigns {
            self.table.resigned = Some(engine);
            return String::new();
        }
        let taken = self
            .make(engine, decision.played)
            .expect("the player's moves are legal");
        let name = self.table.game.board().size().move_name(decision.played);
        match (decision.played, taken) {
            (Move::Pass, _) => format!("{engine} passes.\n"),
            (_, Some(stones)) => format!("{engine} plays {name} and takes {stones}.\n"),
            (_, None) => format!("{engine} plays {name}.\n"),
        }
    }

    pub fn resign(&mut self) -> String {
        resignation(*self.table.resigned.insert(self.table.person))
    }

    pub fn undo(&mut self) -> Result<String, String> {
        let (person, table) = (self.table.person, &mut self.table);
        let game = &mut table.game;
        if table.resigned != Some(person) {
            let own = game.moves().iter().rposition(|it| it.0 == person);
            for _ in own.ok_or("you have no move to take back")?..game.moves().len() {
                game.undo();
            }
        }
        if game.moves().len() < self.resumed {
            self.resumed = 0;
        }
        table.scoring.dispute.take_if(|it| *it > game.moves().len());
        (table.resigned, self.marking) = (None, None);
        Ok(self.advance())
    }

    pub fn set_level(&mut self, number: &str) -> Result<String, String> {
        self.table.level = values::level(number)?;
        Ok(self.introduction())
    }

    pub fn hint(&self) -> String {
        let question = self.table.question(self.table.person);
        let decision = Player::new(self.strongest.clone(), 0).decide(question);
        let depth = decision.depth.map(|depth| format!(" at depth {depth}"));
        let line = self.table.game.board().size().move_names(&decision.line);
        format!(
            "Try {}: {}.\nExpected{}: {}, for a margin of {:+.1} to you.\nNow, before komi: {}.\n",
            line[0],
            decision.reason,
            depth.unwrap_or_default(),
            line.join(" "),
            decision.margin,
            Terms::of(&Evaluation::new(
                &self.strongest.weights,
                question.game.board(),
                question.colour
            ))
        )
    }

    fn survey(&self) -> Survey {
        Surveyor::default().survey(self.table.game.board(), Scope::NORMAL)
    }

    pub fn grade(&self) -> String {
        grade::text(&Grades::of(&self.survey()), self.table.to_play())
    }

    pub fn score(&self) -> String {
        let Table { game, scoring, .. } = &self.table;
        match &self.marking {
            Some(marking) => marking.text(game, *scoring),
            None => counting::estimate(
                &self.survey(),
                self.table.to_play(),
                *scoring,
                &self.strongest.weights,
            ),
        }
    }

    pub fn dispute(&mut self, point: &str, is_dead: bool) -> Result<String, String> {
        let marking = self
            .marking
            .as_mut()
            .ok_or("stones are marked at the count, after two passes")?;
        let answer = marking.mark(point, is_dead)?;
        Ok(marking.text(&self.table.game, self.table.scoring) + &answer)
    }

    pub fn resume(&mut self) -> Result<String, String> {
        self.marking
            .take()
            .ok_or("there is no count to set aside")?;
        self.resumed = self.table.game.moves().len();
        self.table.scoring.dispute.get_or_insert(self.resumed);
        Ok(format!(
            "Play goes on. Capture what you hold to be dead, at no cost, and then pass.\n{}",
            self.advance()
        ))
    }

    fn ending(&self) -> Option<GameResult> {
        let counted =
            |it: &Marking| GameResult::Count(it.margin(&self.table.game, self.table.scoring));
        (self.table.resigned.map(GameResult::Resignation)).or(self.marking.as_ref().map(counted))
    }

    pub fn review(&self) -> String {
        reviewing::text(&saving::sgf(&self.table, self.ending()), self.table.person)
    }

    pub fn save(&mut self, words: &str) -> Result<String, String> {
        let (path, is_forced) = file_named(words, "--overwrite")
            .ok_or("save needs a file name, as in: save game.sgf")?;
        let ending = self.ending();
        (self
            .shelf
            .save(Path::new(path), is_forced, &self.table, ending))
        .map_err(|error| format!("{error:#}"))?;
        Ok(format!("Saved to {}.\n", safe(path)))
    }

    pub fn load(&mut self, words: &str) -> Result<String, String> {
        let (path, discards) =
            file_named(words, "--discard").ok_or("load needs a file name, as in: load game.sgf")?;
        let (table, remarks) =
            (saving::open(Path::new(path), &self.table)).map_err(|error| format!("{error:#}"))?;
        if !discards && !self.shelf.holds(&self.table) {
            return Err("this game is not saved: save it first, or add --discard".into());
        }
        self.shelf = Shelf::holding(&table);
        (self.table, self.marking, self.resumed) = (table, None, 0);
        Ok(remarks + &self.introduction() + &self.advance())
    }
}

const REVIEW_OFFER: &str =
    "Type review to see where groups were lost, or could have been killed.\n";

fn resignation(loser: Colour) -> String {
    format!("{loser} resigns. {} wins.\n{REVIEW_OFFER}", !loser)
}

/// The name in `words`, which may hold spaces, and whether `flag` stands before or after it.
fn file_named<'a>(words: &'a str, flag: &str) -> Option<(&'a str, bool)> {
    let rest = words.strip_prefix(flag).or(words.strip_suffix(flag));
    Some((rest.unwrap_or(words).trim(), rest.is_some())).filter(|it| !it.0.is_empty())
}
