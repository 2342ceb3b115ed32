//! The command line.

mod analyse;
mod arena;
mod bench;
mod calibrate;
mod completions;
mod datagen;
mod genfens;
mod learn;
mod play;
mod protocol;
mod solve;
mod spsa;
mod train;
mod values;
mod web;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::system::progress::say;
use crate::system::{allocator, forgive_closed_pipe, logging, termination};
use crate::text::printable;

/// The status of a command that could not do its work, as `clap` gives it for bad arguments.
const COULD_NOT_RUN: u8 = 2;

/// A chess (UCI) and Ataxx (UAI) engine. With no command, it speaks the protocol on stdin and stdout.
///
/// Commands of the protocol may also be arguments, as in `ambidex go depth 12` or `ambidex uai "perft 4"`.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Web(web::Arguments),
    Match(Box<arena::Arguments>),
    Analyse(analyse::Arguments),
    Bench(bench::Arguments),
    Learn(learn::Arguments),
    Datagen(datagen::Arguments),
    Train(train::Arguments),
    Calibrate(calibrate::Arguments),
    Spsa(spsa::Arguments),
    Completions(completions::Arguments),
    #[command(hide = true)]
    Solve(solve::Arguments),
}

/// The whole program.
pub fn main() -> ExitCode {
    logging::start();
    run().unwrap_or_else(|error| {
        say(&printable(&format!("error: {error:#}")));
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn run() -> Result<ExitCode> {
    allocator::economise();
    termination::start()?;
    let words = Vec::from_iter(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()));
    if let Some(script) = protocol::script_in(&words) {
        return protocol::run_script(script).map(|()| ExitCode::SUCCESS);
    }
    if let Some(request) = words.first().filter(|word| word.starts_with("genfens ")) {
        return forgive_closed_pipe(genfens::run(request)).map(|()| ExitCode::SUCCESS);
    }
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // Left to itself, `clap` would not notice that its help could not be written.
        Err(help) if !help.use_stderr() => {
            return forgive_closed_pipe(help.print().context("cannot write to stdout"))
                .map(|()| ExitCode::SUCCESS);
        }
        // It would repeat an argument as it is, with its escape codes.
        Err(mistake) => {
            say(mistake.to_string().trim_end());
            return Ok(ExitCode::from(COULD_NOT_RUN));
        }
    };
    match arguments.command {
        None => protocol::run()?,
        Some(Command::Play(arguments)) => return arguments.run(),
        Some(Command::Match(arguments)) => return arguments.run(),
        Some(Command::Analyse(arguments)) => return arguments.run(),
        Some(Command::Web(arguments)) => arguments.run()?,
        Some(Command::Bench(arguments)) => arguments.run()?,
        Some(Command::Learn(arguments)) => arguments.run()?,
        Some(Command::Datagen(arguments)) => arguments.run()?,
        Some(Command::Train(arguments)) => arguments.run()?,
        Some(Command::Calibrate(arguments)) => arguments.run()?,
        Some(Command::Solve(arguments)) => arguments.run()?,
        Some(Command::Spsa(arguments)) => arguments.run()?,
        Some(Command::Completions(arguments)) => arguments.run()?,
    }
    Ok(ExitCode::SUCCESS)
}
