//! The wide layers, in the order and the size in which the search reads them.

use std::array;

use super::layers::{AtaxxLayers, HEADS, POOLED};
use crate::engine::ataxx::features::surroundings;
use crate::nnue::Layer;
use crate::simd::{Block, Bytes, CHANNELS, Channels};

/// What one feature adds to the channels of its own square, and to those of the nine around it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Cell(pub [Bytes; 2]);

/// The weights of the two groups of channels that share a map. Where their number is odd, the last map is half empty.
#[derive(Clone, Debug, PartialEq)]
pub struct MapWeights {
    pub cells: Vec<Cell>,
    /// For each two pooled values, their weights in turn.
    pub hidden: [[Channels; 4]; POOLED],
    pub policy: [Bytes; HEADS],
}

pub fn lay_out(layers: &AtaxxLayers<Layer>) -> Vec<MapWeights> {
    let block = |layer: &Layer, row, group| layer.row(row).get(group).copied().unwrap_or(Block::ZERO);
    let weights_of = |first: usize| {
        let bytes =
            |layer, row, half| narrowed([block(layer, row, first), block(layer, row, first + 1)], half);
        let cell = |row| Cell([bytes(&layers.surroundings, row, 0), bytes(&layers.surroundings, row, 1)]);
        let of_value = |value: usize| block(&layers.hidden, value % POOLED, first + value / POOLED);
        MapWeights {
            cells: (0..surroundings::FEATURES).map(cell).collect(),
            hidden: array::from_fn(|pair| interleaved([of_value(2 * pair), of_value(2 * pair + 1)])),
            policy: array::from_fn(|head| bytes(&layers.policy, head, 0)),
        }
    };
    (0..layers.surroundings.columns()).step_by(2).map(weights_of).collect()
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
