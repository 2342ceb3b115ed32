//! The kernels that weigh a hidden layer.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::simd::{ACTIVATION_MAX, Block, DOTS};

#[inline(always)]
fn vectors(block: &Block) -> [__m256i; 2] {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute(*block) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn clip(values: __m256i) -> __m256i {
    _mm256_min_epi16(_mm256_max_epi16(values, _mm256_setzero_si256()), _mm256_set1_epi16(ACTIVATION_MAX))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn squared_dot(values: &[Block], weights: &[Block]) -> i32 {
    let mut sums = _mm256_setzero_si256();
    for (values, weights) in values.iter().zip(weights) {
        for (values, weights) in vectors(values).into_iter().zip(vectors(weights)) {
            let clipped = clip(values);
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped));
        }
    }
    let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}

/// It must be inlined for the lengths to be known, which a function with target features cannot insist on.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline(always)]
pub unsafe fn squared_dots(values: [&[Block]; 2], weights: [&[Block]; 2]) -> [i32; DOTS] {
    // SAFETY: the caller vouches for AVX2.
    unsafe {
        let mut sums = [_mm256_setzero_si256(); DOTS];
        for view in 0..2 {
            for (place, block) in values[view].iter().enumerate() {
                let [first, second] = vectors(block);
                let (first, second) = (half_square(first), half_square(second));
                for (row, sum) in sums.iter_mut().enumerate() {
                    let weights = vectors(&weights[view][row * values[view].len() + place]);
                    let (first, second) =
                        (_mm256_madd_epi16(first, weights[0]), _mm256_madd_epi16(second, weights[1]));
                    *sum = _mm256_add_epi32(*sum, _mm256_add_epi32(first, second));
                }
            }
        }
        add_across(sums)
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn half_square(values: __m256i) -> __m256i {
    _mm256_srli_epi16::<1>(_mm256_mullo_epi16(clip(values), clip(values)))
}

/// The sum of the lanes of each vector.
#[inline]
#[target_feature(enable = "avx2")]
pub fn add_across([a, b, c, d, e, f, g, h]: [__m256i; DOTS]) -> [i32; DOTS] {
    let two = |a, b| _mm256_add_epi32(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    let four = |a, b| _mm256_add_epi32(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    let (first, last) = (four(two(a, b), two(c, d)), four(two(e, f), two(g, h)));
    let sums = _mm256_add_epi32(
        _mm256_blend_epi32::<0xf0>(first, last),
        _mm256_permute2x128_si256::<0x21>(first, last),
    );
    // SAFETY: both types are 32 bytes of plain integers.
    unsafe { transmute(sums) }
}
