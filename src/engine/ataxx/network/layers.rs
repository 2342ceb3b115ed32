//! The layers of the Ataxx network, and what their numbers mean.

use std::array;

use crate::engine::ataxx::features::{overview, surroundings};
use crate::nnue::output::{self, BUCKETS, HIDDEN_UNIT};
use crate::nnue::{Shape, layers};
use crate::simd::{BYTE_UNIT, CHANNELS, Ratings};

/// What the policy's heads say of a square: how good an extend to it is, a jump to it, and a jump from it.
pub const EXTENDING: usize = 0;
pub const LANDING: usize = 1;
pub const LEAVING: usize = 2;
pub const HEADS: usize = 3;
/// A move whose policy is higher by this much is e times as likely to be the best.
pub const POLICY_UNIT: i32 = HEAD_UNIT as i32 * BYTE_UNIT as i32;

pub type Policy = [Ratings; HEADS];

/// What one group of channels hands to the hidden layer: a sum and a maximum for each.
pub const POOLED: usize = 2 * CHANNELS;
/// How much the weights for neighbours count. Nine are summed, and all learn at one rate.
pub const NEIGHBOUR_SHARE: f32 = 0.25;

/// The integers that stand for 1.0 in a pooled value, in the hidden layer before it is cut down to a quarter,
/// and in a head of the policy.
pub const POOLED_UNIT: i16 = 2048;
const FINE_HIDDEN_UNIT: i16 = 4 * HIDDEN_UNIT;
pub const HEAD_UNIT: i16 = 16;

layers! {
    /// Each block of a wide row belongs to one group of channels. The hidden layer is one block at any width.
    pub struct AtaxxLayers {
        /// For each feature, what it adds to the channels of its own square, and then to those of the nine around it.
        surroundings,
        /// For each feature, what it adds to the hidden layer.
        overview,
        hidden_biases,
        output_biases,
        /// A row for each bucket.
        output,
        /// For each pooled value, what it adds to the hidden layer.
        hidden,
        /// For each head, the weights of the channels, in the first half of each block.
        policy,
    }
}

pub fn shapes() -> AtaxxLayers<Shape> {
    const BIASES: usize = surroundings::FEATURES + overview::FEATURES;
    const HIDDEN: usize = BIASES + 2 + BUCKETS;
    let bytes = || i8::MIN.into()..=i8::MAX.into();
    let mut on_grid = Shape::wide(0..surroundings::FEATURES, BYTE_UNIT).within(bytes());
    on_grid.units =
        array::from_fn(|lane| on_grid.units[lane] * if lane < CHANNELS { 1.0 } else { NEIGHBOUR_SHARE });
    AtaxxLayers {
        surroundings: on_grid,
        overview: Shape::wide(surroundings::FEATURES..BIASES, FINE_HIDDEN_UNIT).narrow(),
        hidden_biases: Shape::wide([BIASES], FINE_HIDDEN_UNIT).narrow(),
        output_biases: output::bias_shape(BIASES + 1),
        output: output::weight_shape(BIASES + 2..HIDDEN).narrow(),
        // This unit makes `Cpu::scale` give the hidden layer's.
        hidden: Shape::wide(
            HIDDEN..HIDDEN + POOLED,
            f32::from(FINE_HIDDEN_UNIT) * 32768.0 / f32::from(POOLED_UNIT),
        ),
        policy: Shape::wide(HIDDEN + POOLED..HIDDEN + POOLED + HEADS, HEAD_UNIT).within(bytes()),
    }
}
