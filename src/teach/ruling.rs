//! What a pupil is told after each move of a line, and what is played in answer.

use crate::board::Move;
use crate::problem::{Outcome, Reason};
use crate::solve::{Judge, Worth, then};

/// A line that has held for so many moves is solved, however long the opponent could go on.
const LONGEST_LINE: usize = 15;

/// How the side that began a line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// No move has been played.
    Open,
    /// Its moves are right so far.
    Right,
    /// Its moves are right, and the line is over.
    Solved,
    /// One of its moves fails.
    Wrong,
    /// Nothing is proven about one of its moves.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub verdict: Verdict,
    /// The move that got less than there was, as the count of those before it: the pupil's first,
    /// or else the last move if the opponent played it.
    pub slip: Option<usize>,
    /// What follows without the pupil: the reply to a move, or the whole refutation of a slip.
    pub answer: Vec<Move>,
    /// Why a line that is solved or wrong ends as it does. Its own moves follow the answer.
    pub why: Option<Reason>,
}

impl Judge<'_> {
    /// The pupil is the side that began `line`. Where nothing can be done, every move is wrong.
    pub(crate) fn ruling(&mut self, line: &[Move]) -> Ruling {
        let (verdict, slip) = self.verdict(line);
        let is_answered = line.len() % 2 == 1;
        let is_over = matches!(verdict, Verdict::Wrong | Verdict::Solved);
        let mut why = is_over.then(|| self.why(line)).flatten();
        let mut answer = match (verdict, &mut why) {
            _ if !is_answered => Vec::new(),
            (Verdict::Solved | Verdict::Open, _) => Vec::new(),
            (Verdict::Wrong, Some(why)) => std::mem::take(&mut why.line),
            (Verdict::Wrong, None) if slip == Some(line.len() - 1) => self.refuting_line(line),
            (Verdict::Wrong, None) => Vec::from_iter(self.resistance(line)),
            (Verdict::Right | Verdict::Unknown, _) => {
                let guess = |judge: &mut Self| Some(judge.natural(line, 1).pop()?.0);
                Vec::from_iter(self.resistance(line).or_else(|| guess(self)))
            }
        };
        // A proof may retake a ko after a threat, which the board cannot show.
        let is_legal = |&count: &usize| self.board_after(&then(line, &answer[..=count])).is_some();
        let rest = answer.split_off((0..answer.len()).take_while(is_legal).count());
        why.iter_mut().for_each(|it| it.line.extend(&rest));
        Ruling {
            verdict,
            slip,
            answer,
            why,
        }
    }

    fn verdict(&mut self, line: &[Move]) -> (Verdict, Option<usize>) {
        let Some(last) = line.len().checked_sub(1) else {
            return (Verdict::Open, None);
        };
        let mut is_proven = true;
        for index in (0..line.len()).step_by(2) {
            match self.holds(&line[..=index]) {
                Some(false) => return (Verdict::Wrong, Some(index)),
                holds => is_proven &= holds.is_some(),
            }
        }
        let slips = |&it: &usize| {
            it % 2 == 1 && (self.worth(&line[..it], line[it])).is_some_and(|it| it != Worth::Best)
        };
        let (slip, worst) = (
            Some(last).filter(slips),
            Some(Outcome::best_for(!self.attacker_moves(&[]))),
        );
        let verdict = match is_proven {
            false => Verdict::Unknown,
            true if self.outcome(&[]) == worst && self.outcome(line) == worst => Verdict::Wrong,
            true if line.len() >= LONGEST_LINE || self.ending(line).is_some() => Verdict::Solved,
            true => Verdict::Right,
        };
        (verdict, slip)
    }

    /// Whether the pupil's move that ends `line` is the best. Where the position before it is not
    /// proven, it is enough to keep the problem's outcome.
    fn holds(&mut self, line: &[Move]) -> Option<bool> {
        let (&played, before) = line.split_last()?;
        let worth = self.worth(before, played);
        worth.map_or_else(|| self.keeps(line), |it| Some(it == Worth::Best))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour::{Black, White};
    use crate::problem::ReasonKind;
    use crate::search::Budget;
    use crate::testing::{at, corner, solver};

    const STRAIGHT_THREE: &str = "...OX.\nOOOOX.\nXXXXX.";

    fn rule(rows: &str, player: crate::board::Colour, line: &[Move]) -> Ruling {
        let (problem, mut solver) = (corner(rows, player), solver());
        let judge = solver.judge(&problem, Budget::nodes(300_000));
        judge.unwrap().ruling(line)
    }

    #[test]
    fn a_wrong_move_gets_its_refutation_and_its_reason() {
        let ruling = rule(STRAIGHT_THREE, Black, &[at("F19")]);
        assert_eq!((ruling.verdict, ruling.slip), (Verdict::Wrong, Some(0)));
        assert_eq!(ruling.answer, [at("B19")]);
        let why = ruling.why.unwrap();
        assert_eq!((why.kind, why.line), (ReasonKind::TwoEyes, Vec::new()));
    }

    #[test]
    fn a_move_that_leaves_no_resistance_solves() {
        let ruling = rule(STRAIGHT_THREE, White, &[at("B19")]);
        assert_eq!(
            (ruling.verdict, ruling.answer),
            (Verdict::Solved, Vec::new())
        );
    }

    #[test]
    fn the_opponents_slip_does_not_undo_the_pupils() {
        let ruling = rule(STRAIGHT_THREE, Black, &[at("F19"), Move::Pass, at("B19")]);
        assert_eq!((ruling.verdict, ruling.slip), (Verdict::Wrong, Some(0)));
    }

    #[test]
    fn where_nothing_can_be_done_every_move_is_wrong() {
        let ruling = rule("....OX\nOOOOOX\nXXXXXX", Black, &[at("B19")]);
        assert_eq!((ruling.verdict, ruling.slip), (Verdict::Wrong, None));
        assert_eq!(ruling.answer.first(), Some(&at("C19")));
    }
}
