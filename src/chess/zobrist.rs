//! The random words that a position's key is the exclusive-or of.

use super::Piece;
use crate::game::{Square, mix};

const CASTLING_ROW: usize = Piece::COUNT;
const EN_PASSANT_ROW: usize = Piece::COUNT + 1;
const ROWS: usize = Piece::COUNT + 2;

pub const BLACK_TO_MOVE: u64 = mix(ROWS as u64, 0);

static WORDS: [[u64; 64]; ROWS] = {
    let mut words = [[0; 64]; ROWS];
    let mut index = 0;
    while index < ROWS * 64 {
        words[index / 64][index % 64] = mix(mix(index as u64, 1), 2);
        index += 1;
    }
    words
};

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    WORDS[piece.index()][square.index()]
}

#[inline(always)]
pub fn castling(rook: Square) -> u64 {
    WORDS[CASTLING_ROW][rook.index()]
}

#[inline(always)]
pub fn en_passant(target: Square) -> u64 {
    WORDS[EN_PASSANT_ROW][target.index()]
}
