//! One feature for each square, which says what lies around it and what could happen to it.
//!
//! The feature is made of the square's zone, its occupant, its outlook and two counts of its neighbours. None of them knows
//! of directions, so a board and its mirror images look the same. All 49 are worked out at once, on bitboards.

use super::armies::{Armies, Neighbours};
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
pub const FEATURES: usize = ZONES * OCCUPANTS * OUTLOOKS * COUNTS;

/// What a feature is made of.
pub struct Parts {
    pub zone: usize,
    pub occupant: usize,
    pub outlook: usize,
    pub counts: usize,
}

impl Parts {
    pub fn of(feature: usize) -> Parts {
        let (situation, counts) = (feature / COUNTS, feature % COUNTS);
        Parts {
            zone: situation / (OCCUPANTS * OUTLOOKS),
            occupant: situation / OUTLOOKS % OCCUPANTS,
            outlook: situation % OUTLOOKS,
            counts,
        }
    }
}

/// The first feature of each square's zone.
const ZONE_STARTS: [u16; 64] = {
    let (by_edges, depths) = ([[0, 1, 3], [1, 2, 4], [3, 4, 5]], [0, 1, 2, 2, 2, 1, 0, 0]);
    let (mut starts, mut square) = ([0; 64], 0);
    while square < 64 {
        starts[square] = (by_edges[depths[square / 8]][depths[square % 8]] * (FEATURES / ZONES)) as u16;
        square += 1;
    }
    starts
};

#[inline(always)]
pub fn list(cpu: impl Cpu, armies: &Armies) -> [u16; 64] {
    let Armies { stones, empty, gaps, .. } = *armies;
    let (any_stone, vacancies) = (stones | stones.swapped(), Neighbours::of(empty));
    let mut digits = [0; 6];
    for (digit, (&like, vacant)) in armies.neighbours.0.iter().zip(vacancies.0).enumerate() {
        // Only the first words count, in which `like` is the viewer's neighbours and `unlike` the opponent's.
        let (unlike, others) = (like.swapped(), stones.swapped());
        digits[digit] = (unlike & empty | vacant & any_stone | gaps).words()[0];
        digits[3 + digit] = (like & !others | unlike & others | gaps).words()[0];
    }
    let counts = cpu.weigh_squares(digits, [1, 2, 4, 8, 16, 32]);

    let [by_one, by_three, by_four, by_five, by_extend] = armies.threatened();
    let ([own_reach, other_reach], [own_safe_reach, other_safe_reach]) =
        ((armies.reach & empty).words(), (armies.safe_reach() & empty).words());
    // 9 × occupant + outlook. A stone's is the level of its threat, plus 4 if by an extend; an empty square's is
    // 3 × own access + the opponent's.
    let situations = cpu.weigh_squares(
        [
            by_one.either() | other_reach,
            by_three.either() | other_safe_reach,
            by_four.either(),
            by_five.either(),
            by_extend.either(),
            own_reach,
            own_safe_reach,
            any_stone.words()[0],
            stones.words()[0],
        ],
        [1, 1, 1, 1, 4, 3, 3, 9, 9],
    );

    let mut features = ZONE_STARTS;
    for square in 0..64 {
        features[square] += u16::from(situations[square]) * COUNTS as u16 + u16::from(counts[square]);
    }
    features
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ataxx::Position;
    use crate::ataxx::geometry::{BOARD, jumps, neighbours};
    use crate::engine::ataxx::features::Perspective;
    use crate::game::conformance::{for_random_games, positions};
    use crate::game::{Bitboard, Game, Square};
    use crate::simd::with_best_cpu;

    /// The feature as `docs/formats.md` defines it, one square at a time.
    fn feature_of(position: &Position, square: Square) -> usize {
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
                let active = with_best_cpu!(|cpu| list(cpu, &Armies::of(Perspective::of(position))));
                for square in BOARD {
                    assert_eq!(
                        usize::from(active[square.index()]),
                        feature_of(position, square),
                        "{}",
                        position.fen()
                    );
                }
            }
        });
    }
}
