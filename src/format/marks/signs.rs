//! The signs that programs and books put on a line, and what each means.

use super::words::{self, Saying};
use crate::board::Colour;
use crate::format::error::Place;
use crate::format::sgf::SgfTree;
use crate::problem::tree::{Mark, Node};
use {Meaning::*, Sign::*, Whose::*};

/// What a node may carry.
enum Sign {
    Property(&'static str),
    /// `GB` or `GW`, whichever is the side to play.
    GoodForPlayer,
    /// A triangle on the node's own move.
    Triangle,
    /// A comment or a name that says this.
    Words(Saying),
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
pub enum Meaning {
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

pub const VARIATION: Meaning = Disputed("a line called a variation may be right or wrong");
const MENTION: Meaning =
    Disputed("EasyGo takes any \"right\" or \"correct\" for a mark, and others do not");
const OPPONENTS_TE: Meaning =
    Disputed("TE on the opponent's move marks a solution in WGo.js, and a refutation elsewhere");
const OPPONENTS_IT: Meaning =
    Disputed("IT on the opponent's move marks a solution in WGo.js alone");

/// Every mark that is read. BesoGo's statuses are compared with each other, in `status`.
const CONVENTIONS: [(Sign, Whose, Meaning); 17] = [
    // goproblems and BesoGo
    (Words(Saying::Keyword), Any, Right),
    // EasyGo, Go Game Guru, and Chinese, Japanese and Korean collections
    (Words(Saying::Right), Any, RightInProse),
    (Words(Saying::AlsoRight), Any, AlsoRight),
    (Words(Saying::Solution), Any, Right),
    (Words(Saying::Wrong), Any, Wrong),
    (Words(Saying::Variation), Any, VARIATION),
    (Words(Saying::Mention), LastOfPlayer, MENTION),
    // uliGo
    (Property("WV"), Any, Eliminated),
    (Triangle, Player, MaybeEliminated),
    // SGF's own annotations, which judge the move that they are on
    (Property("TE"), Player, Right),
    (Property("BM"), Player, Wrong),
    (Property("BM"), LastOfOpponent, Wrong),
    (GoodForPlayer, Any, Right),
    // WGo.js, which looks at the end of a line
    (Property("TE"), LastOfOpponent, OPPONENTS_TE),
    (Property("IT"), LastOfPlayer, RightIfNoWords),
    (Property("IT"), LastOfOpponent, OPPONENTS_IT),
    (Property("DO"), Last, Wrong),
];

/// A meaning, and where its sign stands.
pub type Cue = (Meaning, Place);

/// Whether one of the SGF nodes calls its line right in words, as the moves of a game do not.
pub fn calls_right(sgf: &SgfTree, mut nodes: impl Iterator<Item = usize>) -> bool {
    nodes.any(|id| texts(sgf, id).any(|(text, _)| words::verdict(text) == Some(Mark::Right)))
}

pub fn texts(sgf: &SgfTree, id: usize) -> impl Iterator<Item = (&str, Place)> {
    let properties = sgf.named(id, "C").chain(sgf.named(id, "N"));
    properties.map(|property| (property.value.as_str(), property.at))
}

impl Meaning {
    pub fn is_right(self) -> bool {
        self.verdict() == Some(Mark::Right)
    }

    pub fn verdict(self) -> Option<Mark> {
        match self {
            Right | AlsoRight | RightInProse | RightIfNoWords => Some(Mark::Right),
            Wrong | Eliminated | MaybeEliminated => Some(Mark::Wrong),
            Disputed(_) => None,
        }
    }
}

/// Whether an SGF node's name is a mark.
pub fn is_named(sgf: &SgfTree, id: usize) -> bool {
    (sgf.values(id, "N").filter_map(words::saying)).any(|it| it.0 != Saying::Mention)
}

/// The marks of the last of a move's SGF nodes that has any. On a line that a name has marked, a
/// comment's word in passing is none.
pub fn marks_of(
    node: &Node,
    sgf: &SgfTree,
    sources: &[usize],
    to_play: Colour,
    is_named: bool,
) -> Vec<Cue> {
    let is_last = node.children.is_empty();
    let is_player = node.played.is_some_and(|(colour, _)| colour == to_play);
    let of_source = |&source: &usize| {
        let mut texts = sgf.named(source, "C").chain(sgf.named(source, "N"));
        let saying = texts.find_map(|it| {
            let (saying, is_in_passing) = words::saying(&it.value)?;
            (!(is_in_passing && is_named && it.name == "C")).then_some((saying, it.at))
        });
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

pub fn own_triangle(sgf: &SgfTree, id: usize) -> Option<Place> {
    let played = sgf.moves(id).next()?;
    Some(sgf.named(id, "TR").find(|it| it.value == played.value)?.at)
}
