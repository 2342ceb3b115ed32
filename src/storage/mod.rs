//! Files on disk.

mod files;
mod format;

pub use files::*;
pub use format::*;
