//! What became of each mistake in the rest of the game.

use super::Mistake;
use crate::analysis::Safety;
use crate::board::Move;
use crate::problem::Outcome;
use crate::survey::Verdict;

const ANSWER_DISTANCE: usize = 2;

/// Some moves of a game, reviewed.
#[derive(Default)]
pub struct History {
    /// One for each move that was one, however often the same chance was missed.
    pub(super) mistakes: Vec<Mistake>,
    pub(super) moves: Vec<Move>,
    /// After each move.
    pub(super) verdicts: Vec<Vec<Verdict>>,
}

impl History {
    /// Adds the stretch that follows.
    pub fn extend(&mut self, next: History) {
        self.mistakes.extend(next.mistakes);
        self.moves.extend(next.moves);
        self.verdicts.extend(next.verdicts);
    }

    /// The mistakes of a whole game. A chance that was missed again and again is one.
    pub fn findings(self) -> Vec<Mistake> {
        let mut runs: Vec<Vec<&Mistake>> = Vec::new();
        for mistake in &self.mistakes {
            match runs.iter_mut().rfind(|run| self.repeats(run[0], mistake)) {
                Some(run) => run.push(mistake),
                None => runs.push(vec![mistake]),
            }
        }
        let finding = |run: Vec<&Mistake>| {
            let last = run[run.len() - 1];
            // Whoever is busy in another fight has only put the chance off.
            let chosen = *run
                .iter()
                .find(|it| {
                    it.is_waste() || !it.is_elsewhere() || !self.is_in_an_exchange(it.turn.number)
                })
                .unwrap_or(&last);
            let fate = self.fate(chosen).1.filter(|_| !chosen.is_waste());
            Mistake {
                punished: fate.is_some_and(|fate| chosen.before.is_better(fate, chosen.attacks())),
                span: [run[0], last].map(|it| it.turn.number),
                ..chosen.clone()
            }
        };
        let mut findings = Vec::from_iter(runs.into_iter().map(finding));
        findings.sort_by_key(|it| it.turn.number);
        findings
    }

    fn repeats(&self, first: &Mistake, later: &Mistake) -> bool {
        let is_one_fight = (first.target | first.target.adjacent()).intersects(later.target);
        is_one_fight
            && match later.is_waste() {
                true => first.is_waste() && first.turn.colour == later.turn.colour,
                false => {
                    !first.is_waste()
                        && (later.is_elsewhere() || !later.proven)
                        && later.turn.number <= self.fate(first).0
                }
            }
    }

    /// Whether a move answers the one before it, or is answered by the next.
    fn is_in_an_exchange(&self, number: usize) -> bool {
        let point = |number: usize| self.moves.get(number.wrapping_sub(1))?.point();
        let is_near = |other| {
            point(number)
                .zip(point(other))
                .is_some_and(|(a, b)| a.distance(b) <= ANSWER_DISTANCE)
        };
        is_near(number - 1) || is_near(number + 1)
    }

    /// The first move from the mistake on that settles the target, and how; `None` if none does.
    fn fate(&self, mistake: &Mistake) -> (usize, Option<Outcome>) {
        let (&Mistake { owner, target, .. }, number, last) =
            (mistake, mistake.turn.number, self.verdicts.len());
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
                return (number, Some(main.attack.outcome()));
            }
        }
        (last, None)
    }
}
