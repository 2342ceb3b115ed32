use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::values;
use crate::engine::with_game;
use crate::learn::calibrate::Results;
use crate::nnue::Inputs;
use crate::storage::write_atomically;

/// Fit a network's score scale and `wdl` to games that it played in `datagen`
#[derive(clap::Args)]
pub struct Arguments {
    /// Files of training data, all for one game
    #[arg(required = true, value_name = "DATA")]
    data: Vec<PathBuf>,
    /// The network, which gets the fit written into it
    #[arg(long, value_name = "FILE", required_unless_present = "check")]
    net: Option<PathBuf>,
    /// Only compare the network's predictions, or the built-in one's, with the games
    #[arg(long)]
    check: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        with_game!(values::game_of_data(&self.data[0])?, |G| self.calibrate::<G>())
    }

    fn calibrate<G: Inputs>(&self) -> Result<()> {
        let mut network = Arc::unwrap_or_clone(values::network::<G>(self.net.as_deref())?);
        let results = Results::load::<G>(&self.data)?;
        if let Some(path) = self.net.as_ref().filter(|_| !self.check) {
            network.calibration = results.fit();
            write_atomically(path, &network.to_bytes())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let (mut out, mut largest_error) = (io::stdout(), 0f64);
        writeln!(out, "result  positions  predicted   observed")?;
        for (name, half_points) in [("win", 2), ("draw", 1), ("loss", 0)] {
            for tenth in
                results.tenths(network.calibration, half_points).iter().filter(|tenth| tenth.positions > 0.0)
            {
                let [predicted, observed] =
                    [tenth.predicted, tenth.observed].map(|sum| 100.0 * sum / tenth.positions);
                writeln!(out, "{name:6} {:>10} {predicted:>8.1} % {observed:>8.1} %", tenth.positions)?;
                largest_error = largest_error.max((predicted - observed).abs());
            }
        }
        Ok(writeln!(out, "largest error: {largest_error:.1} points")?)
    }
}
