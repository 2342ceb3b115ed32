//! The files of the first release.

use std::fs;

use super::{
    assert_data_holds, assert_match_resumes_with_one_game, assert_saved_game_ends_at, copy_of, evaluation,
    training_loss,
};
use crate::common::{pipe, run};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1");
const ATAXX: (&str, &str) = ("uai", "x5o/1xo4/2-1-2/3o3/2-1-2/7/o5x x");
const CHESS: (&str, &str) = ("uci", "6k1/5pp1/8/3P3N/8/8/1b6/R3K3 w");

#[test]
fn a_network_gives_the_same_score() {
    let output = pipe(format!(
        "setoption name EvalFile value {SAMPLES}/chess.net\nposition fen 4k3/8/8/8/8/8/8/Q3K3\neval\n"
    ));
    assert!(output.contains("(network -29, wdl 64 840 96)\n"), "{output}");
}

#[test]
fn an_ataxx_network_of_scheme_one_gives_the_same_score_and_still_plays_games_to_learn_from() {
    let folder = copy_of(SAMPLES);
    assert_eq!(evaluation(ATAXX, &folder.path().join("ataxx.net")), "-39, wdl 351 250 399)\n");
    let refused = run(folder.path(), "train ataxx.dat --from ataxx.net --out more.net");
    assert!(refused.status == Some(2) && refused.stderr.contains("no longer trained"), "{}", refused.stderr);
    let learn = "learn --game ataxx --from ataxx.net --folder run --positions 500 --nodes 5 --test-games 2 --test-nodes 5";
    assert!(run(folder.path(), learn).stderr.contains("generation 1: Elo"));
}

#[test]
fn networks_of_later_schemes_give_the_same_scores_and_a_move() {
    for (name, (protocol, fen), score) in [
        ("ataxx-2", ATAXX, "+33"),
        ("ataxx-3", ATAXX, "+108"),
        ("ataxx-4", ATAXX, "+33"),
        ("chess-2", CHESS, "+640"),
        ("chess-3", CHESS, "+904"),
    ] {
        let output = pipe(format!(
            "{protocol}\nsetoption name EvalFile value {SAMPLES}/{name}.net\nposition fen {fen}\neval\ngo depth 4\n"
        ));
        assert!(
            output.contains(&format!("(network {score},")) && output.contains("bestmove"),
            "{name}: {output}"
        );
    }
}

#[test]
fn a_chess_network_with_relations_gives_the_same_scores_on_unusual_boards() {
    let settings =
        format!("setoption name Rules value classroom\nsetoption name EvalFile value {SAMPLES}/chess-2.net");
    for (fen, score) in [
        ("r1bqk2r/pp2pp1p/2np1np1/8/2P1P3/2P5/P1N2PPP/R1BQKB1R b", "+96"),
        ("2r3k1/1p3pP1/pP2pP2/P2pP3/2pP3b/2P2B2/6P1/R1R1RK2 w", "+244"),
        ("8/1p4k1/8/6P1/p7/8/2P2K2/8 b", "+10"),
        ("1n1n2k1/2n5/8/3b1b2/2b5/8/3NNN2/B1B1BK2 w", "+347"),
        ("6k1/5ppp/8/8/QQQ5/QQQ5/QQQ4q/3K4 w", "-14"),
        ("k6k/8/8/3q4/8/2P5/8/K3K2K w", "-93"),
        ("k7/1r6/8/8/8/8/6P1/R7 b", "+418"),
    ] {
        let output = pipe(format!("{settings}\nposition fen {fen}\neval\n"));
        assert!(output.contains(&format!("(network {score},")), "{fen}: {output}");
    }
}

#[test]
fn a_saved_game_loads_to_its_last_position() {
    assert_saved_game_ends_at(
        SAMPLES,
        "chess",
        "r1bq1Nk1/pp3ppp/2n1pn2/2p5/8/5N2/PPPPBPPP/RNBQ1RK1 b - - 0 8",
    );
    assert_saved_game_ends_at(SAMPLES, "ataxx", "x6/4o2/2-1-2/1x5/2-1-2/1o5/o5x x 2 3");
}

#[test]
fn a_network_of_an_older_scheme_is_trained_on_from_its_own_scores() {
    let folder = copy_of(SAMPLES);
    for name in ["chess.net", "chess-2.net", "chess-3.net", "ataxx-4.net"] {
        let (game, position) = if name.starts_with("chess") { ("chess", CHESS) } else { ("ataxx", ATAXX) };
        let train = format!("train {game}.dat --from {name} --epochs 1 --rate 1e-9 --out new.net --force");
        assert_eq!(run(folder.path(), &train).status, Some(0));
        assert_eq!(
            evaluation(position, &folder.path().join("new.net")),
            evaluation(position, &folder.path().join(name))
        );
    }
}

#[test]
fn a_checkpoint_of_a_scheme_that_is_no_longer_trained_opens_as_its_network() {
    let folder = copy_of(SAMPLES);
    for (game, name, position, score) in
        [("chess", "chess.net", CHESS, "-24,"), ("ataxx", "ataxx-retired.net", ATAXX, "+3,")]
    {
        let (path, resume) = (folder.path().join(name), format!("train {game}.dat --out {name} --resume"));
        // A network that has been calibrated since stays as it is.
        let before = fs::read(&path).ok();
        assert_eq!(run(folder.path(), &resume).status, Some(0));
        assert!(before.is_none_or(|before| before == fs::read(&path).unwrap()));
        fs::remove_file(&path).unwrap();
        assert!(run(folder.path(), &resume).stderr.contains("no longer trained"));
        assert!(evaluation(position, &path).starts_with(score), "{name}");
    }
}

#[test]
fn training_data_is_read_whole() {
    assert_data_holds(SAMPLES, "chess", "chess.dat", "695");
    assert_data_holds(SAMPLES, "ataxx", "ataxx.dat", "349");
}

#[test]
fn an_unfinished_checkpoint_goes_on_learning_from_where_it_stood() {
    for (game, data) in [("chess", "chess.dat"), ("ataxx", "ataxx.dat ataxx.dat")] {
        let folder = copy_of(SAMPLES);
        let log = run(folder.path(), &format!("train {data} --out {game}-unfinished.net --resume")).stderr;
        let loss = |epoch| training_loss(&log, epoch);
        assert!(loss(1).is_none() && loss(2).is_some() && loss(40).unwrap() < 0.001, "{log}");
        // A chess run that began again would be above 0.045. The Ataxx sample was trained by another loss.
        assert!(game == "ataxx" || loss(2).unwrap() < 0.03, "{log}");
    }
}

#[test]
fn an_unfinished_checkpoint_keeps_its_weights() {
    let folder = copy_of(SAMPLES);
    for (game, position, score) in [("chess", CHESS, "+241,"), ("ataxx", ATAXX, "+21,")] {
        // With no epoch left to run, it writes the network as it stands.
        let path = folder.path().join(format!("{game}-unfinished.net.checkpoint"));
        let (mut bytes, epochs) = (fs::read(&path).unwrap(), br#""epochs":40"#);
        let place = bytes.windows(epochs.len()).position(|window| window == epochs).unwrap();
        bytes[place..][..epochs.len()].copy_from_slice(br#""epochs": 1"#);
        bytes.truncate(bytes.len() - 4);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        fs::write(&path, bytes).unwrap();
        run(folder.path(), &format!("train {game}.dat --out {game}-unfinished.net --resume"));
        assert!(evaluation(position, &path.with_extension("")).starts_with(score), "{game}");
    }
}

#[test]
fn a_match_resumes() {
    let timed = "--engine cmd=ambidex name=clock tc=40/0.4+0.005 option.Hash=2 \
                 --engine cmd=ambidex name=fixed movetime=3 nodes=3000 depth=6 \
                 --games 3 --resign 400,3 --draw 10,4,20 --max-moves 60 --seed 5";
    let by_depth = "--engine cmd=ambidex depth=1 --engine cmd=ambidex depth=3 --games 4 --resign 300,2";
    assert_match_resumes_with_one_game(SAMPLES, "match.pgn", by_depth);
    assert_match_resumes_with_one_game(SAMPLES, "timed-match.pgn", timed);
}
