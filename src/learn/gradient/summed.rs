//! The passes through a network whose hidden layer is the sum of its inputs' rows.

use super::{Tile, Weights};
use crate::learn::Learnable;
use crate::nnue::InputList;

pub struct Pass<'a, G> {
    weights: Weights<'a, G>,
    /// For each view, the hidden layer after clipping and before squaring.
    hidden: Vec<Tile>,
}

impl<'a, G: Learnable> Pass<'a, G> {
    pub(super) fn new(weights: Weights<'a, G>) -> Self {
        Pass { weights, hidden: vec![Tile::ZERO; G::VIEWS * weights.row_tiles] }
    }

    /// The output without its bias.
    #[inline(always)]
    pub fn forward(&mut self, views: &[InputList; 2], bucket: usize) -> f32 {
        let (weights, mut output) = (self.weights, 0.0);
        for (view, inputs) in views[..G::VIEWS].iter().enumerate() {
            for tile in 0..weights.row_tiles {
                let mut sum = *weights.tile(weights.rows.hidden_bias(), tile);
                for &input in inputs {
                    sum.add(weights.tile(input.into(), tile));
                }
                let hidden = sum.clipped();
                output += weights.output(&hidden, weights.rows.output(bucket, view), tile);
                self.hidden[weights.index(view, tile)] = hidden;
            }
        }
        output
    }

    /// `slope` is the derivative of the error by the output.
    #[inline(always)]
    pub fn backward(&self, views: &[InputList; 2], bucket: usize, slope: f32, gradient: &mut [Tile]) {
        let weights = self.weights;
        for (view, inputs) in views[..G::VIEWS].iter().enumerate() {
            for tile in 0..weights.row_tiles {
                let hidden = &self.hidden[weights.index(view, tile)];
                let blame = weights.blame(hidden, weights.rows.output(bucket, view), tile, slope, gradient);
                for &input in inputs {
                    gradient[weights.index(input.into(), tile)].add(&blame);
                }
            }
        }
    }
}
