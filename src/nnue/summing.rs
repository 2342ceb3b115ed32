//! The hidden layer of a network that sums its inputs' rows, for each position on a path.

use super::change::{Change, RowSum};
use super::network::USUAL_BLOCKS;
use super::{Difference, InputList, Inputs, Network};
use crate::game::Side;
use crate::simd::{Block, Cpu};

/// A ply is brought up to date only when an evaluation needs it, from the one before.
pub struct Sums {
    /// How many plies from the root on are up to date.
    current: usize,
    /// For each ply, one row for each side's view.
    hidden: Vec<Block>,
    /// One ply's rows with their relations added, the mover's first.
    related: Vec<Block>,
}

impl Sums {
    pub fn new<G: Inputs>(network: &Network<G>, plies: usize) -> Sums {
        let blocks = if network.rows.is_pooled() { 0 } else { network.row_blocks };
        Sums {
            current: 0,
            hidden: vec![Block::ZERO; plies * 2 * blocks],
            related: vec![Block::ZERO; 2 * blocks],
        }
    }

    #[inline(always)]
    pub fn forget_from(&mut self, ply: usize) {
        self.current = self.current.min(ply);
    }

    /// What the hidden layer of the path's last position adds to the output.
    #[inline(always)]
    pub fn weigh<G: Inputs>(&mut self, cpu: impl Cpu, network: &Network<G>, path: &[G]) -> i64 {
        if network.row_blocks == USUAL_BLOCKS && G::VIEWS == 2 {
            return self.weigh_usual(cpu, network, path);
        }
        cpu.enter(
            #[inline(always)]
            || self.weigh_any(cpu, network, path),
        )
    }

    #[inline(always)]
    fn weigh_any<G: Inputs>(&mut self, cpu: impl Cpu, network: &Network<G>, path: &[G]) -> i64 {
        let (blocks, ply) = (network.row_blocks, path.len() - 1);
        let (position, mover, mut sum) = (&path[ply], path[ply].side_to_move(), 0);
        if G::IS_INCREMENTAL {
            self.catch_up(cpu, network, path, blocks);
        } else {
            self.refresh(cpu, network, position, ply, &[mover, !mover][..G::VIEWS]);
        }
        let relations = position.relations(cpu, network.rows.scheme, <[InputList; 2]>::default());
        for (index, &view) in [mover, !mover][..G::VIEWS].iter().enumerate() {
            let change =
                Change { weights: &network.weights, blocks, added: &relations[view.index()], removed: &[] };
            let related = &mut self.related[index * blocks..][..blocks];
            change.apply(&self.hidden[row_start(ply, view, blocks)..], related);
            sum += network.weigh(cpu, related, position.bucket(), index);
        }
        sum + network.mix(cpu, self.related.split_at(blocks).into(), position.bucket(), 0)
    }

    /// The same, but each relation is added in registers as soon as it is found.
    #[inline(always)]
    fn weigh_usual<G: Inputs>(&mut self, cpu: impl Cpu, network: &Network<G>, path: &[G]) -> i64 {
        self.catch_up(cpu, network, path, USUAL_BLOCKS);
        let (ply, rows) = (path.len() - 1, network.weights.as_chunks().0);
        let (position, [first, second]) = (&path[ply], &self.hidden.as_chunks().0.as_chunks().0[ply]);
        let views = [RowSum { rows, sum: *first }, RowSum { rows, sum: *second }];
        let [first, second] = position.relations(cpu, network.rows.scheme, views);
        let (bucket, mover) = (position.bucket(), position.side_to_move().index());
        network.weigh(cpu, &first.sum, bucket, mover)
            + network.weigh(cpu, &second.sum, bucket, 1 - mover)
            + network.mix(cpu, [&first.sum, &second.sum], bucket, mover)
    }

    /// `blocks` is the network's own number, given so that it can be a constant.
    #[inline(always)]
    fn catch_up<G: Inputs>(&mut self, cpu: impl Cpu, network: &Network<G>, path: &[G], blocks: usize) {
        while self.current < path.len() {
            let ply = self.current;
            if ply > 0
                && let Some([first, second]) = path[ply].differences(&path[ply - 1])
            {
                let (before, after) = self.hidden[row_start(ply - 1, Side::First, blocks)..][..4 * blocks]
                    .split_at_mut(2 * blocks);
                update(network, first, &before[..blocks], &mut after[..blocks]);
                update(network, second, &before[blocks..], &mut after[blocks..]);
            } else {
                self.refresh(cpu, network, &path[ply], ply, &Side::BOTH);
            }
            self.current += 1;
        }
    }

    #[inline(never)]
    fn refresh<G: Inputs>(
        &mut self,
        cpu: impl Cpu,
        network: &Network<G>,
        position: &G,
        ply: usize,
        views: &[Side],
    ) {
        cpu.enter(
            #[inline(always)]
            || {
                for &view in views {
                    let (mut active, blocks) = (InputList::new(), network.row_blocks);
                    position.active_inputs(cpu, network.rows.scheme, view, &mut active);
                    let change = Change { weights: &network.weights, blocks, added: &active, removed: &[] };
                    change.apply(
                        network.row(network.rows.hidden_bias()),
                        &mut self.hidden[row_start(ply, view, blocks)..],
                    );
                }
            },
        );
    }
}

#[inline(always)]
fn update<G>(network: &Network<G>, difference: Difference, before: &[Block], after: &mut [Block]) {
    let Difference { added, removed } = difference;
    Change { weights: &network.weights, blocks: before.len(), added: &[added], removed: &removed }
        .apply(before, after);
}

#[inline(always)]
fn row_start(ply: usize, view: Side, blocks: usize) -> usize {
    (2 * ply + view.index()) * blocks
}
