//! `ambidex match`, through the real program, with engines that behave and engines that do not.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};

use crate::common::{AMBIDEX, command, run, wait_until};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mock-engine.sh");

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

#[test]
fn an_engine_that_misbehaves_loses_with_the_cause_named_and_the_match_goes_on() {
    for (fault, limit, kind, reason) in [
        ("crash", "depth=1", "crash", "mock crashed (exit status: 7)"),
        ("hang", "movetime=10", "hang", "mock did not answer in time"),
        ("flood", "depth=1", "flood", "mock flooded its output"),
        ("endless-line", "depth=1", "flood", "mock flooded its output"),
        ("illegal", "depth=1", "illegal_move", "mock played the illegal move"),
        ("slow", "tc=0.5", "time_loss", "mock ran out of time"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, engines) = (folder.path(), format!("{} {} {limit}", ours("depth=1"), mock(fault)));
        let finished = run(folder, &format!("match {engines} --games 2 --concurrency 2 --json result.json"));
        assert!(
            finished.status == Some(0) && finished.stdout.contains(reason),
            "{}{}",
            finished.stdout,
            finished.stderr
        );
        let result = result(folder);
        assert_eq!(
            [&result["wins"], &result["engines"][1]["faults"][kind], &result["engines"][0]["faults"][kind]],
            [2, 2, 0]
        );
        assert_eq!(tags(&text(folder, "result.json.pgn"), "Fault"), [kind; 2]);
        wait_for_mocks_to_end(folder);
    }
}

#[test]
fn what_cannot_work_is_reported_before_the_first_game() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book.epd"), "8/8/8\n").unwrap();
    for (rival, cause) in [
        ("--engine cmd=./missing".to_owned(), "cannot start ./missing"),
        (mock("mute") + " --timeout 0.5", "did not answer in time"),
        (mock("crash") + " option.Colour=red", "it has no option \"Colour\", only these: Hash"),
        (mock("crash") + " option.hash=9", "from 1 to 8"),
        (mock("crash") + " --chess960", "it has no option \"UCI_Chess960\""),
        (ours("option.EvalFile=missing"), "it says: cannot set EvalFile"),
        (ours("option.Rules=clasroom"), "takes one of [\"standard\", \"classroom\"]"),
        (ours("--json ./games.pgn"), "cannot serve as two files"),
        (ours("--json book.epd --resume"), "its games in games.pgn do not"),
        (ours("--book book.epd"), "line 1: bad FEN"),
        (ours("--json book.epd"), "book.epd exists"),
        (ours("--json book.epd --book book.epd --force"), "cannot serve as two files"),
    ] {
        let finished = run(folder.path(), &format!("match --depth 1 --pgn games.pgn {} {rival}", ours("")));
        assert!(
            finished.status == Some(2) && finished.stderr.contains(cause),
            "{rival}: {}",
            finished.stderr
        );
        assert!(!folder.path().join("games.pgn").exists());
    }
}

#[test]
fn no_engine_outlives_an_interrupted_match() {
    let folder = tempfile::tempdir().unwrap();
    let child =
        command(folder.path(), &format!("match {} {} --depth 1", ours(""), mock("hang"))).spawn().unwrap();
    // The trial start, the start for the game, and the child that it hangs on.
    wait_until(|| text(folder.path(), "processes").lines().count() == 3);
    assert_eq!(interrupt(child, Signal::INT), Some(130));
    wait_for_mocks_to_end(folder.path());
}

#[test]
fn a_match_that_is_killed_and_resumed_ends_as_an_unbroken_one_does() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (folder, engines) = (folder.path(), ours("name=a nodes=300") + " " + &ours("name=b nodes=200"));
    let arguments = format!(
        "match --game ataxx {engines} --games 40 --concurrency 2 --pgn games.pgn --json result.json --resume"
    );
    for (signal, games) in [(Signal::INT, 5), (Signal::KILL, 15)] {
        let child = command(folder, &arguments).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| tags(&text(folder, "games.pgn"), "Result").len() >= games);
        interrupt(child, signal);
    }
    let pgn = text(folder, "games.pgn");
    fs::write(folder.join("games.pgn"), &pgn[..pgn.len() - 30]).unwrap();
    assert!(
        run(folder, &format!("{arguments} --seed 2"))
            .stderr
            .contains("other engines, limits, openings or rules")
    );
    assert_eq!(run(folder, &arguments).status, Some(0));

    run(whole.path(), &arguments);
    assert_eq!(result(folder), result(whole.path()));
    let numbers = tags(&text(folder, "games.pgn"), "AmbidexMatch");
    assert_eq!((numbers.len(), BTreeSet::from_iter(&numbers).len()), (40, 40));
}

#[test]
fn resume_leaves_other_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    for content in ["notes", "[Event \"Club\"]\n\n1. e4 1-0\n\n", "[Event \"Club\"]\n\n1. e4"] {
        fs::write(folder.path().join("games.pgn"), content).unwrap();
        let finished =
            run(folder.path(), &format!("match {0} {0} --depth 1 --pgn games.pgn --resume", ours("")));
        assert_eq!((finished.status, text(folder.path(), "games.pgn")), (Some(2), content.to_owned()));
    }
}

#[test]
fn the_exit_status_tells_how_a_test_ended() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (ours(""), mock("illegal"));
    for (engines, games, status) in [([&good, &bad], 999, 0), ([&bad, &good], 999, 1), ([&good, &bad], 2, 3)]
    {
        let arguments = format!(
            "match {} {} --depth 1 --sprt -50,50 --games {games} --json result.json --force",
            engines[0], engines[1]
        );
        assert_eq!(run(folder.path(), &arguments).status, Some(status));
        assert!(result(folder.path())["games"].as_u64() < Some(100));
    }
}

#[test]
fn each_pairing_plays_each_opening_with_both_colours() {
    for (flag, pairings) in [("", vec!["ab", "ac", "bc"]), ("--gauntlet", vec!["ab", "ac"])] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("book"), "4k3/8/8/8/8/8/P7/4K3 w - -\n4k3/8/8/8/8/8/7P/4K3 b - -\n")
            .unwrap();
        let engines = ["a", "b", "c"].map(|name| ours(&format!("name={name}"))).join(" ");
        let finished = run(
            folder.path(),
            &format!("match {engines} {flag} --depth 1 --games 4 --max-moves 2 --book book --pgn games"),
        );
        let [white, black, fens] =
            ["White", "Black", "FEN"].map(|name| tags(&text(folder.path(), "games"), name));
        let games: BTreeSet<_> =
            (0..fens.len()).map(|game| (white[game].clone() + &black[game], &fens[game])).collect();
        assert_eq!((fens.len(), games.len()), (4 * pairings.len(), 4 * pairings.len()));
        assert!(games.iter().all(|(players, _)| {
            pairings.iter().any(|pairing| players.chars().all(|name| pairing.contains(name)))
        }));
        assert!(
            finished.stdout.contains("#  engine") && finished.stdout.contains("4/8"),
            "{}",
            finished.stdout
        );
    }
}
