//! Runs the real program.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

pub const AMBIDEX: &str = env!("CARGO_BIN_EXE_ambidex");
/// Only there to turn a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn finish(command: &mut assert_cmd::Command) -> Finished {
    let output = command.timeout(PATIENCE).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!stderr.contains("panicked"), "{stderr}");
    Finished { status: output.status.code(), stdout, stderr }
}

/// A command in `folder`, with its arguments split as a shell would.
pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(AMBIDEX);
    command.current_dir(folder).args(shlex::split(arguments).unwrap());
    command
}

pub fn run(folder: &Path, arguments: &str) -> Finished {
    finish(&mut command(folder, arguments).into())
}

/// What the engine answers to a script.
pub fn pipe(script: impl Into<Vec<u8>>) -> String {
    let finished = finish(assert_cmd::Command::new(AMBIDEX).write_stdin(script));
    assert_eq!(finished.status, Some(0));
    finished.stdout
}

pub fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

/// The engine, with its input left open.
pub struct Conversation {
    child: Child,
    lines: Receiver<String>,
}

impl Conversation {
    pub fn start() -> Conversation {
        let mut child = Command::new(AMBIDEX).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Conversation { child, lines }
    }

    pub fn send(&mut self, lines: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
    }

    /// Sends `lines`, and returns all up to the first line that starts with `prefix`.
    pub fn ask(&mut self, lines: &str, prefix: &str) -> String {
        self.send(lines);
        let mut answer = String::new();
        loop {
            let line =
                self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {prefix} after {answer}"));
            answer.extend([&line, "\n"]);
            if line.starts_with(prefix) {
                return answer;
            }
        }
    }

    /// Closes the input, and returns all that is still printed.
    pub fn end(mut self) -> String {
        drop(self.child.stdin.take());
        std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()).map(|line| line + "\n").collect()
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
