//! The network in real numbers, forward and backward. This is where training spends its time.

mod pooled;
mod summed;

use std::iter::Sum;

use super::Learnable;
use super::samples::{Sample, sigmoid};
use crate::nnue::{InputList, Rows};
use crate::simd::{Cpu, LANES, with_best_cpu};
pub use pooled::{PerSquare, mean_pooled};

/// How much the choice of a move counts beside the result, in a game that is level.
pub const CHOICE_WEIGHT: f32 = 0.005;

/// `N` weights that are worked on at once. Loops over them compile to whole vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Floats<const N: usize>(pub [f32; N]);

/// What a block of the quantised network is made from.
pub type Tile = Floats<LANES>;

impl<const N: usize> Floats<N> {
    pub const ZERO: Self = Floats([0.0; N]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..N {
            self.0[lane] += other.0[lane];
        }
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, scale: f32) {
        for lane in 0..N {
            self.0[lane] += other.0[lane] * scale;
        }
    }

    #[inline(always)]
    fn combine(mut self, other: &Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..N {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Unlike `clamp` it need not keep a NaN, and so takes two instructions.
    #[inline(always)]
    pub fn within(self, least: &Self, most: &Self) -> Self {
        self.combine(least, larger).combine(most, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    fn clipped(self) -> Self {
        self.within(&Self::ZERO, &Floats([1.0; N]))
    }

    #[inline(always)]
    fn squared(self) -> Self {
        self.combine(&self, |a, b| a * b)
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        self.combine(other, |a, b| a * b).sum()
    }

    #[inline(always)]
    fn sum(&self) -> f32 {
        let mut sums = [0.0; 8];
        for lanes in self.0.as_chunks::<8>().0 {
            for lane in 0..8 {
                sums[lane] += lanes[lane];
            }
        }
        ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
    }
}

#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// What training makes smaller.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    /// The squared error of the expected result.
    pub result: f64,
    /// The weighted cross-entropy of the move that the search chose, where the network has preferences.
    pub choice: f64,
}

impl Sum for Errors {
    fn sum<I: Iterator<Item = Errors>>(parts: I) -> Errors {
        let add = |a: Errors, b: Errors| Errors { result: a.result + b.result, choice: a.choice + b.choice };
        parts.fold(Errors::default(), add)
    }
}

/// Sums the errors over `samples`. With `gradient`, it also adds their gradient there.
/// `variation` is where the symmetries that the samples take in turn begin.
pub fn errors_of<G: Learnable>(
    rows: Rows<G>,
    weights: &[Tile],
    samples: &[Sample<G>],
    variation: u8,
    mut gradient: Option<&mut [Tile]>,
) -> Errors {
    let weights = Weights::new(rows, weights);
    let (mut summed, mut pooled) = (summed::Pass::new(weights), pooled::Pass::new(weights));
    with_best_cpu!(|cpu| cpu.enter(
        #[inline(always)]
        || {
            let mut errors = Errors::default();
            for (index, sample) in samples.iter().enumerate() {
                let mut views = [InputList::new(), InputList::new()];
                let variation = variation.wrapping_add(index as u8);
                let bucket = G::unpack(cpu, rows.scheme, &sample.snapshot, variation, &mut views);
                let output = if rows.is_pooled() {
                    let output = pooled.forward(&views[0], bucket);
                    errors.choice += f64::from(pooled.judge_choice(sample));
                    output
                } else {
                    summed.forward(&views, bucket)
                };
                let predicted = sigmoid(output + weights.tile(rows.output_bias(), 0).0[bucket]);
                let error = predicted - sample.target;
                errors.result += f64::from(error * error);

                let Some(gradient) = &mut gradient else { continue };
                let slope = 2.0 * error * predicted * (1.0 - predicted);
                gradient[weights.index(rows.output_bias(), 0)].0[bucket] += slope;
                if rows.is_pooled() {
                    pooled.backward(&views[0], bucket, slope, gradient);
                } else {
                    summed.backward(&views, bucket, slope, gradient);
                }
            }
            errors
        }
    ))
}

/// The network's weights, laid out as [`Rows`] says. A gradient has the same layout.
#[derive(Clone, Copy)]
struct Weights<'a, G> {
    rows: Rows<G>,
    tiles: &'a [Tile],
    row_tiles: usize,
}

impl<'a, G: Learnable> Weights<'a, G> {
    fn new(rows: Rows<G>, tiles: &'a [Tile]) -> Self {
        Weights { rows, tiles, row_tiles: tiles.len() / rows.count() }
    }

    #[inline(always)]
    fn index(self, row: usize, tile: usize) -> usize {
        row * self.row_tiles + tile
    }

    #[inline(always)]
    fn tile(self, row: usize, tile: usize) -> &'a Tile {
        &self.tiles[self.index(row, tile)]
    }

    /// What one tile of a clipped layer adds to the output, by the weights in `row`.
    #[inline(always)]
    fn output(self, layer: &Tile, row: usize, tile: usize) -> f32 {
        layer.squared().dot(self.tile(row, tile))
    }

    /// The reverse of [`Weights::output`], from the `slope` of the error by its result. Returns that by the tile's squares.
    #[inline(always)]
    fn blame_squares(self, layer: &Tile, row: usize, tile: usize, slope: f32, gradient: &mut [Tile]) -> Tile {
        gradient[self.index(row, tile)].add_scaled(&layer.squared(), slope);
        self.tile(row, tile).combine(&Floats([slope; LANES]), |a, b| a * b)
    }

    /// Goes on from there to the sums before they were clipped, whose biases are in `row`.
    #[inline(always)]
    fn blame_sums(
        self,
        layer: &Tile,
        by_squares: &Tile,
        row: usize,
        tile: usize,
        gradient: &mut [Tile],
    ) -> Tile {
        let blame =
            layer.combine(by_squares, |value, slope| if value < 1.0 { 2.0 * value * slope } else { 0.0 });
        gradient[self.index(row, tile)].add(&blame);
        blame
    }
}
