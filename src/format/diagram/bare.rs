//! A grid of points with no `$$`, as people type one and as programs print one.

use super::grid::{Grid, is_edge, is_symbol};
use super::{Header, edges, game_tree};
use crate::board::Size;
use crate::format::error::Flaw;
use crate::format::item::Item;
use crate::format::phrases::sides_to_play;
use crate::format::source::Source;

const EMPTY: &str = ".,+·";
const STONES: &str = "XOxo●○BW#@";

/// The number before a row, and the row with blanks in place of its numbers.
fn without_numbers(line: &str) -> (Option<usize>, String) {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    let is_number = !digits.is_empty() && rest.starts_with([' ', '\t', '|']);
    let row = if is_number { rest } else { text };
    // GNU Go writes more after the second number.
    let end = row.find(&format!(" {digits}")).filter(|_| is_number);
    let margin = " ".repeat(line.len() - row.len());
    let number = digits.parse().ok().filter(|_| is_number);
    (number, margin + row[..end.unwrap_or(row.len())].trim_end())
}

/// Whether a line is a row of points, maybe with a slip in it.
fn is_row(line: &str) -> bool {
    let (_, row) = without_numbers(line);
    let count = |test: fn(char) -> bool| {
        let symbols = row
            .chars()
            .filter(|&c| !c.is_whitespace() && !"|()".contains(c));
        symbols.filter(|&c| test(c)).count()
    };
    let (all, plain) = (
        count(|_| true),
        count(|c| EMPTY.contains(c) || STONES.contains(c)),
    );
    let is_spaced_out =
        (row.split_whitespace()).all(|it| it.trim_matches('|').chars().count() <= 1);
    let quarters = if is_spaced_out { 2 } else { 3 };
    all >= 3
        && 4 * plain >= quarters * all
        && count(|c| !is_symbol(c) && c != '_') <= 1
        && !is_edge(&row)
}

/// The first column that a line of column letters names.
fn first_column(line: &str) -> Option<usize> {
    let letters = String::from_iter(line.split_whitespace()).to_ascii_uppercase();
    let mut alphabets = ["ABCDEFGHJKLMNOPQRST", "ABCDEFGHIJKLMNOPQRS"].into_iter();
    alphabets.find_map(|alphabet| alphabet.find(&letters).filter(|_| letters.len() >= 3))
}

/// Whether a grid with stones starts `ahead` of the cursor.
pub fn starts_at(source: &mut Source, mut ahead: usize) -> bool {
    let (mut rows, mut has_stone, mut has_space) = (0, false, false);
    for number in 0..2 * Size::MAX {
        let Some((line, next)) = source.line_at(ahead) else {
            break;
        };
        if is_row(&line) {
            rows += 1;
            has_stone |= line.contains(|c| STONES.contains(c));
            has_space |= line.contains(|c| EMPTY.contains(c));
        } else {
            let is_margin =
                rows == 0 && number < 2 && (is_edge(&line) || first_column(&line).is_some());
            let is_spacing = number == 2 * rows - rows.min(1) && rows > 0 && line.trim().is_empty();
            if !is_margin && !is_spacing {
                break;
            }
        }
        if rows >= 2 && has_stone && has_space {
            return true;
        }
        ahead = next;
    }
    false
}

/// Reads the grid at the cursor. `title` is the line before it.
pub fn read(source: &mut Source, title: &str) -> Result<Item, Flaw> {
    let start = source.place();
    let (mut grid, mut flaw) = (Grid::default(), None);
    let (mut column, mut numbers, mut double_spaced) = (None, Vec::new(), None);
    while let Some((line, _)) = source.line_at(0) {
        let (number, row) = without_numbers(&line);
        if let Some(first) = first_column(&line) {
            column.get_or_insert(first);
            if grid.has_rows() {
                source.skip_line();
                break;
            }
        } else if !grid.is_closed() && (is_edge(&line) || is_row(&line)) {
            numbers.extend(number);
            // GNU Go puts the last move in brackets.
            let row = row.replace(['(', ')'], " ");
            flaw = flaw.or(grid.add_line(&row, source.place()).err());
        } else {
            break;
        }
        match grid.has_rows() {
            true => source.skip_row(&mut double_spaced),
            false => source.skip_line(),
        }
    }
    if let Some(flaw) = source.failure.take().or(flaw) {
        return Err(flaw);
    }
    if !grid.has_rows() {
        return Err(Flaw::new(start, "this grid has no rows"));
    }
    let (mut header, caption) = (Header::default(), caption(source));
    header.title = (caption.filter(|_| sides_to_play(title).is_empty())).unwrap_or(title.into());
    grid.raise_stones();
    grid.unmark_whole_colours();
    let guess =
        edges::find_edges(&mut grid, column, &numbers).map_err(|cause| Flaw::new(start, cause))?;
    guess.inspect(|it| source.repairs.add(start, it));
    game_tree(&header, grid, start, &mut source.repairs)
}

/// A line after the grid that says who plays, unless it is the title of the next.
fn caption(source: &mut Source) -> Option<String> {
    let ahead = source.past_blanks(0);
    let (line, next) = source.line_at(ahead)?;
    let next = source.past_blanks(next);
    (!sides_to_play(&line).is_empty() && !starts_at(source, next)).then(|| line.trim().into())
}
