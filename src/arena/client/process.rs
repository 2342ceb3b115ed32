//! An engine's process, spoken to line by line.
//!
//! Each of its pipes has a thread, so that the board never waits on one: whatever the engine has started may hold them open.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use thiserror::Error;

use super::child;
use super::traffic::Tap;
use crate::arena::Entrant;
use crate::text::printable;

const LONGEST_LINE: usize = 1 << 20;
/// More than this in answer to one request is a flood. No more of its stderr is logged, in all.
const LONGEST_ANSWER: usize = 64 << 20;
/// How much of its stderr is quoted.
const LAST_LINES: usize = 5;
const LAST_LINE_LENGTH: usize = 200;
const WATCH_PERIOD: Duration = Duration::from_millis(20);
/// How long an engine may take over `quit`, and its last words to arrive.
const FAREWELL: Duration = Duration::from_millis(500);

/// Why an engine gave no answer, with the end of its stderr.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Silence {
    #[error("crashed ({status}){last_words}")]
    Crashed { status: String, last_words: String },
    #[error("did not answer in time{last_words}")]
    Hung { last_words: String },
    #[error("flooded its output")]
    Flooded,
}

enum Output {
    Lines { text: String, arrived: Instant },
    Flood,
}

pub struct Process {
    /// `None` once it has been killed and waited for.
    child: Option<Child>,
    requests: Sender<String>,
    output: Receiver<Output>,
    /// Lines that followed the last answer.
    unread: Option<Output>,
    /// Since the last request.
    answer_bytes: Arc<AtomicUsize>,
    last_lines: Arc<Mutex<VecDeque<String>>>,
    stderr_reader: JoinHandle<()>,
    tap: Tap,
    cancelled: Arc<AtomicBool>,
}

impl Process {
    /// Setting `cancelled` ends any wait for it.
    pub(super) fn start(entrant: &Entrant, tap: Tap, cancelled: Arc<AtomicBool>) -> io::Result<Process> {
        let mut command = Command::new(entrant.executable());
        command.args(&entrant.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &entrant.folder {
            command.current_dir(folder);
        }
        let mut child = child::spawn(&mut command)?;
        let ((mut stdin, stdout), stderr) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .zip(child.stderr.take())
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let ((requests, queue), (sender, output)) = (channel::<String>(), channel());
        let (answer_bytes, last_lines) = (Arc::<AtomicUsize>::default(), Arc::<Mutex<_>>::default());
        let (count, lines, [out_tap, error_tap]) =
            (answer_bytes.clone(), last_lines.clone(), [tap.clone(), tap.clone()]);
        // If a write fails, the next read finds out why.
        let stderr_reader =
            spawn(move || drop(queue.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))))
                .and_then(|_| spawn(move || read_output(stdout, &sender, &count, &out_tap)))
                .and_then(|_| spawn(move || read_stderr(stderr, &lines, &error_tap)))
                .inspect_err(|_| child::kill(&mut child))?;
        Ok(Process {
            child: Some(child),
            requests,
            output,
            unread: None,
            answer_bytes,
            last_lines,
            stderr_reader,
            tap,
            cancelled,
        })
    }

    pub fn is_alive(&self) -> bool {
        self.child.is_some()
    }

    pub fn send(&mut self, request: &str) {
        self.answer_bytes.store(0, Relaxed);
        self.tap.note('<', request);
        let _ = self.requests.send(request.to_owned());
    }

    /// Sends `request`, and gives `read` each line until it says that one was the last. Returns when that one arrived.
    pub fn ask(
        &mut self,
        request: &str,
        patience: Duration,
        mut read: impl FnMut(&str) -> bool,
    ) -> Result<Instant, Silence> {
        let deadline = Instant::now().checked_add(patience);
        self.send(request);
        loop {
            let (text, arrived) = self.next_lines(deadline)?;
            let mut lines = text.split_inclusive('\n');
            if lines.any(|line| read(line.trim())) {
                let text = String::from_iter(lines);
                self.unread = (!text.is_empty()).then_some(Output::Lines { text, arrived });
                return Ok(arrived);
            }
        }
    }

    fn next_lines(&mut self, deadline: Option<Instant>) -> Result<(String, Instant), Silence> {
        let is_late = |time: Instant| deadline.is_some_and(|deadline| time > deadline);
        let is_flood = loop {
            if self.cancelled.load(Relaxed) {
                break false;
            }
            match self.unread.take().map_or_else(|| self.output.recv_timeout(WATCH_PERIOD), Ok) {
                Ok(Output::Lines { text, arrived }) if !is_late(arrived) => return Ok((text, arrived)),
                Ok(Output::Flood) => break true,
                Err(RecvTimeoutError::Timeout) if !is_late(Instant::now()) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.end();
                    return Err(Silence::Crashed { status, last_words: self.last_words() });
                }
                _ => break self.answer_bytes.load(Relaxed) > LONGEST_LINE,
            }
        };
        // What it has started may have kept its output open.
        let has_exited = self.child.as_mut().is_some_and(|child| matches!(child.try_wait(), Ok(Some(_))));
        self.child.iter().filter(|_| !has_exited).for_each(child::kill_descendants);
        Err(match (self.end(), self.last_words()) {
            _ if is_flood => Silence::Flooded,
            (status, last_words) if has_exited => Silence::Crashed { status, last_words },
            (_, last_words) => Silence::Hung { last_words },
        })
    }

    /// Returns how the process ended.
    fn end(&mut self) -> String {
        let Some(mut child) = self.child.take() else { return "it had ended".to_owned() };
        child::kill(&mut child);
        child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }

    /// To go on the end of a message. The process has ended.
    fn last_words(&self) -> String {
        let started = Instant::now();
        while !self.stderr_reader.is_finished() && started.elapsed() < FAREWELL {
            thread::sleep(Duration::from_micros(100));
        }
        let mut lines = self.last_lines.lock().unwrap_or_else(PoisonError::into_inner);
        if lines.is_empty() {
            String::new()
        } else {
            format!("; its stderr ends: {}", lines.make_contiguous().join(" | "))
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.child.is_some() {
            let _ = self.ask("quit\n", FAREWELL, |_| false);
        }
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().stack_size(1 << 17).spawn(work)
}

/// All whole lines that have arrived, or one that is too long, in part. `None` at the end.
fn read_lines(input: &mut BufReader<impl Read>) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    let more = input.buffer().iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    bytes.extend(&input.buffer()[..more]);
    input.consume(more);
    Some(bytes)
}

fn read_output(stdout: impl Read, sender: &Sender<Output>, answer_bytes: &AtomicUsize, tap: &Tap) {
    let mut input = BufReader::new(stdout);
    while let Some(bytes) = read_lines(&mut input) {
        let (arrived, earlier) = (Instant::now(), answer_bytes.fetch_add(bytes.len(), Relaxed));
        if bytes.len() >= LONGEST_LINE || earlier > LONGEST_ANSWER {
            let _ = sender.send(Output::Flood);
            return;
        }
        let text = String::from_utf8_lossy(&bytes).into_owned();
        tap.note('>', &text);
        if sender.send(Output::Lines { text, arrived }).is_err() {
            return;
        }
    }
}

fn read_stderr(stderr: impl Read, last_lines: &Arc<Mutex<VecDeque<String>>>, tap: &Tap) {
    let (mut input, mut length) = (BufReader::new(stderr), 0usize);
    while let Some(bytes) = read_lines(&mut input).filter(|_| Arc::strong_count(last_lines) > 1) {
        let text = String::from_utf8_lossy(&bytes);
        length = length.saturating_add(bytes.len());
        if length <= LONGEST_ANSWER {
            tap.note('!', &text);
        }
        let mut kept = last_lines.lock().unwrap_or_else(PoisonError::into_inner);
        let newest = Vec::from_iter(
            text.lines().map(str::trim).filter(|line| !line.is_empty()).rev().take(LAST_LINES),
        );
        kept.extend(newest.iter().rev().map(|line| printable(&format!("{line:.LAST_LINE_LENGTH$}"))));
        let surplus = kept.len().saturating_sub(LAST_LINES);
        kept.drain(..surplus);
    }
}
