//! A fixed search, whose node count is a fingerprint of the engine and whose speed measures the machine.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::game::{GameKind, Rules};
use crate::library::{Control, Engine, Game, Limit, Network, Search};

/// Positions from Ambidex's own games, one FEN a line, and the depth that they are searched to.
const fn suite(game: GameKind) -> (&'static str, u32) {
    match game {
        GameKind::Chess => (include_str!("chess.txt"), 13),
        GameKind::Ataxx => (include_str!("ataxx.txt"), 14),
    }
}

/// With any of them, the count is no longer the engine's fingerprint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// In megabytes.
    pub hash: Option<u32>,
    pub threads: Option<u32>,
    pub depth: Option<u32>,
}

/// Searches the suite, giving `print` a line for each position and at last `N nodes M nps`, unless stopped.
pub fn run(
    network: Network,
    settings: Settings,
    control: &Control,
    print: &mut dyn FnMut(&str),
) -> Result<()> {
    let (kind, mut engine) = (network.kind(), Engine::new());
    engine.set_network(network);
    settings
        .hash
        .map_or(Ok(()), |hash| engine.set_hash(hash as usize))
        .context("cannot set the hash size")?;
    settings
        .threads
        .map_or(Ok(()), |threads| engine.set_threads(threads as usize))
        .context("cannot set the threads")?;
    let ((fens, depth), mut nodes, mut elapsed) = (suite(kind), 0, Duration::ZERO);
    for fen in fens.lines() {
        engine.clear();
        let search = Search::from(Limit::Depth(settings.depth.unwrap_or(depth))).controlled_by(control);
        let analysis = engine.search(&Game::from_fen(kind, Rules::Standard, fen)?, search)?;
        ensure!(!control.is_stopped(), "it was stopped");
        print(&format!("{:>9}  {fen}", analysis.nodes));
        (nodes, elapsed) = (nodes + analysis.nodes, elapsed + analysis.elapsed);
    }
    let speed = (nodes as f64 / elapsed.as_secs_f64()) as u64;
    // Wrappers of Stockfish wait for the first line, and OpenBench reads the second.
    print(&format!("Nodes/second : {speed}\n{nodes} nodes {speed} nps"));
    Ok(())
}
