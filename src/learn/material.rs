//! The weights with which one block of hidden units passes on a count of material.
//!
//! The units come in pairs that hold `½ + x` and `½ − x`, whose squares differ by `2x`.

use crate::nnue::output::{HIDDEN_UNIT, SCORE_SCALE};
use crate::search::Score;
use crate::simd::LANES;

pub const BIAS: f32 = 0.5;
/// Two steps of the quantised layer, so that nothing is rounded away.
const STEP: f32 = 2.0 / HIDDEN_UNIT as f32;

pub fn hidden_weight(count: f32, lane: usize) -> f32 {
    sign(lane) * STEP * count
}

/// `worth` is the score for each one that is counted.
pub fn output_weight(worth: Score, lane: usize) -> f32 {
    sign(lane) * worth as f32 / (SCORE_SCALE as f32 * STEP * LANES as f32)
}

fn sign(lane: usize) -> f32 {
    if lane.is_multiple_of(2) { 1.0 } else { -1.0 }
}
