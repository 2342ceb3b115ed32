use std::path::PathBuf;

use anyhow::Result;

use super::values::{self, within};
use crate::engine::with_game;
use crate::learn::data::game_of;
use crate::learn::train::recipe::{BATCH, EPOCHS, RATE, SHARE};
use crate::learn::train::{self, Choices, Job};
use crate::system::{Existing, is_same_file};

/// Fit a network to games from `datagen`, or to PGN with Ambidex's scores
#[derive(clap::Args)]
#[command(
    after_help = "The defaults of the recipe depend on the game and on --from; docs/training.md lists them."
)]
pub struct Arguments {
    /// Files of training data or PGN, all for one game
    #[arg(required = true, value_name = "DATA", value_parser = values::on_disk())]
    data: Vec<PathBuf>,
    /// The network to write; FILE.checkpoint and the loss plot FILE.svg go beside it
    #[arg(long, value_name = "FILE", value_parser = values::on_disk())]
    out: PathBuf,
    /// A network to start from, no wider than --width [default: random weights]
    #[arg(long, value_name = "FILE", value_parser = values::on_disk())]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = values::all_cores(), value_parser = values::threads)]
    threads: usize,
    /// Go on from FILE.checkpoint, with its recipe
    #[arg(long)]
    resume: bool,
    /// Replace the files of an earlier run
    #[arg(long, conflicts_with = "resume")]
    force: bool,

    /// Weights for each feature, a multiple of 32
    #[arg(long, help_heading = "Recipe", value_parser = values::width)]
    width: Option<usize>,
    /// Passes over the data
    #[arg(long, help_heading = "Recipe", value_parser = |text: &str| within(text, EPOCHS))]
    epochs: Option<usize>,
    /// Positions in each step
    #[arg(long, help_heading = "Recipe", value_parser = |text: &str| within(text, BATCH))]
    batch: Option<usize>,
    /// The highest learning rate
    #[arg(long, help_heading = "Recipe", value_parser = |text: &str| within(text, RATE))]
    rate: Option<f32>,
    /// How strongly weights are pulled toward zero
    #[arg(long, help_heading = "Recipe", value_parser = |text: &str| within(text, SHARE))]
    weight_decay: Option<f32>,
    /// The share of the game's result in the target; the rest is the search's score
    #[arg(long, help_heading = "Recipe", value_parser = |text: &str| within(text, SHARE))]
    result_weight: Option<f32>,
    /// The λ of TD(λ): the share of the next position's target in the score's part; 0.9 looks about ten plies ahead
    #[arg(long = "hindsight", value_name = "HINDSIGHT", help_heading = "Recipe", value_parser = |text: &str| within(text, SHARE))]
    td_lambda: Option<f32>,
    /// Decides the first weights and the order of the positions
    #[arg(long, help_heading = "Recipe")]
    seed: Option<u64>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Arguments {
            width,
            epochs,
            batch,
            rate,
            weight_decay,
            result_weight,
            td_lambda,
            seed,
            threads,
            ..
        } = self;
        let choices = Choices { width, epochs, batch, rate, weight_decay, result_weight, td_lambda, seed };
        let existing = Existing::from_flags(self.resume, self.force);
        // A run that has replaced the network that it started from has that in its checkpoint.
        let from = self.from.as_deref().filter(|from| !(self.resume && is_same_file(from, &self.out)));
        with_game!(game_of(&self.data[0])?, |G| {
            let start = from.map(values::load_network::<G>).transpose()?;
            train::run(&Job {
                data: &self.data,
                out: &self.out,
                choices,
                start: start.as_ref(),
                existing,
                threads,
            })
        })
    }
}
