use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::values;
use crate::engine::with_game;
use crate::game::GameKind;
use crate::learn::Learnable;
use crate::learn::datagen::{self, Settings, Solitaire};
#[cfg(feature = "tune")]
use crate::learn::tune::{self, Tuner};
use crate::random::fresh_seed;

/// Play games against itself, and append them to a file of training data
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value = "chess", ignore_case = true)]
    game: GameKind,
    /// The file to create or append to
    #[arg(long, value_name = "FILE", value_parser = values::on_disk())]
    out: PathBuf,
    /// How many positions to add
    #[arg(long, default_value = "10M", value_parser = values::count)]
    positions: u64,
    #[arg(long, value_parser = values::count, help = values::NODES_HELP)]
    nodes: Option<u64>,
    /// A network to play with instead of the built-in one
    #[arg(long, value_name = "FILE", value_parser = values::input())]
    net: Option<PathBuf>,
    /// Play on material alone, without a network
    #[arg(long, conflicts_with = "net")]
    material: bool,
    #[arg(long, default_value_t = values::all_cores(), value_parser = values::threads)]
    threads: usize,
    /// Decides the games; give each machine its own [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Tune the search parameters in the same games, on one thread, and keep their values in this file
    #[cfg(feature = "tune")]
    #[arg(long, value_name = "FILE", conflicts_with = "threads", value_parser = values::on_disk())]
    tune: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let settings = Settings { threads: self.threads, seed: self.seed.unwrap_or_else(fresh_seed) };
        with_game!(self.game, |G| {
            let network = Arc::new(values::origin::<G>(self.net.as_deref(), self.material)?.network());
            #[cfg(feature = "tune")]
            if let Some(path) = &self.tune {
                let _lock = crate::system::Lock::beside(path)?;
                // The parameters belong to the whole process.
                let (settings, nodes) =
                    (Settings { threads: 1, ..settings }, self.nodes.unwrap_or(tune::NODES));
                return datagen::run(&self.out, self.positions, settings, || {
                    Tuner::open(path, &network, nodes)
                });
            }
            let nodes = self.nodes.unwrap_or(G::NODES);
            datagen::run(&self.out, self.positions, settings, || Solitaire::new(&network, nodes))
        })
    }
}
