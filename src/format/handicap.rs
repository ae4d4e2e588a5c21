//! Handicaps that a record gives only as a number.

use super::error::{Flaw, Place, Repairs};
use super::setup;
use super::sgf::{Property, SgfTree, sgf_point};
use crate::board::{Bitboard, Size, handicap};

pub fn stones(size: Size, count: usize, at: Place) -> Result<Bitboard, Flaw> {
    handicap::fixed(size, count).ok_or_else(|| {
        let cause = format!("a handicap of {count} has no fixed place on {size}");
        Flaw::new(at, cause + ", and the record does not give its stones")
    })
}

/// Sets up the fixed handicap if `HA` counts stones that are neither set up nor played.
pub fn add_missing_stones(tree: &mut SgfTree, repairs: &mut Repairs) -> Result<(), Flaw> {
    let line = || tree.main_line().flat_map(|id| tree.properties(id));
    let stated = (line().take_while(|property| !property.is_move()))
        .find(|property| property.name == "HA")
        .and_then(|property| Some((property.value.trim().parse().ok()?, property.at)));
    let Some((count @ 2.., at)) = stated else {
        return Ok(());
    };
    let first = line().find(|property| property.is_move() || property.adds_stone());
    if first.is_some_and(|first| first.name != "W") {
        return Ok(());
    }
    let names_nobody = first.is_none() && line().all(|property| property.name != "PL");
    let size = setup::size(tree)?;
    let mut placed = stones(size, count, at)?;
    if count == 3 {
        // Servers differ in the corner that they leave empty.
        let other = stones(size, 2, at)? | (stones(size, 4, at)? - placed);
        let point = |property: &Property| setup::played(property, size).ok()?.1.point();
        let mut points = line()
            .filter(|property| property.is_move())
            .filter_map(point);
        match points.find(|&point| placed.contains(point) != other.contains(point)) {
            Some(point) if placed.contains(point) => placed = other,
            Some(_) => {}
            None => repairs.add(
                at,
                "HA[3] gives no stones: the third was put in the upper left corner",
            ),
        }
    }
    if names_nobody {
        tree.push_at(SgfTree::ROOT, "PL", "W", at);
    }
    for stone in placed {
        tree.push_at(SgfTree::ROOT, "AB", sgf_point(stone), at);
    }
    Ok(())
}
