//! The log goes to stderr as `RUST_LOG` asks, and in full to a file for those who cannot set variables in a GUI.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{OnceLock, PoisonError, RwLock};

use chrono::{SecondsFormat, Utc};
use env_logger::fmt::Formatter;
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

/// With the time from `chrono`, which `vampirc-uci` needs anyway.
fn write_record(output: &mut Formatter, record: &Record) -> io::Result<()> {
    let now = Utc::now().to_rfc3339_opts(SecondsFormat::Millis, true);
    writeln!(output, "[{now} {:5} {}] {}", record.level(), record.target(), record.args())
}

pub fn start() {
    let stderr = Builder::from_default_env().format(write_record).build();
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
            .format(write_record)
            .target(Target::Pipe(Box::new(file)))
            .build()
    });
    log::set_max_level(logs.stderr.filter().max(logger.as_ref().map_or(LevelFilter::Off, Logger::filter)));
    *logs.file.write().unwrap_or_else(PoisonError::into_inner) = logger;
    Ok(())
}
