use std::path::PathBuf;

use anyhow::Result;

use crate::engine::chess::endgames::solver;
use crate::system::write_file;

/// Solve the chess endings of up to four pieces, and write the two tables that are built into the program
#[derive(clap::Args)]
pub struct Arguments {
    /// Where they go: src/engine/chess/endgames, for the next build to take them
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        anyhow::ensure!(self.folder.is_dir(), "{} is no folder", self.folder.display());
        let mut files = ["bitbases.bin", "distances.bin"].into_iter().zip(solver::solve());
        files.try_for_each(|(name, table)| write_file(&self.folder.join(name), &table))
    }
}
