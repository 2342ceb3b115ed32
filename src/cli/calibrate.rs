use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::values;
use crate::engine::with_game;
use crate::learn::Learnable;
use crate::learn::calibrate::Results;
use crate::learn::data::{ensure_no_games_at, game_of, holds_games};
use crate::system::{Existing, Lock, check_outputs, forgive_closed_pipe, write_file};

/// Fit a network's score scale and `wdl` to games that it played
#[derive(clap::Args)]
pub struct Arguments {
    /// Files of training data or PGN, all for one game
    #[arg(required = true, value_name = "DATA", value_parser = values::on_disk())]
    data: Vec<PathBuf>,
    /// The network that played them, or else the built-in one. Without --out, the fit is written into it
    #[arg(long, value_name = "FILE", required_unless_present_any = ["check", "out"], value_parser = values::on_disk())]
    net: Option<PathBuf>,
    /// Write the fitted network here instead, as a fit to PGN must
    #[arg(long, value_name = "FILE", conflicts_with = "check", value_parser = values::on_disk())]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    /// Only compare the network's predictions, or the built-in one's, with the games
    #[arg(long)]
    check: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        forgive_closed_pipe(with_game!(game_of(&self.data[0])?, |G| self.calibrate::<G>()))
    }

    fn calibrate<G: Learnable>(&self) -> Result<()> {
        let mut network = Arc::unwrap_or_clone(values::network::<G>(self.net.as_deref())?);
        if let Some(out) = &self.out {
            ensure_no_games_at(out, &self.data)?;
            check_outputs(&[out], self.net.as_deref().as_slice(), Existing::from_force(self.force))?;
        }
        let output = self.out.as_deref().or(self.net.as_deref()).filter(|_| !self.check);
        let _lock = output.map(Lock::beside).transpose()?;
        let results = Results::load(&self.data, &network)?;
        if let Some(path) = output {
            ensure!(
                self.out.is_some() || self.data.iter().all(|path| holds_games(path)),
                "the scores of PGN can be read only with the network as it played, so give --out for the fitted one"
            );
            network.calibration = results.fit().context("cannot calibrate")?;
            write_file(path, &network.to_bytes())?;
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
