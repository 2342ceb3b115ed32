//! What a match is to be.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::Adjudication;
use super::stats::Sprt;
use crate::game::Variant;
use crate::system::{Existing, is_standard_stream};

pub struct Config {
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
    /// How long to wait for an answer that no clock bounds.
    pub timeout: Duration,
    pub pgn: Option<PathBuf>,
    pub json: Option<PathBuf>,
    pub existing: Existing,
}

impl Config {
    /// Whether a file goes to standard output, so that all else must go to standard error.
    pub fn writes_to_stdout(&self) -> bool {
        self.pgn.iter().chain(&self.json).any(|path| is_standard_stream(path))
    }
}

/// Where the games start.
pub enum Starts {
    /// After some random moves.
    Balanced,
    Book(PathBuf),
    Fen(String),
    /// On an Ataxx board with this many random blocks, and their mirror images.
    Blocks(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Entrant {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    pub options: Vec<(String, String)>,
    pub limits: MoveLimits,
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
