//! Fixed-size sets of small numbers.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of numbers below `64 * N`. `a - b` is the members of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Bits([0; N]);
    pub const ALL: Self = Bits([u64::MAX; N]);

    #[inline(always)]
    pub fn single(index: usize) -> Self {
        Bits(array::from_fn(|i| {
            u64::from(i == index / 64) << (index % 64)
        }))
    }

    /// False for any index past the end.
    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        self.0
            .get(index / 64)
            .is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The set of the least member alone.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        let mut wanted = u64::MAX;
        Bits(self.0.map(|word| {
            let bit = word & word.wrapping_neg() & wanted;
            wanted &= u64::from(word != 0).wrapping_sub(1);
            bit
        }))
    }

    #[inline(always)]
    pub fn has_several(self) -> bool {
        !(self - self.lowest()).is_empty()
    }

    /// Adds `by`, from 1 to 63, to every member.
    #[inline(always)]
    pub fn raised(self, by: u32) -> Self {
        let carry = |i: usize| {
            if i == 0 {
                0
            } else {
                self.0[i - 1].wrapping_shr(64 - by)
            }
        };
        Bits(array::from_fn(|i| self.0[i].wrapping_shl(by) | carry(i)))
    }

    /// Takes `by`, from 1 to 63, from every member.
    #[inline(always)]
    pub fn lowered(self, by: u32) -> Self {
        let carry = |i: usize| {
            if i + 1 == N {
                0
            } else {
                self.0[i + 1].wrapping_shl(64 - by)
            }
        };
        Bits(array::from_fn(|i| self.0[i].wrapping_shr(by) | carry(i)))
    }

    /// The members in rising order.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while let Some(bits) = self.0.get_mut(word) {
                if *bits != 0 {
                    let bit = bits.trailing_zeros() as usize;
                    *bits &= *bits - 1;
                    return Some(word * 64 + bit);
                }
                word += 1;
            }
            None
        })
    }

    /// Calls `visit` on each member in rising order; faster than [`Bits::iter`].
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $word:expr) => {
        impl<const N: usize> $Op for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Bits(array::from_fn(|i| $word(self.0[i], other.0[i])))
            }
        }

        impl<const N: usize> $Assign for Bits<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
set_operator!(Sub sub, SubAssign sub_assign, |a: u64, b: u64| a & !b);
