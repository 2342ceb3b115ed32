//! Prepares what is built into the program: the chess network, and the attacks of bishops.

#[path = "src/chess/magics.rs"]
mod magics;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    choose_chess_network()?;
    let (magics, attacks) = magics::for_bishops();
    fs::write(output("magics.rs"), magics)?;
    fs::write(output("bishops.bin"), attacks)
}

/// `AMBIDEX_CHESS_NET` builds another network in, as OpenBench asks.
fn choose_chess_network() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=AMBIDEX_CHESS_NET");
    let path = PathBuf::from(env::var_os("AMBIDEX_CHESS_NET").unwrap_or_else(|| "nets/chess.net".into()));
    println!("cargo::rerun-if-changed={}", path.display());
    let named = |cause: String| io::Error::other(format!("{}: {cause}", path.display()));
    let network = fs::read(&path).map_err(|error| named(error.to_string()))?;
    check_chess_network(&network).map_err(|cause| named(cause.into()))?;
    fs::write(output("chess.net"), network)
}

/// The program could only stop at its first search otherwise. `docs/formats.md` has the layout.
fn check_chess_network(file: &[u8]) -> Result<(), &'static str> {
    let Some((body, checksum)) = file.split_last_chunk().filter(|(body, _)| body.starts_with(b"AMBX-NET"))
    else {
        return Err("it is not an Ambidex network");
    };
    match body[8..] {
        _ if crc32fast::hash(body) != u32::from_le_bytes(*checksum) => Err("it is damaged"),
        [1, 0, b'c', 1..=4, ..] => Ok(()),
        [1, 0, b'a', ..] => Err("it is for Ataxx, not chess"),
        _ => Err("it is from a later Ambidex"),
    }
}

fn output(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join(name)
}
