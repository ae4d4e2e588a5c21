//! One position, seen in several ways.

use super::output::Exhibit;
use super::svg::Figure;
use super::{Diagram, Tone, page};
use crate::board::{Bitboard, Board};
use crate::format::{Record, SgfTree, sgf_point};

/// A position with its analysis.
pub struct Sheet {
    pub title: String,
    pub board: Board,
    pub layers: Vec<Layer>,
    /// What there is to say about each of some sets of points.
    pub details: Vec<(Bitboard, String)>,
}

/// One way to see a position.
pub struct Layer {
    pub name: String,
    pub diagram: Diagram,
    pub legend: Vec<(Option<Tone>, String)>,
}

impl Sheet {
    /// Puts the details and the first layer on `node`, and each other layer on a new node below.
    fn annotate(&self, sgf: &mut SgfTree, mut node: usize) {
        const HELD: f32 = 0.25;
        sgf.push(node, "C", self.details_in_words());
        for (number, layer) in self.layers.iter().enumerate() {
            if number > 0 {
                node = sgf.add_child(node);
            }
            let legend: Vec<_> = layer.legend.iter().map(|(_, text)| text.as_str()).collect();
            sgf.push(node, "N", &layer.name);
            sgf.push(node, "C", legend.join("\n"));
            for (point, marks) in layer.diagram.marked() {
                if !marks.label.is_empty() {
                    sgf.push(node, "LB", format!("{}:{}", sgf_point(point), marks.label));
                } else if marks.shade.abs() >= HELD {
                    let owner = if marks.shade > 0.0 { "TB" } else { "TW" };
                    sgf.push(node, owner, sgf_point(point));
                }
            }
        }
    }

    fn details_in_words(&self) -> String {
        let details: Vec<_> = self.details.iter().map(|(_, text)| text.as_str()).collect();
        details.join("\n")
    }
}

/// A sheet, and the record that it is about.
pub struct InFile<'a>(pub Sheet, pub &'a Record);

impl Exhibit for InFile<'_> {
    fn sgf(&self) -> SgfTree {
        let mut sgf = SgfTree::from_board(&self.0.board);
        sgf.push(SgfTree::ROOT, "GN", &self.0.title);
        self.0.annotate(&mut sgf, SgfTree::ROOT);
        sgf
    }

    /// A variation without moves, unless an earlier run has added the same.
    fn sgf_in_place(&self) -> Option<SgfTree> {
        let mut sgf = self.1.sgf.clone();
        let words = self.0.details_in_words();
        if !(0..sgf.len()).any(|id| sgf.values(id, "C").any(|it| it.contains(&words))) {
            let node = sgf.add_child(self.1.variations.root().source);
            self.0.annotate(&mut sgf, node);
        }
        Some(sgf)
    }

    fn pages(&self) -> Vec<page::Entry> {
        let mut entry = page::Entry::new(&self.0.title, &self.0.board);
        self.0.layers.iter().for_each(|it| entry.add_layer(it));
        (self.0.details.iter()).for_each(|it| entry.add_detail(it.0, &it.1));
        vec![entry]
    }

    fn figures(&self) -> Vec<Figure> {
        let figure = |layer: &Layer| Figure {
            diagram: layer.diagram.clone(),
            title: format!("{}: {}", self.0.title, layer.name),
            caption: layer.legend.clone(),
        };
        self.0.layers.iter().map(figure).collect()
    }
}
