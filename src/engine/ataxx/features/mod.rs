//! How an Ataxx board looks to the network: always as the side to move sees it, and worked out afresh,
//! since one move changes the surroundings of half the board.

mod armies;
pub mod overview;
pub mod patterns;
pub mod surroundings;

pub use self::armies::Armies;
use crate::ataxx::Position;
use crate::game::{Bitboard, Game};
use crate::nnue::output::BUCKETS;
use crate::simd::Cpu;

/// The board as the side to move sees it. A gap is in both sets.
#[derive(Clone, Copy)]
pub struct Perspective {
    pub own: Bitboard,
    pub other: Bitboard,
}

impl Perspective {
    #[inline(always)]
    pub fn of(position: &Position) -> Perspective {
        let (mover, gaps) = (position.side_to_move(), position.gaps());
        Perspective { own: position.stones(mover) | gaps, other: position.stones(!mover) | gaps }
    }

    #[inline(always)]
    pub fn empty_squares(self) -> usize {
        49 - (self.own | self.other).len()
    }

    #[inline(always)]
    pub fn bucket(self) -> usize {
        (self.empty_squares() / 5).min(BUCKETS - 1)
    }
}

/// The active features of a position.
pub struct Features {
    /// One of each for each square. Those off the board mean nothing.
    pub surroundings: [u16; 64],
    pub patterns: [u16; 64],
    pub overview: [u16; 4],
}

impl Features {
    #[inline(always)]
    pub fn of(cpu: impl Cpu, perspective: Perspective) -> Features {
        let armies = Armies::of(perspective);
        Features {
            surroundings: surroundings::list(cpu, &armies),
            patterns: patterns::list(cpu, perspective),
            overview: overview::list(&armies),
        }
    }
}
