//! The worker. It has all that `system.rs` describes, and `worker/package/driver.js` is the other side.

#![allow(unsafe_code)]

use std::io::{self, Write};
use std::sync::MutexGuard;
use std::time::Duration;

use super::Monitor;
use crate::game::GameKind;

#[link(wasm_import_module = "host")]
// SAFETY: the driver has these, and touches no memory but what it is pointed to.
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn random() -> f64;
    /// Returns to JavaScript if it is its turn, or else until there is news. The exports may be called meanwhile.
    safe fn pause(until_news: bool);
    /// Starts to fetch them, and brings news when they are there.
    safe fn has_files(game_code: u8) -> bool;
    /// Returns its length, for `take`.
    fn hold_file(name: *const u8, length: usize) -> usize;
    /// Copies the file or the message that the driver holds.
    fn take(target: *mut u8, length: usize);
    fn write(bytes: *const u8, length: usize);
    fn fail(cause: *const u8, length: usize);
}

macro_rules! data_file {
    ($name:literal $(, $path:expr)?) => {{
        static BYTES: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();
        BYTES.get_or_init(|| $crate::host::read_file($name))
    }};
}

pub(crate) use data_file;

pub fn fetch_data_files(game: GameKind) {
    while !has_files(game.code()) {
        pause(true);
    }
}

pub fn read_file(name: &str) -> Vec<u8> {
    // SAFETY: the driver reads only the bytes of the name.
    take_bytes(unsafe { hold_file(name.as_ptr(), name.len()) })
}

pub fn take_bytes(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the driver writes no more than `length` bytes.
    unsafe { take(bytes.as_mut_ptr(), length) };
    bytes
}

/// Ends the engine with an exception.
pub fn throw(cause: &str) {
    // SAFETY: the driver reads only the bytes of the cause.
    unsafe { fail(cause.as_ptr(), cause.len()) }
}

pub fn give_way() {
    pause(false);
}

pub fn fresh_seed() -> u64 {
    random().to_bits()
}

impl<T> Monitor<T> {
    pub fn wait_while(&self, mut condition: impl FnMut(&mut T) -> bool) -> MutexGuard<'_, T> {
        while condition(&mut self.lock()) {
            pause(true);
        }
        self.lock()
    }

    pub fn wait_a_while(&self, _: Duration, _: impl FnMut(&mut T) -> bool) -> MutexGuard<'_, T> {
        self.lock()
    }
}

#[derive(Clone, Copy)]
pub struct Instant(f64);

impl Instant {
    pub fn now() -> Instant {
        Instant(milliseconds())
    }

    pub fn elapsed(self) -> Duration {
        Duration::from_micros((1000.0 * (milliseconds() - self.0)) as u64)
    }
}

/// Takes whole lines.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the driver reads only these bytes.
        unsafe { write(bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
