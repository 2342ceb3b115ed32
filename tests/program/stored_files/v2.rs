//! What the second release added: chess scheme 4, Ataxx scheme 5, checkpoints of version 2, the folder of `learn`, the terms of
//! a match, and games with Chess960 or classroom rules. `tests/browser` has the board's store, and `learn::spsa` the tuning files.

use std::fs;

use super::{assert_data_holds, assert_saved_game_ends_at, copy_of, evaluation, training_loss};
use crate::common::run;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v2");

#[test]
fn networks_give_the_same_scores() {
    let folder = copy_of(SAMPLES);
    for (name, protocol, fen, score) in [
        ("chess.net", "uci", "6k1/5pp1/8/3P3N/8/8/1b6/R3K3 w", "+82,"),
        ("chess.net", "uci", "r1bqk2r/pp2pp1p/2np1np1/8/2P1P3/2P5/P1N2PPP/R1BQKB1R b", "+23,"),
        ("chess.net", "uci", "2r3k1/1p3pP1/pP2pP2/P2pP3/2pP3b/2P2B2/6P1/R1R1RK2 w", "+832,"),
        ("ataxx.net", "uai", "x5o/1xo4/2-1-2/3o3/2-1-2/7/o5x x", "+44,"),
        ("ataxx.net", "uai", "x5o/7/7/4xxx/1oooxxx/1oooxxx/1ooxoxx o", "+28,"),
        ("ataxx.net", "uai", "1xxxxoo/xxxxxoo/xx1xxoo/ooooo1o/oooxooo/oo-oooo/oooooo1 x", "-38,"),
    ] {
        let evaluation = evaluation((protocol, fen), &folder.path().join(name));
        assert!(evaluation.starts_with(score), "{fen}: {evaluation}");
    }
}

#[test]
fn an_unfinished_checkpoint_goes_on_learning_from_where_it_stood() {
    let folder = copy_of(SAMPLES);
    // A run that began again would be back at the loss of its first epoch, 0.047 or 0.034.
    for (game, limit) in [("chess", 0.04), ("ataxx", 0.025)] {
        let log =
            run(folder.path(), &format!("train {game}.dat --out {game}-unfinished.net --resume")).stderr;
        let [first, second, last] = [1, 2, 3].map(|epoch| training_loss(&log, epoch));
        assert!(first.is_none() && second.is_some_and(|loss| loss < limit) && last.is_some(), "{log}");
    }
}

#[test]
fn training_data_with_a_classroom_game_is_read_whole() {
    assert_data_holds(SAMPLES, "ataxx", "classroom.dat", "1,303");
}

#[test]
fn learning_goes_on_with_the_next_generation() {
    let folder = copy_of(SAMPLES);
    let learn = "learn --game ataxx --folder learn --positions 400 --nodes 5 --test-games 2 --test-nodes 5";
    let log = run(folder.path(), learn).stderr;
    assert!(!log.contains("generation 1: training") && log.contains("generation 2: Elo"), "{log}");
    assert!(
        fs::read_to_string(folder.path().join("learn/learn.json")).unwrap().contains(r#""positions": 352"#)
    );
}

#[cfg(unix)]
#[test]
fn a_match_resumes_from_its_settings() {
    super::assert_match_resumes_with_one_game(SAMPLES, "match.pgn", "--settings match.toml --games 4");
}

#[test]
fn a_saved_game_loads_to_its_last_position() {
    assert_saved_game_ends_at(
        SAMPLES,
        "chess",
        "rk2nbqr/ppp1pppp/2npb3/8/8/2NPB3/PPP1PPPP/2KRNBQR b kq - 3 4",
    );
    assert_saved_game_ends_at(SAMPLES, "ataxx", "x6/4o2/2-1-2/1x5/2-1-2/1o5/o5x x 2 3");
}
