//! Text diagrams in the `$$` notation of Sensei's Library, and bare grids.

pub mod bare;
mod edges;
mod grid;

use super::error::{Flaw, Place, Repairs};
use super::game::force;
use super::item::Item;
use super::phrases::sides_to_play;
use super::sgf::{SgfTree, sgf_point};
use super::source::Source;
use crate::board::{Board, Colour, Move, Point};
pub(super) use grid::place_part;
use grid::{Cell, Grid, Placed, is_drawing, is_edge, width};

const LONGEST_TITLE: usize = 1000;

/// The offset after the `$$` that opens the line at `ahead`, behind any quoting or forum tag.
fn after_dollars(source: &mut Source, ahead: usize) -> Option<usize> {
    let is_margin = |byte| matches!(byte, b' ' | b'\t' | b'>');
    let mut at = (ahead..ahead + 80).find(|&i| !source.peek(i).is_some_and(is_margin))?;
    if source.has_at(at, "[go]") {
        at += "[go]".len();
    }
    source.has_at(at, "$$").then_some(at + 2)
}

pub fn starts_here(source: &mut Source) -> bool {
    after_dollars(source, 0).is_some()
}

/// Whether a diagram's first line, with its colour, starts here after other text.
pub fn starts_within_line(source: &mut Source) -> bool {
    if !source.has_at(0, "$$B") && !source.has_at(0, "$$W") {
        return false;
    }
    let end = (0..LONGEST_TITLE).find(|&at| source.peek(at) == Some(b'\n'));
    end.is_some_and(|end| after_dollars(source, end + 1).is_some())
}

/// What the first line says: `$$Wc13m31 Title`.
#[derive(Default)]
struct Header {
    first: Option<Colour>,
    size: Option<usize>,
    title: String,
}

impl Header {
    fn add_line(&mut self, line: &str) {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let title = if self.add_options(word).is_some() {
            rest
        } else {
            line
        };
        self.title = format!("{} {}", self.title, title.trim()).trim().into();
    }

    fn add_options(&mut self, word: &str) -> Option<()> {
        let (first, options) = match word.split_at_checked(1) {
            Some(("B" | "b", options)) => (Some(Colour::Black), options),
            Some(("W" | "w", options)) => (Some(Colour::White), options),
            _ => (None, word),
        };
        let options = options.replacen('c', "", 1);
        let (size, first_number) = options.split_once('m').unwrap_or((&options, ""));
        let mut digits = size.bytes().chain(first_number.bytes());
        digits.all(|byte| byte.is_ascii_digit()).then(|| {
            self.first = first.or(self.first);
            self.size = size.parse().ok().or(self.size);
        })
    }
}

/// What follows the `$$` of the next two lines after `ahead` that have anything to show.
fn lines_after(source: &mut Source, mut ahead: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for _ in 0..2 {
        ahead = source.past_blanks(ahead);
        let text = after_dollars(source, ahead);
        let Some((line, next)) = text.and_then(|text| source.line_at(text)) else {
            break;
        };
        lines.push(line.trim_end().into());
        ahead = next;
    }
    lines
}

/// Whether a line that looks like a row is a title or a caption, going by the lines around it.
fn is_words(line: &str, grid: &Grid, after: &[String]) -> bool {
    let has_bar = line.trim_start().starts_with('|') || line.ends_with('|');
    if is_edge(line) || has_bar {
        return false;
    }
    let is_row = |line: &String| is_drawing(line) && !is_edge(line);
    let first_word = line.split(char::is_whitespace).next().unwrap_or_default();
    let is_indented = after
        .first()
        .is_some_and(|next| next.starts_with(char::is_whitespace));
    let has_options = !first_word.is_empty() && Header::default().add_options(first_word).is_some();
    let is_above_edge = matches!(after, [edge, row] if is_edge(edge) && is_row(row) && !row.starts_with(['B', 'W']));
    let is_dotted = line.split_whitespace().filter(|&it| it == ".").count() > 1;
    let below = || width(after.first().filter(|next| is_row(next))?);
    let neighbour = grid.rows.first().map(Vec::len).or_else(below);
    // A row of good symbols that is too short is a slip.
    let may_be_words = !is_dotted && width(line).is_none();
    let count = line.chars().filter(|c| !c.is_whitespace()).count();
    (has_options && is_indented)
        || (is_above_edge && !grid.has_rows() && grid.ends == [false; 2])
        || (may_be_words
            && grid.ends == [false; 2]
            && neighbour.is_some_and(|points| points != count))
}

/// Reads the diagram at the cursor; `None` if its lines draw nothing.
pub fn read(source: &mut Source) -> Option<Result<Item, Flaw>> {
    let start = source.place();
    let (mut header, mut grid) = (Header::default(), Grid::default());
    let mut flaw = None;
    let mut double_spaced = None;
    while let Some(text) = after_dollars(source, 0) {
        let end = source.span(text, |byte| !matches!(byte, b'\n' | b'\r'));
        let line = source.ahead(end)[text..]
            .trim_end()
            .trim_end_matches("[/go]")
            .to_owned();
        let is_link_or_arrow = line.trim_start().starts_with(['[', '{']);
        let is_gap = line.chars().all(|c| c == '_' || c.is_whitespace());
        let draws = !is_link_or_arrow
            && !is_gap
            && is_drawing(&line)
            && !is_words(&line, &grid, &lines_after(source, end));
        if !is_link_or_arrow && (grid.is_closed() || !draws && grid.has_rows() && !line.is_empty())
        {
            break;
        }
        source.advance(text);
        if draws {
            flaw = flaw.or(grid.add_line(&line, source.place()).err());
        } else if !is_link_or_arrow && !is_gap && header.title.len() < LONGEST_TITLE {
            header.add_line(&line);
        }
        source.skip_row(&mut double_spaced);
    }
    match source.failure.take().or(flaw) {
        Some(flaw) => Some(Err(flaw)),
        None => (grid.has_rows()).then(|| game_tree(&header, grid, start, &mut source.repairs)),
    }
}

fn game_tree(
    header: &Header,
    mut grid: Grid,
    at: Place,
    repairs: &mut Repairs,
) -> Result<Item, Flaw> {
    if grid.raise_stones() {
        repairs.add(at, "x and o were read as black and white stones");
    }
    let (size, cells) = grid
        .place(header.size)
        .map_err(|cause| Flaw::new(at, cause))?;
    let mut board = Board::new(size);
    for &(point, cell, _) in &cells {
        if let Cell::Stone(colour, _) = cell {
            board.set(point, Some(colour));
        }
    }
    let titled = sides_to_play(&header.title).first().copied();
    let mut moves = numbered_moves(&cells, header.first.or(titled), repairs)?;
    let mut to_play = header.first;
    // The letter gives the colour of move 1, and is often left as a template had it.
    if let (Some(lettered), Some(titled)) = (header.first, titled)
        && lettered != titled
        && moves.last().is_none_or(|&(last, _)| last != titled)
    {
        let cause = format!("the title was followed, not $${}", lettered.letter());
        repairs.add(
            at,
            format!("{cause}: {titled} plays, after any numbered moves"),
        );
        for (colour, point) in moves.drain(..) {
            force(&mut board, colour, Move::Play(point))
                .map_err(|why| Flaw::new(at, why.to_string()))?;
        }
        to_play = Some(titled);
    }

    let (mut tree, root) = (SgfTree::from_board(&board), SgfTree::ROOT);
    to_play.inspect(|it| tree.push(root, "PL", it.letter()));
    tree.push_text(root, titled.map_or("GN", |_| "C"), &header.title);
    for (point, cell, at) in cells.iter().map(|it| (sgf_point(it.0), it.1, it.2)) {
        match cell {
            Cell::Stone(_, Some(mark)) | Cell::Mark(mark) => tree.push_at(root, mark, point, at),
            Cell::Letter(letter) => tree.push(root, "LB", format!("{point}:{letter}")),
            _ => {}
        }
    }
    tree.add_line(root, moves.iter().map(|it| (it.0, Move::Play(it.1))));
    Ok(Item::new(tree, 0, at))
}

/// The moves from 1 up to the first number that the diagram does not show.
fn numbered_moves(
    cells: &[Placed],
    first: Option<Colour>,
    repairs: &mut Repairs,
) -> Result<Vec<(Colour, Point)>, Flaw> {
    let mut numbered: Vec<_> = (cells.iter())
        .filter_map(|&(point, cell, at)| match cell {
            Cell::Move(number) => Some((number, at, point)),
            _ => None,
        })
        .collect();
    numbered.sort();
    let mut moves = Vec::new();
    let mut colour = first.unwrap_or(Colour::Black);
    for (number, at, point) in numbered {
        let expected = moves.len() + 1;
        if number < expected {
            return Err(Flaw::new(
                at,
                format!("move {number} is in the diagram twice"),
            ));
        }
        if number > expected {
            repairs.add(
                at,
                format!("move {expected} is not in the diagram, so the later moves were ignored"),
            );
            break;
        }
        moves.push((colour, point));
        colour = !colour;
    }
    Ok(moves)
}
