//! What each option does. One that fails leaves all as it was.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::client::Client;
use super::options::{Declaration, Key, Settings, Value, declarations};
use crate::game::{GameKind, Rules};
use crate::library::{Engine, Network};

/// The engine for one game, with the options that it does not keep itself.
pub struct Setup {
    pub game: GameKind,
    pub engine: Engine,
    pub settings: Settings,
}

impl Setup {
    /// With less of the table or the threads, if the system has no more to give.
    pub fn new(game: GameKind, mut settings: Settings, client: &Client) -> Result<Setup> {
        let mut engine = Engine::hurried_by(client.inbox.hurry.clone());
        engine.set_hash(1).and_then(|()| engine.prepare(game)).context("cannot start the engine")?;
        if let Err(error) = engine.set_threads(settings.threads) {
            client.complain(format_args!("cannot set Threads, and use 1: {error}"));
            settings.threads = 1;
        }
        if let Err(error) = engine.set_hash(settings.hash_megabytes) {
            client.complain(format_args!("cannot set Hash, and use 1 MB: {error}"));
        }
        Ok(Setup { game, engine, settings })
    }

    pub fn set_option(&mut self, name: &str, value: &str, client: &Client) -> Result<()> {
        let option =
            declarations(self.game).into_iter().find(|option| option.name.eq_ignore_ascii_case(name));
        let Declaration { key, name, kind } =
            option.with_context(|| format!("{} has no option {name:?}", self.game))?;
        kind.read(value)
            .and_then(|value| self.set(key, value, client))
            .with_context(|| format!("cannot set {name}"))
    }

    fn set(&mut self, key: Key, value: Value, client: &Client) -> Result<()> {
        let Setup { game, engine, settings } = self;
        let named = |path: &Option<PathBuf>| path.clone().unwrap_or_default().display().to_string();
        match (key, value) {
            (Key::Hash, Value::Number(megabytes)) => {
                engine.set_hash(megabytes as usize)?;
                settings.hash_megabytes = megabytes as usize;
            }
            (Key::ClearHash, _) => engine.clear(),
            (Key::Threads, Value::Number(count)) => {
                engine.set_threads(count as usize)?;
                settings.threads = count as usize;
            }
            (Key::MoveOverhead, Value::Number(time)) => {
                settings.overhead = Duration::from_millis(time as u64)
            }
            (Key::MultiPv, Value::Number(lines)) => settings.lines = lines as usize,
            (Key::SkillLevel, Value::Number(level)) => settings.level = level as u8,
            // The first only tells clients that `go ponder` is understood, and the engine plays all opponents alike.
            (Key::Ponder | Key::Opponent, _) => {}
            (Key::AnalyseMode, Value::Flag(on)) => settings.is_analysing = on,
            (Key::Rules, Value::Choice(name)) => {
                settings.variant.rules = Rules::from_name(name).context("there are no such rules")?;
                engine.clear();
            }
            (Key::Chess960, Value::Flag(on)) => settings.variant.chess960 = on,
            (Key::EvalFile, Value::Path(path)) => engine.set_network(match &path {
                Some(file) => Network::load(*game, file).with_context(|| named(&path))?,
                None => Network::built_in(*game),
            }),
            (Key::ShowWdl, Value::Flag(on)) => settings.shows_wdl = on,
            (Key::LimitStrength, Value::Flag(on)) => settings.limits_strength = on,
            (Key::Elo, Value::Number(rating)) => settings.rating = rating as u32,
            (Key::OwnBook, Value::Flag(on)) => settings.uses_book = on,
            (Key::BookFile, Value::Path(path)) => {
                engine.set_book(path.as_deref()).with_context(|| named(&path))?
            }
            (Key::SyzygyPath, Value::Path(folders)) => {
                let pieces = engine.set_tablebases(folders.as_deref());
                self.tell_tablebase_faults(client);
                if pieces > 0 {
                    client.note(format_args!("found tablebases of up to {pieces} pieces"));
                }
            }
            (Key::SyzygyProbeLimit, Value::Number(pieces)) => settings.probing.most_pieces = pieces as usize,
            (Key::SyzygyProbeDepth, Value::Number(depth)) => settings.probing.least_depth = depth as u32,
            (Key::Syzygy50MoveRule, Value::Flag(on)) => settings.probing.heeds_fifty_moves = on,
            (Key::LogFile, Value::Path(path)) => (client.open_log)(path.as_deref())?,
            #[cfg(feature = "tune")]
            (Key::Parameter(parameter), Value::Number(value)) => {
                parameter.value.store(value as i32, std::sync::atomic::Ordering::Relaxed);
            }
            _ => bail!("the value is of the wrong kind"),
        }
        self.engine.set_probing(self.settings.probing);
        Ok(())
    }

    pub fn tell_tablebase_faults(&mut self, client: &Client) {
        for fault in self.engine.take_tablebase_faults() {
            client.complain(format_args!("tablebase: {fault}"));
        }
    }
}
