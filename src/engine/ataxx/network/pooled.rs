//! The layers of the Ataxx network, whose features lie on a grid, one on each square.
//!
//! Each square gets a set of channels from its own feature and those around it. The sum and the maximum of each
//! channel's squared values feed the hidden layer, and the channels of one square say how good a move there is.

use std::array;

use super::layout::{MapWeights, lay_out};
use super::{HEADS, Policy, grid};
use crate::engine::ataxx::features::{Features, Perspective, overview, surroundings};
use crate::nnue::output::{self, BUCKETS, HIDDEN_UNIT};
use crate::nnue::{Layer, Shape, layers};
use crate::simd::{BYTE_UNIT, Block, CHANNELS, Channels, Cpu, Map};
use crate::storage::{Cursor, StorageError};

/// What one group of channels hands to the hidden layer: a sum and a maximum for each.
pub const POOLED: usize = 2 * CHANNELS;
/// How much the weights for neighbours count. Nine are summed, and all learn at one rate.
pub const NEIGHBOUR_SHARE: f32 = 0.25;

/// The integers that stand for 1.0 in a pooled value, in the hidden layer before it is cut down to a quarter,
/// and in a head of the policy.
pub const POOLED_UNIT: i16 = 2048;
const FINE_HIDDEN_UNIT: i16 = 4 * HIDDEN_UNIT;
pub const HEAD_UNIT: i16 = 16;

layers! {
    /// Each block of a wide row belongs to one group of channels. The hidden layer is one block at any width.
    pub struct AtaxxLayers {
        /// For each feature, what it adds to the channels of its own square, and then to those of the nine around it.
        surroundings,
        /// For each feature, what it adds to the hidden layer.
        overview,
        hidden_biases,
        output_biases,
        /// A row for each bucket.
        output,
        /// For each pooled value, what it adds to the hidden layer.
        hidden,
        /// For each head, the weights of the channels, in the first half of each block.
        policy,
    }
}

pub fn shapes() -> AtaxxLayers<Shape> {
    const BIASES: usize = surroundings::FEATURES + overview::FEATURES;
    const HIDDEN: usize = BIASES + 2 + BUCKETS;
    let bytes = || i8::MIN.into()..=i8::MAX.into();
    let mut on_grid = Shape::wide(0..surroundings::FEATURES, BYTE_UNIT).within(bytes());
    on_grid.units =
        array::from_fn(|lane| on_grid.units[lane] * if lane < CHANNELS { 1.0 } else { NEIGHBOUR_SHARE });
    AtaxxLayers {
        surroundings: on_grid,
        overview: Shape::wide(surroundings::FEATURES..BIASES, FINE_HIDDEN_UNIT).narrow(),
        hidden_biases: Shape::wide([BIASES], FINE_HIDDEN_UNIT).narrow(),
        output_biases: output::bias_shape(BIASES + 1),
        output: output::weight_shape(BIASES + 2..HIDDEN).narrow(),
        // This unit makes `Cpu::scale` give the hidden layer's.
        hidden: Shape::wide(
            HIDDEN..HIDDEN + POOLED,
            f32::from(FINE_HIDDEN_UNIT) * 32768.0 / f32::from(POOLED_UNIT),
        ),
        policy: Shape::wide(HIDDEN + POOLED..HIDDEN + POOLED + HEADS, HEAD_UNIT).within(bytes()),
    }
}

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

    pub(super) fn read(width: usize, body: &mut Cursor) -> Result<PooledNetwork, StorageError> {
        let shapes = shapes().into_list();
        let file = Layer::read(body, shapes.iter().map(Shape::rows).sum(), width)?;
        Ok(PooledNetwork::new(shapes.iter().map(|shape| shape.pick_from(&file)).collect()))
    }

    /// How many maps its channels fill.
    pub(super) fn maps(&self) -> usize {
        self.maps.len()
    }

    /// Also fills the `maps`.
    #[inline(always)]
    pub(super) fn evaluate(&self, cpu: impl Cpu, perspective: Perspective, maps: &mut [Map]) -> i32 {
        let (features, layers) = (Features::of(cpu, perspective), &self.layers);
        let mut parts = [Channels::ZERO; 4];
        for (map, weights) in maps.iter_mut().zip(&self.maps) {
            let [first, second] = pool(cpu, weights, &features.surroundings, map);
            parts = add_weighted(cpu, parts, [first.0, second.0].as_flattened(), &weights.hidden);
        }
        let mut hidden =
            Channels::join([cpu.add_pairs(parts[0], parts[1]), cpu.add_pairs(parts[2], parts[3])]);
        hidden.add(&layers.hidden_biases.blocks()[0]);
        for feature in features.overview {
            hidden.add(&layers.overview.blocks()[usize::from(feature)]);
        }
        let ([low, high], quarter) = (Channels::halves(&hidden), Channels::all(1 << 13));
        let hidden = Channels::join([cpu.scale(low, quarter), cpu.scale(high, quarter)]);
        let bucket = perspective.bucket();
        let sum = cpu.squared_dot(&[hidden], &layers.output.blocks()[bucket..][..1]);
        output::score(sum.into(), &layers.output_biases.blocks()[0], bucket)
    }

    #[inline(always)]
    pub(super) fn policy(&self, cpu: impl Cpu, maps: &[Map]) -> Policy {
        let mut policy = cpu.rate_squares(&maps[0], &self.maps[0].policy);
        for (map, weights) in maps.iter().zip(&self.maps).skip(1) {
            let more = cpu.rate_squares(map, &weights.policy);
            for (sums, more) in policy.iter_mut().zip(&more) {
                sums.0.iter_mut().zip(more.0).for_each(|(sum, more)| *sum = sum.wrapping_add(more));
            }
        }
        policy
    }
}

/// Fills a map, and returns the pooled values of its two groups.
#[inline(always)]
fn pool(cpu: impl Cpu, weights: &MapWeights, features: &[u16; 64], map: &mut Map) -> [Block; 2] {
    grid::fill(
        cpu,
        map,
        #[inline(always)]
        |square| weights.cells[usize::from(features[square])].0,
    );
    cpu.pool(map)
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
