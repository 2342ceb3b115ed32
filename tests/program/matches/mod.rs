//! `ambidex match`, through the real program, with engines that behave and engines that do not.

mod engines;
mod faults;
mod files;
mod openings;
mod rulings;
mod statistics;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};

use crate::common::{AMBIDEX, Finished, command, run, wait_until};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mock-engine.sh");
const SCRIPTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scripted-engine.sh");

fn ours(settings: &str) -> String {
    format!("--engine 'cmd={AMBIDEX}' option.Hash=1 {settings}")
}

fn mock(fault: &str) -> String {
    format!("--engine 'cmd=sh \"{MOCK}\" {fault} processes' name=mock")
}

fn text(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap_or_default()
}

fn result(folder: &Path) -> Value {
    serde_json::from_str(&text(folder, "result.json")).unwrap()
}

fn tags(pgn: &str, name: &str) -> Vec<String> {
    pgn.lines()
        .filter_map(|line| line.strip_prefix(&format!("[{name} \""))?.strip_suffix("\"]"))
        .map(str::to_owned)
        .collect()
}

fn wait_for_mocks_to_end(folder: &Path) {
    // One that has ended but has not been waited for has no command line.
    let runs = |number: &str| fs::read(format!("/proc/{number}/cmdline")).is_ok_and(|line| !line.is_empty());
    wait_until(|| !text(folder, "processes").lines().any(runs));
}

fn interrupt(mut child: Child, signal: Signal) -> Option<i32> {
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait().unwrap().code()
}

/// An engine that gives these answers, each with `bestmove` before its last line.
fn scripted(name: &str, answers: &[&str]) -> String {
    let words = answers.iter().map(|answer| match answer.rsplit_once('|') {
        Some((before, mv)) => format!(" 'arg={before}|bestmove {mv}'"),
        None => format!(" 'arg=bestmove {answer}'"),
    });
    format!("--engine 'cmd=sh \"{SCRIPTED}\"' name={name}{}", String::from_iter(words))
}

/// All that a match has left.
struct Played {
    stdout: String,
    result: Value,
    /// With spaces for the breaks within its moves.
    pgn: String,
    log: String,
}

impl Played {
    /// In a new folder with the file `book`.
    fn with_book(book: &str, arguments: &str) -> Played {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("book"), book).unwrap();
        let Finished { status, stdout, stderr } =
            run(folder.path(), &format!("match {arguments} --json result.json --pgn games --log log"));
        assert_ne!(status, Some(2), "{stderr}");
        let pgn = text(folder.path(), "games")
            .replace("]\n", "]\r")
            .replace("\n\n", "\r")
            .replace('\n', " ")
            .replace('\r', "\n");
        Played { stdout, result: result(folder.path()), pgn, log: text(folder.path(), "log") }
    }

    fn new(arguments: &str) -> Played {
        Played::with_book("", arguments)
    }

    /// The lines that an engine was sent.
    fn sent_to(&self, name: &str) -> Vec<&str> {
        let lines = self.log.lines().filter(|line| line.split(' ').nth(1) == Some(name));
        lines.filter_map(|line| Some(line.split_once(") < ")?.1)).collect()
    }
}

#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let finished = run(folder, arguments);
    assert!(
        finished.status == Some(2) && finished.stderr.contains(cause),
        "{arguments}: {}",
        finished.stderr
    );
}
