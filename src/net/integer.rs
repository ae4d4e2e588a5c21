//! Layers in 16-bit integers, with the processor's vectors where there are any. All kernels give the same bits.

use super::row::WIDTH;

/// The fraction bits of a weight that multiplies a signal.
pub const WEIGHT_BITS: i32 = 10;

pub type Signal = [i16; WIDTH];
pub type Sums = [i32; WIDTH];

/// For each pair of inputs, the two weights of each output.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Matrix(pub [[[i16; 2]; WIDTH]; WIDTH / 2]);

pub trait Kernel: Copy {
    fn add_product(self, sums: &mut Sums, matrix: &Matrix, input: &Signal);
    /// The sums without their `WEIGHT_BITS`, and no less than zero.
    fn rectified(self, sums: &Sums) -> Signal;
    fn dot(self, a: &Signal, b: &Signal) -> i32;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn add_product(self, sums: &mut Sums, matrix: &Matrix, input: &Signal) {
        for (weights, pair) in matrix.0.iter().zip(input.as_chunks::<2>().0) {
            for (sum, weight) in sums.iter_mut().zip(weights) {
                let product = |i: usize| i32::from(weight[i]) * i32::from(pair[i]);
                *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
            }
        }
    }

    #[inline(always)]
    fn rectified(self, sums: &Sums) -> Signal {
        sums.map(|sum| (sum >> WEIGHT_BITS).clamp(0, i16::MAX.into()) as i16)
    }

    #[inline(always)]
    fn dot(self, a: &Signal, b: &Signal) -> i32 {
        let products = a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.fold(0, i32::wrapping_add)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use pulp::x86::V3;
    use pulp::{cast, i16x16, i32x8};

    use super::{Kernel, Matrix, Signal, Sums, WEIGHT_BITS};

    impl Kernel for V3 {
        #[inline(always)]
        fn add_product(self, sums: &mut Sums, matrix: &Matrix, input: &Signal) {
            let mut vectors: [i32x8; 4] = cast(*sums);
            // From memory, a pair is spread over a vector at no cost; from a register, by shuffles.
            let pairs = std::hint::black_box(input).as_chunks::<2>().0;
            for (weights, &pair) in matrix.0.iter().zip(pairs) {
                let pair = cast(self.splat_i32x8(cast(pair)));
                for (sum, &weights) in vectors.iter_mut().zip(weights.as_chunks::<8>().0) {
                    let products = self.multiply_wrapping_add_adjacent_i16x16(cast(weights), pair);
                    *sum = self.wrapping_add_i32x8(*sum, products);
                }
            }
            *sums = cast(vectors);
        }

        #[inline(always)]
        fn rectified(self, sums: &Sums) -> Signal {
            const IN_ORDER: i32 = 0b11_01_10_00;
            let (avx2, mut halves) = (self.avx2, [self.splat_i16x16(0); 2]);
            let pairs: [[i32x8; 2]; 2] = cast(*sums);
            for (half, [low, high]) in halves.iter_mut().zip(pairs) {
                let packed = avx2._mm256_packs_epi32(
                    avx2._mm256_srai_epi32::<WEIGHT_BITS>(cast(low)),
                    avx2._mm256_srai_epi32::<WEIGHT_BITS>(cast(high)),
                );
                let ordered = avx2._mm256_permute4x64_epi64::<IN_ORDER>(packed);
                *half = self.max_i16x16(*half, cast(ordered));
            }
            cast(halves)
        }

        #[inline(always)]
        fn dot(self, a: &Signal, b: &Signal) -> i32 {
            let (a, b): ([i16x16; 2], [i16x16; 2]) = (cast(*a), cast(*b));
            let sums: [i32; 8] = cast(self.wrapping_add_i32x8(
                self.multiply_wrapping_add_adjacent_i16x16(a[0], b[0]),
                self.multiply_wrapping_add_adjacent_i16x16(a[1], b[1]),
            ));
            sums.into_iter().fold(0, i32::wrapping_add)
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub mod avx512 {
    use core::arch::x86_64::__m512i;

    use pulp::cast;

    use super::{Kernel, Matrix, Signal, Sums, WEIGHT_BITS};

    pulp::simd_type!({
        /// AVX-512 with the instruction that the compiler makes of a product and a sum.
        pub struct Vnni {
            pub avx512f: f!("avx512f"),
            pub avx512bw: f!("avx512bw"),
            pub avx512vnni: f!("avx512vnni"),
        }
    });

    impl Kernel for Vnni {
        #[inline(always)]
        fn add_product(self, sums: &mut Sums, matrix: &Matrix, input: &Signal) {
            // Two sets of sums, so that an instruction need not wait for the one before.
            let mut sets: [[__m512i; 2]; 2] = [cast(*sums), cast([0; 32])];
            let pairs = std::hint::black_box(input).as_chunks::<2>().0;
            for (index, (weights, &pair)) in matrix.0.iter().zip(pairs).enumerate() {
                let pair = self.avx512f._mm512_set1_epi32(cast(pair));
                for (sum, &weights) in sets[index % 2].iter_mut().zip(weights.as_chunks::<16>().0) {
                    let products = self.avx512bw._mm512_madd_epi16(cast(weights), pair);
                    *sum = self.avx512f._mm512_add_epi32(*sum, products);
                }
            }
            *sums = cast([0, 1].map(
                #[inline(always)]
                |i| self.avx512f._mm512_add_epi32(sets[0][i], sets[1][i]),
            ));
        }

        #[inline(always)]
        fn rectified(self, sums: &Sums) -> Signal {
            let (f, bw, [low, high]) =
                (self.avx512f, self.avx512bw, cast::<_, [__m512i; 2]>(*sums));
            let packed = bw._mm512_packs_epi32(
                f._mm512_srai_epi32::<{ WEIGHT_BITS as u32 }>(low),
                f._mm512_srai_epi32::<{ WEIGHT_BITS as u32 }>(high),
            );
            let ordered = f._mm512_permutexvar_epi64(cast([0_i64, 2, 4, 6, 1, 3, 5, 7]), packed);
            cast(bw._mm512_max_epi16(ordered, cast([0; 16])))
        }

        #[inline(always)]
        fn dot(self, a: &Signal, b: &Signal) -> i32 {
            let products = self.avx512bw._mm512_madd_epi16(cast(*a), cast(*b));
            cast::<_, [i32; 16]>(products)
                .into_iter()
                .fold(0, i32::wrapping_add)
        }
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub mod wasm {
    use core::arch::wasm32::*;

    use pulp::cast;

    use super::{Kernel, Matrix, Portable, Signal, Sums, WEIGHT_BITS};

    #[derive(Clone, Copy)]
    pub struct Simd128;

    #[inline(always)]
    fn vector(lanes: [i32; 4]) -> v128 {
        i32x4(lanes[0], lanes[1], lanes[2], lanes[3])
    }

    #[inline(always)]
    fn lanes(it: v128) -> [i32; 4] {
        [
            i32x4_extract_lane::<0>(it),
            i32x4_extract_lane::<1>(it),
            i32x4_extract_lane::<2>(it),
            i32x4_extract_lane::<3>(it),
        ]
    }

    impl Kernel for Simd128 {
        #[inline(always)]
        fn add_product(self, sums: &mut Sums, matrix: &Matrix, input: &Signal) {
            let mut vectors = cast::<Sums, [[i32; 4]; 8]>(*sums).map(vector);
            for (weights, &pair) in matrix.0.iter().zip(input.as_chunks::<2>().0) {
                let pair = i32x4_splat(cast(pair));
                for (sum, &weights) in vectors.iter_mut().zip(weights.as_chunks::<4>().0) {
                    *sum = i32x4_add(*sum, i32x4_dot_i16x8(vector(cast(weights)), pair));
                }
            }
            *sums = cast(vectors.map(lanes));
        }

        #[inline(always)]
        fn rectified(self, sums: &Sums) -> Signal {
            let narrowed = |halves: [[i32; 4]; 2]| {
                let [low, high] = halves.map(|it| i32x4_shr(vector(it), WEIGHT_BITS as u32));
                lanes(i16x8_max(i16x8_narrow_i32x4(low, high), i16x8_splat(0)))
            };
            cast(cast::<Sums, [[[i32; 4]; 2]; 4]>(*sums).map(narrowed))
        }

        #[inline(always)]
        fn dot(self, a: &Signal, b: &Signal) -> i32 {
            Portable.dot(a, b)
        }
    }
}
