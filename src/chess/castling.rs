use super::Move;
use crate::game::Square;

/// Where king and rook land, which is the same in Chess960 as in standard chess.
pub struct Castling {
    pub king_target: Square,
    pub rook_target: Square,
}

impl Castling {
    #[inline(always)]
    pub fn of(mv: Move) -> Castling {
        let (king_file, rook_file) = if mv.to() > mv.from() { (6, 5) } else { (2, 3) };
        let rank = mv.from().rank();
        Castling { king_target: Square::at(king_file, rank), rook_target: Square::at(rook_file, rank) }
    }

    /// Whether king and rook start where they do in standard chess.
    pub fn is_standard(king: Square, rook: Square) -> bool {
        king.file() == 4 && matches!(rook.file(), 0 | 7)
    }
}
