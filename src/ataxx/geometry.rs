//! Neighbourhoods and symmetries of the 7×7 board. The spare eighth file keeps shifts from wrapping.

use crate::game::{Bitboard, Square};

pub const BOARD: Bitboard = Bitboard(0x007F_7F7F_7F7F_7F7F);
pub const SYMMETRIES: u8 = 8;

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

/// The image under a symmetry, whose three bits mirror the files, mirror the ranks, and swap the two.
#[inline(always)]
pub fn transform(squares: Bitboard, symmetry: u8) -> Bitboard {
    let mut bits = squares.0;
    if symmetry & 1 != 0 {
        bits = bits.reverse_bits().swap_bytes() >> 1;
    }
    if symmetry & 2 != 0 {
        bits = bits.swap_bytes() >> 8;
    }
    if symmetry & 4 != 0 {
        for (shift, mask) in
            [(28, 0x0000_0000_F0F0_F0F0), (14, 0x0000_CCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)]
        {
            let differing = (bits ^ bits >> shift) & mask;
            bits ^= differing | differing << shift;
        }
    }
    Bitboard(bits)
}

/// A square with its mirror images across the middle file and the middle rank.
pub fn with_mirror_images(square: Square) -> Bitboard {
    (0..4).fold(Bitboard::EMPTY, |images, symmetry| images | transform(square.set(), symmetry))
}
