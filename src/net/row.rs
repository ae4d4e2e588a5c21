//! The row of numbers that every network is made of.

use std::array;

use pulp::Simd;

pub const WIDTH: usize = 32;

/// One number for each channel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Row = Row([0.0; WIDTH]);

    #[inline(always)]
    pub fn vectors<S: Simd>(&self) -> &[S::f32s] {
        S::as_simd_f32s(&self.0).0
    }

    #[inline(always)]
    pub fn vectors_mut<S: Simd>(&mut self) -> &mut [S::f32s] {
        S::as_mut_simd_f32s(&mut self.0).0
    }

    #[inline(always)]
    pub fn zip(&self, other: &Row, combine: impl Fn(f32, f32) -> f32) -> Row {
        Row(array::from_fn(|i| combine(self.0[i], other.0[i])))
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, factor: f32, other: &Row) {
        *self = self.zip(other, |own, other| own + factor * other);
    }

    /// The row with zeros wherever `gate` is not above zero.
    #[inline(always)]
    pub fn gated(&self, gate: &Row) -> Row {
        self.zip(gate, |own, gate| if gate > 0.0 { own } else { 0.0 })
    }

    /// The sum of `rows`, each times its factor.
    #[inline(always)]
    pub fn combined(factors: &[f32], rows: &[Row]) -> Row {
        let mut sum = Row::ZERO;
        for (&factor, row) in factors.iter().zip(rows) {
            sum.add_scaled(factor, row);
        }
        sum
    }

    /// The square matrix at the start of `rows`, with its inputs and outputs exchanged.
    pub fn transposed(rows: &[Row]) -> [Row; WIDTH] {
        array::from_fn(|column| Row(array::from_fn(|row| rows[row].0[column])))
    }

    #[inline(always)]
    pub fn dot(&self, other: &Row) -> f32 {
        // Eight running sums let the compiler use vector instructions.
        let mut sums = [0.0; 8];
        for (own, other) in self.0.chunks_exact(8).zip(other.0.chunks_exact(8)) {
            for i in 0..8 {
                sums[i] += own[i] * other[i];
            }
        }
        sums.iter().sum()
    }
}
