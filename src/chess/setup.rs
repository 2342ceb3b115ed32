use super::{BLACK, Piece, Position, Role, WHITE, attacks, zobrist};
use crate::game::{Bitboard, FenError, Rules, Side, Square, Variant};
use crate::simd::Portable;

/// A position as someone has described it, before it is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: [Option<Piece>; 64],
    pub turn: Side,
    /// The squares of the rooks that are said to have the right to castle.
    pub castling: Bitboard,
    pub en_passant: Option<Square>,
    pub halfmove_clock: u16,
    pub move_number: u32,
}

impl Setup {
    pub const EMPTY: Setup = Setup {
        board: [None; 64],
        turn: WHITE,
        castling: Bitboard::EMPTY,
        en_passant: None,
        halfmove_clock: 0,
        move_number: 1,
    };

    /// Refuses what cannot be played, and drops castling and en-passant rights that cannot be used.
    pub fn validate(&self, variant: Variant) -> Result<Position, FenError> {
        let mut position = Position::empty(variant);
        for (square, piece) in Bitboard::ALL.into_iter().zip(self.board) {
            if let Some(piece) = piece {
                position.put(piece, square);
            }
        }
        position.turn = self.turn;
        position.key ^= if self.turn == BLACK { zobrist::BLACK_TO_MOVE } else { 0 };
        position.halfmove_clock = self.halfmove_clock;
        position.move_number = self.move_number;
        position.guard = position.find_guard(Portable);

        let misplaced = position.by_role(Role::Pawn) & (Bitboard::rank(0) | Bitboard::rank(7));
        if misplaced.any() {
            return Err(FenError::PawnOnBackRank(misplaced.first()));
        }
        if variant.rules == Rules::Standard {
            check_kings(&position)?;
            for side in Side::BOTH {
                position.toggle_castling(usable_castling(&position, side, self.castling));
            }
            if let Some(target) = self.en_passant.filter(|&target| was_just_skipped(&position, target)) {
                position.offer_en_passant(target);
            }
        }
        Ok(position)
    }
}

fn check_kings(position: &Position) -> Result<(), FenError> {
    for (side, name) in [(WHITE, "White"), (BLACK, "Black")] {
        let found = position.pieces(side, Role::King).len();
        if found != 1 {
            return Err(FenError::KingCount { side: name, found });
        }
    }
    if position.attacks_enemy_king() { Err(FenError::OpponentInCheck) } else { Ok(()) }
}

/// At most one rook on each wing, on the back rank with its king.
fn usable_castling(position: &Position, side: Side, claimed: Bitboard) -> Bitboard {
    let (home, king) = (attacks::relative_rank(side, 0), position.king(side));
    if !home.contains(king) {
        return Bitboard::EMPTY;
    }
    let rooks = claimed & home & position.pieces(side, Role::Rook);
    let west = rooks.into_iter().find(|&rook| rook < king);
    let east = rooks.into_iter().filter(|&rook| rook > king).last();
    west.into_iter().chain(east).fold(Bitboard::EMPTY, |usable, rook| usable | rook.set())
}

fn was_just_skipped(position: &Position, target: Square) -> bool {
    let forward = attacks::forward(position.turn);
    attacks::relative_rank(position.turn, 5).contains(target)
        && position.pieces(!position.turn, Role::Pawn).contains(target.shifted(-forward))
        && (position.occupied() & (target.set() | target.shifted(forward).set())).is_empty()
}
