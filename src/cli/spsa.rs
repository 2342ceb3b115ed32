use std::io::{self, Write};

use anyhow::Result;

use crate::engine::parameters;
use crate::game::GameKind;
use crate::search::parameters::Parameter;
use crate::system::forgive_closed_pipe;

/// How many final steps span a parameter's range, and the final learning rate.
const STEPS: f64 = 20.0;
const FINAL_RATE: f64 = 0.002;

/// Print the chess search's parameters as the input of an SPSA tune on OpenBench
#[derive(clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let print = |Parameter { name, default, range, .. }: &Parameter| {
            let (least, most) = (range.start(), range.end());
            // A smaller step would often leave an integer as it is.
            let step = (f64::from(most - least) / STEPS).max(0.5);
            Ok(writeln!(io::stdout(), "{name}, int, {default}, {least}, {most}, {step}, {FINAL_RATE}")?)
        };
        forgive_closed_pipe(parameters(GameKind::Chess).iter().try_for_each(print))
    }
}
