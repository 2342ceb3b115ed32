use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::values;
use crate::engine::with_game;
use crate::game::GameKind;
use crate::learn::datagen::{self, Settings, Solitaire};
use crate::learn::material_network;
#[cfg(feature = "tune")]
use crate::learn::tune::Tuner;
use crate::random::fresh_seed;

/// Play games against itself, and append them to a file of training data
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value = "chess", ignore_case = true)]
    game: GameKind,
    /// The file to create or append to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many positions to add
    #[arg(long, default_value = "10M", value_parser = values::count)]
    positions: u64,
    /// Start no deeper search of a move after this many nodes
    #[arg(long, default_value = "2000", value_parser = values::count)]
    nodes: u64,
    /// A network to play with instead of the built-in one
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    /// Play on material alone, as generation 0 does
    #[arg(long, conflicts_with = "net")]
    material: bool,
    #[arg(long, default_value_t = values::all_cores(), value_parser = values::threads)]
    threads: usize,
    /// Decides the games; give each machine its own [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Tune the search parameters in the same games, on one thread, and keep their values in this file
    #[cfg(feature = "tune")]
    #[arg(long, value_name = "FILE", conflicts_with = "threads")]
    tune: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let settings = Settings { positions: self.positions, threads: self.threads, seed };
        with_game!(self.game, |G| {
            let network = if self.material {
                Arc::new(material_network())
            } else {
                values::network(self.net.as_deref())?
            };
            #[cfg(feature = "tune")]
            if let Some(path) = &self.tune {
                // The parameters belong to the whole process.
                let settings = Settings { threads: 1, ..settings };
                return datagen::run(&self.out, &settings, || Tuner::<G>::open(path, &network, self.nodes));
            }
            datagen::run(&self.out, &settings, || Solitaire::<G>::new(&network, self.nodes))
        })
    }
}
