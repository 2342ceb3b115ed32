//! The review of a file of games, and test suites.
//!
//! A file is read twice: once to size the work, and once as a stream whose positions a pool of threads searches.

mod games;
mod html;
mod input;
mod json_list;
mod output;
mod pool;
mod problem;
mod suite;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

pub use input::Input;

use crate::engine::chess::syzygy::Files;
use crate::game::Rules;
use crate::library::Network;
use crate::record::Contents;
use crate::review::{Effort, NODES_IN_GAMES};
use crate::system::progress::Progress;
use pool::Pool;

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
