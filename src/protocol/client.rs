//! The other end of the conversation: the commands that it has sent, and the output that it reads.

use std::fmt::Display;
use std::io::{self, Write};
use std::mem;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::adapter;
use super::inbox::Inbox;
use crate::text::excerpt;

/// Appends the log to a file from now on, or to none.
pub type OpenLog = fn(Option<&Path>) -> io::Result<()>;

type Output = io::Result<Box<dyn Write + Send>>;

pub struct Client {
    pub inbox: Inbox,
    pub open_log: OpenLog,
    has_complained: AtomicBool,
    /// Its first failure takes its place.
    output: Mutex<Output>,
}

impl Client {
    pub fn new(output: Box<dyn Write + Send>, open_log: OpenLog) -> Client {
        Client {
            inbox: Inbox::default(),
            open_log,
            has_complained: false.into(),
            output: Mutex::new(Ok(output)),
        }
    }

    fn output(&self) -> MutexGuard<'_, Output> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes one or more lines at once. If nobody reads them any more, the conversation ends.
    pub fn say(&self, lines: &str) {
        lines.lines().for_each(|line| log::info!("< {line}"));
        let mut output = self.output();
        if let Ok(writer) = &mut *output
            && let Err(error) =
                writer.write_all(format!("{lines}\n").as_bytes()).and_then(|()| writer.flush())
        {
            *output = Err(io::Error::new(error.kind(), format!("cannot write the output: {error}")));
            self.inbox.abandon();
        }
    }

    pub fn note(&self, text: impl Display) {
        self.say(&adapter::info_string(&excerpt(&format!("{text:#}"))));
    }

    pub fn has_complained(&self) -> bool {
        self.has_complained.load(Relaxed)
    }

    pub fn complain(&self, error: impl Display) {
        self.has_complained.store(true, Relaxed);
        self.note(format_args!("error: {error:#}"));
    }

    /// Lets go of the output, and returns its failure if it has had one.
    pub fn close(&self) -> io::Result<()> {
        mem::replace(&mut *self.output(), Err(io::ErrorKind::BrokenPipe.into())).map(drop)
    }
}
