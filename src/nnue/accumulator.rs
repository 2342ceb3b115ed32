use std::sync::Arc;

use super::{InputList, Inputs, Network};
use crate::game::Side;
use crate::simd::{Block, Cpu};

/// The hidden layer, from each side's view, for each position on the path from the root.
///
/// A view is brought up to date only when an evaluation needs it, from that of the position before.
pub struct Accumulators<G> {
    network: Arc<Network<G>>,
    positions: Vec<G>,
    is_current: Vec<[bool; 2]>,
    /// For each ply, one row for each view.
    hidden: Vec<Block>,
}

impl<G: Inputs> Accumulators<G> {
    pub fn new(network: Arc<Network<G>>, plies: usize) -> Self {
        Accumulators {
            positions: vec![G::start(Default::default()); plies],
            is_current: vec![[false; 2]; plies],
            hidden: vec![Block::ZERO; plies * 2 * network.row_blocks],
            network,
        }
    }

    /// Puts `position` on the path. All plies before it must have been set.
    #[inline(always)]
    pub fn set(&mut self, ply: usize, position: &G) {
        self.positions[ply] = *position;
        self.is_current[ply] = [false; 2];
    }

    /// The positions from the root up to, but without, the one at `ply`.
    #[inline(always)]
    pub fn path(&self, ply: usize) -> &[G] {
        &self.positions[..ply]
    }

    /// The score of the position at `ply`, for its side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, ply: usize) -> i32 {
        cpu.enter(
            #[inline(always)]
            || {
                let (mover, bucket) = (self.positions[ply].side_to_move(), self.positions[ply].bucket());
                let mut sum = 0;
                for (index, &view) in [mover, !mover][..G::VIEWS].iter().enumerate() {
                    self.catch_up(cpu, ply, view);
                    let hidden = &self.hidden[self.row_start(ply, view)..][..self.network.row_blocks];
                    sum += self.network.weigh(cpu, hidden, bucket, index);
                }
                self.network.score(sum, bucket)
            },
        )
    }

    #[inline(always)]
    fn row_start(&self, ply: usize, view: Side) -> usize {
        (2 * ply + view.index()) * self.network.row_blocks
    }

    #[inline(always)]
    fn catch_up(&mut self, cpu: impl Cpu, ply: usize, view: Side) {
        if !G::IS_INCREMENTAL {
            return self.update(cpu, ply, view);
        }
        let mut next = ply + 1;
        while next > 0 && !self.is_current[next - 1][view.index()] {
            next -= 1;
        }
        for stale in next..ply + 1 {
            self.update(cpu, stale, view);
            self.is_current[stale][view.index()] = true;
        }
    }

    #[inline(always)]
    fn update(&mut self, cpu: impl Cpu, ply: usize, view: Side) {
        let (mut added, mut removed) = (InputList::new(), InputList::new());
        let (network, position, start) = (&*self.network, &self.positions[ply], self.row_start(ply, view));
        let (earlier, rest) = self.hidden.split_at_mut(start);
        let base =
            if ply > 0 && position.changed_inputs(&self.positions[ply - 1], view, &mut added, &mut removed) {
                &earlier[start - 2 * network.row_blocks..]
            } else {
                position.active_inputs(cpu, network.rows.scheme, view, &mut added);
                network.row(network.rows.hidden_bias())
            };
        let change = Change { network, added: &added, removed: &removed };
        let mut done = 0;
        done = change.apply::<4>(done, base, rest);
        done = change.apply::<2>(done, base, rest);
        change.apply::<1>(done, base, rest);
    }
}

struct Change<'a, G> {
    network: &'a Network<G>,
    added: &'a [u16],
    removed: &'a [u16],
}

impl<G: Inputs> Change<'_, G> {
    #[inline(always)]
    fn tile_of<const TILE: usize>(&self, input: u16, start: usize) -> &[Block] {
        &self.network.weights[usize::from(input) * self.network.row_blocks + start..][..TILE]
    }

    /// Writes whole tiles from block `start` on, and returns where it stopped. A tile stays in registers.
    #[inline(always)]
    fn apply<const TILE: usize>(&self, mut start: usize, base: &[Block], target: &mut [Block]) -> usize {
        while start + TILE <= self.network.row_blocks {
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
