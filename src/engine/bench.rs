//! A fixed search, whose node count is a fingerprint of the engine and whose speed measures the machine.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use crate::game::{GameKind, History, Variant};
use crate::nnue::Network;
use crate::search::{Limits, Searchable, Searcher, Signals};

const TABLE_MEGABYTES: usize = 16;

/// Positions from Ambidex's own games, one FEN a line, and the depth that they are searched to.
const fn suite(game: GameKind) -> (&'static str, u32) {
    match game {
        GameKind::Chess => (include_str!("chess/bench.txt"), 13),
        GameKind::Ataxx => (include_str!("ataxx/bench.txt"), 14),
    }
}

/// Searches the suite, giving `print` a line for each position and at last `N nodes M nps`, unless stopped.
pub fn run<G: Searchable>(
    network: Arc<Network<G>>,
    signals: &Signals,
    print: &mut dyn FnMut(&str),
) -> io::Result<()> {
    let (fens, depth) = suite(G::KIND);
    let mut searcher = Searcher::new(network, TABLE_MEGABYTES)?;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for fen in fens.lines() {
        let game = History::new(G::from_fen(fen, Variant::STANDARD).map_err(io::Error::other)?);
        searcher.clear();
        let report = searcher.search(&game, &Limits { depth: Some(depth), ..Limits::NONE }, signals, None);
        if signals.is_stopped() {
            return Err(io::Error::other("it was stopped"));
        }
        print(&format!("{:>9}  {fen}", report.nodes));
        (nodes, elapsed) = (nodes + report.nodes, elapsed + report.elapsed);
    }
    print(&format!("{nodes} nodes {} nps", (nodes as f64 / elapsed.as_secs_f64()) as u64));
    Ok(())
}
