#![allow(unsafe_code)]

mod dots;
mod maps;
mod ratings;
mod wide;

use std::arch::x86_64::*;

use super::{BYTE_UNIT, Block, Bytes, Channels, Cpu, DOTS, Map, Ratings};

/// AVX2, with the scalar instructions that came along with it; and if `WIDE`, AVX-512 too. Only [`Avx::detect`] makes one.
///
/// Most kernels serve both levels: with AVX-512 the compiler gives them twice the registers, and fuses their logic.
#[derive(Clone, Copy, Debug)]
pub struct Avx<const WIDE: bool>(());

pub type Avx2 = Avx<false>;
pub type Avx512 = Avx<true>;

impl<const WIDE: bool> Avx<WIDE> {
    pub fn detect() -> Option<Self> {
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        // The last two leave out the first processors with AVX-512, which slow down their clocks for it.
        let has_avx512 = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vpopcntdq");
        (has_avx2 && (has_avx512 || !WIDE)).then_some(Avx(()))
    }
}

macro_rules! lane_operation {
    ($name:ident($($operand:ident),*: $lanes:ident) = $result:expr) => {
        #[inline(always)]
        fn $name(self, $($operand: $lanes),*) -> $lanes {
            // SAFETY: `self` exists, so `detect` has found its level's features; and both types are 32 bytes of plain integers.
            unsafe {
                $(let $operand = std::mem::transmute::<$lanes, __m256i>($operand);)*
                std::mem::transmute::<__m256i, $lanes>($result)
            }
        }
    };
}

// It uses the macro above.
mod words;

impl<const WIDE: bool> Cpu for Avx<WIDE> {
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vnni,avx512vbmi,avx512vpopcntdq")]
        fn with_wide_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` exists, so `detect` has found each of its level's features.
        unsafe { if WIDE { with_wide_features(body) } else { with_features(body) } }
    }

    #[inline(always)]
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i32 {
        // SAFETY: `self` exists, so `detect` has found its level's features.
        unsafe { if WIDE { wide::squared_dot(values, weights) } else { dots::squared_dot(values, weights) } }
    }

    #[inline(always)]
    fn squared_dots(self, values: [&[Block]; 2], weights: [&[Block]; 2]) -> [i32; DOTS] {
        // SAFETY: `self` exists, so `detect` has found its level's features.
        unsafe {
            if WIDE { wide::squared_dots(values, weights) } else { dots::squared_dots(values, weights) }
        }
    }

    #[inline(always)]
    fn weigh_squares<const N: usize>(self, sets: [u64; N], weights: [u8; N]) -> [u8; 64] {
        if WIDE {
            // SAFETY: `self` exists, so `detect` has found AVX-512.
            return unsafe { wide::weigh_squares(sets, weights) };
        }
        // SAFETY: `self` exists, so `detect` has found AVX2; and both types are 64 bytes of plain integers.
        unsafe {
            const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
            // Each square's byte gets a copy of its rank, and tests its own bit of that.
            let files = _mm256_set1_epi64x(0x8040_2010_0804_0201u64 as i64);
            let low_ranks = _mm256_setr_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE);
            let ranks = [low_ranks, _mm256_add_epi8(low_ranks, _mm256_set1_epi8(4))];
            let mut sums = [_mm256_setzero_si256(); 2];
            for index in 0..N {
                let (set, weight) =
                    (_mm256_set1_epi64x(sets[index] as i64), _mm256_set1_epi8(weights[index] as i8));
                for half in 0..2 {
                    let bits = _mm256_and_si256(_mm256_shuffle_epi8(set, ranks[half]), files);
                    sums[half] =
                        _mm256_add_epi8(sums[half], _mm256_and_si256(_mm256_cmpeq_epi8(bits, files), weight));
                }
            }
            std::mem::transmute(sums)
        }
    }

    lane_operation!(add(a, b: Channels) = _mm256_add_epi16(a, b));
    lane_operation!(scale(a, b: Channels) = _mm256_mulhrs_epi16(a, b));
    lane_operation!(add_pairs(a, b: Channels) = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_hadd_epi16(a, b)));
    lane_operation!(add_bytes(a, b: Bytes) = _mm256_adds_epi8(a, b));
    lane_operation!(clip_bytes(a: Bytes) = _mm256_min_epi8(_mm256_max_epi8(a, _mm256_setzero_si256()), _mm256_set1_epi8(BYTE_UNIT)));

    #[inline(always)]
    fn alternate(self, values: [i16; 2]) -> Channels {
        // SAFETY: `self` exists, so `detect` has found AVX2; and all these types are plain integers.
        unsafe { std::mem::transmute(_mm256_set1_epi32(std::mem::transmute::<[i16; 2], i32>(values))) }
    }

    #[inline(always)]
    fn pool<const SIZE: usize>(self, map: &Map) -> [Block; 2] {
        // SAFETY: `self` exists, so `detect` has found AVX2.
        unsafe { maps::pool::<SIZE>(map) }
    }

    #[inline(always)]
    fn rate_squares<const SIZE: usize, const N: usize>(
        self,
        map: &Map,
        weights: &[Bytes; N],
    ) -> [Ratings; N] {
        // SAFETY: `self` exists, so `detect` has found AVX2.
        unsafe { maps::rate_squares::<SIZE, N>(map, weights) }
    }

    #[inline(always)]
    fn highest(self, ratings: &Ratings, squares: u64) -> i16 {
        // SAFETY: `self` exists, so `detect` has found AVX2.
        unsafe { ratings::highest(ratings, squares) }
    }

    #[inline(always)]
    fn highest_on_ring(self, ratings: &Ratings, squares: u64) -> Ratings {
        // SAFETY: `self` exists, so `detect` has found AVX2.
        unsafe { ratings::highest_on_ring(ratings, squares) }
    }

    #[inline(always)]
    fn at_least(self, ratings: &Ratings, floor: i16) -> u64 {
        // SAFETY: `self` exists, so `detect` has found AVX2.
        unsafe { ratings::at_least(ratings, floor) }
    }

    #[inline(always)]
    fn multiply_add(self, a: f32, b: f32, c: f32) -> f32 {
        a.mul_add(b, c)
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: every x86-64 processor has this instruction, and it changes no memory.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
    }
}
