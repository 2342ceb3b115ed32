//! Games turned into what the trainer reads.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Learnable;
use super::data::{PlayedGame, read_files};
use super::train::Recipe;
use crate::nnue::{Rows, SCORE_SCALE};
use crate::simd::Portable;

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
    pub fn load(paths: &[PathBuf], recipe: &Recipe) -> Result<Self> {
        let (mut training, mut validation, mut games, mut fits) = (Vec::new(), Vec::new(), 0, true);
        read_files(paths, |game: PlayedGame<G>| {
            let samples = if games % VALIDATION_PERIOD == 1 { &mut validation } else { &mut training };
            fits = fits && samples.try_reserve(game.moves.len()).is_ok();
            if fits {
                samples.extend(samples_of(&game, recipe));
            }
            games += 1;
        })?;
        ensure!(fits, "there is not enough memory for more than {} positions", training.len());
        ensure!(!training.is_empty() && !validation.is_empty(), "{games} games are too few to train on");
        ensure!(u32::try_from(training.len()).is_ok(), "more than {} positions are too many", u32::MAX);
        Ok(Samples { training, validation })
    }

    /// For each input, the share of the training positions' views in which it is active.
    pub fn activity(&self, rows: Rows<G>) -> Vec<f32> {
        const ENOUGH: usize = 200_000;
        let (mut counts, mut all) = (vec![0u32; rows.inputs], 0);
        for (index, sample) in self.training.iter().step_by(1 + self.training.len() / ENOUGH).enumerate() {
            let mut views = Default::default();
            G::unpack(Portable, rows.scheme, &sample.snapshot, index as u8, &mut views);
            views.iter().flatten().for_each(|&input| counts[usize::from(input)] += 1);
            all += G::VIEWS;
        }
        counts.into_iter().map(|count| count as f32 / all as f32).collect()
    }
}

fn samples_of<G: Learnable>(game: &PlayedGame<G>, recipe: &Recipe) -> impl Iterator<Item = Sample<G>> {
    let positions = game.positions().zip(targets(game, recipe));
    positions
        .filter_map(|((position, mv, _), target)| Some(Sample { snapshot: position.snapshot(mv)?, target }))
}

/// The target of each position: its score, drawn toward the scores that followed (TD(λ)) and toward the result.
///
/// Later scores know more than a short search does, and are far less noisy than the result.
pub(super) fn targets<G: Learnable>(game: &PlayedGame<G>, recipe: &Recipe) -> Vec<f32> {
    let blend = |from: f32, to: f32, weight: f32| from + weight * (to - from);
    let first_mover = game.start.side_to_move();
    let mover_at_the_end = if game.moves.len().is_multiple_of(2) { first_mover } else { !first_mover };
    let mut result = game.winner.map_or(0.5, |winner| f32::from(winner == mover_at_the_end));
    let mut outlook = result;
    let mut targets = vec![0.0; game.moves.len()];
    for (target, &(_, score)) in targets.iter_mut().zip(&game.moves).rev() {
        result = 1.0 - result;
        outlook = blend(expected_result(score), 1.0 - outlook, recipe.hindsight);
        *target = blend(outlook, result, recipe.result_weight);
    }
    targets
}

/// The share of a point that a stored score promises.
pub fn expected_result(score: i16) -> f32 {
    sigmoid(f32::from(score) / SCORE_SCALE as f32)
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
