//! The passes through a network whose hidden layer is the sum of its inputs' rows, and through its mixing layer.

use super::{Tile, Weights};
use crate::learn::Learnable;
use crate::nnue::{InputList, MIXERS};

pub struct Pass<'a, G> {
    weights: Weights<'a, G>,
    /// For each view, the hidden layer after clipping and before squaring.
    hidden: Vec<Tile>,
    /// The mixing layer likewise, in the first lanes.
    mixed: Tile,
}

impl<'a, G: Learnable> Pass<'a, G> {
    pub(super) fn new(weights: Weights<'a, G>) -> Self {
        Pass { weights, hidden: vec![Tile::ZERO; G::VIEWS * weights.row_tiles], mixed: Tile::ZERO }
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
        if weights.rows.is_mixed() { output + self.mix(bucket) } else { output }
    }

    #[inline(always)]
    fn mix(&mut self, bucket: usize) -> f32 {
        let (weights, rows) = (self.weights, self.weights.rows);
        for unit in 0..MIXERS {
            let mut products = Tile::ZERO;
            for view in 0..G::VIEWS {
                for tile in 0..weights.row_tiles {
                    let squares = self.hidden[weights.index(view, tile)].squared();
                    products.add(
                        &squares.combine(weights.tile(rows.mixer(bucket, view, unit), tile), |a, b| a * b),
                    );
                }
            }
            self.mixed.0[unit] = products.sum() + weights.tile(rows.mixer_bias(bucket), 0).0[unit];
        }
        self.mixed = self.mixed.clipped();
        weights.output(&self.mixed, rows.mixer_output(bucket), 0)
    }

    /// `slope` is the derivative of the error by the output.
    #[inline(always)]
    pub fn backward(&self, views: &[InputList; 2], bucket: usize, slope: f32, gradient: &mut [Tile]) {
        let (weights, rows) = (self.weights, self.weights.rows);
        let by_mixers = rows.is_mixed().then(
            #[inline(always)]
            || {
                let by_squares =
                    weights.blame_squares(&self.mixed, rows.mixer_output(bucket), 0, slope, gradient);
                weights.blame_sums(&self.mixed, &by_squares, rows.mixer_bias(bucket), 0, gradient)
            },
        );
        for (view, inputs) in views[..G::VIEWS].iter().enumerate() {
            for tile in 0..weights.row_tiles {
                let hidden = &self.hidden[weights.index(view, tile)];
                let mut by_squares =
                    weights.blame_squares(hidden, rows.output(bucket, view), tile, slope, gradient);
                if let Some(by_mixers) = &by_mixers {
                    for (unit, &slope) in by_mixers.0[..MIXERS].iter().enumerate() {
                        by_squares.add(&weights.blame_squares(
                            hidden,
                            rows.mixer(bucket, view, unit),
                            tile,
                            slope,
                            gradient,
                        ));
                    }
                }
                let blame = weights.blame_sums(hidden, &by_squares, rows.hidden_bias(), tile, gradient);
                for &input in inputs {
                    gradient[weights.index(input.into(), tile)].add(&blame);
                }
            }
        }
    }
}
