//! Solves the mate of a bare king, backward from its end. One set of squares holds all places of that king.

use std::iter;

use super::piece::Piece;

/// The squares of the hunter's king in a table. A mirror image brings it to one of them: a1 to d1, b2 to d2, c3, d3 and d4.
pub const TRIANGLE: [usize; 10] = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27];
const FILE_A: u64 = 0x0101_0101_0101_0101;

/// By the hunter's king in [`TRIANGLE`], each of its `officers` and the bare king: the moves that the hunter, who is to
/// move, needs at most. It is `u8::MAX` where there is no mate, or no such position.
pub fn moves_to_mate(officers: &[Piece]) -> Vec<u8> {
    let king = Piece::king();
    let pieces: Vec<_> = iter::once(&king).chain(officers).collect();
    let count = 1 << (6 * pieces.len());
    let armies: Vec<_> = (0..count).map(|index| Army::new(&pieces, index)).collect();
    let (mut won, mut lost, mut table) = (vec![0; count], vec![0; count], vec![u8::MAX; 64 * count]);
    for moves in 1.. {
        let mut sooner = vec![0; count];
        for (index, army) in armies.iter().enumerate() {
            let fresh = army.beats(won[index]) & !lost[index];
            lost[index] |= fresh;
            army.take_back_moves(fresh, |before, places| sooner[before] |= places);
        }
        if sooner.iter().all(|&places| places == 0) {
            break;
        }
        for (index, army) in armies.iter().enumerate() {
            let fresh = sooner[index] & army.safe & !army.occupied & !won[index];
            won[index] |= fresh;
            squares(fresh).for_each(|prey| table[64 * index + prey] = moves);
        }
    }
    TRIANGLE.iter().flat_map(|king| &table[king * count..][..count]).copied().collect()
}

struct Army<'a> {
    /// The king comes first.
    pieces: &'a [&'a Piece],
    /// Six bits for the square of each piece, the king's highest.
    index: usize,
    occupied: u64,
    /// The squares that it does not attack.
    safe: u64,
    /// Where the bare king cannot stand.
    forbidden: u64,
}

impl<'a> Army<'a> {
    fn new(pieces: &'a [&'a Piece], index: usize) -> Army<'a> {
        let mut army = Army { pieces, index, occupied: 0, safe: 0, forbidden: u64::MAX };
        army.occupied = army.placed().fold(0, |all, (_, square, _)| all | 1 << square);
        army.safe =
            !army.placed().fold(0, |all, (piece, square, _)| all | piece.attacks(square, army.occupied));
        if army.occupied.count_ones() as usize == pieces.len() {
            army.forbidden = army.occupied | around(1 << (index >> (6 * (pieces.len() - 1))));
        }
        army
    }

    /// Each piece with its square, and where that stands in the index.
    fn placed(&self) -> impl Iterator<Item = (&'a Piece, usize, usize)> {
        let shifts = (0..).step_by(6);
        self.pieces.iter().rev().zip(shifts).map(|(&piece, shift)| (piece, self.index >> shift & 63, shift))
    }

    /// Where the bare king, which is to move, is mated or can only step onto a square of `won`.
    fn beats(&self, won: u64) -> u64 {
        let stalemated = self.safe & !around(self.safe);
        !(around(self.safe & !won) | stalemated | self.forbidden)
    }

    /// Visits each army that leads here in one move, with those of the bare king's `places` that are not in its way.
    fn take_back_moves(&self, places: u64, mut visit: impl FnMut(usize, u64)) {
        if places == 0 {
            return;
        }
        for (piece, square, shift) in self.placed() {
            for line in piece.lines(square) {
                let mut places = places;
                for from in line.iter().take_while(|&from| from & self.occupied == 0) {
                    places &= !from;
                    visit(self.index ^ (square ^ from.trailing_zeros() as usize) << shift, places);
                }
            }
        }
    }
}

/// The squares that a king reaches from any in the set.
fn around(set: u64) -> u64 {
    let beside = (set & !FILE_A) >> 1 | set << 1 & !FILE_A;
    beside | (beside | set) << 8 | (beside | set) >> 8
}

fn squares(set: u64) -> impl Iterator<Item = usize> {
    let rests = iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
