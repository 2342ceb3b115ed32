//! The Ataxx network, whose features lie on a grid, two on each square.
//!
//! Each square gets a set of channels from its own features, those around it and the overview. The sum and the
//! maximum of each channel's squared values feed the hidden layer, and the channels of one square say how good a move
//! there is.

use super::grid::{self, GRID};
use super::layers::{AtaxxLayers, HEADS, POOLED, Policy, rows_in, shapes};
use super::layout::{FIRST_SURROUNDING, MapWeights, lay_out};
use crate::engine::ataxx::features::{Features, Perspective};
use crate::nnue::{Layer, output};
use crate::simd::{Block, Bytes, Channels, Cpu, Map};
use crate::storage::{Cursor, StorageError};

#[derive(Clone, Debug, PartialEq)]
pub struct PooledNetwork {
    pub layers: AtaxxLayers<Layer>,
    /// The wide layers again, as the search reads them.
    maps: Vec<MapWeights>,
}

impl PooledNetwork {
    pub fn new(layers: AtaxxLayers<Layer>) -> PooledNetwork {
        PooledNetwork { maps: lay_out(&layers), layers }
    }

    pub(super) fn read(scheme: u8, width: usize, body: &mut Cursor) -> Result<PooledNetwork, StorageError> {
        let layers =
            shapes().into_list().into_iter().zip(rows_in(scheme).into_list()).map(|(shape, rows)| {
                let stored = Layer::read(body, rows, width)?;
                let block = |row, column| if row < rows { stored.row(row)[column] } else { Block::ZERO };
                Ok(Layer::from_fn(shape.rows(), shape.columns(width), block))
            });
        layers.collect::<Result<_, _>>().map(PooledNetwork::new)
    }

    /// How many maps its channels fill.
    pub(super) fn maps(&self) -> usize {
        self.maps.len()
    }

    /// Also fills the `maps`.
    #[inline(always)]
    pub(super) fn evaluate(&self, cpu: impl Cpu, perspective: Perspective, maps: &mut [Map]) -> i32 {
        let (features, layers) = (Features::of(cpu, perspective), &self.layers);
        let (mut parts, bucket) = ([Channels::ZERO; 4], perspective.bucket());
        for (map, weights) in maps.iter_mut().zip(&self.maps) {
            let [first, second] = pool(cpu, weights, &features, map);
            parts = add_weighted(cpu, parts, [first.0, second.0].as_flattened(), &weights.hidden[bucket]);
        }
        let mut hidden =
            Channels::join([cpu.add_pairs(parts[0], parts[1]), cpu.add_pairs(parts[2], parts[3])]);
        hidden.add(&layers.hidden_biases.blocks()[0]);
        for feature in features.overview {
            hidden.add(&layers.overview.blocks()[usize::from(feature)]);
        }
        let ([low, high], quarter) = (Channels::halves(&hidden), Channels::all(1 << 13));
        let hidden = Channels::join([cpu.scale(low, quarter), cpu.scale(high, quarter)]);
        let sum = cpu.squared_dot(&[hidden], &layers.output.blocks()[bucket..][..1]);
        output::score(sum.into(), &layers.output_biases.blocks()[0], bucket)
    }

    #[inline(always)]
    pub(super) fn policy(&self, cpu: impl Cpu, maps: &[Map]) -> Policy {
        let mut policy = cpu.rate_squares::<GRID, HEADS>(&maps[0], &self.maps[0].policy);
        for (map, weights) in maps.iter().zip(&self.maps).skip(1) {
            let more = cpu.rate_squares::<GRID, HEADS>(map, &weights.policy);
            for (sums, more) in policy.iter_mut().zip(&more) {
                sums.0.iter_mut().zip(more.0).for_each(|(sum, more)| *sum = sum.wrapping_add(more));
            }
        }
        policy
    }
}

/// Fills a map, and returns the pooled values of its two groups.
#[inline(always)]
fn pool(cpu: impl Cpu, weights: &MapWeights, features: &Features, map: &mut Map) -> [Block; 2] {
    let mut context = Bytes::ZERO;
    for feature in features.overview {
        context = cpu.add_bytes(context, weights.context[usize::from(feature)]);
    }
    let (cells, mut surroundings) = (&*weights.cells, features.surroundings);
    for feature in &mut surroundings {
        *feature += FIRST_SURROUNDING;
    }
    grid::fill(
        cpu,
        map,
        #[inline(always)]
        |square| {
            let [own, around] = cells[usize::from(surroundings[square])].0;
            let pattern = cells[usize::from(features.patterns[square])].0;
            [cpu.add_bytes(cpu.add_bytes(own, context), pattern[0]), cpu.add_bytes(around, pattern[1])]
        },
    );
    cpu.pool::<GRID>(map)
}

/// Takes two values at a time, which halves the work of filling vectors with them.
/// Each hidden unit has a lane for each.
#[inline(always)]
fn add_weighted(
    cpu: impl Cpu,
    mut parts: [Channels; 4],
    pooled: &[i16],
    weights: &[[Channels; 4]; POOLED],
) -> [Channels; 4] {
    for (&values, weights) in pooled.as_chunks().0.iter().zip(weights) {
        let values = cpu.alternate(values);
        for (part, &weights) in parts.iter_mut().zip(weights) {
            *part = cpu.add(*part, cpu.scale(values, weights));
        }
    }
    parts
}
