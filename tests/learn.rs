//! `datagen`, `train` and `calibrate`, through the real program.

mod common;

use std::fs;

use common::{command, run, wait_until};

const DATAGEN: &str = "datagen --game ataxx --material --nodes 30 --seed 1 --out games";

#[test]
fn a_killed_datagen_keeps_its_games_and_a_rerun_adds_others() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, games) = (folder.path(), folder.path().join("games"));
    let mut first = command(folder, DATAGEN).spawn().unwrap();
    wait_until(|| fs::metadata(&games).is_ok_and(|file| file.len() > 5000));
    let second = run(folder, DATAGEN);
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.stderr.contains("another process is writing to it"), "{}", second.stderr);

    let before = fs::read(&games).unwrap();
    assert_eq!(run(folder, &format!("{DATAGEN} --positions 1 --threads 1")).status, Some(0));
    let after = fs::read(&games).unwrap();
    let added = after.strip_prefix(&before[..]).unwrap();
    assert!(!added.is_empty() && !before.windows(added.len()).any(|earlier| earlier == added));
    assert!(run(folder, "datagen --game chess --out games").stderr.contains("it is for Ataxx, not chess"));
}

#[test]
fn a_killed_training_resumes_to_the_same_network() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, &format!("{DATAGEN} --positions 3k --threads 1"));
    let train =
        |rest: &str| format!("train games games --width 32 --epochs 6 --batch 512 --threads 2 {rest}");
    let unbroken = run(folder, &train("--out whole"));
    assert!(unbroken.stderr.contains("epoch 6: training loss"), "{}", unbroken.stderr);
    assert!(fs::read_to_string(folder.join("whole.svg")).unwrap().contains("validation"));

    let mut broken = command(folder, &train("--out broken")).spawn().unwrap();
    wait_until(|| folder.join("broken.checkpoint").exists());
    broken.kill().unwrap();
    broken.wait().unwrap();
    assert!(run(folder, &train("--out broken")).stderr.contains("broken exists"));
    assert!(run(folder, &train("--out broken --resume --seed 2")).stderr.contains("other settings"));
    assert_eq!(run(folder, &train("--out broken --resume")).status, Some(0));
    assert!(fs::read(folder.join("broken")).unwrap() == fs::read(folder.join("whole")).unwrap());

    let check = || run(folder, "calibrate games --net whole --check").stdout;
    let (unfitted, fitted) = (check(), run(folder, "calibrate games --net whole").stdout);
    assert!(fitted != unfitted && fitted == check(), "{fitted}");
}
