//! Turning the network's outputs into first proof numbers.

use super::{Arena, State};

use crate::search::Bits;
use crate::search::proof::{Estimate, Step};
use crate::search::tune::t;
use crate::shape::network::{Activations, Input, head};

/// The doubt of a move that the network was not asked about.
const REMOTE: u8 = 90;

/// Room to run the network in.
pub struct Notebook {
    input: Input,
    output: Box<Activations>,
}

impl Notebook {
    pub fn new() -> Notebook {
        Notebook {
            input: Input::default(),
            output: Activations::new(),
        }
    }
}

/// Close to `ln(1 + e^x)`, in arithmetic that gives the same bits everywhere.
#[inline(always)]
fn softplus(x: f32) -> f32 {
    0.5 * (x + (x * x + 1.92).sqrt())
}

impl<const N: usize> Arena<'_, N> {
    /// The network's chance of each move being the one to play, best first.
    pub fn policy(&self, state: &State<N>, notebook: &mut Notebook) -> Vec<(Step, f32)> {
        let moves = self.legal_moves(state);
        let candidates = self.describe(state, moves, &mut notebook.input);
        self.network.evaluate(&notebook.input, &mut notebook.output);
        let mut policy: Vec<_> = candidates
            .iter()
            .zip(notebook.output.policy.map(f32::exp))
            .collect();
        let total: f32 = policy.iter().map(|(_, weight)| weight).sum();
        policy.iter_mut().for_each(|(_, weight)| *weight /= total);
        policy.extend((moves - candidates).iter().map(|index| (index, 0.0)));
        policy.sort_by(|a, b| b.1.total_cmp(&a.1));
        policy
            .into_iter()
            .map(|(index, chance)| (index as Step, chance))
            .collect()
    }

    #[inline]
    pub(super) fn guess(
        &self,
        state: &State<N>,
        moves: Bits<N>,
        notebook: &mut Notebook,
        out: &mut Estimate,
    ) {
        let candidates = self.describe(state, moves, &mut notebook.input);
        self.network.evaluate(&notebook.input, &mut notebook.output);
        let Activations { policy, heads, .. } = &*notebook.output;
        let policy = &policy[..notebook.input.candidates.len()];
        let top = policy.iter().fold(
            heads[head::PASS],
            |top, &logit| if logit > top { logit } else { top },
        );
        let sharpness = t(4, 1.0) / Estimate::UNIT;
        let doubt = |logit: f32| (((top - logit) * sharpness) as u8).min(REMOTE);

        let (surprise_at_win, surprise_at_loss) =
            (softplus(-heads[head::WIN]), softplus(heads[head::WIN]));
        let effort = |work: f32, surprise: f32| {
            ((t(5, 0.7) * work + t(6, 0.7) * surprise) / Estimate::UNIT) as u8
        };
        out.win_effort = effort(heads[head::WIN_WORK] - t(18, 0.3), surprise_at_win).min(160);
        out.loss_effort = effort(heads[head::LOSS_WORK], surprise_at_loss).min(160);

        if t(61, 0.0) > 0.0 {
            crate::search::tune::show(
                self.crop.width,
                self.crop.height,
                state.stones,
                self.fixed,
                Bits::EMPTY,
                format!(
                    "{}{:.0} {:.1}/{:.1}",
                    ["X", "O"][state.mover()],
                    heads[head::WIN],
                    heads[head::WIN_WORK],
                    heads[head::LOSS_WORK]
                ),
            );
        } // DEBUG
        // Where the mover seems lost, the pass comes early: its zone rules out most other moves.
        out.doubts[0] = if state.passes == 0 {
            doubt(heads[head::PASS])
                .min(((t(7, 2.5) + t(8, 2.0) * surprise_at_loss) / Estimate::UNIT) as u8)
        } else {
            t(9, 40.0) as u8
        };
        let (mut place, mut next) = (1, 0);
        moves.for_each(|index| {
            let is_candidate = candidates.contains(index);
            out.doubts[place] = if is_candidate {
                doubt(policy[next])
            } else {
                REMOTE
            };
            next += usize::from(is_candidate);
            place += 1;
        });
    }
}
