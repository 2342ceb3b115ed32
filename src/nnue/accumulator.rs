use std::sync::Arc;

use super::pooling::{Map, Preferences};
use super::{InputList, Inputs, Network};
use crate::game::Side;
use crate::simd::{Block, Channels, Cpu};

/// A pooled network's maps are kept for this many plies, which is longer than most nodes have to wait for them.
const PLIES_MAPPED: usize = 8;

/// What the network has made of each position on the path from the root.
///
/// A view is brought up to date only when an evaluation needs it, from that of the position before.
pub struct Accumulators<G> {
    network: Arc<Network<G>>,
    positions: Vec<G>,
    is_current: Vec<[bool; 2]>,
    /// For each ply, one row for each view.
    hidden: Vec<Block>,
    /// One of those rows with its relations added.
    related: Vec<Block>,
    maps: Vec<Map>,
    across: Box<Map>,
    /// Whose maps each place holds.
    mapped: [Option<usize>; PLIES_MAPPED],
}

impl<G: Inputs> Accumulators<G> {
    pub fn new(network: Arc<Network<G>>, plies: usize) -> Self {
        let (summed, mapped) = if network.rows.is_pooled() { (0, PLIES_MAPPED) } else { (plies, 0) };
        Accumulators {
            positions: vec![G::start(Default::default()); plies],
            is_current: vec![[false; 2]; plies],
            hidden: vec![Block::ZERO; summed * 2 * network.row_blocks],
            related: vec![Block::ZERO; network.row_blocks],
            maps: vec![[Channels::ZERO; 64]; mapped * network.row_blocks],
            across: Box::new([Channels::ZERO; 64]),
            mapped: [None; PLIES_MAPPED],
            network,
        }
    }

    /// Puts `position` on the path. All plies before it must have been set.
    #[inline(always)]
    pub fn set(&mut self, ply: usize, position: &G) {
        self.positions[ply] = *position;
        self.is_current[ply] = [false; 2];
        self.mapped[ply % PLIES_MAPPED] = None;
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
                let bucket = self.positions[ply].bucket();
                let sum = if self.network.rows.is_pooled() {
                    self.weigh_pooled(cpu, ply, bucket)
                } else {
                    self.weigh_summed(cpu, ply, bucket)
                };
                self.network.score(sum, bucket)
            },
        )
    }

    /// What the network thinks of the moves at `ply`, if it is one that does.
    #[inline(always)]
    pub fn preferences<C: Cpu>(&mut self, cpu: C, ply: usize) -> Option<Preferences<'_, C>> {
        if !self.network.rows.is_pooled() {
            return None;
        }
        if self.mapped[ply % PLIES_MAPPED] != Some(ply) {
            self.evaluate(cpu, ply);
        }
        let groups = self.network.row_blocks;
        Some(Preferences::new(cpu, &self.network, &self.maps[ply % PLIES_MAPPED * groups..][..groups]))
    }

    #[inline(always)]
    fn weigh_pooled(&mut self, cpu: impl Cpu, ply: usize, bucket: usize) -> i64 {
        let (network, position, mut inputs) = (&*self.network, &self.positions[ply], InputList::new());
        position.active_inputs(cpu, network.rows.scheme, position.side_to_move(), &mut inputs);
        self.mapped[ply % PLIES_MAPPED] = Some(ply);
        let maps = &mut self.maps[ply % PLIES_MAPPED * network.row_blocks..][..network.row_blocks];
        network.weigh(cpu, &[network.pool(cpu, &inputs, maps, &mut self.across)], bucket, 0)
    }

    #[inline(always)]
    fn weigh_summed(&mut self, cpu: impl Cpu, ply: usize, bucket: usize) -> i64 {
        let (mover, mut relations) =
            (self.positions[ply].side_to_move(), [InputList::new(), InputList::new()]);
        self.positions[ply].relations(cpu, self.network.rows.scheme, &mut relations);
        let mut sum = 0;
        for (index, &view) in [mover, !mover][..G::VIEWS].iter().enumerate() {
            self.catch_up(cpu, ply, view);
            let change = Change { network: &self.network, added: &relations[index], removed: &[] };
            change.apply(&self.hidden[self.row_start(ply, view)..], &mut self.related);
            sum += self.network.weigh(cpu, &self.related, bucket, index);
        }
        sum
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
        Change { network, added: &added, removed: &removed }.apply(base, rest);
    }
}

struct Change<'a, G> {
    network: &'a Network<G>,
    added: &'a [u16],
    removed: &'a [u16],
}

impl<G: Inputs> Change<'_, G> {
    /// Writes the first row of `base`, changed, over the first of `target`.
    #[inline(always)]
    fn apply(&self, base: &[Block], target: &mut [Block]) {
        let mut done = self.apply_in_tiles::<4>(0, base, target);
        done = self.apply_in_tiles::<2>(done, base, target);
        self.apply_in_tiles::<1>(done, base, target);
    }

    #[inline(always)]
    fn tile_of<const TILE: usize>(&self, input: u16, start: usize) -> &[Block] {
        &self.network.weights[usize::from(input) * self.network.row_blocks + start..][..TILE]
    }

    /// Writes whole tiles from block `start` on, and returns where it stopped. A tile stays in registers.
    #[inline(always)]
    fn apply_in_tiles<const TILE: usize>(
        &self,
        mut start: usize,
        base: &[Block],
        target: &mut [Block],
    ) -> usize {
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
