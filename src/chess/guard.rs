use super::attacks;
use super::fills::{self, KNIGHT_LINES, QUEEN_LINES};
use crate::game::{Bitboard, Side, Square};
use crate::simd::{Cpu, Quad};

/// What the side to move must respect to keep its king safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Guard {
    pub checkers: Bitboard,
    pub pinned: Bitboard,
    /// The squares that the opponent attacks, seen through the king.
    pub threats: Bitboard,
}

/// The pieces of the side that has just moved.
pub(super) struct Attackers {
    pub side: Side,
    pub all: Bitboard,
    pub king: Square,
    pub pawns: Bitboard,
    pub knights: Bitboard,
    pub straight: Bitboard,
    pub diagonal: Bitboard,
}

impl Guard {
    /// For the mover's `king`, given all that side's pieces.
    #[inline(always)]
    pub fn new(cpu: impl Cpu, king: Square, ours: Bitboard, attackers: Attackers) -> Guard {
        let Attackers { side: them, all: enemies, pawns, knights, straight, diagonal, .. } = attackers;
        let sliders = fills::along_queen_lines(cpu, straight, diagonal);
        let empty = Quad::new(cpu, !(ours | enemies) | king.set());
        let [up, down] = fills::rays(sliders, empty, QUEEN_LINES);
        let [above_king, below_king] = fills::rays(Quad::new(cpu, king.set()), empty, QUEEN_LINES);

        // A piece is pinned where a ray from the king meets one that comes the other way.
        let pinned = (above_king & down | below_king & up) & ours;
        let pinned_or_checking = Bitboard((pinned | (above_king | below_king) & sliders).union());
        let by_pieces = Bitboard((up | down | fills::steps(Quad::new(cpu, knights), KNIGHT_LINES)).union());
        Guard {
            checkers: pinned_or_checking & enemies
                | attacks::pawn(!them, king) & pawns
                | attacks::knight(king) & knights,
            pinned: pinned_or_checking & ours,
            threats: by_pieces | attacks::pawns(them, pawns) | attacks::king(attackers.king),
        }
    }

    /// The squares where a piece other than the king deals with every check.
    #[inline(always)]
    pub fn evasions(&self, king: Square) -> Bitboard {
        if self.checkers.is_empty() {
            Bitboard::ALL
        } else if self.checkers.has_several() {
            Bitboard::EMPTY
        } else {
            self.checkers | attacks::between(king, self.checkers.first())
        }
    }

    /// The squares that a pin leaves to the piece on `from`.
    #[inline(always)]
    pub fn freedom(&self, king: Square, from: Square) -> Bitboard {
        if self.pinned.contains(from) { attacks::ray_through(king, from) } else { Bitboard::ALL }
    }
}
