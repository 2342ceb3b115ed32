//! What each game brings to the shared search: its node, its move ordering and its network.

pub mod ataxx;
pub mod chess;
mod node;
#[cfg(test)]
mod tests;

use crate::game::GameKind;
use crate::search::Searchable;
use crate::search::parameters::Parameter;

pub fn parameters(game: GameKind) -> &'static [Parameter] {
    with_game!(game, |G| G::PARAMETERS)
}

/// Evaluates the body with `$game` standing for the position type of a [`GameKind`](crate::game::GameKind).
macro_rules! with_game {
    ($kind:expr, |$game:ident| $body:expr) => {
        match $kind {
            $crate::game::GameKind::Chess => {
                type $game = $crate::chess::Position;
                $body
            }
            $crate::game::GameKind::Ataxx => {
                type $game = $crate::ataxx::Position;
                $body
            }
        }
    };
}

pub(crate) use with_game;
