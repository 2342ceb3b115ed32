#![allow(unsafe_code)]

mod maps;
mod ratings;

use std::arch::wasm32::*;
use std::array;

use super::{ACTIVATION_MAX, BYTE_UNIT, Block, Bytes, Channels, Cpu, DOTS, Map, Ratings, WordKernels, Words};

/// The vectors of WebAssembly. The whole module is compiled with them.
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

/// A type that is as large as `N` vectors.
trait Vectors<const N: usize> {
    fn vectors(self) -> [v128; N];
    fn of(vectors: [v128; N]) -> Self;
}

macro_rules! vectors {
    ($($type:ty = $count:literal),*) => {$(
        impl Vectors<$count> for $type {
            #[inline(always)]
            fn vectors(self) -> [v128; $count] {
                // SAFETY: both types are plain integers.
                unsafe { std::mem::transmute(self) }
            }

            #[inline(always)]
            fn of(vectors: [v128; $count]) -> Self {
                // SAFETY: both types are plain integers.
                unsafe { std::mem::transmute(vectors) }
            }
        }
    )*};
}

vectors!(Block = 4, Bytes = 2, Channels = 2, Ratings = 8, Words = 2, [i32; DOTS] = 2, [u8; 64] = 4);

macro_rules! lane_operation {
    ($name:ident($($operand:ident),*: $lanes:ident) = $result:expr) => {
        #[inline(always)]
        fn $name(self, $($operand: $lanes),*) -> $lanes {
            $lanes::of([
                { $(let $operand = $operand.vectors()[0];)* $result },
                { $(let $operand = $operand.vectors()[1];)* $result },
            ])
        }
    };
}

// It uses the macro above.
mod words;

impl Cpu for Simd128 {
    #[inline]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i32 {
        let mut sums = i32x4_splat(0);
        for (values, weights) in values.iter().zip(weights) {
            for (values, weights) in values.vectors().into_iter().zip(weights.vectors()) {
                sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clip(values), weights), clip(values)));
            }
        }
        let two = i32x4_add(sums, i64x2_shuffle::<1, 1>(sums, sums));
        i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
    }

    #[inline(always)]
    fn squared_dots(self, values: [&[Block]; 2], weights: [&[Block]; 2]) -> [i32; DOTS] {
        let mut sums = [i32x4_splat(0); DOTS];
        for (values, weights) in values.into_iter().zip(weights) {
            for (place, block) in values.iter().enumerate() {
                let squares =
                    block.vectors().map(|values| u16x8_shr(i16x8_mul(clip(values), clip(values)), 1));
                for (row, sum) in sums.iter_mut().enumerate() {
                    *sum = i32x4_add(*sum, dot(squares, weights[row * values.len() + place].vectors()));
                }
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        Vectors::of([add_across([a, b, c, d]), add_across([e, f, g, h])])
    }

    #[inline(always)]
    fn weigh_squares<const N: usize>(self, sets: [u64; N], weights: [u8; N]) -> [u8; 64] {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        // Each square's byte gets a copy of its rank, and tests its own bit of that.
        let (files, mut sums) = (u64x2_splat(0x8040_2010_0804_0201), [u8x16_splat(0); 4]);
        for (set, weight) in sets.into_iter().zip(weights) {
            for (rank, sums) in (0..).step_by(2).zip(&mut sums) {
                let ranks = u8x16_swizzle(u64x2_splat(set), u64x2(rank * EACH_BYTE, (rank + 1) * EACH_BYTE));
                *sums =
                    u8x16_add(*sums, v128_and(u8x16_eq(v128_and(ranks, files), files), u8x16_splat(weight)));
            }
        }
        Vectors::of(sums)
    }

    lane_operation!(add(a, b: Channels) = i16x8_add(a, b));
    lane_operation!(scale(a, b: Channels) = i16x8_q15mulr_sat(a, b));
    lane_operation!(add_bytes(a, b: Bytes) = i8x16_add_sat(a, b));
    lane_operation!(clip_bytes(a: Bytes) = i8x16_min(i8x16_max(a, i8x16_splat(0)), i8x16_splat(BYTE_UNIT)));

    #[inline(always)]
    fn alternate(self, [first, second]: [i16; 2]) -> Channels {
        Channels::of([u32x4_splat(u32::from(first as u16) | u32::from(second as u16) << 16); 2])
    }

    #[inline(always)]
    fn add_pairs(self, a: Channels, b: Channels) -> Channels {
        Channels::of(
            [a, b].map(|lanes| low_halves(lanes.vectors().map(|pairs| i32x4_extadd_pairwise_i16x8(pairs)))),
        )
    }

    #[inline(always)]
    fn pool<const SIZE: usize>(self, map: &Map) -> [Block; 2] {
        array::from_fn(|group| maps::pool::<SIZE>(map, group))
    }

    #[inline(always)]
    fn rate_squares<const SIZE: usize, const N: usize>(
        self,
        map: &Map,
        weights: &[Bytes; N],
    ) -> [Ratings; N] {
        maps::rate_squares::<SIZE, N>(map, weights)
    }

    #[inline(always)]
    fn highest(self, ratings: &Ratings, squares: u64) -> i16 {
        ratings::highest(ratings, squares)
    }

    #[inline(always)]
    fn highest_on_ring(self, ratings: &Ratings, squares: u64) -> Ratings {
        ratings::highest_on_ring(ratings, squares)
    }

    #[inline(always)]
    fn at_least(self, ratings: &Ratings, floor: i16) -> u64 {
        ratings::at_least(ratings, floor)
    }

    /// There is no such instruction, but the processor works on a little behind a load whose result nothing needs.
    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        const { assert!(size_of::<T>() > 0) };
        // SAFETY: the value has a first byte, which need not be initialised, and no other thread can write to it.
        unsafe { std::ptr::from_ref(value).cast::<std::mem::MaybeUninit<u8>>().read_volatile() };
    }
}

#[inline(always)]
fn clip(values: v128) -> v128 {
    i16x8_min(i16x8_max(values, i16x8_splat(0)), i16x8_splat(ACTIVATION_MAX))
}

/// Four parts of the dot product of two sets of 16-bit lanes.
#[inline(always)]
fn dot(a: [v128; 4], b: [v128; 4]) -> v128 {
    let part = |index: usize| i32x4_dot_i16x8(a[index], b[index]);
    i32x4_add(i32x4_add(part(0), part(1)), i32x4_add(part(2), part(3)))
}

/// The sum of the 32-bit lanes of each vector.
#[inline(always)]
fn add_across([a, b, c, d]: [v128; 4]) -> v128 {
    let two = |a, b| i32x4_add(i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<2, 6, 3, 7>(a, b));
    let (first, last) = (two(a, b), two(c, d));
    i32x4_add(i64x2_shuffle::<0, 2>(first, last), i64x2_shuffle::<1, 3>(first, last))
}

/// Of the 32-bit lanes of both.
#[inline(always)]
fn low_halves([a, b]: [v128; 2]) -> v128 {
    i16x8_shuffle::<0, 2, 4, 6, 8, 10, 12, 14>(a, b)
}
