//! The main line of a game tree, as a game.

use super::error::{Flaw, Place, Repairs, Warning};
use super::setup::{self, Setup};
use super::sgf::SgfTree;
use crate::board::{Board, Colour, Game, IllegalMove, Move, Rules, Size};

/// A legal move of a game, between its two positions.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// From 1.
    pub number: usize,
    pub colour: Colour,
    pub played: Move,
    pub before: Board,
    pub after: Board,
    /// Its node in the game's SGF.
    pub node: usize,
}

/// A game: any stones that are set up, and the moves of its main line.
#[derive(Clone, Debug)]
pub struct GameRecord {
    /// The position before the first move.
    pub start: Board,
    /// As the file has them: they may be illegal, and colours need not alternate.
    pub moves: Vec<(Colour, Move)>,
    /// The indices of the moves that are marked `DO`.
    pub doubtful: Vec<usize>,
    pub komi: Option<f32>,
    pub handicap: usize,
    pub rules: Option<Rules>,

    pub warnings: Vec<Warning>,
    /// All that the file holds on it.
    pub sgf: SgfTree,
    /// Each move's node and place in the file.
    pub(super) sources: Vec<(usize, Place)>,
    /// Stones that are set up later, and what `PL` says, each after so many moves.
    edits: Vec<(usize, Setup)>,
    players: Vec<(usize, Colour)>,
}

impl GameRecord {
    /// Checking for superko takes time in step with the history, so [`GameRecord::replay`] bounds it.
    const LONGEST_HISTORY: usize = 2000;

    pub(super) fn read(
        tree: &SgfTree,
        size: Size,
        repairs: &mut Repairs,
    ) -> Result<GameRecord, Flaw> {
        let info = |name| tree.info(name);
        let mut game = GameRecord {
            start: Board::new(size),
            moves: Vec::new(),
            doubtful: Vec::new(),
            komi: info("KM").and_then(|it| parse_komi(it, tree)),
            handicap: (info("HA").and_then(|it| it.parse().ok())).map_or(0, |it: u16| it.into()),
            rules: info("RU").and_then(Rules::named),

            warnings: Vec::new(),
            sgf: SgfTree::new(size),
            sources: Vec::new(),
            edits: Vec::new(),
            players: Vec::new(),
        };
        for id in tree.main_line() {
            let setup = Setup::read(tree, id, size, repairs)?;
            let is_doubtful = tree.get(id, "DO").is_some();
            if game.moves.is_empty() {
                setup.apply(&mut game.start);
            } else if !setup.touched().is_empty() {
                game.edits.push((game.moves.len(), setup));
            }
            game.players
                .extend(setup::player(tree, id, repairs)?.map(|colour| (game.moves.len(), colour)));
            for property in tree.moves(id) {
                (game.doubtful).extend(is_doubtful.then_some(game.moves.len()));
                game.moves.push(setup::played(property, size)?);
                game.sources.push((id, property.at));
            }
        }
        Ok(game)
    }

    /// The name of a player, by `PB` or `PW`.
    pub fn player(&self, colour: Colour) -> Option<&str> {
        self.sgf.info(["PB", "PW"][colour as usize])
    }

    /// Each move, until one lands on a stone. Other rules allow a ko to be retaken, and suicide.
    fn walk(&self) -> impl Iterator<Item = Result<Turn, Flaw>> {
        let mut after = self.start;
        let moves = (1..).zip(self.moves.iter().zip(&self.sources));
        moves.map(move |(number, (&(colour, played), &(node, at)))| {
            (self.edits_after(number - 1).iter()).for_each(|it| it.1.apply(&mut after));
            let (before, flaw) = (after, |why| Flaw::new(at, self.cannot_play(number, why)));
            force(&mut after, colour, played).map_err(flaw)?;
            Ok(Turn {
                number,
                colour,
                played,
                before,
                after,
                node,
            })
        })
    }

    /// The moves up to the first that no rules allow, and that one in words.
    pub fn turns(&self) -> (Vec<Turn>, Option<String>) {
        let stop = self.impossible_move(usize::MAX).map(|it| it.cause);
        (self.walk().map_while(Result::ok).collect(), stop)
    }

    /// The warnings, but for one that only repeats the `stop` of [`GameRecord::turns`].
    pub fn warnings_besides(&self, stop: &Option<String>) -> impl Iterator<Item = &Warning> {
        let is_new = |it: &&Warning| !stop.iter().any(|stop| it.to_string().contains(stop));
        self.warnings.iter().filter(is_new)
    }

    pub fn cannot_play(&self, number: usize, why: IllegalMove) -> String {
        let (colour, played) = self.moves[number - 1];
        let name = self.start.size().move_name(played);
        format!("move {number}, {colour} {name}, cannot be played: {why}")
    }

    /// Who won, by `RE`.
    pub fn winner(&self) -> Option<Colour> {
        let result = self.sgf.info("RE")?.to_lowercase();
        let (word, first) = (result.split(['+', ' ']).next()?, result.chars().next()?);
        let in_words = !first.is_ascii() && result.contains(['胜', '勝', '승']);
        let name = if in_words {
            &result[..first.len_utf8()]
        } else {
            word
        };
        setup::colour_named(name).filter(|_| first.is_alphabetic())
    }

    /// Whether `RE` says that somebody resigned.
    pub fn is_resigned(&self) -> bool {
        (self.sgf.info("RE")).is_some_and(|it| it.to_lowercase().contains("+r"))
    }

    /// Whether the game starts on an empty board and no stone is added or removed by hand.
    pub fn is_plain(&self) -> bool {
        self.start.occupied().is_empty() && self.edits.is_empty()
    }

    /// The game after so many moves, or all, and who plays next. Like GNU Go, it skips a move on an
    /// occupied point. The history starts afresh after whatever our rules would not allow.
    pub fn replay(&self, moves_played: usize) -> (Game, Colour) {
        let count = moves_played.min(self.moves.len());
        let mut game = Game::new(self.start);
        for (done, &(colour, played)) in self.moves[..count].iter().enumerate() {
            if count - done > GameRecord::LONGEST_HISTORY || game.play(colour, played).is_err() {
                let mut board = *game.board();
                if force(&mut board, colour, played).is_ok() {
                    game = Game::new(board);
                }
            }
            for (_, setup) in self.edits_after(done + 1) {
                let mut board = *game.board();
                setup.apply(&mut board);
                game = Game::new(board);
            }
        }
        (game, self.to_play(count).unwrap_or(Colour::Black))
    }

    /// The first of so many moves that lands on a stone.
    pub(super) fn impossible_move(&self, moves_played: usize) -> Option<Flaw> {
        self.walk().take(moves_played).find_map(Result::err)
    }

    fn edits_after(&self, moves: usize) -> &[(usize, Setup)] {
        let start = self.edits.partition_point(|&(after, _)| after < moves);
        let end = self.edits.partition_point(|&(after, _)| after <= moves);
        &self.edits[start..end]
    }

    /// Who plays after so many moves, if the record shows it.
    pub(super) fn to_play(&self, moves: usize) -> Option<Colour> {
        let next = self.moves.get(moves).map(|&(colour, _)| colour);
        let stated = self.players.iter().rfind(|&&(after, _)| after == moves);
        let by_turn = moves.checked_sub(1).map(|last| !self.moves[last].0);
        let after_handicap = (self.handicap > 1).then_some(Colour::White);
        next.or(stated.map(|&(_, colour)| colour))
            .or(by_turn)
            .or(after_handicap)
    }
}

/// Plays a move that other rules allow: an immediate ko retake, or suicide.
pub(super) fn force(board: &mut Board, colour: Colour, played: Move) -> Result<(), IllegalMove> {
    match (board.play(colour, played), played) {
        (Err(IllegalMove::Ko), _) => {
            board.play(colour, Move::Pass)?;
            board.play(colour, played).map(drop)
        }
        (Err(IllegalMove::Suicide), Move::Play(point)) => {
            board.set(point, Some(colour));
            board
                .string(point)
                .iter()
                .for_each(|stone| board.set(stone, None));
            Ok(())
        }
        (result, _) => result.map(drop),
    }
}

fn parse_komi(text: &str, tree: &SgfTree) -> Option<f32> {
    let komi = (text.replace(',', ".").parse::<f32>().ok()).filter(|it| it.is_finite())?;
    let is_fox = (tree.values(SgfTree::ROOT, "AP")).any(|it| it.to_lowercase().contains("fox"));
    // Fox writes hundredths: of a point, or under Chinese rules of a stone, which is two points.
    let are_hundredths = komi % 25.0 == 0.0 && (is_fox || (250.0..1000.0).contains(&komi.abs()));
    Some(match are_hundredths {
        true if komi % 50.0 == 0.0 => komi / 100.0,
        true => komi / 50.0,
        false => komi,
    })
}
