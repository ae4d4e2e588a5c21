use std::fmt;

const COLUMNS: &[u8; Size::MAX] = b"ABCDEFGHJKLMNOPQRST";

/// An intersection, counted from the top left corner as in SGF.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// One more than the widest board, so that a shift never wraps into the next row.
    pub(crate) const STRIDE: usize = Size::MAX + 1;
    /// The length of an array indexed by [`Point::index`].
    pub(crate) const COUNT: usize = 384;

    pub(crate) const fn new(x: usize, y: usize) -> Point {
        debug_assert!(x < Size::MAX && y < Size::MAX);
        Point((y * Point::STRIDE + x) as u16)
    }

    pub(crate) const fn from_index(index: usize) -> Point {
        Point(index as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column, from 0 at the left.
    pub const fn x(self) -> usize {
        self.index() % Point::STRIDE
    }

    /// The row, from 0 at the top.
    pub const fn y(self) -> usize {
        self.index() / Point::STRIDE
    }

    /// The number of steps along the lines to `other`.
    pub(crate) fn distance(self, other: Point) -> usize {
        self.x().abs_diff(other.x()) + self.y().abs_diff(other.y())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}

/// What a player does on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// A stone on a point.
    Play(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// Where the stone goes, unless this is a pass.
    pub fn point(self) -> Option<Point> {
        match self {
            Move::Play(point) => Some(point),
            Move::Pass => None,
        }
    }
}

/// Why a text does not name a point of the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VertexError {
    /// It is not a letter and a number.
    #[error("{0:?} is not a point: write a column letter other than I and a row number, as in C3")]
    Malformed(String),
    /// It lies beyond the edge.
    #[error("{0} is off the {1} board")]
    OffBoard(String, Size),
}

/// The width and height of a board, each from 2 to 19.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub(crate) const MIN: usize = 2;
    pub(crate) const MAX: usize = 19;
    /// 19×19.
    pub const FULL: Size = Size {
        width: 19,
        height: 19,
    };

    /// `None` unless both sides are from 2 to 19.
    pub fn new(width: usize, height: usize) -> Option<Size> {
        let sides = Size::MIN..=Size::MAX;
        (sides.contains(&width) && sides.contains(&height)).then_some(Size {
            width: width as u8,
            height: height as u8,
        })
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The point in column `x` and row `y` from the top left, if it is on the board.
    pub fn point(self, x: usize, y: usize) -> Option<Point> {
        (x < self.width() && y < self.height()).then(|| Point::new(x, y))
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    pub(crate) fn offset(self, point: Point, dx: isize, dy: isize) -> Option<Point> {
        self.point(
            point.x().wrapping_add_signed(dx),
            point.y().wrapping_add_signed(dy),
        )
    }

    pub(crate) fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        [(0, -1), (-1, 0), (1, 0), (0, 1)]
            .into_iter()
            .filter_map(move |(dx, dy)| self.offset(point, dx, dy))
    }

    /// The line that `point` is on: 1 at the edge.
    pub(crate) fn line(self, point: Point) -> usize {
        let (x, y) = (point.x(), point.y());
        1 + x
            .min(y)
            .min(self.width() - 1 - x)
            .min(self.height() - 1 - y)
    }

    pub(crate) fn column_letter(x: usize) -> char {
        char::from(COLUMNS[x])
    }

    /// The GTP name of a point of this board, such as `B19`.
    pub fn vertex(self, point: Point) -> String {
        let row = self.height().saturating_sub(point.y());
        format!("{}{row}", Size::column_letter(point.x()))
    }

    /// The GTP name of a move: a vertex or `pass`.
    pub fn move_name(self, played: Move) -> String {
        played
            .point()
            .map_or_else(|| "pass".into(), |point| self.vertex(point))
    }

    /// Reads a GTP vertex, in either case.
    pub fn parse_vertex(self, text: &str) -> Result<Point, VertexError> {
        let malformed = || VertexError::Malformed(text.into());
        let (letter, digits) = text.as_bytes().split_first().ok_or_else(malformed)?;
        let letter = letter.to_ascii_uppercase();
        let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
        if !letter.is_ascii_uppercase() || letter == b'I' || !is_number {
            return Err(malformed());
        }
        let x = usize::from(letter - b'A' - u8::from(letter > b'I'));
        let y = text[1..]
            .parse()
            .ok()
            .and_then(|row| self.height().checked_sub(row));
        y.and_then(|y| self.point(x, y))
            .ok_or_else(|| VertexError::OffBoard(text.to_ascii_uppercase(), self))
    }

    /// Reads a GTP vertex or `pass`.
    pub fn parse_move(self, text: &str) -> Result<Move, VertexError> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Move::Pass);
        }
        self.parse_vertex(text).map(Move::Play)
    }

    /// The names of `points`.
    pub(crate) fn vertices(self, points: impl IntoIterator<Item = Point>) -> Vec<String> {
        points.into_iter().map(|point| self.vertex(point)).collect()
    }

    pub(crate) fn move_names(self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&played| self.move_name(played)).collect()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
