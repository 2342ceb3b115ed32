//! A program, or a library within one.

use std::hash::{BuildHasher, RandomState};
use std::sync::{MutexGuard, PoisonError};
use std::time::Duration;

pub use web_time::Instant;

use super::Monitor;
use crate::game::GameKind;

/// The bytes of one of a game's data files, by its name in the npm package and, if that differs, its path here.
macro_rules! data_file {
    ($name:literal) => {
        include_bytes!($name)
    };
    ($name:literal, $path:expr) => {
        include_bytes!($path)
    };
}

pub(crate) use data_file;

/// Must come before that game's `data_file!`.
pub fn fetch_data_files(_: GameKind) {}

/// Lets in what has come from outside. No lock may be held, and no call by pointer may lead here: see `scripts/wasm`.
#[inline(always)]
pub fn give_way() {}

/// A seed that differs from call to call.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}

impl<T> Monitor<T> {
    pub fn wait_while(&self, condition: impl FnMut(&mut T) -> bool) -> MutexGuard<'_, T> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// For the thread that brings news from outside, which cannot wait at all in the worker.
    pub fn wait_a_while(&self, most: Duration, condition: impl FnMut(&mut T) -> bool) -> MutexGuard<'_, T> {
        self.changed
            .wait_timeout_while(self.lock(), most, condition)
            .unwrap_or_else(PoisonError::into_inner)
            .0
    }
}
