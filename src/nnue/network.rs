use std::cmp::Ordering;

use super::{Calibration, Inputs, Rows};
use crate::simd::{ACTIVATION_MAX, Block, Cpu, LANES};

pub const MAX_WIDTH: usize = 2048;
/// A score of this size predicts a result of `1 / (1 + 1/e)`, about 73 %.
pub const SCORE_SCALE: i32 = 400;
/// Larger output weights would overflow the 16-bit products of [`Cpu::squared_dot`].
pub const OUTPUT_WEIGHT_LIMIT: f32 = 127.0 / OUTPUT_UNIT as f32;

/// The integers that stand for 1.0.
const HIDDEN_UNIT: i64 = ACTIVATION_MAX as i64;
const OUTPUT_UNIT: i64 = 64;
const OUTPUT_BIAS_UNIT: i64 = 1024;

/// The quantised weights of a network for the game `G`.
#[derive(Clone, Debug, PartialEq)]
pub struct Network<G> {
    pub(super) weights: Vec<Block>,
    /// The width of the hidden layer, in blocks.
    pub(super) row_blocks: usize,
    pub calibration: Calibration,
    pub rows: Rows<G>,
}

impl<G: Inputs> Network<G> {
    pub fn is_valid_width(width: usize) -> bool {
        (LANES..=MAX_WIDTH).contains(&width) && width.is_multiple_of(LANES)
    }

    pub(super) fn from_integers(rows: Rows<G>, weights: &[i16]) -> Self {
        let weights: Vec<Block> = weights.as_chunks().0.iter().map(|&lanes| Block(lanes)).collect();
        Network {
            row_blocks: weights.len() / rows.count(),
            weights,
            calibration: Calibration::UNFITTED,
            rows,
        }
    }

    /// Rounds real weights.
    pub fn quantise(rows: Rows<G>, weights: &[f32]) -> Self {
        let numbered = weights.chunks(weights.len() / rows.count()).enumerate();
        let integers = numbered.flat_map(|(row, weights)| {
            weights.iter().map(move |weight| (weight * unit(rows, row)).round() as i16)
        });
        Self::from_integers(rows, &integers.collect::<Vec<_>>())
    }

    /// The reverse of [`Network::quantise`].
    pub fn real_weights(&self) -> Vec<f32> {
        let integers = |row| self.row(row).iter().flat_map(|block| block.0);
        (0..self.rows.count())
            .flat_map(|row| integers(row).map(move |weight| f32::from(weight) / unit(self.rows, row)))
            .collect()
    }

    pub fn width(&self) -> usize {
        self.row_blocks * LANES
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[Block] {
        &self.weights[row * self.row_blocks..][..self.row_blocks]
    }

    /// What one view of the hidden layer adds to the output.
    #[inline(always)]
    pub(super) fn weigh(&self, cpu: impl Cpu, hidden: &[Block], bucket: usize, view: usize) -> i64 {
        cpu.squared_dot(hidden, self.row(self.rows.output(bucket, view))).into()
    }

    /// The score, from the sum of [`Network::weigh`] over the views.
    #[inline(always)]
    pub(super) fn score(&self, sum: i64, bucket: usize) -> i32 {
        const UNIT: i64 = HIDDEN_UNIT * HIDDEN_UNIT * OUTPUT_UNIT;
        let bias = i64::from(self.row(self.rows.output_bias())[0].0[bucket]) * (UNIT / OUTPUT_BIAS_UNIT);
        ((sum + bias) * i64::from(SCORE_SCALE) / UNIT) as i32
    }
}

/// The integer that stands for 1.0 in a row.
fn unit<G: Inputs>(rows: Rows<G>, row: usize) -> f32 {
    match row.cmp(&rows.output_bias()) {
        Ordering::Less => HIDDEN_UNIT as f32,
        Ordering::Equal => OUTPUT_BIAS_UNIT as f32,
        Ordering::Greater => OUTPUT_UNIT as f32,
    }
}
