//! Commands piped at the real program.

use std::fs;
use std::path::Path;

use crate::common::{AMBIDEX, Conversation, finish, pipe, run};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const CHESS_NET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/nets/chess.net");
const ATAXX_NET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/nets/ataxx.net");

fn starting<'a>(output: &'a str, prefix: &str) -> Vec<&'a str> {
    output.lines().filter_map(|line| line.strip_prefix(prefix)).collect()
}

fn best_moves(output: &str) -> Vec<&str> {
    starting(output, "bestmove ").into_iter().map(|rest| rest.split(' ').next().unwrap()).collect()
}

fn errors(output: &str) -> Vec<&str> {
    starting(output, "info string error: ")
}

/// The words after `key` in the last line with a score.
fn last_value<'a>(output: &'a str, key: &str) -> Vec<&'a str> {
    let line = output.lines().rfind(|line| line.contains(" score ")).unwrap();
    line.split(' ').skip_while(|&word| word != key).skip(1).collect()
}

#[test]
fn the_greeting_picks_the_game_at_any_time() {
    let output = pipe("go perft 1\nuai\ngo perft 1\nuci\ngo perft 2\nquit\n");
    assert_eq!(starting(&output, "Nodes searched: "), ["20", "16", "400"]);
    let (ataxx, chess) = output.split_once("uaiok\n").unwrap();
    assert!(chess.contains("uciok\n") && chess.contains("UCI_Chess960") && !ataxx.contains("UCI_Chess960"));
    assert!(ataxx.contains("option name Hash type spin default 16 min 1 max 1048576\n"));
}

#[test]
fn a_search_by_depth_or_nodes_repeats_itself() {
    for script in ["go depth 9\n", "uai\ngo nodes 30000\n"] {
        let output = [pipe(script), pipe(script)];
        assert_eq!(last_value(&output[0], "pv"), last_value(&output[1], "pv"));
        assert_eq!(last_value(&output[0], "nodes")[0], last_value(&output[1], "nodes")[0]);
    }
}

#[test]
fn a_refused_position_is_never_searched() {
    let long = format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for (position, cause) in [
        ("position startpos moves e2e4 e2e4", "move 2, e2e4, is illegal: there is no piece on e2"),
        ("position fen 8/8 w", "bad FEN: the board has 2 ranks, not 8"),
        ("position", "expected position startpos or position fen FEN"),
        (&long, "the line is longer than the limit of 1048576 bytes"),
    ] {
        let output =
            pipe(format!("{position}\ngo depth 1\nposition fen 7k/8/8/8/8/8/8/K5R1 b\ngo depth 1\n"));
        assert_eq!(errors(&output), [cause, &format!("the last position was refused: {cause}")]);
        assert_eq!(best_moves(&output), ["0000", "h8h7"]);
    }
}

#[test]
fn a_finished_game_gets_its_score_and_no_move() {
    for (setup, score) in [
        ("position fen R5k1/5ppp/8/8/8/8/8/4K3 b", ["mate", "0"]),
        ("position fen 7k/5Q2/6K1/8/8/8/8/8 b", ["cp", "0"]),
        ("uai\nposition fen x6/7/7/7/7/7/7 x", ["mate", "1"]),
    ] {
        let output = pipe(format!("{setup}\ngo depth 3\n"));
        assert_eq!((best_moves(&output), &last_value(&output, "score")[..2]), (vec!["0000"], &score[..]));
    }
}

#[test]
fn odd_positions_that_are_accepted_can_be_searched() {
    const WIDE_SEARCH: &str = "setoption name Threads value 2\nsetoption name MultiPV value 256\n";
    let most_moves = "fen QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w";
    let moves = pipe(format!("position {most_moves}\ngo perft 1\n"));
    assert!(starting(&moves, "Nodes searched: ")[0].parse::<usize>().unwrap() > 256);
    let long_game = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(2500));
    for position in [
        most_moves,
        "fen rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w KQkq",
        "fen kqqqqqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w",
        "fen 4k3/8/8/8/8/8/8/R3K3 w - - 65535 4294967295",
        &long_game,
    ] {
        let output = pipe(format!("{WIDE_SEARCH}position {position}\ngo nodes 50000\n"));
        assert!(errors(&output).is_empty() && best_moves(&output) != ["0000"], "{output}");
    }
    let crowded = "xxxxxxx/7/7/xxxxxxx/7/7/xxxxxxo x";
    for position in [crowded, "x--4/---4/---4/7/7/7/6o x", "x5o/7/7/7/7/7/o5x o 99 4294967295"] {
        let output = pipe(format!("uai\n{WIDE_SEARCH}position fen {position}\ngo nodes 50000\n"));
        assert!(errors(&output).is_empty() && best_moves(&output).len() == 1, "{output}");
    }
}

#[test]
fn bytes_that_are_not_text_do_no_harm() {
    assert_eq!(pipe(&b"\xef\xbb\xbf\xff\xfe isready\r\n\0\0\n\tisready"[..]), "readyok\nreadyok\n");
}

#[test]
fn an_endless_search_answers_isready_and_ends_only_when_told() {
    let mut engine = Conversation::start();
    for (go, release) in [("go infinite depth 1", "stop"), ("go ponder depth 1", "ponderhit"), ("go", "stop")]
    {
        let before = engine.ask(&format!("stop\n{go}"), "info depth") + &engine.ask("isready", "readyok");
        assert!(best_moves(&before).is_empty());
        engine.ask(release, "bestmove");
    }
    engine.send("go infinite");
    assert_eq!(best_moves(&engine.end()).len(), 1);
}

#[test]
fn quit_ends_all_that_is_long() {
    let output = pipe("go depth 99\ngo perft 12\nbench\nquit\nisready\n");
    assert_eq!(best_moves(&output).len(), 1);
    assert_eq!(errors(&output), ["perft was stopped", "bench did not finish: it was stopped"]);
}

#[test]
fn every_go_gets_one_bestmove_and_every_isready_one_readyok() {
    let commands = [
        "go infinite",
        "go depth 3",
        "go movetime 3",
        "go ponder wtime 50 btime 50",
        "go wtime 0 btime -5",
        "go nodes 1",
        "stop",
        "stop",
        "ponderhit",
        "isready",
        "isready",
        "uci",
        "uai",
        "ucinewgame",
        "position startpos",
        "position fen x",
        "setoption name Threads value 3",
        "setoption name MultiPV value 2",
        "setoption name Hash value 2",
        "setoption name Hash value 64",
        "setoption name Clear Hash",
        "setoption name Rules value classroom",
        "setoption name Skill Level value 3",
        "d",
        "eval",
    ];
    for seed in 0..8 {
        let (mut random, mut engine) = (Xoshiro256PlusPlus::seed_from_u64(seed), Conversation::start());
        engine.send("setoption name Threads value 4");
        let script: Vec<&str> = (0..150).map(|_| *commands.choose(&mut random).unwrap()).collect();
        for line in &script {
            engine.send(line);
            std::thread::sleep(std::time::Duration::from_micros(random.random_range(0..3u64).pow(11)));
        }
        let (script, output) = (script.join("\n"), engine.end());
        assert_eq!(best_moves(&output).len(), starting(&script, "go").len());
        assert_eq!(starting(&output, "readyok").len(), starting(&script, "isready").len());
    }
}

#[test]
fn a_bad_option_is_named_and_the_engine_plays_on() {
    let output = pipe(
        "setoption name hash value 0\nsetoption name Ponder value yes\nsetoption name Colour\ngo depth 1\n",
    );
    let expected = [
        "cannot set Hash: \"0\" is not a whole number from 1 to 1048576",
        "cannot set Ponder: \"yes\" is not true or false",
        "chess has no option \"Colour\"",
    ];
    assert_eq!((errors(&output), best_moves(&output).len()), (expected.to_vec(), 1));
}

#[test]
fn a_wrong_or_damaged_network_is_refused_and_the_old_one_kept() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "datagen --material --positions 2000 --nodes 20 --seed 1 --threads 1 --out games");
    run(folder.path(), "train games --epochs 1 --width 32 --out 'my net'");
    fs::write(folder.path().join("cut"), &fs::read(CHESS_NET).unwrap()[..999]).unwrap();
    let own = |name| folder.path().join(name).display().to_string();
    let paths = [own("my net"), own("cut"), own("games"), ATAXX_NET.to_owned(), "<empty>".to_owned()];
    let loads = paths.map(|path| format!("setoption name EvalFile value {path}\neval\n")).concat();
    let output = pipe(format!("position fen 4k3/8/8/8/8/8/8/Q3K3\neval\n{loads}"));

    let causes: Vec<_> =
        errors(&output).into_iter().map(|error| error.rsplit(": ").next().unwrap()).collect();
    assert_eq!(
        causes,
        ["the checksum does not match", "it is not an Ambidex network", "it is for Ataxx, not chess"]
    );
    let scores = starting(&output, "Evaluation: ");
    assert_eq!(scores, [0, 1, 1, 1, 1, 0].map(|index| scores[index]));
    assert_ne!(scores[0], scores[1]);
}

#[test]
fn missing_and_damaged_tablebases_are_reported_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KQvK.rtbw"), [7; 80]).unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), [7; 3]).unwrap();
    let folders = std::env::join_paths([&folder.path().join("nowhere"), folder.path()]).unwrap();
    let searches = "position fen 4k3/8/8/8/8/8/8/Q3K3\ngo depth 3\ngo depth 3\nposition fen 4k3/8/8/8/8/8/P7/4K3\ngo depth 3\n";
    let output = pipe(format!("setoption name SyzygyPath value {}\n{searches}", folders.display()));
    let faults = errors(&output);
    assert!(
        faults.len() == 4
            && faults
                .iter()
                .zip(["nowhere", "KRvK", "KQvK", "KPvK"])
                .all(|(fault, name)| fault.contains(name)),
        "{output}"
    );
    assert!(
        faults[1..3].iter().all(|fault| fault.ends_with(".rtbw is damaged; download it again")),
        "{output}"
    );
    assert!(best_moves(&output).len() == 3 && !best_moves(&output).contains(&"0000"));
}

#[test]
fn the_book_is_played_from_only_when_asked_and_not_in_analysis() {
    let book = tempfile::NamedTempFile::new().unwrap();
    // The starting position, with the move h2h4.
    fs::write(&book, 0x463B_9618_1691_FC9C_03DF_0001_0000_0000u128.to_be_bytes()).unwrap();
    let searches = "go depth 2\nsetoption name OwnBook value true\ngo depth 2\ngo depth 2 searchmoves a2a3\n";
    let output = pipe(format!("setoption name BookFile value {}\n{searches}", book.path().display()));
    assert_eq!(
        (starting(&output, "info string book move").len(), &best_moves(&output)[1..]),
        (1, &["h2h4", "a2a3"][..])
    );
}

#[test]
fn wdl_sums_to_a_thousand_and_follows_the_score() {
    let output =
        pipe("setoption name UCI_ShowWDL value true\nposition fen 4k3/pp6/8/8/8/8/PP6/RR2K3 b\ngo depth 5\n");
    let shares: Vec<u32> =
        last_value(&output, "wdl")[..3].iter().map(|share| share.parse().unwrap()).collect();
    assert!(shares.iter().sum::<u32>() == 1000 && shares[2] > 900, "{shares:?}");
}

#[test]
fn the_log_goes_to_stderr_and_to_a_file_and_never_to_stdout() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let script = format!("setoption name Debug Log File value {}\ngo wtime 100\n", log.path().display());
    let finished = finish(assert_cmd::Command::new(AMBIDEX).env("RUST_LOG", "debug").write_stdin(script));
    assert!(finished.stderr.contains("> go wtime 100"));
    for text in [finished.stderr, fs::read_to_string(&log).unwrap()] {
        assert!(text.contains("time: soft limit") && text.contains("< bestmove"), "{text}");
    }
    assert!(
        finished.stdout.lines().all(|line| line.starts_with("info depth") || line.starts_with("bestmove"))
    );
}

#[test]
fn genfens_gives_as_many_different_openings_as_asked_and_the_same_again() {
    let openings = |seed| run(Path::new("."), &format!("'genfens 5 seed {seed} book None' quit")).stdout;
    let output = openings(u64::MAX);
    assert_eq!(
        starting(&output, "info string genfens ").into_iter().collect::<std::collections::HashSet<_>>().len(),
        5
    );
    assert!(output == openings(u64::MAX) && output != openings(1));
}
