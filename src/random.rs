//! Random numbers that a seed decides.

use std::hash::{BuildHasher, RandomState};

use rand::SeedableRng;

use crate::game::mix;

/// A generator that gives the same numbers on every machine and with every version of `rand`.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// One of many independent streams of random numbers from one seed.
pub fn random_stream(seed: u64, stream: u64) -> Random {
    Random::seed_from_u64(mix(seed, stream))
}

/// A seed that differs from call to call.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}
