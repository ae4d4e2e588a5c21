//! The network in 16-bit integers, as the search runs it.

use std::array::from_fn;
use std::sync::LazyLock;

use super::layout::{CONTEXT_KINDS, Input, MOST_CANDIDATES, POOLING, block, read_weights};
use crate::net::integer::{Kernel, Matrix, Signal, Sums, WEIGHT_BITS};
use crate::net::{Row, WIDTH};

/// The fraction bits of a signal.
const SIGNAL_BITS: i32 = 8;
const POOLING_BITS: u32 = (POOLING.recip() as u32).ilog2();
const MATRICES: usize = (block::SECOND_BIAS - block::TOTAL_TO_OVERVIEW) / WIDTH;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line(Signal);

/// One side's weights: the rows by their places in [`block`], and the matrices among them again.
struct Tables {
    rows: [Line; block::END],
    matrices: [Matrix; MATRICES],
}

pub struct PolicyValueNet {
    sides: Vec<Tables>,
}

/// The guide's outputs, and room to work them out.
pub struct NetOutput {
    /// The last row stays zero, for neighbours that are no candidates.
    first: [Line; MOST_CANDIDATES + 1],
    /// A logit for each candidate.
    pub policy: [f32; MOST_CANDIDATES],
    pub heads: [f32; 4],
}

impl NetOutput {
    pub fn new() -> Box<NetOutput> {
        Box::new(NetOutput {
            first: [Line([0; WIDTH]); MOST_CANDIDATES + 1],
            policy: [0.0; MOST_CANDIDATES],
            heads: [0.0; 4],
        })
    }
}

impl PolicyValueNet {
    pub fn built_in() -> &'static PolicyValueNet {
        static GUIDE: LazyLock<PolicyValueNet> =
            LazyLock::new(|| PolicyValueNet::of(&built_in_weights()));
        &GUIDE
    }

    pub fn of(weights: &[Row]) -> PolicyValueNet {
        let sides = weights.chunks(block::END).map(Tables::of).collect();
        PolicyValueNet { sides }
    }

    pub fn evaluate(&self, input: &Input, out: &mut NetOutput) {
        let tables = &self.sides[input.side];
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = crate::net::integer::avx512::Vnni::try_new() {
            return simd.vectorize(
                #[inline(always)]
                || tables.evaluate(simd, input, out),
            );
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = pulp::x86::V3::try_new() {
            return simd.vectorize(
                #[inline(always)]
                || tables.evaluate(simd, input, out),
            );
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        tables.evaluate(crate::net::integer::wasm::Simd128, input, out);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        tables.evaluate(crate::net::integer::Portable, input, out);
    }
}

pub fn built_in_weights() -> Vec<Row> {
    read_weights(include_bytes!("../weights/solver.bin")).expect("the built-in weights are sound")
}

#[inline(always)]
fn add(sum: &mut Signal, other: &Signal) {
    for (a, &b) in sum.iter_mut().zip(other) {
        *a = a.saturating_add(b);
    }
}

#[inline(always)]
fn pool(total: &mut Signal, signal: &Signal) {
    let half = 1 << (POOLING_BITS - 1);
    add(
        total,
        &from_fn(|i| signal[i].saturating_add(half) >> POOLING_BITS),
    );
}

#[inline(always)]
fn widened(signal: &Signal) -> Sums {
    from_fn(|i| i32::from(signal[i]) << WEIGHT_BITS | 1 << (WEIGHT_BITS - 1))
}

impl Tables {
    fn of(weights: &[Row]) -> Tables {
        let fixed = |weight: f32, bits: i32| (weight * (1 << bits) as f32).round() as i16;
        let row = |index: usize| {
            let multiplies = index >= block::POLICY;
            let bits = if multiplies { WEIGHT_BITS } else { SIGNAL_BITS };
            Line(weights[index].0.map(|weight| fixed(weight, bits)))
        };
        let matrix = |number: usize| {
            let rows = &weights[block::TOTAL_TO_OVERVIEW + number * WIDTH..];
            let weight = |input: usize, output: usize| fixed(rows[input].0[output], WEIGHT_BITS);
            Matrix(from_fn(|pair| {
                from_fn(|output| from_fn(|i| weight(2 * pair + i, output)))
            }))
        };
        Tables {
            rows: from_fn(row),
            matrices: from_fn(matrix),
        }
    }

    /// `start` plus the product of each input and the matrix of its block.
    #[inline(always)]
    fn layer<const INPUTS: usize>(
        &self,
        kernel: impl Kernel,
        mut start: Sums,
        inputs: [(usize, &Signal); INPUTS],
    ) -> Sums {
        for (block, input) in inputs {
            let matrix = &self.matrices[(block - block::TOTAL_TO_OVERVIEW) / WIDTH];
            kernel.add_product(&mut start, matrix, input);
        }
        start
    }

    #[inline(always)]
    fn output(&self, kernel: impl Kernel, row: usize, signal: &Signal) -> f32 {
        kernel.dot(signal, &self.rows[row].0) as f32 / (1 << (SIGNAL_BITS + WEIGHT_BITS)) as f32
    }

    /// Training has the same layers in floating point.
    #[inline(always)]
    fn evaluate(&self, kernel: impl Kernel, input: &Input, out: &mut NetOutput) {
        let (mut total, mut peak) = ([0; WIDTH], [0; WIDTH]);
        for (first, candidate) in out.first.iter_mut().zip(&input.candidates) {
            let mut sum = [0; WIDTH];
            for row in input.first_rows(candidate) {
                add(&mut sum, &self.rows[row].0);
            }
            first.0 = from_fn(|i| sum[i].max(0));
            pool(&mut total, &first.0);
            peak = from_fn(|i| peak[i].max(first.0[i]));
        }

        let mut context = [0; WIDTH];
        for kind in input.context {
            let row = block::CONTEXT + usize::from(kind) % CONTEXT_KINDS;
            add(&mut context, &self.rows[row].0);
        }
        let pooled = [
            (block::TOTAL_TO_OVERVIEW, &total),
            (block::PEAK_TO_OVERVIEW, &peak),
        ];
        let overview = kernel.rectified(&self.layer(kernel, widened(&context), pooled));

        let bias = widened(&self.rows[block::SECOND_BIAS].0);
        let shared = self.layer(kernel, bias, [(block::OVERVIEW_TO_SECOND, &overview)]);
        let mut total = [0; WIDTH];
        let candidates = input.candidates.iter().zip(&out.first);
        for ((candidate, own), logit) in candidates.zip(&mut out.policy) {
            let mut near = [0; WIDTH];
            for neighbour in candidate.beside {
                let place = usize::from(neighbour) % (MOST_CANDIDATES + 1);
                add(&mut near, &out.first[place].0);
            }
            let inputs = [
                (block::OWN_TO_SECOND, &own.0),
                (block::NEAR_TO_SECOND, &near),
            ];
            let second = kernel.rectified(&self.layer(kernel, shared, inputs));
            pool(&mut total, &second);
            *logit = self.output(kernel, block::POLICY, &second);
        }

        let summaries = [
            (block::SECOND_TO_VERDICT, &total),
            (block::OVERVIEW_TO_VERDICT, &overview),
        ];
        let bias = widened(&self.rows[block::VERDICT_BIAS].0);
        let verdict = kernel.rectified(&self.layer(kernel, bias, summaries));
        for (i, head) in out.heads.iter_mut().enumerate() {
            *head = self.output(kernel, block::HEADS + i, &verdict);
        }
    }
}

#[cfg(test)]
pub mod tests {
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::net::integer::Portable;
    use crate::net::policy_value::{CELL_KINDS, CELLS, Candidate};

    pub fn random_input() -> Input {
        let mut rng = StdRng::seed_from_u64(1);
        let candidate = |corner| Candidate {
            corner,
            traits: [1, 40, 70],
            beside: [0, 3, 9, 63],
        };
        Input {
            side: 0,
            cells: (0..CELLS)
                .map(|_| rng.random_range(0..CELL_KINDS as u8))
                .collect(),
            candidates: (0..10).map(candidate).collect(),
            context: [0, 6, 20, 36],
        }
    }

    #[test]
    fn every_kernel_gives_the_same_bits() {
        let (input, mut fast, mut plain) = (random_input(), NetOutput::new(), NetOutput::new());
        PolicyValueNet::built_in().evaluate(&input, &mut fast);
        PolicyValueNet::built_in().sides[0].evaluate(Portable, &input, &mut plain);
        assert_ne!(fast.heads, [0.0; 4]);
        assert_eq!((fast.policy, fast.heads), (plain.policy, plain.heads));
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            PolicyValueNet::built_in().sides[0].evaluate(avx2, &input, &mut fast);
            assert_eq!((fast.policy, fast.heads), (plain.policy, plain.heads));
        }
    }
}
