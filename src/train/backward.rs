//! Back-propagation through the player's filters.

use crate::net::convolution::{Convolution, Correlation, FILTER_ROWS, Finish};
use crate::net::residual::{Activations, BIASES, HEADS, Head, LAYERS, Weights, has_short_cut};
use crate::net::{Row, WIDTH};

/// Sums the gradient of a loss over the positions of a batch.
pub struct Backward<'a> {
    weights: &'a Weights,
    /// Each filter turned half round, with inputs and outputs exchanged.
    reversed: Vec<Vec<Row>>,
    /// The loss's derivative by each layer's sums.
    errors: Option<Activations>,
    pub gradient: &'a mut [Row],
}

impl<'a> Backward<'a> {
    pub fn new(weights: &'a Weights, gradient: &'a mut [Row]) -> Backward<'a> {
        let reverse = |layer| {
            let taps = weights.filter(layer).chunks_exact(WIDTH).rev();
            taps.flat_map(Row::transposed).collect()
        };
        Backward {
            weights,
            reversed: (0..LAYERS).map(reverse).collect(),
            errors: None,
            gradient,
        }
    }

    /// Adds one position, given each cell's derivatives by the heads, in the order of [`Head`].
    pub fn add(&mut self, pass: &Activations, slopes: impl Iterator<Item = (usize, [f32; 3])>) {
        let grid = pass.grid;
        let errors = self.errors.get_or_insert_with(|| Activations::new(grid));
        errors.input(grid);
        let errors = &mut errors.layers;
        for (cell, slopes) in slopes {
            let (last, mut error) = (&pass.layers[LAYERS][cell], Row::ZERO);
            for (head, slope) in Head::ALL.into_iter().zip(slopes) {
                self.gradient[HEADS + head as usize].add_scaled(slope, last);
                error.add_scaled(slope, &self.weights.0[HEADS + head as usize]);
            }
            errors[LAYERS][cell] = error.gated(last);
        }
        for layer in (0..LAYERS).rev() {
            let (earlier, later) = errors.split_at_mut(layer + 1);
            let task = Correlation {
                grid,
                input: &pass.layers[layer],
                errors: &later[0],
                gradient: &mut self.gradient[layer * FILTER_ROWS..][..FILTER_ROWS],
            };
            task.apply();
            (later[0].iter())
                .for_each(|error| self.gradient[BIASES + layer].add_scaled(1.0, error));
            if layer > 0 {
                let task = Convolution {
                    grid,
                    input: &later[0],
                    filter: &self.reversed[layer],
                    bias: &Row::ZERO,
                    carried: has_short_cut(layer + 1).then(|| &later[1][..]),
                    finish: Finish::Gate(&pass.layers[layer]),
                };
                task.apply(&mut earlier[layer]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::board::{Bitboard, Size};
    use crate::net::convolution::Grid;
    use crate::train::player::random_weights;
    use crate::train::tests::check_gradient;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut random = StdRng::seed_from_u64(1);
        let size = Size::new(4, 3).unwrap();
        let grid = Grid(size);
        let cells = || Bitboard::full(size).iter().map(|point| grid.cell(point));
        let weights = random_weights(&mut random);
        let mut pass = Activations::new(grid);
        let input = pass.input(grid);
        cells().for_each(|cell| input[cell].0.fill_with(|| random.random()));
        weights.forward(&mut pass);
        let mut gradient = Weights::zeros().0;
        let slopes = cells().map(|cell| (cell, [1.0, 0.0, 0.0]));
        Backward::new(&weights, &mut gradient).add(&pass, slopes);
        let filters = (0..LAYERS).map(|layer| layer * FILTER_ROWS..(layer + 1) * FILTER_ROWS);
        let blocks = filters.chain([BIASES..HEADS, HEADS..HEADS + 1]);
        check_gradient(&weights.0, &gradient, blocks, |rows| {
            let moved = Weights(rows.to_vec());
            moved.forward(&mut pass);
            cells().map(|it| moved.read(&pass, Head::Owner, it)).sum()
        });
    }
}
