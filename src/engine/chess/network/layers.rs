//! The layers of the chess network, and what they make of two accumulators.

use crate::engine::chess::features::{FEATURES, POLICY_FEATURES};
use crate::nnue::output::{self, BUCKETS, HIDDEN_UNIT, WEIGHT_UNIT};
use crate::nnue::{Layer, Shape, layers};
use crate::simd::{Block, Cpu, DOTS};

pub const L2_UNITS: usize = DOTS;
const L2_SHIFT: u32 = 15;

layers! {
    /// Where a layer has rows for both perspectives, the mover's come first.
    pub struct ChessLayers {
        /// A row for each feature.
        features,
        hidden_biases,
        output_biases,
        /// A row for each bucket and perspective.
        output,
        /// A row for each bucket, perspective and unit.
        l2,
        /// These two have a row for each bucket, with a lane for each unit.
        l2_biases,
        l2_output,
        /// These two are laid out as the output's.
        uncertainty_biases,
        uncertainty,
        /// One block for each of its features, and one for its output.
        policy,
        policy_output,
    }
}

pub type ChessNetwork = ChessLayers<Layer>;

pub fn shapes() -> ChessLayers<Shape> {
    // In a file, each bucket's three parts of L2 lie together.
    let of_buckets = |first: usize, count: usize| {
        let start = move |bucket| FEATURES + 2 + 2 * BUCKETS + bucket * (2 * L2_UNITS + 2) + first;
        (0..BUCKETS).flat_map(move |bucket| start(bucket)..start(bucket) + count)
    };
    let after_l2 = FEATURES + 2 + 2 * BUCKETS + BUCKETS * (2 * L2_UNITS + 2);
    let policy = after_l2 + 1 + 2 * BUCKETS;
    ChessLayers {
        features: Shape::wide(0..FEATURES, HIDDEN_UNIT),
        hidden_biases: Shape::wide([FEATURES], HIDDEN_UNIT),
        output_biases: output::bias_shape(FEATURES + 1),
        output: output::weight_shape(FEATURES + 2..FEATURES + 2 + 2 * BUCKETS),
        // This unit makes `Cpu::squared_dots`, once shifted, give the hidden layer's.
        l2: Shape::wide(of_buckets(0, 2 * L2_UNITS), (2 << L2_SHIFT) as f32 / f32::from(HIDDEN_UNIT)),
        l2_biases: Shape::wide(of_buckets(2 * L2_UNITS, 1), HIDDEN_UNIT).narrow(),
        l2_output: Shape::wide(of_buckets(2 * L2_UNITS + 1, 1), WEIGHT_UNIT).narrow(),
        uncertainty_biases: output::bias_shape(after_l2),
        uncertainty: output::weight_shape(after_l2 + 1..policy),
        policy: Shape::wide(policy..policy + POLICY_FEATURES, HIDDEN_UNIT).narrow(),
        policy_output: output::weight_shape(policy + POLICY_FEATURES..policy + POLICY_FEATURES + 1).narrow(),
    }
}

#[inline(always)]
pub fn bucket_of(pieces: usize) -> usize {
    (pieces.saturating_sub(2) / 4).min(BUCKETS - 1)
}

impl ChessNetwork {
    /// The score for the `mover` and the output for its uncertainty, from White's accumulator and Black's.
    #[inline(always)]
    pub(super) fn outputs(
        &self,
        cpu: impl Cpu,
        accumulators: [&[Block]; 2],
        mover: usize,
        bucket: usize,
    ) -> (i32, i32) {
        let (columns, [white, black]) = (accumulators[0].len(), [2 * bucket + mover, 2 * bucket + 1 - mover]);
        let direct = weigh(cpu, &self.output, accumulators, [white, black]);
        let uncertainty = weigh(cpu, &self.uncertainty, accumulators, [white, black]);

        let weights = |rows: usize| &self.l2.blocks()[rows * L2_UNITS * columns..][..L2_UNITS * columns];
        let sums = cpu.squared_dots(accumulators, [weights(white), weights(black)]);
        let (biases, outputs) = (&self.l2_biases.blocks()[bucket].0, &self.l2_output.blocks()[bucket].0);
        let mut from_l2 = 0i32;
        for unit in 0..L2_UNITS {
            let rounded = sums[unit].wrapping_add(1 << (L2_SHIFT - 1)) >> L2_SHIFT;
            let value = (rounded + i32::from(biases[unit])).clamp(0, HIDDEN_UNIT.into());
            from_l2 = from_l2.wrapping_add(value * value * i32::from(outputs[unit]));
        }
        (
            output::score(direct + i64::from(from_l2), &self.output_biases.blocks()[0], bucket),
            output::score(uncertainty, &self.uncertainty_biases.blocks()[0], bucket),
        )
    }
}

/// The hidden units of both accumulators, each weighed by its own row of a layer.
#[inline(always)]
fn weigh(cpu: impl Cpu, layer: &Layer, accumulators: [&[Block]; 2], rows: [usize; 2]) -> i64 {
    let columns = accumulators[0].len();
    let weights = |row: usize| &layer.blocks()[row * columns..][..columns];
    i64::from(cpu.squared_dot(accumulators[0], weights(rows[0])))
        + i64::from(cpu.squared_dot(accumulators[1], weights(rows[1])))
}
