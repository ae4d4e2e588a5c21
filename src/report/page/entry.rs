//! What a page is told of one problem. `web/types.d.ts` has the same types.

use serde::Serialize;

use crate::board::{Bitboard, Board, Colour, Move, Size};
use crate::collection::Place;
use crate::format::Turn;
use crate::format::figure::star_points;
use crate::format::terminal::safe;
use crate::hashing::digest;
use crate::problem::{Outcome, Problem, Solution};
use crate::report::numbering::{of_move, of_point, of_points};
use crate::report::words::{question, remarks};
use crate::report::{Diagram, Tone};

/// Our own comments are a few sentences, said again and again.
const COMMENTS_SHARED: usize = 16;

/// One problem or position of the page.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// The same for the same position on any page.
    id: String,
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
    /// The point that may not be retaken at once.
    ko: Option<usize>,
    player: &'static str,
    pub question: String,
    /// The author's own words.
    pub preface: String,
    pub rank: Option<String>,
    /// The answer, where the question is one of status.
    pub status: Option<Outcome>,
    /// Whether the answer starts hidden.
    pub is_practice: bool,
    pub answer: String,
    pub notes: Vec<String>,
    pub tags: Vec<(Option<Tone>, String)>,
    pub starts_at_finding: bool,
    pub playable: bool,
    nodes: Vec<Node>,
    comments: Vec<String>,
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

/// How far back its parent is, its point, its flags, and the number of its comment. A page can
/// have half a million.
type Node = (usize, isize, u8, usize);

#[derive(Clone, Copy)]
pub struct Standing {
    pub right: bool,
    /// It answers a pupil, and is not shown with the tree.
    pub is_aside: bool,
}

impl From<bool> for Standing {
    fn from(right: bool) -> Standing {
        Standing {
            right,
            is_aside: false,
        }
    }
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
    pub fn new(name: &str, board: &Board) -> Entry {
        let (width, height) = (board.size().width(), board.size().height());
        let blank = Entry {
            width,
            height,
            ..Entry::default()
        };
        Entry {
            name: safe(name).into(),
            view: [0, 0, width - 1, height - 1],
            stars: of_points(blank.width, star_points(board.size())),
            black: of_points(blank.width, board.stones(Colour::Black)),
            white: of_points(blank.width, board.stones(Colour::White)),
            ko: board.ko().map(|it| of_point(blank.width, it.0)),
            comments: vec![String::new()],
            shown: board.occupied(),
            ..blank
        }
    }

    pub fn of_problem(place: &Place, problem: &Problem, solution: Option<&Solution>) -> Entry {
        let (board, player) = (&problem.board, problem.to_play.letter());
        let mut entry = Entry::new(&place.short_name(), board);
        let address = place.address_beside_name().map(|_| place.short_address());
        (entry.place, entry.player) = (safe(&address.unwrap_or_default()).into(), player);
        let position = format!("{player}{}{:?}{:?}", entry.width, entry.black, entry.white);
        entry.id = format!("{:x}", digest(position.into_bytes()));
        if let Some(solution) = solution {
            entry.target = of_points(entry.width, solution.target);
            entry.region = of_points(entry.width, solution.region);
            entry.safe = of_points(entry.width, solution.safe);
            entry.question = question(solution.to_play, solution.goal);
            entry.notes = remarks(board, solution);
            entry.shown |= solution.region;
        }
        entry
    }

    /// The position before a move of a game of so many `moves`.
    pub fn of_move(game: &Place, turn: &Turn, moves: usize, target: Bitboard) -> Entry {
        let mut entry = Entry::of_problem(game, &Problem::new(turn.before, turn.colour), None);
        entry.name += &format!(", move {}", turn.number);
        entry.question = format!("{} to play.", turn.colour);
        entry.target = of_points(entry.width, target);
        entry.moment = Some(Moment {
            game: format!("{:x}", digest(game.address().into_bytes())),
            number: turn.number,
            colour: turn.colour.letter(),
            moves,
        });
        entry
    }

    /// Shows only the stones, the frame and the moves that have been added.
    pub fn cropped(mut self, board: &Board) -> Entry {
        let mut diagram = Diagram::new(board);
        diagram.crop(self.shown);
        let ((left, right), (top, bottom)) =
            (diagram.columns().into_inner(), diagram.rows().into_inner());
        self.view = [left, top, right, bottom];
        self
    }

    fn played(&mut self, (colour, played): (Colour, Move)) -> Played {
        const OFF_BOARD: isize = (Size::MAX * Size::MAX) as isize;
        let at = match played {
            Move::Play(point) if point.x() >= self.width || point.y() >= self.height => OFF_BOARD,
            _ => {
                self.shown |= Bitboard::from_iter(played.point());
                of_move(self.width, played)
            }
        };
        Played {
            colour: colour.letter(),
            at,
        }
    }

    /// Adds a move below the node that was added as number `parent`, counting from 0.
    pub fn add_node(
        &mut self,
        parent: Option<usize>,
        played: (Colour, Move),
        Standing { right, is_aside }: Standing,
        comment: &str,
    ) {
        let (shown, at) = (self.shown, self.played(played).at);
        if is_aside && !right {
            self.shown = shown;
        }
        let known = self
            .comments
            .iter()
            .take(COMMENTS_SHARED)
            .position(|it| it == comment);
        let comment = known.unwrap_or_else(|| {
            self.comments.push(comment.into());
            self.comments.len() - 1
        });
        let back = self.nodes.len() + 1 - parent.map_or(0, |it| it + 1);
        let flags = played.0 as u8 | u8::from(right) << 1 | u8::from(is_aside) << 2;
        self.nodes.push((back, at, flags, comment));
    }

    pub fn add_finding(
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

    pub fn add_layer(&mut self, name: &str, diagram: &Diagram, legend: &[(Option<Tone>, String)]) {
        let marks = diagram.marked().map(|(point, marks)| Mark {
            at: of_point(self.width, point),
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

    pub fn add_detail(&mut self, points: Bitboard, text: &str) {
        self.details.push(Detail {
            points: of_points(self.width, points),
            text: text.into(),
        });
    }
}
