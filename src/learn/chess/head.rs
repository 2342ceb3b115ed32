//! The layers above the accumulators, forward and backward, for the samples of one bucket.

use std::array;

use super::loss::Outputs;
use crate::engine::chess::network::{ChessLayers, L2_UNITS};
use crate::learn::train::{Floats, Matrix, Tile};
use crate::simd::{Cpu, LANES};

pub type Layers<'a> = ChessLayers<&'a Matrix>;
pub type Gradients<'a> = ChessLayers<&'a mut Matrix>;

/// What reads the hidden layer: the units of L2, and then the two outputs.
const SCORE: usize = L2_UNITS;
const UNCERTAINTY: usize = L2_UNITS + 1;
const READERS: usize = L2_UNITS + 2;

/// Each list has an item for each tile of the hidden layer: the mover's, and then the opponent's.
#[derive(Default)]
pub struct Head {
    bucket: usize,
    /// The bucket's weights and their gradients. Side by side like this, they fit into the nearest cache.
    weights: Vec<[Tile; READERS]>,
    by_weights: Vec<[Tile; READERS]>,
    /// The hidden layer of the last sample, after clipping.
    hidden: Vec<Tile>,
    l2: [f32; L2_UNITS],
}

impl Head {
    #[inline(always)]
    pub fn open(&mut self, layers: &Layers, bucket: usize) {
        let columns = layers.output.columns();
        let readers = |tile: usize| {
            let (row, column) = (2 * bucket + tile / columns, tile % columns);
            array::from_fn(|reader| match reader {
                SCORE => layers.output[(row, column)],
                UNCERTAINTY => layers.uncertainty[(row, column)],
                unit => layers.l2[(row * L2_UNITS + unit, column)],
            })
        };
        self.bucket = bucket;
        self.weights.clear();
        self.weights.extend((0..2 * columns).map(readers));
        self.by_weights.resize(2 * columns, [Tile::ZERO; READERS]);
        self.hidden.resize(2 * columns, Tile::ZERO);
    }

    /// Hands in the gradients that it has gathered.
    #[inline(always)]
    pub fn close(&mut self, gradients: &mut Gradients) {
        let columns = self.weights.len() / 2;
        for (tile, by_weights) in self.by_weights.iter_mut().enumerate() {
            let (row, column) = (2 * self.bucket + tile / columns, tile % columns);
            for (unit, by_weights) in by_weights[..L2_UNITS].iter().enumerate() {
                gradients.l2[(row * L2_UNITS + unit, column)].add(by_weights);
            }
            gradients.output[(row, column)].add(&by_weights[SCORE]);
            gradients.uncertainty[(row, column)].add(&by_weights[UNCERTAINTY]);
            by_weights.fill(Tile::ZERO);
        }
    }

    /// `accumulator` gives a perspective's column, without its biases.
    #[inline(always)]
    pub fn forward(
        &mut self,
        cpu: impl Cpu,
        layers: &Layers,
        accumulator: impl Fn(usize, usize) -> Tile,
    ) -> Outputs {
        let (biases, mut sums) = (&layers.hidden_biases.cells, [[0.0; 8]; READERS]);
        for (perspective, hidden) in self.hidden.chunks_mut(biases.len()).enumerate() {
            for (column, (hidden, biases)) in hidden.iter_mut().zip(biases).enumerate() {
                *hidden = accumulator(perspective, column).combine(biases, |sum, bias| sum + bias).clipped();
            }
        }
        for (hidden, weights) in self.hidden.iter().zip(&self.weights) {
            let squares = hidden.squared();
            for unit in 0..READERS {
                squares.add_products(cpu, &weights[unit], &mut sums[unit]);
            }
        }
        let (biases, outputs) =
            (&layers.l2_biases[(self.bucket, 0)].0, &layers.l2_output[(self.bucket, 0)].0);
        let mut score = Floats(sums[SCORE]).sum() + layers.output_biases[(0, 0)].0[self.bucket];
        for unit in 0..L2_UNITS {
            self.l2[unit] = (Floats(sums[unit]).sum() + biases[unit]).clamp(0.0, 1.0);
            score += self.l2[unit] * self.l2[unit] * outputs[unit];
        }
        let uncertainty = Floats(sums[UNCERTAINTY]).sum() + layers.uncertainty_biases[(0, 0)].0[self.bucket];
        Outputs { score, uncertainty }
    }

    /// `slopes` are those of the loss by the last outputs. `keep` gets the gradient of each perspective's columns.
    #[inline(always)]
    pub fn backward(
        &mut self,
        cpu: impl Cpu,
        layers: &Layers,
        gradients: &mut Gradients,
        slopes: Outputs,
        mut keep: impl FnMut(usize, usize, Tile),
    ) {
        let (bucket, columns, mut l2) = (self.bucket, self.weights.len() / 2, Tile::ZERO);
        l2.0[..L2_UNITS].copy_from_slice(&self.l2);
        gradients.output_biases[(0, 0)].0[bucket] += slopes.score;
        gradients.uncertainty_biases[(0, 0)].0[bucket] += slopes.uncertainty;
        gradients.l2_output[(bucket, 0)].add_scaled(&l2.squared(), slopes.score);
        let mut by_readers =
            l2.through_screlu(&layers.l2_output[(bucket, 0)].times(&Floats([slopes.score; LANES])));
        gradients.l2_biases[(bucket, 0)].add(&by_readers);
        (by_readers.0[SCORE], by_readers.0[UNCERTAINTY]) = (slopes.score, slopes.uncertainty);
        for perspective in 0..2 {
            for column in 0..columns {
                let tile = perspective * columns + column;
                let (weights, by_weights, hidden) =
                    (&self.weights[tile], &mut self.by_weights[tile], self.hidden[tile]);
                let (squares, mut by_squares) = (hidden.squared(), Tile::ZERO);
                for unit in 0..READERS {
                    by_weights[unit].add_fused(cpu, &squares, by_readers.0[unit]);
                    by_squares.add_fused(cpu, &weights[unit], by_readers.0[unit]);
                }
                let by_sums = hidden.through_screlu(&by_squares);
                gradients.hidden_biases[(0, column)].add(&by_sums);
                keep(perspective, column, by_sums);
            }
        }
    }
}
