use std::sync::Arc;

use super::{Evaluable, Network};
use crate::simd::Cpu;

/// A network, with what one thread has worked out with it along a path from the root.
pub struct Evaluator<G: Evaluable> {
    pub network: Arc<Network<G>>,
    pub cache: G::Cache,
}

impl<G: Evaluable> Evaluator<G> {
    pub fn new(network: Arc<Network<G>>, plies: usize) -> Self {
        Evaluator { cache: G::new_cache(&network.layers, plies), network }
    }

    /// Must be called whenever the position at `ply` changes.
    #[inline(always)]
    pub fn invalidate(&mut self, ply: usize) {
        G::invalidate(&mut self.cache, ply);
    }

    /// The score of the path's last position, for its side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, path: &[G]) -> i32 {
        G::evaluate(cpu, &self.network.layers, &mut self.cache, path)
    }

    /// The same for a position that starts a new path.
    pub fn evaluate_afresh(&mut self, cpu: impl Cpu, position: &G) -> i32 {
        self.invalidate(0);
        self.evaluate(cpu, std::slice::from_ref(position))
    }
}
