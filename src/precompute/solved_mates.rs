//! Solves the mate of a bare king, backward from its end. One set of squares holds all places of that king.
//!
//! Cargo does not optimise a build script, so the loops that run millions of times use no iterators.

use std::iter;

use super::piece::Piece;

/// The squares of the hunter's king in a table. A mirror image brings it to one of them: a1 to d1, b2 to d2, c3, d3 and d4.
pub const TRIANGLE: [usize; 10] = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27];
const FILE_A: u64 = 0x0101_0101_0101_0101;

/// By the hunter's king in [`TRIANGLE`], each of its `others` and the bare king: the moves that the hunter, who is to
/// move, needs at most. It is `u8::MAX` where there is no mate, or no such position.
pub fn moves_to_mate(others: &[Piece]) -> Vec<u8> {
    let king = Piece::king();
    let pieces: Vec<_> = iter::once(&king).chain(others).collect();
    let (count, king_shift) = (1 << (6 * pieces.len()), 6 * others.len());
    // Only a quarter are solved: those with the king on a1 to d4. The others are their mirror images.
    let in_quarter = (0..count).filter(|index| (index >> king_shift) & 0o44 == 0);
    let mut armies: Vec<_> = in_quarter.map(|index| Army::new(&pieces, index)).collect();
    let (sooner, table) = (&mut vec![0; count][..], &mut vec![u8::MAX; 64 * count][..]);
    for moves in 1.. {
        for army in &mut armies {
            let fresh = army.beats() & !army.lost;
            if fresh != 0 {
                army.lost |= fresh;
                army.take_back_moves(&pieces, fresh, sooner);
            }
        }
        let mut has_grown = false;
        for army in &mut armies {
            let mut fresh = sooner[army.index] & army.safe & !army.occupied & !army.won;
            army.won |= fresh;
            while fresh != 0 {
                table[64 * army.index + fresh.trailing_zeros() as usize] = moves;
                (fresh, has_grown) = (fresh & (fresh - 1), true);
            }
        }
        if !has_grown {
            break;
        }
    }
    TRIANGLE.map(|king| &table[king * count..][..count]).concat()
}

struct Army {
    /// Six bits for the square of each piece, the king's highest.
    index: usize,
    occupied: u64,
    /// The squares that it does not attack.
    safe: u64,
    /// Where the bare king cannot stand, or is stalemated.
    excluded: u64,
    /// Where that king is known to be mated in the end: with the hunter to move, and with itself to move.
    won: u64,
    lost: u64,
}

impl Army {
    /// The king is the first of the `pieces`.
    fn new(pieces: &[&Piece], index: usize) -> Army {
        let square = |piece: usize| index >> (6 * (pieces.len() - 1 - piece)) & 63;
        let occupied = (0..pieces.len()).fold(0, |all, piece| all | 1u64 << square(piece));
        let safe =
            !(0..pieces.len()).fold(0, |all, piece| all | pieces[piece].attacks(square(piece), occupied));
        let is_possible = occupied.count_ones() as usize == pieces.len();
        let excluded =
            if is_possible { occupied | around(1 << square(0)) | safe & !around(safe) } else { u64::MAX };
        Army { index, occupied, safe, excluded, won: 0, lost: 0 }
    }

    /// Where the bare king, which is to move, is mated or can only step onto a square of `won`.
    fn beats(&self) -> u64 {
        !(around(self.safe & !self.won) | self.excluded)
    }

    /// For each army that leads here in one move, adds to `sooner` those of the bare king's `places` that are not in its way.
    fn take_back_moves(&self, pieces: &[&Piece], places: u64, sooner: &mut [u64]) {
        let king_shift = 6 * (pieces.len() - 1);
        for (piece, shift) in pieces.iter().rev().zip([0, 6, 12]) {
            let square = self.index >> shift & 63;
            let mut lines = piece.lines(square);
            while let [line, rest @ ..] = lines {
                let (mut line, mut places): (&[usize], _) = (line, places);
                while let &[from, ref further @ ..] = line
                    && self.occupied >> from & 1 == 0
                {
                    places &= !(1 << from);
                    let (mut before, mut mirrored) = (self.index ^ (square ^ from) << shift, places);
                    if shift == king_shift && from & 0o04 != 0 {
                        (before, mirrored) =
                            (before ^ 0o07_07_07 & (sooner.len() - 1), mirrored.reverse_bits().swap_bytes());
                    }
                    if shift == king_shift && from & 0o40 != 0 {
                        (before, mirrored) =
                            (before ^ 0o70_70_70 & (sooner.len() - 1), mirrored.swap_bytes());
                    }
                    sooner[before] |= mirrored;
                    line = further;
                }
                lines = rest;
            }
        }
    }
}

/// The squares that a king reaches from any in the set.
fn around(set: u64) -> u64 {
    let beside = (set & !FILE_A) >> 1 | set << 1 & !FILE_A;
    beside | (beside | set) << 8 | (beside | set) >> 8
}
