//! The accumulators of the positions on a path.
//!
//! They hold the placements alone, and are lazy: a ply is brought up to date only when an evaluation needs it, from
//! the one before. The relations are added afresh for each evaluation.

use super::layers::{ChessNetwork, bucket_of};
use super::update::Update;
use super::verdict::Verdict;
use crate::chess::Position;
use crate::engine::chess::features::placement::Placement;
use crate::engine::chess::features::{self, Difference, FeatureList, relations};
use crate::game::{Game, Side};
use crate::simd::{Block, Cpu};

pub struct Accumulators {
    /// How many plies from the root on are up to date.
    current: usize,
    /// For each ply, White's row and Black's.
    stack: Vec<Block>,
    /// The last position's relations, and its two rows with those added.
    relations: [FeatureList; 2],
    complete: Vec<Block>,
    /// Of the last position that was evaluated.
    pub verdict: Verdict,
}

impl Accumulators {
    pub fn new(network: &ChessNetwork, plies: usize) -> Accumulators {
        let rows = |count: usize| vec![Block::ZERO; count * network.features.columns()];
        Accumulators {
            current: 0,
            stack: rows(2 * plies),
            relations: Default::default(),
            complete: rows(2),
            verdict: Verdict::new(0, 0),
        }
    }

    #[inline(always)]
    pub fn invalidate(&mut self, ply: usize) {
        self.current = self.current.min(ply);
    }

    /// The widths of 64, 128 and 256 have loops of their own, which the compiler unrolls.
    #[inline(never)]
    pub fn evaluate<C: Cpu>(&mut self, cpu: C, network: &ChessNetwork, path: &[Position]) -> i32 {
        self.relations.iter_mut().for_each(FeatureList::clear);
        relations::list(cpu, &Placement::of(&path[path.len() - 1]), &mut self.relations);
        cpu.enter(
            #[inline(always)]
            || match network.features.columns() {
                2 if C::HAS_VECTORS => self.evaluate_in_tiles(cpu, network, path, 2),
                4 if C::HAS_VECTORS => self.evaluate_in_tiles(cpu, network, path, 4),
                8 if C::HAS_VECTORS => self.evaluate_in_tiles(cpu, network, path, 8),
                columns => self.evaluate_in_tiles(cpu, network, path, columns),
            },
        )
    }

    /// The relations must have been listed. `columns` is the network's own number, given so that it can be a constant.
    #[inline(always)]
    fn evaluate_in_tiles(
        &mut self,
        cpu: impl Cpu,
        network: &ChessNetwork,
        path: &[Position],
        columns: usize,
    ) -> i32 {
        self.catch_up(cpu, network, path, columns);
        let ply = path.len() - 1;
        for side in Side::BOTH {
            let added = &self.relations[side.index()];
            Update { weights: network.features.blocks(), columns, added, removed: &[] }.apply(
                &self.stack[row_start(ply, side, columns)..][..columns],
                &mut self.complete[side.index() * columns..][..columns],
            );
        }
        let (position, rows) = (&path[ply], self.complete[..2 * columns].split_at(columns));
        let (mover, bucket) = (position.side_to_move().index(), bucket_of(position.occupied().len()));
        let (score, uncertainty) = network.outputs(cpu, rows.into(), mover, bucket);
        self.verdict = Verdict::new(score, uncertainty);
        score
    }

    #[inline(always)]
    fn catch_up(&mut self, cpu: impl Cpu, network: &ChessNetwork, path: &[Position], columns: usize) {
        while self.current < path.len() {
            let ply = self.current;
            if ply > 0
                && let Some([white, black]) = features::differences(&path[ply - 1], &path[ply])
            {
                let rows = &mut self.stack[row_start(ply - 1, Side::First, columns)..][..4 * columns];
                let (before, after) = rows.split_at_mut(2 * columns);
                update(network, white, &before[..columns], &mut after[..columns]);
                update(network, black, &before[columns..], &mut after[columns..]);
            } else {
                self.refresh(cpu, network, &path[ply], ply);
            }
            self.current += 1;
        }
    }

    #[inline(never)]
    fn refresh(&mut self, cpu: impl Cpu, network: &ChessNetwork, position: &Position, ply: usize) {
        cpu.enter(
            #[inline(always)]
            || {
                let (weights, columns) = (network.features.blocks(), network.features.columns());
                for side in Side::BOTH {
                    Update { weights, columns, added: &features::placements(position, side), removed: &[] }
                        .apply(
                            network.hidden_biases.blocks(),
                            &mut self.stack[row_start(ply, side, columns)..],
                        );
                }
            },
        );
    }
}

#[inline(always)]
fn update(network: &ChessNetwork, difference: Difference, before: &[Block], after: &mut [Block]) {
    let Difference { added, removed } = difference;
    Update { weights: network.features.blocks(), columns: before.len(), added: &[added], removed: &removed }
        .apply(before, after);
}

#[inline(always)]
fn row_start(ply: usize, side: Side, columns: usize) -> usize {
    (2 * ply + side.index()) * columns
}
