//! Winograd's way to apply 3×3 filters: cut the board into tiles, and multiply in a basis in which a
//! filter needs a third or a quarter of the products (Lavin and Gray, 2016).

use pulp::Simd;

use super::row::{Row, WIDTH};

/// The side of the largest patch: a tile, and the cells round it.
const MOST: usize = 6;

type Line<S> = [<S as Simd>::f32s; MOST];

/// So many boards of one shape. Their cells are numbered board by board, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    pub boards: usize,
}

/// The side of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiling {
    Threes,
    Fours,
}

impl Grid {
    pub fn area(self) -> usize {
        self.width * self.height
    }

    pub fn cells(self) -> usize {
        self.area() * self.boards
    }

    /// The one that needs fewer products.
    pub fn tiling(self) -> Tiling {
        let products = |tiling: &Tiling| tiling.places() * self.tiles_of(tiling.side());
        Tiling::BOTH
            .into_iter()
            .min_by_key(products)
            .expect("there are two")
    }

    pub fn tiles(self) -> usize {
        self.tiles_of(self.tiling().side())
    }

    fn tiles_of(self, side: usize) -> usize {
        self.width.div_ceil(side) * self.height.div_ceil(side) * self.boards
    }

    /// The cells of a square that starts `margin` before a tile, where they are on the board.
    #[inline(always)]
    fn square(self, tile: usize, side: usize, margin: usize) -> [[Option<usize>; MOST]; MOST] {
        let (across, down) = (self.width.div_ceil(side), self.height.div_ceil(side));
        let first = tile / across / down * self.area();
        let (left, top) = (tile % across * side, tile / across % down * side);
        let mut cells = [[None; MOST]; MOST];
        for (y, line) in (top..).zip(&mut cells[..side + 2 * margin]) {
            for (x, cell) in (left..).zip(&mut line[..side + 2 * margin]) {
                let (x, y) = (x.wrapping_sub(margin), y.wrapping_sub(margin));
                *cell = (x < self.width && y < self.height).then(|| first + y * self.width + x);
            }
        }
        cells
    }
}

impl Tiling {
    pub const BOTH: [Tiling; 2] = [Tiling::Threes, Tiling::Fours];

    fn side(self) -> usize {
        3 + self as usize
    }

    /// How many numbers stand for a tile in the other basis.
    pub fn places(self) -> usize {
        (self.side() + 2).pow(2)
    }

    /// How much one of a filter's nine taps adds to a place.
    pub fn share(self, place: usize, tap: usize) -> f32 {
        const THREES: [[f32; 3]; 5] = [
            [12., 0., 0.],
            [-12., -12., -12.],
            [-4., 4., -4.],
            [4., 8., 16.],
            [0., 0., 24.],
        ];
        const FOURS: [[f32; 3]; 6] = [
            [6., 0., 0.],
            [-4., -4., -4.],
            [-4., 4., -4.],
            [1., 2., 4.],
            [1., -2., 4.],
            [0., 0., 24.],
        ];
        let lines: &[[f32; 3]] = match self {
            Tiling::Threes => &THREES,
            Tiling::Fours => &FOURS,
        };
        lines[place / lines.len()][tap / 3] * lines[place % lines.len()][tap % 3] / (24.0 * 24.0)
    }
}

/// A layer in the other basis: for each place and each row of channels, all the tiles.
#[derive(Default)]
pub struct Tiles {
    rows: Vec<Row>,
    /// The rows of channels in a cell.
    pub groups: usize,
    count: usize,
}

impl Tiles {
    /// Makes room, and leaves what is there.
    pub fn shape(&mut self, grid: Grid, groups: usize) {
        (self.groups, self.count) = (groups, grid.tiles());
        let length = grid.tiling().places() * groups * self.count;
        self.rows.resize(length.max(self.rows.len()), Row::ZERO);
    }

    #[inline(always)]
    pub fn at(&self, place: usize, group: usize) -> &[Row] {
        &self.rows[(place * self.groups + group) * self.count..][..self.count]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, place: usize, group: usize) -> &mut [Row] {
        &mut self.rows[(place * self.groups + group) * self.count..][..self.count]
    }

    /// Takes in what a filter reads.
    #[inline(always)]
    pub fn read_input<S: Simd>(&mut self, simd: S, grid: Grid, layer: &[Row]) {
        match grid.tiling() {
            Tiling::Threes => self.read::<S, 5, 1>(simd, grid, layer),
            Tiling::Fours => self.read::<S, 6, 1>(simd, grid, layer),
        }
    }

    /// Takes in the errors of a filter's sums: the transpose of [`Tiles::write_sums`].
    #[inline(always)]
    pub fn read_errors<S: Simd>(&mut self, simd: S, grid: Grid, layer: &[Row]) {
        match grid.tiling() {
            Tiling::Threes => self.read::<S, 5, 0>(simd, grid, layer),
            Tiling::Fours => self.read::<S, 6, 0>(simd, grid, layer),
        }
    }

    #[inline(always)]
    pub fn write_sums<S: Simd>(&self, simd: S, grid: Grid, layer: &mut [Row]) {
        match grid.tiling() {
            Tiling::Threes => self.write::<S, 5>(simd, grid, layer),
            Tiling::Fours => self.write::<S, 6>(simd, grid, layer),
        }
    }

    #[inline(always)]
    fn read<S: Simd, const PATCH: usize, const MARGIN: usize>(
        &mut self,
        simd: S,
        grid: Grid,
        layer: &[Row],
    ) {
        self.shape(grid, layer.len() / grid.cells());
        let (groups, count, zero) = (self.groups, self.count, simd.splat_f32s(0.0));
        for tile in 0..count {
            let cells = grid.square(tile, PATCH - 2, MARGIN);
            for group in 0..groups {
                let mut halfway = [[Row::ZERO; PATCH]; PATCH];
                for (y, cells) in cells[..PATCH - 2 + 2 * MARGIN].iter().enumerate() {
                    let mut rows = [&Row::ZERO; PATCH];
                    for x in 0..PATCH {
                        rows[x] = cells[x].map_or(&Row::ZERO, |cell| &layer[cell * groups + group]);
                    }
                    for part in 0..WIDTH / S::F32_LANES {
                        let mut line = [zero; MOST];
                        for x in 0..PATCH {
                            line[x] = rows[x].vectors::<S>()[part];
                        }
                        let line = forth::<S, PATCH, MARGIN>(simd, line);
                        for x in 0..PATCH {
                            halfway[x][y].vectors_mut::<S>()[part] = line[x];
                        }
                    }
                }
                for (x, column) in halfway.iter().enumerate() {
                    for part in 0..WIDTH / S::F32_LANES {
                        let mut line = [zero; MOST];
                        for y in 0..PATCH {
                            line[y] = column[y].vectors::<S>()[part];
                        }
                        let line = forth::<S, PATCH, MARGIN>(simd, line);
                        for (y, &value) in line[..PATCH].iter().enumerate() {
                            let at = ((y * PATCH + x) * groups + group) * count + tile;
                            self.rows[at].vectors_mut::<S>()[part] = value;
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn write<S: Simd, const PATCH: usize>(&self, simd: S, grid: Grid, layer: &mut [Row]) {
        let (groups, count, zero) = (self.groups, self.count, simd.splat_f32s(0.0));
        let mut halfway = [[Row::ZERO; PATCH]; PATCH];
        for tile in 0..count {
            let cells = grid.square(tile, PATCH - 2, 0);
            for group in 0..groups {
                for x in 0..PATCH {
                    for part in 0..WIDTH / S::F32_LANES {
                        let mut line = [zero; MOST];
                        for (y, value) in line[..PATCH].iter_mut().enumerate() {
                            let at = ((y * PATCH + x) * groups + group) * count + tile;
                            *value = self.rows[at].vectors::<S>()[part];
                        }
                        for (rows, value) in halfway[..PATCH - 2]
                            .iter_mut()
                            .zip(back::<S, PATCH>(simd, line))
                        {
                            rows[x].vectors_mut::<S>()[part] = value;
                        }
                    }
                }
                for (rows, cells) in halfway[..PATCH - 2].iter().zip(&cells) {
                    for part in 0..WIDTH / S::F32_LANES {
                        let mut line = [zero; MOST];
                        for x in 0..PATCH {
                            line[x] = rows[x].vectors::<S>()[part];
                        }
                        for (cell, value) in
                            cells[..PATCH - 2].iter().zip(back::<S, PATCH>(simd, line))
                        {
                            if let Some(cell) = cell {
                                layer[cell * groups + group].vectors_mut::<S>()[part] = value;
                            }
                        }
                    }
                }
            }
        }
    }
}

/// `sum + factor * value`
#[inline(always)]
fn plus<S: Simd>(simd: S, sum: S::f32s, factor: f32, value: S::f32s) -> S::f32s {
    simd.mul_add_e_f32s(simd.splat_f32s(factor), value, sum)
}

/// One line into the other basis, whose nodes are 0, 1, -1, 2, (-2) and infinity. With a margin it is
/// input, and without one errors.
#[inline(always)]
fn forth<S: Simd, const PATCH: usize, const MARGIN: usize>(simd: S, line: Line<S>) -> Line<S> {
    let [a, b, c, d, e, f] = line;
    match (PATCH, MARGIN) {
        (5, 1) => {
            let (odd, last) = (simd.sub_f32s(d, b), simd.sub_f32s(d, c));
            [
                plus(simd, odd, 2.0, simd.sub_f32s(a, c)),
                plus(simd, last, -2.0, b),
                plus(simd, last, 2.0, simd.sub_f32s(b, c)),
                odd,
                plus(simd, simd.sub_f32s(e, c), -2.0, odd),
                f,
            ]
        }
        (_, 1) => {
            let (even, odd) = (plus(simd, e, -4.0, c), plus(simd, d, -4.0, b));
            let (near_even, near_odd) = (simd.sub_f32s(e, c), simd.sub_f32s(d, b));
            [
                plus(simd, near_even, 4.0, simd.sub_f32s(a, c)),
                simd.add_f32s(even, odd),
                simd.sub_f32s(even, odd),
                plus(simd, near_even, 2.0, near_odd),
                plus(simd, near_even, -2.0, near_odd),
                plus(simd, simd.sub_f32s(f, d), -4.0, near_odd),
            ]
        }
        _ => {
            // With tiles of three, `d` is zero.
            let (even, odd) = (simd.add_f32s(a, c), simd.add_f32s(b, d));
            let (far_even, far_odd) = (plus(simd, a, 4.0, c), plus(simd, b, 4.0, d));
            [
                a,
                simd.add_f32s(even, odd),
                simd.sub_f32s(even, odd),
                plus(simd, far_even, 2.0, far_odd),
                if PATCH == 5 {
                    c
                } else {
                    plus(simd, far_even, -2.0, far_odd)
                },
                d,
            ]
        }
    }
}

/// One line of products back to the sums of a tile.
#[inline(always)]
fn back<S: Simd, const PATCH: usize>(simd: S, line: Line<S>) -> [S::f32s; MOST - 2] {
    let [a, b, c, d, e, f] = line;
    let (even, odd) = (simd.add_f32s(b, c), simd.sub_f32s(b, c));
    let (far_even, far_odd) = match PATCH {
        5 => (d, d),
        _ => (simd.add_f32s(d, e), simd.sub_f32s(d, e)),
    };
    let third = plus(simd, even, 4.0, far_even);
    [
        simd.add_f32s(simd.add_f32s(a, even), far_even),
        plus(simd, odd, 2.0, far_odd),
        if PATCH == 5 {
            simd.add_f32s(third, e)
        } else {
            third
        },
        simd.add_f32s(plus(simd, odd, 8.0, far_odd), f),
    ]
}
