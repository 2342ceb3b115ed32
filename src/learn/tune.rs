//! Self-play that also tunes the search parameters.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::Learnable;
use super::data::PlayedGame;
use super::datagen::{OVERSHOOT, Player, TABLE_MEGABYTES, move_limits, opening, play_out};
use super::spsa::Spsa;
use super::train::expected_result;
use crate::nnue::Network;
use crate::random::Random;
use crate::search::Searcher;

/// For a move, by default. The tiny searches that suit training would leave most parameters idle.
pub const NODES: u64 = 2000;
const GAMES_BETWEEN_SAVES: u64 = 20;
/// The share of its saved nodes that a side adds to the next move.
const SAVINGS_SPENT: f64 = 0.25;

pub struct Tuner<'a, G: Learnable> {
    path: &'a Path,
    spsa: Spsa<'static>,
    searchers: [Searcher<G>; 2],
    nodes: f64,
}

impl<'a, G: Learnable> Tuner<'a, G> {
    pub fn open(path: &'a Path, network: &Arc<Network<G>>, nodes: u64) -> Result<Self> {
        let (spsa, searcher) =
            (Spsa::open(G::PARAMETERS, path)?, || Searcher::new(network.clone(), TABLE_MEGABYTES));
        Ok(Tuner { path, spsa, searchers: [searcher()?, searcher()?], nodes: nodes as f64 })
    }
}

impl<G: Learnable> Player<G> for Tuner<'_, G> {
    fn play(&mut self, random: &mut Random) -> Result<Vec<PlayedGame<G>>> {
        let (trial, start) = (self.spsa.trial(random), opening(&mut self.searchers[0], random));
        self.searchers.iter_mut().for_each(Searcher::clear);
        // Nodes carry over from move to move, so values that make iterations longer gain nothing by that.
        let mut savings = [0.0; 2];
        let game = play_out(start, random, |game| {
            let side = game.moves().len() % 2;
            for (parameter, settings) in G::PARAMETERS.iter().zip(&trial.settings) {
                parameter.value.store(settings[side], Relaxed);
            }
            let allowed = (self.nodes + SAVINGS_SPENT * savings[side]).max(1.0);
            let report = self.searchers[side].search_quietly(game, &move_limits(allowed as u64));
            savings[side] += OVERSHOOT * self.nodes - report.nodes as f64;
            report
        });

        if let (Some(&(_, score)), Some(half_points)) =
            (game.moves.first(), game.result.half_points(start.side_to_move()))
        {
            let result = half_points as f32 / 2.0;
            self.spsa.learn(&trial, (result - expected_result(score)).into());
        }
        if self.spsa.games.is_multiple_of(GAMES_BETWEEN_SAVES) {
            self.spsa.save(self.path)?;
        }
        Ok(vec![game])
    }

    fn finish(&self) -> Result<()> {
        self.spsa.save(self.path)
    }
}
