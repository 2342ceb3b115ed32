//! What a match is to be.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use super::stats::Sprt;
use super::{Adjudication, Protocol};
use crate::game::{GameKind, Variant};
use crate::system::{Existing, is_standard_stream};

const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Config {
    pub game: GameKind,
    pub variant: Variant,
    pub entrants: Vec<Entrant>,
    /// Whether the first entrant plays all others, and they do not play each other.
    pub gauntlet: bool,
    /// For each pairing.
    pub games: u64,
    pub concurrency: usize,
    pub starts: Starts,
    pub seed: u64,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// How far a clock or a move time may be overstepped.
    pub time_margin: Duration,
    /// How long to wait for an answer that no clock bounds, if the user has said.
    pub timeout: Option<Duration>,
    pub files: Files,
}

impl Config {
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(TIMEOUT)
    }
}

pub struct Files {
    pub pgn: Option<PathBuf>,
    pub json: Option<PathBuf>,
    pub html: Option<PathBuf>,
    pub log: Option<PathBuf>,
    /// The file that the settings came from.
    pub settings: Option<PathBuf>,
    pub existing: Existing,
}

impl Files {
    /// The log is the last.
    pub fn outputs(&self) -> Vec<&Path> {
        [&self.pgn, &self.json, &self.html, &self.log].into_iter().filter_map(Option::as_deref).collect()
    }

    /// Whether one goes to standard output, so that all else must go to standard error.
    pub fn use_stdout(&self) -> bool {
        self.outputs().into_iter().any(is_standard_stream)
    }
}

/// Where the games start.
pub enum Starts {
    /// After some random moves.
    Balanced,
    Book {
        path: PathBuf,
        is_in_order: bool,
        most_plies: Option<usize>,
    },
    Fen(String),
    /// On an Ataxx board with this many random blocks, and their mirror images.
    Blocks(usize),
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    /// Its working directory.
    pub folder: Option<PathBuf>,
    pub protocol: Protocol,
    /// Whole lines, to send before the greeting.
    pub opening_words: String,
    pub options: Vec<(String, String)>,
    pub limits: MoveLimits,
    /// Whether it has `tc=inf`.
    pub is_untimed: bool,
    pub ponders: bool,
    /// Whether each game gets a new process.
    pub restarts: bool,
}

impl Entrant {
    /// A path as the engine would take it.
    pub fn in_folder(&self, path: &str) -> PathBuf {
        self.folder.as_deref().unwrap_or(Path::new("")).join(path)
    }

    /// The program's file: in the engine's folder, or else where a shell would find it from here.
    pub fn executable(&self) -> PathBuf {
        let in_folder =
            self.folder.as_ref().map(|_| self.in_folder(&self.program)).filter(|path| path.is_file());
        let found = in_folder.or_else(|| which::which(&self.program).ok());
        found.and_then(|path| std::path::absolute(path).ok()).unwrap_or_else(|| self.program.clone().into())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveLimits {
    pub time_control: Option<TimeControl>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

/// `[MOVES/]SECONDS[+INCREMENT]`, where the time may also be `MINUTES:SECONDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// After this many moves, `base` is added again.
    pub moves: Option<u32>,
    pub base: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        const LONGEST_SECONDS: f64 = 1e8;
        let number =
            |text: &str| text.parse::<f64>().ok().filter(|number| (0.0..LONGEST_SECONDS).contains(number));
        let read = || {
            let (moves, rest) = match text.split_once('/') {
                Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
                None => (None, text),
            };
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
            let [base, increment] =
                [60.0 * number(minutes)? + number(seconds)?, number(increment)?].map(Duration::from_secs_f64);
            (!(base + increment).is_zero()).then_some(TimeControl { moves, base, increment })
        };
        read().ok_or_else(|| "expected a time control in seconds, such as 2+0.02, 40/60 or 1:30+1".to_owned())
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.map_or(Ok(()), |moves| write!(formatter, "{moves}/"))?;
        write!(formatter, "{}", self.base.as_secs_f64())?;
        if self.increment.is_zero() { Ok(()) } else { write!(formatter, "+{}", self.increment.as_secs_f64()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_in_seconds() {
        for (text, read) in
            [("2+0.02", "2+0.02"), ("40/60", "40/60"), ("40/1:30+1", "40/90+1"), ("0+1", "0+1")]
        {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), read);
        }
        for text in ["", "0", "-1", "0/60", "1+inf", "nan", "1e300", "1+1+1"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
