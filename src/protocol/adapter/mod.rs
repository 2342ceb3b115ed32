//! All use of `vampirc-uci`, which parses and writes the protocol's lines.
//!
//! The crate knows only well-formed standard chess and panics on some input, so it is given one
//! normalised piece of a line at a time. Each of its faults has a test here.

mod parse;
#[cfg(test)]
mod tests;
mod write;

pub use parse::parse;
pub use write::{best_move, greeting, info, info_string, ready, result};
