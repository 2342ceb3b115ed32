//! The kernels that have instructions of their own in AVX-512.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::dots::add_across;
use crate::simd::{ACTIVATION_MAX, Block, DOTS};

#[inline(always)]
fn vector(block: &Block) -> __m512i {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute(*block) }
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn clip(values: &Block) -> __m512i {
    let positive = _mm512_max_epi16(vector(values), _mm512_setzero_si512());
    _mm512_min_epi16(positive, _mm512_set1_epi16(ACTIVATION_MAX))
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn squared_dot(values: &[Block], weights: &[Block]) -> i32 {
    let mut sums = _mm512_setzero_si512();
    for (values, weights) in values.iter().zip(weights) {
        sums = _mm512_dpwssd_epi32(sums, _mm512_mullo_epi16(clip(values), vector(weights)), clip(values));
    }
    _mm512_reduce_add_epi32(sums)
}

/// It must be inlined for the lengths to be known, which a function with target features cannot insist on.
///
/// # Safety
///
/// The processor must have AVX-512 with VNNI.
#[inline(always)]
pub unsafe fn squared_dots(values: [&[Block]; 2], weights: [&[Block]; 2]) -> [i32; DOTS] {
    // SAFETY: the caller vouches for these instructions.
    unsafe {
        let mut sums = [_mm512_setzero_si512(); DOTS];
        for view in 0..2 {
            for (place, block) in values[view].iter().enumerate() {
                let half_square = _mm512_srli_epi16::<1>(_mm512_mullo_epi16(clip(block), clip(block)));
                for (row, sum) in sums.iter_mut().enumerate() {
                    let weights = vector(&weights[view][row * values[view].len() + place]);
                    *sum = _mm512_dpwssd_epi32(*sum, half_square, weights);
                }
            }
        }
        let mut halves = [_mm256_setzero_si256(); DOTS];
        for (half, sum) in halves.iter_mut().zip(sums) {
            *half = _mm256_add_epi32(_mm512_castsi512_si256(sum), _mm512_extracti64x4_epi64::<1>(sum));
        }
        add_across(halves)
    }
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn weigh_squares<const N: usize>(sets: [u64; N], weights: [u8; N]) -> [u8; 64] {
    let mut sums = _mm512_setzero_si512();
    for index in 0..N {
        sums = _mm512_mask_add_epi8(sums, sets[index], sums, _mm512_set1_epi8(weights[index] as i8));
    }
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute(sums) }
}
