//! Vector kernels, and the choice among them at run time.
//!
//! Hot code is generic over a [`Cpu`] and runs inside [`Cpu::enter`]. All that is inlined there is compiled
//! once for each CPU level, so move generation gets POPCNT and BMI just as the network gets its vectors.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod block;
mod channels;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
pub use block::{Block, LANES};
pub use channels::{CHANNELS, Channels};
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use portable::Portable;

/// Activations are clipped to `0..=ACTIVATION_MAX` before they are squared.
pub const ACTIVATION_MAX: i16 = 255;

/// Proof that the processor has a certain set of instructions.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Runs `body`, which must be marked `#[inline(always)]`, with this level's instructions.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// The sum of `clip(value)² × weight`. `clip(value) × weight` wraps at 16 bits and the sum at 32,
    /// so that all levels agree on any input.
    fn squared_dot(self, values: &[Block], weights: &[Block]) -> i32;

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

    #[inline(always)]
    fn min(self, a: Channels, b: Channels) -> Channels {
        a.combine(b, i16::min)
    }

    #[inline(always)]
    fn max(self, a: Channels, b: Channels) -> Channels {
        a.combine(b, i16::max)
    }

    /// `a × b / 2¹⁵`, rounded.
    #[inline(always)]
    fn scale(self, a: Channels, b: Channels) -> Channels {
        a.combine(b, |a, b| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16)
    }

    /// Hints that `value` will soon be read.
    fn prefetch<T>(self, _value: &T) {}
}

#[derive(Clone, Copy, Debug)]
pub enum Level {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl Level {
    /// The levels that this processor can run, slowest first.
    pub fn available() -> Vec<Level> {
        let vector = [
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Level::Avx2),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Level::Neon),
        ];
        [Some(Level::Portable(Portable))].into_iter().chain(vector).flatten().collect()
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
            Level::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
        }
    }
}

/// Evaluates the body with `$cpu` bound to the [`Cpu`] of a [`Level`].
macro_rules! with_cpu {
    ($level:expr, |$cpu:ident| $body:expr) => {
        match $level {
            $crate::simd::Level::Portable($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx2($cpu) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Level::Neon($cpu) => $body,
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
        fn every_level_combines_channels_as_the_portable_one_does(a: [i16; CHANNELS], b: [i16; CHANNELS]) {
            fn results(cpu: impl Cpu, a: Channels, b: Channels) -> [Channels; 4] {
                cpu.enter(|| [cpu.add(a, b), cpu.min(a, b), cpu.max(a, b), cpu.scale(a, b)])
            }
            let (a, b) = (Channels(a), Channels(b));
            for level in Level::available() {
                prop_assert_eq!(with_cpu!(level, |cpu| results(cpu, a, b)), results(Portable, a, b), "{}", level.name());
            }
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
