//! BesoGo's marks: a goal `G` on the position, and the group's status `S` at the end of each line.
//! A move is right if it keeps the best status that the side to play can force.

use super::signs::{Cue, Meaning};
use crate::board::Colour;
use crate::format::error::Place;
use crate::format::sgf::SgfTree;
use crate::problem::tree::Tree;

/// How good a status is for the side to play: its kind, and then the terms of a ko.
type Worth = (i8, i64);

const FAILURE: Worth = (0, 0);

pub(super) fn add_marks(
    tree: &Tree,
    sgf: &SgfTree,
    sources: &[Vec<usize>],
    to_play: Colour,
    marks: &mut [Vec<Cue>],
) {
    let mut above = std::iter::successors(Some(tree.node(Tree::ROOT).source), |&id| sgf.parent(id));
    let kills = match above.find_map(|id| sgf.get(id, "G")).map(str::trim) {
        Some(goal) if goal.eq_ignore_ascii_case("kill") => true,
        Some(goal) if goal.eq_ignore_ascii_case("live") => false,
        _ => return,
    };
    let stated = |id: usize| -> Option<(Worth, Place)> {
        let status = sources[id]
            .iter()
            .rev()
            .find_map(|&source| sgf.named(source, "S").next())?;
        Some((worth(&status.value, kills)?, status.at))
    };
    let Some((_, first_status)) = (0..tree.len()).find_map(stated) else {
        return;
    };
    let mut values: Vec<Option<Worth>> = vec![None; tree.len()];
    for id in (0..tree.len()).rev() {
        let node = tree.node(id);
        let below = node.children.iter().filter_map(|&child| values[child]);
        let is_players_turn = node.played.is_none_or(|(colour, _)| colour != to_play);
        let best = if is_players_turn {
            below.max()
        } else {
            below.min()
        };
        values[id] = stated(id).map(|(worth, _)| worth).or(best);
    }
    let mut has_failed = vec![false; tree.len()];
    for id in 1..tree.len() {
        let node = tree.node(id);
        let parent = node.parent.unwrap_or(Tree::ROOT);
        let gives_way =
            values[id].is_some_and(|value| value == FAILURE || Some(value) < values[parent]);
        has_failed[id] = has_failed[parent] || gives_way;
        let meaning = match () {
            _ if gives_way => Meaning::Wrong,
            _ if has_failed[id] || !node.children.is_empty() => continue,
            _ if values[id].is_some() => Meaning::Right,
            _ => Meaning::Disputed("BesoGo gives no status to a line that joins another"),
        };
        marks[id].push((meaning, stated(id).map_or(first_status, |(_, at)| at)));
    }
}

/// From `DEAD`, `KO`, `KO+2`, `KO-`, `SEKI` or `ALIVE`. A `+` favours the side to play.
fn worth(status: &str, kills: bool) -> Option<Worth> {
    let status = status.rsplit('/').next()?.trim().to_ascii_uppercase();
    let kind = ["ALIVE", "SEKI", "KO", "DEAD"]
        .iter()
        .position(|name| status.contains(name))? as i8;
    let terms = status.split_once("KO").map_or(0, |(_, terms)| match terms {
        "-" => -1,
        _ => terms.parse::<i32>().map_or(1, i64::from),
    });
    Some((if kills { kind } else { 3 - kind }, terms))
}
