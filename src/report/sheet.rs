//! One position, seen in several ways.

use super::output::Exhibit;
use super::svg::Figure;
use super::{Diagram, Tone, page};
use crate::board::{Bitboard, Board};
use crate::format::{SgfTree, sgf_point};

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

impl Exhibit for Sheet {
    /// The position, and then a node for each layer.
    fn sgf(&self) -> SgfTree {
        const HELD: f32 = 0.25;
        let mut sgf = SgfTree::from_board(&self.board);
        let details: Vec<_> = self.details.iter().map(|(_, text)| text.as_str()).collect();
        sgf.push(SgfTree::ROOT, "GN", &self.title);
        sgf.push(SgfTree::ROOT, "C", details.join("\n"));
        let mut node = SgfTree::ROOT;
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
        sgf
    }

    fn page(&self) -> page::Entry {
        let mut entry = page::Entry::new(&self.title, &self.board);
        self.layers.iter().for_each(|layer| entry.add_layer(layer));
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
