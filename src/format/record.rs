//! What a game tree means as a problem.

use super::error::{Flaw, Place, Repairs, Warning};
use super::item::Item;
use super::position::{Position, game_position, is_game, sides_in_words, start_position, texts};
use super::sgf::SgfTree;
use super::{phrases, setup, terms, variations};
use crate::board::{Bitboard, Board, Colour, Move, Symmetry};
use crate::problem::tree::{self, Tree};
use crate::problem::{Goal, Note, Problem};

/// One problem of a file, or one position of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Its place in the file, from 1. Problems that could not be read are counted too.
    pub index: usize,
    /// The position, and what the file says about it.
    pub problem: Problem,
    /// What was repaired or guessed in reading it.
    pub warnings: Vec<Warning>,
    /// The file's own answer.
    pub(crate) variations: Tree,
    /// All that the file holds on it.
    pub(crate) sgf: SgfTree,
    /// The target that the file itself marks.
    pub(crate) marked: Option<Bitboard>,
    /// Whether moves led to the position.
    pub(crate) is_game: bool,
}

/// What the user says, which overrules the file.
#[derive(Clone, Copy, Default)]
pub(super) struct Choices {
    pub after_move: Option<usize>,
    pub to_play: Option<Colour>,
}

impl Record {
    /// A problem that comes from no file.
    pub(crate) fn of(problem: Problem) -> Record {
        Record {
            index: 1,
            warnings: Vec::new(),
            variations: Tree::new(SgfTree::ROOT),
            sgf: SgfTree::from_problem(&problem),
            marked: problem.target,
            is_game: false,
            problem,
        }
    }

    /// The problem and its answer, turned in a `way` and with the colours swapped if it `swaps`. The
    /// comments are left out, since they name colours and points.
    pub(crate) fn turned(self, way: Symmetry, swaps: bool) -> Record {
        let (old, mut variations) = (self.problem.board, self.variations);
        let (point, colour) = (
            |it| way.point(old.size(), it),
            |it: Colour| it.after(swaps.into()),
        );
        let ko = old
            .ko()
            .and_then(|(at, loser)| Some((old.before_ko(at, loser)?, !loser)));
        let (before, mut board) = (
            ko.map_or(old, |it| it.0.0),
            Board::new(way.size(old.size())),
        );
        (before.occupied()).for_each(|it| board.set(point(it), before.at(it).map(colour)));
        if let Some(((_, at), taker)) = ko {
            board.play(colour(taker), Move::Play(point(at))).ok();
        }
        for id in 0..variations.len() {
            let node = variations.node_mut(id);
            let turn = |it: Move| it.point().map_or(Move::Pass, |it| Move::Play(point(it)));
            node.played = node.played.map(|it| (colour(it.0), turn(it.1)));
            node.markup.iter_mut().for_each(|it| it.0 = point(it.0));
            (node.comment, node.source) = (String::new(), SgfTree::ROOT);
        }
        let points = |it: Option<Bitboard>| it.map(|it| it.iter().map(point).collect());
        let problem = Problem {
            board,
            to_play: colour(self.problem.to_play),
            target: points(self.problem.target),
            region: points(self.problem.region),
            unsure: self.problem.unsure.iter().map(point).collect(),
            ..self.problem
        };
        Record {
            warnings: self.warnings,
            variations,
            marked: points(self.marked),
            ..Record::of(problem)
        }
    }

    /// Roughly the memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.sgf.bytes() + self.variations.len() * size_of::<tree::Node>()
    }

    pub(super) fn read(
        item: Item,
        index: usize,
        choices: Choices,
        repairs: &mut Repairs,
    ) -> Result<Record, Flaw> {
        let sgf = &item.tree;
        let size = setup::size(sgf)?;
        let start = start_position(sgf, size, repairs)?;
        let name = name(&item, &start.nodes);
        let has_moves = sgf.main_line().any(|id| sgf.has_move(id));
        let is_game = has_moves
            && choices
                .after_move
                .map_or_else(|| is_game(sgf, &start), |moves| moves > 0);
        let refuse = |cause| Err(Flaw::new(item.at, cause));
        let position = match choices.after_move {
            _ if is_game => game_position(&item, size, choices.after_move, repairs)?,
            Some(moves @ 1..) => {
                return refuse(format!(
                    "there is no move {moves}: this is a position without moves"
                ));
            }
            _ => start,
        };
        if position.board.occupied().is_empty() {
            return refuse("there are no stones on the board".into());
        } else if let Some(stone) = position.board.breathless_stone() {
            return refuse(format!("the string at {stone} has no liberties"));
        }

        let mut notes = Vec::new();
        let to_play = (choices.to_play.or(position.to_play))
            .unwrap_or_else(|| side_in_words(sgf, &position.nodes, &mut notes));
        let holder = position.nodes.last().copied().unwrap_or(SgfTree::ROOT);
        let (target, goal) = question(sgf, &position, is_game, to_play, repairs);
        let mut problem = Problem {
            name,
            target,
            goal,
            notes,
            ..Problem::new(position.board, to_play)
        };
        terms::read_terms(sgf, holder, &mut problem, repairs);
        let variations = if is_game {
            Tree::new(holder)
        } else {
            variations::read(&item, &position.nodes, size, to_play, repairs)
        };
        Ok(Record {
            index,
            problem,
            warnings: Vec::new(),
            variations,
            sgf: item.tree,
            marked: target,
            is_game,
        })
    }
}

/// Its own `GN`; in a collection under one root, else its `N`, else the collection's `GN`.
fn name(item: &Item, nodes: &[usize]) -> Option<String> {
    let (shared, own) = nodes.split_at(nodes.partition_point(|&id| id < item.own));
    let find = |nodes: &[usize], name| {
        let mut names = nodes
            .iter()
            .rev()
            .flat_map(|&id| item.tree.values(id, name));
        names.find(|name| !name.trim().is_empty())
    };
    let name = find(own, "GN")
        .or(find(own, "N").filter(|_| item.own > 0))
        .or(find(shared, "GN"))?;
    Some(name.trim().replace(['\n', '\t'], " "))
}

/// Who plays by the nearest comment or title that says so, or else Black.
fn side_in_words(sgf: &SgfTree, nodes: &[usize], notes: &mut Vec<Note>) -> Colour {
    let sides = sides_in_words(sgf, nodes);
    notes.extend(sides.is_empty().then_some(Note::SideAssumed));
    notes.extend((sides.len() > 1).then_some(Note::BothSidesNamed));
    sides.first().copied().unwrap_or(Colour::Black)
}

/// The stones under the first kind of mark that is on stones of one colour. If the words show that
/// a mark is there for another reason, their goal instead.
fn question(
    sgf: &SgfTree,
    position: &Position,
    is_game: bool,
    to_play: Colour,
    repairs: &mut Repairs,
) -> (Option<Bitboard>, Option<Goal>) {
    let texts = || texts(sgf, &position.nodes);
    let goal = texts().find_map(|text| phrases::goal(text, to_play));
    let (board, mut passed_goal) = (&position.board, None);
    for name in ["MA", "M", "TR", "SQ", "CR"] {
        let (mut marked, mut at) = (Bitboard::EMPTY, Place::START);
        // Servers circle the last move of a game.
        let nodes = position
            .nodes
            .iter()
            .filter(|&&id| !(is_game && name == "CR" && sgf.has_move(id)));
        for property in nodes.flat_map(|&id| sgf.named(id, name)) {
            at = property.at;
            match setup::points(property, board.size()) {
                Ok(points) => marked |= points & board.occupied(),
                Err(flaw) => repairs.add(at, format!("{}; the mark was ignored", flaw.cause)),
            }
        }
        let could_be_last_move = marked.len() == 1 && marked.intersects(board.stones(!to_play));
        let is_last_move = could_be_last_move
            && (texts().any(phrases::speaks_of_last_move) && goal != Some(Goal::Kill)
                || name == "CR" && goal == Some(Goal::Live));
        let mixed = || format!("{name} marks stones of both colours, so it names no target");
        match Colour::BOTH.map(|colour| marked.intersects(board.stones(colour))) {
            [false, false] => {}
            [true, true] => repairs.add(at, mixed()),
            _ if is_last_move => passed_goal = goal,
            _ => return (Some(marked), None),
        }
    }
    (None, passed_goal)
}
