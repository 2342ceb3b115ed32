//! AdamW.

use super::Tile;
use crate::simd::LANES;

const MEAN_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Keeps the moments of features that never occur out of the subnormal numbers, which are very slow.
const TINY_GRADIENT: f32 = 1e-15;

/// A tile of parameters, with the moments of their gradients.
#[derive(Clone, Copy, PartialEq)]
pub struct Parameters {
    pub values: Tile,
    pub means: Tile,
    pub variances: Tile,
}

impl Parameters {
    pub fn new(values: Tile) -> Parameters {
        Parameters { values, means: Tile::ZERO, variances: Tile::ZERO }
    }
}

pub struct Step {
    scale: f32,
    rate: f32,
    /// What weight decay leaves of a parameter.
    kept: f32,
}

impl Step {
    /// The step with this `number`, from 1 on, against a gradient that is summed over `samples`.
    pub fn new(number: u64, samples: usize, rate: f32, weight_decay: f32) -> Step {
        let steps = number as f32;
        Step {
            scale: 1.0 / samples as f32,
            // Corrects for the moments having started at zero.
            rate: rate * (1.0 - VARIANCE_DECAY.powf(steps)).sqrt() / (1.0 - MEAN_DECAY.powf(steps)),
            kept: 1.0 - rate * weight_decay,
        }
    }

    #[inline(always)]
    pub fn apply(&self, gradient: &Tile, Parameters { values, means, variances }: &mut Parameters) {
        for lane in 0..LANES {
            let gradient = gradient.0[lane] * self.scale + TINY_GRADIENT;
            means.0[lane] = MEAN_DECAY * means.0[lane] + (1.0 - MEAN_DECAY) * gradient;
            variances.0[lane] =
                VARIANCE_DECAY * variances.0[lane] + (1.0 - VARIANCE_DECAY) * gradient * gradient;
            let change = self.rate * means.0[lane] / (variances.0[lane].sqrt() + EPSILON);
            values.0[lane] = self.kept * values.0[lane] - change;
        }
    }
}
