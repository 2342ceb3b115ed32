//! What scripts and clients rely on: mistakes show, statuses tell, and `-` is a stream.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::{Conversation, Finished, command, finish, pipe, run};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

/// In an empty folder, which must stay so.
fn run_with(input: impl Into<Vec<u8>>, arguments: &str) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    let finished = finish(assert_cmd::Command::from(command(folder.path(), arguments)).write_stdin(input));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "{arguments}");
    finished
}

#[test]
fn a_mistyped_command_or_limit_is_reported_and_no_other_position_is_searched() {
    let output =
        pipe("# a comment\nregister later\nsetoption name BookFile value <EMPTY>\ngo dept 2\nhello\n");
    let errors = Vec::from_iter(output.lines().filter_map(|line| line.strip_prefix("info string error: ")));
    assert_eq!(errors, ["go knows no dept", "\"hello\" holds no command; help lists them"]);
    assert!(pipe("positon startpos moves e2e4\ngo depth 1\n").ends_with("bestmove 0000\n"));
}

#[test]
fn a_path_in_latin_1_is_found() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("José.net"), include_bytes!("../../nets/chess.net")).unwrap();
    let script = b"setoption name EvalFile value Jos\xE9.net\nisready\n";
    let mut engine = assert_cmd::Command::from(command(folder.path(), ""));
    assert_eq!(finish(engine.write_stdin(&script[..])).stdout, "readyok\n");
}

#[test]
fn a_flood_is_cut_off_behind_an_endless_search_and_carried_out_behind_another() {
    let flood = "d\nflip\n".repeat(60_000);
    let output = pipe(format!("go infinite\n{}stop\ngo depth 1\n", "flip\n".repeat(150_000)));
    assert!(output.contains("error: commands were dropped") && output.ends_with("bestmove 0000\n"));
    let output = pipe(format!("go depth 8\n{flood}{}", "perft 0\n".repeat(40_000)));
    let counts = ["error", "Fen: ", "Nodes searched: 1"].map(|text| output.matches(text).count());
    assert_eq!(counts, [0, 60_000, 40_000]);
}

#[test]
fn a_long_search_keeps_reporting_and_gives_its_lines_together() {
    let mut engine = Conversation::start();
    engine.ask("setoption name MultiPV value 3\ngo infinite", "info nodes ");
    engine.ask("", "info depth ");
    engine.send("stop");
    let output = engine.end();
    let numbers = output.split(" multipv ").skip(1).map(|rest| &rest[..1]).collect::<String>();
    assert!(numbers.ends_with("123") && numbers.trim_start_matches(['2', '3']).replace("123", "").is_empty());
}

#[test]
fn a_mate_that_is_ruled_out_is_said_to_be() {
    assert!(pipe("go mate 2\n").contains("info string there is no mate in 2\n"));
    assert!(!pipe("position fen 7k/R7/8/8/8/8/8/1R2K3\ngo mate 2\n").contains("no mate"));
}

#[test]
fn flip_exchanges_the_colours_in_both_games() {
    assert!(
        pipe("position fen r3k3/8/8/8/8/8/4P3/4K2R w Kq\nflip\nd\n")
            .contains("Fen: 4k2r/4p3/8/8/8/8/8/R3K3 b Qk - 0 1\n")
    );
    assert!(
        pipe("uai\nposition fen xx4o/7/7/7/7/-6/o5x o 3 9\nflip\nd\n")
            .contains("Fen: x5o/-6/7/7/7/7/oo4x x 3 9\n")
    );
}

#[test]
fn commands_of_the_protocol_work_as_arguments() {
    for (arguments, status, expected) in [
        ("go depth 3", 0, "bestmove "),
        ("perft 3", 0, "Nodes searched: 8902"),
        ("uai 'go perft 2' quit", 0, "Nodes searched: 256"),
        ("go dept 3", 2, "go knows no dept"),
        ("bench 1 2 2", 0, " nps"),
    ] {
        let finished = run(Path::new("."), arguments);
        assert!(finished.status == Some(status) && finished.stdout.contains(expected), "{arguments}");
    }
}

#[test]
fn a_suite_fails_on_a_wrong_count_or_below_its_mark() {
    let mates = "7k/R7/8/8/8/8/8/1R2K3 w - - bm Rb8;\n7k/R7/8/8/8/8/8/1R2K3 w - - bm Kd1;\n";
    for (suite, options, status) in [
        (format!("{START} ;D1 20 ;D2 400\nx5o/7/7/7/7/7/o5x"), "", 0),
        (format!("{START} ;D1 20 ;D2 401"), "", 1),
        (format!("{START} ;D1 20 ;D2 401"), "--depth 1", 0),
        (format!("{START} ;D1 20\n{START} ;D1 twenty"), "", 1),
        ("x5o/7/7/7/7/7/o5x x 0 1 ;D1 16 ;D2 256".to_owned(), "", 0),
        (mates.to_owned(), "--pass 50", 0),
        (mates.to_owned(), "--pass 51", 1),
    ] {
        let finished = run_with(suite.clone(), &format!("analyse - --nodes 2000 --json - {options}"));
        let result: Value = serde_json::from_str(&finished.stdout).unwrap();
        assert_eq!((finished.status, &result["passed"]), (Some(status), &json!(status == 0)), "{suite}");
    }
    assert!(run_with(format!("{START} ;D2 401"), "analyse -").stdout.contains("D2 is 400, not 401"));
}

#[test]
fn a_review_comes_as_json() {
    let finished = run_with(
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n1. e5 *\n",
        "analyse - --nodes 3000 --json -",
    );
    let result: Value = serde_json::from_str(&finished.stdout).unwrap();
    let (game, blunder) = (&result["games"][0], &result["games"][0]["moves"][5]);
    assert_eq!(
        [&result["skipped"], &game["players"][1]["blunders"], &blunder["evaluation"]["mate"]],
        [&json!(1); 3]
    );
    assert_eq!([&blunder["move"], &blunder["text"], &blunder["mark"]], ["g8f6", "Nf6", "blunder"]);
}

#[cfg(unix)]
#[test]
fn a_match_reads_and_writes_streams_and_starts_where_it_is_told() {
    let play = |input: &str, options: &str| {
        let engines = format!(
            "--engine 'cmd={0}' name=A --engine 'cmd={0}' name=B --depth 1 --games 4",
            crate::common::AMBIDEX
        );
        run_with(input, &format!("match {engines} {options}"))
    };
    let starts = |finished: Finished| {
        assert!(finished.stderr.contains("A vs B"), "{}", finished.stderr);
        Vec::from_iter(
            finished.stdout.lines().filter_map(|line| line.strip_prefix("[FEN \"")).map(str::to_owned),
        )
    };
    let fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
    assert_eq!(starts(play(fen, "--book - --pgn -")), vec![format!("{fen}\"]"); 4]);
    assert_eq!(starts(play("", &format!("--fen '{fen}' --pgn -"))), vec![format!("{fen}\"]"); 4]);
    let mut boards = starts(play("", "--game ataxx --blocks 4 --pgn -"));
    boards.dedup();
    assert!(boards.len() == 2 && boards.iter().all(|fen| fen.matches('-').count() >= 7), "{boards:?}");
    assert_eq!(serde_json::from_str::<Value>(&play("", "--json -").stdout).unwrap()["games"], 4);
    assert!(play("", "--fen 8/8/8/8/8/8/8/KK5k").stderr.contains("only --rules classroom"));
    assert_eq!([play("", "--json - --pgn -").status, run_with("", "datagen --out -").status], [Some(2); 2]);
}

#[test]
fn strict_play_ends_at_the_first_refusal() {
    let [clean, faulty] =
        ["e4\ne5\nfen\n", "e4\ne4\nfen\n"].map(|input| run_with(input, "play chess --black human --strict"));
    assert_eq!([clean.status, faulty.status], [Some(0), Some(1)]);
    assert!(faulty.stdout.lines().last().unwrap().starts_with("Refused \"e4\""));
}
