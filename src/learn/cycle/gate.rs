//! The match of a new network against the last one that was kept. Its games are training data too.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::learn::Learnable;
use crate::learn::data::{PlayedGame, Records};
use crate::learn::datagen::{Player, TABLE_MEGABYTES, opening, play_out};
use crate::nnue::Network;
use crate::random::Random;
use crate::search::{Limits, Searcher};

/// Plays each opening twice. The challenger has the first move in the first game.
pub struct Duel<G: Learnable> {
    /// The challenger's and the champion's.
    searchers: [Searcher<G>; 2],
    limits: Limits<G::Move>,
}

impl<G: Learnable> Duel<G> {
    pub fn new(challenger: &Arc<Network<G>>, champion: &Arc<Network<G>>, nodes: u64) -> Result<Self> {
        let searcher = |network: &Arc<_>| Searcher::new(Arc::clone(network), TABLE_MEGABYTES);
        Ok(Duel {
            searchers: [searcher(challenger)?, searcher(champion)?],
            limits: Limits { nodes: Some(nodes), ..Limits::NONE },
        })
    }
}

impl<G: Learnable> Player<G> for Duel<G> {
    fn play(&mut self, random: &mut Random) -> Result<Vec<PlayedGame<G>>> {
        let start = opening(&mut self.searchers[1], random);
        let play = |first: usize| {
            self.searchers.iter_mut().for_each(Searcher::clear);
            play_out(start, random, |game| {
                self.searchers[(first + game.moves().len()) % 2].search_quietly(game, &self.limits)
            })
        };
        Ok([0, 1].map(play).into())
    }
}

/// Counts the pairs in a file of [`Duel`]s by the half points that the challenger scored.
pub fn pairs_in<G: Learnable>(path: &Path) -> Result<[u32; 5]> {
    let count = || -> Result<_> {
        let (mut pairs, mut waiting) = ([0; 5], None::<PlayedGame<G>>);
        for record in Records::new(BufReader::new(File::open(path)?), G::KIND)? {
            let game = record?.game::<G>()?;
            let first_mover = game.start.side_to_move();
            // A game is alone if a kill has cut its partner short.
            match waiting.take().filter(|first| first.start == game.start) {
                Some(first) => {
                    let halves =
                        [first.result.half_points(first_mover), game.result.half_points(!first_mover)];
                    pairs[halves.into_iter().map(|half_points| half_points.unwrap_or(1)).sum::<usize>()] += 1;
                }
                None => waiting = Some(game),
            }
        }
        Ok(pairs)
    };
    count().with_context(|| format!("cannot read {}", path.display()))
}
