//! What one attempt is after, and how far a draft is from it.

use std::ops::{Range, RangeInclusive};

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::draft::Draft;
use super::plan::Plan;
use super::{Model, Request};
use crate::board::{Move, Point, Symmetry};
use crate::problem::{Goal, Outcome, Rank, Solution, Theme};

const USUAL_RANKS: RangeInclusive<Rank> = Rank(-19)..=Rank(0);
/// Below the first of these ranks every problem is about one string, and above the second none.
const TACTICS: Range<f32> = -21.0..-12.0;

pub struct Aim {
    pub ranks: RangeInclusive<Rank>,
    pub rank: f32,
    /// Any of them.
    pub goals: Vec<Goal>,
    /// What else the bare diagram may be read to ask.
    other_goals: &'static [Goal],
    outcome: Option<Outcome>,
    /// All of them.
    pub themes: Vec<Theme>,
    /// Its model then sets the size and the shape.
    is_variation: bool,
    /// That of the model, which must not be the answer.
    pub old_key: Option<Point>,
}

impl Aim {
    /// `None` if the request contradicts itself. The model is turned that `way`.
    pub fn drawn(
        request: &Request,
        model: Option<&Model>,
        way: Symmetry,
        rng: &mut StdRng,
    ) -> Option<Aim> {
        let ranks = (request.ranks.clone())
            .or(model.and_then(|it| it.ranks.clone()))
            .unwrap_or(USUAL_RANKS);
        let (weakest, strongest) = (ranks.start().0.max(Rank::BEGINNER.0), ranks.end().0);
        let rank = rng.random_range(weakest.min(strongest)..=strongest) as f32;
        let theme = request.themes.choose(rng).copied();
        let outcome = request.outcomes.choose(rng).copied();
        let is_tactical = match theme {
            Some(Theme::Net | Theme::Ladder) => true,
            Some(Theme::Snapback) => rng.random_ratio(2, 3),
            Some(_) => false,
            None => {
                outcome.is_none() && rank < rng.random_range(TACTICS).min(rng.random_range(TACTICS))
            }
        };
        let mut goals = match (model, theme) {
            (Some(model), _) => vec![model.draft.goal],
            _ if !request.goals.is_empty() => Vec::from_iter(request.goals.choose(rng).copied()),
            _ if is_tactical => vec![Goal::Capture],
            (_, Some(Theme::Nakade | Theme::Placement)) => vec![Goal::Kill],
            // Fewer shapes come to a problem of living.
            _ => vec![Goal::Kill, Goal::Live, Goal::Live],
        };
        // A problem asks for something that its player wants.
        goals.retain(|goal| match outcome {
            Some(Outcome::Dead) => goal.attacks(),
            Some(Outcome::Alive | Outcome::Seki) => !goal.attacks(),
            _ => true,
        });
        let other_goals: &[Goal] = match goals.first()? {
            _ if !request.goals.is_empty() => &[],
            Goal::Capture if theme.is_none() && model.is_none() => &[Goal::Race],
            Goal::Capture | Goal::Race => &[Goal::Capture, Goal::Race, Goal::Kill],
            Goal::Escape => &[Goal::Live],
            _ => &[],
        };
        let kept = model.into_iter().flat_map(|it| it.themes.clone());
        Some(Aim {
            ranks,
            rank,
            goals,
            other_goals,
            outcome: outcome.or(model.map(|it| it.outcome)),
            themes: theme.into_iter().chain(kept).collect(),
            is_variation: model.is_some(),
            old_key: model.and_then(|it| Some(way.point(it.draft.board.size(), it.key?))),
        })
    }

    /// In ranks above those of beginners.
    pub fn level(&self) -> f32 {
        (self.rank - Rank::BEGINNER.0 as f32).max(0.0)
    }

    /// What a trial may cost. It doubles with every seventh rank.
    pub fn nodes(&self) -> u64 {
        let level = self.level() as u64;
        ((7 + level % 7) * 70) << (level / 7)
    }

    /// What an attempt may cost.
    pub fn most_nodes(&self) -> u64 {
        (100 + 40 * self.level() as u64) * self.nodes()
    }

    /// Whether it is hard enough to meet without a rank of its own, so that any of its `ranks` will do.
    pub fn is_rare(&self) -> bool {
        !self.themes.is_empty()
            || self.is_variation
            || matches!(self.outcome, Some(Outcome::Ko | Outcome::Seki))
    }

    pub fn outcome(&self, draft: &Draft) -> Outcome {
        (self.outcome).unwrap_or(Outcome::best_for(draft.goal.attacks()))
    }

    /// In bits: how hard the solution must be to see, as it is in books. Room and stones alone would
    /// raise the estimate, and not the difficulty.
    pub fn subtlety(&self, difficulty: f32) -> f32 {
        let rank = if self.is_rare() {
            difficulty
        } else {
            self.rank
        };
        (0.45 * (rank + 8.0)).clamp(0.0, 3.0)
    }

    /// In ranks. Hard problems need more cuts and more stones inside, and books give them larger groups.
    pub fn oddness(&self, draft: &Draft) -> f32 {
        let is_intricate = matches!(
            self.themes.first(),
            Some(Theme::Squeeze | Theme::UnderTheStones)
        );
        let weight = match is_intricate || self.is_variation {
            true => 0.45,
            false => (0.6 - 0.04 * self.rank).clamp(0.5, 1.0),
        };
        let usual_stones = match draft.goal.is_life_and_death() && !self.is_variation {
            true => (0.31 * self.level()).clamp(6.0, 8.0),
            false => 0.0,
        };
        weight * draft.oddness() + 1.3 * (usual_stones - draft.target().len() as f32).max(0.0)
    }

    pub fn plan(&self, draft: &Draft) -> Option<Plan> {
        Plan::of(
            draft,
            self.themes.first().copied().filter(|_| !self.is_variation),
        )
    }

    pub fn is_met_by(&self, solution: &Solution, draft: &Draft, key: Move) -> bool {
        solution.proven
            && (solution.outcome, solution.best_move) == (self.outcome(draft), Some(key))
            && (solution.goal == draft.goal || self.other_goals.contains(&solution.goal))
            && solution.runner_up.is_none()
            && !solution.all_stones
    }

    /// How many of its themes are missing. The first step of one counts half.
    pub fn lacks(&self, themes: &[Theme]) -> f32 {
        let share = |wanted: &Theme| match wanted {
            _ if themes.contains(wanted) => 0.0,
            Theme::Snapback if themes.contains(&Theme::ThrowIn) => 0.5,
            _ => 1.0,
        };
        self.themes.iter().map(share).sum()
    }
}
