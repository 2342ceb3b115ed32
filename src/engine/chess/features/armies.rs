//! The pieces of both sides and what they attack.
//!
//! Each side has two words of a [`Quad`], White the first, and sees the board from its own end. So whatever is
//! worked out for one side is worked out for the other too. The two words are the same, except in a [`Squad`].

use super::placement::Placement;
use crate::chess::Role;
use crate::chess::fills::{self, FALLING, FILE, KNIGHT_LINES, RANK, RISING};
use crate::game::{Bitboard, Side};
use crate::simd::{Cpu, Quad};

/// Up to two pieces of one role from each side, one to a word. A queen has both words to herself.
#[derive(Clone, Copy)]
pub struct Squad<C> {
    pub pieces: Quad<C>,
    /// What each attacks.
    pub reach: Quad<C>,
}

#[derive(Clone, Copy)]
pub struct Armies<C> {
    pieces: [Quad<C>; 6],
    attacks: [Quad<C>; 6],
    pub all: Quad<C>,
    /// By either side.
    pub occupied: Quad<C>,
    pub attacked: Quad<C>,
    /// By two pieces that are not both pawns.
    pub attacked_twice: Quad<C>,
}

impl<C: Cpu> Armies<C> {
    /// They attack nothing until [`Armies::find_attacks`].
    #[inline(always)]
    pub fn of(cpu: C, placement: &Placement) -> Self {
        const BLACK_WORDS: [bool; 4] = [false, false, true, true];
        let ([white, black], nothing) = (placement.by_side, Quad::new(cpu, 0));
        let all = Quad::new(cpu, [white.0, white.0, black.0, black.0]).reverse_bytes(BLACK_WORDS);
        let mut pieces = [nothing; 6];
        for role in Role::ALL {
            pieces[role.index()] =
                Quad::new(cpu, placement.by_role[role.index()]).reverse_bytes(BLACK_WORDS) & all;
        }
        let occupied = all | of_other_side(all);
        Armies { pieces, attacks: [nothing; 6], all, occupied, attacked: nothing, attacked_twice: nothing }
    }

    /// Whether this many squads of each role hold all pieces. One does, unless a pawn has promoted.
    #[inline(always)]
    pub fn fit_in(&self, squads: usize) -> bool {
        let minors = self.unassigned(Role::Knight, squads) | self.unassigned(Role::Bishop, squads);
        (minors | self.unassigned(Role::Rook, squads) | self.unassigned(Role::Queen, squads)).union() == 0
    }

    #[inline(always)]
    pub fn find_attacks(&mut self, squads: usize) {
        let king = self.king();
        let around_king = fills::steps(king, [RANK, FILE, RANK, FILE])
            | fills::steps(king, [RISING, FALLING, RISING, FALLING]);
        self.add_attacks(Role::Pawn, fills::beside(self.pieces(Role::Pawn)) << 8);
        self.add_attacks(Role::King, merged(around_king));
        for number in 0..squads {
            self.add_squad(Role::Knight, number);
            self.add_squad(Role::Bishop, number);
            self.add_squad(Role::Rook, number);
            self.add_attacks(Role::Queen, self.squad(Role::Queen, number).reach);
        }
    }

    #[inline(always)]
    fn add_squad(&mut self, role: Role, number: usize) {
        let reach = self.squad(role, number).reach;
        self.attacked_twice = self.attacked_twice | reach & of_partner(reach);
        self.add_attacks(role, merged(reach));
    }

    #[inline(always)]
    fn add_attacks(&mut self, role: Role, reach: Quad<C>) {
        self.attacks[role.index()] = self.attacks(role) | reach;
        self.attacked_twice = self.attacked_twice | self.attacked & reach;
        self.attacked = self.attacked | reach;
    }

    /// A slider sees through those of its own side that would move along with it.
    #[inline(always)]
    pub fn squad(&self, role: Role, number: usize) -> Squad<C> {
        let rest = self.unassigned(role, number);
        // The second word of each side skips the first piece.
        let pieces = if role == Role::Queen { rest } else { rest & (rest - [0, 1, 0, 1]) }.lowest_bit();
        let past_queens = !self.occupied | self.pieces(Role::Queen);
        let past_rooks = past_queens | self.pieces(Role::Rook);
        let reach = match role {
            Role::Knight => knight_attacks(pieces),
            Role::Bishop => {
                fills::slides(pieces, past_queens, [RISING; 4])
                    | fills::slides(pieces, past_queens, [FALLING; 4])
            }
            Role::Rook => {
                fills::slides(pieces, past_rooks, [RANK; 4]) | fills::slides(pieces, past_rooks, [FILE; 4])
            }
            _ => {
                let [diagonal, straight] = self.lines_from(pieces);
                diagonal | straight
            }
        };
        Squad { pieces, reach }
    }

    /// The pieces that are left when `squads` have been formed.
    #[inline(always)]
    fn unassigned(&self, role: Role, squads: usize) -> Quad<C> {
        let mut rest = self.pieces(role);
        for _ in 0..if role == Role::Queen { squads } else { 2 * squads } {
            rest = rest & (rest - 1);
        }
        rest
    }

    /// What a bishop would attack from one square for each side, and what a rook would.
    #[inline(always)]
    pub fn lines_from(&self, square: Quad<C>) -> [Quad<C>; 2] {
        let both = fills::slides(square, !self.occupied, [RISING, RANK, RISING, RANK])
            | fills::slides(square, !self.occupied, [FALLING, FILE, FALLING, FILE]);
        [both.pick([0, 0, 2, 2]), both.pick([1, 1, 3, 3])]
    }

    /// The opponent's pieces and attacks, in each side's own words and from its own end.
    #[inline(always)]
    pub fn enemies(mut self) -> Self {
        for role in 0..6 {
            (self.pieces[role], self.attacks[role]) =
                (of_other_side(self.pieces[role]), of_other_side(self.attacks[role]));
        }
        let (all, attacked) = (of_other_side(self.all), of_other_side(self.attacked));
        Armies { all, attacked, attacked_twice: of_other_side(self.attacked_twice), ..self }
    }

    #[inline(always)]
    pub fn pieces(&self, role: Role) -> Quad<C> {
        self.pieces[role.index()]
    }

    #[inline(always)]
    pub fn attacks(&self, role: Role) -> Quad<C> {
        self.attacks[role.index()]
    }

    /// The lowest, or a1 if there is none: classroom chess allows any number.
    #[inline(always)]
    pub fn king(&self) -> Quad<C> {
        self.pieces(Role::King).lowest_bit() | self.pieces(Role::King).where_zero() & 1
    }
}

#[inline(always)]
pub fn knight_attacks<C: Cpu>(from: Quad<C>) -> Quad<C> {
    let [a, b, c, d] = KNIGHT_LINES;
    fills::steps(from, [a; 4])
        | fills::steps(from, [b; 4])
        | fills::steps(from, [c; 4])
        | fills::steps(from, [d; 4])
}

/// One side's set.
#[inline(always)]
pub fn of_side(sets: Quad<impl Cpu>, side: Side) -> Bitboard {
    Bitboard(sets.word(2 * side.index()))
}

#[inline(always)]
fn of_other_side<C: Cpu>(sets: Quad<C>) -> Quad<C> {
    sets.pick([2, 3, 0, 1]).reverse_bytes([true; 4])
}

#[inline(always)]
fn of_partner<C: Cpu>(sets: Quad<C>) -> Quad<C> {
    sets.pick([1, 0, 3, 2])
}

#[inline(always)]
fn merged<C: Cpu>(sets: Quad<C>) -> Quad<C> {
    sets | of_partner(sets)
}
