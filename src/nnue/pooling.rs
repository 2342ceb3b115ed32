//! The first layers of a pooled network, whose inputs lie on a grid, one on each square.
//!
//! Each square gets a set of channels from its own input and those around it. The sum and the maximum of each
//! channel's squared values feed the hidden layer, and the channels of one square say how good a move there is.

use super::network::USUAL_BLOCKS;
use super::rows::{HEADS, POOLED};
use super::{Inputs, Network};
use crate::game::Square;
use crate::simd::{Block, Channels, Cpu};

/// The squares along each edge of the grid.
pub const GRID: usize = 7;
/// The integers that stand for 1.0 in a channel, and in the hidden layer before it is cut down to a quarter.
pub(super) const CHANNEL_UNIT: i16 = 2048;
pub(super) const FINE_HIDDEN_UNIT: i16 = 4 * crate::simd::ACTIVATION_MAX;
/// A move whose preference is higher by this much is e times as likely to be the best.
pub const PREFERENCE_UNIT: i32 = 256;

/// One group of channels on each square, clipped and doubled.
pub(super) type Map = [Channels; 64];

/// Each item, with those beside it added.
#[inline(always)]
pub fn with_neighbours<T: Copy>(line: [T; GRID], add: impl Fn(T, T) -> T) -> [T; GRID] {
    let [a, b, c, d, e, f, g] = line;
    let (ab, cd, ef) = (add(a, b), add(c, d), add(e, f));
    [ab, add(ab, c), add(b, cd), add(cd, e), add(d, ef), add(ef, g), add(f, g)]
}

impl<G: Inputs> Network<G> {
    /// The hidden layer. `maps` receives one map for each block of a row, and `across` is room to work in.
    #[inline(always)]
    pub(super) fn pool(&self, cpu: impl Cpu, inputs: &[u16], maps: &mut [Map], across: &mut Map) -> Block {
        let mut hidden = Channels::halves(&self.row(self.rows.hidden_bias())[0]);
        let inputs = &inputs.as_chunks::<GRID>().0[..GRID];
        for (map, group) in maps.iter_mut().zip(self.groups.chunks_exact(self.rows.count())) {
            let halves_at =
                |rank: usize, file: usize| Channels::halves(&group[usize::from(inputs[rank][file])]);
            spread_along_ranks(cpu, halves_at, across);
            let pooled = Channels::join(pool_along_files(cpu, halves_at, across, map));
            for (&value, weights) in pooled.0.iter().zip(&group[self.rows.pooled(0)..][..POOLED]) {
                let (value, weights) = (Channels::all(value), Channels::halves(weights));
                hidden[0] = cpu.add(hidden[0], cpu.scale(value, weights[0]));
                hidden[1] = cpu.add(hidden[1], cpu.scale(value, weights[1]));
            }
        }
        let quarter = Channels::all(1 << 13);
        Channels::join([cpu.scale(hidden[0], quarter), cpu.scale(hidden[1], quarter)])
    }
}

/// The second half of an input's block is for all nine squares around it. This adds it to the three in its rank.
#[inline(always)]
fn spread_along_ranks(cpu: impl Cpu, halves_at: impl Fn(usize, usize) -> [Channels; 2], across: &mut Map) {
    for rank in 0..GRID {
        let mut line = [Channels::ZERO; GRID];
        for (file, channels) in line.iter_mut().enumerate() {
            *channels = halves_at(rank, file)[1];
        }
        line = with_neighbours(
            line,
            #[inline(always)]
            |a, b| cpu.add(a, b),
        );
        for file in 0..GRID {
            across[8 * file + rank] = line[file];
        }
    }
}

/// Adds the first halves, which are for a square alone, and fills the map.
/// Returns a quarter of the sum of each channel's squared values, and four times the largest.
#[inline(always)]
fn pool_along_files(
    cpu: impl Cpu,
    halves_at: impl Fn(usize, usize) -> [Channels; 2],
    across: &Map,
    map: &mut Map,
) -> [Channels; 2] {
    let (mut sum, mut largest) = (Channels::ZERO, Channels::ZERO);
    for (file, &[line @ .., _]) in across.as_chunks::<8>().0[..GRID].iter().enumerate() {
        let around = with_neighbours(
            line,
            #[inline(always)]
            |a, b| cpu.add(a, b),
        );
        for rank in 0..GRID {
            let value = cpu.add(around[rank], halves_at(rank, file)[0]);
            let clipped = cpu.min(cpu.max(value, Channels::ZERO), Channels::all(CHANNEL_UNIT));
            let doubled = cpu.add(clipped, clipped);
            map[8 * rank + file] = doubled;
            sum = cpu.add(sum, cpu.scale(doubled, doubled));
            largest = cpu.max(largest, doubled);
        }
    }
    for _ in 0..2 {
        largest = cpu.add(largest, largest);
    }
    [sum, cpu.scale(largest, largest)]
}

/// What a pooled network thinks of the moves in one position.
pub struct Preferences<'a, C> {
    cpu: C,
    maps: &'a [Map],
    heads: [&'a [Block]; HEADS],
}

impl<'a, C: Cpu> Preferences<'a, C> {
    #[inline(always)]
    pub(super) fn new<G: Inputs>(cpu: C, network: &'a Network<G>, maps: &'a [Map]) -> Self {
        let head = |head| network.row(network.rows.head(head));
        Preferences { cpu, maps, heads: [head(0), head(1), head(2)] }
    }

    /// The game says what each head is about.
    #[inline(always)]
    pub fn of(&self, head: usize, square: Square) -> i32 {
        let (maps, weights) = (self.maps, self.heads[head]);
        match (maps.as_array::<USUAL_BLOCKS>(), weights.as_array::<USUAL_BLOCKS>()) {
            (Some(maps), Some(weights)) => self.weigh(maps, weights, square),
            _ => self.weigh(maps, weights, square),
        }
    }

    #[inline(always)]
    fn weigh(&self, maps: &[Map], weights: &[Block], square: Square) -> i32 {
        let mut sums = Channels::ZERO;
        for (map, weights) in maps.iter().zip(weights) {
            sums = self.cpu.add(sums, self.cpu.scale(map[square.index()], Channels::halves(weights)[0]));
        }
        sums.total().into()
    }
}
