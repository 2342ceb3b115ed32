//! For each parser, a function that takes any bytes and panics if they show a fault.
//!
//! `scripts/fuzz` lets libFuzzer choose the bytes, and the tests here garble the files in `tests/seeds`.

mod binary;
#[cfg(test)]
mod tests;
mod text;

use crate::engine::with_game;
use crate::game::{GameKind, Rules, Variant};

pub const TARGETS: [&str; 10] =
    ["commands", "fen", "moves", "epd", "pgn", "match", "network", "data", "checkpoint", "book"];

/// The first byte picks the game and its rules: `0` is standard chess, and `1` standard Ataxx.
///
/// Returns `false` if the bytes of a binary format were refused before they could be put to use.
pub fn run(target: &str, input: &[u8]) -> bool {
    let Some((&choice, bytes)) = input.split_first() else { return false };
    let game = if choice & 1 == 0 { GameKind::Chess } else { GameKind::Ataxx };
    let rules = if choice & 2 == 0 { Rules::Standard } else { Rules::Classroom };
    let (variant, text) = (Variant { rules, chess960: choice & 4 != 0 }, &*String::from_utf8_lossy(bytes));
    with_game!(game, |G| match target {
        "commands" => text::commands(game, text, variant),
        "fen" => text::fen::<G>(text, variant),
        "moves" => text::moves::<G>(text, variant),
        "epd" => text::epd::<G>(bytes, variant),
        "pgn" => {
            text::pgn::<G>(bytes, variant);
            binary::scored_games::<G>(bytes);
        }
        "match" => text::match_file(bytes),
        "network" => return binary::network::<G>(bytes),
        "data" => return binary::data::<G>(bytes),
        "checkpoint" => return binary::checkpoint::<G>(bytes),
        "book" => return binary::book(bytes),
        _ => panic!("{target} is none of {TARGETS:?}"),
    });
    true
}
