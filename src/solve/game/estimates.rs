//! Turning the network's outputs into first proof numbers, and solved positions into samples.

use super::{Arena, State};
use crate::hashing::mix;
use crate::search::Bits;
use crate::search::proof::{Estimate, PASS, Proof};
use crate::search::tune::t;
use crate::shape::network::{Activations, Input, Sample, head};

/// The doubt of a move that the network was not asked about.
const REMOTE: u8 = 90;

/// Room to run the network in.
pub struct Notebook {
    input: Input,
    output: Box<Activations>,
    /// Solved positions, gathered in training only.
    pub samples: Option<Vec<Sample>>,
}

impl Notebook {
    pub fn new(gathers_samples: bool) -> Notebook {
        Notebook {
            input: Input::default(),
            output: Activations::new(),
            samples: gathers_samples.then(Vec::new),
        }
    }
}

/// Close to `ln(1 + e^x)`, in arithmetic that gives the same bits everywhere.
#[inline(always)]
fn softplus(x: f32) -> f32 {
    0.5 * (x + (x * x + 1.92).sqrt())
}

impl<const N: usize> Arena<'_, N> {
    /// The network's chance of each move being the one to play.
    pub fn policy(&self, state: &State<N>, notebook: &mut Notebook) -> Vec<(usize, f32)> {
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
        policy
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
        let sharpness = t(4, 0.6) / Estimate::UNIT;
        let doubt = |logit: f32| (((top - logit) * sharpness) as u8).min(REMOTE);

        let (surprise_at_win, surprise_at_loss) =
            (softplus(-heads[head::WIN]), softplus(heads[head::WIN]));
        let effort = |work: f32, surprise: f32| {
            ((t(5, 0.7) * work + t(6, 0.7) * surprise) / Estimate::UNIT) as u8
        };
        out.win_effort = effort(heads[head::WIN_WORK] - t(18, 0.7), surprise_at_win).min(160);
        out.loss_effort = effort(heads[head::LOSS_WORK], surprise_at_loss).min(160);

        // Where the mover seems lost, the pass comes early: its zone rules out most other moves.
        out.doubts[0] = if state.passes == 0 {
            doubt(heads[head::PASS])
                .min(((t(7, 1.0) + t(8, 2.0) * surprise_at_loss) / Estimate::UNIT) as u8)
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

    /// Keeps a share of the solved positions, the larger the more they cost.
    #[inline]
    pub(super) fn take_sample(
        &self,
        state: &State<N>,
        proof: &Proof<N>,
        work: u64,
        notebook: &mut Notebook,
    ) {
        let Some(samples) = &mut notebook.samples else {
            return;
        };
        if state.passes != 0 || mix(state.key(work)) % 24 >= work {
            return;
        }
        let mut input = Input::default();
        let candidates = self.describe(state, self.legal_moves(state), &mut input);
        let best = proof.step.and_then(|step| match step {
            PASS => Some(input.candidates.len()),
            _ => candidates
                .iter()
                .position(|index| index == usize::from(step)),
        });
        samples.push(Sample {
            input,
            mover_wins: proof.mover_wins,
            best,
            log_work: proof.size.ln(),
        });
    }
}
