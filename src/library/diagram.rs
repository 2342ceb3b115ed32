//! Boards as text.

use crate::chess::{Piece, WHITE};
use crate::game::{Side, Square};

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Occupant {
    /// A chess piece.
    Piece(Piece),
    /// An Ataxx piece of this side.
    Stone(Side),
    /// In Ataxx, a square that nothing can enter.
    Block,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lettering {
    Unicode,
    Ascii,
}

impl Occupant {
    pub(crate) fn side(self) -> Option<Side> {
        match self {
            Occupant::Piece(piece) => Some(piece.side()),
            Occupant::Stone(side) => Some(side),
            Occupant::Block => None,
        }
    }

    /// One column wide.
    pub(crate) fn symbol(self, lettering: Lettering) -> String {
        const WHITE_FIGURES: [&str; 6] = ["♙", "♘", "♗", "♖", "♕", "♔"];
        // The variation selector keeps the pawn from becoming an emoji, which is twice as wide.
        const BLACK_FIGURES: [&str; 6] = ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"];
        match self {
            Occupant::Piece(piece) if lettering == Lettering::Ascii => piece.letter().into(),
            Occupant::Piece(piece) if piece.side() == WHITE => WHITE_FIGURES[piece.role().index()].into(),
            Occupant::Piece(piece) => BLACK_FIGURES[piece.role().index()].into(),
            Occupant::Stone(Side::First) => "x".into(),
            Occupant::Stone(Side::Second) => "o".into(),
            Occupant::Block => "#".into(),
        }
    }
}

/// A board with its coordinates, without a final line break. Unless `flipped`, a1 is at the bottom left.
pub fn diagram(
    size: u8,
    at: impl Fn(Square) -> Option<Occupant>,
    lettering: Lettering,
    flipped: bool,
) -> String {
    let rising: Vec<u8> = (0..size).map(|index| if flipped { size - 1 - index } else { index }).collect();
    let mut text = String::new();
    for &rank in rising.iter().rev() {
        text += &format!("{} ", rank + 1);
        for &file in &rising {
            let symbol = at(Square::at(file, rank)).map(|occupant| occupant.symbol(lettering));
            text.extend([" ", symbol.as_deref().unwrap_or(".")]);
        }
        text.push('\n');
    }
    text += "  ";
    text.extend(rising.iter().flat_map(|&file| [' ', char::from(b'a' + file)]));
    text
}
