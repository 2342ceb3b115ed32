//! Game review and test suites.
//!
//! A file is read twice: once to size the work, and once as a stream whose positions a pool of threads searches.

mod annotate;
mod fault;
mod finding;
mod games;
mod heading;
mod input;
mod inquiry;
pub mod json;
mod judgement;
mod material;
mod output;
pub mod page;
mod pool;
mod problem;
mod reviewed;
mod suite;
pub mod summary;
#[cfg(test)]
mod tests;
mod totals;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

pub use finding::{Effort, Evaluation};
pub use input::Input;
pub use inquiry::Inquiry;
pub use totals::Totals;

use crate::engine::chess::syzygy::Files;
use crate::game::Rules;
use crate::library::Network;
use crate::record::Contents;
use crate::system::progress::Progress;
use pool::Pool;

pub const NODES_IN_GAMES: u64 = 250_000;
const NODES_IN_SUITES: u64 = 1_000_000;

pub struct Settings {
    /// For what names no rules of its own.
    pub rules: Rules,
    pub threads: usize,
    pub effort: Effort,
    pub tablebases: Option<Arc<Files>>,
    /// Only the games of this player are reviewed.
    pub player: Option<String>,
    pub pgn: Option<PathBuf>,
    pub html: Option<PathBuf>,
    pub json: Option<PathBuf>,
    /// The share of a suite that must be solved, in per cent.
    pub pass_mark: Option<f64>,
    /// Whether files that exist may be replaced.
    pub force: bool,
}

impl Settings {
    pub fn outputs(&self) -> Vec<&Path> {
        [&self.pgn, &self.html, &self.json].into_iter().filter_map(Option::as_deref).collect()
    }
}

/// Returns whether it has passed, which only a suite can fail to.
pub fn run(input: &Input, network: Network, settings: &Settings) -> Result<bool> {
    let progress = &Progress::new(input.survey.positions, "positions");
    let pool = |nodes| Pool {
        network,
        tablebases: settings.tablebases.clone(),
        threads: settings.threads,
        effort: settings.effort.or_nodes(nodes),
        progress,
    };
    match input.contents()? {
        Contents::Games(records) => {
            ensure!(
                settings.pass_mark.is_none(),
                "--pass is for positions, and {} holds games",
                input.name()
            );
            games::review(records, input, &pool(NODES_IN_GAMES), settings).map(|()| true)
        }
        Contents::Positions(entries) => {
            ensure!(
                settings.pgn.is_none() && settings.html.is_none() && settings.player.is_none(),
                "--pgn, --html and --player are for games, and {} holds positions",
                input.name()
            );
            suite::solve(entries, input, &pool(NODES_IN_SUITES), settings)
        }
    }
}

/// `count` with its noun, as in `1 game` and `2 games`.
fn counted(count: u64, singular: &str, plural: &str) -> String {
    format!("{count} {}", if count == 1 { singular } else { plural })
}
