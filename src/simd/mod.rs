//! Vector kernels, and the choice among them at run time.
//!
//! Hot code is generic over a [`Cpu`] and runs inside [`Cpu::enter`]. All that is inlined there is compiled
//! once for each CPU level, so move generation gets POPCNT and BMI just as the network gets its vectors.

#[cfg(target_arch = "x86_64")]
mod avx;
mod block;
mod bytes;
mod channels;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pair;
mod portable;
mod quad;
#[cfg(target_feature = "simd128")]
mod simd128;
mod words;

use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
pub use avx::{Avx2, Avx512};
pub use block::{Block, LANES};
pub use bytes::{BYTE_UNIT, Bytes, Map, Ratings};
pub use channels::{CHANNELS, Channels};
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use pair::Pair;
pub use portable::Portable;
pub use quad::{Operand, Quad};
#[cfg(target_feature = "simd128")]
pub use simd128::Simd128;
pub use words::{WordKernels, Words};

/// Activations are clipped to `0..=ACTIVATION_MAX` before they are squared.
pub const ACTIVATION_MAX: i16 = 255;

/// How many sums [`Cpu::squared_dots`] works out at once.
pub const DOTS: usize = 8;

/// Proof that the processor has a certain set of instructions.
pub trait Cpu: WordKernels + Send + Sync + 'static {
    /// Without them, loops that are unrolled for vectors gain little, and take very long to compile.
    const HAS_VECTORS: bool = true;

    /// Runs `body`, which must be marked `#[inline(always)]`, with this level's instructions.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// The sum of `clip(value)² × weight`. `clip(value) × weight` wraps at 16 bits and the sum at 32,
    /// so that all levels agree on any input.
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i32;

    /// Each of the two `values` has [`DOTS`] rows of `weights`, as long as itself. For each row, this is the sum over
    /// both of `clip(value)² / 2 × weight`, which wraps at 32 bits.
    #[inline(always)]
    fn squared_dots(self, values: [&[Block]; 2], weights: [&[Block]; 2]) -> [i32; DOTS] {
        portable::squared_dots(values, weights)
    }

    /// For each of 64 squares, the sum of the weights of the sets that hold it. No sum may pass 255.
    #[inline(always)]
    fn weigh_squares<const N: usize>(self, sets: [u64; N], weights: [u8; N]) -> [u8; 64] {
        portable::weigh_squares(sets, weights)
    }

    /// Wraps at 16 bits.
    #[inline(always)]
    fn add(self, a: Channels, b: Channels) -> Channels {
        a.combine(b, i16::wrapping_add)
    }

    /// `a × b / 2¹⁵`, rounded. They must not both be `i16::MIN`.
    #[inline(always)]
    fn scale(self, a: Channels, b: Channels) -> Channels {
        a.combine(b, |a, b| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16)
    }

    /// The two values in turn.
    #[inline(always)]
    fn alternate(self, values: [i16; 2]) -> Channels {
        Channels(std::array::from_fn(|lane| values[lane % 2]))
    }

    /// The sum of each two lanes, first of `a` and then of `b`. Wraps at 16 bits.
    #[inline(always)]
    fn add_pairs(self, a: Channels, b: Channels) -> Channels {
        let lanes = Channels::join([a, b]).0;
        Channels(std::array::from_fn(|pair| lanes[2 * pair].wrapping_add(lanes[2 * pair + 1])))
    }

    /// Stops at the limits of a byte.
    #[inline(always)]
    fn add_bytes(self, a: Bytes, b: Bytes) -> Bytes {
        a.combine(b, i8::saturating_add)
    }

    /// Into `0..=BYTE_UNIT`.
    #[inline(always)]
    fn clip_bytes(self, a: Bytes) -> Bytes {
        a.combine(a, |a, _| a.clamp(0, BYTE_UNIT))
    }

    /// For each half of the channels, an eighth of the sum of each one's squared values, rounded rank by rank,
    /// and then twice the largest of them.
    #[inline(always)]
    fn pool<const SIZE: usize>(self, map: &Map) -> [Block; 2] {
        portable::pool::<SIZE>(map)
    }

    /// For each set of weights, its dot product with each square's channels, which wraps at 16 bits.
    #[inline(always)]
    fn rate_squares<const SIZE: usize, const N: usize>(
        self,
        map: &Map,
        weights: &[Bytes; N],
    ) -> [Ratings; N] {
        portable::rate_squares::<SIZE, N>(map, weights)
    }

    /// The highest rating of the squares in a set, or `i16::MIN` if it is empty.
    #[inline(always)]
    fn highest(self, ratings: &Ratings, squares: u64) -> i16 {
        portable::highest(ratings, squares)
    }

    /// For each square, the highest rating of the squares in a set that lie on the edge of the 5×5 around it,
    /// or `i16::MIN` if there is none.
    #[inline(always)]
    fn highest_on_ring(self, ratings: &Ratings, squares: u64) -> Ratings {
        portable::highest_on_ring(ratings, squares)
    }

    /// The set of the squares that are rated `floor` or higher.
    #[inline(always)]
    fn at_least(self, ratings: &Ratings, floor: i16) -> u64 {
        portable::at_least(ratings, floor)
    }

    /// `a × b + c`. Levels differ in how they round it, so only the trainer uses it.
    #[inline(always)]
    fn multiply_add(self, a: f32, b: f32, c: f32) -> f32 {
        a * b + c
    }

    /// Hints that `value` will soon be read.
    fn prefetch<T>(self, _value: &T) {}
}

#[derive(Clone, Copy, Debug)]
pub enum Level {
    /// WebAssembly with vectors runs nowhere without them, so it would only lengthen the download.
    #[cfg(not(target_feature = "simd128"))]
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
}

impl Level {
    /// The levels that this processor can run, slowest first.
    pub fn available() -> Vec<Level> {
        let levels = [
            #[cfg(not(target_feature = "simd128"))]
            Some(Level::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Level::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Level::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Level::Simd128(Simd128)),
        ];
        levels.into_iter().flatten().collect()
    }

    /// The level that the variable `AMBIDEX_CPU` names if it is available, or else the fastest.
    pub fn best() -> Level {
        static BEST: LazyLock<Level> = LazyLock::new(|| {
            let wanted = std::env::var("AMBIDEX_CPU").unwrap_or_default();
            let levels = Level::available();
            let named = levels.iter().find(|level| level.name().eq_ignore_ascii_case(&wanted));
            *named.unwrap_or(&levels[levels.len() - 1])
        });
        *BEST
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(not(target_feature = "simd128"))]
            Level::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Level::Simd128(_) => "simd128",
        }
    }
}

/// Evaluates the body with `$cpu` bound to the [`Cpu`] of a [`Level`].
macro_rules! with_cpu {
    ($level:expr, |$cpu:ident| $body:expr) => {
        match $level {
            #[cfg(not(target_feature = "simd128"))]
            $crate::simd::Level::Portable($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx2($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx512($cpu) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Level::Neon($cpu) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::simd::Level::Simd128($cpu) => $body,
        }
    };
}

macro_rules! with_best_cpu {
    (|$cpu:ident| $body:expr) => {
        $crate::simd::with_cpu!($crate::simd::Level::best(), |$cpu| $body)
    };
}

pub(crate) use {with_best_cpu, with_cpu};

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::conformance::seeded;

    const SIZE: usize = 7;

    fn blocks(lane: impl Strategy<Value = i16>) -> impl Strategy<Value = Vec<Block>> {
        prop::collection::vec(prop::array::uniform32(lane).prop_map(Block), 3)
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn every_level_gives_the_portable_sum(
            values in blocks(prop_oneof![-50..300i16, any::<i16>()]),
            weights in blocks(prop_oneof![-127..=127i16, any::<i16>()]),
        ) {
            for level in Level::available() {
                let sum = with_cpu!(level, |cpu| cpu.enter(|| cpu.squared_dot(&values, &weights)));
                prop_assert_eq!(sum, Portable.squared_dot(&values, &weights), "{}", level.name());
            }
        }

        #[test]
        fn every_level_gives_the_portable_sums_of_several_rows(
            values in prop::array::uniform2(blocks(prop_oneof![-50..300i16, any::<i16>()])),
            rows in prop::collection::vec(blocks(any::<i16>()), 2 * DOTS),
        ) {
            let (first, second) = (rows[..DOTS].concat(), rows[DOTS..].concat());
            let (values, weights) = ([&values[0][..], &values[1]], [&first[..], &second]);
            for level in Level::available() {
                let sums = with_cpu!(level, |cpu| cpu.enter(|| cpu.squared_dots(values, weights)));
                prop_assert_eq!(sums, Portable.squared_dots(values, weights), "{}", level.name());
            }
        }

        #[test]
        fn every_level_combines_channels_as_the_portable_one_does(a: [i16; CHANNELS], b: [i16; CHANNELS]) {
            fn results(cpu: impl Cpu, a: Channels, b: Channels) -> [Channels; 4] {
                cpu.enter(|| [cpu.add(a, b), cpu.scale(a, b), cpu.add_pairs(a, b), cpu.alternate([a.0[0], b.0[0]])])
            }
            let (a, b) = (Channels(a), Channels(b));
            for level in Level::available() {
                prop_assert_eq!(with_cpu!(level, |cpu| results(cpu, a, b)), results(Portable, a, b), "{}", level.name());
            }
        }

        #[test]
        fn every_level_reads_a_map_as_the_portable_one_does(cells: [[[i8; LANES]; SIZE]; SIZE], weights: [[i8; LANES]; 3]) {
            fn results(cpu: impl Cpu, cells: &[[i8; LANES]], weights: [Bytes; 3]) -> (Map, [Block; 2], [Ratings; 3]) {
                let mut map = [Bytes::ZERO; 64];
                for (index, &cell) in cells.iter().enumerate() {
                    map[index / SIZE * 8 + index % SIZE] = cpu.clip_bytes(cpu.add_bytes(Bytes(cell), weights[0]));
                }
                (map, cpu.pool::<SIZE>(&map), cpu.rate_squares::<SIZE, 3>(&map, &weights))
            }
            let (cells, weights) = (cells.as_flattened(), weights.map(Bytes));
            for level in Level::available() {
                let found = with_cpu!(level, |cpu| results(cpu, cells, weights));
                prop_assert_eq!(found, results(Portable, cells, weights), "{}", level.name());
            }
        }

        #[test]
        fn every_level_picks_the_squares_that_a_plain_search_does(ratings: [[i16; 32]; 2], set: u64, floor: i16) {
            let ratings = Ratings(std::array::from_fn(|square| ratings[square / 32][square % 32]));
            for (set, floor) in [(set, floor), (0, i16::MIN), (set & set >> 7 & set >> 13, ratings.0[9])] {
                let highest = |counts: &dyn Fn(usize) -> bool| {
                    let squares = (0..64).filter(|&square| set >> square & 1 == 1 && counts(square));
                    squares.map(|square| ratings.0[square]).max().unwrap_or(i16::MIN)
                };
                let good: u64 = (0..64).map(|square| u64::from(ratings.0[square] >= floor) << square).sum();
                let around = Ratings(std::array::from_fn(|to| {
                    highest(&|from| (from % 8).abs_diff(to % 8).max((from / 8).abs_diff(to / 8)) == 2)
                }));
                for level in Level::available() {
                    let found = with_cpu!(level, |cpu| {
                        (cpu.highest(&ratings, set), cpu.highest_on_ring(&ratings, set), cpu.at_least(&ratings, floor))
                    });
                    prop_assert_eq!(found, (highest(&|_| true), around, good), "{}", level.name());
                }
            }
        }

        #[test]
        fn a_pair_does_to_each_word_what_it_is_asked(a: [u64; 2], b: [u64; 2]) {
            let (first, second) = (Pair::new(a[0], a[1]), Pair::new(b[0], b[1]));
            let (up, down) = first.shifts(8);
            let expected = [0, 1].map(|word| (a[word] << 8 & b[1 - word] | a[word] >> 8) ^ !b[word]);
            prop_assert_eq!(((up & second.swapped() | down) ^ !second).words(), expected);
            prop_assert_eq!(first.either(), a[0] | a[1]);
        }

        #[test]
        fn every_level_weighs_squares_as_a_plain_sum_does(sets: [u64; 5], weights in prop::array::uniform5(0..=51u8)) {
            let sum = |square: usize| (0..5).map(|set| (sets[set] >> square & 1) as u8 * weights[set]).sum();
            for level in Level::available() {
                let sums = with_cpu!(level, |cpu| cpu.enter(|| cpu.weigh_squares(sets, weights)));
                prop_assert_eq!(sums, std::array::from_fn::<u8, 64, _>(sum), "{}", level.name());
            }
        }
    }

    #[test]
    fn values_are_clipped_and_then_squared() {
        let mut values = Block::ZERO;
        values.0[..3].copy_from_slice(&[-7, 10, 1000]);
        assert_eq!(Portable.squared_dot(&[values], &[Block([-3; LANES])]), -3 * (10 * 10 + 255 * 255));
    }
}
