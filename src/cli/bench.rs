use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::values;
use crate::bench;
use crate::game::GameKind;
use crate::library::Control;
use crate::simd::Level;
use crate::system::forgive_closed_pipe;

/// Search a fixed set of positions, and print the node count and the speed
#[derive(clap::Args)]
pub struct Arguments {
    /// The hash table's size in MB [default: 16]
    hash: Option<u32>,
    /// [default: 1]
    threads: Option<u32>,
    /// [default: 13 in chess, 14 in Ataxx]
    depth: Option<u32>,
    #[arg(long, default_value = "chess", ignore_case = true)]
    game: GameKind,
    /// A network to use instead of the built-in one
    #[arg(long, value_name = "FILE", value_parser = values::input())]
    net: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut written = Ok(());
        let mut print = |line: &str| written = writeln!(io::stdout(), "{line}");
        print(&format!("{} with the {} kernels", self.game, Level::best().name()));
        let settings = bench::Settings { hash: self.hash, threads: self.threads, depth: self.depth };
        bench::run(
            values::engine_network(self.game, self.net.as_deref())?,
            settings,
            &Control::new(),
            &mut print,
        )?;
        forgive_closed_pipe(written.context("cannot write to stdout"))
    }
}
