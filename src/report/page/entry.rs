//! What a page is told of one problem. `web/types.d.ts` has the same types.

use serde::Serialize;
use serde_json::{Value, json};

use crate::board::{Bitboard, Board, Colour, Move, Point, Size};
use crate::collection::Place;
use crate::format::Turn;
use crate::format::figure::{Marks, star_points};
use crate::format::terminal::safe;
use crate::hashing::digest;
use crate::problem::tree::Tree;
use crate::problem::{Outcome, Problem, Solution};
use crate::report::numbering::{of_move, of_point, of_points};
use crate::report::words::{question, remarks};
use crate::report::{Diagram, Layer, Tone};

/// Our own comments are a few sentences, said again and again.
const COMMENTS_SHARED: usize = 64;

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
    /// How far back each one's parent is, its point, its flags, and the number of its comment. A page
    /// can have half a million.
    nodes: Vec<(usize, isize, u8, usize)>,
    comments: Vec<String>,
    /// The author's marks, each with the number of its node.
    markup: Vec<(usize, usize, String)>,
    findings: Vec<Value>,
    layers: Vec<Value>,
    details: Vec<Value>,
    /// Where in a game it stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    moment: Option<Value>,
    /// What the view must take in.
    #[serde(skip)]
    shown: Bitboard,
}

impl Entry {
    /// The whole board, and nothing else.
    pub fn new(name: &str, board: &Board) -> Entry {
        let (width, height) = (board.size().width(), board.size().height());
        Entry {
            name: safe(name).into(),
            view: [0, 0, width - 1, height - 1],
            stars: of_points(width, star_points(board.size())),
            black: of_points(width, board.stones(Colour::Black)),
            white: of_points(width, board.stones(Colour::White)),
            ko: board.ko().map(|it| of_point(width, it.0)),
            comments: vec![String::new()],
            shown: board.occupied(),
            width,
            height,
            ..Entry::default()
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
        let (game, colour) = (
            format!("{:x}", digest(game.address().into_bytes())),
            entry.player,
        );
        entry.moment =
            Some(json!({"game": game, "number": turn.number, "colour": colour, "moves": moves}));
        entry
    }

    /// Shows only the stones, the region and the moves that have been added.
    pub fn cropped(mut self, board: &Board) -> Entry {
        let mut diagram = Diagram::new(board);
        diagram.crop(self.shown);
        let ((left, right), (top, bottom)) =
            (diagram.columns().into_inner(), diagram.rows().into_inner());
        self.view = [left, top, right, bottom];
        self
    }

    /// A point's number. The view takes it in.
    fn show(&mut self, played: Move) -> isize {
        const OFF_BOARD: isize = (Size::MAX * Size::MAX) as isize;
        if (played.point()).is_some_and(|it| it.x() >= self.width || it.y() >= self.height) {
            return OFF_BOARD;
        }
        self.shown |= Bitboard::from_iter(played.point());
        of_move(self.width, played)
    }

    pub fn add_tree(&mut self, tree: &Tree) {
        for (id, node) in (0..tree.len()).map(|id| (id, tree.node(id))) {
            for (point, sign) in &node.markup {
                self.shown.insert(*point);
                (self.markup).push((id, of_point(self.width, *point), sign.clone()));
            }
            let Some((parent, (colour, played))) = node.parent.zip(node.played) else {
                continue;
            };
            let (shown, at) = (self.shown, self.show(played));
            if node.is_aside && !node.right {
                self.shown = shown;
            }
            let known =
                (self.comments.iter().take(COMMENTS_SHARED)).position(|it| *it == node.comment);
            let comment = known.unwrap_or(self.comments.len());
            self.comments
                .extend(known.is_none().then(|| node.comment.clone()));
            let flags = colour as u8 | u8::from(node.right) << 1 | u8::from(node.is_aside) << 2;
            self.nodes.push((id - parent, at, flags, comment));
        }
    }

    pub fn add_finding(
        &mut self,
        text: String,
        tone: Tone,
        line: &[(Colour, Move)],
        evidence: &[(Colour, Move)],
    ) {
        let mut played = |it: &(Colour, Move)| json!({"colour": it.0, "at": self.show(it.1)});
        let [line, evidence] =
            [line, evidence].map(|it| Value::from_iter(it.iter().map(&mut played)));
        (self.findings)
            .push(json!({"text": text, "tone": tone, "line": line, "evidence": evidence}));
    }

    pub fn add_layer(
        &mut self,
        Layer {
            name,
            diagram,
            legend,
        }: &Layer,
    ) {
        let mark = |(point, it): (Point, &Marks)| json!({"at": of_point(self.width, point), "label": it.label, "tone": it.tone, "shade": it.shade});
        let marks = Value::from_iter(diagram.marked().map(mark));
        (self.layers).push(json!({"name": name, "marks": marks, "legend": legend}));
    }

    pub fn add_detail(&mut self, points: Bitboard, text: &str) {
        (self.details).push(json!({"points": of_points(self.width, points), "text": text}));
    }
}
