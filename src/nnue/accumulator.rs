use std::sync::Arc;

use super::change::{Change, RowSum};
use super::network::USUAL_BLOCKS;
use super::pooling::{Map, Preferences};
use super::{InputList, Inputs, Network};
use crate::game::Side;
use crate::simd::{Block, Channels, Cpu};

/// A pooled network's maps are kept for this many plies. Deeper ones overwrite them, and they are then made again.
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
    /// The ply whose maps each slot holds.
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
        let (blocks, mover) = (self.network.row_blocks, self.positions[ply].side_to_move());
        if blocks == USUAL_BLOCKS && G::VIEWS == 2 {
            return self.weigh_usual(cpu, ply, bucket);
        }
        let relations =
            self.positions[ply].relations(cpu, self.network.rows.scheme, <[InputList; 2]>::default());
        let mut sum = 0;
        for (index, &view) in [mover, !mover][..G::VIEWS].iter().enumerate() {
            self.catch_up(cpu, ply, view, blocks);
            let change =
                Change { weights: &self.network.weights, blocks, added: &relations[index], removed: &[] };
            change.apply(&self.hidden[row_start(ply, view, blocks)..], &mut self.related);
            sum += self.network.weigh(cpu, &self.related, bucket, index);
        }
        sum
    }

    /// The same, but each relation is added in registers as soon as it is found.
    #[inline(always)]
    fn weigh_usual(&mut self, cpu: impl Cpu, ply: usize, bucket: usize) -> i64 {
        let mover = self.positions[ply].side_to_move();
        for view in Side::BOTH {
            self.catch_up(cpu, ply, view, USUAL_BLOCKS);
        }
        let (network, hidden) = (&*self.network, self.hidden.as_chunks().0);
        let sum_for =
            |view: Side| RowSum { rows: network.weights.as_chunks().0, sum: hidden[2 * ply + view.index()] };
        let [own, other] =
            self.positions[ply].relations(cpu, network.rows.scheme, [sum_for(mover), sum_for(!mover)]);
        network.weigh(cpu, &own.sum, bucket, 0) + network.weigh(cpu, &other.sum, bucket, 1)
    }

    /// `blocks` is the network's own number, given so that it can be a constant.
    #[inline(always)]
    fn catch_up(&mut self, cpu: impl Cpu, ply: usize, view: Side, blocks: usize) {
        if !G::IS_INCREMENTAL {
            return self.update(cpu, ply, view, blocks);
        }
        let mut next = ply + 1;
        while next > 0 && !self.is_current[next - 1][view.index()] {
            next -= 1;
        }
        for stale in next..ply + 1 {
            self.update(cpu, stale, view, blocks);
            self.is_current[stale][view.index()] = true;
        }
    }

    #[inline(always)]
    fn update(&mut self, cpu: impl Cpu, ply: usize, view: Side, blocks: usize) {
        let (mut added, mut removed) = (InputList::new(), InputList::new());
        let (network, position, start) = (&*self.network, &self.positions[ply], row_start(ply, view, blocks));
        let (earlier, rest) = self.hidden.split_at_mut(start);
        let base =
            if ply > 0 && position.changed_inputs(&self.positions[ply - 1], view, &mut added, &mut removed) {
                &earlier[start - 2 * blocks..]
            } else {
                position.active_inputs(cpu, network.rows.scheme, view, &mut added);
                network.row(network.rows.hidden_bias())
            };
        Change { weights: &network.weights, blocks, added: &added, removed: &removed }.apply(base, rest);
    }
}

#[inline(always)]
fn row_start(ply: usize, view: Side, blocks: usize) -> usize {
    (2 * ply + view.index()) * blocks
}
