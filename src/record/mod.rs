//! Games and openings on disk.

mod book;
mod contents;
pub mod epd;
mod fen;
mod lines;
mod notation;
pub mod pgn;
pub mod polyglot;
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
#[non_exhaustive]
pub struct RecordError {
    /// Counted from 1.
    pub line: usize,
    /// For people to read. Its wording may change.
    pub cause: String,
}

impl RecordError {
    pub(crate) fn new(line: usize, cause: impl ToString) -> RecordError {
        RecordError { line, cause: cause.to_string() }
    }

    /// With what comes of it.
    pub(crate) fn with(self, consequence: &str) -> RecordError {
        RecordError::new(self.line, format!("{}; {consequence}", self.cause))
    }
}
