//! Random numbers that a seed decides.

use rand::SeedableRng;

use crate::game::mix;
pub use crate::host::fresh_seed;

/// A generator that gives the same numbers on every machine and with every version of `rand`.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// One of many independent streams of random numbers from one seed.
pub fn random_stream(seed: u64, stream: u64) -> Random {
    Random::seed_from_u64(mix(seed, stream))
}
