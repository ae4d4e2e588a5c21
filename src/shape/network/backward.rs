//! The slope of one sample's error by every weight.

use pulp::{Simd, WithSimd};

use super::forward::{POOLING, first_rows};
use super::{Activations, CONTEXT_KINDS, Input, MOST_CANDIDATES, Row, WIDTH, Weights, block};

pub struct BackwardPass<'a> {
    pub weights: &'a Weights,
    pub transposed: &'a Weights,
    /// Where the slopes are added.
    pub gradient: &'a mut Weights,
    pub input: &'a Input,
    pub layers: &'a Activations,
    /// The slopes by the outputs.
    pub policy: &'a [f32],
    pub heads: [f32; 4],
}

impl BackwardPass<'_> {
    /// Goes back through one matrix, and returns the slope by its input.
    #[inline(always)]
    fn matrix<S: Simd>(&mut self, simd: S, start: usize, input: &Row, slope: &Row) -> Row {
        for i in 0..WIDTH {
            self.gradient[start + i].add_scaled(simd, slope, input.0[i]);
        }
        let mut back = Row::ZERO;
        back.add_product(simd, self.transposed, start, slope);
        back
    }
}

impl WithSimd for BackwardPass<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let BackwardPass {
            input,
            layers,
            policy,
            ..
        } = self;
        let mut verdict = Row::ZERO;
        for (i, slope) in self.heads.into_iter().enumerate() {
            self.gradient[block::HEADS + i].add_scaled(simd, &layers.verdict, slope);
            verdict.add_scaled(simd, &self.weights[block::HEADS + i], slope);
        }
        verdict.keep_where_positive(simd, &layers.verdict);
        self.gradient[block::VERDICT_BIAS].add(simd, &verdict);
        let second_total = self.matrix(
            simd,
            block::SECOND_TO_VERDICT,
            &layers.second_total,
            &verdict,
        );
        let mut overview =
            self.matrix(simd, block::OVERVIEW_TO_VERDICT, &layers.overview, &verdict);

        let (mut first, mut shared) = ([Row::ZERO; MOST_CANDIDATES + 1], Row::ZERO);
        for (i, candidate) in input.candidates.iter().enumerate() {
            self.gradient[block::POLICY].add_scaled(simd, &layers.second[i], policy[i]);
            let mut second = Row::ZERO;
            second.add_scaled(simd, &self.weights[block::POLICY], policy[i]);
            second.add_scaled(simd, &second_total, POOLING);
            second.keep_where_positive(simd, &layers.second[i]);
            shared.add(simd, &second);
            first[i].add(
                simd,
                &self.matrix(simd, block::OWN_TO_SECOND, &layers.first[i], &second),
            );
            let near = self.matrix(simd, block::NEAR_TO_SECOND, &layers.near[i], &second);
            for neighbour in candidate.beside {
                first[usize::from(neighbour)].add(simd, &near);
            }
        }
        self.gradient[block::SECOND_BIAS].add(simd, &shared);
        overview.add(
            simd,
            &self.matrix(simd, block::OVERVIEW_TO_SECOND, &layers.overview, &shared),
        );
        overview.keep_where_positive(simd, &layers.overview);
        for kind in input.context {
            self.gradient[block::CONTEXT + usize::from(kind) % CONTEXT_KINDS].add(simd, &overview);
        }
        let total = self.matrix(
            simd,
            block::TOTAL_TO_OVERVIEW,
            &layers.first_total,
            &overview,
        );
        let peak = self.matrix(simd, block::PEAK_TO_OVERVIEW, &layers.first_peak, &overview);

        for (i, candidate) in input.candidates.iter().enumerate() {
            let mut shortfall = layers.first_peak;
            shortfall.add_scaled(simd, &layers.first[i], -1.0);
            let mut unearned = peak;
            unearned.keep_where_positive(simd, &shortfall);
            let mut slope = first[i];
            slope.add(simd, &peak);
            slope.add_scaled(simd, &unearned, -1.0);
            slope.add_scaled(simd, &total, POOLING);
            slope.keep_where_positive(simd, &layers.first[i]);
            for row in first_rows(input, candidate) {
                self.gradient[row].add(simd, &slope);
            }
        }
    }
}
