use super::mixing::MIXING_UNIT;
use super::pooling::{FINE_HIDDEN_UNIT, HEAD_UNIT, MapWeights, POOLED_UNIT, lay_out};
use super::{Calibration, FirstLayer, Inputs, Rows};
use crate::simd::{ACTIVATION_MAX, BYTE_UNIT, Block, CHANNELS, Cpu, LANES};

pub const MAX_WIDTH: usize = 2048;
/// The blocks in a row of the built-in chess network. The hottest loops are compiled a second time for just this many.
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
    /// Empty unless the network is pooled.
    pub(super) maps: Vec<MapWeights>,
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
        let maps = lay_out(rows, &weights);
        Network { weights, maps, row_blocks, calibration: Calibration::UNFITTED, rows }
    }

    /// Rounds real weights, and cuts off those that are too large.
    pub fn quantise(rows: Rows<G>, weights: &[f32]) -> Self {
        let width = weights.len() / rows.count();
        let round = |(index, weight): (usize, &f32)| {
            let (row, rounded) = (index / width, (weight * unit(rows, index / width, index % LANES)).round());
            if rows.holds_bytes(row) { (rounded as i8).into() } else { rounded as i16 }
        };
        Self::from_integers(rows, &weights.iter().enumerate().map(round).collect::<Vec<_>>())
    }

    /// For each lane of a block, the range of a real weight for the grid, if those are bytes.
    pub fn cell_limits(rows: Rows<G>) -> Option<[[f32; LANES]; 2]> {
        let limit = |byte: i8| std::array::from_fn(|lane| f32::from(byte) / unit(rows, 0, lane));
        rows.holds_bytes(0).then(|| [limit(i8::MIN), limit(i8::MAX)])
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

    /// The score, from what the layers add to the output.
    #[inline(always)]
    pub(super) fn score(&self, sum: i64, bucket: usize) -> i32 {
        const UNIT: i64 = HIDDEN_UNIT * HIDDEN_UNIT * OUTPUT_UNIT;
        let bias = i64::from(self.row(self.rows.output_bias())[0].0[bucket]) * (UNIT / OUTPUT_BIAS_UNIT);
        ((sum + bias) * i64::from(SCORE_SCALE) / UNIT) as i32
    }
}

/// The integer that stands for 1.0 in one lane of a row's blocks.
fn unit<G: Inputs>(rows: Rows<G>, row: usize, lane: usize) -> f32 {
    let (channel_unit, head_unit) = match rows.first_layer {
        FirstLayer::FinelyPooled => (POOLED_UNIT, POOLED_UNIT),
        _ => (BYTE_UNIT.into(), HEAD_UNIT),
    };
    match row {
        _ if row == rows.output_bias() => OUTPUT_BIAS_UNIT as f32,
        _ if rows.outputs().contains(&row) => OUTPUT_UNIT as f32,
        _ if rows.mixing().contains(&row) => match rows.in_first_bucket(row) {
            first if first == Some(rows.mixer_bias(0)) => HIDDEN_UNIT as f32,
            first if first == Some(rows.mixer_output(0)) => OUTPUT_UNIT as f32,
            _ => MIXING_UNIT,
        },
        _ if !rows.is_pooled() => HIDDEN_UNIT as f32,
        _ if row < G::GRID_INPUTS => {
            f32::from(channel_unit) * if lane < CHANNELS { 1.0 } else { NEIGHBOUR_SHARE }
        }
        _ if row <= rows.hidden_bias() => FINE_HIDDEN_UNIT.into(),
        // What makes `Cpu::scale` give the hidden layer's unit.
        _ if row < rows.head(0) => f32::from(FINE_HIDDEN_UNIT) * 32768.0 / f32::from(POOLED_UNIT),
        _ => head_unit.into(),
    }
}
