//! Counts the legal moves without listing them.

use super::fills::{self, KNIGHT_LINES, QUEEN_LINES};
use super::generate::{FreePieces, Sink};
use super::{Move, Position, Role};
use crate::game::{Bitboard, Square};
use crate::simd::{Cpu, Quad};

#[inline(always)]
pub fn moves(cpu: impl Cpu, position: &Position) -> usize {
    let mut count = Count { cpu, moves: 0 };
    position.generate_legal(&mut count);
    count.moves
}

struct Count<C> {
    cpu: C,
    moves: usize,
}

impl<C: Cpu> Sink for &mut Count<C> {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.moves += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        self.moves += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.moves += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard) {
        self.moves += Role::PROMOTIONS.len() * targets.len();
    }

    /// No two pieces reach a square from the same direction, so each direction can be counted as one set.
    #[inline(always)]
    fn pieces(&mut self, pieces: FreePieces, occupied: Bitboard, targets: Bitboard) {
        let FreePieces { knights, diagonal, straight } = pieces;
        let sliders = fills::along_queen_lines(self.cpu, straight, diagonal);
        let [up, down] = fills::rays(sliders, Quad::new(self.cpu, !occupied), QUEEN_LINES);
        let [forth, back] = fills::steps_each_way(Quad::new(self.cpu, knights), KNIGHT_LINES);
        let slides = (up & targets).count() + (down & targets).count();
        let moves = slides + (forth & targets).count() + (back & targets).count();
        self.moves += (moves.word(0) + moves.word(1) + moves.word(2) + moves.word(3)) as usize;
    }
}
