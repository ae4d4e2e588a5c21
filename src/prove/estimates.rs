//! Turning the network's outputs into first proof numbers.

use std::sync::LazyLock;

use super::history::HistoryTable;
use super::{Rules, State, features};
use crate::board::Bits;
use crate::net::policy_value::{Input, NetOutput, head};
use crate::search::proof::{Estimate, Step};

/// The cost of a move that the network was not asked about.
const REMOTE: u8 = 90;
/// The cost of a pass in answer to a pass. It proves little, so real moves come first.
const SECOND_PASS: u8 = 40;
/// The most cost, as a logarithm, of the pass in a position that is surely lost.
const PASS_COST: f32 = 2.5;
/// An effort is a power of the proof's expected size over a power of the chance that there is one,
/// and of the chance that the move is the one to play. Guesses this rough are best toned down.
const SIZE_POWER: f32 = 0.3;
const WIN_POWER: f32 = 0.5;
const MOVE_POWER: f32 = 0.75;
/// Makes untried moves look a little easier than they are, so that more are weighed.
const OPTIMISM: f32 = 0.3;
const MOST_EFFORT: u8 = 160;

/// Room to run the network in, and the corrections to it.
pub struct NetScratch {
    input: Input,
    output: Box<NetOutput>,
    pub(super) history: HistoryTable,
}

impl NetScratch {
    pub fn new() -> NetScratch {
        NetScratch {
            input: Input::default(),
            output: NetOutput::new(),
            history: HistoryTable::new(),
        }
    }
}

/// Close to `ln(1 + e^x)`, in arithmetic that gives the same bits everywhere.
#[inline(always)]
fn softplus(x: f32) -> f32 {
    0.5 * (x + (x * x + 1.92).sqrt())
}

/// The network's chance of each move being the one to play, best first.
pub fn policy<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    net_scratch: &mut NetScratch,
) -> Vec<(Step, f32)> {
    let moves = rules.legal_moves(state);
    let candidates = features::describe(rules, state, moves, &mut net_scratch.input);
    rules
        .net
        .evaluate(&net_scratch.input, &mut net_scratch.output);
    let mut policy: Vec<_> = candidates
        .iter()
        .zip(net_scratch.output.policy.map(f32::exp))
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

#[inline(always)]
pub fn guess<const N: usize>(
    rules: &Rules<N>,
    state: &State<N>,
    moves: Bits<N>,
    net_scratch: &mut NetScratch,
    out: &mut Estimate,
) {
    let candidates = features::describe(rules, state, moves, &mut net_scratch.input);
    rules
        .net
        .evaluate(&net_scratch.input, &mut net_scratch.output);
    for (logit, point) in net_scratch.output.policy.iter_mut().zip(candidates) {
        *logit += net_scratch.history.bias(rules, state, point);
    }
    let NetOutput { policy, heads, .. } = &*net_scratch.output;
    let policy = &policy[..net_scratch.input.candidates.len()];
    let top = policy.iter().fold(
        heads[head::PASS],
        |top, &logit| if logit > top { logit } else { top },
    );

    let cost = |logit: f32| ((MOVE_POWER * (top - logit) / Estimate::UNIT) as u8).min(REMOTE);

    let (surprise_at_win, surprise_at_loss) =
        (softplus(-heads[head::WIN]), softplus(heads[head::WIN]));
    let effort = |work: f32, surprise: f32| {
        ((SIZE_POWER * work + WIN_POWER * surprise) / Estimate::UNIT) as u8
    };
    out.win_effort = effort(heads[head::WIN_WORK] - OPTIMISM, surprise_at_win).min(MOST_EFFORT);
    out.loss_effort = effort(heads[head::LOSS_WORK], surprise_at_loss).min(MOST_EFFORT);

    // Where the mover seems lost, the pass comes early: its zone rules out most other moves.
    out.costs[0] = if state.passes == 0 {
        cost(heads[head::PASS]).min(((PASS_COST + 2.0 * surprise_at_loss) / Estimate::UNIT) as u8)
    } else {
        SECOND_PASS
    };
    let (mut place, mut next) = (1, 0);
    moves.for_each(|index| {
        let is_candidate = candidates.contains(index);
        out.costs[place] = if is_candidate {
            cost(policy[next])
        } else {
            REMOTE
        };
        next += usize::from(is_candidate);
        place += 1;
    });
}

/// A move's chance as a share of the best one's, by its cost.
pub fn relative_chance(cost: u8) -> f32 {
    static CHANCES: LazyLock<[f32; 128]> = LazyLock::new(|| {
        std::array::from_fn(|i| {
            f64::exp(-(i as f64) * f64::from(Estimate::UNIT / MOVE_POWER)) as f32
        })
    });
    CHANCES[usize::from(cost) % CHANCES.len()]
}
