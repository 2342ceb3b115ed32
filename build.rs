//! Prepares what is built into the program: the chess network, and tables that would take too long to compute when it starts.

#[path = "src/precompute/mod.rs"]
mod precompute;

use std::path::PathBuf;
use std::{env, fs, io};

use precompute::magics;
use precompute::piece::Piece;
use precompute::solved_mates::{TRIANGLE, moves_to_mate};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    choose_chess_network()?;
    let (magics, attacks) = magics::for_bishops();
    fs::write(output("magics.rs"), magics)?;
    fs::write(output("bishops.bin"), attacks)?;
    fs::write(output("triangle.rs"), format!("{TRIANGLE:?}"))?;
    fs::write(output("rook.bin"), moves_to_mate(&[Piece::rook()]))?;
    fs::write(output("two_bishops.bin"), moves_to_mate(&[Piece::bishop(), Piece::bishop()]))?;
    fs::write(output("bishop_and_knight.bin"), moves_to_mate(&[Piece::bishop(), Piece::knight()]))
}

/// `AMBIDEX_CHESS_NET` builds another network in, as OpenBench asks.
fn choose_chess_network() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=AMBIDEX_CHESS_NET");
    let path = PathBuf::from(env::var_os("AMBIDEX_CHESS_NET").unwrap_or_else(|| "nets/chess.net".into()));
    println!("cargo::rerun-if-changed={}", path.display());
    let network =
        fs::read(&path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
    fs::write(output("chess.net"), network)
}

fn output(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join(name)
}
