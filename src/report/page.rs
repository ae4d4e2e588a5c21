//! The HTML report: the script in `web/`, and the data that it shows. `web/types.d.ts` has the same types.

use maud::{DOCTYPE, PreEscaped, html};
use serde::Serialize;

use super::words::{question, remarks};
use super::{Diagram, Tone};
use crate::board::{Bitboard, Board, Colour, Move, Point, Size};
use crate::collection::Place;
use crate::format::Turn;
use crate::format::figure::star_points;
use crate::format::terminal::safe;
use crate::problem::Solution;

/// Each imports only from those before it.
const MODULES: [&str; 7] = [
    include_str!("web/dom.js"),
    include_str!("web/rules.js"),
    include_str!("web/board.js"),
    include_str!("web/tree.js"),
    include_str!("web/viewer.js"),
    include_str!("web/timeline.js"),
    include_str!("web/page.js"),
];
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

/// What goes before the entries, and after them. Commas part the entries.
pub(super) fn surroundings(title: &str) -> (String, String) {
    let opening = html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        title { (safe(title)) " – tsumego" }
        style { (PreEscaped(include_str!("web/page.css"))) }
        (PreEscaped(include_str!("web/body.html")))
        (PreEscaped("<script id=\"data\" type=\"application/json\">[\n"))
    };
    // Joined into one module, they need no imports.
    let lines = MODULES
        .iter()
        .flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    let closing = format!("\n]</script>\n<script type=\"module\">\n{script}</script>\n</html>\n");
    (opening.into_string(), closing)
}

/// Whether a file starts as [`surroundings`] does.
pub(super) fn is_ours(start: &str) -> bool {
    start.starts_with("<!DOCTYPE html><html lang=\"en\"><meta")
        && start.contains(" – tsumego</title>")
}

/// One problem or position of the page.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    name: String,
    place: String,
    width: usize,
    height: usize,
    view: [usize; 4],
    stars: Vec<usize>,
    black: Vec<usize>,
    white: Vec<usize>,
    target: Vec<usize>,
    region: Vec<usize>,
    safe: Vec<usize>,
    question: String,
    pub(super) answer: String,
    pub(super) notes: Vec<String>,
    pub(super) tags: Vec<(Option<Tone>, String)>,
    pub(super) starts_at_finding: bool,
    pub(super) playable: bool,
    nodes: Vec<Node>,
    findings: Vec<Finding>,
    layers: Vec<Layer>,
    details: Vec<Detail>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moment: Option<Moment>,
    /// What the view must take in.
    #[serde(skip)]
    shown: Bitboard,
}

/// Where in a game an entry stands.
#[derive(Serialize)]
struct Moment {
    game: String,
    number: usize,
    colour: &'static str,
    moves: usize,
}

#[derive(Serialize)]
struct Played {
    colour: &'static str,
    at: isize,
}

#[derive(Serialize)]
struct Node {
    parent: isize,
    #[serde(flatten)]
    played: Played,
    right: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
}

#[derive(Serialize)]
struct Finding {
    text: String,
    tone: Tone,
    line: Vec<Played>,
    evidence: Vec<Played>,
}

#[derive(Serialize)]
struct Layer {
    name: String,
    marks: Vec<Mark>,
    legend: Vec<(Option<Tone>, String)>,
}

#[derive(Serialize)]
struct Mark {
    at: usize,
    label: String,
    tone: Option<Tone>,
    shade: f32,
}

#[derive(Serialize)]
struct Detail {
    points: Vec<usize>,
    text: String,
}

impl Entry {
    /// The whole board, and nothing else.
    pub(super) fn new(name: &str, board: &Board) -> Entry {
        let (width, height) = (board.size().width(), board.size().height());
        let blank = Entry {
            width,
            height,
            ..Entry::default()
        };
        Entry {
            name: safe(name).into(),
            view: [0, 0, width - 1, height - 1],
            stars: blank.numbers(star_points(board.size())),
            black: blank.numbers(board.stones(Colour::Black)),
            white: blank.numbers(board.stones(Colour::White)),
            shown: board.occupied(),
            ..blank
        }
    }

    pub(super) fn of_problem(place: &Place, board: &Board, solution: Option<&Solution>) -> Entry {
        let mut entry = Entry::new(&place.name, board);
        entry.place = safe(&place.address_beside_name().unwrap_or_default()).into();
        if let Some(solution) = solution {
            entry.target = entry.numbers(solution.target);
            entry.region = entry.numbers(solution.frame.region);
            entry.safe = entry.numbers(solution.frame.safe);
            entry.question = question(solution);
            entry.notes = remarks(board, solution);
            entry.shown |= solution.frame.region;
        }
        entry
    }

    /// The position before a move of a game of so many `moves`.
    pub(super) fn of_move(game: &Place, turn: &Turn, moves: usize, target: Bitboard) -> Entry {
        let mut entry = Entry::of_problem(game, &turn.before, None);
        entry.name += &format!(", move {}", turn.number);
        entry.question = format!("{} to play.", turn.colour);
        entry.target = entry.numbers(target);
        entry.moment = Some(Moment {
            game: game.address(),
            number: turn.number,
            colour: turn.colour.letter(),
            moves,
        });
        entry
    }

    /// Shows only the stones, the frame and the moves that have been added.
    pub(super) fn cropped(mut self, board: &Board) -> Entry {
        let mut diagram = Diagram::new(board);
        diagram.crop(self.shown);
        let ((left, right), (top, bottom)) =
            (diagram.columns().into_inner(), diagram.rows().into_inner());
        self.view = [left, top, right, bottom];
        self
    }

    fn number(&self, point: Point) -> usize {
        point.y() * self.width + point.x()
    }

    fn numbers(&self, points: Bitboard) -> Vec<usize> {
        points.iter().map(|point| self.number(point)).collect()
    }

    fn played(&mut self, (colour, played): (Colour, Move)) -> Played {
        const PASS: isize = -1;
        const OFF_BOARD: isize = (Size::MAX * Size::MAX) as isize;
        let at = match played {
            Move::Pass => PASS,
            Move::Play(point) if point.x() >= self.width || point.y() >= self.height => OFF_BOARD,
            Move::Play(point) => {
                self.shown.insert(point);
                self.number(point) as isize
            }
        };
        Played {
            colour: colour.letter(),
            at,
        }
    }

    /// Adds a move below the node that was added as number `parent`, counting from 0.
    pub(super) fn add_node(
        &mut self,
        parent: Option<usize>,
        played: (Colour, Move),
        right: bool,
        comment: String,
    ) {
        let played = self.played(played);
        let parent = parent.map_or(-1, |parent| parent as isize);
        self.nodes.push(Node {
            parent,
            played,
            right,
            comment,
        });
    }

    pub(super) fn add_finding(
        &mut self,
        text: String,
        tone: Tone,
        line: &[(Colour, Move)],
        evidence: &[(Colour, Move)],
    ) {
        let [line, evidence] =
            [line, evidence].map(|moves| moves.iter().map(|&played| self.played(played)).collect());
        self.findings.push(Finding {
            text,
            tone,
            line,
            evidence,
        });
    }

    pub(super) fn add_layer(
        &mut self,
        name: &str,
        diagram: &Diagram,
        legend: &[(Option<Tone>, String)],
    ) {
        let marks = diagram.marked().map(|(point, marks)| Mark {
            at: self.number(point),
            label: marks.label.clone(),
            tone: marks.tone,
            shade: marks.shade,
        });
        let (name, marks, legend) = (name.into(), marks.collect(), legend.into());
        self.layers.push(Layer {
            name,
            marks,
            legend,
        });
    }

    pub(super) fn add_detail(&mut self, points: Bitboard, text: &str) {
        self.details.push(Detail {
            points: self.numbers(points),
            text: text.into(),
        });
    }
}
