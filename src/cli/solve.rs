use std::path::PathBuf;

use anyhow::Result;

use crate::engine::chess::endgames::solver;
use crate::system::{Existing, check_outputs, write_file};

/// Solve the chess endings of up to four pieces, and write the two tables that are built into the program
#[derive(clap::Args)]
pub struct Arguments {
    /// Where they go: src/engine/chess/endgames, for the next build to take them
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let paths = ["bitbases.bin", "distances.bin"].map(|name| self.folder.join(name));
        check_outputs(&[&paths[0], &paths[1]], &[], Existing::Overwrite)?;
        paths.iter().zip(solver::solve()).try_for_each(|(path, table)| write_file(path, &table))
    }
}
