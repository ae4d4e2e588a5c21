//! A position as a book would print it, whatever it is then drawn on.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::board::{Bitboard, Board, Colour, Game, Move, Point, Size};
use crate::hashing::FastMap;

/// How a point is highlighted, from reassuring to alarming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Good,
    Fair,
    Warning,
    Bad,
    Lost,
}

/// What is drawn on a point besides its stone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// One or two characters. In a terminal they replace the stone's letter.
    pub label: String,
    pub tone: Option<Tone>,
    /// Who holds the point, from -1 (White) to 1 (Black). A terminal leaves it out.
    pub shade: f32,
    /// The stone's fate is in question.
    pub target: bool,
    /// The stone was the last one played.
    pub last: bool,
}

/// Part of a board, with marks.
#[derive(Clone, Debug)]
pub struct Diagram {
    board: Board,
    corners: (Point, Point),
    marks: FastMap<Point, Marks>,
    footnotes: Vec<String>,
}

impl Diagram {
    /// The whole board, unmarked.
    pub fn new(board: &Board) -> Diagram {
        Diagram {
            board: *board,
            corners: board.points().bounds().expect("a board has points"),
            marks: FastMap::default(),
            footnotes: Vec::new(),
        }
    }

    /// The present position, with the last move marked.
    pub fn of_game(game: &Game) -> Diagram {
        let mut diagram = Diagram::new(game.board());
        if let Some(point) = game.moves().last().and_then(|last| last.1.point()) {
            diagram.mark(point).last = true;
        }
        diagram
    }

    /// The target marked and `line` numbered, cropped to the stones.
    pub fn of_line(board: &Board, target: Bitboard, line: &[(Colour, Move)]) -> Diagram {
        let mut diagram = Diagram::new(board);
        for stone in target {
            diagram.mark(stone).target = true;
        }
        for (number, &(colour, played)) in (1..).zip(line) {
            diagram.add_move(number, colour, played);
        }
        diagram.crop(diagram.board.occupied());
        diagram
    }

    /// As in a book, captured stones stay, and a move on a covered point becomes a footnote.
    fn add_move(&mut self, number: usize, colour: Colour, played: Move) {
        const LARGEST_LABEL: usize = 99;
        let Move::Play(point) = played else {
            return self.footnotes.push(format!("{number} passes"));
        };
        if self.board.empty().contains(point) && number <= LARGEST_LABEL {
            self.board.set(point, Some(colour));
            self.mark(point).label = number.to_string();
            return;
        }
        let place = match self.marks(point).label.as_str() {
            "" => self.size().vertex(point),
            earlier => earlier.into(),
        };
        self.footnotes.push(format!("{number} at {place}"));
    }

    /// Adds an author's labels and shapes. One on a point that has another becomes a footnote.
    pub fn add_markup(&mut self, markup: &[(Point, String)]) {
        for (point, sign) in markup {
            let footnote = format!("{sign} at {}", self.marks(*point).label);
            match self.marks(*point).label.as_str() {
                "" => self.mark(*point).label = sign.clone(),
                label if label == sign || self.footnotes.contains(&footnote) => {}
                _ => self.footnotes.push(footnote),
            }
        }
        self.crop(self.board.occupied() | self.marks.keys().copied().collect());
    }

    /// Shows only `points`, a margin round them and any edge that is near.
    pub fn crop(&mut self, points: Bitboard) {
        let Some((first, last)) = points.bounds() else {
            return;
        };
        const NEAR_EDGE: usize = 3;
        let start = |at: usize| if at <= NEAR_EDGE { 0 } else { at - 1 };
        let end = |at: usize, side: usize| side - 1 - start(side - 1 - at);
        let size = self.size();
        self.corners = (
            Point::new(start(first.x()), start(first.y())),
            Point::new(end(last.x(), size.width()), end(last.y(), size.height())),
        );
    }

    /// The marks of a point, to be changed.
    pub fn mark(&mut self, point: Point) -> &mut Marks {
        self.marks.entry(point).or_default()
    }

    pub fn marks(&self, point: Point) -> &Marks {
        static NONE: LazyLock<Marks> = LazyLock::new(Marks::default);
        self.marks.get(&point).unwrap_or(&NONE)
    }

    /// The points that have marks, in reading order.
    pub fn marked(&self) -> impl Iterator<Item = (Point, &Marks)> {
        (self.board.points().iter()).filter_map(|point| Some((point, self.marks.get(&point)?)))
    }

    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.board.at(point)
    }

    pub fn size(&self) -> Size {
        self.board.size()
    }

    pub fn columns(&self) -> RangeInclusive<usize> {
        self.corners.0.x()..=self.corners.1.x()
    }

    pub fn rows(&self) -> RangeInclusive<usize> {
        self.corners.0.y()..=self.corners.1.y()
    }

    pub fn points(&self) -> Bitboard {
        Bitboard::rectangle(self.corners.0, self.corners.1)
    }

    /// The moves that could not be drawn, such as "3 at 1, 4 passes".
    pub fn footnote(&self) -> Option<String> {
        (!self.footnotes.is_empty()).then(|| self.footnotes.join(", "))
    }
}

/// The dots that help the eye to find its place.
pub fn star_points(size: Size) -> Bitboard {
    let lines = |side: usize| match side {
        ..7 => vec![],
        7..12 => vec![2, side - 3],
        15.. if side % 2 == 1 => vec![3, side / 2, side - 4],
        _ => vec![3, side - 4],
    };
    let (width, height) = (size.width(), size.height());
    let mut stars = Bitboard::EMPTY;
    for x in lines(width) {
        for y in lines(height) {
            stars.insert(Point::new(x, y));
        }
    }
    if !stars.is_empty() && width % 2 == 1 && height % 2 == 1 {
        stars.insert(Point::new(width / 2, height / 2));
    }
    stars
}
