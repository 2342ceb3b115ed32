//! A machine that runs short, an output that closes and a signal that comes, as Linux has them.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::common::{AMBIDEX, Finished, command, finish, run, wait_until};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};

const DATAGEN: &str = "datagen --material --nodes 30 --threads 1 --seed 1 --out games";

/// A shell in `folder`, where `"$0"` is the program.
fn shell(folder: &Path, script: &str) -> Command {
    let mut command = Command::new("sh");
    command.current_dir(folder).args(["-c", script, AMBIDEX]);
    command
}

fn under(limit: &str, folder: &Path, arguments: &str, input: &str) -> Finished {
    let command = shell(folder, &format!("ulimit {limit}; exec \"$0\" {arguments}"));
    finish(assert_cmd::Command::from(command).write_stdin(input))
}

fn files_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::from_iter(
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()),
    );
    names.sort();
    names
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
fn a_hash_or_threads_that_cannot_be_had_is_refused_and_play_goes_on() {
    let options =
        ["Hash value 2000", "Threads value 1024", "Hash value 150", "Hash value 160", "Threads value 2"];
    let script = options.map(|option| format!("setoption name {option}\ngo depth 2\n")).concat();
    for greeting in ["", "uai\n"] {
        let Finished { status, stdout, .. } =
            under("-v 300000", Path::new("."), "", &format!("{greeting}{script}"));
        let errors =
            Vec::from_iter(stdout.lines().filter_map(|line| line.strip_prefix("info string error: ")));
        assert_eq!((status, stdout.matches("bestmove").count(), errors.len()), (Some(0), 5, 2), "{stdout}");
        assert!(errors[0].starts_with("cannot set Hash: there is not enough memory"), "{stdout}");
        assert!(errors[1].starts_with("cannot set Threads: there is not enough memory"), "{stdout}");
    }
}

#[test]
fn a_command_that_needs_too_much_memory_says_so_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &format!("{DATAGEN} --game ataxx --positions 500"));
    for arguments in ["train games --width 2048 --threads 1 --out net", "datagen --threads 100 --out more"] {
        let finished = under("-v 300000", folder.path(), arguments, "");
        assert!(
            finished.status == Some(2) && finished.stderr.contains("not enough memory"),
            "{}",
            finished.stderr
        );
    }
    assert_eq!(files_in(folder.path()), ["games"]);
}

#[test]
fn endless_lines_and_nesting_are_refused_in_little_memory() {
    let folder = tempfile::tempdir().unwrap();
    let under_limit = |arguments, input: &str| under("-v 300000", folder.path(), arguments, input);
    let stdout = under_limit("", &format!("{}\ngo depth 1\n", "x".repeat(20 << 20))).stdout;
    assert!(stdout.contains("the line is longer than the limit") && stdout.contains("bestmove"), "{stdout}");

    let nested = format!("1. e4 {} *\n", "(1. d4 ".repeat(300_000));
    for (arguments, input, cause) in [
        ("analyse --threads 1 -", &*nested, "nest deeper than the limit of 100"),
        ("analyse --threads 1 /dev/zero", "", "longer than the limit"),
        ("match --engine cmd=a --engine cmd=b --depth 1 --book /dev/zero", "", "longer than the limit"),
        ("bench --net /dev/zero", "", "not an Ambidex network"),
    ] {
        let finished = under_limit(arguments, input);
        assert!(finished.status == Some(2) && finished.stderr.contains(cause), "{}", finished.stderr);
    }
}

/// A limit on the size of files stands in for the full disk.
#[test]
fn a_full_disk_leaves_whole_files_or_none() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("net"), "old").unwrap();
    let engine = format!("--engine cmd={AMBIDEX}");
    for arguments in [
        DATAGEN,
        "train games --width 32 --out net --force",
        &format!("match {engine} {engine} --depth 1 --pgn match.pgn"),
        "analyse match.pgn --depth 1 --html page",
    ] {
        let finished = under("-f 40", folder, arguments, "");
        assert!(
            finished.status == Some(2) && finished.stderr.contains("cannot write"),
            "{}",
            finished.stderr
        );
    }
    assert_eq!(files_in(folder), ["games", "match.pgn", "net"]);
    assert_eq!(fs::read(folder.join("net")).unwrap(), b"old");
    assert!(fs::read_to_string(folder.join("match.pgn")).unwrap().ends_with("\n\n"));

    let games = fs::read(folder.join("games")).unwrap();
    run(folder, &format!("{DATAGEN} --positions 1"));
    assert!(fs::read(folder.join("games")).unwrap().starts_with(&games));
}

#[test]
fn a_link_or_a_pipe_is_written_through_and_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let play = "\"$0\" match --engine cmd=\"$0\" --engine cmd=\"$0\" --depth 1 --games 1 --force --pgn games";
    let script = format!(
        "touch real && ln -s real link && ln -s /dev/stdout pipe && {play} --json link && {play} --json pipe"
    );
    let finished = finish(&mut shell(folder, &script).into());
    assert!(finished.stdout.contains("\"finished\": true"), "{}", finished.stderr);
    assert!(fs::read_to_string(folder.join("real")).unwrap().contains("\"finished\": true"));
    assert!(folder.join("link").is_symlink() && folder.join("pipe").is_symlink());
}

#[test]
fn a_stdout_that_nobody_reads_is_no_error_and_a_full_one_is() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &format!("{DATAGEN} --positions 300"));
    fs::write(folder.path().join("game"), "1. e4 e5 *\n").unwrap();
    fs::write(folder.path().join("input"), "go infinite\ne4\n").unwrap();
    let engine = format!("--engine cmd={AMBIDEX}");
    for arguments in [
        "",
        "--help",
        "completions bash",
        "spsa",
        "play chess --plain",
        "analyse game --depth 1",
        "calibrate games --check",
        "'genfens 1 seed 1 book None'",
        &format!("match {engine} {engine} --depth 1 --games 2"),
    ] {
        let unread = Stdio::from(std::io::pipe().unwrap().1);
        let full = fs::File::options().write(true).open("/dev/full").unwrap().into();
        for (stdout, is_full) in [(unread, false), (full, true)] {
            let input = fs::File::open(folder.path().join("input")).unwrap();
            let output = command(folder.path(), arguments).stdin(input).stdout(stdout).output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            let found = (output.status.code(), stderr.contains("No space left"));
            assert_eq!(found, (Some(if is_full { 2 } else { 0 }), is_full), "{arguments}: {stderr}");
        }
    }
}

#[test]
fn a_signal_that_comes_while_a_file_is_written_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, &format!("{DATAGEN} --game ataxx --positions 500"));
    let has_draft = || files_in(folder).iter().any(|name| name.starts_with(".tmp"));
    let mut train = command(folder, "train games --width 64 --epochs 9999 --out net").spawn().unwrap();
    // It is frozen for each look, so the write that is seen is still under way when the signal comes.
    wait_until(|| {
        send(&train, Signal::STOP);
        waitid(WaitId::Pid(Pid::from_child(&train)), WaitIdOptions::STOPPED).unwrap();
        let is_writing = has_draft();
        if is_writing {
            send(&train, Signal::TERM);
        }
        send(&train, Signal::CONT);
        is_writing
    });
    assert_eq!(train.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    assert!(!has_draft());
}

#[test]
fn a_hangup_is_ignored_where_nohup_asks_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let length = || fs::metadata(folder.path().join("games")).map_or(0, |file| file.len());
    let mut datagen = shell(folder.path(), &format!("trap '' HUP; exec \"$0\" {DATAGEN}")).spawn().unwrap();
    wait_until(|| length() > 0);
    send(&datagen, Signal::HUP);
    let before = length();
    wait_until(|| length() > before + 5000);
    send(&datagen, Signal::TERM);
    assert_eq!(datagen.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
}
