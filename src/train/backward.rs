//! Back-propagation through the player's filters.

use crate::net::convolution::{FILTER_ROWS, Filter, Scratch};
use crate::net::residual::{
    Activations, Head, POOLED, Weights, has_short_cut, opened_block, totals,
};
use crate::net::{Row, Tiling, WIDTH, accelerated};

/// Sums the gradient of a loss over the positions of a batch.
pub struct Backward<'a> {
    weights: &'a Weights,
    /// For each tiling and layer: the filter turned half round, with inputs and outputs exchanged, and
    /// its gradient.
    filters: [Vec<(Filter, Filter)>; Tiling::BOTH.len()],
    /// The loss's derivative by the sums of a layer, of the one after it, and of the one before it.
    errors: [Vec<Row>; 3],
    scratch: Scratch,
    pub gradient: &'a mut [Row],
}

impl<'a> Backward<'a> {
    pub fn new(weights: &'a Weights, gradient: &'a mut [Row]) -> Backward<'a> {
        let (filters, errors, scratch) = Default::default();
        Backward {
            weights,
            filters,
            errors,
            scratch,
            gradient,
        }
    }

    /// Adds the boards of a pass, given each cell's derivatives by the heads, in the order of [`Head`].
    pub fn add(&mut self, pass: &Activations, slopes: &[[f32; Head::ALL.len()]]) {
        let (layout, grid) = (self.weights.layout(), pass.grid);
        let tiling = grid.tiling();
        if self.filters[tiling as usize].is_empty() {
            let pair = |layer| {
                let reversed = reversed(self.weights, layer);
                (
                    Filter::new(tiling, &reversed),
                    Filter::zeros(tiling, reversed.len()),
                )
            };
            self.filters[tiling as usize] = (0..layout.layers()).map(pair).collect();
        }
        for errors in &mut self.errors {
            errors.resize(grid.cells() * layout.groups, Row::ZERO);
        }
        accelerated(
            #[inline(always)]
            || self.through_heads(&pass.layers[layout.layers()], slopes),
        );
        for layer in (0..layout.layers()).rev() {
            let (reversed, gradient) = &mut self.filters[tiling as usize][layer];
            let [errors, _, earlier] = &mut self.errors;
            gradient.correlate(grid, &pass.layers[layer], errors, &mut self.scratch);
            if layer > 0 {
                reversed.apply(grid, errors, earlier, &mut self.scratch);
            }
            for board in 0..grid.boards {
                accelerated(
                    #[inline(always)]
                    || self.through_the_rest(pass, layer, board),
                );
            }
            self.errors.rotate_right(1);
        }
    }

    #[inline(always)]
    fn through_heads(&mut self, last: &[Row], slopes: &[[f32; Head::ALL.len()]]) {
        let layout = self.weights.layout();
        let heads = Head::ALL.map(|head| layout.head(head).start);
        for (at, (output, error)) in last.iter().zip(&mut self.errors[0]).enumerate() {
            let mut sum = Row::ZERO;
            for (head, slope) in heads.into_iter().zip(slopes[at / layout.groups]) {
                let row = head + at % layout.groups;
                self.gradient[row].add_scaled(slope, output);
                sum.add_scaled(slope, &self.weights.rows()[row]);
            }
            *error = sum.gated(output);
        }
    }

    /// All of a layer but its filter: the bias, the pooling, the short cut and the rectifier before it.
    #[inline(always)]
    fn through_the_rest(&mut self, pass: &Activations, layer: usize, board: usize) {
        let (layout, area) = (self.weights.layout(), pass.grid.area());
        let (groups, [errors, later, earlier]) = (layout.groups, &mut self.errors);
        let rows = board * area * groups..(board + 1) * area * groups;
        let by_bias = totals(&errors[rows.clone()], groups);
        for (slope, total) in self.gradient[layout.bias(layer)].iter_mut().zip(&by_bias) {
            slope.add_scaled(1.0, total);
        }
        if layer == 0 {
            return;
        }
        let (input, earlier) = (
            &pass.layers[layer][rows.clone()],
            &mut earlier[rows.clone()],
        );
        if let Some(block) = opened_block(layer) {
            let (inputs, share) = (totals(input, groups), POOLED / area as f32);
            let mut by_input = vec![Row::ZERO; groups];
            for (at, row) in layout.pooling(block).enumerate() {
                let (error, group) = (&by_bias[at / WIDTH / groups], at / WIDTH % groups);
                self.gradient[row].add_scaled(share * inputs[group].0[at % WIDTH], error);
                by_input[group].0[at % WIDTH] += share * self.weights.rows()[row].dot(error);
            }
            for (error, pooled) in earlier.iter_mut().zip(by_input.iter().cycle()) {
                error.add_scaled(1.0, pooled);
            }
        }
        if has_short_cut(layer + 1) {
            for (error, carried) in earlier.iter_mut().zip(&later[rows]) {
                error.add_scaled(1.0, carried);
            }
        }
        for (error, active) in earlier.iter_mut().zip(input) {
            *error = error.gated(active);
        }
    }

    /// Completes the gradient.
    pub fn finish(self) {
        for (layer, (_, slopes)) in self.filters.iter().flat_map(|it| it.iter().enumerate()) {
            slopes.add_to(&mut self.gradient[self.weights.layout().filter(layer)]);
        }
    }
}

fn reversed(weights: &Weights, layer: usize) -> Vec<Row> {
    let layout = weights.layout();
    let (filter, inputs) = (&weights.rows()[layout.filter(layer)], layout.inputs(layer));
    let block = |at: usize| {
        let first = (at % layout.groups * inputs + at / layout.groups) * FILTER_ROWS;
        let taps = filter[first..][..FILTER_ROWS].chunks_exact(WIDTH).rev();
        taps.flat_map(Row::transposed)
    };
    (0..inputs * layout.groups).flat_map(block).collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::net::Grid;
    use crate::net::residual::Layout;
    use crate::train::player::random_weights;
    use crate::train::tests::check_gradient;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut random = StdRng::seed_from_u64(1);
        let layout = Layout {
            groups: 2,
            blocks: 2,
        };
        let grid = Grid {
            width: 4,
            height: 3,
            boards: 2,
        };
        let (weights, mut pass) = (random_weights(layout, &mut random), Activations::default());
        for cell in pass.input(grid) {
            cell.0.fill_with(|| random.random());
        }
        weights.forward(&mut pass);
        let mut gradient = vec![Row::ZERO; layout.rows()];
        let mut backward = Backward::new(&weights, &mut gradient);
        backward.add(&pass, &vec![[1.0, 0.0, 0.0, -0.5]; grid.cells()]);
        backward.finish();
        let layers =
            (0..layout.layers()).flat_map(|layer| [layout.filter(layer), layout.bias(layer)]);
        let rest = [
            layout.head(Head::Owner),
            layout.head(Head::Lead),
            layout.pooling(0),
            layout.pooling(1),
        ];
        check_gradient(weights.rows(), &gradient, layers.chain(rest), |rows| {
            let moved = Weights::new(layout, rows.to_vec());
            moved.forward(&mut pass);
            let said = (0..grid.cells()).map(moved.read(&pass));
            said.map(|[owner, .., lead]| owner - 0.5 * lead).sum()
        });
    }
}
