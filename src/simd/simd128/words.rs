use std::arch::wasm32::*;

use super::{Simd128, Vectors, WordKernels, Words};

impl WordKernels for Simd128 {
    lane_operation!(bitand(a, b: Words) = v128_and(a, b));
    lane_operation!(bitor(a, b: Words) = v128_or(a, b));
    lane_operation!(bitxor(a, b: Words) = v128_xor(a, b));
    lane_operation!(plus(a, b: Words) = u64x2_add(a, b));
    lane_operation!(minus(a, b: Words) = u64x2_sub(a, b));
    lane_operation!(times(a, b: Words) = u16x8_mul(a, b));
    lane_operation!(least(a, b: Words) = u32x4_min(a, b));
    lane_operation!(shift_up(a, bits: Words) = shift(a, bits, |a, bits| u64x2_shl(a, bits)));
    lane_operation!(shift_down(a, bits: Words) = shift(a, bits, |a, bits| u64x2_shr(a, bits)));
    lane_operation!(where_zero(a: Words) = u64x2_eq(a, u64x2_splat(0)));
    lane_operation!(count_ones(a: Words) = count_ones(a));
    lane_operation!(reverse_bytes(a, chosen: Words) = reverse_bytes(a, chosen));
    lane_operation!(interleave(a, b: Words) = u64x2_shuffle::<0, 2>(a, b));
}

/// The instruction shifts both words alike. Where the numbers are known to be equal, only one shift is left.
#[inline(always)]
fn shift(words: v128, bits: v128, both: impl Fn(v128, u32) -> v128) -> v128 {
    u64x2_shuffle::<0, 3>(
        both(words, u32x4_extract_lane::<0>(bits)),
        both(words, u32x4_extract_lane::<2>(bits)),
    )
}

#[inline(always)]
fn count_ones(words: v128) -> v128 {
    let count = |word: u64| word.count_ones().into();
    u64x2(count(u64x2_extract_lane::<0>(words)), count(u64x2_extract_lane::<1>(words)))
}

#[inline(always)]
fn reverse_bytes(words: v128, chosen: v128) -> v128 {
    let in_order = u8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    u8x16_swizzle(words, v128_xor(in_order, v128_and(chosen, u8x16_splat(7))))
}
