//! The public interface. It wraps the rules and the search, so that those stay free to change.

mod board;
mod diagram;
mod engine;
mod game;
mod moves;
mod pgn;
mod refusal;
#[cfg(test)]
mod tests;
mod typing;

pub use board::Board;
pub use diagram::{Lettering, Occupant, diagram};
pub(crate) use engine::Control;
pub use engine::{Analysis, Engine, Limit, Score, SearchError};
pub use game::Game;
pub use moves::Move;
pub use refusal::{BlockError, Refusal};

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
