//! Files that earlier releases wrote, which every later one must open. The samples never change.

mod common;

use std::path::Path;
use std::{env, fs};

use common::{AMBIDEX, command, finish, pipe, run};
use tempfile::TempDir;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1");
const ATAXX: (&str, &str) = ("uai", "x5o/1xo4/2-1-2/3o3/2-1-2/7/o5x x");
const CHESS: (&str, &str) = ("uci", "6k1/5pp1/8/3P3N/8/8/1b6/R3K3 w");

fn copy_of_samples() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(SAMPLES).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

#[test]
fn a_network_gives_the_same_score() {
    let output = pipe(format!(
        "setoption name EvalFile value {SAMPLES}/chess.net\nposition fen 4k3/8/8/8/8/8/8/Q3K3\neval\n"
    ));
    assert!(output.ends_with("(network -29, wdl 64 840 96)\n"), "{output}");
}

#[test]
fn an_ataxx_network_of_scheme_one_gives_the_same_score_and_can_be_trained_on() {
    let score = |path: &Path| {
        let position = "position fen x5o/1xo4/2-1-2/3o3/2-1-2/7/o5x x";
        pipe(format!("uai\nsetoption name EvalFile value {}\n{position}\neval\n", path.display()))
    };
    let folder = copy_of_samples();
    assert!(score(&folder.path().join("ataxx.net")).ends_with("(network -39, wdl 351 250 399)\n"));

    let train = "train ataxx.dat ataxx.dat --from ataxx.net --width 32 --epochs 1 --rate 1e-9 --out more.net";
    assert_eq!(run(folder.path(), train).status, Some(0));
    assert_eq!(score(&folder.path().join("more.net")), score(&folder.path().join("ataxx.net")));
    // The length that the first release gave such a checkpoint, without its header.
    assert_eq!(fs::read(folder.path().join("more.net.checkpoint")).unwrap().len() / 384, 9739);
    assert_eq!(run(folder.path(), &format!("{train} --resume")).status, Some(0));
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
    for (game, fen) in [
        ("chess", "r1bq1Nk1/pp3ppp/2n1pn2/2p5/8/5N2/PPPPBPPP/RNBQ1RK1 b - - 0 8"),
        ("ataxx", "x6/4o2/2-1-2/1x5/2-1-2/1o5/o5x x 2 3"),
    ] {
        let mut play = assert_cmd::Command::from(command(SAMPLES.as_ref(), &format!("play {game}")));
        let output = finish(play.write_stdin(format!("load {game}-game.pgn\nfen\n"))).stdout;
        assert!(output.lines().any(|line| line == fen), "{output}");
    }
}

#[test]
fn an_upgraded_network_keeps_its_scores_within_rounding_and_one_too_old_is_refused() {
    let folder = copy_of_samples();
    let upgrade = |game: &str, name: &str| {
        let settings = "--upgrade --width 32 --epochs 1 --rate 1e-9 --out new.net --force";
        run(folder.path(), &format!("train {game}.dat {game}.dat --from {name}.net {settings}"))
    };
    let score = |(protocol, fen), name: &str| {
        let path = folder.path().join(name).with_extension("net");
        let output = pipe(format!(
            "{protocol}\nsetoption name EvalFile value {}\nposition fen {fen}\neval\n",
            path.display()
        ));
        output.split("(network ").nth(1).unwrap().split(',').next().unwrap().parse::<i32>().unwrap()
    };
    for (game, name, position, scheme, rounding) in [
        ("chess", "chess", CHESS, 3, 0),
        ("chess", "chess-2", CHESS, 3, 0),
        ("ataxx", "ataxx-3", ATAXX, 4, 20),
    ] {
        assert_eq!(upgrade(game, name).status, Some(0));
        assert_eq!(fs::read(folder.path().join("new.net")).unwrap()[11], scheme);
        assert!((score(position, "new") - score(position, name)).abs() <= rounding, "{name}");
    }
    let refused = upgrade("ataxx", "ataxx-2");
    assert!(
        refused.status == Some(2) && refused.stderr.contains("scheme 2 is too unlike"),
        "{}",
        refused.stderr
    );
}

#[test]
fn training_data_is_read_whole() {
    let folder = copy_of_samples();
    for (game, positions) in [("chess", 695), ("ataxx", 349)] {
        let finished =
            run(folder.path(), &format!("datagen --game {game} --out {game}.dat --positions 1 --nodes 1"));
        assert!(finished.stderr.contains(&format!("holds {positions} positions")), "{}", finished.stderr);
    }
}

#[test]
fn an_unfinished_checkpoint_goes_on_learning_from_where_it_stood() {
    let settings = "--width 32 --epochs 40 --batch 64 --hindsight 0.5 --resume";
    // A run that began again would have a training loss above 0.045 in its first epoch.
    for (game, data) in [("chess", "chess.dat"), ("ataxx", "ataxx.dat ataxx.dat")] {
        let folder = copy_of_samples();
        let log = run(folder.path(), &format!("train {data} --out {game}-unfinished.net {settings}")).stderr;
        let loss = |epoch: u32| {
            let (_, rest) = log.split_once(&format!("epoch {epoch}: training loss "))?;
            rest[..8].parse::<f64>().ok()
        };
        assert!(loss(1).is_none() && loss(2).unwrap() < 0.03 && loss(40).unwrap() < 0.001, "{log}");
    }
}

#[test]
fn a_match_resumes() {
    let timed = "--engine cmd=ambidex name=clock tc=40/0.4+0.005 option.Hash=2 \
                 --engine cmd=ambidex name=fixed movetime=3 nodes=3000 depth=6 \
                 --games 3 --resign 400,3 --draw 10,4,20 --max-moves 60 --seed 5";
    let by_depth = "--engine cmd=ambidex depth=1 --engine cmd=ambidex depth=3 --games 4 --resign 300,2";
    for (name, settings) in [("match.pgn", by_depth), ("timed-match.pgn", timed)] {
        let folder = copy_of_samples();
        let mut resume = command(folder.path(), &format!("match {settings} --pgn {name} --resume"));
        resume.env("PATH", Path::new(AMBIDEX).parent().unwrap());
        assert_eq!(finish(&mut resume.into()).status, Some(0));
        let [before, after] =
            [Path::new(SAMPLES), folder.path()].map(|folder| fs::read_to_string(folder.join(name)).unwrap());
        assert_eq!(after.strip_prefix(&before).unwrap().matches("[Event ").count(), 1);
    }
}
