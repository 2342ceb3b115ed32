//! Judges one move without generating the others. Its bits may be anything: tables and files supply them.

use super::castling::Castling;
use super::guard::Guard;
use super::{Move, MoveKind, Position, Role, attacks};
use crate::game::{Bitboard, Square};

impl Position {
    /// Whether `mv` can be played and leaves the king safe. Under standard rules, whether it is legal.
    #[inline(always)]
    pub fn is_safe(&self, mv: Move) -> bool {
        self.allows(mv, &self.guard)
    }

    #[inline(always)]
    pub(super) fn allows(&self, mv: Move, guard: &Guard) -> bool {
        let (from, to, king) = (mv.from(), mv.to(), self.king(self.turn));
        let has_stray_bits = mv.promotion().is_none() && mv != Move::new(from, to, mv.kind());
        if has_stray_bits || !self.by_side(self.turn).contains(from) {
            return false;
        }
        match mv.kind() {
            MoveKind::Castling => {
                self.own_castling_rooks().contains(to) && self.castling_with(to) == Some(mv)
            }
            MoveKind::EnPassant => self.en_passant == Some(to) && self.en_passant_captors(to).contains(from),
            MoveKind::Plain | MoveKind::Promotion => {
                let safe = if from == king {
                    !guard.threats
                } else {
                    guard.evasions(king) & guard.freedom(king, from)
                };
                (self.reach(from) & safe).contains(to) && self.promotes(from, to) == mv.promotion().is_some()
            }
        }
    }

    /// Where the mover's piece on `from` can go by a plain move or promotion, whatever becomes of its king.
    #[inline(always)]
    pub fn reach(&self, from: Square) -> Bitboard {
        let Some(piece) = self.piece_at(from) else { return Bitboard::EMPTY };
        let (us, empty) = (self.turn, !self.occupied());
        let attacked = attacks::piece(piece, from, self.occupied());
        if piece.role() != Role::Pawn {
            return attacked & !self.by_side(us);
        }
        let single = from.set().shifted(attacks::forward(us)) & empty;
        let double = (single & attacks::relative_rank(us, 2)).shifted(attacks::forward(us)) & empty;
        single | double | attacked & self.by_side(!us)
    }

    #[inline(always)]
    pub fn promotes(&self, from: Square, to: Square) -> bool {
        self.by_role(Role::Pawn).contains(from) && attacks::relative_rank(self.turn, 7).contains(to)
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
