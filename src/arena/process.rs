//! An engine's process, spoken to line by line.
//!
//! Reads and writes simply block, which is fastest. A watchdog frees them by killing the process when it is overdue.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::child;

const LONGEST_LINE: u64 = 1 << 20;
/// More than this in answer to one request is a flood.
const LONGEST_ANSWER: u64 = 64 << 20;
const WATCH_PERIOD: Duration = Duration::from_millis(20);
/// How long an engine may take over `quit`.
const FAREWELL: Duration = Duration::from_millis(500);

/// Why an engine gave no answer.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Silence {
    #[error("crashed ({0})")]
    Crashed(String),
    #[error("did not answer in time")]
    Hung,
    #[error("flooded its output")]
    Flooded,
}

struct Watched {
    /// `None` once it has been killed and waited for.
    child: Option<Child>,
    deadline: Option<Instant>,
}

pub struct Process {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    watched: Arc<Mutex<Watched>>,
    line: Vec<u8>,
    answer_bytes: u64,
}

impl Process {
    /// Setting `cancelled` kills the process.
    pub fn start(program: &str, arguments: &[String], cancelled: Arc<AtomicBool>) -> io::Result<Process> {
        let mut command = Command::new(program);
        let mut child = child::spawn(
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()),
        )?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let watched = Arc::new(Mutex::new(Watched { child: Some(child), deadline: None }));
        let process = Process {
            input,
            output: BufReader::new(output),
            watched: watched.clone(),
            line: Vec::new(),
            answer_bytes: 0,
        };
        thread::Builder::new().spawn(move || watch(&watched, &cancelled))?;
        Ok(process)
    }

    /// Sends `request`, and gives `read` each line until it returns the answer.
    pub fn ask<T>(
        &mut self,
        request: &str,
        patience: Duration,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Silence> {
        lock(&self.watched).deadline = Instant::now().checked_add(patience);
        self.answer_bytes = 0;
        log::debug!("to engine: {}", request.trim_end());
        // If this fails, the read below finds out why.
        let _ = self.input.write_all(request.as_bytes());
        loop {
            self.read_line()?;
            let line = String::from_utf8_lossy(&self.line);
            log::debug!("from engine: {}", line.trim());
            if let Some(answer) = read(line.trim()) {
                lock(&self.watched).deadline = None;
                return Ok(answer);
            }
        }
    }

    fn read_line(&mut self) -> Result<(), Silence> {
        self.line.clear();
        let length =
            self.output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line).unwrap_or(0) as u64;
        self.answer_bytes += length;
        if length == LONGEST_LINE || self.answer_bytes > LONGEST_ANSWER {
            lock(&self.watched).end();
            return Err(Silence::Flooded);
        }
        if length > 0 {
            return Ok(());
        }
        Err(match lock(&self.watched).end() {
            Some(status) => Silence::Crashed(status),
            None if self.answer_bytes > LONGEST_LINE => Silence::Flooded,
            None => Silence::Hung,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.ask("quit\n", FAREWELL, |_| None::<()>);
    }
}

impl Watched {
    /// Returns how the process ended, unless it had been ended already.
    fn end(&mut self) -> Option<String> {
        let mut child = self.child.take()?;
        child::kill(&mut child);
        Some(child.wait().map_or_else(|error| error.to_string(), |status| status.to_string()))
    }
}

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch(watched: &Mutex<Watched>, cancelled: &AtomicBool) {
    while lock(watched).child.is_some() {
        thread::sleep(WATCH_PERIOD);
        let mut watched = lock(watched);
        if cancelled.load(Relaxed) || watched.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            watched.end();
        }
    }
}
