//! The rows and edges of a diagram, and where on a board they lie.

use crate::board::Colour::{self, Black, White};
use crate::board::{Point, Size};
use crate::format::error::{Flaw, Place};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Empty,
    /// With the SGF name of any mark on it.
    Stone(Colour, Option<&'static str>),
    Mark(&'static str),
    Letter(char),
    Move(usize),
}

/// A cell, with its point on the board and its place in the file.
pub type Placed = (Point, Cell, Place);

fn cell(symbol: char) -> Option<Cell> {
    // The stones of both colours, and then the empty point, under each mark.
    for (symbols, mark) in [("BWC", "CR"), ("#@S", "SQ"), ("YQT", "TR"), ("ZPM", "MA")] {
        if let Some(place) = symbols.find(symbol) {
            let stone = |&colour| Cell::Stone(colour, Some(mark));
            return Some(Colour::BOTH.get(place).map_or(Cell::Mark(mark), stone));
        }
    }
    Some(match symbol {
        '.' | ',' | '+' | '*' | '?' | '·' => Cell::Empty,
        'X' | '●' => Cell::Stone(Black, None),
        'O' | '○' => Cell::Stone(White, None),
        'a'..='z' => Cell::Letter(symbol),
        '0' => Cell::Move(10),
        _ => Cell::Move(symbol.to_digit(10)? as usize),
    })
}

pub fn is_symbol(symbol: char) -> bool {
    cell(symbol).is_some()
}

pub fn is_edge(line: &str) -> bool {
    let is_dash = |c| "-–—=─".contains(c);
    line.contains(is_dash)
        && line
            .chars()
            .all(|c| is_dash(c) || "+|_┌┐└┘".contains(c) || c.is_whitespace())
}

/// Whether the text after `$$` is a row or an edge, and not a title. A row with a slip in it counts.
pub fn is_drawing(line: &str) -> bool {
    let symbols = || line.split_whitespace();
    let count = symbols().count();
    let is_spaced_out = count > 2 && symbols().all(|symbol| symbol.chars().count() == 1);
    let is_column_letters = is_spaced_out && symbols().collect::<String>().starts_with("ABC");
    let is_packed = count == 1
        && (line.matches('.').count() > 1 || line.trim().chars().all(|c| "XO.,".contains(c)));
    is_edge(line)
        || line.trim().starts_with('|')
        || line.ends_with('|')
        || symbols()
            .filter(|&symbol| symbol == "." || symbol == "|")
            .count()
            > 1
        || (is_spaced_out && !is_column_letters)
        || is_packed
}

/// The number of points in a row, unless it has a symbol that is none.
pub fn width(line: &str) -> Option<usize> {
    let mut symbols = line
        .chars()
        .filter(|&c| !c.is_whitespace() && !"|_".contains(c));
    symbols.try_fold(0, |count, symbol| is_symbol(symbol).then_some(count + 1))
}

fn has_stone(cells: &[(Cell, Place)]) -> bool {
    cells.iter().any(|it| matches!(it.0, Cell::Stone(..)))
}

pub const SIDE_BY_SIDE: &str = "there are diagrams side by side here: put one below the other";

#[derive(Default)]
pub struct Grid {
    pub(super) rows: Vec<Vec<(Cell, Place)>>,
    /// Whether the left and right edges are drawn, and the top and bottom ones.
    pub(super) sides: [bool; 2],
    pub(super) ends: [bool; 2],
    /// Where its top left point is on a full board, if its coordinates say.
    pub(super) corner: Option<(usize, usize)>,
}

impl Grid {
    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn is_closed(&self) -> bool {
        self.ends[1]
    }

    pub fn add_line(&mut self, line: &str, start: Place) -> Result<(), Flaw> {
        if is_edge(line) {
            self.ends[usize::from(self.has_rows())] = true;
            return Ok(());
        }
        let refuse = |cause: &str| Err(Flaw::new(start, cause));
        let symbols = (start.column..=u32::MAX)
            .zip(line.chars())
            .filter(|&(_, c)| !c.is_whitespace() && c != '_');
        let symbols: Vec<_> = symbols.take(2 * Size::MAX).collect();
        let is_bar = |&(_, symbol): &(u32, char)| matches!(symbol, '|' | '-');
        // Row numbers may stand outside the edges.
        let is_margin =
            |part: &[(u32, char)]| part.len() <= 2 && part.iter().all(|(_, c)| c.is_ascii_digit());
        let left = symbols
            .iter()
            .position(is_bar)
            .filter(|&bar| is_margin(&symbols[..bar]));
        let inner = &symbols[left.map_or(0, |bar| bar + 1)..];
        let right = inner
            .iter()
            .rposition(is_bar)
            .filter(|&bar| is_margin(&inner[bar + 1..]));
        let inner = &inner[..right.unwrap_or(inner.len())];
        if inner.is_empty() {
            return Ok(());
        }
        let is_divider =
            |pair: &[(u32, char)]| pair[0].1 == '|' || pair[0].1 == '$' && pair[1].1 == '$';
        if inner.windows(2).any(is_divider) {
            return refuse(SIDE_BY_SIDE);
        }
        if inner.len() > Size::MAX || self.rows.len() == Size::MAX {
            return refuse("the diagram is larger than the largest board size, 19x19");
        }
        let row = inner.iter().map(|&(column, symbol)| {
            let at = Place { column, ..start };
            let unknown = || Flaw::new(at, format!("'{symbol}' is not a symbol of a diagram"));
            Ok((cell(symbol).ok_or_else(unknown)?, at))
        });
        let row = row.collect::<Result<Vec<_>, Flaw>>()?;
        let sides = [left.is_some(), right.is_some()];
        let (this, first) = (row.len(), self.rows.first().map_or(row.len(), Vec::len));
        if this != first {
            return refuse(&format!(
                "this row has {this} points, but the first row has {first}"
            ));
        }
        self.sides = [0, 1].map(|side| self.sides[side] || sides[side]);
        self.rows.push(row);
        Ok(())
    }

    /// In a diagram with no stones, makes stones of the letters `x` and `o`, and says if it did.
    pub fn raise_stones(&mut self) -> bool {
        let (is_bare, mut raised) = (!self.rows.iter().any(|row| has_stone(row)), false);
        for (cell, _) in self.rows.iter_mut().flatten().filter(|_| is_bare) {
            if let Cell::Letter(letter @ ('x' | 'o')) = *cell {
                *cell = Cell::Stone(if letter == 'x' { Black } else { White }, None);
                raised = true;
            }
        }
        raised
    }

    /// A mark on every stone of a colour is only the way that the colour is drawn.
    pub fn unmark_whole_colours(&mut self) {
        for colour in Colour::BOTH {
            let plain = Cell::Stone(colour, None);
            let is_drawn_so = self.rows.iter().flatten().all(|it| it.0 != plain);
            let is_own = |cell| is_drawn_so && matches!(cell, Cell::Stone(own, _) if own == colour);
            (self.rows.iter_mut().flatten().filter(|it| is_own(it.0))).for_each(|it| it.0 = plain);
        }
    }

    /// Whether every row has a wide gap in the same place, with stones on both sides of it.
    pub(super) fn is_divided(&self) -> bool {
        let is_wide = |row: &[(Cell, Place)], x: usize| {
            let step = |x: usize| row[x].1.column - row[x - 1].1.column;
            (1..row.len()).any(|other| step(other) < step(x))
        };
        (1..self.rows[0].len()).any(|x| {
            self.rows.iter().all(|row| is_wide(row, x))
                && self.rows.iter().any(|row| has_stone(&row[..x]))
                && self.rows.iter().any(|row| has_stone(&row[x..]))
        })
    }

    /// The board, and each cell's point on it.
    pub fn place(&self, stated: Option<usize>) -> Result<(Size, Vec<Placed>), String> {
        let (columns, rows) = (self.rows[0].len(), self.rows.len());
        if self.is_divided() {
            return Err(SIDE_BY_SIDE.into());
        }
        let placed = place_part([columns, rows], [self.sides, self.ends], stated)?;
        let (size, [left, top]) = (self.corner).map_or(placed, |it| (Size::FULL, it.into()));
        let cells = self.rows.iter().enumerate().flat_map(|(y, row)| {
            let placed = move |(x, &(cell, at))| (Point::new(left + x, top + y), cell, at);
            row.iter().enumerate().map(placed)
        });
        Ok((size, cells.collect()))
    }
}

/// The board for a part of so many columns and rows, and the lines to its left and above it. It
/// touches the edges that it draws, and is otherwise in the middle.
pub fn place_part(
    [columns, rows]: [usize; 2],
    [sides, ends]: [[bool; 2]; 2],
    stated: Option<usize>,
) -> Result<(Size, [usize; 2]), String> {
    let bounded = |edges, length| (edges == [true; 2]).then_some(length);
    let (width, height) = (bounded(sides, columns), bounded(ends, rows));
    let open = |other: Option<usize>, drawn| {
        stated
            .or(other.filter(|&side| side >= drawn))
            .unwrap_or(Size::MAX)
    };
    let (width, height) = (
        width.unwrap_or(open(height, columns)),
        height.unwrap_or(open(width, rows)),
    );
    let size = Size::new(width, height)
        .ok_or(format!("{width}x{height} is not a board size from 2 to 19"))?;
    if columns > width || rows > height {
        return Err(format!(
            "a diagram of {columns}x{rows} points does not fit on a {size} board"
        ));
    }
    let offset = |edges: [bool; 2], spare| match edges {
        [true, _] => 0,
        [false, true] => spare,
        [false, false] => spare / 2,
    };
    Ok((
        size,
        [offset(sides, width - columns), offset(ends, height - rows)],
    ))
}
