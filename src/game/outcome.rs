use std::fmt;

use super::Side;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<Side>,
    /// The rule that ended the game.
    pub ending: Ending,
}

impl Outcome {
    pub(crate) const fn win(winner: Side, ending: Ending) -> Outcome {
        Outcome { winner: Some(winner), ending }
    }

    pub(crate) const fn draw(ending: Ending) -> Outcome {
        Outcome { winner: None, ending }
    }
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Chess: the side to move is in check and has no move.
    Checkmate,
    /// Chess: the side to move has no move.
    Stalemate,
    /// Chess: the position has occurred three times.
    Repetition,
    /// Chess: fifty moves each without a capture or a pawn move.
    FiftyMoves,
    /// Chess: neither side can ever mate.
    InsufficientMaterial,
    /// Classroom chess: a king is off the board.
    KingCaptured,
    /// Ataxx: a side has no pieces.
    WipeOut,
    /// Ataxx: neither side can move, as on a full board.
    NoMoves,
    /// Ataxx: too many moves in a row were not extends.
    JumpLimit,
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::Repetition => "threefold repetition",
            Ending::FiftyMoves => "the fifty-move rule",
            Ending::InsufficientMaterial => "insufficient material",
            Ending::KingCaptured => "a king was captured",
            Ending::WipeOut => "one side has no pieces left",
            Ending::NoMoves => "neither side can move",
            Ending::JumpLimit => "the jump limit",
        })
    }
}
