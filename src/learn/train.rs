//! The training loop.

use std::f32::consts::PI;
use std::path::{Path, PathBuf};
use std::{io, thread};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanCount;
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Learnable;
use super::checkpoint::{Checkpoint, Losses};
use super::gradient::{Errors, Tile, errors_of, mean_pooled};
use super::model::Model;
use super::plot::loss_chart;
use super::samples::{Sample, Samples};
use crate::nnue::{Network, Rows};
use crate::progress::Progress;
use crate::random::random_stream;
use crate::storage::{Existing, write_atomically};
use crate::system::resources::ensure_memory;

/// The learning rate falls along a cosine to this share of its start.
const FINAL_RATE: f32 = 0.01;
/// The pooled values drift as the network learns, so their means are taken from this many samples of each batch.
const SAMPLES_FOR_MEANS: usize = 48;

/// The choices that decide what network comes out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub width: usize,
    pub epochs: usize,
    pub batch: usize,
    pub rate: f32,
    pub weight_decay: f32,
    pub result_weight: f32,
    /// Checkpoints of version 1 may lack it.
    #[serde(default)]
    pub hindsight: f32,
    pub seed: u64,
}

/// A network to go on from.
pub struct Start<'a, G> {
    pub network: &'a Network<G>,
    /// Whether to give it the newest scheme.
    pub upgrades: bool,
}

/// Trains on the games in `data`. After each epoch it writes the network, a checkpoint and a plot of the loss.
/// A new run starts from the weights of `start` if there is one.
pub fn run<G: Learnable>(
    data: &[PathBuf],
    out: &Path,
    recipe: Recipe,
    start: Option<Start<G>>,
    existing: Existing,
    threads: usize,
) -> Result<()> {
    let (checkpoint_path, plot_path) =
        (out.with_added_extension("checkpoint"), out.with_added_extension("svg"));
    // Beside the model: two copies while it is saved, and a gradient, a third of its size, for each thread.
    let working_bytes = Model::<G>::bytes(Rows::NEWEST, recipe.width) * (12 + threads) / 3;
    ensure_memory(working_bytes, threads)?;
    let mut checkpoint = match existing {
        Existing::Resume => resume::<G>(&checkpoint_path, &recipe)?,
        Existing::Refuse
            if let Some(path) = [out, &checkpoint_path, &plot_path].iter().find(|path| path.exists()) =>
        {
            bail!("{} exists: give --resume to go on, or --force to start again", path.display())
        }
        _ => begin(recipe.clone(), start)?,
    };
    let samples = Samples::<G>::load(data, &recipe)?;
    ensure_memory(working_bytes + size_of::<u32>() * samples.training.len(), threads)?;
    let epochs = checkpoint.losses.len()..recipe.epochs;
    let progress = Progress::new((epochs.len() * samples.training.len()) as u64, "positions");
    let [training, validation] =
        [&samples.training, &samples.validation].map(|set| HumanCount(set.len() as u64));
    progress.say(&format!("{training} positions to train on, {validation} to validate with"));

    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    for epoch in epochs {
        let losses = train_epoch(&mut checkpoint, &samples, threads, &progress)?;
        let Losses { training, validation } = losses;
        ensure!(training.is_finite(), "training diverged: try a lower --rate");
        progress.say(&format!(
            "epoch {}: training loss {training:.6}, validation loss {validation:.6}",
            epoch + 1
        ));
        checkpoint.losses.push(losses);
        write_atomically(out, &checkpoint.model.export().to_bytes()).with_context(|| cannot_write(out))?;
        write_atomically(&plot_path, loss_chart(&checkpoint.losses)?.as_bytes())
            .with_context(|| cannot_write(&plot_path))?;
        checkpoint.save(&checkpoint_path).with_context(|| cannot_write(&checkpoint_path))?;
    }
    progress.finish();
    Ok(())
}

fn begin<G: Learnable>(recipe: Recipe, start: Option<Start<G>>) -> Result<Checkpoint<G>> {
    let Some(Start { network, upgrades }) = start else { return Ok(Checkpoint::new(Rows::NEWEST, recipe)) };
    let (rows, width) = (if upgrades { Rows::NEWEST } else { network.rows }, network.width());
    ensure!(width <= recipe.width, "the network to start from needs a --width of {width} or more");
    ensure!(
        rows.is_pooled() == network.rows.is_pooled(),
        "a network of scheme {} is too unlike the newest to be upgraded: leave out --upgrade, or both it and --from",
        network.rows.scheme
    );
    let mut checkpoint = Checkpoint::new(rows, recipe);
    checkpoint.model.adopt(network);
    Ok(checkpoint)
}

fn resume<G: Learnable>(path: &Path, recipe: &Recipe) -> Result<Checkpoint<G>> {
    let checkpoint =
        Checkpoint::load(path).with_context(|| format!("cannot resume from {}", path.display()))?;
    let stored = serde_json::to_string(&checkpoint.recipe)?;
    ensure!(checkpoint.recipe == *recipe, "{} was made with other settings: {stored}", path.display());
    Ok(checkpoint)
}

pub(super) fn train_epoch<G: Learnable>(
    checkpoint: &mut Checkpoint<G>,
    samples: &Samples<G>,
    threads: usize,
    progress: &Progress,
) -> Result<Losses> {
    let Checkpoint { recipe, model, losses } = checkpoint;
    // Each epoch has its own random numbers, so a resumed run does just what an unbroken one would.
    let mut random = random_stream(recipe.seed, losses.len() as u64 + 1);
    let mut order: Vec<u32> = (0..samples.training.len() as u32).collect();
    order.shuffle(&mut random);

    model.set_activity(&samples.activity(model.rows));
    let mut gradients = vec![vec![Tile::ZERO; model.parameters.len()]; threads];
    let (mut weights, mut error) = (Vec::new(), 0.0);
    let batches = order.len().div_ceil(recipe.batch);
    for (number, batch) in order.chunks(recipe.batch).enumerate() {
        model.fold_into(&mut weights);
        error += batch_error(model.rows, &weights, &samples.training, batch, random.random(), &mut gradients)
            .context("cannot start a thread")?
            .result;
        if model.rows.is_pooled() {
            let some = batch.iter().take(SAMPLES_FOR_MEANS).map(|&index| &samples.training[index as usize]);
            model.set_pooled_activity(&mean_pooled(model.rows, &weights, some));
        }
        let done = (losses.len() as f32 + number as f32 / batches as f32) / recipe.epochs as f32;
        let rate = recipe.rate * (FINAL_RATE + (1.0 - FINAL_RATE) * (1.0 + (PI * done).cos()) / 2.0);
        model.step(&mut gradients, batch.len(), rate, recipe.weight_decay);
        progress.advance(batch.len() as u64);
    }
    model.fold_into(&mut weights);
    let (held_out, count) =
        (errors_of(model.rows, &weights, &samples.validation, 0, None), samples.validation.len());
    if model.rows.is_pooled() {
        log::info!("validation loss of the preferences: {:.6}", held_out.choice / count as f64);
    }
    Ok(Losses { training: error / order.len() as f64, validation: held_out.result / count as f64 })
}

/// Splits a batch among as many threads as there are `gradients`.
fn batch_error<G: Learnable>(
    rows: Rows<G>,
    weights: &[Tile],
    samples: &[Sample<G>],
    batch: &[u32],
    variation: u8,
    gradients: &mut [Vec<Tile>],
) -> io::Result<Errors> {
    let work = |(share, gradient): (&[u32], &mut Vec<Tile>)| {
        // Gathered first, since the processor can wait for many scattered reads at once.
        let share: Vec<_> = share.iter().map(|&index| samples[index as usize]).collect();
        errors_of(rows, weights, &share, variation, Some(gradient))
    };
    let mut shares = batch.chunks(batch.len().div_ceil(gradients.len())).zip(gradients);
    let own = shares.next();
    thread::scope(|scope| {
        let others = shares.map(|share| thread::Builder::new().spawn_scoped(scope, move || work(share)));
        let others = others.collect::<io::Result<Vec<_>>>()?;
        let failed = Errors { result: f64::NAN, choice: f64::NAN };
        Ok(own
            .map(work)
            .into_iter()
            .chain(others.into_iter().map(|thread| thread.join().unwrap_or(failed)))
            .sum())
    })
}
