//! What a game is, and the pieces that the rules of both games are built from.

mod bitboard;
#[cfg(test)]
pub mod conformance;
mod error;
pub mod fen;
mod history;
mod outcome;
mod perft;
mod side;
mod square;
mod variant;

use std::fmt::Debug;

use arrayvec::ArrayVec;

use crate::simd::Cpu;

pub use bitboard::Bitboard;
pub use error::{FenError, MoveError};
pub use history::History;
pub use outcome::{Ending, Outcome};
pub use perft::perft;
pub use side::Side;
pub use square::{Square, SquareError};
pub use variant::{GameKind, Rules, Variant};

/// No position has more moves. In chess a piece has at most 27 and a square is reached by at most 16,
/// which allows 643 however the board is filled; promotions add 66.
pub const MAX_MOVES: usize = 768;

pub type MoveList<M> = ArrayVec<M, MAX_MOVES>;

/// A move in 16 bits, for the transposition table and training data.
pub trait PackedMove: Copy + Eq + Debug + Send + Sync + 'static {
    /// Never zero for a legal move.
    fn to_bits(self) -> u16;
    /// Any bits give a value, which need not be legal anywhere.
    fn from_bits(bits: u16) -> Self;
}

/// A position, with the rules that lead on from it.
pub trait Game: Copy + Eq + Debug + Send + Sync + 'static {
    type Move: PackedMove;
    const KIND: GameKind;
    const START_FEN: &'static str;

    fn from_fen(fen: &str, variant: Variant) -> Result<Self, FenError>;
    fn fen(&self) -> String;
    fn variant(&self) -> Variant;
    fn side_to_move(&self) -> Side;
    fn move_number(&self) -> u32;
    /// A hash of all that decides how the game can go on.
    fn key(&self) -> u64;

    /// Empty once the game is over, except in chess draws that it is for the client to claim.
    fn legal_moves(&self) -> MoveList<Self::Move>;
    /// The length of [`Game::legal_moves`], without listing them.
    fn count_moves(&self) -> usize;
    fn is_legal(&self, mv: Self::Move) -> bool;
    /// The position after a legal move.
    fn after(&self, mv: Self::Move) -> Self;
    /// How many moves there are after a legal move. Perft spends its time here.
    #[inline(always)]
    fn count_replies(&self, _cpu: impl Cpu, mv: Self::Move) -> usize {
        self.after(mv).count_moves()
    }
    /// How the game has ended, given the positions that led here, oldest first.
    fn outcome(&self, earlier: &[Self]) -> Option<Outcome>;

    /// Reads a legal move as the protocol spells it.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError>;
    fn move_text(&self, mv: Self::Move) -> String;

    fn start(variant: Variant) -> Self {
        Self::from_fen(Self::START_FEN, variant).expect("the starting position is valid")
    }
}

/// Scrambles two words into one; the source of all hash keys.
#[inline(always)]
pub const fn mix(left: u64, right: u64) -> u64 {
    // The fractional digits of the square roots of 2, 3 and 5 keep sparse inputs away from zero.
    let folded = fold(left ^ 0x6A09_E667_F3BC_C908, right ^ 0xBB67_AE85_84CA_A73B);
    fold(folded, 0x3C6E_F372_FE94_F82B)
}

#[inline(always)]
const fn fold(left: u64, right: u64) -> u64 {
    left.wrapping_mul(right) ^ high_product(left, right)
}

/// The upper half of the 128 bits.
#[inline(always)]
pub const fn high_product(left: u64, right: u64) -> u64 {
    if cfg!(target_pointer_width = "64") {
        return ((left as u128 * right as u128) >> 64) as u64;
    }
    // Elsewhere the compiler would call a function.
    const LOW: u64 = u32::MAX as u64;
    let first = (left >> 32) * (right & LOW) + (((left & LOW) * (right & LOW)) >> 32);
    let second = (left & LOW) * (right >> 32) + (first & LOW);
    (left >> 32) * (right >> 32) + (first >> 32) + (second >> 32)
}
