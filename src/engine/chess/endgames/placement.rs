//! Where a position of up to four pieces is in the tables.

use arrayvec::ArrayVec;

use crate::chess::{BLACK, Piece, Position, Role, WHITE};
use crate::game::{Bitboard, Side, Square};

/// A piece that is no king, or none: what each of the two places in a material can hold.
const KINDS: usize = 11;
/// The attacker's king is mirrored to the queenside.
const KING_SQUARES: usize = 32;
/// One for each material and square of the attacker's king.
pub const SECTIONS: usize = KINDS * (KINDS + 1) / 2 * KING_SQUARES;

/// All pieces but the defender's king, so that one set of its squares stands for many positions.
/// The attacker, the side whose win is in question, is White here, and its king comes first.
#[derive(Clone, PartialEq, Eq)]
pub struct Placement(pub ArrayVec<(Piece, Square), 3>);

pub struct Slot {
    pub section: usize,
    /// Within the section, by the squares of the pieces that are no kings.
    pub row: usize,
    /// Turns the placement into the one that is stored there.
    pub mirror: Mirror,
}

impl Placement {
    /// With the square of the defender's king.
    pub fn of(position: &Position, attacker: Side) -> (Placement, Square) {
        let turned = |square: Square| Square::from_index(square.index() ^ (56 * attacker.index()));
        let mut pieces = ArrayVec::from_iter([(Piece::WhiteKing, turned(position.king(attacker)))]);
        for square in position.occupied() & !position.by_role(Role::King) {
            pieces.extend(position.piece_at(square).map(|piece| {
                let side = if piece.side() == attacker { WHITE } else { BLACK };
                (Piece::new(side, piece.role()), turned(square))
            }));
        }
        (Placement(pieces), turned(position.king(!attacker)))
    }

    pub fn king(&self) -> Square {
        self.0[0].1
    }

    pub fn slot(&self) -> Slot {
        let mirror = Mirror::new(self.king(), self.0.iter().any(|(piece, _)| piece.role() == Role::Pawn));
        let [first, second] = [1, 2].map(|place| {
            self.0
                .get(place)
                .map_or((0, 0), |&(piece, square)| (piece.index() + 1, mirror.apply(square).index()))
        });
        let ((lesser, lesser_square), (greater, greater_square)) = (first.min(second), first.max(second));
        let (material, king) = (greater * (greater + 1) / 2 + lesser, mirror.apply(self.king()));
        Slot {
            section: material * KING_SQUARES + usize::from(4 * king.rank() + king.file()),
            row: 64 * lesser_square + greater_square,
            mirror,
        }
    }
}

/// A symmetry of the board.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mirror {
    flips_files: bool,
    flips_ranks: bool,
    /// Whether files and ranks then change places.
    transposes: bool,
}

impl Mirror {
    /// Brings the king to the queenside, and without pawns into the triangle a1, d1, d4.
    fn new(king: Square, has_pawns: bool) -> Mirror {
        let from_edge = |line: u8| line.min(7 - line);
        Mirror {
            flips_files: king.file() > 3,
            flips_ranks: !has_pawns && king.rank() > 3,
            transposes: !has_pawns && from_edge(king.rank()) > from_edge(king.file()),
        }
    }

    pub fn apply(self, square: Square) -> Square {
        let file = square.file() ^ (7 * u8::from(self.flips_files));
        let rank = square.rank() ^ (7 * u8::from(self.flips_ranks));
        if self.transposes { Square::at(rank, file) } else { Square::at(file, rank) }
    }

    /// The squares that it takes to those of `set`.
    pub fn undo(self, set: Bitboard) -> Bitboard {
        let mut bits = set.0;
        if self.transposes {
            // Swaps the two corners off the diagonal in blocks of two, four and eight squares a side.
            for (step, corners) in
                [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)]
            {
                let differing = (bits ^ bits >> step) & corners;
                bits ^= differing | differing << step;
            }
        }
        if self.flips_files {
            bits = bits.reverse_bits().swap_bytes();
        }
        Bitboard(if self.flips_ranks { bits.swap_bytes() } else { bits })
    }
}
