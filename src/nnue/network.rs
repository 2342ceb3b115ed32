use super::pooling::{CHANNEL_UNIT, FINE_HIDDEN_UNIT, PREFERENCE_UNIT};
use super::{Calibration, Inputs, Rows};
use crate::simd::{ACTIVATION_MAX, Block, CHANNELS, Cpu, LANES};

pub const MAX_WIDTH: usize = 2048;
/// The blocks in a row of the built-in networks. The hottest loops are compiled a second time for just this many.
pub(super) const USUAL_BLOCKS: usize = 2;
/// A score of this size predicts a result of `1 / (1 + 1/e)`, about 73 %.
pub const SCORE_SCALE: i32 = 400;
/// Larger output weights would overflow the 16-bit products of [`Cpu::squared_dot`].
pub const OUTPUT_WEIGHT_LIMIT: f32 = 127.0 / OUTPUT_UNIT as f32;
/// In a pooled network, how much the weights for neighbours count. Nine are summed, and all learn at one rate.
pub const NEIGHBOUR_SHARE: f32 = 0.25;

/// The integers that stand for 1.0.
const HIDDEN_UNIT: i64 = ACTIVATION_MAX as i64;
const OUTPUT_UNIT: i64 = 64;
const OUTPUT_BIAS_UNIT: i64 = 1024;

/// The quantised weights of a network for the game `G`.
#[derive(Clone, Debug, PartialEq)]
pub struct Network<G> {
    pub(super) weights: Vec<Block>,
    /// In a pooled network, the same weights again: the first block of every row, then the second, and so on.
    pub(super) groups: Vec<Block>,
    /// The width of a row, in blocks.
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
        let row_blocks = weights.len() / rows.count();
        let group = |first| weights[first..].iter().step_by(row_blocks).copied();
        let groups = if rows.is_pooled() { (0..row_blocks).flat_map(group).collect() } else { Vec::new() };
        Network { weights, groups, row_blocks, calibration: Calibration::UNFITTED, rows }
    }

    /// Rounds real weights.
    pub fn quantise(rows: Rows<G>, weights: &[f32]) -> Self {
        let width = weights.len() / rows.count();
        let round = |(index, weight): (usize, &f32)| {
            (weight * unit(rows, index / width, index % LANES)).round() as i16
        };
        Self::from_integers(rows, &weights.iter().enumerate().map(round).collect::<Vec<_>>())
    }

    /// The reverse of [`Network::quantise`].
    pub fn real_weights(&self) -> Vec<f32> {
        let real = |(index, weight)| f32::from(weight) / unit(self.rows, index / self.width(), index % LANES);
        self.weights.iter().flat_map(|block| block.0).enumerate().map(real).collect()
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
        cpu.squared_dot(hidden, &self.row(self.rows.output(bucket, view))[..hidden.len()]).into()
    }

    /// The score, from the sum of [`Network::weigh`] over the views.
    #[inline(always)]
    pub(super) fn score(&self, sum: i64, bucket: usize) -> i32 {
        const UNIT: i64 = HIDDEN_UNIT * HIDDEN_UNIT * OUTPUT_UNIT;
        let bias = i64::from(self.row(self.rows.output_bias())[0].0[bucket]) * (UNIT / OUTPUT_BIAS_UNIT);
        ((sum + bias) * i64::from(SCORE_SCALE) / UNIT) as i32
    }
}

/// The integer that stands for 1.0 in one lane of a row's blocks.
fn unit<G: Inputs>(rows: Rows<G>, row: usize, lane: usize) -> f32 {
    // What makes `Cpu::scale` give the unit `product` from a factor of the unit `factor`.
    let scaling = |factor: i16, product: f32| product * 32768.0 / f32::from(factor);
    match row {
        _ if row == rows.output_bias() => OUTPUT_BIAS_UNIT as f32,
        _ if rows.outputs().contains(&row) => OUTPUT_UNIT as f32,
        _ if !rows.is_pooled() => HIDDEN_UNIT as f32,
        _ if row < rows.inputs => {
            f32::from(CHANNEL_UNIT) * if lane < CHANNELS { 1.0 } else { NEIGHBOUR_SHARE }
        }
        _ if row == rows.hidden_bias() => FINE_HIDDEN_UNIT.into(),
        _ if row < rows.head(0) => scaling(CHANNEL_UNIT, FINE_HIDDEN_UNIT.into()),
        _ => scaling(2 * CHANNEL_UNIT, PREFERENCE_UNIT as f32),
    }
}
