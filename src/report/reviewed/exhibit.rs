//! A reviewed game as SGF, as entries of a page, and as figures.

use std::iter::successors;

use super::Reviewed;
use super::words::{NO_MISTAKE, account, diagram, headline, kind, lines, results};
use crate::board::{Colour, Move};
use crate::collection::{Answer, Entry};
use crate::format::{Record, SgfTree, sgf_point};
use crate::problem::tree::{Branch, Tree};
use crate::problem::{Reason, Solution};
use crate::report::annotate::add_comment;
use crate::report::solved::Solved;
use crate::report::svg::Figure;
use crate::report::{Diagram, Exhibit, Tone, page, reason};
use crate::review::Mistake;
use crate::solve::Solver;
use crate::teach::drill;

/// For the lines of one mistake.
const TABLE_BYTES: usize = 64 << 20;

/// Adds a comment to the move, and its two lines as variations beside it.
fn annotate(sgf: &mut SgfTree, mistake: &Mistake) {
    let (node, comment) = (
        mistake.turn.node,
        format!("{}\n{}", headline(mistake), account(mistake).join("\n")),
    );
    let is_new = !sgf.values(node, "C").any(|it| it.contains(&comment));
    add_comment(sgf, node, &comment);
    let Some(parent) = sgf.parent(node).filter(|_| is_new) else {
        return;
    };
    let [better, played] = lines(mistake);
    let mut add_variation = |line: &[(Colour, Move)], words: &str| {
        let first = sgf.add_move(parent, line[0].0, line[0].1);
        sgf.push(first, "C", words);
        (mistake.target).for_each(|stone| sgf.push(first, "TR", sgf_point(stone)));
        sgf.add_line(first, line[1..].iter().copied())
    };
    add_variation(&better, "The better move.");
    if played.len() > 1 {
        let end = add_variation(&played, "The move of the game, and its refutation.");
        if let Some(why) = &mistake.why {
            sgf.push(end, "C", &why.text);
            (why.points.iter()).for_each(|&it| sgf.push(end, reason::SHAPE.0, sgf_point(it)));
        }
    }
}

/// The line that a page plays from a node on.
fn main_line(from: Branch) -> Vec<Move> {
    let line = successors(Some(from), |it| page::lead(*it));
    line.filter_map(|it| Some(it.played?.1)).collect()
}

impl Reviewed<'_> {
    /// The mistake as a problem with an answer to every move, and told by that problem's lines.
    fn drill(&self, mistake: &Mistake) -> Option<(Mistake, Solution, Tree)> {
        let (solution, proven) = drill::lines(&mut Solver::new(TABLE_BYTES), mistake)?;
        let (place, record) = (self.place.clone(), Record::of(mistake.problem()));
        let (after, tree) = (Vec::new(), Some(proven));
        let answer = Answer {
            after,
            solution,
            tree,
        };
        let mut tree = Solved::new(&Entry { place, record }, &answer).commented(true);
        // Its crosses on the target would look like the move played.
        tree.node_mut(Tree::ROOT).markup.clear();
        let played = main_line(tree.root().find(&[mistake.turn.played])?);
        let told = Mistake {
            line: main_line(tree.root().find(&[mistake.better()])?),
            refutation: played[1..].into(),
            why: (tree.root().find(&played)?.why.clone()).filter(|it| it.line.is_empty()),
            ..mistake.clone()
        };
        Some((told, answer.solution, tree))
    }

    fn page(&self, mistake: &Mistake) -> page::Entry {
        let (drill, board) = (self.drill(mistake), &mistake.turn.before);
        let (mistake, solution) = drill
            .as_ref()
            .map_or((mistake, None), |it| (&it.0, Some(&it.1)));
        let mut entry = page::Entry::of_problem(self.place, &mistake.problem(), solution);
        entry.set_moment(self.place, &mistake.turn, mistake.better(), self.moves);
        entry.set_target(mistake.target);
        if solution.is_none() {
            entry.question = format!("{} to play.", mistake.turn.colour);
        }
        let tone = [Tone::Bad, Tone::Warning][usize::from(mistake.is_waste())];
        entry.tags.push((Some(tone), kind(mistake).into()));
        (entry.tags).extend((!mistake.proven).then(|| (Some(Tone::Warning), "unproven".into())));
        (entry.answer, entry.notes) = (headline(mistake), account(mistake));
        entry.playable = drill.is_some();
        let mut bare = Tree::new(Tree::ROOT);
        let looks = [(Tone::Good, "Better"), (tone, "Played")];
        let endings = results(mistake)
            .into_iter()
            .zip([None, mistake.why.clone()]);
        for ((line, (tone, name)), (result, why)) in
            lines(mistake).iter().zip(looks).zip(endings).rev()
        {
            // The two lines begin differently, so the last node is this one's end.
            bare.add_line(line, false, None);
            let end = bare.node_mut(bare.len() - 1);
            end.comment = why
                .iter()
                .fold(result, |words, it| format!("{words} {}", it.text));
            end.why = why.map(|it| Reason {
                line: Vec::new(),
                ..it
            });
            let text = format!("{name}: {}", board.size().move_name(line[0].1));
            entry.add_finding(board, (text, tone), &line[..1], &line[1..]);
        }
        entry.add_tree(board, drill.as_ref().map_or(&bare, |it| &it.2));
        entry.cropped(board)
    }
}

/// A game without a mistake is shown by its last position.
impl Exhibit for Reviewed<'_> {
    fn sgf(&self) -> SgfTree {
        let mut sgf = self.game.sgf.clone();
        self.mistakes.iter().for_each(|it| annotate(&mut sgf, it));
        sgf
    }

    fn sgf_in_place(&self) -> Option<SgfTree> {
        None
    }

    fn pages(&self) -> Vec<page::Entry> {
        let last = self.mistakes.is_empty().then(|| {
            let game = self.game.replay(self.moves).0;
            let mut entry = page::Entry::new(&self.place.short_name(), game.board());
            entry.answer = NO_MISTAKE.into();
            entry
        });
        Vec::from_iter(self.mistakes.iter().map(|it| self.page(it)).chain(last))
    }

    fn figures(&self) -> Vec<Figure> {
        let last = || {
            (
                Diagram::of_game(&self.game.replay(self.moves).0),
                vec![NO_MISTAKE.into()],
            )
        };
        let scenes = (self.mistakes.iter())
            .map(|it| (diagram(it), [vec![headline(it)], account(it)].concat()));
        let figure = |(diagram, words)| Figure::new(diagram, self.place.short_name(), words);
        scenes
            .chain(self.mistakes.is_empty().then(last))
            .map(figure)
            .collect()
    }
}
