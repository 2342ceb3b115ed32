//! Games turned into what the trainer reads.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Learnable;
use super::data::{PlayedGame, read_files};
use crate::nnue::SCORE_SCALE;

/// One game in this many is held out. Whole games are, since positions of one game are much alike.
const VALIDATION_PERIOD: usize = 50;

pub struct Sample<G: Learnable> {
    pub snapshot: G::Snapshot,
    /// The result that the mover should expect, from 0 to 1.
    pub target: f32,
}

impl<G: Learnable> Clone for Sample<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Learnable> Copy for Sample<G> {}

pub struct Samples<G: Learnable> {
    pub training: Vec<Sample<G>>,
    pub validation: Vec<Sample<G>>,
}

impl<G: Learnable> Samples<G> {
    /// A target takes `result_weight` from the game's result and the rest from the search's score.
    pub fn load(paths: &[PathBuf], result_weight: f32) -> Result<Self> {
        let (mut training, mut validation, mut games) = (Vec::new(), Vec::new(), 0);
        read_files(paths, |game: PlayedGame<G>| {
            let samples = if games % VALIDATION_PERIOD == 1 { &mut validation } else { &mut training };
            samples.extend(samples_of(&game, result_weight));
            games += 1;
        })?;
        ensure!(!training.is_empty() && !validation.is_empty(), "{games} games are too few to train on");
        ensure!(u32::try_from(training.len()).is_ok(), "more than {} positions are too many", u32::MAX);
        Ok(Samples { training, validation })
    }
}

fn samples_of<G: Learnable>(game: &PlayedGame<G>, result_weight: f32) -> impl Iterator<Item = Sample<G>> {
    game.positions().filter_map(move |(position, mv, score)| {
        let result = game.winner.map_or(0.5, |winner| f32::from(winner == position.side_to_move()));
        let expected = sigmoid(f32::from(score) / SCORE_SCALE as f32);
        Some(Sample {
            snapshot: position.snapshot(mv)?,
            target: expected + result_weight * (result - expected),
        })
    })
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
