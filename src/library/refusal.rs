use thiserror::Error;

use crate::game::{MoveError, Square};

/// A move that was refused. It prints as an explanation for the player.
///
/// ```
/// use ambidex::{Game, GameKind, MoveError, Rules};
///
/// let refusal = Game::new(GameKind::Ataxx, Rules::Standard).parse_move("g1 d4").unwrap_err();
/// assert_eq!(refusal.to_string(), "d4 is three squares from g1, and a jump goes two");
/// assert!(matches!(refusal.cause(), MoveError::Unreachable { .. }));
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{explanation}")]
pub struct Refusal {
    cause: MoveError,
    explanation: String,
}

impl Refusal {
    /// The kind of fault, for a program to act on. The wording of the explanation may change.
    pub fn cause(&self) -> &MoveError {
        &self.cause
    }

    pub(super) fn new(cause: MoveError, explanation: impl Into<String>) -> Refusal {
        Refusal { cause, explanation: explanation.into() }
    }

    pub(super) fn plain(cause: MoveError) -> Refusal {
        Refusal { explanation: cause.to_string(), cause }
    }
}

/// Why [`Game::block`](crate::Game::block) was refused.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockError {
    /// The game is chess.
    #[error("only Ataxx has blocks")]
    NotAtaxx,
    /// A move has been played.
    #[error("blocks can be set only before the first move")]
    Started,
    /// The square is not one of the 7×7.
    #[error("{0} is not on the board")]
    OffBoard(Square),
    /// A piece stands on this square, which is the one asked for or a mirror image of it.
    #[error("a piece stands on {0}")]
    Occupied(Square),
}
