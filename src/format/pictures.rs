//! The diagrams of a picture or a PDF, as problems.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use super::diagram::place_part;
use super::error::{Flaw, Place, Repairs};
use super::item::Item;
use super::sgf::SgfTree;
use super::terms::write_unsure;
use crate::board::{Bitboard, Board, Point, Size};
use crate::picture::{Diagram, Document, FILE_BYTES, Fault, Page, is_picture};

const SIDES: [&str; 4] = ["left", "right", "top", "bottom"];

/// Reads a page at a time.
pub(super) struct Pictures {
    document: Document,
    /// The file's name without its folders.
    title: String,
    pages_read: usize,
    /// Those of the last page that are not handed out yet, each with its number on the page.
    diagrams: VecDeque<(usize, Diagram)>,
}

impl Pictures {
    pub fn starts_here(input: &mut impl BufRead) -> bool {
        super::READS_PICTURES && input.fill_buf().is_ok_and(is_picture)
    }

    pub fn open(input: &mut impl BufRead, file: &str) -> Result<Pictures, Flaw> {
        let (mut bytes, title) = (Vec::new(), std::path::Path::new(file).file_name());
        let read = input.take(FILE_BYTES + 1).read_to_end(&mut bytes);
        let document = (read.map_err(|error| format!("cannot read: {error}")))
            .and_then(|_| Document::open(bytes).map_err(|fault| fault.to_string()));
        let pictures = |document| Pictures {
            document,
            title: title.unwrap_or_default().to_string_lossy().into(),
            pages_read: 0,
            diagrams: VecDeque::new(),
        };
        document
            .map(pictures)
            .map_err(|cause| Flaw::new(Place::NONE, cause))
    }

    pub fn next(&mut self, repairs: &mut Repairs) -> Option<Result<Item, Flaw>> {
        let pages = self.document.pages();
        while self.diagrams.is_empty() && self.pages_read < pages.unwrap_or(1) {
            self.pages_read += 1;
            let told = |fault: Fault| match pages {
                Some(_) => format!("page {}: {fault}", self.pages_read),
                None => fault.to_string(),
            };
            let page = self.document.page(self.pages_read - 1);
            self.diagrams
                .extend((1..).zip(page.iter().flat_map(Page::diagrams)));
            if let Some(fault) = page.map_or_else(Some, |page| page.fault) {
                return Some(Err(Flaw::new(Place::NONE, told(fault))));
            }
        }
        let (number, diagram) = self.diagrams.pop_front()?;
        let page = pages.map(|_| self.pages_read);
        let place = place_in_words(page, number);
        Some(match transcribe(&diagram) {
            Ok((mut tree, doubts)) => {
                doubts
                    .iter()
                    .for_each(|it| repairs.add(Place::NONE, format!("{place}: {it}")));
                if pages.is_some() {
                    tree.push(SgfTree::ROOT, "GN", format!("{}, {place}", self.title));
                }
                Ok(Item::new(tree, 0, Place::NONE))
            }
            Err(cause) => Err(Flaw::new(Place::NONE, format!("{place}: {cause}"))),
        })
    }
}

/// Both count from 1.
pub fn place_in_words(page: Option<usize>, diagram: usize) -> String {
    let page = page.map(|it| format!("page {it}, "));
    format!("{}diagram {diagram}", page.unwrap_or_default())
}

/// The diagram on its board, and what the user should check in it.
pub fn transcribe(diagram: &Diagram) -> Result<(SgfTree, Vec<String>), String> {
    let (lines, edges) = (
        [diagram.columns, diagram.rows()],
        diagram.sides.map(|it| it.is_edge),
    );
    let (size, mut corner) = place_part(lines, [[edges[0], edges[1]], [edges[2], edges[3]]], None)?;
    let mut doubts = Vec::new();
    let mut is_doubted = diagram.sides.map(|it| it.is_unsure);
    for side in (0..4).filter(|&it| is_doubted[it]) {
        let taken = if edges[side] {
            "the edge of the board"
        } else {
            "cut, with no stones beyond it"
        };
        doubts.push(format!(
            "its {} side is unclear, and was taken to be {taken}",
            SIDES[side]
        ));
    }
    for axis in (0..2).filter(|axis| !edges[2 * axis] && !edges[2 * axis + 1]) {
        let sides = format!(
            "it shows no {} or {} edge",
            SIDES[2 * axis],
            SIDES[2 * axis + 1]
        );
        match diagram.lines_before(axis).filter(|_| size == Size::FULL) {
            Some(before) => {
                corner[axis] = before;
                doubts.push(format!("{sides}, and was placed by its star points"));
            }
            None => {
                is_doubted[2 * axis..][..2].fill(true);
                doubts.push(format!("{sides}, and was put midway between them"));
            }
        }
    }

    let (mut board, mut unclear, mut unsure) = (Board::new(size), Bitboard::EMPTY, Bitboard::EMPTY);
    for (index, seen) in diagram.points.iter().enumerate() {
        let (x, y) = (index % lines[0], index / lines[0]);
        let point = Point::new(corner[0] + x, corner[1] + y);
        let is_on = [x == 0, x + 1 == lines[0], y == 0, y + 1 == lines[1]];
        board.set(point, seen.stone);
        if seen.is_unsure {
            unclear.insert(point);
        } else if (0..4).any(|side| is_on[side] && is_doubted[side]) {
            unsure.insert(point);
        }
    }
    if !unclear.is_empty() {
        doubts.push(format!(
            "{} may have been misread",
            size.vertices(unclear).join(" ")
        ));
    }
    // A diagram of numbered moves still shows the stones that they capture, which are the fewer.
    let shown = board;
    while let Some(string) = board.breathless_strings().min_by_key(|it| it.len()) {
        string.iter().for_each(|point| board.set(point, None));
    }
    let captured = shown.occupied() - board.occupied();
    if !captured.is_empty() {
        let stones = size.vertices(captured).join(" ");
        doubts.push(format!(
            "{stones} had no liberties, and so came off the board"
        ));
    }

    let mut tree = SgfTree::from_board(&board);
    tree.push_text(SgfTree::ROOT, "C", &diagram.caption);
    write_unsure(&mut tree, SgfTree::ROOT, unclear | unsure | captured);
    Ok((tree, doubts))
}
