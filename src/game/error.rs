use thiserror::Error;

use super::Square;

/// Why a FEN was refused.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("the board has {found} ranks, not {expected}")]
    RankCount { found: usize, expected: u8 },
    #[error("rank {rank} has {found} squares, not {expected}")]
    RankLength { rank: u8, found: usize, expected: u8 },
    #[error("{0:?} is not a piece")]
    UnknownPiece(char),
    #[error("{text:?} is not valid as the {field}")]
    BadField { field: &'static str, text: String },
    #[error("{0:?} follows the last field")]
    ExtraField(String),
    #[error("a pawn stands on {0}, on the first or last rank")]
    PawnOnBackRank(Square),
    #[error("{side} has {found} kings, not one")]
    KingCount { side: &'static str, found: usize },
    #[error("the side that is not to move is in check")]
    OpponentInCheck,
}

/// Why a move was refused.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    #[error("it is not written as a move")]
    Malformed,
    #[error("no legal move fits it")]
    NoSuchMove,
    #[error("more than one piece can make it")]
    Ambiguous,
    #[error("the game is over")]
    GameOver,
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("the piece on {0} is the opponent's")]
    OpponentsPiece(Square),
    #[error("{0} is not free")]
    Occupied(Square),
    #[error("the piece on {from} cannot move to {to}")]
    Unreachable { from: Square, to: Square },
    #[error("no piece of the mover's is next to {0}")]
    NothingAdjacent(Square),
    #[error("it leaves the king in check")]
    KingInCheck,
    #[error("it must name the piece to promote to")]
    PromotionMissing,
    #[error("only a pawn that reaches the last rank promotes")]
    NotAPromotion,
    #[error("a side may pass only when it has no move")]
    NeedlessPass,
}
