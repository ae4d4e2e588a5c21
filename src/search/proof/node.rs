//! A position under search: its children's numbers, and the choice among them.

use std::sync::LazyLock;

use super::table::NOTE_WORDS;
use super::{Cover, Estimate, PASS, Step, Variants};
use crate::board::Bits;

pub const HOPELESS: f32 = 1e13;
/// Set on a move's cost once the move has been searched.
pub const VISITED: u8 = 128;
/// The moves whose costs fit in the table beside the two efforts.
pub const CACHED_MOVES: usize = NOTE_WORDS * 8 - 2;

/// A child is searched until it is this much worse than the next: the 1+ε rule.
const LEEWAY: f32 = 1.3;
/// A node looks lost when a win would take this many times the effort of a loss.
const LOST_RATIO: f32 = 8.0;
/// How much worse a child may be for a second thread to prefer it to one that is taken.
const DETOUR: f32 = 2.0;
/// The power of its chance by which a move shares in the effort of refuting all.
const SHARE_FALL: f32 = 0.2;

static EFFORTS: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|i| f64::exp(i as f64 * f64::from(Estimate::UNIT)) as f32)
});
/// A move's share of the effort of refuting all moves, by its cost.
static SHARES: LazyLock<[f32; 128]> = LazyLock::new(|| {
    std::array::from_fn(|i| f64::exp(-(i as f64) * f64::from(Estimate::UNIT * SHARE_FALL)) as f32)
});

#[derive(Clone, Copy)]
pub struct Child {
    pub step: Step,
    pub cost: u8,
    /// The numbers as the child's mover sees them.
    pub phi: f32,
    pub delta: f32,
    /// Zero until the child has been looked up.
    pub key: u64,
    pub variant: Variants,
}

/// Its children and refutations lie on the worker's stacks.
pub struct Node<const N: usize> {
    pub first_child: usize,
    pub first_refutation: usize,
    pub efforts: [u8; 2],
    pub cover: Cover<N>,
    /// The points that are worth trying now.
    pub wanted: Bits<N>,
    pub rests_on: u8,
}

/// A node's numbers, and the child to search next with the numbers at which to come back.
pub struct Choice {
    pub phi: f32,
    pub delta: f32,
    pub index: usize,
    pub child_limits: (f32, f32),
}

/// Pushes the pass and `moves` with their first numbers.
#[inline(always)]
pub fn push_children<const N: usize>(
    estimate: &Estimate,
    moves: Bits<N>,
    count: usize,
    children: &mut Vec<Child>,
) {
    let (efforts, shares, costs) = (&*EFFORTS, &*SHARES, &estimate.costs[..count]);
    let share = |cost: u8| shares[usize::from(cost & !VISITED)];
    let win = efforts[usize::from(estimate.win_effort)];
    let loss = efforts[usize::from(estimate.loss_effort)]
        / costs.iter().map(|&cost| share(cost)).sum::<f32>();
    let first = children.len();
    children.extend(costs.iter().map(|&cost| {
        let (phi, delta) = (
            loss * share(cost),
            win * efforts[usize::from(cost & !VISITED)],
        );
        Child {
            step: PASS,
            cost,
            phi,
            delta,
            key: 0,
            variant: 0,
        }
    }));
    let mut next = first;
    moves.for_each(|point| {
        next += 1;
        children[next].step = point as Step;
    });
}

#[inline(always)]
pub fn unpack(estimate: &mut Estimate, words: [u64; NOTE_WORDS], count: usize) {
    let bytes = words.map(u64::to_le_bytes);
    let bytes = bytes.as_flattened();
    (estimate.win_effort, estimate.loss_effort) = (bytes[0], bytes[1]);
    estimate.costs[..CACHED_MOVES].copy_from_slice(&bytes[2..]);
    // There was no room to note which of the other moves had been searched.
    estimate.costs[CACHED_MOVES..count.max(CACHED_MOVES)]
        .iter_mut()
        .for_each(|cost| *cost |= VISITED);
}

impl<const N: usize> Node<N> {
    /// The estimates, as the table keeps them.
    #[inline(always)]
    pub fn pack(&self, children: &[Child]) -> [u64; NOTE_WORDS] {
        let mut bytes = [0; NOTE_WORDS * 8];
        bytes[..2].copy_from_slice(&self.efforts);
        for (byte, child) in bytes[2..].iter_mut().zip(&children[self.first_child..]) {
            *byte = child.cost;
        }
        let (words, _) = bytes.as_chunks();
        std::array::from_fn(|i| u64::from_le_bytes(words[i]))
    }

    #[inline(always)]
    fn wants(&self, step: Step) -> bool {
        self.wanted.contains(step.into()) || (step == PASS && self.cover.is_open(PASS))
    }

    /// `taken` are the moves that other threads are searching.
    #[inline(always)]
    pub fn choose(
        &self,
        children: &[Child],
        (phi_limit, delta_limit): (f32, f32),
        taken: &[Step],
    ) -> Choice {
        let (mut index, mut phi, mut second, mut delta) =
            (self.first_child, f32::INFINITY, f32::INFINITY, 0.0f32);
        let wanted = || {
            (self.first_child..)
                .zip(&children[self.first_child..])
                .filter(|(_, child)| self.wants(child.step))
        };
        for (place, child) in wanted() {
            delta += child.phi;
            let worse = if child.delta < phi { phi } else { child.delta };
            second = if worse < second { worse } else { second };
            (index, phi) = if child.delta < phi {
                (place, child.delta)
            } else {
                (index, phi)
            };
        }
        let delta = delta.min(HOPELESS);
        let doubtful_delta = phi / LOST_RATIO;
        let looks_lost = delta < doubtful_delta;
        let mut child_delta_limit = phi_limit.min(second * LEEWAY);
        if taken.contains(&children[index].step) {
            let free = wanted()
                .filter(|(_, child)| !taken.contains(&child.step))
                .min_by(|a, b| a.1.delta.total_cmp(&b.1.delta));
            if let Some((place, child)) =
                free.filter(|(_, child)| delta < phi || child.delta < phi * DETOUR)
            {
                (index, child_delta_limit) = (place, child.delta * LEEWAY);
            }
        }
        let others = delta - children[index].phi;
        let child_limits = if looks_lost {
            // Every move must be refuted anyway, so finish each rather than swap between them.
            (
                delta_limit.min(doubtful_delta * 2.0) - others,
                f32::INFINITY,
            )
        } else {
            (delta_limit - others, child_delta_limit)
        };
        Choice {
            phi,
            delta,
            index,
            child_limits,
        }
    }
}
