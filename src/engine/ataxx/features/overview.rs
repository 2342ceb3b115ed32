//! A few exact counts of the whole board. Pooling blurs them, yet one square more or less may decide who runs out of
//! moves.

use super::armies::Armies;
use crate::simd::Pair;

pub const MOST_LEAD: usize = 24;
const MOST_SPARE: usize = 7;
const MOST_CONTESTED: usize = 15;

const EMPTY: usize = 0;
pub const LEAD: usize = EMPTY + 50;
/// Each side's extends to squares that the other cannot reach.
const SPARE: usize = LEAD + 2 * MOST_LEAD + 1;
/// The empty squares that both can reach.
const CONTESTED: usize = SPARE + (MOST_SPARE + 1) * (MOST_SPARE + 1);
pub const FEATURES: usize = CONTESTED + MOST_CONTESTED + 1;

#[inline(always)]
pub fn list(armies: &Armies) -> [u16; 4] {
    let Armies { stones, empty, near, reach, .. } = *armies;
    let ([own, other], [own_spare, other_spare]) = (count(stones), count(near & empty & !reach.swapped()));
    [
        (EMPTY + count(empty)[0]) as u16,
        (LEAD + (MOST_LEAD + own).saturating_sub(other).min(2 * MOST_LEAD)) as u16,
        (SPARE + own_spare.min(MOST_SPARE) * (MOST_SPARE + 1) + other_spare.min(MOST_SPARE)) as u16,
        (CONTESTED + count(reach & reach.swapped() & empty)[0].min(MOST_CONTESTED)) as u16,
    ]
}

#[inline(always)]
fn count(squares: Pair) -> [usize; 2] {
    let [first, second] = squares.words();
    [first.count_ones() as usize, second.count_ones() as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ataxx::Position;
    use crate::engine::ataxx::features::Perspective;
    use crate::game::{Game, Variant};

    #[test]
    fn the_overview_comes_out_as_counted_on_the_board() {
        let position = Position::from_fen("xx2o2/x6/-6/7/7/7/7 x", Variant::STANDARD).unwrap();
        let active = list(&Armies::of(Perspective::of(&position)));
        // Red alone reaches b6 and b5, and blue e6, f6 and f7. Both reach files c and d on three ranks.
        let expected = [EMPTY + 44, LEAD + MOST_LEAD + 2, SPARE + 2 * 8 + 3, CONTESTED + 6];
        assert_eq!(active[..], expected.map(|feature| feature as u16));
    }
}
