//! The command line.

mod bench;
mod datagen;
mod train;
mod values;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{logging, protocol};

/// A chess (UCI) and Ataxx (UAI) engine. With no command, it speaks the protocol on stdin and stdout.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Bench(bench::Arguments),
    Datagen(datagen::Arguments),
    Train(train::Arguments),
}

/// The whole program.
pub fn main() -> ExitCode {
    logging::start();
    let result = match Arguments::parse().command {
        None => protocol::serve(),
        Some(Command::Bench(arguments)) => arguments.run(),
        Some(Command::Datagen(arguments)) => arguments.run(),
        Some(Command::Train(arguments)) => arguments.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
