//! Where on a board a grid lies that draws no edges.

use super::grid::{Cell, Grid, SIDE_BY_SIDE};
use crate::board::{Colour, Size};

const SIDES: [&str; 4] = ["left", "right", "top", "bottom"];

/// Takes the edges from the first column's letter and the rows' numbers, or else from the
/// stones. If that is a guess, it says which.
pub fn find_edges(
    grid: &mut Grid,
    column: Option<usize>,
    numbers: &[usize],
) -> Result<Option<String>, String> {
    if grid.is_divided() {
        return Err(SIDE_BY_SIDE.into());
    }
    let (columns, rows) = (grid.rows[0].len(), grid.rows.len());
    let counts_down = numbers.is_sorted_by(|&above, below| below.checked_add(1) == Some(above));
    let is_counted = numbers.len() == rows && counts_down;
    let is_drawn = grid.sides.contains(&true) || grid.ends.contains(&true);
    let is_whole = columns == rows
        && match (column, is_counted) {
            (_, true) => column.unwrap_or(0) == 0 && numbers[0] == rows && rows >= 9,
            _ => !is_drawn && [9, 13, 19].contains(&rows),
        };
    if is_whole {
        (grid.sides, grid.ends) = ([true; 2], [true; 2]);
    } else if let (Some(left), true) = (column, is_counted)
        && (grid.sides, grid.ends) != ([true; 2], [true; 2])
    {
        let top = (Size::MAX.checked_sub(numbers[0]))
            .filter(|top| top + rows <= Size::MAX && left + columns <= Size::MAX)
            .ok_or("the grid's numbers and letters do not fit a 19x19 board")?;
        grid.corner = Some((left, top));
    } else if !is_drawn {
        let edges = unwalled_sides(grid)?;
        (grid.sides, grid.ends) = ([edges[0], edges[1]], [edges[2], edges[3]]);
        let names =
            Vec::from_iter((0..4).filter(|&it| edges[it]).map(|it| SIDES[it])).join(" and ");
        return Ok(Some(match names.is_empty() {
            true => "the grid draws no edges, and was put in the middle of the board".into(),
            false => format!("the grid draws no edges: the board was taken to end at its {names}"),
        }));
    }
    Ok(None)
}

/// The sides on which the enclosed colour has no wall.
fn unwalled_sides(grid: &Grid) -> Result<[bool; 4], String> {
    let [black, white] = Colour::BOTH.map(|colour| walled_shares(grid, colour));
    let total = |shares: [f32; 4]| shares.iter().sum::<f32>();
    let edges = [white, black][usize::from(total(black) > total(white))].map(|it| it <= 0.5);
    if total(black) == total(white) || edges[0] && edges[1] || edges[2] && edges[3] {
        return Err("cannot tell where the board ends: draw the grid's edges with | and -".into());
    }
    Ok(edges)
}

/// For each side, the share of the lines through this colour that meet the other colour first.
fn walled_shares(grid: &Grid, colour: Colour) -> [f32; 4] {
    let stone = |x: usize, y: usize| match grid.rows[y][x].0 {
        Cell::Stone(colour, _) => Some(colour),
        _ => None,
    };
    let (columns, rows) = (grid.rows[0].len(), grid.rows.len());
    let across: Vec<Vec<_>> = (0..rows)
        .map(|y| (0..columns).filter_map(|x| stone(x, y)).collect())
        .collect();
    let down: Vec<Vec<_>> = (0..columns)
        .map(|x| (0..rows).filter_map(|y| stone(x, y)).collect())
        .collect();
    let share = |lines: &[Vec<Colour>], outermost: fn(&[Colour]) -> Option<&Colour>| {
        let through = || lines.iter().filter(|line| line.contains(&colour));
        let walled = through().filter(|line| outermost(line) != Some(&colour));
        walled.count() as f32 / through().count().max(1) as f32
    };
    [
        share(&across, <[_]>::first),
        share(&across, <[_]>::last),
        share(&down, <[_]>::first),
        share(&down, <[_]>::last),
    ]
}
