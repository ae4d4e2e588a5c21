//! Builds one game tree, and hands out each problem in it as soon as that problem ends.

use super::lexer::{closes_too_soon, read_node};
use super::{Property, SgfTree};
use crate::format::error::{Flaw, Place};
use crate::format::item::Item;
use crate::format::limits;
use crate::format::source::Source;

/// An open `(`.
struct Variation {
    /// The node that it hangs from.
    parent: Option<usize>,
    /// The id of its first node, and the number of values before that node.
    first: usize,
    values: usize,
    /// Whether no move comes before it.
    unplayed: bool,
}

/// What is handed out of a game tree whose branches set up stones on an empty board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Unit {
    /// Each such branch.
    Problem,
    /// The tree, as one game.
    Game,
    /// The tree, with the repairs that its problems would get.
    Collection,
}

pub(in crate::format) struct Parser {
    unit: Unit,
    tree: SgfTree,
    values: usize,
    open: Vec<Variation>,
    last: Option<usize>,
    /// Whether no move leads to `last`.
    unplayed: bool,
    /// The index in `open` of the problem that is being read, and where its stones begin.
    problem: Option<(usize, Place)>,
    /// The last node with a move outside any problem.
    last_game_move: Option<usize>,
    /// Whether a later variation of the problem sets up a position as a new problem would.
    sets_up_again: bool,
    handed_out: bool,
    start: Place,
    flaw: Option<Flaw>,
    /// The first node of a problem that began before the one before it was closed.
    held: Option<(Place, Vec<Property>, Option<Flaw>)>,
}

impl Parser {
    /// Starts on the game tree at the cursor.
    pub fn new(source: &mut Source, unit: Unit) -> Parser {
        let mut parser = Parser::at(source.place(), unit);
        if source.peek(0) == Some(b'(') {
            source.advance(1);
        } else {
            source.repair("a missing '(' was added");
        }
        parser.open_variation();
        parser
    }

    fn at(start: Place, unit: Unit) -> Parser {
        Parser {
            unit,
            tree: SgfTree::rootless(),
            values: 0,
            open: Vec::new(),
            last: None,
            unplayed: true,
            problem: None,
            last_game_move: None,
            sets_up_again: false,
            handed_out: false,
            start,
            flaw: None,
            held: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.open.is_empty() && self.held.is_none()
    }

    /// The next problem or game; `None` at the end of the game tree.
    pub fn next(&mut self, source: &mut Source) -> Option<Result<Item, Flaw>> {
        if let Some((at, properties, flaw)) = self.held.take() {
            if self.open.is_empty() {
                *self = Parser::at(properties[0].at, self.unit);
            }
            self.open_variation();
            self.add_node(at, properties, flaw);
        }
        while !self.open.is_empty() {
            source.skip_blanks();
            let item = match source.peek(0) {
                None => self.end_of_file(source),
                Some(b'(') => self.open_bracket(source),
                Some(b')') => self.close_bracket(source),
                Some(_) => self.node(source),
            };
            if item.is_some() {
                return item;
            }
        }
        None
    }

    fn open_variation(&mut self) {
        self.open.push(Variation {
            parent: self.last,
            first: self.tree.len(),
            values: self.values,
            unplayed: self.unplayed,
        });
    }

    fn open_bracket(&mut self, source: &mut Source) -> Option<Result<Item, Flaw>> {
        if self.open.len() > limits::NESTING {
            source.refuse(&format!(
                "variations are nested more than {} deep",
                limits::NESTING
            ));
            return None;
        }
        if self.last.is_none() {
            self.last = Some(self.tree.attach(Some(self.start), None, Vec::new()));
        }
        source.advance(1);
        self.open_variation();
        None
    }

    fn close_bracket(&mut self, source: &mut Source) -> Option<Result<Item, Flaw>> {
        let is_extra = self.open.len() == 1 && closes_too_soon(source);
        if is_extra {
            source.repair("an extra ')' was ignored");
        }
        source.advance(1);
        if is_extra {
            None
        } else {
            self.close_to(self.open.len() - 1)
        }
    }

    fn node(&mut self, source: &mut Source) -> Option<Result<Item, Flaw>> {
        let at = source.place();
        if self.tree.len() >= limits::NODES {
            source.refuse(&format!(
                "one problem has more than {} nodes",
                limits::NODES
            ));
            return None;
        }
        let has_semicolon = source.peek(0) == Some(b';');
        source.advance(usize::from(has_semicolon));
        let (properties, flaw) = read_node(source, limits::VALUES.saturating_sub(self.values));
        if !has_semicolon {
            if properties.is_empty() && flaw.is_none() {
                return None;
            }
            source.repairs.add(at, "a missing ';' was added");
        }
        let has_content = self.problem.is_some() || !self.unplayed;
        if self.opens_variation() && has_content && is_root(&properties) {
            source
                .repairs
                .add(at, "a missing ')' was added before the next game tree");
            self.held = Some((at, properties, flaw));
            self.open.pop();
            return self.close_to(self.problem.map_or(0, |(depth, _)| depth));
        }
        self.add_node(at, properties, flaw);
        None
    }

    fn opens_variation(&self) -> bool {
        self.open
            .last()
            .is_some_and(|variation| variation.first == self.tree.len())
    }

    fn add_node(&mut self, at: Place, properties: Vec<Property>, flaw: Option<Flaw>) {
        self.flaw = self.flaw.take().or(flaw);
        let stone = properties.iter().find(|property| property.adds_stone());
        if self.problem.is_some() {
            self.sets_up_again |= stone.is_some() && self.opens_variation();
        } else if let Some(stone) = stone.filter(|_| self.unplayed) {
            let splits = self.unit != Unit::Game;
            let depth = if splits { self.open.len() - 1 } else { 0 };
            self.problem = Some((depth, stone.at));
            if splits && self.last_game_move >= Some(self.open[depth].first) {
                let cause = "a '(' is missing before these stones, so it is not clear whether the moves before them are a game";
                self.flaw.get_or_insert(Flaw::new(stone.at, cause));
            }
        }
        if properties.iter().any(Property::is_move) {
            self.unplayed = false;
            if self.problem.is_none() {
                self.last_game_move = Some(self.tree.len());
            }
        }
        self.values += properties.len();
        self.last = Some(self.tree.attach(Some(at), self.last, properties));
    }

    fn end_of_file(&mut self, source: &mut Source) -> Option<Result<Item, Flaw>> {
        let at = source.place();
        let newest = self.last.filter(|&id| id + 1 == self.tree.len());
        let last_node = newest.map_or(&[][..], |id| self.tree.properties(id));
        // A file that is cut off stops in the middle of a line.
        let in_stones = last_node.last().is_some_and(Property::is_setup);
        let in_moves = self.problem.is_none() && !self.handed_out;
        let cause = if at.column > 1 && (in_stones || in_moves && self.open.len() > 1) {
            Some("the file is cut off: it ends with no ')', and more stones may have followed")
        } else if self.sets_up_again {
            Some("a ')' is missing, so it is not clear where one problem ends and the next begins")
        } else {
            source.repair("the file ends early: a missing ')' was added");
            None
        };
        let flaw = self.flaw.take().or(cause.map(|cause| Flaw::new(at, cause)));
        self.flaw = source.failure.take().or(flaw);
        self.close_to(self.problem.map_or(0, |(depth, _)| depth))
    }

    /// Closes variations until `depth` are left, and gives the problem or game that ends there.
    fn close_to(&mut self, depth: usize) -> Option<Result<Item, Flaw>> {
        let closed = self.open.drain(depth..).next()?;
        (self.last, self.unplayed) = (closed.parent, closed.unplayed);
        let ended = self.problem.take_if(|&mut (level, _)| level == depth);
        let keeps_all = self.unit == Unit::Collection;
        if keeps_all && depth > 0 {
            if ended.is_some() {
                self.last_game_move = self.last_game_move.filter(|&id| id < closed.first);
                (self.handed_out, self.sets_up_again) = (true, false);
            }
            return None;
        }
        let is_left_over = depth == 0
            && (keeps_all
                || self.last_game_move.is_some()
                || !self.handed_out
                || self.flaw.is_some());
        if ended.is_none() && !is_left_over {
            // A chapter whose problems have all been handed out.
            if self.unit == Unit::Problem
                && self.problem.is_none()
                && self.last_game_move < Some(closed.first)
            {
                self.tree.truncate(closed.first);
                self.values = closed.values;
                return self.flaw.take().map(Err);
            }
            return None;
        }
        let (tree, own) = if depth == 0 {
            (std::mem::replace(&mut self.tree, SgfTree::rootless()), 0)
        } else {
            let extracted = self.tree.extract(closed.first..self.tree.len());
            self.tree.truncate(closed.first);
            self.last_game_move = self.last_game_move.filter(|&id| id < closed.first);
            extracted
        };
        (self.values, self.handed_out, self.sets_up_again) = (closed.values, true, false);
        let at = ended.filter(|_| depth > 0).map_or(self.start, |(_, at)| at);
        Some(
            self.flaw
                .take()
                .map_or_else(|| Ok(Item::new(tree, own, at)), Err),
        )
    }
}

/// Whether a node has what only the first node of a game tree has.
fn is_root(properties: &[Property]) -> bool {
    let is_header = |property: &Property| matches!(&*property.name, "GM" | "FF" | "SZ");
    properties.iter().any(is_header) && !properties.iter().any(Property::is_move)
}
