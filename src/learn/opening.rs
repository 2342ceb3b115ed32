//! Random openings that leave both sides a game to play.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::game::History;
use crate::random::Random;
use crate::search::{Limits, Score, Searchable, Searcher};

const JUDGING_NODES: u64 = 1000;
/// A start where no opening is balanced, or a network that thinks so, must not stall the caller.
const ATTEMPTS: usize = 200;

/// `plies` random moves from `start`, or one more, after which a short search sees no lead above `margin`.
/// It is `start` itself if there seems to be none. The searcher is cleared, so `random` alone decides.
pub fn random_opening<G: Searchable>(
    start: G,
    plies: usize,
    margin: Score,
    searcher: &mut Searcher<G>,
    random: &mut Random,
) -> G {
    searcher.clear();
    let limits = Limits { soft_nodes: Some(JUDGING_NODES), nodes: Some(20 * JUDGING_NODES), ..Limits::NONE };
    let attempt = |_| {
        let mut position = start;
        for _ in 0..plies + random.random_range(0..2usize) {
            position = position.after(*position.legal_moves().choose(random)?);
        }
        let game = History::new(position);
        let is_playable =
            game.outcome().is_none() && searcher.search_quietly(&game, &limits).best().score.abs() <= margin;
        is_playable.then_some(position)
    };
    (0..ATTEMPTS).find_map(attempt).unwrap_or(start)
}
