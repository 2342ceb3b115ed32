//! The log goes to stderr as `RUST_LOG` asks, and in full to a file for those who cannot set variables in a GUI.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{OnceLock, PoisonError, RwLock};

use env_logger::{Builder, Logger, Target};
use log::{LevelFilter, Log, Metadata, Record};

static LOGS: OnceLock<Logs> = OnceLock::new();

struct Logs {
    stderr: Logger,
    file: RwLock<Option<Logger>>,
}

impl Log for Logs {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        self.stderr.log(record);
        if let Some(file) = &*self.file.read().unwrap_or_else(PoisonError::into_inner) {
            file.log(record);
        }
    }

    fn flush(&self) {}
}

pub fn start() {
    let stderr = Builder::from_default_env().format_timestamp_millis().build();
    let logs = LOGS.get_or_init(|| Logs { stderr, file: RwLock::new(None) });
    if log::set_logger(logs).is_ok() {
        log::set_max_level(logs.stderr.filter());
    }
}

/// Appends the log to the file at `path` from now on, or to no file.
pub fn copy_to_file(path: Option<&Path>) -> io::Result<()> {
    let Some(logs) = LOGS.get() else { return Ok(()) };
    let file = path.map(|path| File::options().append(true).create(true).open(path)).transpose()?;
    let logger = file.map(|file| {
        Builder::new()
            .filter_level(LevelFilter::Debug)
            .format_timestamp_millis()
            .target(Target::Pipe(Box::new(file)))
            .build()
    });
    log::set_max_level(logs.stderr.filter().max(logger.as_ref().map_or(LevelFilter::Off, Logger::filter)));
    *logs.file.write().unwrap_or_else(PoisonError::into_inner) = logger;
    Ok(())
}
