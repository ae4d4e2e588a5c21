//! How programs and books mark a line as right or wrong.

mod context;
mod status;
mod words;

pub use words::verdict as verdict_in_words;

use super::error::{Place, Repairs};
use super::sgf::SgfTree;
use crate::board::Colour;
use crate::problem::tree::{Basis, Tree, Verdict};
use {Meaning::*, Sign::*, Whose::*};

/// What a node may carry.
enum Sign {
    Property(&'static str),
    /// `GB` or `GW`, whichever is the side to play.
    GoodForPlayer,
    /// A triangle on the node's own move.
    Triangle,
    /// A comment or a name that says this.
    Words(words::Saying),
}

/// The moves on which a sign counts.
enum Whose {
    Any,
    Player,
    /// The last of its line, whoever plays it.
    Last,
    LastOfPlayer,
    LastOfOpponent,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Right,
    /// Right, like the main line.
    AlsoRight,
    /// Right, and silent on the main line.
    RightInProse,
    /// Right, unless the file marks its solutions in words.
    RightIfNoWords,
    Wrong,
    /// Wrong, in a file whose other lines are all right.
    Eliminated,
    /// The same, unless the file uses the sign for something else.
    MaybeEliminated,
    /// Right to some and wrong to others, as this says.
    Disputed(&'static str),
}

/// Every mark that is read. BesoGo's statuses are compared with each other, in [`status`].
const CONVENTIONS: [(Sign, Whose, Meaning); 17] = [
    // goproblems and BesoGo
    (Words(words::Saying::Keyword), Any, Right),
    // EasyGo, Go Game Guru, and Chinese, Japanese and Korean collections
    (Words(words::Saying::Right), Any, RightInProse),
    (Words(words::Saying::AlsoRight), Any, AlsoRight),
    (Words(words::Saying::Solution), Any, Right),
    (Words(words::Saying::Wrong), Any, Wrong),
    (
        Words(words::Saying::Variation),
        Any,
        Disputed("a line called a variation may be right or wrong"),
    ),
    (
        Words(words::Saying::Mention),
        LastOfPlayer,
        Disputed("EasyGo takes any \"right\" or \"correct\" for a mark, and others do not"),
    ),
    // uliGo
    (Property("WV"), Any, Eliminated),
    (Triangle, Player, MaybeEliminated),
    // SGF's own annotations, which judge the move that they are on
    (Property("TE"), Player, Right),
    (Property("BM"), Player, Wrong),
    (Property("BM"), LastOfOpponent, Wrong),
    (GoodForPlayer, Any, Right),
    // WGo.js, which looks at the end of a line
    (
        Property("TE"),
        LastOfOpponent,
        Disputed(
            "TE on the opponent's move marks a solution in WGo.js, and a refutation elsewhere",
        ),
    ),
    (Property("IT"), LastOfPlayer, RightIfNoWords),
    (
        Property("IT"),
        LastOfOpponent,
        Disputed("IT on the opponent's move marks a solution in WGo.js alone"),
    ),
    (Property("DO"), Last, Wrong),
];

/// A meaning, and where its sign stands.
type Mark = (Meaning, Place);

/// Whether one of the SGF nodes calls its line right in words, as the moves of a game do not.
pub fn calls_right(sgf: &SgfTree, mut nodes: impl Iterator<Item = usize>) -> bool {
    nodes.any(|id| texts(sgf, id).any(|(text, _)| words::verdict(text) == Some(Verdict::Right)))
}

fn texts(sgf: &SgfTree, id: usize) -> impl Iterator<Item = (&str, Place)> {
    let properties = sgf.named(id, "C").chain(sgf.named(id, "N"));
    properties.map(|property| (property.value.as_str(), property.at))
}

/// Works out which lines are right. `sources` are the SGF nodes that speak of each move.
pub fn judge(
    tree: &mut Tree,
    sgf: &SgfTree,
    sources: &[Vec<usize>],
    to_play: Colour,
    repairs: &mut Repairs,
) {
    let mut marks: Vec<Vec<Mark>> = (0..tree.len())
        .map(|id| marks_of(tree, id, sgf, &sources[id], to_play))
        .collect();
    status::add_marks(tree, sgf, sources, to_play, &mut marks);
    context::settle(tree, sgf, sources, to_play, &mut marks, repairs);

    let has = |test: fn(Meaning) -> bool| marks.iter().flatten().any(|mark| test(mark.0));
    let main_line = || {
        std::iter::successors(Some(Tree::ROOT), |&id| {
            tree.node(id).children.first().copied()
        })
    };
    let main_end = main_line().last().unwrap_or(Tree::ROOT);
    // EasyGo needs no mark on the main line.
    let may_be_easygo =
        main_line().all(|id| marks[id].is_empty()) && !has(|meaning| meaning == Right);
    let otherwise = match () {
        _ if has(|meaning| meaning == Eliminated) => Basis::Elimination,
        _ => Basis::FirstVariation,
    };
    let basis = match () {
        _ if !has(Meaning::is_right) => otherwise,
        _ if may_be_easygo && !has(|meaning| meaning == RightInProse) => {
            Basis::MarksAndFirstVariation
        }
        _ => Basis::Marks,
    };
    if basis == Basis::Marks
        && may_be_easygo
        && tree
            .node(main_end)
            .played
            .is_some_and(|(colour, _)| colour == to_play)
    {
        let at = sgf.properties(tree.node(main_end).source)[0].at;
        let why = "an unmarked main line is right in EasyGo, and wrong elsewhere";
        // A comment that opens with "Correct" is the mark of collections that mark every solution.
        let mut said = sources.iter().flatten().flat_map(|&id| texts(sgf, id));
        if said.any(|(text, _)| text.trim_start().starts_with("Correct")) {
            repairs.add(
                at,
                format!("{why}; beside a line marked Correct it counts as wrong"),
            );
        } else {
            marks[main_end].push((Disputed(why), at));
        }
    }

    let mut read = |disputed: Option<Verdict>| -> Vec<bool> {
        for (id, marks) in marks.iter().enumerate() {
            tree.node_mut(id).mark = marks.last().and_then(|mark| mark.0.verdict().or(disputed));
        }
        let is_marked = (0..tree.len()).any(|id| tree.node(id).mark == Some(Verdict::Right));
        tree.judge(
            if is_marked && basis == otherwise {
                Basis::Marks
            } else {
                basis
            },
            to_play,
        );
        (0..tree.len()).map(|id| tree.node(id).right).collect()
    };
    let readings = [Some(Verdict::Right), Some(Verdict::Wrong), None].map(&mut read);
    for id in 0..tree.len() {
        let node = tree.node_mut(id);
        node.is_disputed = id != Tree::ROOT && readings.iter().any(|right| right[id] != node.right);
    }
    for (id, marks) in marks.iter().enumerate() {
        if let (Some(&(Disputed(why), at)), true) = (marks.last(), tree.node(id).is_disputed) {
            repairs.add(
                at,
                format!("{why}; the lines that depend on it are not judged"),
            );
        }
    }
}

impl Meaning {
    fn is_right(self) -> bool {
        self.verdict() == Some(Verdict::Right)
    }

    fn verdict(self) -> Option<Verdict> {
        match self {
            Right | AlsoRight | RightInProse | RightIfNoWords => Some(Verdict::Right),
            Wrong | Eliminated | MaybeEliminated => Some(Verdict::Wrong),
            Disputed(_) => None,
        }
    }
}

/// The marks of the last of a move's SGF nodes that has any.
fn marks_of(
    tree: &Tree,
    id: usize,
    sgf: &SgfTree,
    sources: &[usize],
    to_play: Colour,
) -> Vec<Mark> {
    let node = tree.node(id);
    let is_last = node.children.is_empty();
    let is_player = node.played.is_some_and(|(colour, _)| colour == to_play);
    let of_source = |&source: &usize| {
        let saying = texts(sgf, source).find_map(|(text, at)| Some((words::saying(text)?, at)));
        let place_of = |name| sgf.named(source, name).next().map(|property| property.at);
        let marks = CONVENTIONS.iter().filter_map(|(sign, whose, meaning)| {
            let counts = match whose {
                Any => true,
                Player => is_player,
                Last => is_last,
                LastOfPlayer => is_last && is_player,
                LastOfOpponent => is_last && !is_player,
            };
            let at = match sign {
                _ if !counts => None,
                Property(name) => place_of(name),
                GoodForPlayer => place_of(["GB", "GW"][to_play as usize]),
                Triangle => own_triangle(sgf, source),
                Words(wanted) => saying.filter(|(said, _)| said == wanted).map(|(_, at)| at),
            };
            Some((*meaning, at?))
        });
        Some(marks.collect::<Vec<_>>()).filter(|marks| !marks.is_empty())
    };
    sources.iter().rev().find_map(of_source).unwrap_or_default()
}

fn own_triangle(sgf: &SgfTree, id: usize) -> Option<Place> {
    let played = sgf
        .properties(id)
        .iter()
        .find(|property| property.is_move())?;
    let triangle = sgf
        .named(id, "TR")
        .find(|triangle| triangle.value == played.value)?;
    Some(triangle.at)
}
