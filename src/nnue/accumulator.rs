use std::sync::Arc;

use super::pooling::{Maps, Preferences};
use super::summing::Sums;
use super::{Inputs, Network};
use crate::simd::Cpu;

/// What the network has made of the positions on the path from the root.
pub struct Accumulators<G> {
    network: Arc<Network<G>>,
    positions: Vec<G>,
    /// A network uses either these or the maps.
    sums: Sums,
    maps: Maps,
    /// The ply that the maps are of.
    mapped: Option<usize>,
}

impl<G: Inputs> Accumulators<G> {
    pub fn new(network: Arc<Network<G>>, plies: usize) -> Self {
        Accumulators {
            positions: vec![G::start(Default::default()); plies],
            sums: Sums::new(&network, plies),
            maps: Maps::new(&network),
            mapped: None,
            network,
        }
    }

    /// Puts `position` on the path. All plies before it must have been set.
    #[inline(always)]
    pub fn set(&mut self, ply: usize, position: &G) {
        self.positions[ply] = *position;
        if G::IS_INCREMENTAL {
            self.sums.forget_from(ply);
        }
        if G::GRID_INPUTS > 0 {
            self.mapped = None;
        }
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
                let sum = if self.network.rows.is_pooled() {
                    self.mapped = Some(ply);
                    self.maps.weigh(cpu, &self.network, &self.positions[ply])
                } else {
                    self.sums.weigh(cpu, &self.network, &self.positions[..=ply])
                };
                self.network.score(sum, self.positions[ply].bucket())
            },
        )
    }

    /// What the network thinks of the moves at `ply`, if it is one that does.
    #[inline(always)]
    pub fn preferences(&mut self, cpu: impl Cpu, ply: usize) -> Option<Preferences> {
        if !self.network.rows.is_pooled() {
            return None;
        }
        if self.mapped != Some(ply) {
            self.evaluate(cpu, ply);
        }
        Some(self.maps.preferences(cpu, &self.network))
    }
}
