//! The passes through a pooled network. `nnue/pooling` is the forward one in integers.

use super::{CHOICE_WEIGHT, Floats, Tile, Weights, larger};
use crate::game::{Bitboard, Square};
use crate::learn::Learnable;
use crate::learn::samples::Sample;
use crate::nnue::{HEADS, NEIGHBOUR_SHARE, POOLED, Rows, with_neighbours};
use crate::simd::{CHANNELS, GRID, Portable};

/// What the sum and the maximum of a channel's squared values are multiplied by.
const SUM_SHARE: f32 = 0.25;
const MAXIMUM_SHARE: f32 = 4.0;

type Channels = Floats<CHANNELS>;
/// By rank and file.
type Map = [[Channels; GRID]; GRID];

const EMPTY_MAP: Map = [[Channels::ZERO; GRID]; GRID];

/// For each head, a number for each square.
pub type PerSquare = [[f32; 64]; HEADS];

pub struct Pass<'a, G> {
    weights: Weights<'a, G>,
    /// For each group, its channels after clipping, and then their sums and maxima.
    maps: Vec<Map>,
    pooled: Vec<Tile>,
    hidden: Tile,
    /// For each head, the squares that some move depends on, and the slope of the error by their preferences.
    judged: [Bitboard; HEADS],
    slopes: PerSquare,
    /// Room for sums along the ranks, and for the slope of the error by each channel.
    across: Map,
    blames: Map,
}

impl<'a, G: Learnable> Pass<'a, G> {
    pub(super) fn new(weights: Weights<'a, G>) -> Self {
        Pass {
            weights,
            maps: vec![EMPTY_MAP; weights.row_tiles],
            pooled: vec![Tile::ZERO; weights.row_tiles],
            hidden: Tile::ZERO,
            judged: Default::default(),
            slopes: [[0.0; 64]; HEADS],
            across: EMPTY_MAP,
            blames: EMPTY_MAP,
        }
    }

    /// The output without its bias.
    #[inline(always)]
    pub fn forward(&mut self, inputs: &[u16], bucket: usize) -> f32 {
        let (weights, (inputs, others)) = (self.weights, split(inputs));
        let mut hidden = *weights.tile(weights.rows.hidden_bias(), 0);
        for &input in others {
            hidden.add(weights.tile(input.into(), 0));
        }
        for (group, (map, pooled)) in self.maps.iter_mut().zip(&mut self.pooled).enumerate() {
            let (mut sum, mut largest) = (Channels::ZERO, Channels::ZERO);
            for_neighbourhoods(
                &mut self.across,
                #[inline(always)]
                |rank, file| half(weights.tile(inputs[rank][file].into(), group), 1),
                #[inline(always)]
                |rank, file, around| {
                    let mut value = half(weights.tile(inputs[rank][file].into(), group), 0);
                    value.add_scaled(around, NEIGHBOUR_SHARE);
                    value = value.clipped();
                    map[rank][file] = value;
                    let square = value.squared();
                    sum.add(&square);
                    largest = largest.combine(&square, larger);
                },
            );
            *pooled = Tile::ZERO;
            add_to_half(pooled, 0, &sum, SUM_SHARE);
            add_to_half(pooled, 1, &largest, MAXIMUM_SHARE);
            for index in 0..POOLED {
                hidden.add_scaled(weights.tile(weights.rows.pooled(index), group), pooled.0[index]);
            }
        }
        self.hidden = hidden.clipped();
        weights.output(&self.hidden, weights.rows.output(bucket, 0), 0)
    }

    /// The error of the preferences. Where the game is decided, the search's choice means little.
    #[inline(always)]
    pub fn judge_choice(&mut self, sample: &Sample<G>) -> f32 {
        let weights = self.weights;
        self.judged = G::squares_of_moves(&sample.snapshot);
        for (head, (&squares, preferences)) in self.judged.iter().zip(&mut self.slopes).enumerate() {
            for square in squares {
                let mut preference = 0.0;
                for (group, map) in self.maps.iter().enumerate() {
                    preference += at(map, square).dot(&half(weights.tile(weights.rows.head(head), group), 0));
                }
                preferences[square.index()] = preference;
            }
        }
        let weight = CHOICE_WEIGHT * 4.0 * sample.target * (1.0 - sample.target);
        weight * G::judge_choice(&sample.snapshot, &mut self.slopes, weight)
    }

    /// `slope` is the derivative of the error by the output.
    #[inline(always)]
    pub fn backward(&mut self, inputs: &[u16], bucket: usize, slope: f32, gradient: &mut [Tile]) {
        let (weights, (inputs, others)) = (self.weights, split(inputs));
        let by_squares =
            weights.blame_squares(&self.hidden, weights.rows.output(bucket, 0), 0, slope, gradient);
        let by_hidden =
            weights.blame_sums(&self.hidden, &by_squares, weights.rows.hidden_bias(), 0, gradient);
        for &input in others {
            gradient[weights.index(input.into(), 0)].add(&by_hidden);
        }
        for group in 0..weights.row_tiles {
            self.blame_pooling(group, &by_hidden, gradient);
            self.blame_choice(group, gradient);
            let (map, blames) = (&self.maps[group], &mut self.blames);
            for rank in 0..GRID {
                for file in 0..GRID {
                    let unless_clipped =
                        |blame, value| if (value > 0.0) & (value < 1.0) { blame } else { 0.0 };
                    let blame = blames[rank][file].combine(&map[rank][file], unless_clipped);
                    add_to_half(
                        &mut gradient[weights.index(inputs[rank][file].into(), group)],
                        0,
                        &blame,
                        1.0,
                    );
                    blames[rank][file] = blame;
                }
            }
            for_neighbourhoods(
                &mut self.across,
                #[inline(always)]
                |rank, file| blames[rank][file],
                #[inline(always)]
                |rank, file, around| {
                    let tile = &mut gradient[weights.index(inputs[rank][file].into(), group)];
                    add_to_half(tile, 1, around, NEIGHBOUR_SHARE);
                },
            );
        }
    }

    /// Sets `blames` to what the result owes to each square.
    #[inline(always)]
    fn blame_pooling(&mut self, group: usize, by_hidden: &Tile, gradient: &mut [Tile]) {
        let (weights, pooled, mut by_pooled) = (self.weights, &self.pooled[group], Tile::ZERO);
        for index in 0..POOLED {
            gradient[weights.index(weights.rows.pooled(index), group)].add_scaled(by_hidden, pooled.0[index]);
            by_pooled.0[index] = 2.0 * by_hidden.dot(weights.tile(weights.rows.pooled(index), group));
        }
        let (by_sum, by_largest, largest) = (half(&by_pooled, 0), half(&by_pooled, 1), half(pooled, 1));
        for (blame, value) in self.blames.as_flattened_mut().iter_mut().zip(self.maps[group].as_flattened()) {
            let share =
                |value, largest| if value * value * MAXIMUM_SHARE == largest { MAXIMUM_SHARE } else { 0.0 };
            let mut by_square = value.combine(&largest, share).combine(&by_largest, |a, b| a * b);
            by_square.add_scaled(&by_sum, SUM_SHARE);
            *blame = by_square.combine(value, |a, b| a * b);
        }
    }

    /// Adds to `blames` what the choice of a move owes to each square.
    #[inline(always)]
    fn blame_choice(&mut self, group: usize, gradient: &mut [Tile]) {
        for (head, (&squares, slopes)) in self.judged.iter().zip(&self.slopes).enumerate() {
            let index = self.weights.index(self.weights.rows.head(head), group);
            let (weights, mut by_weights) = (half(&self.weights.tiles[index], 0), Channels::ZERO);
            for square in squares {
                let slope = slopes[square.index()];
                by_weights.add_scaled(at(&self.maps[group], square), slope);
                self.blames[usize::from(square.rank())][usize::from(square.file())]
                    .add_scaled(&weights, slope);
            }
            add_to_half(&mut gradient[index], 0, &by_weights, 1.0);
        }
    }
}

/// For each group, the mean of its pooled values over some samples.
pub fn mean_pooled<'a, G: Learnable>(
    rows: Rows<G>,
    weights: &[Tile],
    samples: impl ExactSizeIterator<Item = &'a Sample<G>>,
) -> Vec<Tile> {
    let (mut pass, share) = (Pass::new(Weights::new(rows, weights)), 1.0 / samples.len() as f32);
    let mut means = pass.pooled.clone();
    for sample in samples {
        let mut views = Default::default();
        let bucket = G::unpack(Portable, rows.scheme, &sample.snapshot, 0, &mut views);
        pass.forward(&views[0], bucket);
        means.iter_mut().zip(&pass.pooled).for_each(|(mean, pooled)| mean.add_scaled(pooled, share));
    }
    means
}

/// The inputs of the grid by rank and file, and the others.
#[inline(always)]
fn split(inputs: &[u16]) -> (&[[u16; GRID]], &[u16]) {
    (&inputs.as_chunks().0[..GRID], &inputs[GRID * GRID..])
}

/// Calls `visit` for each square, with the sum of `value` over it and its neighbours.
#[inline(always)]
fn for_neighbourhoods(
    across: &mut Map,
    value: impl Fn(usize, usize) -> Channels,
    mut visit: impl FnMut(usize, usize, &Channels),
) {
    let (mut line, add) = ([Channels::ZERO; GRID], |a: Channels, b: Channels| a.combine(&b, |a, b| a + b));
    for (rank, across) in across.iter_mut().enumerate() {
        for (file, item) in line.iter_mut().enumerate() {
            *item = value(rank, file);
        }
        *across = with_neighbours(line, add);
    }
    for rank in 0..GRID {
        let [before, after] =
            [rank.wrapping_sub(1), rank + 1].map(|rank| across.get(rank).unwrap_or(&EMPTY_MAP[0]));
        for file in 0..GRID {
            visit(rank, file, &add(add(before[file], after[file]), across[rank][file]));
        }
    }
}

#[inline(always)]
fn at(map: &Map, square: Square) -> &Channels {
    &map[usize::from(square.rank())][usize::from(square.file())]
}

#[inline(always)]
fn half(tile: &Tile, half: usize) -> Channels {
    Floats(tile.0.as_chunks().0[half])
}

#[inline(always)]
fn add_to_half(tile: &mut Tile, half: usize, channels: &Channels, scale: f32) {
    for channel in 0..CHANNELS {
        tile.0[half * CHANNELS + channel] += channels.0[channel] * scale;
    }
}
