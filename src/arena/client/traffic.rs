//! The file of `--log`: all that is said to the engines, and all that they print.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use chrono::{DateTime, SecondsFormat, Utc};

use crate::storage::read_up_to;
use crate::system::{is_standard_stream, open_to_append, truncate};
use crate::text::printable;

#[derive(Default)]
pub struct Log {
    path: PathBuf,
    /// `None` within is standard output. Its first failure takes its place.
    file: Option<Mutex<io::Result<Option<File>>>>,
    has_old_lines: bool,
    processes: AtomicU64,
}

impl Log {
    /// Whether the file is an earlier log, which a match may go on in.
    pub fn is_log(path: &Path) -> bool {
        let start = path.is_file().then(|| read_up_to(&mut File::open(path).ok()?, 24).ok()).flatten();
        start.is_some_and(|start| {
            start.is_empty() || DateTime::parse_from_rfc3339(&String::from_utf8_lossy(&start)).is_ok()
        })
    }

    /// It goes on after what is there.
    pub fn open(path: &Path) -> Result<Log> {
        let length = path.metadata().map_or(0, |found| if found.is_file() { found.len() } else { 0 });
        let open = || {
            let mut file = open_to_append(path)?;
            if length > 0 { truncate(&mut file, length).map(|()| file) } else { Ok(file) }
        };
        let file = (!is_standard_stream(path)).then(open).transpose();
        let file = file.with_context(|| format!("cannot write to {}", path.display()))?;
        Ok(Log {
            path: path.to_owned(),
            has_old_lines: length > 0,
            file: Some(Mutex::new(Ok(file))),
            processes: 0.into(),
        })
    }

    /// Empties the file, if it had anything when it was opened.
    pub fn clear(&self) {
        self.use_file(|file| {
            file.iter_mut().filter(|_| self.has_old_lines).try_for_each(|file| truncate(file, 0))
        });
    }

    fn use_file(&self, work: impl FnOnce(&mut Option<File>) -> io::Result<()>) {
        let Some(file) = &self.file else { return };
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(Err(error)) = file.as_mut().map(work) {
            *file = Err(error);
        }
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
        self.log.use_file(|file| {
            let now = Utc::now().to_rfc3339_opts(SecondsFormat::Millis, true);
            let entry = |line| printable(&format!("{now} {} {mark} {line}", self.label)) + "\n";
            let entries: String = lines.lines().map(entry).collect();
            file.as_mut().map_or_else(
                || io::stdout().write_all(entries.as_bytes()),
                |file| file.write_all(entries.as_bytes()),
            )
        });
    }
}
