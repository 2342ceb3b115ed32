//! The file of `--log`: all that is said to the engines, and all that they print.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use chrono::{SecondsFormat, Utc};

use crate::system::{Existing, is_standard_stream, open_to_append, truncate};
use crate::text::printable;

#[derive(Default)]
pub struct Log {
    path: PathBuf,
    /// Its first failure takes its place.
    file: Option<Mutex<io::Result<Box<dyn Write + Send>>>>,
    processes: AtomicU64,
}

impl Log {
    /// A match that is resumed goes on in the same file.
    pub fn open(path: &Path, existing: Existing) -> Result<Log> {
        let open = || -> io::Result<Box<dyn Write + Send>> {
            if is_standard_stream(path) {
                return Ok(Box::new(io::stdout()));
            }
            let mut file = open_to_append(path)?;
            if let Some(found) = Some(file.metadata()?).filter(|found| found.is_file()) {
                truncate(&mut file, if existing == Existing::Resume { found.len() } else { 0 })?;
            }
            Ok(Box::new(file))
        };
        let file = open().with_context(|| format!("cannot write to {}", path.display()))?;
        Ok(Log { path: path.to_owned(), file: Some(Mutex::new(Ok(file))), processes: 0.into() })
    }

    /// Lets go of the file, and returns its failure if it has had one.
    pub fn close(&self) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        let closed = std::mem::replace(&mut *file, Err(io::ErrorKind::BrokenPipe.into()));
        closed.map(drop).with_context(|| format!("cannot write to {}", self.path.display()))
    }

    /// For a new process of the engine `name`.
    pub(super) fn tap(self: &Arc<Log>, name: &str) -> Tap {
        Tap { log: self.clone(), label: format!("{name} ({})", self.processes.fetch_add(1, Relaxed) + 1) }
    }
}

#[derive(Clone)]
pub(super) struct Tap {
    log: Arc<Log>,
    label: String,
}

impl Tap {
    /// The `mark` is `<` for an engine's input, `>` for its output and `!` for its stderr.
    pub fn note(&self, mark: char, lines: &str) {
        log::debug!("{} {mark} {}", self.label, printable(lines));
        let Some(file) = &self.log.file else { return };
        let now = Utc::now().to_rfc3339_opts(SecondsFormat::Millis, true);
        let entry = |line| printable(&format!("{now} {} {mark} {line}", self.label)) + "\n";
        let entries: String = lines.lines().map(entry).collect();
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(writer) = &mut *file
            && let Err(error) = writer.write_all(entries.as_bytes())
        {
            *file = Err(error);
        }
    }
}
