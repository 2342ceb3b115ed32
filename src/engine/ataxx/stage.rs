//! The fewer squares are left, the more a move can change the score. So the search's margins grow as the board fills.

use super::parameters as tuned;
use crate::ataxx::Position;
use crate::search::Score;

/// The middle of a game has this many empty squares; its opening has `SPAN` more, and its ending as many fewer.
const MIDDLE: i32 = 16;
const SPAN: i32 = 12;
const SCALE_UNIT: i32 = 256;

/// Goes from `opening` by way of `middle` to `ending`, along straight lines.
#[inline(always)]
pub fn interpolate(position: &Position, [opening, middle, ending]: [i32; 3]) -> i32 {
    let lateness = (MIDDLE - position.empty().len() as i32).clamp(-SPAN, SPAN);
    middle + (if lateness > 0 { ending } else { opening } - middle) * lateness.abs() / SPAN
}

/// The score that a margin of `SCALE_UNIT` comes to.
#[inline(always)]
pub fn uncertainty(position: &Position) -> Score {
    interpolate(position, [tuned::scale_opening(), tuned::scale_middle(), tuned::scale_ending()])
}

/// What a `margin` comes to where the `uncertainty` is so large.
#[inline(always)]
pub fn score_of(uncertainty: Score, margin: i32) -> Score {
    margin * uncertainty / SCALE_UNIT
}

/// The reverse, for a `difference` of two scores.
#[inline(always)]
pub fn margin_of(uncertainty: Score, difference: Score) -> i32 {
    difference * SCALE_UNIT / uncertainty
}
