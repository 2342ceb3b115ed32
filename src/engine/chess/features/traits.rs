use crate::game::{Bitboard, Side, Square};
use crate::simd::{Cpu, Operand, Quad};

/// Eight sets for each side, laid out so that one square's place in all of them is read at once.
pub(super) struct Traits([[[u8; 8]; 8]; 2]);

impl Traits {
    #[inline(always)]
    pub fn new<C: Cpu>(cpu: C, [a, b, c, d, e, f, g, h]: [Quad<C>; 8]) -> Traits {
        let sets = [a.words(), b.words(), c.words(), d.words(), e.words(), f.words(), g.words(), h.words()];
        Traits(cpu.transpose_bytes(sets))
    }

    /// The sum of the `weights` of the sets that hold a square. All weights together must fit into a byte.
    #[inline(always)]
    pub fn weigh(&self, side: Side, square: Square, weights: [u8; 8]) -> usize {
        let of_rank = u64::from_le_bytes(self.0[side.index()][square.index() / 8]);
        let of_square = of_rank >> square.file() & Bitboard::file(0).0;
        // The product's highest byte has that sum.
        (of_square.wrapping_mul(u64::from_be_bytes(weights)) >> 56) as usize
    }
}
