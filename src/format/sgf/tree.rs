use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use crate::board::{Board, Colour, Move, Point, Size};
use crate::format::error::Place;
use crate::problem::Problem;

/// One value of a property. A list of values is several of these with the same name.
#[derive(Clone, Debug)]
pub struct Property {
    pub name: Cow<'static, str>,
    /// Without escapes.
    pub value: String,
    pub at: Place,
    /// A text as its file spelled it, if that has escapes.
    pub spelled: Option<Box<str>>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    properties: Vec<Property>,
    parent: Option<usize>,
    children: SmallVec<[usize; 2]>,
    /// Where it starts, if it was read from an SGF file.
    origin: Option<Place>,
}

/// A game tree with all its properties, as a flat list in which a parent comes before its children.
#[derive(Clone, Debug)]
pub struct SgfTree {
    nodes: Vec<Node>,
}

impl SgfTree {
    pub const ROOT: usize = 0;

    /// A tree without even a root, which the first [`SgfTree::attach`] gives it.
    pub fn rootless() -> SgfTree {
        SgfTree { nodes: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let properties = self.nodes.iter().flat_map(|node| &node.properties);
        let bytes = |property: &Property| {
            size_of::<Property>() + property.name.len() + property.value.len()
        };
        self.len() * size_of::<Node>() + properties.map(bytes).sum::<usize>()
    }

    pub fn parent(&self, id: usize) -> Option<usize> {
        self.nodes[id].parent
    }

    pub fn children(&self, id: usize) -> &[usize] {
        &self.nodes[id].children
    }

    /// The root, its first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = usize> {
        self.line_from(SgfTree::ROOT)
    }

    pub fn line_from(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |&id| self.children(id).first().copied())
    }

    pub fn properties(&self, id: usize) -> &[Property] {
        &self.nodes[id].properties
    }

    pub fn named(&self, id: usize, name: &str) -> impl Iterator<Item = &Property> {
        (self.properties(id).iter()).filter(move |property| property.name == name)
    }

    pub fn values(&self, id: usize, name: &str) -> impl Iterator<Item = &str> {
        self.named(id, name).map(|property| property.value.as_str())
    }

    /// The first value of a property.
    pub fn get(&self, id: usize, name: &str) -> Option<&str> {
        self.values(id, name).next()
    }

    /// What the main line first says under a name of game information, unless that is blank.
    pub fn info(&self, name: &str) -> Option<&str> {
        let value = self.main_line().find_map(|id| self.get(id, name))?;
        Some(value.trim()).filter(|it| !it.is_empty())
    }

    pub fn moves(&self, id: usize) -> impl Iterator<Item = &Property> {
        self.properties(id).iter().filter(|it| it.is_move())
    }

    pub fn has_move(&self, id: usize) -> bool {
        self.moves(id).next().is_some()
    }

    /// Adds a value to a property.
    pub fn push(&mut self, id: usize, name: &'static str, value: impl Into<String>) {
        self.push_at(id, name, value, Place::START);
    }

    pub fn push_at(&mut self, id: usize, name: &'static str, value: impl Into<String>, at: Place) {
        self.nodes[id]
            .properties
            .push(Property::new(name.into(), value.into(), at));
    }

    /// The same, unless the text is empty or is there already.
    pub fn push_text(&mut self, id: usize, name: &'static str, text: &str) {
        if !text.is_empty() && self.values(id, name).all(|it| it != text) {
            self.push(id, name, text);
        }
    }

    pub fn remove(&mut self, id: usize, name: &str) {
        self.properties_mut(id).retain(|it| it.name != name);
    }

    /// Adds an empty node as the last child.
    pub fn add_child(&mut self, parent: usize) -> usize {
        self.attach(None, Some(parent), Vec::new())
    }

    /// Adds a node that stands at `origin` in a file.
    pub fn attach(
        &mut self,
        origin: Option<Place>,
        parent: Option<usize>,
        properties: Vec<Property>,
    ) -> usize {
        let id = self.len();
        if let Some(parent) = parent {
            self.nodes[parent].children.push(id);
        }
        self.nodes.push(Node {
            properties,
            parent,
            children: SmallVec::new(),
            origin,
        });
        id
    }

    pub fn origin(&self, id: usize) -> Option<Place> {
        self.nodes[id].origin
    }

    pub fn properties_mut(&mut self, id: usize) -> &mut Vec<Property> {
        &mut self.nodes[id].properties
    }

    /// A tree of copies of the nodes above `branch`, and of the branch, which is moved out.
    /// Also where the branch starts in it. A branch is a node and nodes below it, in a row.
    pub fn extract(&mut self, branch: Range<usize>) -> (SgfTree, usize) {
        let above: Vec<_> =
            std::iter::successors(self.parent(branch.start), |&id| self.parent(id)).collect();
        let mut tree = SgfTree::rootless();
        let mut last = None;
        for &id in above.iter().rev() {
            last = Some(tree.attach(self.origin(id), last, self.properties(id).to_vec()));
        }
        for node in &mut self.nodes[branch.clone()] {
            let within = node.parent.and_then(|id| id.checked_sub(branch.start));
            let parent = within.map(|offset| above.len() + offset).or(last);
            tree.attach(node.origin, parent, std::mem::take(&mut node.properties));
        }
        (tree, above.len())
    }

    /// Drops the last branch that was added, which starts at `id`.
    pub fn truncate(&mut self, id: usize) {
        if let Some(parent) = self.nodes.get(id).and_then(|node| node.parent) {
            self.nodes[parent].children.pop();
        }
        self.nodes.truncate(id);
    }

    /// An empty board.
    pub fn new(size: Size) -> SgfTree {
        let mut tree = SgfTree::rootless();
        let root = tree.attach(None, None, Vec::new());
        tree.push(root, "SZ", sgf_size(size));
        tree
    }

    /// A single node with these stones.
    pub fn from_board(board: &Board) -> SgfTree {
        let mut tree = SgfTree::new(board.size());
        for (name, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
            for point in board.stones(colour) {
                tree.push(SgfTree::ROOT, name, sgf_point(point));
            }
        }
        tree
    }

    /// A single node with a problem's stones, name, side to play and target.
    pub fn from_problem(problem: &Problem) -> SgfTree {
        let mut tree = SgfTree::from_board(&problem.board);
        if let Some(name) = problem.name() {
            tree.push(SgfTree::ROOT, "GN", name);
        }
        tree.push(SgfTree::ROOT, "PL", problem.to_play.letter());
        for point in problem.target.unwrap_or_default() {
            tree.push(SgfTree::ROOT, "MA", sgf_point(point));
        }
        tree
    }

    /// Adds a node with a move as the last child.
    pub fn add_move(&mut self, parent: usize, colour: Colour, played: Move) -> usize {
        let id = self.add_child(parent);
        let value = played.point().map(sgf_point).unwrap_or_default();
        self.push(id, colour.letter(), value);
        id
    }

    /// Adds moves one below the other, and gives the last node.
    pub fn add_line(
        &mut self,
        parent: usize,
        line: impl IntoIterator<Item = (Colour, Move)>,
    ) -> usize {
        (line.into_iter()).fold(parent, |last, it| self.add_move(last, it.0, it.1))
    }
}

impl Property {
    pub fn new(name: Cow<'static, str>, value: String, at: Place) -> Property {
        Property {
            name,
            value,
            at,
            spelled: None,
        }
    }

    pub fn is_move(&self) -> bool {
        matches!(&*self.name, "B" | "W")
    }

    pub fn adds_stone(&self) -> bool {
        matches!(&*self.name, "AB" | "AW") && !self.value.trim().is_empty()
    }

    pub fn is_setup(&self) -> bool {
        matches!(&*self.name, "AB" | "AW" | "AE") && !self.value.trim().is_empty()
    }
}

pub fn sgf_size(size: Size) -> String {
    match (size.width(), size.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    }
}

/// The two letters that name a point in SGF.
pub fn sgf_point(point: Point) -> String {
    let letters = [point.x(), point.y()].map(|line| char::from(b'a' + line as u8));
    letters.iter().collect()
}
