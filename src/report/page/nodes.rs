//! A solution tree as a page plays it. All that takes a rule of Go or of judging is worked out here.

use serde::Serialize;

use super::points_shown;
use crate::board::{Board, Colour, IllegalMove, Move, Size};
use crate::hashing::FastMap;
use crate::problem::tree::{Branch, Tree};
use crate::report::numbering::{of_move, of_point, of_points};
use crate::teach::ruling::Verdict;

const OFF_BOARD: isize = (Size::MAX * Size::MAX) as isize;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A move, and what it does to the stones.
#[derive(Serialize)]
pub struct Step {
    at: isize,
    #[serde(flatten)]
    effect: Effect,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct Effect {
    colour: Colour,
    #[serde(skip_serializing_if = "is_default")]
    taken: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    is_illegal: bool,
}

impl Step {
    pub fn play(board: &mut Board, (colour, played): (Colour, Move)) -> Step {
        let size = board.size();
        // A file may leave out the ko threat before a retake.
        let taken = (board.play(colour, Move::Pass)).and_then(|_| board.play(colour, played));
        Step {
            at: match taken {
                Err(IllegalMove::OffBoard) => OFF_BOARD,
                _ => of_move(size.width(), played),
            },
            effect: Effect {
                colour,
                taken: of_points(size.width(), taken.unwrap_or_default()),
                is_illegal: taken.is_err(),
            },
        }
    }
}

/// It lacks its own point, so that all the moves that are answered alike share one. A text is its
/// number in [`Nodes::texts`].
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct Node {
    #[serde(flatten)]
    effect: Option<Effect>,
    #[serde(skip_serializing_if = "is_default")]
    verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "is_default")]
    is_aside: bool,
    #[serde(skip_serializing_if = "is_default")]
    comment: usize,
    /// The author's labels and shapes.
    #[serde(skip_serializing_if = "is_default")]
    marks: Vec<(usize, String)>,
    /// Those that the comment's reason speaks of.
    #[serde(skip_serializing_if = "is_default")]
    points: Vec<usize>,
    /// Each move, and the number of its node.
    #[serde(skip_serializing_if = "is_default")]
    next: Vec<(isize, usize)>,
    /// The place in `next` of the move that carries the line on.
    #[serde(skip_serializing_if = "is_default")]
    lead: Option<usize>,
    /// The empty points that cannot be played next, each with why.
    #[serde(skip_serializing_if = "is_default")]
    barred: Vec<(usize, usize)>,
}

/// The root is the last.
#[derive(Default, Serialize)]
pub struct Nodes {
    nodes: Vec<Node>,
    texts: Vec<String>,
}

/// The best move, the reply to a right move, or the next move of a refutation.
pub fn lead(node: Branch) -> Option<Branch> {
    let right = node.right || node.parent.is_none();
    node.children().find(|it| it.right == right)
}

/// The page gives the verdict in its own place.
fn without_verdict(comment: &str) -> String {
    let lines = comment.lines().map(|line| {
        let rest = ["Correct.", "Wrong."]
            .iter()
            .find_map(|it| line.strip_prefix(it));
        rest.map_or(line, str::trim_start)
    });
    Vec::from_iter(lines).join("\n").trim().into()
}

/// The place of `item` in `list`, to which it is added if it is new.
fn place<T: Clone + Eq + std::hash::Hash>(
    item: T,
    list: &mut Vec<T>,
    places: &mut FastMap<T, usize>,
) -> usize {
    *places.entry(item).or_insert_with_key(|item| {
        list.push(item.clone());
        list.len() - 1
    })
}

impl Nodes {
    pub fn of(start: &Board, tree: &Tree, is_judged: bool) -> Nodes {
        let (width, mut boards, mut steps) = (start.size().width(), vec![*start], vec![None]);
        for node in tree.branches() {
            let mut board = boards[node.parent.unwrap_or(Tree::ROOT)];
            steps.push(node.played.map(|it| Step::play(&mut board, it)));
            boards.push(board);
        }
        let (mut all, mut homes) = (Nodes::default(), vec![0; tree.len()]);
        let (mut texts, mut nodes) = (FastMap::default(), FastMap::default());
        let mut text = |it: String| place(it, &mut all.texts, &mut texts);
        text(String::new());
        for node in (0..tree.len()).rev().map(|id| tree.branch(id)) {
            let (lead, board) = (lead(node), boards[node.id]);
            let verdict = match (node.parent, node.right, lead) {
                (None, ..) => Verdict::Open,
                _ if node.is_guess() => Verdict::Unknown,
                (_, false, _) => Verdict::Wrong,
                (_, true, Some(_)) => Verdict::Right,
                (_, true, None) => Verdict::Solved,
            };
            let mover = node.children().find_map(|it| it.played);
            let mover = mover
                .filter(|_| node.right || !node.is_aside)
                .map(|it| it.0);
            let refusal = |point| Some((point, board.after(mover?, &[Move::Play(point)]).err()?));
            let barred = board.empty().iter().filter_map(refusal);
            let next = |it: Branch| Some((steps[it.id].as_ref()?.at, homes[it.id]));
            let stored = Node {
                effect: steps[node.id].as_ref().map(|it| it.effect.clone()),
                verdict: is_judged.then_some(verdict),
                is_aside: node.is_aside,
                comment: text(match is_judged {
                    true => without_verdict(&node.comment),
                    false => node.comment.clone(),
                }),
                points: points_shown(width, node.why.as_ref()),
                marks: Vec::from_iter(
                    (node.markup.iter()).map(|it| (of_point(width, it.0), it.1.clone())),
                ),
                next: node.children().filter_map(next).collect(),
                lead: lead.and_then(|lead| node.children().position(|it| it.id == lead.id)),
                barred: Vec::from_iter(barred.map(|it| (of_point(width, it.0), text(it.1)))),
            };
            homes[node.id] = place(stored, &mut all.nodes, &mut nodes);
        }
        all
    }
}
