//! The words after `--engine` and `--each`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::arena::{Entrant, MoveLimits, Protocol, TimeControl};
use crate::cli::values::{count, within};
use crate::game::GameKind;

const KEYS: &str = "name= arg= dir= option.NAME= tc= movetime= nodes= depth= ponder restart= initstr= proto=";

/// A clock, or none for `inf`.
#[derive(Clone, Copy)]
pub struct Clock(pub Option<TimeControl>);

pub fn clock(text: &str) -> Result<Clock, String> {
    let is_infinite = ["inf", "infinite"].iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_infinite { Ok(Clock(None)) } else { text.parse().map(Some).map(Clock) }
}

/// What an engine takes from the match, unless its own words say otherwise.
#[derive(Clone, Copy)]
pub struct Shared {
    pub game: GameKind,
    pub limits: MoveLimits,
    pub is_untimed: bool,
}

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
        let help = format!("An engine: cmd=PROGRAM, then any of {KEYS}");
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").help(help);
        command.arg(engine.required_unless_present("settings").num_args(1..).action(ArgAction::Append))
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
    pub fn read(&self, each: &[String], shared: Shared) -> Result<Vec<Entrant>> {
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

fn read_one<'a>(words: impl Iterator<Item = &'a String>, shared: Shared) -> Result<Entrant> {
    let mut entrant = Entrant {
        name: String::new(),
        program: String::new(),
        arguments: Vec::new(),
        folder: None,
        protocol: Protocol::usual(shared.game),
        opening_words: String::new(),
        options: Vec::new(),
        limits: MoveLimits::default(),
        is_untimed: false,
        ponders: false,
        restarts: false,
    };
    for word in words {
        ensure!(!word.contains(char::is_control), "{word:?} holds a control character");
        let (key, value) = if word == "ponder" { Some(("ponder", "true")) } else { word.split_once('=') }
            .with_context(|| format!("expected KEY=VALUE, not {word:?}"))?;
        set(&mut entrant, key, value, shared.game).map_err(|cause| anyhow!("{word}: {cause}"))?;
    }
    ensure!(!entrant.program.is_empty(), "it has no cmd=");
    split_command(&mut entrant)?;
    if entrant.name.is_empty() {
        let stem = Path::new(&entrant.program).file_stem();
        entrant.name = stem.map_or(entrant.program.clone(), |stem| stem.display().to_string());
    }
    if entrant.limits == MoveLimits::default() {
        entrant.is_untimed |= shared.is_untimed;
        let time_control = shared.limits.time_control.filter(|_| !entrant.is_untimed);
        entrant.limits = MoveLimits { time_control, ..shared.limits };
    }
    ensure!(
        entrant.limits != MoveLimits::default() || entrant.is_untimed,
        "it has no limit: give --tc, --movetime, --nodes or --depth"
    );
    Ok(entrant)
}

fn set(entrant: &mut Entrant, key: &str, value: &str, game: GameKind) -> Result<(), String> {
    match key {
        "cmd" => entrant.program = value.to_owned(),
        "arg" => entrant.arguments.push(value.to_owned()),
        "name" => entrant.name = value.to_owned(),
        "dir" if Path::new(value).is_dir() => entrant.folder = Some(value.into()),
        "dir" => return Err("there is no such folder".to_owned()),
        "initstr" => entrant.opening_words += &(value.replace("\\n", "\n").trim_end().to_owned() + "\n"),
        "proto" => entrant.protocol = protocol(value, game)?,
        "ponder" => entrant.ponders = switch(value)?,
        "restart" => entrant.restarts = !value.eq_ignore_ascii_case("auto") && switch(value)?,
        "tc" => {
            let Clock(control) = clock(value)?;
            (entrant.limits.time_control, entrant.is_untimed) = (control, control.is_none());
        }
        "movetime" => entrant.limits.move_time = Some(move_time(value)?),
        "nodes" => entrant.limits.nodes = Some(count(value)?),
        "depth" => entrant.limits.depth = Some(depth(value)?),
        _ if let Some(name) = key.strip_prefix("option.") => {
            entrant.options.push((name.to_owned(), value.to_owned()))
        }
        _ => return Err(format!("{key:?} is not one of cmd= {KEYS}")),
    }
    Ok(())
}

fn switch(value: &str) -> Result<bool, String> {
    match value.to_ascii_lowercase().as_str() {
        "on" | "true" => Ok(true),
        "off" | "false" => Ok(false),
        _ => Err("expected on or off".to_owned()),
    }
}

fn protocol(name: &str, game: GameKind) -> Result<Protocol, &'static str> {
    match (name.to_ascii_lowercase().as_str(), game) {
        ("uci", _) => Ok(Protocol::Uci),
        ("uai", GameKind::Ataxx) => Ok(Protocol::Uai),
        ("fsf", GameKind::Ataxx) => Ok(Protocol::Fairy),
        ("uai" | "fsf", _) => Err("that protocol needs --game ataxx"),
        ("xboard", _) => Err("the XBoard protocol is not spoken: put an adapter to UCI before the engine"),
        _ => Err("expected uci, uai or fsf"),
    }
}

/// The name of a file stands as it is. Anything else is split at spaces outside quotes, and nothing is expanded.
fn split_command(entrant: &mut Entrant) -> Result<()> {
    let command = &entrant.program;
    if Path::new(command).is_file() || entrant.in_folder(command).is_file() {
        return Ok(());
    }
    let quoted = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
    let mut words = shlex::split(&quoted).context("cmd= has an unclosed quote")?.into_iter();
    entrant.program = words.next().context("cmd= is empty")?;
    entrant.arguments.splice(..0, words);
    Ok(())
}
