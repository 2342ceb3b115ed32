//! What the core needs of the place where it runs: time, chance, a way to wait for another thread, and its data files.
//!
//! In the worker for JavaScript there is one thread. It pauses now and then, and what another would do is done meanwhile.

#[cfg(all(feature = "worker", target_family = "wasm"))]
mod javascript;
#[cfg(not(all(feature = "worker", target_family = "wasm")))]
mod system;

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

#[cfg(all(feature = "worker", target_family = "wasm"))]
pub use javascript::*;
#[cfg(not(all(feature = "worker", target_family = "wasm")))]
pub use system::*;

/// A state that threads can wait on.
#[derive(Debug, Default)]
pub struct Monitor<T> {
    state: Mutex<T>,
    changed: Condvar,
}

impl<T> Monitor<T> {
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes those that wait look at the state again.
    pub fn notify(&self) {
        self.changed.notify_all();
    }
}
