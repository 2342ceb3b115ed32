//! What the nodes of both games count and estimate with.

use arrayvec::ArrayVec;

use super::Score;
use crate::game::{MAX_MOVES, MoveList, Side};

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

/// Moves that are handed out best first. Most nodes need only a few, so nothing is sorted.
pub struct RankedMoves<M> {
    pub moves: MoveList<M>,
    /// For each move in the queue, its score above its index in `moves`.
    ranks: ArrayVec<i32, MAX_MOVES>,
    /// How many have been handed out, and the rank of the last.
    taken: usize,
    ceiling: i32,
}

impl<M: Copy> RankedMoves<M> {
    const INDICES: i32 = 1 << 10;

    #[inline(always)]
    pub fn new() -> Self {
        RankedMoves { moves: MoveList::new(), ranks: ArrayVec::new(), taken: 0, ceiling: i32::MAX }
    }

    /// Puts the move at `index` in the queue. Its score must lie within ±2 million.
    /// Once one has been taken, none may be added until the queue has been found empty.
    #[inline(always)]
    pub fn rank(&mut self, index: usize, score: i32) {
        self.ranks.push(score * Self::INDICES + index as i32);
    }

    /// Takes the best move off the queue, with its score.
    #[inline(always)]
    pub fn pop_best(&mut self) -> Option<(M, i32)> {
        if self.taken == self.ranks.len() {
            self.ranks.clear();
            (self.taken, self.ceiling) = (0, i32::MAX);
            return None;
        }
        (self.taken, self.ceiling) = (self.taken + 1, self.next_rank());
        Some((self.move_of(self.ceiling), self.ceiling.div_euclid(Self::INDICES)))
    }

    /// The move that would be taken next.
    #[inline(always)]
    pub fn peek_best(&self) -> Option<M> {
        if self.taken < self.ranks.len() { Some(self.move_of(self.next_rank())) } else { None }
    }

    /// Ranks at or above the ceiling wrap round to the bottom, so one plain pass, in vectors, finds the next.
    #[inline(always)]
    fn next_rank(&self) -> i32 {
        let below = |rank: &i32| rank.wrapping_sub(self.ceiling).cast_unsigned();
        self.ranks.iter().map(below).fold(0, u32::max).cast_signed().wrapping_add(self.ceiling)
    }

    #[inline(always)]
    fn move_of(&self, rank: i32) -> M {
        self.moves[rank.rem_euclid(Self::INDICES) as usize]
    }
}
