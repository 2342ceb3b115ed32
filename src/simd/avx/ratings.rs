//! The kernels that pick squares by their ratings.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::simd::Ratings;

/// Each holds two ranks.
#[inline(always)]
fn vectors(ratings: &Ratings) -> [__m256i; 4] {
    // SAFETY: both types are 128 bytes of plain integers.
    unsafe { transmute(*ratings) }
}

/// All ones for each square of vector `index` that is not in a set.
#[inline]
#[target_feature(enable = "avx2")]
fn absent(squares: u64, index: usize) -> __m256i {
    let bits =
        _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, i16::MIN);
    let ranks = _mm256_shuffle_epi8(
        _mm256_set1_epi64x(squares as i64),
        _mm256_set1_epi16(0x0100 + 0x0202 * index as i16),
    );
    _mm256_cmpeq_epi16(_mm256_and_si256(ranks, bits), _mm256_setzero_si256())
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn highest(ratings: &Ratings, squares: u64) -> i16 {
    // The instruction that searches a vector finds the least unsigned number, and this turns the order round to suit.
    let (turn, mut least) = (_mm256_set1_epi16(i16::MAX), _mm256_set1_epi16(-1));
    for (index, ratings) in vectors(ratings).into_iter().enumerate() {
        least =
            _mm256_min_epu16(least, _mm256_or_si256(_mm256_xor_si256(ratings, turn), absent(squares, index)));
    }
    let least = _mm_min_epu16(_mm256_castsi256_si128(least), _mm256_extracti128_si256::<1>(least));
    _mm_cvtsi128_si32(_mm_minpos_epu16(least)) as i16 ^ i16::MAX
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn highest_on_ring(ratings: &Ratings, squares: u64) -> Ratings {
    // Shifts bring in zeros, so the ratings are made unsigned, with zero as the lowest.
    let (sign, higher) = (_mm256_set1_epi16(i16::MIN), |a, b| _mm256_max_epu16(a, b));
    // With an empty vector at each end: the higher of the squares two files away, and the highest of five in a row.
    let [mut sides, mut rows] = [[_mm256_setzero_si256(); 6]; 2];
    for (index, ratings) in vectors(ratings).into_iter().enumerate() {
        let own = _mm256_andnot_si256(absent(squares, index), _mm256_xor_si256(ratings, sign));
        let beside = higher(_mm256_bslli_epi128::<2>(own), _mm256_bsrli_epi128::<2>(own));
        sides[index + 1] = higher(_mm256_bslli_epi128::<4>(own), _mm256_bsrli_epi128::<4>(own));
        rows[index + 1] = higher(higher(own, beside), sides[index + 1]);
    }
    let sides_between = |index: usize| _mm256_permute2x128_si256::<0x21>(sides[index], sides[index + 1]);
    let mut highest = [sign; 4];
    for (index, highest) in highest.iter_mut().enumerate() {
        let sides = higher(sides[index + 1], higher(sides_between(index), sides_between(index + 1)));
        *highest = _mm256_xor_si256(higher(sides, higher(rows[index], rows[index + 2])), sign);
    }
    // SAFETY: both types are 128 bytes of plain integers.
    unsafe { transmute(highest) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn at_least(ratings: &Ratings, floor: i16) -> u64 {
    let ([a, b, c, d], floor) = (vectors(ratings), _mm256_set1_epi16(floor));
    let below = |near, far| {
        let packed = _mm256_packs_epi16(_mm256_cmpgt_epi16(floor, near), _mm256_cmpgt_epi16(floor, far));
        u64::from(_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed)) as u32)
    };
    !(below(a, b) | below(c, d) << 32)
}
