use super::{BLACK, WHITE};
use crate::game::Side;

/// A kind of chess piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub(crate) const ALL: [Role; 6] =
        [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];
    pub(crate) const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// Its letter, in lower case.
    pub(crate) const fn letter(self) -> char {
        b"pnbrqk"[self.index()] as char
    }

    /// Its English name, in lower case.
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_lowercase())
    }
}

/// A chess piece of one side, in one byte so that boards are cheap to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    WhitePawn,
    BlackPawn,
    WhiteKnight,
    BlackKnight,
    WhiteBishop,
    BlackBishop,
    WhiteRook,
    BlackRook,
    WhiteQueen,
    BlackQueen,
    WhiteKing,
    BlackKing,
}

impl Piece {
    pub(crate) const COUNT: usize = 12;

    /// The piece of this side and kind.
    #[inline(always)]
    pub const fn new(side: Side, role: Role) -> Piece {
        use Piece::*;
        const PIECES: [[Piece; 2]; 6] = [
            [WhitePawn, BlackPawn],
            [WhiteKnight, BlackKnight],
            [WhiteBishop, BlackBishop],
            [WhiteRook, BlackRook],
            [WhiteQueen, BlackQueen],
            [WhiteKing, BlackKing],
        ];
        PIECES[role.index()][side.index()]
    }

    /// Whose it is.
    #[inline(always)]
    pub const fn side(self) -> Side {
        if self.index() & 1 == 0 { WHITE } else { BLACK }
    }

    /// What kind it is.
    #[inline(always)]
    pub const fn role(self) -> Role {
        match self.index() / 2 {
            0 => Role::Pawn,
            1 => Role::Knight,
            2 => Role::Bishop,
            3 => Role::Rook,
            4 => Role::Queen,
            _ => Role::King,
        }
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// Its letter in FEN: upper case for White.
    pub(crate) const fn letter(self) -> char {
        match self.side() {
            WHITE => self.role().letter().to_ascii_uppercase(),
            BLACK => self.role().letter(),
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Piece> {
        Some(Piece::new(if letter.is_ascii_uppercase() { WHITE } else { BLACK }, Role::from_letter(letter)?))
    }
}
