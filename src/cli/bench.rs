use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::values;
use crate::console::forgive_closed_pipe;
use crate::engine::{bench, with_game};
use crate::game::GameKind;
use crate::search::Signals;
use crate::simd::Level;

/// Search a fixed set of positions, and print the node count and the speed
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value = "chess", ignore_case = true)]
    game: GameKind,
    /// A network to use instead of the built-in one
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut written = Ok(());
        let mut print = |line: &str| written = writeln!(io::stdout(), "{line}");
        print(&format!("{} with the {} kernels", self.game, Level::best().name()));
        with_game!(self.game, |G| bench::run::<G>(
            values::network(self.net.as_deref())?,
            &Signals::default(),
            &mut print
        ))?;
        forgive_closed_pipe(written.context("cannot write to stdout"))
    }
}
