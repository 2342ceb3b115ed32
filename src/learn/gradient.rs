//! The network in real numbers, forward and backward. This is where training spends its time.

use super::Learnable;
use super::samples::{Sample, sigmoid};
use crate::nnue::{InputList, Rows};
use crate::simd::{Cpu, LANES, with_best_cpu};

/// As many weights as are worked on at once. Loops over one compile to whole vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Tile(pub [f32; LANES]);

impl Tile {
    pub const ZERO: Tile = Tile([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Tile) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Tile, scale: f32) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane] * scale;
        }
    }
}

/// Sums the squared error over `samples`. With `gradient`, it also adds the error's gradient there.
/// `variation` is where the symmetries that the samples take in turn begin.
pub fn error_of<G: Learnable>(
    rows: Rows<G>,
    weights: &[Tile],
    samples: &[Sample<G>],
    variation: u8,
    mut gradient: Option<&mut [Tile]>,
) -> f64 {
    let row_tiles = weights.len() / rows.count();
    let mut hidden = vec![Tile::ZERO; G::VIEWS * row_tiles];
    with_best_cpu!(|cpu| cpu.enter(
        #[inline(always)]
        || {
            let mut sum = 0.0;
            for (index, sample) in samples.iter().enumerate() {
                let mut views = [InputList::new(), InputList::new()];
                let bucket = G::unpack(
                    cpu,
                    rows.scheme,
                    &sample.snapshot,
                    variation.wrapping_add(index as u8),
                    &mut views,
                );
                let mut pass = Pass {
                    cpu,
                    rows,
                    weights,
                    row_tiles,
                    views: &views[..G::VIEWS],
                    bucket,
                    hidden: &mut hidden,
                };
                let predicted = sigmoid(pass.forward());
                let error = predicted - sample.target;
                sum += f64::from(error * error);
                if let Some(gradient) = &mut gradient {
                    pass.backward(2.0 * error * predicted * (1.0 - predicted), gradient);
                }
            }
            sum
        }
    ))
}

/// One sample on its way through the network.
struct Pass<'a, G, C> {
    cpu: C,
    rows: Rows<G>,
    weights: &'a [Tile],
    row_tiles: usize,
    views: &'a [InputList],
    bucket: usize,
    /// For each view, the hidden layer after clipping and before squaring.
    hidden: &'a mut [Tile],
}

impl<G: Learnable, C: Cpu> Pass<'_, G, C> {
    #[inline(always)]
    fn forward(&mut self) -> f32 {
        let mut output = Tile::ZERO;
        for (view, inputs) in self.views.iter().enumerate() {
            for tile in 0..self.row_tiles {
                let at = |row: usize| &self.weights[row * self.row_tiles + tile];
                let mut sum = *at(self.rows.hidden_bias());
                for &input in inputs {
                    sum.add(at(input.into()));
                }
                let weights = at(self.rows.output(self.bucket, view));
                for lane in 0..LANES {
                    sum.0[lane] = sum.0[lane].clamp(0.0, 1.0);
                    output.0[lane] =
                        self.cpu.multiply_add(sum.0[lane] * sum.0[lane], weights.0[lane], output.0[lane]);
                }
                self.hidden[view * self.row_tiles + tile] = sum;
            }
        }
        self.weights[self.rows.output_bias() * self.row_tiles].0[self.bucket] + output.0.iter().sum::<f32>()
    }

    /// `slope` is the derivative of the error by the output.
    #[inline(always)]
    fn backward(&self, slope: f32, gradient: &mut [Tile]) {
        gradient[self.rows.output_bias() * self.row_tiles].0[self.bucket] += slope;
        for (view, inputs) in self.views.iter().enumerate() {
            for tile in 0..self.row_tiles {
                let at = |row: usize| row * self.row_tiles + tile;
                let (hidden, output) = (&self.hidden[at(view)], at(self.rows.output(self.bucket, view)));
                let (mut by_weight, mut by_hidden) = (Tile::ZERO, Tile::ZERO);
                for lane in 0..LANES {
                    let (value, weight) = (hidden.0[lane], self.weights[output].0[lane]);
                    by_weight.0[lane] = slope * value * value;
                    by_hidden.0[lane] = if value < 1.0 { 2.0 * slope * value * weight } else { 0.0 };
                }
                gradient[output].add(&by_weight);
                gradient[at(self.rows.hidden_bias())].add(&by_hidden);
                for &input in inputs {
                    gradient[at(input.into())].add(&by_hidden);
                }
            }
        }
    }
}
