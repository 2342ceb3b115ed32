//! The public interface, which the protocol, `play` and `analyse` use too. It wraps the rules and the search, so that
//! those stay free to change.

mod analysis;
mod board;
mod diagram;
mod engine;
mod game;
mod moves;
mod network;
mod pgn;
mod records;
mod refusal;
mod search;
#[cfg(test)]
mod tests;
mod typing;

pub use analysis::{Analysis, Bound, Evaluation, Line, Score, Wdl};
pub use board::Board;
pub use diagram::{Lettering, Occupant, diagram};
pub use engine::Engine;
pub use game::Game;
pub use moves::Move;
pub use network::Network;
pub use pgn::Pgn;
pub use refusal::{BlockError, Refusal};
pub use search::{Control, Limit, Search, SearchError};

/// Evaluates the body with `$history` bound to the history of whichever game is in `$inner`.
macro_rules! with_history {
    ($inner:expr, |$history:ident| $body:expr) => {
        match $inner {
            $crate::library::game::Inner::Chess($history) => $body,
            $crate::library::game::Inner::Ataxx($history) => $body,
        }
    };
}

use with_history;
