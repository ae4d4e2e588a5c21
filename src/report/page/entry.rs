//! What a page is told of one problem. `web/types.d.ts` has the same types.

use serde::Serialize;
use serde_json::{Value, json};

use super::nodes::{Nodes, Step};
use super::{of_view, outcome_names, position_id};
use crate::board::{Bitboard, Board, Colour, Move, Point};
use crate::collection::Place;
use crate::format::Turn;
use crate::format::figure::{Marks, star_points};
use crate::format::terminal::safe;
use crate::hashing::digest;
use crate::problem::tree::Tree;
use crate::problem::{Outcome, Problem, Solution, Theme};
use crate::report::numbering::{of_move, of_point, of_points};
use crate::report::words::{question, remarks};
use crate::report::{Layer, Tone};
use crate::teach::asides::view_of;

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
    player: &'static str,
    pub question: String,
    /// The author's own words.
    pub preface: String,
    pub rank: Option<String>,
    /// The answer, where the question is one of status.
    pub status: Option<Outcome>,
    /// What each outcome is called.
    outcomes: Value,
    /// Whether the answer starts hidden.
    pub is_practice: bool,
    pub answer: String,
    /// The reason of the result.
    pub why: String,
    pub notes: Vec<String>,
    pub tags: Vec<(Option<Tone>, String)>,
    themes: Vec<Theme>,
    pub starts_at_finding: bool,
    pub playable: bool,
    #[serde(flatten)]
    nodes: Nodes,
    findings: Vec<Value>,
    layers: Vec<Value>,
    details: Vec<Value>,
    /// Where in a game it stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    moment: Option<Value>,
    /// The target and its region.
    #[serde(skip)]
    fight: Bitboard,
    /// The moves and marks that the view must take in.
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
        entry.id = position_id(problem);
        if let Some(solution) = solution {
            entry.target = of_points(entry.width, solution.target);
            entry.region = of_points(entry.width, solution.region);
            entry.safe = of_points(entry.width, solution.safe);
            entry.question = question(solution.to_play, solution.goal, solution.all_stones);
            entry.outcomes = outcome_names(solution);
            entry.notes = remarks(board, solution);
            entry.themes.clone_from(&solution.themes);
            entry.fight = solution.target | solution.region;
        }
        entry
    }

    /// Makes it the position before a move of a game of so many `moves`.
    pub fn set_moment(&mut self, game: &Place, turn: &Turn, better: Move, moves: usize) {
        self.name += &format!(", move {}", turn.number);
        self.moment = Some(json!({
            "game": format!("{:x}", digest(game.address().into_bytes())),
            "number": turn.number,
            "colour": self.player,
            "moves": moves,
            "played": of_move(self.width, turn.played),
            "better": of_move(self.width, better),
        }));
    }

    pub fn set_target(&mut self, target: Bitboard) {
        self.target = of_points(self.width, target);
        self.fight |= target;
    }

    /// Shows only the stones, or the fight of a game, and the moves that have been added.
    pub fn cropped(mut self, board: &Board) -> Entry {
        let shown = self.shown & board.points();
        self.view = of_view(view_of(board, self.fight, shown));
        self
    }

    /// Its verdicts count only if the entry is `playable`.
    pub fn add_tree(&mut self, board: &Board, tree: &Tree) {
        for node in tree
            .branches()
            .chain([tree.root()])
            .filter(|it| !it.is_aside)
        {
            self.shown |= Bitboard::from_iter(node.markup.iter().map(|it| it.0));
            self.shown |= Bitboard::from_iter(node.played.and_then(|it| it.1.point()));
        }
        self.nodes = Nodes::of(board, tree, self.playable);
    }

    pub fn add_finding(
        &mut self,
        board: &Board,
        (text, tone): (String, Tone),
        line: &[(Colour, Move)],
        evidence: &[(Colour, Move)],
    ) {
        let mut board = *board;
        let mut step = |&played: &(Colour, Move)| {
            self.shown |= Bitboard::from_iter(played.1.point());
            json!(Step::play(&mut board, played))
        };
        let [line, evidence] =
            [line, evidence].map(|it| Value::from_iter(it.iter().map(&mut step)));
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
