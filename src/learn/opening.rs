//! Random openings that leave both sides a game to play.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use crate::game::History;
use crate::search::{Limits, Score, Searchable, Searcher};

const JUDGING_NODES: u64 = 1000;

/// `plies` random moves from `start`, or one more, if a short search then finds neither side ahead by over `margin`.
pub fn try_random_opening<G: Searchable>(
    start: G,
    plies: usize,
    margin: Score,
    searcher: &mut Searcher<G>,
    random: &mut Random,
) -> Option<G> {
    let mut position = start;
    for _ in 0..plies + random.random_range(0..2usize) {
        position = position.after(*position.legal_moves().choose(random)?);
    }
    is_playable(position, margin, searcher).then_some(position)
}

fn is_playable<G: Searchable>(position: G, margin: Score, searcher: &mut Searcher<G>) -> bool {
    let game = History::new(position);
    let limits = Limits { soft_nodes: Some(JUDGING_NODES), nodes: Some(20 * JUDGING_NODES), ..Limits::NONE };
    game.outcome().is_none() && searcher.search_quietly(&game, &limits).best().score.abs() <= margin
}
