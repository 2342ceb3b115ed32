//! What the history tables of both games are made of.

use std::sync::Arc;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::Score;
use crate::game::Side;
use crate::simd::Cpu;

/// How well a move has done lately, within `±HistoryEntry::LIMIT`.
#[derive(Clone, Copy, Default)]
pub struct HistoryEntry(i16);

impl HistoryEntry {
    pub const LIMIT: i32 = 1 << 14;

    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// With gravity: the nearer the limit, the less a bonus adds, so that old results fade.
    #[inline(always)]
    pub fn update(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-HistoryEntry::LIMIT / 4, HistoryEntry::LIMIT / 4);
        self.0 += (bonus - self.get() * bonus.abs() / HistoryEntry::LIMIT) as i16;
    }
}

/// An array that is too large to be built on the stack.
pub fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

/// How far the evaluation has erred in positions that share some trait, found by a hash of that trait.
/// A clone is the same table, for another thread. Of two updates at once one may be lost, which does no harm.
#[derive(Clone)]
pub struct CorrectionHistory(Arc<[[AtomicI16; 2]; CorrectionHistory::SLOTS]>);

impl CorrectionHistory {
    const SLOTS: usize = 1 << 13;

    #[inline(always)]
    pub fn get(&self, hash: u64, mover: Side) -> i32 {
        self.0[hash as usize % CorrectionHistory::SLOTS][mover.index()].load(Relaxed).into()
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, hash: u64) {
        cpu.prefetch(&self.0[hash as usize % CorrectionHistory::SLOTS]);
    }

    /// Deeper searches count for more.
    #[inline(always)]
    pub fn update(&self, hash: u64, mover: Side, error: Score, depth: i32) {
        let slot = &self.0[hash as usize % CorrectionHistory::SLOTS][mover.index()];
        let mut entry = HistoryEntry(slot.load(Relaxed));
        entry.update(2 * error * depth);
        slot.store(entry.0, Relaxed);
    }
}

impl Default for CorrectionHistory {
    fn default() -> CorrectionHistory {
        CorrectionHistory(Arc::new(std::array::from_fn(|_| Default::default())))
    }
}
