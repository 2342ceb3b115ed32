//! Neighbourhoods and symmetries of the 7×7 board. The spare eighth file keeps shifts from wrapping.

use crate::game::{Bitboard, Square};

pub const BOARD: Bitboard = Bitboard(0x007F_7F7F_7F7F_7F7F);

/// For each square, those at distance one and at distance two.
static RINGS: [[Bitboard; 2]; 64] = {
    let mut rings = [[Bitboard::EMPTY; 2]; 64];
    let mut index = 0;
    while index < 64 {
        let near = spread(Bitboard(1 << index));
        rings[index] = [Bitboard(near.0 & !(1 << index)), Bitboard(spread(near).0 & !near.0)];
        index += 1;
    }
    rings
};

/// The squares, and all that touch one of them.
#[inline(always)]
pub const fn spread(squares: Bitboard) -> Bitboard {
    let wide = squares.0 | squares.0 << 1 | squares.0 >> 1;
    Bitboard((wide | wide << 8 | wide >> 8) & BOARD.0)
}

#[inline(always)]
pub fn neighbours(square: Square) -> Bitboard {
    RINGS[square.index()][0]
}

#[inline(always)]
pub fn jumps(square: Square) -> Bitboard {
    RINGS[square.index()][1]
}

/// A square with its mirror images across the middle file and the middle rank.
pub fn with_mirror_images(square: Square) -> Bitboard {
    let both = |line: u8, squares: fn(u8) -> Bitboard| squares(line) | squares(super::SIZE - 1 - line);
    both(square.file(), Bitboard::file) & both(square.rank(), Bitboard::rank)
}
