//! Moves as UCI spells them: `e2e4`, `e7e8q`, and castling as `e1g1` or `e1h1`.

use super::castling::Castling;
use super::{Move, MoveKind, Position, Role, SIZE};
use crate::game::{Game, MoveError, Square};

pub fn write(position: &Position, mv: Move) -> String {
    let mut text = format!("{}{}", mv.from(), position.spelled_target(mv));
    text.extend(mv.promotion().map(Role::letter));
    text
}

pub fn parse(position: &Position, text: &str) -> Result<Move, MoveError> {
    let text = text.as_bytes();
    let square = |at: usize| {
        text.get(at..at + 2).and_then(|name| Square::parse(name, SIZE)).ok_or(MoveError::Malformed)
    };
    let (from, to) = (square(0)?, square(2)?);
    let promotion = match text[4..] {
        [] => None,
        [letter] => Some(Role::from_letter(letter.into()).ok_or(MoveError::Malformed)?),
        _ => return Err(MoveError::Malformed),
    };
    position.find_move(from, to, promotion)
}

impl Position {
    /// The target square as it is written: for castling, the king's in standard chess and else the rook's.
    pub fn spelled_target(&self, mv: Move) -> Square {
        let is_standard_castling = mv.kind() == MoveKind::Castling
            && !self.variant.chess960
            && Castling::is_standard(mv.from(), mv.to());
        if is_standard_castling { Castling::of(mv).king_target } else { mv.to() }
    }

    /// The legal move between two squares, or the reason that there is none.
    pub fn find_move(&self, from: Square, to: Square, promotion: Option<Role>) -> Result<Move, MoveError> {
        let moves = self.legal_moves();
        let between = || moves.iter().filter(|mv| mv.from() == from);
        // A king that can step to the square outranks one that would land there by castling.
        let named = between().find(|mv| mv.to() == to).or_else(|| {
            between().find(|&&mv| mv.kind() == MoveKind::Castling && Castling::of(mv).king_target == to)
        });
        match (named.map(|&mv| (mv, mv.promotion())), promotion) {
            (Some((mv, None)), None) => Ok(mv),
            (Some((_, None)), Some(_)) => Err(MoveError::NotAPromotion),
            (Some(_), Some(role)) if Role::PROMOTIONS.contains(&role) => Ok(Move::promoting(from, to, role)),
            (Some(_), _) => Err(MoveError::PromotionMissing),
            (None, _) if moves.is_empty() => Err(MoveError::GameOver),
            (None, _) => Err(self.refusal(from, to)),
        }
    }

    fn refusal(&self, from: Square, to: Square) -> MoveError {
        match self.piece_at(from) {
            None => MoveError::NoPiece(from),
            Some(piece) if piece.side() != self.turn => MoveError::OpponentsPiece(from),
            Some(_) if self.reach(from).contains(to) => MoveError::KingInCheck,
            Some(_) => MoveError::Unreachable { from, to },
        }
    }
}
