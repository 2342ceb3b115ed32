//! How the protocols differ.

use crate::game::{Game, GameKind, History, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Uai,
    /// Ataxx as Fairy-Stockfish plays it: over UCI, with pawns for stones, and White first.
    Fairy,
}

impl Protocol {
    pub fn usual(game: GameKind) -> Protocol {
        match game {
            GameKind::Chess => Protocol::Uci,
            GameKind::Ataxx => Protocol::Uai,
        }
    }

    pub fn greeting(self) -> &'static str {
        if self == Protocol::Uai { "uai" } else { "uci" }
    }

    /// The sides whose clocks are `wtime` and `btime`.
    pub fn white_then_black(self, game: GameKind) -> [Side; 2] {
        if self == Protocol::Fairy { Side::BOTH } else { game.white_then_black() }
    }

    /// The `position` command. `moves` are those of `game`, each with a space before it.
    pub fn position<G: Game>(self, game: &History<G>, moves: &str) -> String {
        let start = game.start();
        let moves = if moves.is_empty() { String::new() } else { format!(" moves{moves}") };
        match (G::KIND, self) {
            (GameKind::Chess, _) if *start == G::start(start.variant()) => {
                format!("position startpos{moves}")
            }
            (GameKind::Chess, _) => format!("position fen {}{moves}", start.fen()),
            (GameKind::Ataxx, Protocol::Fairy) => {
                format!("position fen {}", fairy_fen(&game.current().fen()))
            }
            // The past does not matter in Ataxx, and not every engine reads a list of moves.
            (GameKind::Ataxx, _) => format!("position fen {}", game.current().fen()),
        }
    }

    /// An engine's move as the rules read it. Those of Ataxx have several spellings for a pass and an extend.
    pub fn respell(game: GameKind, text: &str) -> String {
        let lower = text.to_ascii_lowercase();
        match (game, lower.as_bytes()) {
            (GameKind::Chess, _) => text.to_owned(),
            (_, b"pass" | b"null") => "0000".to_owned(),
            (_, [file, rank, other @ ..]) if [*file, *rank] == other => "0000".to_owned(),
            (_, [_, b'@', _, _]) => lower[2..].to_owned(),
            _ => lower,
        }
    }
}

fn fairy_fen(fen: &str) -> String {
    let (board, rest) = fen.split_once(' ').unwrap_or_default();
    let (mover, counters) = rest.split_once(' ').unwrap_or_default();
    let board = board.replace('x', "P").replace('o', "p").replace('-', "*");
    format!("{board} {} - - {counters}", if mover == "x" { 'w' } else { 'b' })
}
