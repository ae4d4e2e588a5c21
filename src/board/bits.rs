//! The one bit set: of a board's points, or of the numbered points of a part of it.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};
use std::{array, fmt};

/// What a set can hold.
pub trait Member: Copy + Eq {
    fn number(self) -> usize;
    fn numbered(number: usize) -> Self;
}

impl Member for usize {
    #[inline(always)]
    fn number(self) -> usize {
        self
    }

    #[inline(always)]
    fn numbered(number: usize) -> usize {
        number
    }
}

/// A set of members with numbers below `64 * N`. `a - b` is the members of `a` that are not in `b`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize, T = usize>(pub [u64; N], PhantomData<T>);

impl<const N: usize, T: Member> Bits<N, T> {
    pub const EMPTY: Self = Self::of([0; N]);
    pub const ALL: Self = Self::of([u64::MAX; N]);

    #[inline(always)]
    pub const fn of(words: [u64; N]) -> Self {
        Bits(words, PhantomData)
    }

    /// Empty for a number past the end.
    #[inline(always)]
    pub fn single(member: T) -> Self {
        let number = member.number();
        Self::of(array::from_fn(|i| {
            u64::from(i == number / 64) << (number % 64)
        }))
    }

    /// The members of any of `sets`.
    #[inline(always)]
    pub fn union(sets: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::EMPTY;
        for set in sets {
            all |= set;
        }
        all
    }

    /// False for a number past the end.
    #[inline(always)]
    pub fn contains(&self, member: T) -> bool {
        let number = member.number();
        (self.0.get(number / 64)).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn insert(&mut self, member: T) {
        self.0[member.number() / 64] |= 1 << (member.number() % 64);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The set of the least member alone.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        let mut wanted = u64::MAX;
        Self::of(self.0.map(|word| {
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
        Self::of(array::from_fn(|i| self.0[i].wrapping_shl(by) | carry(i)))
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
        Self::of(array::from_fn(|i| self.0[i].wrapping_shr(by) | carry(i)))
    }

    #[inline(always)]
    pub fn first(self) -> Option<T> {
        self.iter().next()
    }

    /// The members in rising order, which for points is reading order.
    #[inline(always)]
    pub fn iter(self) -> Members<N, T> {
        let filled = |i: usize| u32::from(self.0[i] != 0) << i;
        Members {
            set: self,
            words_left: (0..N).map(filled).sum(),
            bits: 0,
            base: 0,
        }
    }

    /// The members that pass a test.
    #[inline]
    pub fn filter(self, mut keep: impl FnMut(T) -> bool) -> Self {
        let mut kept = [0; N];
        self.for_each(|it| kept[it.number() / 64] |= u64::from(keep(it)) << (it.number() % 64));
        Self::of(kept)
    }

    /// Calls `visit` on each member in rising order; faster than [`Bits::iter`].
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(T)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(T::numbered(word * 64 + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $word:expr) => {
        impl<const N: usize, T: Member> $Op for Bits<N, T> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self::of(array::from_fn(|i| $word(self.0[i], other.0[i])))
            }
        }

        impl<const N: usize, T: Member> $Assign for Bits<N, T> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, u64::bitxor);
set_operator!(Sub sub, SubAssign sub_assign, |a: u64, b: u64| a & !b);

#[derive(Clone)]
pub struct Members<const N: usize, T> {
    set: Bits<N, T>,
    /// A bit for each word that has members and is not yet begun.
    words_left: u32,
    bits: u64,
    base: usize,
}

impl<const N: usize, T: Member> Iterator for Members<N, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        if self.bits == 0 {
            let word = self.words_left.trailing_zeros() as usize;
            self.bits = *self.set.0.get(word)?;
            self.base = word * 64;
            self.words_left &= self.words_left - 1;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(T::numbered(self.base + bit))
    }
}

impl<const N: usize, T: Member> IntoIterator for Bits<N, T> {
    type Item = T;
    type IntoIter = Members<N, T>;

    #[inline]
    fn into_iter(self) -> Members<N, T> {
        self.iter()
    }
}

impl<const N: usize, T: Member> FromIterator<T> for Bits<N, T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<const N: usize, T: Member + fmt::Debug> fmt::Debug for Bits<N, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<const N: usize, T: Member> Default for Bits<N, T> {
    fn default() -> Self {
        Self::EMPTY
    }
}
