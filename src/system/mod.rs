//! What the operating system gives and may take away.

pub mod resources;
pub mod termination;
