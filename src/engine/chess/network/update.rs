//! Adding the rows of features to an accumulator, and taking them off. `NO_FEATURE` lies past the last row, and gets
//! one of zeros.

use crate::simd::Block;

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
