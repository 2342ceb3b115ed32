//! What each option does. One that fails leaves all as it was.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::ValueEnum;

use super::GameEngine;
use crate::engine::chess::polyglot::PolyglotBook;
use crate::game::Rules;
use crate::logging;
use crate::nnue::Network;
use crate::protocol::options::{Key, Value};
use crate::protocol::output::note;
use crate::search::{Searchable, Tablebase};

impl<G: Searchable> GameEngine<G> {
    pub(super) fn configure(&mut self, key: Key, value: Value) -> Result<()> {
        match (key, value) {
            (Key::Hash, Value::Number(megabytes)) => {
                self.searcher.resize_table(megabytes as usize)?;
                self.settings.hash_megabytes = megabytes as usize;
            }
            (Key::ClearHash, _) => self.searcher.clear(),
            (Key::Threads, Value::Number(count)) => {
                self.searcher.set_threads(count as usize)?;
                self.settings.threads = count as usize;
            }
            (Key::MoveOverhead, Value::Number(time)) => {
                self.settings.overhead = Duration::from_millis(time as u64)
            }
            (Key::MultiPv, Value::Number(lines)) => self.settings.lines = lines as usize,
            (Key::SkillLevel, Value::Number(level)) => self.settings.level = level as u8,
            // It only tells clients that `go ponder` is understood.
            (Key::Ponder, _) => {}
            (Key::Rules, Value::Choice(name)) => {
                self.settings.variant.rules = Rules::from_str(name, false).map_err(|error| anyhow!(error))?;
                self.searcher.clear();
                self.read_position();
            }
            (Key::Chess960, Value::Flag(on)) => {
                self.settings.variant.chess960 = on;
                self.read_position();
            }
            (Key::EvalFile, Value::Path(path)) => self.searcher.set_network(Arc::new(match path {
                Some(path) => Network::load(&path).with_context(|| path.display().to_string())?,
                None => Network::built_in(),
            })),
            (Key::ShowWdl, Value::Flag(on)) => self.settings.shows_wdl = on,
            (Key::LimitStrength, Value::Flag(on)) => self.settings.limits_strength = on,
            (Key::Elo, Value::Number(rating)) => self.settings.rating = rating as u32,
            (Key::OwnBook, Value::Flag(on)) => self.settings.uses_book = on,
            (Key::BookFile, Value::Path(path)) => {
                let open =
                    |path: PathBuf| PolyglotBook::open(&path).with_context(|| path.display().to_string());
                self.book = path.map(open).transpose()?;
            }
            (Key::SyzygyPath, Value::Path(folders)) => {
                self.searcher.set_tablebase(folders.as_deref().and_then(G::open_tablebase));
                self.tell_tablebase_faults();
                if let Some(pieces @ 1..) = self.searcher.tablebase().map(Tablebase::largest) {
                    note(format_args!("found tablebases of up to {pieces} pieces"));
                }
            }
            (Key::LogFile, Value::Path(path)) => logging::copy_to_file(path.as_deref())?,
            #[cfg(feature = "tune")]
            (Key::Parameter(parameter), Value::Number(value)) => {
                parameter.value.store(value as i32, std::sync::atomic::Ordering::Relaxed);
            }
            _ => bail!("the value is of the wrong kind"),
        }
        Ok(())
    }
}
