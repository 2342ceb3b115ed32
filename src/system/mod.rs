//! What every command needs from the operating system: signals, outputs on disk, progress and the log.

pub mod allocator;
mod files;
mod json;
mod lock;
pub mod logging;
pub mod progress;
pub mod termination;

pub use files::*;
pub use json::read_json;
pub use lock::{Lock, lock};
