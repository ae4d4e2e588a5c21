//! What the site asks of its reader of pictures. `web/src/pictures/protocol.ts` has the same types.

use serde::Deserialize;
use serde_json::json;

use crate::board::Colour;
use crate::format::pictures::{place_in_words, transcribe};
use crate::format::{SgfTree, UNSURE};
use crate::picture::{Diagram, Document, Page};

/// A page is shown in no more pixels than this.
const SHOWN_PIXELS: usize = 4_000_000;

/// A file, in the order of opening, and one of its pages. Both count from 0.
type Place = (usize, usize);

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Diagrams {
        place: Place,
    },
    /// The diagram between four corners.
    Within {
        place: Place,
        corners: [[f32; 2]; 4],
    },
    /// The size of the picture that `pixels` gives, and how much smaller than the page it is.
    Picture {
        place: Place,
    },
    /// A diagram, perhaps corrected, as a problem.
    Transcribe {
        diagram: Diagram,
        file: String,
        page: Option<usize>,
        number: usize,
        player: Option<Colour>,
        /// Whether the user has compared it with the picture.
        checked: bool,
    },
}

/// The pictures that the user has opened.
#[derive(Default)]
pub struct Pictures {
    documents: Vec<Document>,
    last: Option<(Place, Page)>,
}

impl Pictures {
    /// Gives the file's number, and its pages if it is a PDF.
    pub fn open(&mut self, bytes: Vec<u8>) -> Result<String, String> {
        let document = Document::open(bytes).map_err(|fault| fault.to_string())?;
        let opened = json!({"file": self.documents.len(), "pages": document.pages()});
        self.documents.push(document);
        Ok(opened.to_string())
    }

    pub fn answer(&mut self, request: &str) -> Result<String, String> {
        let answer = match serde_json::from_str(request).map_err(|error| error.to_string())? {
            Request::Diagrams { place } => {
                let page = self.page(place)?;
                json!({"diagrams": page.diagrams(), "fault": page.fault.as_ref().map(ToString::to_string)})
            }
            Request::Within { place, corners } => json!(self.page(place)?.diagram_within(corners)),
            Request::Picture { place } => {
                let (level, image) = shown(self.page(place)?);
                json!({"width": image.width(), "height": image.height(), "scale": 1 << level})
            }
            Request::Transcribe {
                diagram,
                file,
                page,
                number,
                player,
                checked,
            } => {
                let (mut tree, doubts) = transcribe(&diagram)?;
                tree.push(
                    SgfTree::ROOT,
                    "GN",
                    format!("{file}, {}", place_in_words(page, number)),
                );
                player.inspect(|it| tree.push(SgfTree::ROOT, "PL", it.letter()));
                if checked {
                    tree.remove(SgfTree::ROOT, UNSURE);
                } else if tree.get(SgfTree::ROOT, UNSURE).is_some() {
                    // The comment stands above the board, so no answer is seen without it.
                    let comment = format!(
                        "Compare this with your picture: {}.\n{}",
                        doubts.join("; "),
                        diagram.caption
                    );
                    tree.remove(SgfTree::ROOT, "C");
                    tree.push(SgfTree::ROOT, "C", comment.trim());
                }
                json!({"sgf": tree.to_string(), "doubts": doubts})
            }
        };
        Ok(answer.to_string())
    }

    /// The greys of the page that was last asked about.
    pub fn pixels(&self) -> Vec<u8> {
        (self.last.as_ref()).map_or(Vec::new(), |it| shown(&it.1).1.to_vec())
    }

    fn page(&mut self, place: Place) -> Result<&Page, String> {
        let page = match self.last.take().filter(|it| it.0 == place) {
            Some((_, page)) => page,
            None => self.documents[place.0]
                .page(place.1)
                .map_err(|fault| fault.to_string())?,
        };
        Ok(&self.last.insert((place, page)).1)
    }
}

fn shown(page: &Page) -> (usize, &image::GrayImage) {
    let levels = &page.pyramid.0;
    let level = levels[..levels.len() - 1].partition_point(|it| it.len() > SHOWN_PIXELS);
    (level, &levels[level])
}
