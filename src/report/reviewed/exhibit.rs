//! A reviewed game as SGF, as entries of a page, and as figures.

use super::Reviewed;
use super::words::{NO_MISTAKE, account, diagram, headline, kind, lines};
use crate::format::{SgfTree, sgf_point};
use crate::report::annotate::add_comment;
use crate::report::svg::Figure;
use crate::report::{Diagram, Exhibit, Tone, page};
use crate::review::Mistake;

/// One mistake, or a game that has none.
struct Scene<'a> {
    review: &'a Reviewed<'a>,
    mistake: Option<&'a Mistake>,
}

impl Reviewed<'_> {
    /// What to add to an output. In SGF the first holds the whole game.
    pub fn exhibits(&self, is_sgf: bool) -> impl Iterator<Item = impl Exhibit> {
        let count = if is_sgf {
            1
        } else {
            self.mistakes.len().max(1)
        };
        (0..count).map(|it| Scene {
            review: self,
            mistake: self.mistakes.get(it),
        })
    }
}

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
            mistake
                .target
                .for_each(|stone| sgf.push(first, "TR", sgf_point(stone)));
            line[1..]
                .iter()
                .fold(first, |above, it| sgf.add_move(above, it.0, it.1));
        }
    }
}

impl Exhibit for Scene<'_> {
    fn sgf(&self) -> SgfTree {
        let mut sgf = self.review.game.sgf.clone();
        self.review
            .mistakes
            .iter()
            .for_each(|it| annotate(&mut sgf, it));
        sgf
    }

    fn page(&self) -> page::Entry {
        let Reviewed {
            place, game, moves, ..
        } = *self.review;
        let Some(mistake) = self.mistake else {
            let mut entry = page::Entry::new(&place.short_name(), game.replay(moves).0.board());
            entry.answer = NO_MISTAKE.into();
            return entry;
        };
        let mut entry = page::Entry::of_move(place, &mistake.turn, moves, mistake.target);
        let tone = if mistake.is_waste() {
            Tone::Warning
        } else {
            Tone::Bad
        };
        entry.tags.push((Some(tone), kind(mistake).into()));
        entry
            .tags
            .extend((!mistake.proven).then(|| (Some(Tone::Warning), "unproven".into())));
        (entry.answer, entry.notes) = (headline(mistake), account(mistake));
        entry.playable = mistake.proven && !mistake.is_waste();
        let mut count = 0;
        for (line, (tone, words)) in lines(mistake).iter().zip([
            (Tone::Good, "Replay the better move"),
            (tone, "Replay the move of the game"),
        ]) {
            for (step, &played) in line.iter().enumerate() {
                entry.add_node(
                    (step > 0).then(|| count + step - 1),
                    played,
                    (tone == Tone::Good).into(),
                    "",
                );
            }
            count += line.len();
            entry.add_finding(words.into(), tone, &line[..1], &line[1..]);
        }
        entry
    }

    fn figures(&self) -> Vec<Figure> {
        let Reviewed {
            place, game, moves, ..
        } = *self.review;
        let (diagram, words) = match self.mistake {
            Some(it) => (diagram(it), [vec![headline(it)], account(it)].concat()),
            None => (
                Diagram::of_game(&game.replay(moves).0),
                vec![NO_MISTAKE.into()],
            ),
        };
        let caption = words.into_iter().map(|text| (None, text)).collect();
        vec![Figure {
            diagram,
            title: place.short_name(),
            caption,
        }]
    }
}
