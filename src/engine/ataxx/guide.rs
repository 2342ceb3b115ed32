//! What an Ataxx move promises before it is searched, in the units of the network's policy.

use super::network::{EXTENDING, LANDING, LEAVING, POLICY_UNIT, Policy};
use super::parameters as tuned;
use crate::ataxx::{Move, Position};
use crate::game::Square;
use crate::search::Worker;
use crate::search::statistics::Merit;
use crate::simd::{Channels, Cpu, Ratings};

/// A move that falls short of another by this much is e times less likely to be the best.
pub const SHORTFALL_UNIT: i32 = 256;

pub struct Guide(pub Policy);

impl Guide {
    /// For the position at `ply`: what the network thinks, and how the moves have done lately.
    #[inline(always)]
    pub fn new<C: Cpu>(worker: &mut Worker<Position, C>, position: &Position, ply: usize) -> Guide {
        let mut guide = Guide(worker.evaluator.policy(worker.cpu, &worker.path[..=ply]));
        for merits in worker.memory.merits(position, ply) {
            for (head, merits) in [EXTENDING, LANDING].into_iter().zip(merits.as_chunks().0) {
                add_merits(worker.cpu, &mut guide.0[head], merits);
            }
        }
        guide
    }

    #[inline(always)]
    fn of(&self, head: usize, square: Square) -> i32 {
        self.0[head].0[square.index()].into()
    }

    #[inline(always)]
    pub fn rate(&self, mv: Move) -> i32 {
        if mv.is_jump() {
            self.of(LANDING, mv.to()) + self.of(LEAVING, mv.from())
        } else {
            self.of(EXTENDING, mv.to())
        }
    }
}

#[inline(always)]
fn add_merits(cpu: impl Cpu, ratings: &mut Ratings, merits: &[Merit; 64]) {
    // The parameter is in 1024ths of the unit of shortfall, and `scale` divides by 2¹⁵.
    let weight = Channels::all((32 * tuned::order_merit() * POLICY_UNIT / SHORTFALL_UNIT) as i16);
    for (ratings, merits) in ratings.0.as_chunks_mut().0.iter_mut().zip(merits.as_chunks().0) {
        let merits = Channels(merits.map(|merit| merit.get() as i16));
        *ratings = cpu.add(Channels(*ratings), cpu.scale(merits, weight)).0;
    }
}
