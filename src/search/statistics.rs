//! What the nodes of both games count and estimate with.

use super::Score;
use crate::game::Side;
use crate::simd::Cpu;

/// Reductions are summed in fractions of a ply, of which this is one ply.
pub const PLY: i32 = 256;

/// How well a move has done lately, within `±Merit::LIMIT`.
#[derive(Clone, Copy, Default)]
pub struct Merit(i16);

impl Merit {
    pub const LIMIT: i32 = 1 << 14;

    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// The nearer the limit, the less a bonus adds, so that old results fade.
    #[inline(always)]
    pub fn update(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-Merit::LIMIT / 4, Merit::LIMIT / 4);
        self.0 += (bonus - self.get() * bonus.abs() / Merit::LIMIT) as i16;
    }
}

/// An array that is too large to be built on the stack.
pub fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

/// How far the evaluation has erred in positions that share some trait, found by a hash of that trait.
pub struct Corrections(Box<[[Merit; 2]; Corrections::SLOTS]>);

impl Corrections {
    const SLOTS: usize = 1 << 13;

    #[inline(always)]
    pub fn get(&self, hash: u64, mover: Side) -> i32 {
        self.0[hash as usize % Corrections::SLOTS][mover.index()].get()
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, hash: u64) {
        cpu.prefetch(&self.0[hash as usize % Corrections::SLOTS]);
    }

    /// Deeper searches count for more.
    #[inline(always)]
    pub fn update(&mut self, hash: u64, mover: Side, error: Score, depth: i32) {
        self.0[hash as usize % Corrections::SLOTS][mover.index()].update(2 * error * depth);
    }
}

impl Default for Corrections {
    fn default() -> Corrections {
        Corrections(boxed(Default::default()))
    }
}

/// `log2(depth) × log2(moves)` in units of [`PLY`], the shape of late-move reductions.
#[inline(always)]
pub fn lateness(depth: i32, moves: usize) -> i32 {
    // The bits of a float are close to its logarithm, and the same on every machine.
    let log2 = |number: i32| ((number.max(1) as f32).to_bits() as i32 - 1f32.to_bits() as i32) >> 15;
    log2(depth) * log2(moves as i32) / PLY
}
