use std::path::PathBuf;

use anyhow::Result;

use super::values::{self, within};
use crate::engine::with_game;
use crate::learn::train::{self, Recipe, Start};
use crate::nnue::MAX_WIDTH;
use crate::simd::LANES;
use crate::storage::Existing;

/// Fit a network to games from `datagen`
#[derive(clap::Args)]
pub struct Arguments {
    /// Files of training data, all for one game
    #[arg(required = true, value_name = "DATA")]
    data: Vec<PathBuf>,
    /// The network to write; FILE.checkpoint and the loss plot FILE.svg go beside it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Weights for each input, a multiple of 32
    #[arg(long, default_value_t = 64, value_parser = width)]
    width: usize,
    /// Passes over the data
    #[arg(long, default_value_t = 12, value_parser = |text: &str| within(text, 1..=100_000usize))]
    epochs: usize,
    /// Positions in each step
    #[arg(long, default_value_t = 8192, value_parser = |text: &str| within(text, 1..=1usize << 24))]
    batch: usize,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.002, value_parser = |text: &str| within(text, 1e-9..=1f32))]
    rate: f32,
    /// How strongly weights are pulled toward zero
    #[arg(long, default_value_t = 0.05, value_parser = |text: &str| within(text, 0.0..=1f32))]
    weight_decay: f32,
    /// The share of the game's result in the target; the rest is the search's score
    #[arg(long, default_value_t = 0.3, value_parser = |text: &str| within(text, 0.0..=1f32))]
    result_weight: f32,
    /// The share of the next position's target in the score's part; 0.9 looks about ten plies ahead
    #[arg(long, default_value_t = 0.0, value_parser = |text: &str| within(text, 0.0..=1f32))]
    hindsight: f32,
    /// A network to start from, no wider than --width [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Give that network the newest input scheme
    #[arg(long, requires = "from")]
    upgrade: bool,
    /// Decides the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = values::all_cores(), value_parser = values::threads)]
    threads: usize,
    /// Go on from the checkpoint of the same command
    #[arg(long)]
    resume: bool,
    /// Replace the files of an earlier run
    #[arg(long, conflicts_with = "resume")]
    force: bool,
}

fn width(text: &str) -> Result<usize, String> {
    let width = within(text, LANES..=MAX_WIDTH)?;
    if width.is_multiple_of(LANES) { Ok(width) } else { Err(format!("expected a multiple of {LANES}")) }
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Arguments { width, epochs, batch, rate, weight_decay, result_weight, hindsight, seed, .. } = self;
        let recipe = Recipe { width, epochs, batch, rate, weight_decay, result_weight, hindsight, seed };
        let existing = Existing::from_flags(self.resume, self.force);
        let game = values::game_of_data(&self.data[0])?;
        with_game!(game, |G| {
            let start = self.from.as_deref().map(|path| values::network::<G>(Some(path))).transpose()?;
            let start = start.as_deref().map(|network| Start { network, upgrades: self.upgrade });
            train::run::<G>(&self.data, &self.out, recipe, start, existing, self.threads)
        })
    }
}
