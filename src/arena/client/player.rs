//! An engine that has been greeted and given its options.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::declared::Declared;
use super::process::Process;
use super::{Answer, Log, Protocol, Silence};
use crate::arena::{Config, Entrant};
use crate::game::{GameKind, Rules};
use crate::text::excerpt;

pub struct Player {
    process: Process,
    protocol: Protocol,
    timeout: Duration,
    /// The `position` command that it is pondering on.
    pondering: Option<String>,
    /// Whether it plays under classroom rules without an option to tell it so.
    pub lacks_rules: bool,
}

impl Player {
    pub fn start(
        entrant: &Entrant,
        config: &Config,
        log: &Arc<Log>,
        cancelled: Arc<AtomicBool>,
    ) -> Result<Player> {
        let (protocol, timeout) = (entrant.protocol, config.timeout());
        let mut process = Process::start(entrant, log.tap(&entrant.name), cancelled)
            .with_context(|| format!("cannot start {}", entrant.program))?;
        let (mut declared, done) = (Vec::new(), format!("{}ok", protocol.greeting()));
        let read_greeting = |line: &str| {
            declared.extend(Declared::read(line));
            line == done
        };
        let greeting = format!("{}{}\n", entrant.opening_words, protocol.greeting());
        process.ask(&greeting, timeout, read_greeting).with_context(|| format!("no {done} came"))?;

        let find = |name: &str| declared.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        let is_classroom = config.variant.rules == Rules::Classroom;
        let lacks_rules = is_classroom && find("Rules").is_none();
        let implied = [
            (config.game == GameKind::Chess && config.variant.chess960).then_some(("UCI_Chess960", "true")),
            (protocol == Protocol::Fairy).then_some(("UCI_Variant", "ataxx")),
            (is_classroom && !lacks_rules).then_some(("Rules", "classroom")),
            (entrant.ponders && find("Ponder").is_some()).then_some(("Ponder", "true")),
        ];
        let given = entrant.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let mut request = String::new();
        for (name, value) in implied.into_iter().flatten().chain(given) {
            let Some(option) = find(name) else {
                let names: Vec<&str> = declared.iter().map(|option| option.name.as_str()).collect();
                bail!("it has no option {name:?}, only these: {}", names.join(", "));
            };
            request += &option.command(value)?;
        }
        let mut refusal = None;
        let read_ready = |line: &str| {
            refusal = refusal.take().or_else(|| line.strip_prefix("info string error: ").map(excerpt));
            line == "readyok"
        };
        process.ask(&(request + "isready\n"), timeout, read_ready).context("no readyok came")?;
        refusal.map_or(Ok(Player { process, protocol, timeout, pondering: None, lacks_rules }), |refusal| {
            bail!("it says: {refusal}")
        })
    }

    pub fn is_alive(&self) -> bool {
        self.process.is_alive()
    }

    pub fn new_game(&mut self) -> Result<(), Silence> {
        let request = format!("{}newgame\nisready\n", self.protocol.greeting());
        self.process.ask(&request, self.timeout, |line| line == "readyok").map(drop)
    }

    /// Waits for its move in a `position`. To give up a wrong guess counts toward its time.
    pub fn think(&mut self, position: &str, limits: &str, patience: Duration) -> Result<Answer, Silence> {
        let (started, mut answer) = (Instant::now(), Answer::default());
        let request = if self.pondering.take_if(|guess| guess == position).is_some() {
            "ponderhit\n".to_owned()
        } else {
            self.stop_pondering(patience)?;
            format!("{position}\ngo{limits}\n")
        };
        let arrived = self
            .process
            .ask(&request, patience.saturating_sub(started.elapsed()), |line| answer.read(line))?;
        answer.elapsed = arrived.saturating_duration_since(started);
        Ok(answer)
    }

    pub fn ponder(&mut self, position: String, limits: &str) {
        self.process.send(&format!("{position}\ngo ponder{limits}\n"));
        self.pondering = Some(position);
    }

    pub fn stop_pondering(&mut self, patience: Duration) -> Result<(), Silence> {
        let Some(_) = self.pondering.take() else { return Ok(()) };
        self.process.ask("stop\n", patience.min(self.timeout), |line| line.starts_with("bestmove")).map(drop)
    }
}
