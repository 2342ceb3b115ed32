//! The training loop.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Sample;
use super::checkpoint::{Checkpoint, Epoch, Losses};
use super::dataset::{Dataset, positions_in};
use super::model::{Share, mean_loss};
use crate::game::mix;
use crate::learn::Learnable;
use crate::system::progress::Progress;

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(60);
/// The pooled values of Ataxx drift as the network learns, so the activity is measured again after this many batches.
const BATCHES_PER_MEASUREMENT: usize = 32;
const SAMPLES_MEASURED: usize = 4096;

pub struct Trainer<'a, G: Learnable> {
    dataset: &'a Dataset<G>,
    pub validation: Vec<Sample<G::Snapshot>>,
    /// The slice that is being trained on.
    samples: Vec<Sample<G::Snapshot>>,
    shares: Vec<Share<G>>,
    progress: &'a Progress,
}

impl<'a, G: Learnable> Trainer<'a, G> {
    /// It uses all threads of the current pool.
    pub fn new(checkpoint: &Checkpoint<G>, dataset: &'a Dataset<G>, progress: &'a Progress) -> Result<Self> {
        let shares = (0..rayon::current_num_threads()).map(|_| checkpoint.model.new_share()).collect();
        Ok(Trainer {
            dataset,
            validation: dataset.validation(&checkpoint.recipe)?,
            samples: Vec::new(),
            shares,
            progress,
        })
    }

    /// Finishes the epoch under way, and calls `save` now and then in a long one.
    ///
    /// Each slice has its own random numbers, so a resumed run does just what an unbroken one would.
    pub fn finish_epoch(
        &mut self,
        checkpoint: &mut Checkpoint<G>,
        save: impl Fn(&Checkpoint<G>) -> Result<()>,
    ) -> Result<Losses> {
        let (recipe, epoch) = (checkpoint.recipe, checkpoint.losses.len());
        let (slices, mut last_saved) = (self.dataset.slices(&recipe, epoch), Instant::now());
        for (number, slice) in slices.iter().enumerate().skip(checkpoint.epoch.slices) {
            if last_saved.elapsed() >= BETWEEN_CHECKPOINTS {
                save(checkpoint)?;
                last_saved = Instant::now();
            }
            let slices_before = epoch * slices.len() + number;
            self.dataset.load(slice, &recipe, &mut self.samples, mix(recipe.seed, slices_before as u64))?;
            let done = |share: f32| (slices_before as f32 + share) / (recipe.epochs * slices.len()) as f32;
            self.train_on_slice(checkpoint, done, positions_in(slice));
            ensure!(checkpoint.epoch.loss.is_finite(), "training diverged: try a lower --rate");
        }
        let Epoch { samples, loss, .. } = std::mem::take(&mut checkpoint.epoch);
        ensure!(samples > 0, "the games have no positions to train on");
        let held_out = mean_loss::<G>(&checkpoint.model.weights, &self.validation);
        log::info!("auxiliary validation loss: {:.6}", held_out.auxiliary);
        let losses = Losses { training: loss / samples as f64, validation: held_out.value };
        checkpoint.losses.push(losses);
        Ok(losses)
    }

    /// `done` says how much of the run is over after a share of the slice, whose games have so many `positions`.
    fn train_on_slice(&mut self, checkpoint: &mut Checkpoint<G>, done: impl Fn(f32) -> f32, positions: u64) {
        let Checkpoint { recipe, model, epoch, .. } = checkpoint;
        // Batches of one size, since a small last one would take a whole step on little evidence.
        let (count, batches) = (self.samples.len(), self.samples.len().div_ceil(recipe.batch));
        for number in 0..batches {
            if number % BATCHES_PER_MEASUREMENT == 0 {
                model.measure_activity(&self.samples[..count.min(SAMPLES_MEASURED)]);
            }
            let part = |total: u64| [number, number + 1].map(|end| total * end as u64 / batches as u64);
            let ([first, end], [before, after]) = (part(count as u64), part(positions));
            let rate = recipe.rate_at(done(number as f32 / batches as f32), model.steps);
            let batch = &self.samples[first as usize..end as usize];
            epoch.loss += model.step(batch, &mut self.shares, rate, recipe.weight_decay).value;
            self.progress.advance(after - before);
        }
        (epoch.slices, epoch.samples) = (epoch.slices + 1, epoch.samples.saturating_add(count as u64));
    }
}
