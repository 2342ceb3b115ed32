//! The review of one game: its searches, its marks with their reasons, and its forms as text, PGN, JSON and a page.

pub mod annotate;
mod fault;
mod finding;
mod heading;
mod inquiry;
pub mod json;
mod judgement;
mod material;
pub mod page;
mod reviewed;
pub mod summary;
#[cfg(test)]
mod tests;
mod totals;

pub use finding::{Effort, Evaluation, Finding, Question, Task};
pub use heading::Heading;
pub use inquiry::Inquiry;
pub use reviewed::Reviewed;
pub use totals::Totals;

pub const NODES_IN_GAMES: u64 = 250_000;

/// `count` with its noun, as in `1 game` and `2 games`.
pub fn counted(count: u64, singular: &str, plural: &str) -> String {
    format!("{count} {}", if count == 1 { singular } else { plural })
}
