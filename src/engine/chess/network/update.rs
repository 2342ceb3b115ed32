//! Adding the rows of features to an accumulator, and taking them off. `NO_FEATURE` lies past the last row, and gets
//! one of zeros.

use crate::engine::chess::features::FeatureSink;
use crate::simd::{Block, Channels, Cpu};

/// The blocks in a row of a network that is 64 wide.
pub const NARROW: usize = 2;

/// An accumulator that is small enough to stay in registers. It is held as vectors, since the compiler does not always
/// find those by itself.
pub struct RowSum<'a, C> {
    cpu: C,
    rows: &'a [[Block; NARROW]],
    sum: [[Channels; 2]; NARROW],
}

impl<'a, C: Cpu> RowSum<'a, C> {
    #[inline(always)]
    pub fn new(cpu: C, rows: &'a [[Block; NARROW]], [first, second]: &[Block; NARROW]) -> Self {
        RowSum { cpu, rows, sum: [Channels::halves(first), Channels::halves(second)] }
    }

    #[inline(always)]
    pub fn total(&self) -> [Block; NARROW] {
        [Channels::join(self.sum[0]), Channels::join(self.sum[1])]
    }
}

impl<C: Cpu> FeatureSink for RowSum<'_, C> {
    #[inline(always)]
    fn add(&mut self, feature: u16) {
        let row = self.rows.get(usize::from(feature)).unwrap_or(&[Block::ZERO; NARROW]);
        for (sum, weights) in self.sum.iter_mut().zip(row) {
            let [low, high] = Channels::halves(weights);
            *sum = [self.cpu.add(sum[0], low), self.cpu.add(sum[1], high)];
        }
    }
}

pub struct Update<'a> {
    pub weights: &'a [Block],
    /// The length of a row.
    pub columns: usize,
    pub added: &'a [u16],
    pub removed: &'a [u16],
}

impl Update<'_> {
    /// Writes the first row of `base`, changed, over the first of `target`.
    #[inline(always)]
    pub fn apply(&self, base: &[Block], target: &mut [Block]) {
        let mut done = self.apply_in_tiles::<4>(0, base, target);
        done = self.apply_in_tiles::<2>(done, base, target);
        self.apply_in_tiles::<1>(done, base, target);
    }

    #[inline(always)]
    fn tile_of<const TILE: usize>(&self, feature: u16, start: usize) -> &[Block; TILE] {
        let first = usize::from(feature) * self.columns + start;
        self.weights
            .get(first..first + TILE)
            .and_then(<[Block]>::as_array)
            .unwrap_or(const { &[Block::ZERO; TILE] })
    }

    /// Writes whole tiles from block `start` on, and returns where it stopped. A tile stays in registers.
    #[inline(always)]
    fn apply_in_tiles<const TILE: usize>(
        &self,
        mut start: usize,
        base: &[Block],
        target: &mut [Block],
    ) -> usize {
        while start + TILE <= self.columns {
            let mut tile = [Block::ZERO; TILE];
            tile.copy_from_slice(&base[start..][..TILE]);
            for &feature in self.added {
                let weights = self.tile_of::<TILE>(feature, start);
                for block in 0..TILE {
                    tile[block].add(&weights[block]);
                }
            }
            for &feature in self.removed {
                let weights = self.tile_of::<TILE>(feature, start);
                for block in 0..TILE {
                    tile[block].subtract(&weights[block]);
                }
            }
            target[start..][..TILE].copy_from_slice(&tile);
            start += TILE;
        }
        start
    }
}
