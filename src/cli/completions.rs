use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::system::forgive_closed_pipe;

/// Print a script that completes these commands in a shell
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        // The generator would panic on a stdout that it cannot write to.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Arguments::command(), "ambidex", &mut script);
        forgive_closed_pipe(io::stdout().write_all(&script).context("cannot write to stdout"))
    }
}
