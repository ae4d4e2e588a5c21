//! Signs that mean one thing in one file, and another in the next.

use super::signs::Meaning::{self, *};
use super::signs::{Cue, VARIATION, calls_right, own_triangle};
use crate::board::Colour;
use crate::format::error::Repairs;
use crate::format::sgf::SgfTree;
use crate::problem::tree::{Mark, Tree};

/// Decides the signs whose meaning depends on the rest of the file. A move is then left with
/// marks that agree, or with a dispute as its last.
pub(super) fn settle(
    tree: &Tree,
    sgf: &SgfTree,
    sources: &[Vec<usize>],
    to_play: Colour,
    marks: &mut [Vec<Cue>],
    repairs: &mut Repairs,
) {
    let has_words = calls_right(sgf, sources.iter().flatten().copied());
    let has_right = marks.iter().flatten().any(|mark| mark.0.is_right());
    // Some editors put a triangle on every move.
    let marks_last_moves = (0..tree.len()).map(|id| tree.node(id)).any(|node| {
        node.played.is_some_and(|(colour, _)| colour != to_play)
            && own_triangle(sgf, node.source).is_some()
    });
    let mut has_untriangled_move = vec![false; tree.len()];
    for (node, marks) in (0..tree.len()).map(|id| tree.node(id)).zip(&*marks) {
        if let Some(parent) = node.parent {
            has_untriangled_move[parent] |= marks.iter().all(|mark| mark.0 != MaybeEliminated);
        }
    }
    let mut above: Vec<Option<Meaning>> = Vec::with_capacity(tree.len());
    // Whether the last fork on the way to each move is the player's choice.
    let mut is_chosen = vec![false; tree.len()];
    for (id, own) in marks.iter_mut().enumerate() {
        let parent = tree.node(id).parent;
        is_chosen[id] = parent.is_some_and(|parent| match tree.node(parent).children.len() {
            1 => is_chosen[parent],
            _ => tree.node(id).played.is_some_and(|it| it.0 == to_play),
        });
        let inherited = parent.and_then(|parent| above[parent]);
        let says = |own: &[Cue], verdict| {
            own.iter()
                .find(|mark| mark.0.verdict() == Some(verdict))
                .copied()
        };
        let is_called_right = says(own, Mark::Right).is_some();
        own.retain_mut(|(meaning, at)| {
            *meaning = match *meaning {
                MaybeEliminated if marks_last_moves => return false,
                MaybeEliminated if has_right => {
                    if is_called_right {
                        let why = "uliGo takes this triangle for a wrong move; the file's other marks were followed";
                        repairs.add(*at, why);
                    }
                    return false;
                }
                MaybeEliminated if parent.is_some_and(|parent| has_untriangled_move[parent]) => Eliminated,
                MaybeEliminated if parent != Some(Tree::ROOT) => return false,
                MaybeEliminated => Disputed("a triangle on a move makes it wrong in uliGo alone"),
                RightIfNoWords if has_words => Disputed("IT marks a solution in WGo.js alone"),
                RightIfNoWords => Right,
                other => other,
            };
            true
        });
        // A plain mark on the line leaves nothing to dispute, unless a variation leaves that line.
        let leaves = is_chosen[id]
            && own.iter().any(|it| it.0 == VARIATION)
            && inherited.is_some_and(Meaning::is_right);
        if inherited.is_some() && !leaves || own.iter().any(|mark| mark.0.verdict().is_some()) {
            own.retain(|mark| mark.0.verdict().is_some());
        }
        let is_wrong = says(own, Mark::Wrong).is_some() || inherited == Some(Eliminated);
        if let (Some((_, at)), true) = (says(own, Mark::Right), is_wrong) {
            *own = vec![(Disputed("this line is marked both right and wrong"), at)];
        }
        let plain = own
            .last()
            .map(|mark| mark.0)
            .filter(|meaning| meaning.verdict().is_some());
        above.push(plain.or(inherited));
    }
}
