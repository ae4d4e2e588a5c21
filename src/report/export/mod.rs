//! Problems as the sites that host them want them.

pub mod goproblems;
pub mod ogs;

use crate::board::{Board, Colour, Point};
use crate::format::{Reader, SgfTree, without_keyword};
use crate::problem::Problem;
use crate::problem::tree::Tree;

/// No site needs a longer line, and each move is a level of nesting.
const LONGEST_LINE: usize = 40;

/// A problem with only what every site can play: legal stones, in turn.
pub struct Puzzle {
    problem: Problem,
    start: Branch,
}

struct Branch {
    /// `None` at the start.
    played: Option<(Colour, Point)>,
    right: bool,
    comment: String,
    branches: Vec<Branch>,
}

impl Puzzle {
    /// Reads a written tree, which has the author's lines and words along with ours. Fails with the reason.
    pub fn of(sgf: &SgfTree) -> Result<Puzzle, &'static str> {
        let text = sgf.to_string();
        let record = Reader::new("", text.as_bytes()).next().and_then(Result::ok);
        let record = record.ok_or("it is no problem")?;
        let (problem, tree) = (record.problem, &record.variations);
        let start = Branch::of(tree, Tree::ROOT, &problem.board, problem.to_play, 0);
        match start.branches.iter().any(|it| it.right) {
            _ if problem.board.ko().is_some() => Err("the site cannot start with a ko ban"),
            true => Ok(Puzzle { problem, start }),
            false => Err("it has no right move, which the site needs"),
        }
    }
}

impl Branch {
    fn of(tree: &Tree, id: usize, board: &Board, mover: Colour, depth: usize) -> Branch {
        let node = tree.node(id);
        let (mut comment, mut branches) = (without_keyword(&node.comment), Vec::new());
        for &child in node.children.iter().filter(|_| depth < LONGEST_LINE) {
            let next = tree.node(child);
            let Some((_, played)) = next.played.filter(|it| it.0 == mover && !next.is_disputed)
            else {
                continue;
            };
            match board.after(mover, &[played]) {
                Ok(after) if played.point().is_some() => {
                    branches.push(Branch::of(tree, child, &after, !mover, depth + 1));
                }
                Ok(_) if node.children.len() == 1 && depth > 0 => {
                    let words = format!(
                        "{comment}\n{mover} need not answer. {}",
                        without_keyword(&next.comment)
                    );
                    comment = words.trim().into();
                }
                _ => {}
            }
        }
        // The sites judge a line by its end, so a right one must not go on with failures alone.
        if node.right && branches.iter().all(|it: &Branch| !it.right) {
            branches.clear();
        }
        Branch {
            played: node
                .played
                .and_then(|(colour, played)| Some((colour, played.point()?))),
            right: node.right,
            comment,
            branches,
        }
    }
}
