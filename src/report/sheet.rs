//! One position, seen in several ways.

use super::output::Exhibit;
use super::svg::Figure;
use super::{Diagram, Tone, page};
use crate::board::{Bitboard, Board};
use crate::format::{Record, SgfTree, sgf_point};
use crate::problem::tree::Tree;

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
                    sgf.push(
                        node,
                        if marks.shade > 0.0 { "TB" } else { "TW" },
                        sgf_point(point),
                    );
                }
            }
        }
    }

    fn details_in_words(&self) -> String {
        let details: Vec<_> = self.details.iter().map(|(_, text)| text.as_str()).collect();
        details.join("\n")
    }
}

impl Exhibit for Sheet {
    fn sgf(&self) -> SgfTree {
        let mut sgf = SgfTree::from_board(&self.board);
        sgf.push(SgfTree::ROOT, "GN", &self.title);
        self.annotate(&mut sgf, SgfTree::ROOT);
        sgf
    }

    /// A variation without moves, unless an earlier run has added the same.
    fn sgf_in_place(&self, record: &Record) -> SgfTree {
        let mut sgf = record.sgf.clone();
        if !sgf.mentions(&self.details_in_words()) {
            let node = sgf.add_child(record.variations.node(Tree::ROOT).source);
            self.annotate(&mut sgf, node);
        }
        sgf
    }

    fn page(&self) -> page::Entry {
        let mut entry = page::Entry::new(&self.title, &self.board);
        for layer in &self.layers {
            entry.add_layer(&layer.name, &layer.diagram, &layer.legend);
        }
        for (points, text) in &self.details {
            entry.add_detail(*points, text);
        }
        entry
    }

    fn figures(&self) -> Vec<Figure> {
        let figure = |layer: &Layer| Figure {
            diagram: layer.diagram.clone(),
            title: format!("{}: {}", self.title, layer.name),
            caption: layer.legend.clone(),
        };
        self.layers.iter().map(figure).collect()
    }
}
