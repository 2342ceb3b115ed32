//! One side's pieces and what they attack, always seen from the end of the side that is being described.

use arrayvec::ArrayVec;

use crate::chess::{Piece, Position, Role, WHITE, attacks};
use crate::game::{Bitboard, Side, Square};

/// Where the pieces stand, and nothing else of a position.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    by_role: [Bitboard; 6],
    by_side: [Bitboard; 2],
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

    /// `piece` is a [`Piece::index`].
    #[inline(always)]
    pub fn put(&mut self, piece: usize, square: Square) {
        debug_assert!(piece < Piece::COUNT);
        self.by_role[piece / 2] |= square.set();
        self.by_side[piece % 2] |= square.set();
    }
}

/// Knights, bishops, rooks and queens.
pub const OFFICERS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// What each officer attacks: role by role, and then in the order of their squares.
pub type Reaches = ArrayVec<Bitboard, 64>;

#[derive(Clone, Copy)]
pub struct Army {
    pieces: [Bitboard; 6],
    attacks: [Bitboard; 6],
    pub all: Bitboard,
    pub attacked: Bitboard,
    /// By two pieces that are not both pawns.
    pub attacked_twice: Bitboard,
}

impl Army {
    /// A slider sees through those of its own side that would move along with it.
    #[inline(always)]
    pub fn of(placement: &Placement, side: Side, reaches: &mut Reaches) -> Army {
        let seen = |squares: Bitboard| if side == WHITE { squares } else { squares.flipped() };
        let (all, occupied) =
            (seen(placement.by_side[side.index()]), seen(placement.by_side[0] | placement.by_side[1]));
        let (nothing, none) = (Bitboard::EMPTY, [Bitboard::EMPTY; 6]);
        let mut army = Army { pieces: none, attacks: none, all, attacked: nothing, attacked_twice: nothing };
        for role in Role::ALL {
            army.pieces[role.index()] = seen(placement.by_role[role.index()]) & all;
        }
        army.add_attacks(Role::Pawn, attacks::pawns(WHITE, army.pieces(Role::Pawn)));
        army.add_attacks(Role::King, attacks::king(army.king()));

        let past_queens = occupied ^ army.pieces(Role::Queen);
        for from in army.pieces(Role::Knight) {
            reaches.push(army.add_attacks(Role::Knight, attacks::knight(from)));
        }
        for from in army.pieces(Role::Bishop) {
            reaches.push(army.add_attacks(Role::Bishop, attacks::bishop(from, past_queens)));
        }
        for from in army.pieces(Role::Rook) {
            let reach = attacks::rook(from, past_queens ^ army.pieces(Role::Rook));
            reaches.push(army.add_attacks(Role::Rook, reach));
        }
        for from in army.pieces(Role::Queen) {
            let reach = attacks::bishop(from, occupied) | attacks::rook(from, occupied);
            reaches.push(army.add_attacks(Role::Queen, reach));
        }
        army
    }

    #[inline(always)]
    fn add_attacks(&mut self, role: Role, reach: Bitboard) -> Bitboard {
        self.attacks[role.index()] |= reach;
        self.attacked_twice |= self.attacked & reach;
        self.attacked |= reach;
        reach
    }

    /// As the other side sees it.
    #[inline(always)]
    pub fn flipped(mut self) -> Army {
        for role in 0..6 {
            (self.pieces[role], self.attacks[role]) =
                (self.pieces[role].flipped(), self.attacks[role].flipped());
        }
        let (all, attacked) = (self.all.flipped(), self.attacked.flipped());
        Army { all, attacked, attacked_twice: self.attacked_twice.flipped(), ..self }
    }

    #[inline(always)]
    pub fn pieces(&self, role: Role) -> Bitboard {
        self.pieces[role.index()]
    }

    #[inline(always)]
    pub fn attacks(&self, role: Role) -> Bitboard {
        self.attacks[role.index()]
    }

    #[inline(always)]
    pub fn king(&self) -> Square {
        self.pieces(Role::King).first()
    }

    /// What its officers are worth, in pawns.
    #[inline(always)]
    pub fn strength(&self) -> usize {
        let count = |role| self.pieces(role).len();
        3 * (count(Role::Knight) + count(Role::Bishop)) + 5 * count(Role::Rook) + 9 * count(Role::Queen)
    }
}
