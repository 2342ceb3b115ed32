use shakmaty::{ByColor, ByRole, CastlingMode, Chess, Color, FromSetup, Position as _, PositionError};

use super::{BLACK, Position, Role, WHITE};
use crate::game::{Bitboard, Rules, Side};

impl Position {
    /// Whether the material lets `side` win at all. In classroom chess, even a bare king can capture the other.
    pub fn can_mate(&self, side: Side) -> bool {
        self.to_shakmaty()
            .is_none_or(|position| !position.has_insufficient_material(Color::from_white(side == WHITE)))
    }

    /// The same position for the crates that read tablebases and hash for opening books, if they can play it.
    pub fn to_shakmaty(self) -> Option<Chess> {
        if self.variant.rules != Rules::Standard {
            return None;
        }
        let theirs = |squares: Bitboard| shakmaty::Bitboard(squares.0);
        let [pawn, knight, bishop, rook, queen, king] = Role::ALL.map(|role| theirs(self.by_role(role)));
        let sides = ByColor { white: theirs(self.by_side(WHITE)), black: theirs(self.by_side(BLACK)) };
        let setup = shakmaty::Setup {
            board: shakmaty::Board::try_from_bitboards(
                ByRole { pawn, knight, bishop, rook, queen, king },
                sides,
            )
            .ok()?,
            turn: Color::from_white(self.turn == WHITE),
            castling_rights: theirs(self.castling),
            ep_square: self.en_passant.map(|square| shakmaty::Square::ALL[square.index()]),
            halfmoves: self.halfmove_clock.into(),
            ..shakmaty::Setup::empty()
        };
        Chess::from_setup(setup, CastlingMode::Chess960).or_else(PositionError::ignore_impossible_check).ok()
    }
}
