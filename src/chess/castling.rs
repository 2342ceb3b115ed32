use super::{Move, MoveKind, Position, attacks};
use crate::game::{Bitboard, Square};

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

impl Position {
    /// The rooks with which the side to move has kept the right to castle.
    #[inline(always)]
    pub(super) fn own_castling_rooks(&self) -> Bitboard {
        self.castling & self.by_side(self.turn)
    }

    /// Castling with a rook that has the right to, if it is legal now.
    #[inline(always)]
    pub(super) fn castling_with(&self, rook: Square) -> Option<Move> {
        let king = self.king(self.turn);
        if (attacks::between(king, rook) & self.occupied()).any() {
            return None;
        }
        let mv = Move::new(king, rook, MoveKind::Castling);
        let Castling { king_target, rook_target } = Castling::of(mv);
        let king_path = attacks::between(king, king_target) | king_target.set() | king.set();
        let rook_path = attacks::between(rook, rook_target) | rook_target.set();
        let others = self.occupied() ^ king.set() ^ rook.set();
        // In Chess960 the rook may be all that shields the king along the rank.
        let obstacles = (king_path | rook_path) & others
            | king_path & self.guard.threats
            | rook.set() & self.guard.pinned;
        obstacles.is_empty().then_some(mv)
    }
}
