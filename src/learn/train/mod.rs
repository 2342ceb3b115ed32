//! The trainer.

mod averaging;
pub mod checkpoint;
mod dataset;
mod epoch;
mod floats;
mod header;
mod layer;
mod matrix;
pub mod model;
mod optimiser;
mod outputs;
mod parallel;
mod plan;
pub mod recipe;
pub mod retired;
mod targets;
#[cfg(test)]
pub mod tests;
mod trainable;
mod weights;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanCount;

use self::averaging::{Average, best_average};
use self::checkpoint::{Checkpoint, Epoch, Losses, Opened};
use self::dataset::{Dataset, SLICE_POSITIONS};
use self::epoch::Trainer;
pub use self::floats::{Floats, Tile};
pub use self::matrix::Matrix;
use self::model::{Model, mean_loss};
use self::outputs::Outputs;
pub use self::outputs::checkpoint_beside;
pub use self::plan::{Factors, Kind, Plan, Start};
pub use self::recipe::{Choices, Recipe};
#[cfg(feature = "tune")]
pub use self::targets::expected_result;
pub use self::targets::sigmoid;
pub use self::trainable::{Loss, Sample, Trainable, export};
pub use self::weights::Weights;
use super::Learnable;
use crate::nnue::{Calibration, Network};
use crate::resources::ensure_memory;
use crate::system::Existing;
use crate::system::progress::{Progress, say};

/// What a run is asked to do.
pub struct Job<'a, G: Trainable> {
    pub data: &'a [PathBuf],
    pub out: &'a Path,
    pub choices: Choices,
    /// The network to start from, instead of random weights.
    pub start: Option<&'a Network<G>>,
    pub existing: Existing,
    pub threads: usize,
}

/// Trains a network. After each epoch it writes that, a checkpoint and a plot of the loss.
pub fn run<G: Learnable>(job: &Job<G>) -> Result<()> {
    let outputs = Outputs::claim(job.out, job.data, job.existing)?;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(job.threads)
        .build()
        .context("cannot start the threads")?;
    pool.install(|| {
        let cannot_resume = || format!("cannot resume from {}", outputs.checkpoint.display());
        let mut checkpoint = match job.existing {
            Existing::Resume => match Checkpoint::load(&outputs.checkpoint).with_context(cannot_resume)? {
                Opened::Run(checkpoint) => resume(job, checkpoint).with_context(cannot_resume)?,
                Opened::Network(network) => {
                    if !outputs.is_recalibrated::<G>(network.calibration) {
                        outputs.write_network(&network)?;
                    }
                    say(&format!(
                        "The checkpoint's scheme is no longer trained. {} has the network that it holds.",
                        job.out.display()
                    ));
                    return Ok(());
                }
            },
            _ => begin(job)?,
        };
        let scale = checkpoint
            .start
            .as_ref()
            .map_or_else(|| Network::<G>::built_in().calibration, |start| start.calibration);
        let dataset = Dataset::open(job.data, &scale)?;
        if checkpoint.data.replace(dataset.fingerprint).is_some_and(|data| data != dataset.fingerprint) {
            bail!("{}: it was made with other games", cannot_resume());
        }
        train(&mut checkpoint, &dataset, &outputs)
    })
}

/// The width of a network, if it is one that can be trained on.
pub fn trainable_width<G: Trainable>(network: &Network<G>) -> Option<usize> {
    G::take_apart(&network.layers)?.into_iter().flatten().map(|layer| layer.width()).max()
}

fn begin<G: Trainable>(job: &Job<G>) -> Result<Checkpoint<G>> {
    let recipe = match job.start.map(trainable_width) {
        None => job.choices.or(G::RECIPE),
        Some(None) => bail!(
            "the network to start from has a scheme that is no longer trained: train on its games instead"
        ),
        Some(Some(width)) => {
            let recipe = job.choices.or(Recipe { width, ..G::FINE_TUNING });
            ensure!(width <= recipe.width, "the network to start from needs a --width of {width} or more");
            recipe
        }
    };
    ensure_room::<G>(&recipe, job.threads)?;
    let (model, start) = (first_model(&recipe, job.start), job.start.cloned());
    Ok(Checkpoint { recipe, model, start, data: None, losses: Vec::new(), epoch: Epoch::default() })
}

fn resume<G: Trainable>(job: &Job<G>, mut checkpoint: Checkpoint<G>) -> Result<Checkpoint<G>> {
    job.choices.ensure_agree_with(&checkpoint.recipe)?;
    if checkpoint.data.is_none() {
        // Version 1 knows neither its games nor its start, so the user's word must do.
        checkpoint.start = job.start.cloned();
    } else if let Some(given) = job.start {
        let stored = checkpoint.start.as_ref().context("it started from random weights: leave out --from")?;
        ensure!(
            stored.layers == given.layers,
            "it started from another network, which it holds: leave out --from"
        );
    }
    ensure_room::<G>(&checkpoint.recipe, job.threads)?;
    Ok(checkpoint)
}

fn first_model<G: Trainable>(recipe: &Recipe, start: Option<&Network<G>>) -> Model<G> {
    let adopted = start
        .filter(|start| trainable_width(start) <= Some(recipe.width))
        .and_then(|start| G::take_apart(&start.layers));
    Model::new(recipe, &adopted.unwrap_or_default())
}

fn ensure_room<G: Trainable>(recipe: &Recipe, threads: usize) -> Result<()> {
    // The model has three tables and its weights, takes six more while it is saved, and needs a gradient for each thread.
    let tables = (11 + threads) * Model::<G>::rows() * recipe.width * size_of::<f32>();
    Ok(ensure_memory(tables, threads)?)
}

fn train<G: Learnable>(
    checkpoint: &mut Checkpoint<G>,
    dataset: &Dataset<G>,
    outputs: &Outputs,
) -> Result<()> {
    let (recipe, start) = (checkpoint.recipe, checkpoint.start.clone());
    ensure_memory(2 * dataset.positions.min(SLICE_POSITIONS) as usize * size_of::<Sample<G::Snapshot>>(), 0)?;
    let epochs = checkpoint.losses.len()..recipe.epochs;
    let done_in_epoch = (checkpoint.epoch.slices as u64).saturating_mul(dataset.positions)
        / dataset.slices(&recipe, 0).len() as u64;
    let progress =
        Progress::new((epochs.len() as u64 * dataset.positions).saturating_sub(done_in_epoch), "positions");
    let mut trainer = Trainer::new(checkpoint, dataset, &progress)?;
    let [all, held_out] = [dataset.positions, trainer.validation.len() as u64].map(HumanCount);
    progress.say(&format!("{all} positions, of which {held_out} serve to validate"));

    // A network that is trained on keeps about the scale that it had.
    let calibration = start.as_ref().map_or(Calibration::UNFITTED, |start| start.calibration);
    let write = |weights: &[Weights]| {
        outputs.write_network(&Network::<G> { layers: export::<G>(weights), calibration })
    };
    if epochs.is_empty() && outputs.is_recalibrated::<G>(calibration) {
        return Ok(());
    }
    for epoch in epochs.clone() {
        let Losses { training, validation } =
            trainer.finish_epoch(checkpoint, |it| outputs.write_checkpoint(it))?;
        progress.say(&format!(
            "epoch {}: training loss {training:.6}, validation loss {validation:.6}",
            epoch + 1
        ));
        write(&checkpoint.model.weights)?;
        outputs.write_checkpoint(checkpoint)?;
    }
    if !epochs.is_empty() {
        progress.finish();
    }

    let (old, new) =
        (start.map(|start| first_model(&recipe, Some(&start)).weights), &checkpoint.model.weights);
    match old.and_then(|old| Some((best_average::<G>(&old, new, &trainer.validation)?, old))) {
        Some((Average { weights, share, loss }, old)) => {
            let before = mean_loss::<G>(&old, &trainer.validation).value;
            say(&format!(
                "averaged, {:.0} % new: validation loss {loss:.6}, from {before:.6} at the start",
                100.0 * share
            ));
            write(&weights)
        }
        None => write(new),
    }
}
