//! The policy with the histories added: how good each Ataxx move looks before it is searched.

use super::network::{EXTENDING, LANDING, LEAVING, POLICY_UNIT, Policy};
use super::parameters as tuned;
use crate::ataxx::{Move, Position};
use crate::game::Square;
use crate::search::Worker;
use crate::search::history::HistoryEntry;
use crate::simd::{Channels, Cpu, Ratings};

/// A move whose policy is below another's by this much is e times less likely to be the best.
pub const GAP_UNIT: i32 = 256;

pub struct MoveRatings(pub Policy);

impl MoveRatings {
    /// For the position at `ply`: what the network thinks, and how the moves have done lately.
    #[inline(always)]
    pub fn new<C: Cpu>(worker: &mut Worker<Position, C>, position: &Position, ply: usize) -> MoveRatings {
        let mut ratings = MoveRatings(worker.evaluator.policy(worker.cpu, &worker.path[..=ply]));
        for histories in worker.heuristics.histories(position, ply) {
            for (head, histories) in [EXTENDING, LANDING].into_iter().zip(histories.as_chunks().0) {
                add_history(worker.cpu, &mut ratings.0[head], histories);
            }
        }
        ratings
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
fn add_history(cpu: impl Cpu, ratings: &mut Ratings, histories: &[HistoryEntry; 64]) {
    // The parameter is in 1024ths of the unit of policy gap, and `scale` divides by 2¹⁵.
    let weight = Channels::all((32 * tuned::order_history() * POLICY_UNIT / GAP_UNIT) as i16);
    for (ratings, histories) in ratings.0.as_chunks_mut().0.iter_mut().zip(histories.as_chunks().0) {
        let histories = Channels(histories.map(|history| history.get() as i16));
        *ratings = cpu.add(Channels(*ratings), cpu.scale(histories, weight)).0;
    }
}
