//! Runs hot code with the processor's wider instructions, where it has them.

use pulp::{Arch, Simd, WithSimd};

struct Work<F>(F);

impl<T, F: FnOnce() -> T> WithSimd for Work<F> {
    type Output = T;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> T {
        self.0()
    }
}

/// Calls `work`, which must be inlined to gain anything.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    Arch::new().dispatch(Work(work))
}

/// The same for work on bit sets, which gains nothing beyond AVX2 and its bit instructions.
#[inline(always)]
pub fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        return simd.vectorize(work);
    }
    work()
}
