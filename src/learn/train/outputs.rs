//! The files that a run of the trainer writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Trainable;
use super::checkpoint::Checkpoint;
use crate::learn::data;
use crate::learn::plot::loss_chart;
use crate::nnue::{Calibration, Network};
use crate::system::{Existing, Lock, check_outputs, write_file};

pub struct Outputs {
    pub network: PathBuf,
    pub checkpoint: PathBuf,
    plot: PathBuf,
    _lock: Lock,
}

pub fn checkpoint_beside(network: &Path) -> PathBuf {
    network.with_added_extension("checkpoint")
}

impl Outputs {
    /// Refuses all that could go wrong with them later, or cost the user a file.
    pub fn claim(network: &Path, data: &[PathBuf], existing: Existing) -> Result<Outputs> {
        let (checkpoint, plot) = (checkpoint_beside(network), network.with_added_extension("svg"));
        let paths = [network, &checkpoint, &plot];
        for path in paths {
            data::ensure_no_games_at(path, data)?;
        }
        let lock = Lock::beside(network)?;
        check_outputs(&paths, &[], existing)?;
        Ok(Outputs { network: network.to_owned(), checkpoint, plot, _lock: lock })
    }

    pub fn write_network<G: Trainable>(&self, network: &Network<G>) -> Result<()> {
        write_file(&self.network, &network.to_bytes())
    }

    /// Whether the network is there, with a fit of its own that the run would lose by writing it again.
    pub fn is_recalibrated<G: Trainable>(&self, own: Calibration) -> bool {
        Network::<G>::load(&self.network).is_ok_and(|network| network.calibration != own)
    }

    /// With the plot of its losses.
    pub fn write_checkpoint<G: Trainable>(&self, checkpoint: &Checkpoint<G>) -> Result<()> {
        checkpoint
            .save(&self.checkpoint)
            .with_context(|| format!("cannot write {}", self.checkpoint.display()))?;
        write_file(&self.plot, loss_chart(&checkpoint.losses)?.as_bytes())
    }
}
