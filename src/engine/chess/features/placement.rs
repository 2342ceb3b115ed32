use crate::chess::{Position, Role};
use crate::game::{Bitboard, Side};

/// Where the pieces stand, and nothing else of a position.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub by_role: [Bitboard; 6],
    pub by_side: [Bitboard; 2],
}

impl Placement {
    #[inline(always)]
    pub fn of(position: &Position) -> Placement {
        let mut placement = Placement::default();
        for role in Role::ALL {
            placement.by_role[role.index()] = position.by_role(role);
        }
        for side in Side::BOTH {
            placement.by_side[side.index()] = position.by_side(side);
        }
        placement
    }

    #[inline(always)]
    pub fn pieces(&self, side: Side, role: Role) -> Bitboard {
        self.by_side[side.index()] & self.by_role[role.index()]
    }

    /// A side's non-pawn material, in pawns.
    #[inline(always)]
    pub(super) fn strength(&self, side: Side) -> usize {
        let minors = self.pieces(side, Role::Knight) | self.pieces(side, Role::Bishop);
        3 * minors.len() + 5 * self.pieces(side, Role::Rook).len() + 9 * self.pieces(side, Role::Queen).len()
    }
}
