//! Adding the rows of inputs to a hidden layer, and taking them off. [`NO_INPUT`](super::NO_INPUT) lies past the last
//! row, and gets one of zeros.

use super::InputSink;
use super::network::USUAL_BLOCKS;
use crate::simd::Block;

/// A hidden layer of the usual width, which is small enough to stay in registers.
pub struct RowSum<'a> {
    pub rows: &'a [[Block; USUAL_BLOCKS]],
    pub sum: [Block; USUAL_BLOCKS],
}

impl InputSink for RowSum<'_> {
    #[inline(always)]
    fn add(&mut self, input: u16) {
        let row = self.rows.get(usize::from(input)).unwrap_or(&[Block::ZERO; USUAL_BLOCKS]);
        for (sum, weights) in self.sum.iter_mut().zip(row) {
            sum.add(weights);
        }
    }
}

pub struct Change<'a> {
    pub weights: &'a [Block],
    /// The length of a row.
    pub blocks: usize,
    pub added: &'a [u16],
    pub removed: &'a [u16],
}

impl Change<'_> {
    /// Writes the first row of `base`, changed, over the first of `target`.
    #[inline(always)]
    pub fn apply(&self, base: &[Block], target: &mut [Block]) {
        let mut done = self.apply_in_tiles::<4>(0, base, target);
        done = self.apply_in_tiles::<2>(done, base, target);
        self.apply_in_tiles::<1>(done, base, target);
    }

    #[inline(always)]
    fn tile_of<const TILE: usize>(&self, input: u16, start: usize) -> &[Block; TILE] {
        let first = usize::from(input) * self.blocks + start;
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
        while start + TILE <= self.blocks {
            let mut tile = [Block::ZERO; TILE];
            tile.copy_from_slice(&base[start..][..TILE]);
            for &input in self.added {
                let weights = self.tile_of::<TILE>(input, start);
                for block in 0..TILE {
                    tile[block].add(&weights[block]);
                }
            }
            for &input in self.removed {
                let weights = self.tile_of::<TILE>(input, start);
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
