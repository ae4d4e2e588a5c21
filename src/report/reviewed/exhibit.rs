//! A reviewed game as SGF, as entries of a page, and as figures.

use super::Reviewed;
use super::words::{NO_MISTAKE, account, diagram, headline, kind, lines};
use crate::format::{SgfTree, sgf_point};
use crate::problem::tree::Tree;
use crate::report::annotate::add_comment;
use crate::report::svg::Figure;
use crate::report::{Diagram, Exhibit, Tone, page};
use crate::review::Mistake;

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
    for (line, words, shortest) in [
        (better, "The better move.", 1),
        (played, "The move of the game, and its refutation.", 2),
    ] {
        if line.len() >= shortest {
            let first = sgf.add_move(parent, line[0].0, line[0].1);
            sgf.push(first, "C", words);
            (mistake.target).for_each(|stone| sgf.push(first, "TR", sgf_point(stone)));
            sgf.add_line(first, line[1..].iter().copied());
        }
    }
}

impl Reviewed<'_> {
    fn page(&self, mistake: &Mistake) -> page::Entry {
        let mut entry = page::Entry::of_move(self.place, &mistake.turn, self.moves, mistake.target);
        let tone = [Tone::Bad, Tone::Warning][usize::from(mistake.is_waste())];
        entry.tags.push((Some(tone), kind(mistake).into()));
        (entry.tags).extend((!mistake.proven).then(|| (Some(Tone::Warning), "unproven".into())));
        (entry.answer, entry.notes) = (headline(mistake), account(mistake));
        entry.playable = mistake.proven && !mistake.is_waste();
        let mut tree = Tree::new(Tree::ROOT);
        let looks = [
            (Tone::Good, "the better move"),
            (tone, "the move of the game"),
        ];
        for (line, (tone, name)) in lines(mistake).iter().zip(looks) {
            tree.add_line(line, tone == Tone::Good, None);
            entry.add_finding(format!("Replay {name}"), tone, &line[..1], &line[1..]);
        }
        entry.add_tree(&tree);
        entry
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
