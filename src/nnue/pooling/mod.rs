//! The first layers of a pooled network, whose inputs lie on a grid, one on each square.
//!
//! Each square gets a set of channels from its own input and those around it. The sum and the maximum of each
//! channel's squared values feed the hidden layer, and the channels of one square say how good a move there is.

mod fine;
mod grid;
mod layout;

pub use grid::with_neighbours;
pub(super) use layout::{MapWeights, lay_out};

use super::rows::{FirstLayer, HEADS, POOLED};
use super::{InputList, Inputs, Network};
use crate::simd::{ACTIVATION_MAX, BYTE_UNIT, Block, Bytes, Channels, Cpu, GRID, Map, Ratings};

/// The integers that stand for 1.0 in a pooled value, as in a fine channel or head,
/// and in the hidden layer before it is cut down to a quarter.
pub(super) const POOLED_UNIT: i16 = 2048;
pub(super) const FINE_HIDDEN_UNIT: i16 = 4 * ACTIVATION_MAX;
/// The byte that stands for 1.0 in a head.
pub(super) const HEAD_UNIT: i16 = 16;
/// A move whose preference is higher by this much is e times as likely to be the best.
pub const PREFERENCE_UNIT: i32 = HEAD_UNIT as i32 * BYTE_UNIT as i32;

/// For each head, what the network thinks of each square. The game says what a head is about.
pub type Preferences = [Ratings; HEADS];

/// The channels of the position that was pooled last.
pub struct Maps(Vec<Map>);

impl Maps {
    pub fn new<G: Inputs>(network: &Network<G>) -> Maps {
        Maps(vec![[Bytes::ZERO; 64]; network.maps.len()])
    }

    /// What the hidden layer adds to the output.
    #[inline(always)]
    pub fn weigh<G: Inputs>(&mut self, cpu: impl Cpu, network: &Network<G>, position: &G) -> i64 {
        let mut inputs = InputList::new();
        position.active_inputs(cpu, network.rows.scheme, position.side_to_move(), &mut inputs);
        let (on_grid, others) = inputs.split_at(GRID * GRID);

        let mut parts = [Channels::ZERO; 4];
        for (index, (map, weights)) in self.0.iter_mut().zip(&network.maps).enumerate() {
            let [first, second] = match network.rows.first_layer {
                FirstLayer::FinelyPooled => fine::pool(cpu, network, index, on_grid, map),
                _ => pool(cpu, weights, on_grid, map),
            };
            parts = add_weighted(cpu, parts, [first.0, second.0].as_flattened(), &weights.pooled);
        }
        let mut hidden =
            Channels::join([cpu.add_pairs(parts[0], parts[1]), cpu.add_pairs(parts[2], parts[3])]);
        hidden.add(&network.row(network.rows.hidden_bias())[0]);
        for &input in others {
            hidden.add(&network.row(input.into())[0]);
        }
        let ([low, high], quarter) = (Channels::halves(&hidden), Channels::all(1 << 13));
        let hidden = Channels::join([cpu.scale(low, quarter), cpu.scale(high, quarter)]);
        network.weigh(cpu, &[hidden], position.bucket(), 0)
    }

    #[inline(always)]
    pub fn preferences<G: Inputs>(&self, cpu: impl Cpu, network: &Network<G>) -> Preferences {
        let mut preferences = cpu.rate_squares(&self.0[0], &network.maps[0].heads);
        for index in 1..self.0.len() {
            let more = cpu.rate_squares(&self.0[index], &network.maps[index].heads);
            for (sums, more) in preferences.iter_mut().zip(&more) {
                sums.0.iter_mut().zip(more.0).for_each(|(sum, more)| *sum = sum.wrapping_add(more));
            }
        }
        preferences
    }
}

/// Fills a map, and returns the pooled values of its two groups.
#[inline(always)]
fn pool(cpu: impl Cpu, weights: &MapWeights, inputs: &[u16], map: &mut Map) -> [Block; 2] {
    grid::fill(
        map,
        #[inline(always)]
        |square| weights.cells[usize::from(inputs[square])].0,
        #[inline(always)]
        |a, b| cpu.add_bytes(a, b),
        #[inline(always)]
        |value| cpu.clip_bytes(value),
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
