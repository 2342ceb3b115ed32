//! Schemes 2 and 3: one input for each square, which says what lies around it and what could happen to it.
//!
//! The input is made of the square's zone, its situation and two counts of its neighbours. None of them knows
//! of directions, so a board and its mirror images look the same. All 49 are worked out at once, on bitboards.

use super::View;
use crate::ataxx::SIZE;
use crate::ataxx::geometry::{BOARD, spread};
use crate::game::Bitboard;
use crate::nnue::InputList;
use crate::simd::Cpu;

/// By the distances to the two nearest edges, each 0, 1 or more.
pub const ZONES: usize = 6;
/// Empty, the opponent's or own.
pub const OCCUPANTS: usize = 3;
/// For an empty square, each side's access; for a stone, the threat to it.
pub const OUTLOOKS: usize = 9;
/// Two counts of up to seven. An empty square counts own stones and the opponent's; a stone counts
/// its like and empty squares. A gap is an empty square with seven of each.
pub const COUNTS: usize = 64;
pub const INPUTS: usize = ZONES * OCCUPANTS * OUTLOOKS * COUNTS;

/// The first input of each square's zone.
const ZONE_STARTS: [u16; 64] = {
    let (by_edges, depths) = ([[0, 1, 3], [1, 2, 4], [3, 4, 5]], [0, 1, 2, 2, 2, 1, 0, 0]);
    let (mut starts, mut square) = ([0; 64], 0);
    while square < 64 {
        starts[square] = (by_edges[depths[square / 8]][depths[square % 8]] * (INPUTS / ZONES)) as u16;
        square += 1;
    }
    starts
};

#[inline(always)]
pub fn list(cpu: impl Cpu, view: View, active: &mut InputList) {
    let (gaps, empty) = (view.own & view.other, BOARD ^ (view.own | view.other));
    let (own, other) = (Army::of(view.own ^ gaps), Army::of(view.other ^ gaps));
    let (stones, vacancies) = (own.stones | other.stones, Neighbours::of(empty));

    let mut digits = [0; 6];
    for digit in 0..3 {
        let (own_count, other_count) = (own.neighbours.0[digit], other.neighbours.0[digit]);
        digits[digit] = (other_count & empty | vacancies.0[digit] & stones | gaps).0;
        digits[3 + digit] = (own_count & !other.stones | other_count & other.stones | gaps).0;
    }
    let counts = cpu.weigh_squares(digits, [1, 2, 4, 8, 16, 32]);

    let (to_own, to_other) = (other.threats(&own, empty), own.threats(&other, empty));
    let threat = |index: usize| to_own[index] | to_other[index];
    let situations = cpu.weigh_squares(
        [
            (threat(0) | other.reach & empty).0,
            (threat(1) | other.safe_reach(&own) & empty).0,
            threat(2).0,
            threat(3).0,
            threat(4).0,
            (own.reach & empty).0,
            (own.safe_reach(&other) & empty).0,
            stones.0,
            own.stones.0,
        ],
        [1, 1, 1, 1, 4, 3, 3, 9, 9],
    );

    let mut inputs = ZONE_STARTS;
    for square in 0..64 {
        inputs[square] += u16::from(situations[square]) * COUNTS as u16 + u16::from(counts[square]);
    }
    for rank in 0..usize::from(SIZE) {
        let _ = active.try_extend_from_slice(&inputs[8 * rank..][..SIZE.into()]);
    }
}

/// The stones of one side.
struct Army {
    stones: Bitboard,
    neighbours: Neighbours,
    /// The squares within one step, and within two.
    near: Bitboard,
    reach: Bitboard,
}

impl Army {
    #[inline(always)]
    fn of(stones: Bitboard) -> Army {
        let near = spread(stones);
        Army { stones, neighbours: Neighbours::of(stones), near, reach: spread(near) }
    }

    /// The squares in reach of a stone whose leaving would expose at most one other.
    #[inline(always)]
    fn safe_reach(&self, enemy: &Army) -> Bitboard {
        let [_, twos, fours] = self.neighbours.0;
        spread(spread(self.stones & !(enemy.reach & (twos | fours))))
    }

    /// The enemy's stones that one move could turn: among at least 1, 3, 4 and 5, and last, by an extend.
    #[inline(always)]
    fn threats(&self, enemy: &Army, empty: Bitboard) -> [Bitboard; 5] {
        let [ones, twos, fours] = enemy.neighbours.0;
        let mut threats = [BOARD, ones & twos | fours, fours, fours & (ones | twos), self.near];
        for landings in &mut threats {
            *landings = spread(*landings & self.reach & empty) & enemy.stones;
        }
        threats
    }
}

/// For each square, the three binary digits of how many of its neighbours are in a set. Eight count as seven.
struct Neighbours([Bitboard; 3]);

impl Neighbours {
    #[inline(always)]
    fn of(Bitboard(set): Bitboard) -> Neighbours {
        let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
        let (beside, row) = (add(set << 1, set >> 1, 0), add(set << 1, set >> 1, set));
        let (ones, carry) = add(row.0 << 8, row.0 >> 8, beside.0);
        let (pairs, quartets) = add(row.1 << 8, row.1 >> 8, beside.1);
        let eight = quartets & pairs & carry;
        Neighbours([
            Bitboard(ones | eight),
            Bitboard(pairs ^ carry | eight),
            Bitboard(quartets | pairs & carry),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ataxx::Position;
    use crate::ataxx::geometry::{jumps, neighbours};
    use crate::game::conformance::{for_random_games, positions};
    use crate::game::{Game, Square};
    use crate::simd::with_best_cpu;

    /// The input as `docs/formats.md` defines it, one square at a time.
    fn input_of(position: &Position, square: Square) -> usize {
        let (mover, empty) = (position.side_to_move(), position.empty());
        let (own, other) = (position.stones(mover), position.stones(!mover));
        let count = |square, set: Bitboard| (neighbours(square) & set).len().min(7);
        let sources = |square, set: Bitboard| (neighbours(square) | jumps(square)) & set;
        let access = |side, enemy| {
            let is_safe = |from| sources(from, enemy).is_empty() || count(from, side) <= 1;
            sources(square, side).into_iter().map(|from| 1 + usize::from(is_safe(from))).max().unwrap_or(0)
        };
        let stone = |occupant, side, enemy| {
            let landings = || (neighbours(square) & empty).into_iter().filter(|&to| sources(to, enemy).any());
            let level = landings().map(|to| [0, 1, 1, 2, 3, 4, 4, 4][count(to, side)]).max().unwrap_or(0);
            let by_extend = landings().any(|to| count(to, enemy) > 0);
            [occupant, level + 4 * usize::from(by_extend), count(square, side), count(square, empty)]
        };
        let [occupant, outlook, first, second] = match square {
            _ if own.contains(square) => stone(2, own, other),
            _ if other.contains(square) => stone(1, other, own),
            _ if empty.contains(square) => {
                [0, 3 * access(own, other) + access(other, own), count(square, own), count(square, other)]
            }
            _ => [0, 0, 7, 7],
        };
        let [across, up] = [square.file(), square.rank()].map(|line| usize::from(line.min(6 - line).min(2)));
        let zone = across.max(up) * (across.max(up) + 1) / 2 + across.min(up);
        ((zone * OCCUPANTS + occupant) * OUTLOOKS + outlook) * COUNTS + 8 * first + second
    }

    #[test]
    fn all_squares_at_once_come_out_as_each_does_alone() {
        for_random_games::<Position>(60, |game| {
            for position in positions(game) {
                let mut active = InputList::new();
                with_best_cpu!(|cpu| list(cpu, View::new(position, position.side_to_move()), &mut active));
                let expected = BOARD.into_iter().map(|square| input_of(position, square) as u16);
                assert_eq!(active, InputList::from_iter(expected), "{}", position.fen());
            }
        });
    }
}
