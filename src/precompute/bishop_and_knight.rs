//! Solves the mate with bishop and knight, backward from its end. One set of squares holds all places of the bare king.

use std::{array, iter};

use super::{DIAGONALS, bishop_attacks, ray};

/// The bishop's squares in the table. A mirror image brings it to one of them: a1 to d1, b2 to d2, c3, d3 and d4.
pub const TRIANGLE: [usize; 10] = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27];
const KNIGHT_JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const FILE_A: u64 = 0x0101_0101_0101_0101;
const ARMIES: usize = 64 * 64 * 64;

/// By the bishop's place in [`TRIANGLE`], its king, the knight and the bare king: the moves that their side, which is to
/// move, needs at most. It is `u8::MAX` where there is no mate, or no such position.
pub fn moves_to_mate() -> Vec<u8> {
    let jumps = array::from_fn(|from| KNIGHT_JUMPS.iter().flat_map(|&jump| ray(from, jump).next()).sum());
    let armies: Vec<_> = (0..ARMIES).map(|index| Army::new(index, &jumps)).collect();
    let (mut won, mut lost, mut table) = (vec![0; ARMIES], vec![0; ARMIES], vec![u8::MAX; 64 * ARMIES]);
    for moves in 1.. {
        let mut sooner = vec![0; ARMIES];
        for (index, army) in armies.iter().enumerate() {
            let fresh = army.beats(won[index]) & !lost[index];
            lost[index] |= fresh;
            army.take_back_moves(fresh, &jumps, |before, places| sooner[before] |= places);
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
    TRIANGLE.iter().flat_map(|bishop| &table[bishop * ARMIES..][..ARMIES]).copied().collect()
}

struct Army {
    bishop: usize,
    king: usize,
    knight: usize,
    occupied: u64,
    /// The squares that it does not attack.
    safe: u64,
}

impl Army {
    fn new(index: usize, jumps: &[u64; 64]) -> Army {
        let (bishop, king, knight) = (index / 64 / 64, index / 64 % 64, index % 64);
        let occupied = 1 << bishop | 1 << king | 1 << knight;
        let safe = !(bishop_attacks(bishop, occupied) | around(1 << king) | jumps[knight]);
        Army { bishop, king, knight, occupied, safe }
    }

    /// Where the bare king, which is to move, is mated or can only step onto a square of `won`.
    fn beats(&self, won: u64) -> u64 {
        if self.occupied.count_ones() < 3 {
            return 0;
        }
        let stalemated = self.safe & !around(self.safe);
        !(around(self.safe & !won) | stalemated | self.occupied | around(1 << self.king))
    }

    /// Visits each army that leads here in one move, with those of the bare king's `places` that are not in its way.
    fn take_back_moves(&self, places: u64, jumps: &[u64; 64], mut visit: impl FnMut(usize, u64)) {
        if places == 0 {
            return;
        }
        let Army { bishop, king, knight, occupied, .. } = *self;
        let index = |bishop, king, knight| (bishop * 64 + king) * 64 + knight;
        squares(around(1 << king) & !occupied).for_each(|from| visit(index(bishop, from, knight), places));
        squares(jumps[knight] & !occupied).for_each(|from| visit(index(bishop, king, from), places));
        for direction in DIAGONALS {
            let mut places = places;
            for from in ray(bishop, direction).take_while(|from| from & occupied == 0) {
                places &= !from;
                visit(index(from.trailing_zeros() as usize, king, knight), places);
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
