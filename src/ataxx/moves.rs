use std::fmt;

use crate::game::{PackedMove, Square};

/// Six bits of source and six of target. An extend has its target as its source, since any neighbour will do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

impl Move {
    /// An extend to h8, which is off the board.
    pub const PASS: Move = Move::extend(Square::at(7, 7));

    #[inline(always)]
    pub const fn extend(to: Square) -> Move {
        Move::jump(to, to)
    }

    /// The top bit keeps the extend to a1 from being zero.
    #[inline(always)]
    pub const fn jump(from: Square, to: Square) -> Move {
        Move((from.index() | to.index() << 6 | 1 << 15) as u16)
    }

    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.0 as usize)
    }

    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index(self.0 as usize >> 6)
    }

    #[inline(always)]
    pub const fn is_jump(self) -> bool {
        self.from().index() != self.to().index()
    }
}

impl PackedMove for Move {
    #[inline(always)]
    fn to_bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    fn from_bits(bits: u16) -> Move {
        Move(bits)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::PASS => formatter.write_str("0000"),
            mv if mv.is_jump() => write!(formatter, "{}{}", mv.from(), mv.to()),
            mv => write!(formatter, "{}", mv.to()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
