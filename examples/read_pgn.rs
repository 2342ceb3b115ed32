//! Lists the games of a PGN file on standard input, each with its last position.
//!
//! `cargo run --example read_pgn < games.pgn`

use std::io::{self, Write};

use ambidex::Pgn;

fn main() -> io::Result<()> {
    for read in Pgn::read(io::stdin()) {
        match read {
            Ok(pgn) => {
                let [white, black] = ["White", "Black"].map(|tag| pgn.tag(tag).unwrap_or("?"));
                writeln!(io::stdout(), "{white:?} - {black:?}  {}  {}", pgn.result(), pgn.game().fen())?;
            }
            Err(error) => writeln!(io::stderr(), "skipped a game: {error}")?,
        }
    }
    Ok(())
}
