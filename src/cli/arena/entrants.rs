//! The words after `--engine` and `--each`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::arena::{Entrant, MoveLimits};
use crate::cli::values::{count, within};

pub fn move_time(text: &str) -> Result<Duration, String> {
    within(text, 1..=u32::MAX).map(|time| Duration::from_millis(time.into()))
}

pub fn depth(text: &str) -> Result<u32, String> {
    within(text, 1..=255)
}

/// The words of each `--engine`, which a derived parser would run together.
pub struct Engines(Vec<Vec<String>>);

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let help = "An engine: cmd=PROGRAM, then any of name= arg= option.NAME= tc= movetime= nodes= depth=";
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").help(help);
        command.arg(engine.required(true).num_args(1..).action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Engines::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Engines, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Engines(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Engines::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

impl Engines {
    /// An engine that has no limit of its own takes the `shared` ones.
    pub fn read(&self, each: &[String], shared: MoveLimits) -> Result<Vec<Entrant>> {
        ensure!(self.0.len() >= 2, "a match needs two engines or more");
        let mut entrants: Vec<Entrant> = Vec::new();
        for (number, words) in (1..).zip(&self.0) {
            let mut entrant =
                read_one(each.iter().chain(words), shared).with_context(|| format!("engine {number}"))?;
            if entrants.iter().any(|other| other.name == entrant.name) {
                entrant.name += &format!(" #{number}");
            }
            entrants.push(entrant);
        }
        Ok(entrants)
    }
}

fn read_one<'a>(words: impl Iterator<Item = &'a String>, shared: MoveLimits) -> Result<Entrant> {
    let (mut entrant, mut command) = (Entrant::default(), None);
    for word in words {
        ensure!(!word.contains(char::is_control), "{word:?} holds a control character");
        let (key, value) =
            word.split_once('=').with_context(|| format!("expected KEY=VALUE, not {word:?}"))?;
        let refuse = |cause: String| anyhow!("{word}: {cause}");
        match key {
            "cmd" => command = Some(value),
            "arg" => entrant.arguments.push(value.to_owned()),
            "name" => entrant.name = value.to_owned(),
            "tc" => entrant.limits.time_control = Some(value.parse().map_err(refuse)?),
            "movetime" => entrant.limits.move_time = Some(move_time(value).map_err(refuse)?),
            "nodes" => entrant.limits.nodes = Some(count(value).map_err(refuse)?),
            "depth" => entrant.limits.depth = Some(depth(value).map_err(refuse)?),
            _ if let Some(name) = key.strip_prefix("option.") => {
                entrant.options.push((name.to_owned(), value.to_owned()))
            }
            _ => bail!("{key:?} is not cmd, arg, name, option.NAME, tc, movetime, nodes or depth"),
        }
    }
    let (program, arguments) = split_command(command.context("it has no cmd=")?)?;
    entrant.arguments.splice(..0, arguments);
    if entrant.name.is_empty() {
        entrant.name =
            Path::new(&program).file_stem().map_or(program.clone(), |stem| stem.display().to_string());
    }
    if entrant.limits == MoveLimits::default() {
        ensure!(
            shared != MoveLimits::default(),
            "it has no limit: give --tc, --movetime, --nodes or --depth"
        );
        entrant.limits = shared;
    }
    Ok(Entrant { program, ..entrant })
}

/// The name of a file stands as it is. Anything else is split at spaces outside quotes, and nothing is expanded.
fn split_command(command: &str) -> Result<(String, Vec<String>)> {
    if Path::new(command).is_file() {
        return Ok((command.to_owned(), Vec::new()));
    }
    let quoted = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
    let mut words = shlex::split(&quoted).context("cmd= has an unclosed quote")?.into_iter();
    Ok((words.next().context("cmd= is empty")?, words.collect()))
}
