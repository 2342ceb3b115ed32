//! Files on disk.

mod files;
mod format;
mod json;
mod lock;

pub use files::*;
pub use format::*;
pub use json::read_json;
pub use lock::{Lock, lock};
