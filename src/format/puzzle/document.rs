//! What one JSON object holds, as a game tree.

use serde::Deserialize;
use serde_json::value::{RawValue, Value};

use super::app::AppProblem;
use super::values::{Number, add_points, pairs};
use crate::board::{Colour, Move, Point, Size};
use crate::format::error::{Flaw, Place, excerpt};
use crate::format::setup::colour_named;
use crate::format::sgf::{SgfTree, sgf_point};
use crate::format::{SHAPES, limits};
use crate::hashing::FastMap;

#[derive(Deserialize)]
struct Puzzle<'a> {
    #[serde(borrow)]
    puzzle: Option<&'a RawValue>,
    name: Option<String>,
    width: Option<Number>,
    height: Option<Number>,
    initial_state: Option<Stones>,
    initial_player: Option<String>,
    puzzle_description: Option<String>,
    /// From a shape or a label to a run of SGF points.
    marks: Option<Value>,
    #[serde(borrow)]
    move_tree: Option<&'a RawValue>,
}

fn point(size: Size, x: Number, y: Number) -> Option<Point> {
    size.point(x.0.try_into().ok()?, y.0.try_into().ok()?)
}

/// Each is a run of SGF points.
#[derive(Deserialize)]
struct Stones {
    black: Option<String>,
    white: Option<String>,
}

/// Branches stay unparsed until their turn, so that no depth recurses.
#[derive(Deserialize)]
struct Branch<'a> {
    x: Option<Number>,
    y: Option<Number>,
    correct_answer: Option<bool>,
    wrong_answer: Option<bool>,
    text: Option<String>,
    marks: Option<Vec<Marks>>,
    /// The main line's next move, where there is a main line.
    #[serde(borrow)]
    trunk_next: Option<&'a RawValue>,
    #[serde(borrow)]
    branches: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct Marks {
    x: Number,
    y: Number,
    marks: FastMap<String, Value>,
}

/// The text of one object, and where it starts.
pub struct Document<'a> {
    pub text: &'a str,
    pub at: Place,
}

impl<'a> Document<'a> {
    /// A flaw so many bytes into `part`, which is a slice of the text.
    fn flaw(&self, part: &str, offset: usize, cause: impl Into<String>) -> Flaw {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr() + offset;
        let before = self.text.char_indices().take_while(|&(i, _)| i < offset);
        Flaw::new(before.fold(self.at, |at, (_, c)| at.after(c)), cause)
    }

    fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, Flaw> {
        serde_json::from_str(part).map_err(|error| {
            let lines = part
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let message = error.to_string();
            let cause = match message.rsplit_once(" at line ") {
                _ if error.is_eof() => "it is cut off",
                split => split.map_or(&*message, |(cause, _)| cause),
            };
            self.flaw(part, offset, format!("bad puzzle JSON: {cause:.200}"))
        })
    }

    pub fn game_tree(&self) -> Result<SgfTree, Flaw> {
        let mut puzzle: Puzzle = self.parse(self.text)?;
        let name = puzzle.name.take();
        if let Some(inner) = puzzle.puzzle {
            puzzle = self.parse(inner.get())?;
        }
        let flaw = |cause: String| Flaw::new(self.at, cause);
        let Some(stones) = puzzle.initial_state else {
            return self.parse::<AppProblem>(self.text)?.game_tree(self.at);
        };
        let size = match (puzzle.width, puzzle.height) {
            (None, None) => Size::FULL,
            (Some(Number(width)), Some(Number(height))) => {
                Size::new(width as usize, height as usize).ok_or_else(|| {
                    flaw(format!("{width}x{height} is not a board size from 2 to 19"))
                })?
            }
            _ => return Err(flaw("the board size needs both width and height".into())),
        };
        let named = puzzle.initial_player.unwrap_or_default();
        let player = colour_named(&named);
        if player.is_none() && !named.is_empty() {
            let cause = "is not a colour: write black or white";
            return Err(flaw(format!(
                "initial_player \"{}\" {cause}",
                excerpt(&named)
            )));
        }

        let mut tree = SgfTree::new(size);
        let texts = [
            ("GN", name.or(puzzle.name)),
            ("PL", player.map(|colour| colour.letter().into())),
            ("C", puzzle.puzzle_description),
        ];
        for (name, text) in texts {
            tree.push_text(SgfTree::ROOT, name, &text.unwrap_or_default());
        }
        for (name, points) in [("AB", stones.black), ("AW", stones.white)] {
            add_points(&mut tree, name, &points.unwrap_or_default(), self.at);
        }
        let marks = puzzle.marks.as_ref().and_then(Value::as_object);
        for (mark, points) in marks.into_iter().flatten() {
            let points = points.as_str().unwrap_or_default();
            match SHAPES.iter().find(|it| it.1 == mark) {
                Some((name, ..)) => add_points(&mut tree, name, points, self.at),
                None if mark.chars().count() <= 3 => {
                    pairs(points).for_each(|point| {
                        tree.push(SgfTree::ROOT, "LB", format!("{point}:{mark}"))
                    });
                }
                None => {}
            }
        }
        if let Some(root) = puzzle.move_tree {
            self.add_branches(&mut tree, root, size, player.unwrap_or(Colour::Black))?;
        }
        Ok(tree)
    }

    fn add_branches(
        &self,
        tree: &mut SgfTree,
        root: &'a RawValue,
        size: Size,
        first: Colour,
    ) -> Result<(), Flaw> {
        let mut pending = vec![(root.get(), SgfTree::ROOT, 0)];
        while let Some((text, parent, depth)) = pending.pop() {
            if depth > limits::PUZZLE_DEPTH {
                let cause = format!(
                    "move_tree is nested more than {} moves deep, which is the limit",
                    limits::PUZZLE_DEPTH
                );
                return Err(self.flaw(text, 0, cause));
            }
            let branch: Branch = self.parse(text)?;
            let mut id = parent;
            if depth > 0 {
                let cause = || format!("a move has no x and y, or is off the {size} board");
                let played = (branch.played(size)).ok_or_else(|| self.flaw(text, 0, cause()))?;
                id = tree.add_move(parent, if depth % 2 == 1 { first } else { !first }, played);
            }
            let below = (branch.trunk_next.iter())
                .chain(branch.branches.iter().flatten())
                .rev();
            pending.extend(below.map(|next| (next.get(), id, depth + 1)));
            branch.annotate(tree, id, size, first);
        }
        Ok(())
    }
}

impl Branch<'_> {
    fn played(&self, size: Size) -> Option<Move> {
        match (self.x?, self.y?) {
            (Number(-1), Number(-1)) => Some(Move::Pass),
            (x, y) => point(size, x, y).map(Move::Play),
        }
    }

    fn annotate(self, tree: &mut SgfTree, id: usize, size: Size, player: Colour) {
        tree.push_text(id, "C", &self.text.unwrap_or_default());
        // TE and BM would judge the opponent's move, and not the line.
        let is_players = tree.get(id, player.letter()).is_some();
        match (self.correct_answer, self.wrong_answer) {
            _ if id == SgfTree::ROOT => {}
            (Some(true), _) if is_players => tree.push(id, "TE", "1"),
            (Some(true), _) => tree.push(id, ["GB", "GW"][player as usize], "1"),
            (_, Some(true)) if is_players => tree.push(id, "BM", "1"),
            (_, Some(true)) => tree.push(id, "WV", ""),
            _ => {}
        }
        for Marks { x, y, marks } in self.marks.into_iter().flatten() {
            let Some(point) = point(size, x, y).map(sgf_point) else {
                continue;
            };
            for (name, shape, _) in SHAPES {
                if marks.get(shape).is_some_and(|shown| shown == true) {
                    tree.push(id, name, &point);
                }
            }
            let letter = marks.get("letter").and_then(|letter| letter.as_str());
            letter.inspect(|it| tree.push(id, "LB", format!("{point}:{it}")));
        }
    }
}
