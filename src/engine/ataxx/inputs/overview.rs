//! Scheme 4 adds a few exact counts of the whole board. Pooling blurs them, yet one square more or less
//! may decide who runs out of moves.

use super::armies::Armies;
use super::surroundings;
use crate::nnue::{InputList, InputSink};
use crate::simd::Pair;

pub const SCHEME: u8 = 4;

const MOST_LEAD: usize = 24;
const MOST_SPARE: usize = 7;
const MOST_CONTESTED: usize = 15;

const EMPTY: usize = surroundings::INPUTS;
const LEAD: usize = EMPTY + 50;
/// Each side's extends to squares that the other cannot reach.
const SPARE: usize = LEAD + 2 * MOST_LEAD + 1;
/// The empty squares that both can reach.
const CONTESTED: usize = SPARE + (MOST_SPARE + 1) * (MOST_SPARE + 1);
pub const INPUTS: usize = CONTESTED + MOST_CONTESTED + 1;

#[inline(always)]
pub fn list(armies: &Armies, active: &mut InputList) {
    let Armies { stones, empty, near, reach, .. } = *armies;
    let ([own, other], [own_spare, other_spare]) = (count(stones), count(near & empty & !reach.swapped()));
    for input in [
        EMPTY + count(empty)[0],
        LEAD + (MOST_LEAD + own).saturating_sub(other).min(2 * MOST_LEAD),
        SPARE + own_spare.min(MOST_SPARE) * (MOST_SPARE + 1) + other_spare.min(MOST_SPARE),
        CONTESTED + count(reach & reach.swapped() & empty)[0].min(MOST_CONTESTED),
    ] {
        active.add(input as u16);
    }
}

#[inline(always)]
fn count(squares: Pair) -> [usize; 2] {
    let [first, second] = squares.words();
    [first.count_ones() as usize, second.count_ones() as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ataxx::{Position, RED};
    use crate::engine::ataxx::inputs::View;
    use crate::game::{Game, Variant};

    #[test]
    fn the_overview_comes_out_as_counted_on_the_board() {
        let position = Position::from_fen("xx2o2/x6/-6/7/7/7/7 x", Variant::STANDARD).unwrap();
        let mut active = InputList::new();
        list(&Armies::of(View::new(&position, RED)), &mut active);
        // Red alone reaches b6 and b5, and blue e6, f6 and f7. Both reach files c and d on three ranks.
        let expected = [EMPTY + 44, LEAD + MOST_LEAD + 2, SPARE + 2 * 8 + 3, CONTESTED + 6];
        assert_eq!(active[..], expected.map(|input| input as u16));
    }
}
