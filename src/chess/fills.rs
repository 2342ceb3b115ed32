//! What four sets of pieces attack, worked out for all at once and without tables or branches.

use crate::game::Bitboard;
use crate::simd::{Cpu, Quad};

/// A line across the board, as what one step up it adds to a square's index. A knight's steps are leaps.
pub type Line = u64;
pub const RANK: Line = 1;
pub const FILE: Line = 8;
pub const RISING: Line = 9;
pub const FALLING: Line = 7;
pub const QUEEN_LINES: [Line; 4] = [RANK, FILE, RISING, FALLING];
pub const KNIGHT_LINES: [Line; 4] = [6, 10, 15, 17];

/// For each of the [`QUEEN_LINES`], the sliders that move along it.
#[inline(always)]
pub fn along_queen_lines<C: Cpu>(cpu: C, straight: Bitboard, diagonal: Bitboard) -> Quad<C> {
    Quad::new(cpu, [straight.0, straight.0, diagonal.0, diagonal.0])
}

/// One step either way along each set's line.
#[inline(always)]
pub fn steps<C: Cpu>(from: Quad<C>, lines: [Line; 4]) -> Quad<C> {
    let [up, down] = steps_each_way(from, lines);
    up | down
}

#[inline(always)]
pub fn steps_each_way<C: Cpu>(from: Quad<C>, lines: [Line; 4]) -> [Quad<C>; 2] {
    let [up, down] = landings(lines);
    [from << lines & up, from >> lines & down]
}

/// The squares up each set's line, and those down it, as far as the first that is not empty.
#[inline(always)]
pub fn rays<C: Cpu>(from: Quad<C>, empty: Quad<C>, lines: [Line; 4]) -> [Quad<C>; 2] {
    let [up, down] = landings(lines);
    let (mut above, mut below) = (from, from);
    let (mut open_up, mut open_down) = (empty & up, empty & down);
    // A Kogge-Stone fill: each round goes twice as far as the one before.
    for steps in [1, 2, 4] {
        let leap = [steps * lines[0], steps * lines[1], steps * lines[2], steps * lines[3]];
        (above, below) = (above | above << leap & open_up, below | below >> leap & open_down);
        (open_up, open_down) = (open_up & open_up << leap, open_down & open_down >> leap);
    }
    [above << lines & up, below >> lines & down]
}

/// Both rays of [`rays`].
#[inline(always)]
pub fn slides<C: Cpu>(from: Quad<C>, empty: Quad<C>, lines: [Line; 4]) -> Quad<C> {
    let [up, down] = rays(from, empty, lines);
    up | down
}

#[inline(always)]
pub fn beside<C: Cpu>(squares: Quad<C>) -> Quad<C> {
    steps(squares, [RANK; 4])
}

#[inline(always)]
pub fn above<C: Cpu>(squares: Quad<C>) -> Quad<C> {
    let near = squares << 8 | squares << 16;
    let far = near | near << 16;
    far | far << 32
}

#[inline(always)]
pub fn below<C: Cpu>(squares: Quad<C>) -> Quad<C> {
    let near = squares >> 8 | squares >> 16;
    let far = near | near >> 16;
    far | far >> 32
}

#[inline(always)]
pub fn files_of<C: Cpu>(squares: Quad<C>) -> Quad<C> {
    squares | above(squares) | below(squares)
}

/// The squares that a step up can land on without having gone round the edge, and those that a step down can.
#[inline(always)]
fn landings(lines: [Line; 4]) -> [[u64; 4]; 2] {
    let mut landings = [[0; 4]; 2];
    for place in 0..4 {
        let eastward = (lines[place] as i8 + 2) % 8 - 2;
        (landings[0][place], landings[1][place]) = (files_reached(eastward), files_reached(-eastward));
    }
    landings
}

#[inline(always)]
fn files_reached(eastward: i8) -> u64 {
    let files = if eastward < 0 { u8::MAX >> -eastward } else { u8::MAX << eastward };
    u64::from(files) * Bitboard::file(0).0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chess::attacks;
    use crate::game::conformance::seeded;
    use crate::simd::Portable;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn sets_attack_what_their_pieces_do_one_by_one(noise: [u64; 4]) {
            let occupied = Bitboard(noise[0] & noise[1]);
            let pieces = occupied & Bitboard(noise[2] & noise[3]);
            let (mut knights, mut queens) = (0, 0);
            for from in pieces {
                knights |= attacks::knight(from).0;
                queens |= (attacks::bishop(from, occupied) | attacks::rook(from, occupied)).0;
            }
            let (pieces, empty) = (Quad::new(Portable, pieces), Quad::new(Portable, !occupied));
            prop_assert_eq!(steps(pieces, KNIGHT_LINES).union(), knights);
            prop_assert_eq!(slides(pieces, empty, QUEEN_LINES).union(), queens);
        }
    }
}
