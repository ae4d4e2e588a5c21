//! The board, stones, moves and colours that SGF properties name.

use super::error::{Flaw, Repairs, excerpt};
use super::sgf::{Property, SgfTree};
use crate::board::{Bitboard, Board, Colour, Move, Point, Size};

fn flaw(property: &Property, cause: impl std::fmt::Display) -> Flaw {
    let value = excerpt(&property.value);
    Flaw::new(property.at, format!("{}[{value}] {cause}", property.name))
}

/// The one meaning that a node gives to a property, however often it repeats it.
fn agreed<T: PartialEq>(
    tree: &SgfTree,
    id: usize,
    name: &str,
    parse: impl Fn(&Property) -> Result<T, Flaw>,
) -> Result<Option<T>, Flaw> {
    let mut meaning = None;
    for property in tree
        .named(id, name)
        .filter(|property| !property.value.trim().is_empty())
    {
        let next = parse(property)?;
        if meaning.as_ref().is_some_and(|earlier| *earlier != next) {
            return Err(flaw(
                property,
                format!("conflicts with an earlier {name} in the same node"),
            ));
        }
        meaning = Some(next);
    }
    Ok(meaning)
}

/// The size of the board: the last `SZ` up to the first move, or 19. Refuses games other than Go.
pub fn size(tree: &SgfTree) -> Result<Size, Flaw> {
    let mut size = Size::FULL;
    for id in tree.main_line() {
        agreed(tree, id, "GM", expect_go)?;
        size = agreed(tree, id, "SZ", parse_size)?.unwrap_or(size);
        if tree.has_move(id) {
            break;
        }
    }
    Ok(size)
}

pub fn expect_go(game: &Property) -> Result<(), Flaw> {
    match game.value.trim().to_lowercase().as_str() {
        "" | "1" | "01" | "go" => Ok(()),
        _ => Err(flaw(game, "is a different game: only Go, GM[1], is read")),
    }
}

pub fn parse_size(property: &Property) -> Result<Size, Flaw> {
    let text = property.value.as_str();
    let (width, height) = text
        .split_once([':', 'x', 'X', '×', '*'])
        .unwrap_or((text, text));
    let side = |text: &str| text.trim().trim_end_matches(".0").parse().ok();
    side(width)
        .zip(side(height))
        .and_then(|(width, height)| Size::new(width, height))
        .ok_or_else(|| flaw(property, "is not a board size from 2 to 19"))
}

/// The colour that a node's `PL` names.
pub fn player(tree: &SgfTree, id: usize, repairs: &mut Repairs) -> Result<Option<Colour>, Flaw> {
    let named = agreed(tree, id, "PL", |property| Ok(colour_named(&property.value)))?;
    if let (Some(None), Some(property)) = (named, tree.named(id, "PL").next()) {
        let Flaw { at, cause } = flaw(property, "is not a colour, and was ignored");
        repairs.add(at, cause);
    }
    Ok(named.flatten())
}

pub fn colour_named(text: &str) -> Option<Colour> {
    match text.trim() {
        "1" | "黑" | "黒" | "흑" => Some(Colour::Black),
        "2" | "白" | "백" => Some(Colour::White),
        name => Colour::named(name),
    }
}

/// The column and the row that two letters name, on a board of any size.
fn coordinates(text: &str) -> Option<(usize, usize)> {
    let mut letters = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let (x, y, None) = (letters.next()?, letters.next()?, letters.next()) else {
        return None;
    };
    // Capitals name lines beyond the 26th, which no board here has; a pair of them is a slip.
    let first = [b'a', b'A']
        .into_iter()
        .find(|&a| [x, y].iter().all(|letter| (a..a + 26).contains(letter)))?;
    Some((usize::from(x - first), usize::from(y - first)))
}

pub fn point(property: &Property, text: &str, size: Size) -> Result<Point, Flaw> {
    let (x, y) = coordinates(text).ok_or_else(|| {
        flaw(
            property,
            "is not a point: SGF names one by two letters, as in cc",
        )
    })?;
    size.point(x, y)
        .ok_or_else(|| flaw(property, format!("is off the {size} board")))
}

/// A point, a rectangle, or nothing.
pub fn points(property: &Property, size: Size) -> Result<Bitboard, Flaw> {
    let corner = |text| point(property, text, size);
    Ok(match property.value.split_once(':') {
        Some((a, b)) => Bitboard::rectangle(corner(a)?, corner(b)?),
        None if property.value.trim().is_empty() => Bitboard::EMPTY,
        None => Bitboard::single(corner(&property.value)?),
    })
}

pub fn mover(property: &Property) -> Colour {
    Colour::BOTH[usize::from(property.name != "B")]
}

/// The move of a `B` or `W` property.
pub fn played(property: &Property, size: Size) -> Result<(Colour, Move), Flaw> {
    let text = property.value.trim();
    let is_pass = ["", "tt", "pass"]
        .iter()
        .any(|pass| text.eq_ignore_ascii_case(pass));
    let played = if is_pass {
        Move::Pass
    } else {
        Move::Play(point(property, text, size)?)
    };
    Ok((mover(property), played))
}

/// The stones that one node adds and removes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    pub stones: [Bitboard; 2],
    pub cleared: Bitboard,
}

impl Setup {
    pub fn read(
        tree: &SgfTree,
        id: usize,
        size: Size,
        repairs: &mut Repairs,
    ) -> Result<Setup, Flaw> {
        let mut setup = Setup::default();
        for property in tree
            .properties(id)
            .iter()
            .filter(|property| property.is_setup())
        {
            let listed = points(property, size)?;
            if property.value.contains(|c: char| c.is_ascii_uppercase()) {
                repairs.add(property.at, "points in capitals were read as lower case");
            }
            match &*property.name {
                "AB" => setup.stones[Colour::Black as usize] |= listed,
                "AW" => setup.stones[Colour::White as usize] |= listed,
                _ => setup.cleared |= listed,
            }
            if let Some(point) = (setup.stones[0] & setup.stones[1]).first() {
                let cause = format!(
                    "gives {} both a black and a white stone",
                    size.vertex(point)
                );
                return Err(flaw(property, cause));
            }
        }
        Ok(setup)
    }

    pub fn touched(&self) -> Bitboard {
        self.stones[0] | self.stones[1] | self.cleared
    }

    /// A point that is both cleared and given a stone keeps the stone.
    pub fn apply(&self, board: &mut Board) {
        self.cleared.iter().for_each(|point| board.set(point, None));
        for colour in Colour::BOTH {
            for point in self.stones[colour as usize] {
                board.set(point, Some(colour));
            }
        }
    }
}
