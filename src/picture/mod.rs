//! From pixels to diagrams.
//!
//! `seeds` finds shapes that may be a grid's cells, and `lattice` grows a grid from each, asking the
//! network in `point` where its points are. `diagram` then reads what stands on them, and `edges`
//! where the board ends.

mod captions;
mod diagram;
mod document;
mod edges;
mod lattice;
mod order;
mod pdf;
mod point;
mod pyramid;
mod seeds;
#[cfg(all(test, feature = "train"))]
mod tests;

pub use diagram::Diagram;
pub use document::{Document, FILE_BYTES, Fault, is_picture};
#[cfg(feature = "train")]
pub use pdf::render;
pub use pyramid::Pyramid;

use hayro::kurbo::Point;

use lattice::Lattice;

/// A picture, or one page of a PDF.
pub struct Page {
    pub pyramid: Pyramid,
    /// Why a part of it is missing. The rest can be read.
    pub fault: Option<Fault>,
    text: Vec<captions::Letter>,
}

impl Page {
    fn new(image: image::GrayImage, text: Vec<captions::Letter>) -> Page {
        let pyramid = Pyramid::new(image);
        Page {
            pyramid,
            fault: None,
            text,
        }
    }

    /// Those that have stones, in reading order.
    pub fn diagrams(&self) -> Vec<Diagram> {
        let mut diagrams: Vec<Diagram> = Vec::new();
        // Grids that came to nothing, which would else be grown again from each of their cells.
        let mut failed: Vec<Lattice> = Vec::new();
        for seed in seeds::seeds(&self.pyramid) {
            let spot = seed * Point::ZERO;
            if diagrams.iter().any(|it| it.covers(spot)) || failed.iter().any(|it| it.has(seed)) {
                continue;
            }
            let Some(lattice) = Lattice::grow(&self.pyramid, seed) else {
                continue;
            };
            let found = Diagram::read(&self.pyramid, &lattice).filter(|new| {
                (diagrams.iter())
                    .all(|old| !old.overlaps(new) || old.points.len() < new.points.len())
            });
            match found {
                Some(new) => {
                    diagrams.retain(|old| !old.overlaps(&new));
                    diagrams.push(new);
                }
                None => failed.push(lattice),
            }
        }
        captions::attach(&self.text, &mut diagrams);
        diagrams.retain(Diagram::has_stones);
        order::sort(&mut diagrams);
        diagrams
    }

    /// The diagram whose outermost lines meet near these pixels, clockwise from the top left.
    #[cfg(any(feature = "web", test))]
    pub fn diagram_within(&self, corners: [[f32; 2]; 4]) -> Option<Diagram> {
        Diagram::read(&self.pyramid, &Lattice::within(&self.pyramid, corners)?)
    }
}
