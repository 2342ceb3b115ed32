//! The kernels that read a map.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::simd::{Block, Bytes, Map, Ratings};

#[inline(always)]
fn vector(bytes: Bytes) -> __m256i {
    // SAFETY: both types are 32 bytes of plain integers.
    unsafe { transmute(bytes) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn pool<const SIZE: usize>(map: &Map) -> [Block; 2] {
    let zero = _mm256_setzero_si256();
    // Each half of a vector is unpacked on its own, so these hold the first and the last eight channels of each group.
    let square_pairs = |a, b| {
        let (first, last) = (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b));
        [_mm256_maddubs_epi16(first, first), _mm256_maddubs_epi16(last, last)]
    };
    let (mut sums, mut largest) = ([zero; 2], zero);
    for rank in &map.as_chunks::<8>().0[..SIZE] {
        let mut in_rank = [zero; 2];
        for &[a, b] in rank.as_chunks().0 {
            let (a, b) = (vector(a), vector(b));
            let [first, last] = square_pairs(a, b);
            in_rank = [_mm256_add_epi16(in_rank[0], first), _mm256_add_epi16(in_rank[1], last)];
            largest = _mm256_max_epu8(largest, _mm256_max_epu8(a, b));
        }
        for half in 0..2 {
            let eighth = _mm256_mulhrs_epi16(in_rank[half], _mm256_set1_epi16(1 << 12));
            sums[half] = _mm256_add_epi16(sums[half], eighth);
        }
    }
    let largest = square_pairs(largest, largest);
    let of_first_group = |[first, last]: [__m256i; 2]| _mm256_permute2x128_si256::<0x20>(first, last);
    let of_second_group = |[first, last]: [__m256i; 2]| _mm256_permute2x128_si256::<0x31>(first, last);
    let pooled =
        [of_first_group(sums), of_first_group(largest), of_second_group(sums), of_second_group(largest)];
    // SAFETY: both types are 128 bytes of plain integers.
    unsafe { transmute(pooled) }
}

/// Transposing the squares first leaves little to add up across a vector, and serves all the sets of weights.
#[inline]
#[target_feature(enable = "avx2")]
pub fn rate_squares<const SIZE: usize, const N: usize>(map: &Map, weights: &[Bytes; N]) -> [Ratings; N] {
    let quads = weights.map(|weights| transposed([weights; 4]));
    let mut ratings = [[_mm_setzero_si128(); 8]; N];
    for (rank, &[a, b, c, d, e, f, g, h]) in map.as_chunks().0[..SIZE].iter().enumerate() {
        let (west, east) = (transposed([a, b, c, d]), transposed([e, f, g, h]));
        for (ratings, quads) in ratings.iter_mut().zip(&quads) {
            let sums = _mm256_hadd_epi16(weighted(west, quads), weighted(east, quads));
            ratings[rank] = _mm_add_epi16(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
        }
    }
    // SAFETY: both types are 128 bytes of plain integers.
    ratings.map(|ranks| unsafe { transmute(ranks) })
}

/// Each half of each vector has the same four channels of all four squares.
#[inline]
#[target_feature(enable = "avx2")]
fn transposed([a, b, c, d]: [Bytes; 4]) -> [__m256i; 4] {
    let [a, b, c, d] = [vector(a), vector(b), vector(c), vector(d)];
    let (low_ab, low_cd) = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
    let (high_ab, high_cd) = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
    [
        _mm256_unpacklo_epi64(low_ab, low_cd),
        _mm256_unpackhi_epi64(low_ab, low_cd),
        _mm256_unpacklo_epi64(high_ab, high_cd),
        _mm256_unpackhi_epi64(high_ab, high_cd),
    ]
}

/// Each half has two partial sums for each of the four squares.
#[inline]
#[target_feature(enable = "avx2")]
fn weighted(channels: [__m256i; 4], weights: &[__m256i; 4]) -> __m256i {
    let product = |index: usize| _mm256_maddubs_epi16(channels[index], weights[index]);
    _mm256_add_epi16(_mm256_add_epi16(product(0), product(1)), _mm256_add_epi16(product(2), product(3)))
}
