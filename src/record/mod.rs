//! Games and openings on disk.

mod book;
mod contents;
pub mod epd;
mod lines;
mod notation;
pub mod pgn;
#[cfg(test)]
mod tests;

use thiserror::Error;

pub use book::Book;
pub use contents::Contents;
pub use lines::Lines;
pub use notation::Notation;

/// What is wrong with a text file, and where.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {cause}")]
pub struct RecordError {
    pub line: usize,
    pub cause: String,
}

impl RecordError {
    pub fn new(line: usize, cause: impl ToString) -> RecordError {
        RecordError { line, cause: cause.to_string() }
    }
}
