//! The kernels that pick squares by their ratings. Each vector holds one rank.

use std::arch::wasm32::*;
use std::array;

use super::Vectors;
use crate::simd::Ratings;

/// The ratings of a set of squares, made unsigned, and zero for the others.
#[inline(always)]
fn ranks_of(ratings: &Ratings, squares: u64) -> [v128; 8] {
    let (ranks, files) = (ratings.vectors(), u16x8(1, 2, 4, 8, 16, 32, 64, 128));
    array::from_fn(|rank| {
        let bits = v128_and(u16x8_splat((squares >> (8 * rank)) as u16), files);
        v128_and(turn_sign(ranks[rank]), u16x8_eq(bits, files))
    })
}

#[inline(always)]
fn turn_sign(ratings: v128) -> v128 {
    v128_xor(ratings, i16x8_splat(i16::MIN))
}

#[inline(always)]
pub fn highest(ratings: &Ratings, squares: u64) -> i16 {
    let eight = ranks_of(ratings, squares).into_iter().fold(u16x8_splat(0), |a, b| u16x8_max(a, b));
    let four = u16x8_max(eight, u64x2_shuffle::<1, 1>(eight, eight));
    let two = u16x8_max(four, u64x2_shr(four, 32));
    i16x8_extract_lane::<0>(u16x8_max(two, u32x4_shr(two, 16))) ^ i16::MIN
}

#[inline(always)]
pub fn highest_on_ring(ratings: &Ratings, squares: u64) -> Ratings {
    let (zero, higher) = (u16x8_splat(0), |a, b| u16x8_max(a, b));
    // With two empty ranks at each end: the higher of the squares two files away, and the highest of five in a row.
    let [mut sides, mut rows] = [[zero; 12]; 2];
    for (rank, own) in (2..).zip(ranks_of(ratings, squares)) {
        let west = u16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>(zero, own);
        let east = u16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(own, zero);
        sides[rank] = higher(u32x4_shuffle::<3, 4, 5, 6>(zero, own), u32x4_shuffle::<1, 2, 3, 4>(own, zero));
        rows[rank] = higher(higher(own, sides[rank]), higher(west, east));
    }
    Ratings::of(array::from_fn(|rank| {
        let sides = higher(sides[rank + 2], higher(sides[rank + 1], sides[rank + 3]));
        turn_sign(higher(sides, higher(rows[rank], rows[rank + 4])))
    }))
}

#[inline(always)]
pub fn at_least(ratings: &Ratings, floor: i16) -> u64 {
    let below = ratings.vectors().map(|rank| i16x8_lt(rank, i16x8_splat(floor)));
    let two_ranks = |rank: usize| {
        u64::from(i8x16_bitmask(i8x16_narrow_i16x8(below[rank], below[rank + 1]))) << (8 * rank)
    };
    !(two_ranks(0) | two_ranks(2) | two_ranks(4) | two_ranks(6))
}
