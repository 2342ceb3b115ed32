use std::arch::x86_64::*;
use std::mem::transmute;

use super::Avx;
use crate::simd::{WordKernels, Words};

impl<const WIDE: bool> WordKernels for Avx<WIDE> {
    lane_operation!(bitand(a, b: Words) = _mm256_and_si256(a, b));
    lane_operation!(bitor(a, b: Words) = _mm256_or_si256(a, b));
    lane_operation!(bitxor(a, b: Words) = _mm256_xor_si256(a, b));
    lane_operation!(plus(a, b: Words) = _mm256_add_epi64(a, b));
    lane_operation!(minus(a, b: Words) = _mm256_sub_epi64(a, b));
    lane_operation!(times(a, b: Words) = _mm256_mullo_epi16(a, b));
    lane_operation!(least(a, b: Words) = _mm256_min_epu32(a, b));
    lane_operation!(shift_up(a, bits: Words) = _mm256_sllv_epi64(a, bits));
    lane_operation!(shift_down(a, bits: Words) = _mm256_srlv_epi64(a, bits));
    lane_operation!(where_zero(a: Words) = _mm256_cmpeq_epi64(a, _mm256_setzero_si256()));
    lane_operation!(count_ones(a: Words) = if WIDE { _mm256_popcnt_epi64(a) } else { count_ones(a) });
    lane_operation!(reverse_bytes(a, chosen: Words) = reverse_bytes(a, chosen));
    lane_operation!(pick(a, places: Words) = pick(a, places));
    lane_operation!(interleave(a, b: Words) = _mm256_unpacklo_epi64(a, b));

    #[inline(always)]
    fn union(self, a: Words) -> u64 {
        // SAFETY: `self` exists, so `detect` has found AVX2; and both types are 32 bytes of plain integers.
        unsafe {
            let a = transmute::<Words, __m256i>(a);
            let two = _mm_or_si128(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        }
    }

    #[inline(always)]
    fn words_in_use(self, a: Words) -> u8 {
        // SAFETY: `self` exists, so `detect` has found AVX2; and both types are 32 bytes of plain numbers.
        unsafe { _mm256_movemask_pd(transmute::<Words, __m256d>(self.where_zero(a))) as u8 ^ 15 }
    }

    #[inline(always)]
    fn transpose_bytes(self, rows: [Words; 8]) -> [[[u8; 8]; 8]; 2] {
        // SAFETY: `self` exists, so `detect` has found AVX2; and all these types are plain integers.
        unsafe { transmute(transpose_bytes(transmute::<[Words; 8], [__m256i; 8]>(rows))) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn count_ones(words: __m256i) -> __m256i {
    let in_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let in_low = |bytes| _mm256_shuffle_epi8(in_nibble, _mm256_and_si256(bytes, _mm256_set1_epi8(15)));
    let in_bytes = _mm256_add_epi8(in_low(words), in_low(_mm256_srli_epi16::<4>(words)));
    _mm256_sad_epu8(in_bytes, _mm256_setzero_si256())
}

#[inline]
#[target_feature(enable = "avx2")]
fn reverse_bytes(words: __m256i, chosen: __m256i) -> __m256i {
    let in_order =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    _mm256_shuffle_epi8(words, _mm256_xor_si256(in_order, _mm256_and_si256(chosen, _mm256_set1_epi8(7))))
}

#[inline]
#[target_feature(enable = "avx2")]
fn pick(words: __m256i, places: __m256i) -> __m256i {
    // The instruction picks half words.
    let low_halves = _mm256_slli_epi64::<1>(places);
    let high_halves = _mm256_slli_epi64::<32>(_mm256_add_epi64(low_halves, _mm256_set1_epi64x(1)));
    _mm256_permutevar8x32_epi32(words, _mm256_or_si256(low_halves, high_halves))
}

#[inline]
#[target_feature(enable = "avx2")]
fn transpose_bytes(rows: [__m256i; 8]) -> [__m256i; 4] {
    let four_rows = |first: usize| {
        let a = _mm256_unpacklo_epi8(rows[first], rows[first + 1]);
        let b = _mm256_unpacklo_epi8(rows[first + 2], rows[first + 3]);
        [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)]
    };
    let (upper, lower) = (four_rows(0), four_rows(4));
    let four_columns = |half: usize| {
        let a = _mm256_unpacklo_epi32(upper[half], lower[half]);
        let b = _mm256_unpackhi_epi32(upper[half], lower[half]);
        [_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b)]
    };
    let (left, right) = (four_columns(0), four_columns(1));
    [left[0], right[0], left[1], right[1]]
}
