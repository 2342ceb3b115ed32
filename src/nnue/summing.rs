//! The hidden layer of a network that sums its inputs' rows, for each position on a path.

use super::change::{Change, RowSum};
use super::network::USUAL_BLOCKS;
use super::{InputList, Inputs, Network};
use crate::game::Side;
use crate::simd::{Block, Cpu};

/// A view is brought up to date only when an evaluation needs it, from that of the position before.
pub struct Sums {
    is_current: Vec<[bool; 2]>,
    /// For each ply, one row for each view.
    hidden: Vec<Block>,
    /// One of those rows with its relations added.
    related: Vec<Block>,
}

impl Sums {
    pub fn new<G: Inputs>(network: &Network<G>, plies: usize) -> Sums {
        let blocks = if network.rows.is_pooled() { 0 } else { network.row_blocks };
        Sums {
            is_current: vec![[false; 2]; plies],
            hidden: vec![Block::ZERO; plies * 2 * blocks],
            related: vec![Block::ZERO; blocks],
        }
    }

    #[inline(always)]
    pub fn forget(&mut self, ply: usize) {
        self.is_current[ply] = [false; 2];
    }

    /// What the hidden layer at `ply` adds to the output.
    #[inline(always)]
    pub fn weigh<G: Inputs>(&mut self, cpu: impl Cpu, network: &Network<G>, path: &[G], ply: usize) -> i64 {
        let (blocks, position) = (network.row_blocks, &path[ply]);
        if blocks == USUAL_BLOCKS && G::VIEWS == 2 {
            return self.weigh_usual(cpu, network, path, ply);
        }
        let relations = position.relations(cpu, network.rows.scheme, <[InputList; 2]>::default());
        let (mover, mut sum) = (position.side_to_move(), 0);
        for (index, &view) in [mover, !mover][..G::VIEWS].iter().enumerate() {
            self.catch_up(cpu, network, &path[..=ply], view, blocks);
            let change = Change { weights: &network.weights, blocks, added: &relations[index], removed: &[] };
            change.apply(&self.hidden[row_start(ply, view, blocks)..], &mut self.related);
            sum += network.weigh(cpu, &self.related, position.bucket(), index);
        }
        sum
    }

    /// The same, but each relation is added in registers as soon as it is found.
    #[inline(always)]
    fn weigh_usual<G: Inputs>(&mut self, cpu: impl Cpu, network: &Network<G>, path: &[G], ply: usize) -> i64 {
        let (position, mover) = (&path[ply], path[ply].side_to_move());
        for view in Side::BOTH {
            self.catch_up(cpu, network, &path[..=ply], view, USUAL_BLOCKS);
        }
        let (hidden, bucket) = (self.hidden.as_chunks().0, position.bucket());
        let sum_for =
            |view: Side| RowSum { rows: network.weights.as_chunks().0, sum: hidden[2 * ply + view.index()] };
        let [own, other] = position.relations(cpu, network.rows.scheme, [sum_for(mover), sum_for(!mover)]);
        network.weigh(cpu, &own.sum, bucket, 0) + network.weigh(cpu, &other.sum, bucket, 1)
    }

    /// Makes a view of the path's last position current. `blocks` is the network's own number, given so that it can
    /// be a constant.
    #[inline(always)]
    fn catch_up<G: Inputs>(
        &mut self,
        cpu: impl Cpu,
        network: &Network<G>,
        path: &[G],
        view: Side,
        blocks: usize,
    ) {
        if !G::IS_INCREMENTAL {
            return self.update(cpu, network, path, view, blocks);
        }
        let mut next = path.len();
        while next > 0 && !self.is_current[next - 1][view.index()] {
            next -= 1;
        }
        for stale in next..path.len() {
            self.update(cpu, network, &path[..=stale], view, blocks);
            self.is_current[stale][view.index()] = true;
        }
    }

    #[inline(always)]
    fn update<G: Inputs>(
        &mut self,
        cpu: impl Cpu,
        network: &Network<G>,
        path: &[G],
        view: Side,
        blocks: usize,
    ) {
        let (mut added, mut removed, ply) = (InputList::new(), InputList::new(), path.len() - 1);
        let (position, start) = (&path[ply], row_start(ply, view, blocks));
        let (earlier, rest) = self.hidden.split_at_mut(start);
        let base = if ply > 0 && position.changed_inputs(&path[ply - 1], view, &mut added, &mut removed) {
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
