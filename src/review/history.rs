//! What became of each mistake in the rest of the game.

use super::Mistake;
use crate::analysis::Safety;
use crate::board::{Bitboard, Colour};
use crate::problem::Outcome;
use crate::survey::Verdict;

/// Some moves of a game, reviewed.
#[derive(Default)]
pub struct History {
    /// One for each move that was one, however often the same chance was missed.
    pub(super) mistakes: Vec<Mistake>,
    /// After each move.
    pub(super) verdicts: Vec<Vec<Verdict>>,
}

impl History {
    /// Adds the stretch that follows.
    pub fn extend(&mut self, next: History) {
        self.mistakes.extend(next.mistakes);
        self.verdicts.extend(next.verdicts);
    }

    /// The mistakes of a whole game. A chance that was missed again and again is one.
    pub fn findings(self) -> Vec<Mistake> {
        let mut findings: Vec<(Mistake, usize)> = Vec::new();
        for mistake in &self.mistakes {
            let number = mistake.turn.number;
            let is_repeated = |(first, decided): &&mut (Mistake, usize)| {
                let is_same = match mistake.is_waste() {
                    true => first.is_waste() && first.turn.colour == mistake.turn.colour,
                    false => !first.is_waste() && number <= *decided && mistake.is_elsewhere(),
                };
                let is_one_fight = first
                    .target
                    .spread(mistake.turn.before.points(), 1)
                    .intersects(mistake.target);
                is_same && is_one_fight
            };
            if let Some((first, _)) = findings.iter_mut().rfind(is_repeated) {
                first.until = number;
                continue;
            }
            let (decided, fate) = self.fate(mistake.owner, mistake.target, number);
            let punished =
                fate.is_some_and(|fate| mistake.before.is_better(fate, mistake.attacks()));
            findings.push((
                Mistake {
                    punished: punished && !mistake.is_waste(),
                    ..mistake.clone()
                },
                decided,
            ));
        }
        findings.into_iter().map(|it| it.0).collect()
    }

    /// The first move from `number` on that settles the target, and how; `None` if none does.
    fn fate(&self, owner: Colour, target: Bitboard, number: usize) -> (usize, Option<Outcome>) {
        let last = self.verdicts.len();
        for (number, verdicts) in (number..).zip(&self.verdicts[number - 1..]) {
            let share = |it: &&Verdict| (it.stones & target).len();
            let main = verdicts
                .iter()
                .filter(|it| it.colour == owner)
                .max_by_key(share);
            let Some(main) = main.filter(|it| share(it) > 0) else {
                return (number, Some(Outcome::Dead));
            };
            if main.safety() != Safety::Unsettled && (main.is_proven() || number == last) {
                return (number, Some(main.attack.outcome));
            }
        }
        (last, None)
    }
}
