//! The review as one HTML page.

pub mod data;

use crate::page::assemble;

/// A browser holds the whole page in memory; at these limits it is some tens of megabytes.
pub const MOST_GAMES: u64 = 1000;
pub const MOST_POSITIONS: u64 = 200_000;

/// The page without games. The board of `ambidex web` adds its own `style` and `scripts`.
pub fn template(style: &str, scripts: &[&str]) -> String {
    let own = [
        include_str!("path.js"),
        include_str!("graph.js"),
        include_str!("overview.js"),
        include_str!("viewer.js"),
    ];
    assemble(
        include_str!("page.html"),
        &[include_str!("page.css"), style].join("\n"),
        &[&own, scripts].concat(),
    )
}
