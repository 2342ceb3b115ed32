//! Random openings that leave both sides a game to play.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::game::{GameKind, History};
use crate::random::Random;
use crate::search::{Limits, Score, Searchable, Searcher};

/// A start where no opening is balanced, or a network that thinks so, must not stall the caller.
const ATTEMPTS: usize = 200;

/// How level an opening must be: a search of so many `nodes` sees no lead above the `margin`.
#[derive(Clone, Copy)]
pub struct Balance {
    pub margin: Score,
    pub nodes: u64,
}

/// Enough to make games from the usual start differ.
pub fn random_plies(game: GameKind) -> usize {
    match game {
        GameKind::Chess => 8,
        GameKind::Ataxx => 6,
    }
}

/// A [`random_line`] from `start`, or `start` itself if there seems to be none. The searcher is cleared, so `random`
/// alone decides.
pub fn random_opening<G: Searchable>(
    start: G,
    plies: usize,
    balance: Balance,
    searcher: &mut Searcher<G>,
    random: &mut Random,
) -> History<G> {
    searcher.clear();
    (0..ATTEMPTS)
        .find_map(|_| random_line(start, plies, balance, searcher, random))
        .unwrap_or_else(|| History::new(start))
}

/// `plies` random moves, or one more, if they keep the balance.
pub fn random_line<G: Searchable>(
    start: G,
    plies: usize,
    Balance { margin, nodes }: Balance,
    searcher: &mut Searcher<G>,
    random: &mut Random,
) -> Option<History<G>> {
    let mut line = History::new(start);
    for _ in 0..plies + random.random_range(0..2usize) {
        line.play(*line.current().legal_moves().choose(random)?);
    }
    let game = History::new(*line.current());
    let limits = Limits { soft_nodes: Some(nodes), nodes: Some(20 * nodes), ..Limits::NONE };
    let is_playable =
        game.outcome().is_none() && searcher.search_quietly(&game, &limits).best().score.abs() <= margin;
    is_playable.then_some(line)
}
