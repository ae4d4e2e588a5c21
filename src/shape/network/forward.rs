use super::{
    CELL_KINDS, CELL_STRIDE, CONTEXT_KINDS, Candidate, Input, MOST_CANDIDATES, Row, TRAIT_KINDS,
    WIDTH, WINDOW, Weights, block,
};

/// Keeps sums over all candidates near the size of one.
pub(super) const POOLING: f32 = 0.125;

impl Row {
    pub(super) const ZERO: Row = Row([0.0; WIDTH]);

    #[inline(always)]
    pub(super) fn combine(&mut self, other: &Row, operation: impl Fn(f32, f32) -> f32) {
        for i in 0..WIDTH {
            self.0[i] = operation(self.0[i], other.0[i]);
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Row) {
        self.combine(other, |a, b| a + b);
    }

    #[inline(always)]
    pub(super) fn add_scaled(&mut self, other: &Row, scale: f32) {
        self.combine(other, |a, b| a + b * scale);
    }

    #[inline(always)]
    fn raise_to(&mut self, other: &Row) {
        self.combine(other, |a, b| if a > b { a } else { b });
    }

    /// Adds the product of `input` and the matrix that starts at row `start`.
    #[inline(always)]
    pub(super) fn add_product(&mut self, weights: &Weights, start: usize, input: &Row) {
        // Two sums, so that each addition need not wait for the last.
        let mut other = Row::ZERO;
        for i in (0..WIDTH).step_by(2) {
            self.add_scaled(&weights[start + i], input.0[i]);
            other.add_scaled(&weights[start + i + 1], input.0[i + 1]);
        }
        self.add(&other);
    }

    #[inline(always)]
    fn dot(&self, other: &Row) -> f32 {
        let mut sums = [0.0; 8];
        for i in 0..WIDTH {
            sums[i % 8] += self.0[i] * other.0[i];
        }
        ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]))
    }
}

/// Calls `visit` with each row that a candidate's first layer sums.
#[inline(always)]
pub(super) fn first_rows(input: &Input, candidate: &Candidate, mut visit: impl FnMut(usize)) {
    let window = &input.cells[candidate.corner.into()..][..4 * CELL_STRIDE + 4];
    for (place, offset) in WINDOW.into_iter().enumerate() {
        visit(place * CELL_KINDS + usize::from(window[offset]) % CELL_KINDS);
    }
    for kind in candidate.traits {
        visit(block::TRAITS + usize::from(kind) % TRAIT_KINDS);
    }
}

/// The network's outputs, and the layers that led to them.
pub struct Activations {
    /// The last row stays zero, for neighbours that are no candidates.
    pub(super) first: [Row; MOST_CANDIDATES + 1],
    pub(super) near: [Row; MOST_CANDIDATES],
    pub(super) second: [Row; MOST_CANDIDATES],
    pub(super) first_total: Row,
    pub(super) first_peak: Row,
    pub(super) overview: Row,
    pub(super) second_total: Row,
    pub(super) verdict: Row,
    /// A logit for each candidate.
    pub policy: [f32; MOST_CANDIDATES],
    pub heads: [f32; 4],
}

impl Activations {
    pub fn new() -> Box<Activations> {
        Box::new(Activations {
            first: [Row::ZERO; MOST_CANDIDATES + 1],
            near: [Row::ZERO; MOST_CANDIDATES],
            second: [Row::ZERO; MOST_CANDIDATES],
            first_total: Row::ZERO,
            first_peak: Row::ZERO,
            overview: Row::ZERO,
            second_total: Row::ZERO,
            verdict: Row::ZERO,
            policy: [0.0; MOST_CANDIDATES],
            heads: [0.0; 4],
        })
    }

    #[inline(always)]
    pub(super) fn compute(&mut self, weights: &Weights, input: &Input) {
        let (mut total, mut peak) = (Row::ZERO, Row::ZERO);
        for (first, candidate) in self.first.iter_mut().zip(&input.candidates) {
            let mut sum = Row::ZERO;
            first_rows(input, candidate, |row| sum.add(&weights[row]));
            sum.raise_to(&Row::ZERO);
            total.add_scaled(&sum, POOLING);
            peak.raise_to(&sum);
            *first = sum;
        }
        (self.first_total, self.first_peak) = (total, peak);

        let mut overview = Row::ZERO;
        for kind in input.context {
            overview.add(&weights[block::CONTEXT + usize::from(kind) % CONTEXT_KINDS]);
        }
        overview.add_product(weights, block::TOTAL_TO_OVERVIEW, &self.first_total);
        overview.add_product(weights, block::PEAK_TO_OVERVIEW, &self.first_peak);
        overview.raise_to(&Row::ZERO);
        self.overview = overview;

        let mut shared = weights[block::SECOND_BIAS];
        shared.add_product(weights, block::OVERVIEW_TO_SECOND, &self.overview);
        for (near, candidate) in self.near.iter_mut().zip(&input.candidates) {
            let mut sum = Row::ZERO;
            for neighbour in candidate.beside {
                sum.add(&self.first[usize::from(neighbour) % (MOST_CANDIDATES + 1)]);
            }
            *near = sum;
        }
        let mut total = Row::ZERO;
        for i in 0..input.candidates.len() {
            let mut sum = shared;
            sum.add_product(weights, block::OWN_TO_SECOND, &self.first[i]);
            sum.add_product(weights, block::NEAR_TO_SECOND, &self.near[i]);
            sum.raise_to(&Row::ZERO);
            total.add_scaled(&sum, POOLING);
            self.policy[i] = sum.dot(&weights[block::POLICY]);
            self.second[i] = sum;
        }
        self.second_total = total;

        let mut verdict = weights[block::VERDICT_BIAS];
        verdict.add_product(weights, block::SECOND_TO_VERDICT, &self.second_total);
        verdict.add_product(weights, block::OVERVIEW_TO_VERDICT, &self.overview);
        verdict.raise_to(&Row::ZERO);
        self.verdict = verdict;
        for (i, head) in self.heads.iter_mut().enumerate() {
            *head = verdict.dot(&weights[block::HEADS + i]);
        }
    }
}
