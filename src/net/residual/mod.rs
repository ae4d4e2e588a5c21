//! A residual network that weighs the features of each point against its surroundings.
//!
//! It is made of 3×3 filters and means over the board, so the same weights serve every size.

mod file;
mod layout;

use std::sync::{Arc, LazyLock, OnceLock};

pub use layout::{Head, Layout, has_short_cut, opened_block};

use super::convolution::{Filter, Scratch};
use super::{Grid, Row, Tiling, WIDTH, accelerated};

/// Means are scaled down, since a step of the fit moves all their weights the same way.
pub const POOLED: f32 = 0.25;

/// Every fitted number of the player.
#[derive(Clone, Debug)]
pub struct Weights {
    layout: Layout,
    rows: Vec<Row>,
    /// Each layer's filter for each tiling, once that is needed.
    filters: [OnceLock<Vec<Filter>>; Tiling::BOTH.len()],
}

impl Weights {
    pub fn new(layout: Layout, rows: Vec<Row>) -> Weights {
        assert_eq!(rows.len(), layout.rows());
        let filters = Default::default();
        Weights {
            layout,
            rows,
            filters,
        }
    }

    /// Weights that know nothing.
    #[cfg(test)]
    pub fn zeros() -> Weights {
        let layout = Layout {
            groups: 1,
            blocks: 0,
        };
        Weights::new(layout, vec![Row::ZERO; layout.rows()])
    }

    pub fn built_in() -> Arc<Weights> {
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let weights = Weights::from_bytes(include_bytes!("../weights/player.bin"));
            Arc::new(weights.expect("the built-in weights are sound"))
        });
        WEIGHTS.clone()
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn term(&self, term: usize) -> f32 {
        self.rows[self.layout.first_term() + term / WIDTH].0[term % WIDTH]
    }

    /// Fills every layer of `pass` from its input.
    pub fn forward(&self, pass: &mut Activations) {
        let (layout, grid) = (self.layout, pass.grid);
        let prepare = |layer| Filter::new(grid.tiling(), &self.rows[layout.filter(layer)]);
        let filters = self.filters[grid.tiling() as usize]
            .get_or_init(|| (0..layout.layers()).map(prepare).collect());
        pass.layers.resize(layout.layers() + 1, Vec::new());
        for (layer, filter) in filters.iter().enumerate() {
            let (done, rest) = pass.layers.split_at_mut(layer + 1);
            rest[0].resize(grid.cells() * layout.groups, Row::ZERO);
            filter.apply(grid, &done[layer], &mut rest[0], &mut pass.scratch);
            let length = grid.area() * layout.groups;
            for (board, sums) in rest[0].chunks_exact_mut(length).enumerate() {
                let earlier = |layer: usize| &done[layer][board * length..][..length];
                accelerated(
                    #[inline(always)]
                    || self.finish(layer, sums, earlier),
                );
            }
        }
    }

    /// Turns one board's sums into a layer's output. `earlier` gives a layer's input on that board.
    #[inline(always)]
    fn finish<'a>(&self, layer: usize, sums: &mut [Row], earlier: impl Fn(usize) -> &'a [Row]) {
        let groups = self.layout.groups;
        let mut biases = [Row::ZERO; Layout::MOST_GROUPS];
        biases[..groups].copy_from_slice(&self.rows[self.layout.bias(layer)]);
        if let Some(block) = opened_block(layer) {
            let totals = totals(earlier(layer), groups);
            let share = POOLED * groups as f32 / sums.len() as f32;
            let matrices = self.rows[self.layout.pooling(block)].chunks_exact(WIDTH);
            for (at, matrix) in matrices.enumerate() {
                biases[at / groups]
                    .add_scaled(share, &Row::combined(&totals[at % groups].0, matrix));
            }
        }
        if has_short_cut(layer) {
            for (sum, carried) in sums.iter_mut().zip(earlier(layer - 1)) {
                sum.add_scaled(1.0, carried);
            }
        }
        for cell in sums.chunks_exact_mut(groups) {
            for (sum, bias) in cell.iter_mut().zip(&biases) {
                sum.add_scaled(1.0, bias);
                *sum = sum.gated(sum);
            }
        }
    }

    /// What each head says of a cell, in the order of [`Head`].
    #[inline(always)]
    pub fn read(&self, pass: &Activations) -> impl Fn(usize) -> [f32; Head::ALL.len()] {
        let (groups, last) = (self.layout.groups, &pass.layers[self.layout.layers()]);
        let heads = Head::ALL.map(|head| &self.rows[self.layout.head(head)]);
        move |cell| {
            let channels = &last[cell * groups..];
            heads.map(|head| head.iter().zip(channels).map(|(a, b)| a.dot(b)).sum())
        }
    }
}

/// Each channel's sum over the cells of `layer`.
#[inline(always)]
pub fn totals(layer: &[Row], groups: usize) -> [Row; Layout::MOST_GROUPS] {
    let mut totals = [Row::ZERO; Layout::MOST_GROUPS];
    for cell in layer.chunks_exact(groups) {
        for (total, row) in totals.iter_mut().zip(cell) {
            total.add_scaled(1.0, row);
        }
    }
    totals
}

/// The input and every layer's output, kept from one position to the next.
#[derive(Default)]
pub struct Activations {
    pub grid: Grid,
    pub layers: Vec<Vec<Row>>,
    scratch: Scratch,
}

impl Activations {
    /// The input for new positions, all zero.
    pub fn input(&mut self, grid: Grid) -> &mut [Row] {
        self.grid = grid;
        self.layers.resize(self.layers.len().max(1), Vec::new());
        self.layers[0].clear();
        self.layers[0].resize(grid.cells(), Row::ZERO);
        &mut self.layers[0]
    }
}
