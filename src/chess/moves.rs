use std::fmt;

use super::Role;
use crate::game::{PackedMove, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Plain,
    EnPassant,
    /// The target is the rook's square, which is unambiguous in Chess960 too.
    Castling,
    Promotion,
}

/// Six bits of source, six of target, two of [`MoveKind`] and two of the piece promoted to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

impl Move {
    #[inline(always)]
    pub const fn new(from: Square, to: Square, kind: MoveKind) -> Move {
        Move((from.index() | to.index() << 6 | (kind as usize) << 12) as u16)
    }

    /// `role` is a knight, bishop, rook or queen.
    #[inline(always)]
    pub const fn promoting(from: Square, to: Square, role: Role) -> Move {
        Move(Move::new(from, to, MoveKind::Promotion).0 | (role as u16 - 1) << 14)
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
    pub const fn kind(self) -> MoveKind {
        match self.0 >> 12 & 3 {
            0 => MoveKind::Plain,
            1 => MoveKind::EnPassant,
            2 => MoveKind::Castling,
            _ => MoveKind::Promotion,
        }
    }

    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        match self.kind() {
            MoveKind::Promotion => Some(Role::ALL[(self.0 as usize >> 14) + 1]),
            _ => None,
        }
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

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |role| write!(formatter, "{}", role.letter()))
    }
}
