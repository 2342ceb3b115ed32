//! The client's side of UCI and UAI.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::process::{Process, Silence};
use super::{Config, Entrant};
use crate::game::{GameKind, Rules};
use crate::text::{excerpt, printable};

/// An engine that has been greeted and given its options.
pub struct Player {
    process: Process,
    protocol: &'static str,
    timeout: Duration,
    /// Whether it plays under classroom rules without an option to tell it so.
    pub lacks_rules: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assessment {
    Centipawns(i32),
    Mate(i32),
}

#[derive(Debug, Default)]
pub struct Answer {
    pub best_move: String,
    pub assessment: Option<Assessment>,
    pub depth: Option<u32>,
    pub elapsed: Duration,
}

impl Player {
    pub fn start(
        game: GameKind,
        entrant: &Entrant,
        config: &Config,
        cancelled: Arc<AtomicBool>,
    ) -> Result<Player> {
        let (protocol, timeout) = (game.protocol(), config.timeout);
        let mut process = Process::start(&entrant.program, &entrant.arguments, cancelled)
            .with_context(|| format!("cannot start {}", entrant.program))?;
        let (mut declared, done) = (Vec::new(), format!("{protocol}ok"));
        let read_greeting = |line: &str| {
            declared.extend(Declared::read(line));
            (line == done).then_some(())
        };
        process
            .ask(&format!("{protocol}\n"), timeout, read_greeting)
            .with_context(|| format!("no {done} came"))?;

        let mut request = String::new();
        let is_classroom = config.variant.rules == Rules::Classroom;
        let lacks_rules =
            is_classroom && !declared.iter().any(|option| option.name.eq_ignore_ascii_case("Rules"));
        let chess960 =
            (game == GameKind::Chess && config.variant.chess960).then_some(("UCI_Chess960", "true"));
        let rules = (is_classroom && !lacks_rules).then_some(("Rules", "classroom"));
        let given = entrant.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        for (name, value) in chess960.into_iter().chain(rules).chain(given) {
            let Some(option) = declared.iter().find(|option| option.name.eq_ignore_ascii_case(name)) else {
                let names: Vec<&str> = declared.iter().map(|option| option.name.as_str()).collect();
                bail!("it has no option {name:?}, only these: {}", printable(&names.join(", ")));
            };
            request += &option.command(value)?;
        }
        let mut refusal = None;
        let read_ready = |line: &str| {
            refusal = refusal.take().or_else(|| line.strip_prefix("info string error: ").map(excerpt));
            (line == "readyok").then_some(())
        };
        process.ask(&(request + "isready\n"), timeout, read_ready).context("no readyok came")?;
        refusal.map_or(Ok(Player { process, protocol, timeout, lacks_rules }), |refusal| {
            bail!("it says: {refusal}")
        })
    }

    pub fn new_game(&mut self) -> Result<(), Silence> {
        let request = format!("{}newgame\nisready\n", self.protocol);
        self.process.ask(&request, self.timeout, |line| (line == "readyok").then_some(()))
    }

    /// Sends a `position` and a `go`, and waits for the move.
    pub fn think(&mut self, request: &str, patience: Duration) -> Result<Answer, Silence> {
        let (started, mut answer) = (Instant::now(), Answer::default());
        self.process.ask(request, patience, |line| answer.read(line).then_some(()))?;
        Ok(Answer { elapsed: started.elapsed(), ..answer })
    }
}

/// An option as an engine has declared it.
struct Declared {
    name: String,
    /// The words from its type on.
    details: Vec<String>,
}

impl Declared {
    fn read(line: &str) -> Option<Declared> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let rest = words.strip_prefix(&["option", "name"])?;
        let (name, details) = rest.split_at(rest.iter().position(|&word| word == "type")?);
        Some(Declared {
            name: name.join(" "),
            details: details.iter().map(|&word| word.to_owned()).collect(),
        })
    }

    fn detail(&self, key: &str) -> Option<&str> {
        self.details.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1].as_str())
    }

    /// Those of a combo box, each of which may be several words.
    fn choices(&self) -> Vec<String> {
        let is_keyword = |word: &String| word == "default";
        let choice = |words: &[String]| words.split(is_keyword).next().unwrap_or_default().join(" ");
        self.details.split(|word| word == "var").skip(1).map(choice).collect()
    }

    fn offers(&self, value: &str) -> bool {
        let choices = self.choices();
        choices.is_empty() || choices.iter().any(|choice| choice.eq_ignore_ascii_case(value.trim()))
    }

    /// Most engines ignore a value that they do not accept, and the match would measure something else.
    fn command(&self, value: &str) -> Result<String> {
        let (name, bound) = (&self.name, |key| self.detail(key).and_then(|bound| bound.parse::<i64>().ok()));
        let (least, most) = (bound("min").unwrap_or(i64::MIN), bound("max").unwrap_or(i64::MAX));
        match self.detail("type") {
            Some("button") => Ok(format!("setoption name {name}\n")),
            Some("spin") if !value.parse().is_ok_and(|number| (least..=most).contains(&number)) => {
                bail!("its option {name} takes a whole number from {least} to {most}, not {value:?}")
            }
            Some("check") => match value.to_ascii_lowercase().parse::<bool>() {
                Ok(flag) => Ok(format!("setoption name {name} value {flag}\n")),
                Err(_) => bail!("its option {name} takes true or false, not {value:?}"),
            },
            Some("combo") if !self.offers(value) => {
                bail!("its option {name} takes one of {:?}, not {value:?}", self.choices())
            }
            _ => Ok(format!("setoption name {name} value {value}\n")),
        }
    }
}

impl Answer {
    /// Takes in a line, and returns whether it was the last.
    fn read(&mut self, line: &str) -> bool {
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            Some("bestmove") => {
                self.best_move = words.next().unwrap_or_default().chars().take(20).collect();
                return true;
            }
            Some("info") => {}
            _ => return false,
        }
        let (mut depth, mut assessment) = (None, None);
        while let Some(word) = words.next() {
            let mut number = || words.next().and_then(|number| number.parse::<i32>().ok());
            match word {
                "depth" => depth = number().map(i32::unsigned_abs),
                "cp" => assessment = number().map(Assessment::Centipawns),
                "mate" => assessment = number().map(Assessment::Mate),
                "multipv" if number() != Some(1) => return false,
                "string" => break,
                _ => {}
            }
        }
        if assessment.is_some() {
            (self.assessment, self.depth) = (assessment, depth.or(self.depth));
        }
        false
    }
}

impl Assessment {
    pub fn centipawns(self) -> i32 {
        const MATE: i32 = 1_000_000;
        match self {
            Assessment::Centipawns(score) => score.clamp(-MATE, MATE),
            Assessment::Mate(moves) => {
                if moves > 0 {
                    MATE
                } else {
                    -MATE
                }
            }
        }
    }
}

/// The comment on a move in PGN, as other match runners write it: `+0.25/12 0.051s`.
impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = self.depth.unwrap_or(0);
        match self.assessment {
            Some(Assessment::Centipawns(score)) => {
                write!(formatter, "{:+.2}/{depth} ", f64::from(score) / 100.0)?
            }
            Some(Assessment::Mate(moves)) => {
                write!(formatter, "{}M{}/{depth} ", if moves > 0 { '+' } else { '-' }, moves.unsigned_abs())?
            }
            None => {}
        }
        write!(formatter, "{:.3}s", self.elapsed.as_secs_f64())
    }
}
