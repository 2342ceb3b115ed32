//! The wide layers, in the order and the size in which the search reads them.

use std::{array, iter};

use super::layers::{AtaxxLayers, HEADS, POOLED};
use crate::engine::ataxx::features::{overview, patterns, surroundings};
use crate::nnue::Layer;
use crate::nnue::output::BUCKETS;
use crate::simd::{Block, Bytes, CHANNELS, Channels};

/// What one feature adds to the channels of its own square, and to those of the nine around it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Cell(pub [Bytes; 2]);

/// A cell for each pattern, and from [`FIRST_SURROUNDING`] on for each surrounding. With one for any `u16`, a lookup needs
/// neither a bounds check nor a mask.
pub type Cells = [Cell; 1 << u16::BITS];
pub const FIRST_SURROUNDING: u16 = patterns::FEATURES as u16;

/// The weights of the two groups of channels that share a map. Where their number is odd, the last map is half empty.
#[derive(Clone, Debug, PartialEq)]
pub struct MapWeights {
    pub cells: Box<Cells>,
    pub context: Vec<Bytes>,
    /// For each bucket and each two pooled values, their weights in turn.
    pub hidden: Vec<[[Channels; 4]; POOLED]>,
    pub policy: [Bytes; HEADS],
}

pub fn lay_out(layers: &AtaxxLayers<Layer>) -> Vec<MapWeights> {
    let block = |layer: &Layer, row, group| layer.row(row).get(group).copied().unwrap_or(Block::ZERO);
    let weights_of = |first: usize| {
        let bytes =
            |layer, row, half| narrowed([block(layer, row, first), block(layer, row, first + 1)], half);
        let cells =
            |layer, rows| (0..rows).map(move |row| Cell([bytes(layer, row, 0), bytes(layer, row, 1)]));
        let hidden = |bucket: usize| {
            let of_value = |value: usize| {
                let (row, group) = (value % POOLED, first + value / POOLED);
                let mut weights = block(&layers.hidden, row, group);
                weights.saturating_add(&block(&layers.hidden_by_bucket, bucket * POOLED + row, group));
                weights
            };
            array::from_fn(|pair| interleaved([of_value(2 * pair), of_value(2 * pair + 1)]))
        };
        MapWeights {
            cells: padded(
                cells(&layers.patterns, patterns::FEATURES)
                    .chain(cells(&layers.surroundings, surroundings::FEATURES)),
            ),
            context: (0..overview::FEATURES).map(|row| bytes(&layers.context, row, 0)).collect(),
            hidden: (0..BUCKETS).map(hidden).collect(),
            policy: array::from_fn(|head| bytes(&layers.policy, head, 0)),
        }
    };
    (0..layers.surroundings.columns()).step_by(2).map(weights_of).collect()
}

fn padded(cells: impl Iterator<Item = Cell>) -> Box<Cells> {
    let padded = cells.chain(iter::repeat(Cell([Bytes::ZERO; 2]))).take(1 << u16::BITS);
    Vec::from_iter(padded).try_into().expect("there are as many as were taken")
}

fn interleaved(blocks: [Block; 2]) -> [Channels; 4] {
    array::from_fn(|part| Channels(array::from_fn(|lane| blocks[lane % 2].0[(part * CHANNELS + lane) / 2])))
}

/// One half of each block.
#[inline(always)]
fn narrowed(blocks: [Block; 2], half: usize) -> Bytes {
    Bytes(array::from_fn(|lane| {
        blocks[lane / CHANNELS].0[half * CHANNELS + lane % CHANNELS].clamp(i8::MIN.into(), i8::MAX.into())
            as i8
    }))
}
