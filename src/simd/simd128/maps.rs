//! The kernels that read a map. They widen its bytes by parting the even ones from the odd, which takes no shuffle.

use std::arch::wasm32::*;

use super::{Vectors, add_across, dot, low_halves};
use crate::simd::{Block, Bytes, Map, Ratings};

#[inline(always)]
fn even_and_odd(bytes: v128) -> [v128; 2] {
    [v128_and(bytes, u16x8_splat(255)), u16x8_shr(bytes, 8)]
}

#[inline(always)]
pub fn pool<const SIZE: usize>(map: &Map, group: usize) -> Block {
    let zero = u16x8_splat(0);
    let squared = |bytes| even_and_odd(bytes).map(|values| u16x8_mul(values, values));
    let add = |a: [v128; 2], b: [v128; 2]| [u16x8_add(a[0], b[0]), u16x8_add(a[1], b[1])];
    let (mut sums, mut largest) = ([zero; 2], zero);
    for rank in &map.as_chunks::<8>().0[..SIZE] {
        let mut in_rank = [u16x8_splat(4); 2];
        for square in &rank[..SIZE] {
            let bytes = square.vectors()[group];
            (in_rank, largest) = (add(in_rank, squared(bytes)), u8x16_max(largest, bytes));
        }
        sums = add(sums, in_rank.map(|sum| u16x8_shr(sum, 3)));
    }
    let in_order = |[even, odd]: [v128; 2]| {
        [
            u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(even, odd),
            u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(even, odd),
        ]
    };
    let ([a, b], [c, d]) = (in_order(sums), in_order(add(squared(largest), squared(largest))));
    Block::of([a, b, c, d])
}

#[inline(always)]
pub fn rate_squares<const SIZE: usize, const N: usize>(map: &Map, weights: &[Bytes; N]) -> [Ratings; N] {
    // A lane that holds two channels counts the odd one 256 times, so its own weight is less by as much. The sums wrap anyway.
    let widen = |bytes| {
        let [even, odd] = [i16x8_shr(i16x8_shl(bytes, 8), 8), i16x8_shr(bytes, 8)];
        [even, i16x8_sub(odd, i16x8_shl(even, 8))]
    };
    let mut ratings = [Ratings::ZERO; N];
    for (ratings, weights) in ratings.iter_mut().zip(weights) {
        let [[a, b], [c, d]] = weights.vectors().map(widen);
        let rate = |square: Bytes| {
            let [low, high] = square.vectors();
            dot([low, u16x8_shr(low, 8), high, u16x8_shr(high, 8)], [a, b, c, d])
        };
        let mut ranks = [u16x8_splat(0); 8];
        for (rank, &[a, b, c, d, e, f, g, h]) in ranks.iter_mut().zip(&map.as_chunks().0[..SIZE]) {
            let last = if SIZE < 8 { u16x8_splat(0) } else { rate(h) };
            *rank = low_halves([
                add_across([rate(a), rate(b), rate(c), rate(d)]),
                add_across([rate(e), rate(f), rate(g), last]),
            ]);
        }
        *ratings = Ratings::of(ranks);
    }
    ratings
}
