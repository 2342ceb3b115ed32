//! What every command needs from the operating system: signals, outputs on disk, progress and the log.

pub mod allocator;
mod files;
mod json;
mod lock;
pub mod logging;
mod outputs;
pub mod progress;
pub mod termination;

pub use files::*;
pub use json::read_json;
pub use lock::{Lock, open_exclusively, open_to_append};
pub use outputs::{Existing, check_outputs};

/// The local date, as PGN writes it.
pub fn today() -> String {
    chrono::Local::now().date_naive().to_string().replace('-', ".")
}
