//! `learn`, `datagen`, `train` and `calibrate`, through the real program.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::common::{AMBIDEX, command, pipe, run, wait_until};
use tempfile::TempDir;

const DATAGEN: &str = "datagen --game ataxx --material --nodes 30 --seed 1 --out games";
const TRAIN: &str = "train games --width 32 --epochs 6 --batch 512 --threads 2";

fn folder_with_games() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), &format!("{DATAGEN} --positions 6k --threads 1"));
    folder
}

/// Returns what it has told the user.
fn succeed(folder: &Path, arguments: &str) -> String {
    let finished = run(folder, arguments);
    assert_eq!(finished.status, Some(0), "{arguments}: {}", finished.stderr);
    finished.stderr
}

/// The name and the contents of each file.
fn files_in(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap_or_default())
    };
    let mut files = Vec::from_iter(entries.map(read));
    files.sort();
    files
}

fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let (before, finished) = (files_in(folder), run(folder, arguments));
    assert!(
        finished.status == Some(2) && finished.stderr.contains(cause),
        "{arguments}: {}",
        finished.stderr
    );
    assert!(!finished.stderr.contains("epoch 1") && files_in(folder) == before, "{arguments}");
}

/// Starts a command, does something once it has come so far, and kills it.
fn kill_when(folder: &Path, arguments: &str, has_come_so_far: impl Fn() -> bool, meanwhile: impl Fn()) {
    let mut child = command(folder, arguments).stderr(Stdio::null()).spawn().unwrap();
    wait_until(has_come_so_far);
    meanwhile();
    child.kill().unwrap();
    child.wait().unwrap();
}

fn is_longer(path: &Path, bytes: u64) -> bool {
    path.metadata().is_ok_and(|file| file.len() > bytes)
}

#[test]
fn a_killed_datagen_keeps_its_games_and_a_rerun_adds_others() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, games) = (folder.path(), folder.path().join("games"));
    let second = || assert!(run(folder, DATAGEN).stderr.contains("another process is writing to it"));
    kill_when(folder, DATAGEN, || is_longer(&games, 5000), second);

    let before = fs::read(&games).unwrap();
    succeed(folder, &format!("{DATAGEN} --positions 1 --threads 1"));
    let after = fs::read(&games).unwrap();
    let added = after.strip_prefix(&before[..]).unwrap();
    assert!(!added.is_empty() && !before.windows(added.len()).any(|earlier| earlier == added));
    assert_refused(folder, "datagen --game chess --out games", "it is for Ataxx, not chess");
}

#[test]
fn a_killed_training_resumes_to_the_same_network_with_the_recipe_of_its_checkpoint() {
    let folder = folder_with_games();
    let (folder, read) = (folder.path(), |name: &str| fs::read(folder.path().join(name)).unwrap());
    assert!(succeed(folder, &format!("{TRAIN} --out whole")).contains("epoch 6: training loss"));
    assert!(String::from_utf8(read("whole.svg")).unwrap().contains("validation"));

    kill_when(folder, &format!("{TRAIN} --out broken"), || folder.join("broken.checkpoint").exists(), || {});
    assert!(run(folder, &format!("{TRAIN} --out broken")).stderr.contains("broken: it exists"));
    succeed(folder, "train games --out broken --resume --threads 2");
    assert!(read("broken") == read("whole"));

    fs::remove_file(folder.join("broken")).unwrap();
    assert!(!succeed(folder, "train games --out broken --resume").contains("epoch"));
    assert!(read("broken") == read("whole"));
}

#[test]
fn a_run_resumes_only_with_its_own_recipe_games_and_start() {
    let folder = folder_with_games();
    let folder = folder.path();
    succeed(folder, "datagen --game ataxx --material --nodes 30 --seed 2 --out others --positions 300");
    succeed(folder, "train games --width 32 --epochs 1 --out first");
    succeed(folder, "train games --from first --epochs 1 --rate 0.01 --batch 512 --out second");
    succeed(folder, "train games --from first --out second --resume");
    for (arguments, cause) in [
        ("games --out second --seed 2", "it was made with --seed 1"),
        ("others --out second", "it was made with other games"),
        ("games others --out second", "it was made with other games"),
        ("games --out first --from second", "it started from random weights"),
        ("games --out third", "cannot resume from third.checkpoint"),
    ] {
        assert_refused(folder, &format!("train {arguments} --resume"), cause);
    }
    fs::copy(folder.join("second"), folder.join("first")).unwrap();
    assert_refused(
        folder,
        "train games --from first --out second --resume",
        "it started from another network",
    );
}

#[test]
fn training_refuses_an_output_that_would_cost_games_or_time() {
    let folder = folder_with_games();
    let folder = folder.path();
    fs::hard_link(folder.join("games"), folder.join("linked.svg")).unwrap();
    fs::copy(folder.join("games"), folder.join("others")).unwrap();
    fs::create_dir(folder.join("folder")).unwrap();
    for (out, cause) in [
        ("games", "games holds games"),
        ("./others", "others holds games"),
        ("linked", "linked.svg holds games"),
        ("folder", "folder: it is a folder"),
        ("missing/net", "cannot write missing/net"),
    ] {
        assert_refused(folder, &format!("{TRAIN} --force --out {out}"), cause);
    }
    let endless = "train games --width 32 --epochs 100000 --threads 1 --force --out net";
    let others = || {
        for second in [endless, "calibrate games --net net"] {
            assert!(run(folder, second).stderr.contains("another process is writing to it"), "{second}");
        }
    };
    kill_when(folder, endless, || folder.join("net").exists(), others);
}

#[test]
fn calibration_needs_enough_games_and_outlasts_a_resumed_run() {
    let folder = folder_with_games();
    let folder = folder.path();
    succeed(folder, &format!("{TRAIN} --out net"));
    assert_refused(
        folder,
        &format!("calibrate {} --net net", "games ".repeat(30)),
        "it takes 1000 different finished games",
    );

    succeed(folder, "datagen --game ataxx --net net --nodes 1 --positions 200k --out own");
    let check = || run(folder, "calibrate own --net net --check").stdout;
    let (unfitted, fitted) = (check(), run(folder, "calibrate own --net net").stdout);
    assert!(fitted != unfitted && fitted == check(), "{fitted}");
    succeed(folder, "train games --out net --resume");
    assert_eq!(check(), fitted);

    succeed(folder, "calibrate own --net net --out copy");
    assert_eq!(fs::read(folder.join("copy")).unwrap(), fs::read(folder.join("net")).unwrap());
    assert_refused(folder, "calibrate own --net net --out copy", "--force");
    assert_refused(folder, "calibrate own --out games --force", "holds games");
}

#[test]
fn a_check_of_pgn_sees_the_chances_that_the_engine_showed() {
    let folder = tempfile::tempdir().unwrap();
    // A score of +1.00 is an even chance of winning, at any stage.
    let pgn =
        "1. e4 {+1.00/9} 1-0\n\n[FEN \"4k3/3pp3/8/8/8/8/3PP3/R3K3 w - - 0 60\"]\n\n60. e4 {+1.00/9} 1-0\n";
    fs::write(folder.path().join("games.pgn"), pgn).unwrap();
    let table = run(folder.path(), "calibrate games.pgn --check").stdout;
    let wins = table.lines().filter(|line| line.starts_with("win"));
    let predicted =
        Vec::from_iter(wins.map(|line| line.split_whitespace().nth(2).unwrap().parse::<f64>().unwrap()));
    assert!(!predicted.is_empty() && predicted.iter().all(|chance| (chance - 50.0).abs() < 2.0), "{table}");

    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/nets/chess.net"), folder.path().join("net")).unwrap();
    assert_refused(folder.path(), "calibrate games.pgn --net net", "give --out");
}

#[test]
fn the_games_of_a_match_are_training_data() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for game in ["chess", "ataxx"] {
        let engines = format!("--engine 'cmd={AMBIDEX}' nodes=300 --engine 'cmd={AMBIDEX}' nodes=400");
        succeed(folder, &format!("match --game {game} {engines} --games 20 --resign 400,2 --pgn {game}.pgn"));
        let pgn = fs::read_to_string(folder.join(game).with_extension("pgn")).unwrap();
        let moves = pgn.matches("s}").count();
        let network = format!("{}/nets/{game}.net", env!("CARGO_MANIFEST_DIR"));
        let log = succeed(
            folder,
            &format!("train {game}.pgn --from '{network}' --epochs 1 --rate 1e-9 --hindsight 0 --out {game}"),
        );
        assert!(log.replace(',', "").starts_with(&format!("{moves} positions")), "{moves}: {log}");
        // Scores on another scale or for the wrong side would be far from the network's own.
        let loss: f64 = log.split_once("training loss ").unwrap().1[..8].parse().unwrap();
        assert!(loss < 0.015, "{log}");
        assert!(run(folder, &format!("calibrate {game}.pgn --check")).stdout.contains("largest error"));
        assert_refused(folder, &format!("train {game}.pgn --out {game}.pgn --force"), "holds games");
    }
    fs::write(folder.join("plain.pgn"), "1. e4 e5 1-0\n").unwrap();
    assert_refused(folder, "train plain.pgn --out net", "no move has a score");
    assert_refused(folder, "train chess.pgn ataxx.pgn --out net", "not chess");
}

const LEARN: &str =
    "learn --game ataxx --folder run --material --nodes 20 --test-nodes 50 --width 32 --seed 1";

fn generations(folder: &Path) -> Vec<serde_json::Value> {
    let state: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.join("run/learn.json")).unwrap()).unwrap();
    state["generations"].as_array().unwrap().clone()
}

#[test]
fn learning_that_is_killed_at_every_step_goes_on_and_gains() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), |name: &str| folder.path().join("run").join(name));
    let learn = format!("{LEARN} --generation 150k --positions 170k --test-games 1100");
    let mut kept = Vec::new();
    for (name, bytes) in [
        ("0.net", 0),
        ("1.dat", 50_000),
        ("1-draft.net.checkpoint", 0),
        ("1.net", 0),
        ("1-test.dat", 50_000),
        ("2.dat", 0),
    ] {
        kill_when(folder, &learn, || is_longer(&file(name), bytes), || {});
        if name.ends_with(".dat") || name == "1.net" {
            kept.push((name, fs::read(file(name)).unwrap()));
        }
    }
    let log = succeed(folder, &learn.replace("1100", "40"));
    assert!(log.contains("generation 2: Elo") && !log.contains("generation 1:"), "{log}");
    for (name, before) in kept {
        // The last game may have been cut, and a network ends in its checksum.
        assert!(
            fs::read(file(name)).unwrap().starts_with(&before[..before.len().saturating_sub(4000)]),
            "{name}"
        );
    }

    let generations = generations(folder);
    let pairs: Vec<u64> = serde_json::from_value(generations[0]["pairs"].clone()).unwrap();
    assert!(
        generations.len() == 2 && generations[0]["kept"] == true && pairs.iter().sum::<u64>() == 550,
        "{generations:?}"
    );
    let champion = if generations[1]["kept"] == true { "2.net" } else { "1.net" };
    assert!(fs::read(file("best.net")).unwrap() == fs::read(file(champion)).unwrap());
    assert!(
        file("1.net").metadata().unwrap().len() > file("0.net").metadata().unwrap().len(),
        "it is not calibrated"
    );
    assert!(fs::read_to_string(file("elo.svg")).unwrap().contains("Elo"));
    let script = format!("uai\nsetoption name EvalFile value {}\ngo depth 2\n", file("best.net").display());
    assert!(!pipe(script).contains("error"));
    assert!(!succeed(folder, &learn).contains("playing"));
}

#[test]
fn learning_stops_in_time_and_refuses_a_folder_that_is_not_its_own() {
    let folder = folder_with_games();
    let folder = folder.path();
    assert_refused(folder, "learn --game ataxx --folder .", "it holds games, but no learn.json");
    succeed(folder, &format!("{LEARN} --hours 0.0002"));
    assert!(generations(folder).is_empty());

    let network = format!("{}/nets/ataxx.net", env!("CARGO_MANIFEST_DIR"));
    for (arguments, cause) in [
        ("--game chess".to_owned(), "not chess"),
        ("--game ataxx --seed 2".to_owned(), "it was started with --seed 1"),
        (format!("--game ataxx --from '{network}'"), "it started from another network"),
    ] {
        assert_refused(&folder.join("run"), &format!("learn --folder . {arguments}"), cause);
    }
    let second = || assert!(run(folder, LEARN).stderr.contains("another process is writing to it"));
    let played = folder.join("run/1.dat").metadata().map_or(0, |file| file.len());
    kill_when(folder, LEARN, || is_longer(&folder.join("run/1.dat"), played + 1000), second);
}

#[test]
fn learning_goes_on_from_a_network_and_takes_in_games_from_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir_all(folder.join("run/imports")).unwrap();
    succeed(folder, "datagen --nodes 20 --positions 20k --out run/imports/more.dat");
    let log = succeed(
        folder,
        "learn --folder run --nodes 20 --positions 1k --test-games 4 --test-nodes 50 --width 128",
    );
    let trained: u32 = log
        .split_once(" positions, of which")
        .unwrap()
        .0
        .rsplit('\n')
        .next()
        .unwrap()
        .replace(',', "")
        .parse()
        .unwrap();
    assert!(trained >= 21_000 && generations(folder).len() == 1, "{log}");
    assert_eq!(fs::read(folder.join("run/1.net")).unwrap()[12], 128);
}
