//! Files that releases wrote, which every later one must open. Each release has a folder of samples, which never change.

mod v1;
mod v2;

use std::fs;
use std::path::Path;

use miniz_oxide::inflate::decompress_to_vec_zlib;
use tempfile::TempDir;

use crate::common::{AMBIDEX, command, finish, pipe, run};

/// The large samples are kept as `.zlib`, and the copy has them unpacked.
fn copy_of(samples: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    unpack(samples.as_ref(), folder.path());
    folder
}

fn unpack(source: &Path, target: &Path) {
    if source.is_dir() {
        fs::create_dir_all(target).unwrap();
        for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
            unpack(&entry.path(), &target.join(entry.file_name()));
        }
    } else if source.extension().is_some_and(|extension| extension == "zlib") {
        let unpacked = decompress_to_vec_zlib(&fs::read(source).unwrap()).unwrap();
        fs::write(target.with_extension(""), unpacked).unwrap();
    } else {
        fs::copy(source, target).unwrap();
    }
}

/// What `eval` says with a network.
fn evaluation((protocol, fen): (&str, &str), network: &Path) -> String {
    let output = pipe(format!(
        "{protocol}\nsetoption name EvalFile value {}\nposition fen {fen}\neval\n",
        network.display()
    ));
    output.split_once("(network ").unwrap().1.to_owned()
}

fn assert_saved_game_ends_at(samples: &str, game: &str, fen: &str) {
    let mut play = assert_cmd::Command::from(command(samples.as_ref(), &format!("play {game}")));
    let output = finish(play.write_stdin(format!("load {game}-game.pgn\nfen\n"))).stdout;
    assert!(output.lines().any(|line| line == fen), "{output}");
}

fn assert_data_holds(samples: &str, game: &str, name: &str, positions: &str) {
    let datagen = format!("datagen --game {game} --out {name} --positions 1 --nodes 1");
    let log = run(copy_of(samples).path(), &datagen).stderr;
    assert!(log.contains(&format!("holds {positions} positions")), "{log}");
}

fn assert_match_resumes_with_one_game(samples: &str, name: &str, settings: &str) {
    let folder = copy_of(samples);
    let mut resume = command(folder.path(), &format!("match {settings} --pgn {name} --resume"));
    resume.env("PATH", Path::new(AMBIDEX).parent().unwrap());
    let finished = finish(&mut resume.into());
    assert_eq!(finished.status, Some(0), "{}", finished.stderr);
    let [before, after] =
        [Path::new(samples), folder.path()].map(|folder| fs::read_to_string(folder.join(name)).unwrap());
    assert_eq!(after.strip_prefix(&before).unwrap().matches("[Event ").count(), 1);
}

/// What the log of `train` gives for an epoch, if it ran.
fn training_loss(log: &str, epoch: u32) -> Option<f64> {
    let (_, rest) = log.split_once(&format!("epoch {epoch}: training loss "))?;
    rest[..8].parse().ok()
}
