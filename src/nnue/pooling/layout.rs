//! A pooled network's weights, in the order and the size in which the search reads them.

use std::array;

use super::{HEAD_UNIT, POOLED_UNIT};
use crate::nnue::{FirstLayer, HEADS, Inputs, POOLED, Rows};
use crate::simd::{Block, Bytes, CHANNELS, Channels};

/// What one input adds to the channels of its own square, and to those of the nine around it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Cell(pub [Bytes; 2]);

/// The weights of the two groups of channels that share a map. Where their number is odd, the last map is half empty.
#[derive(Clone, Debug, PartialEq)]
pub struct MapWeights {
    /// None if the channels are fine.
    pub cells: Vec<Cell>,
    /// For each two pooled values, their weights in turn.
    pub pooled: [[Channels; 4]; POOLED],
    pub heads: [Bytes; HEADS],
}

/// One for each map, and so none unless the network is pooled.
pub fn lay_out<G: Inputs>(rows: Rows<G>, weights: &[Block]) -> Vec<MapWeights> {
    let (cells, head_step) = match rows.first_layer {
        FirstLayer::Summed => return Vec::new(),
        FirstLayer::Pooled => (G::GRID_INPUTS, 1),
        FirstLayer::FinelyPooled => (0, POOLED_UNIT / HEAD_UNIT),
    };
    let groups = weights.len() / rows.count();
    let weights_of = |first: usize| {
        let block = |row: usize, group: usize| {
            if group < groups { weights[row * groups + group] } else { Block::ZERO }
        };
        let bytes = |row, half, step| narrowed([block(row, first), block(row, first + 1)], half, step);
        MapWeights {
            cells: (0..cells).map(|row| Cell([bytes(row, 0, 1), bytes(row, 1, 1)])).collect(),
            pooled: array::from_fn(|pair| {
                interleaved(
                    [2 * pair, 2 * pair + 1]
                        .map(|value| block(rows.pooled(value % POOLED), first + value / POOLED)),
                )
            }),
            heads: array::from_fn(|head| bytes(rows.head(head), 0, head_step)),
        }
    };
    (0..groups).step_by(2).map(weights_of).collect()
}

fn interleaved(blocks: [Block; 2]) -> [Channels; 4] {
    array::from_fn(|part| Channels(array::from_fn(|lane| blocks[lane % 2].0[(part * CHANNELS + lane) / 2])))
}

/// One half of each block, in whole steps.
#[inline(always)]
fn narrowed(blocks: [Block; 2], half: usize, step: i16) -> Bytes {
    Bytes(array::from_fn(|lane| {
        let weight = blocks[lane / CHANNELS].0[half * CHANNELS + lane % CHANNELS];
        weight.saturating_add(step / 2).div_euclid(step).clamp(i8::MIN.into(), i8::MAX.into()) as i8
    }))
}
