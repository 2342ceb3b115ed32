//! The mixing layer. Each view of the hidden layer knows little of the other side's relations, and the output alone can
//! only add the two up. These few units see both.

use super::{Inputs, MIXERS, Network};
use crate::simd::{ACTIVATION_MAX, Block, Cpu};

const SHIFT: u32 = 15;
/// The weight that stands for 1.0. It makes [`Cpu::squared_dots`], once shifted, give the hidden layer's unit.
pub(super) const MIXING_UNIT: f32 = (2 << SHIFT) as f32 / ACTIVATION_MAX as f32;

impl<G: Inputs> Network<G> {
    /// What the mixing layer adds to the output, given each side's view of the hidden layer.
    #[inline(always)]
    pub(super) fn mix(&self, cpu: impl Cpu, views: [&[Block]; 2], bucket: usize, mover: usize) -> i64 {
        if !self.rows.is_mixed() {
            return 0;
        }
        let (rows, blocks) = (self.rows, views[0].len());
        let weights = |view| &self.weights[rows.mixer(bucket, view, 0) * blocks..][..MIXERS * blocks];
        let sums = cpu.squared_dots(views, [weights(mover), weights(1 - mover)]);
        let lanes = |row: usize| &self.weights[row * blocks].0;
        let (biases, outputs) = (lanes(rows.mixer_bias(bucket)), lanes(rows.mixer_output(bucket)));
        let mut output = 0i32;
        for unit in 0..MIXERS {
            let rounded = sums[unit].wrapping_add(1 << (SHIFT - 1)) >> SHIFT;
            let value = (rounded + i32::from(biases[unit])).clamp(0, ACTIVATION_MAX.into());
            output = output.wrapping_add(value * value * i32::from(outputs[unit]));
        }
        output.into()
    }
}
