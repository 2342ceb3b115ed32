use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::values::{self, within};
use crate::engine::with_game;
use crate::game::GameKind;
use crate::learn::cycle::{self, Settings};

/// Play, train, test and keep the stronger network, over and over
#[derive(clap::Args)]
#[command(
    after_help = "The strongest network is always DIR/best.net. The same command goes on after any stop."
)]
pub struct Arguments {
    #[arg(long, default_value = "chess", ignore_case = true)]
    game: GameKind,
    /// Where the games and the networks are kept
    #[arg(long, value_name = "DIR", value_parser = values::on_disk())]
    folder: PathBuf,
    /// Stop after this run has taken so long
    #[arg(long, value_parser = |text: &str| within(text, 1e-6..=1e6f64))]
    hours: Option<f64>,
    /// Stop once the folder has learnt from so many positions
    #[arg(long, value_parser = values::count)]
    positions: Option<u64>,
    /// A network to start from instead of the built-in one
    #[arg(long, value_name = "FILE", value_parser = values::on_disk())]
    from: Option<PathBuf>,
    /// Start from material alone
    #[arg(long, conflicts_with = "from")]
    material: bool,
    /// The width of the new networks, a multiple of 32 [default: that of the last one]
    #[arg(long, value_parser = values::width)]
    width: Option<usize>,
    /// Positions in each generation [default: 10M, or 1M from material; later a quarter of all before]
    #[arg(long, value_parser = values::count)]
    generation: Option<u64>,
    #[arg(long, value_parser = values::count, help = values::NODES_HELP)]
    nodes: Option<u64>,
    /// Games in the test of each network
    #[arg(long, default_value = "2000", value_parser = values::count)]
    test_games: u64,
    /// Nodes for each of their moves
    #[arg(long, default_value = "1500", value_parser = values::count)]
    test_nodes: u64,
    #[arg(long, default_value_t = values::all_cores(), value_parser = values::threads)]
    threads: usize,
    /// Decides the games [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Arguments { positions, generation, nodes, width, test_games, test_nodes, threads, seed, .. } =
            self;
        let time = self.hours.map(|hours| Duration::from_secs_f64(3600.0 * hours));
        let settings =
            Settings { time, positions, generation, nodes, width, test_games, test_nodes, threads, seed };
        with_game!(self.game, |G| {
            let origin = values::origin::<G>(self.from.as_deref(), self.material)?;
            cycle::run(&self.folder, &origin, &settings)
        })
    }
}
