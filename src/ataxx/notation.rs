//! Reads moves as UAI spells them: `g2` or `g1g2`, `a1a3`, and `0000`.

use super::{Move, Position, SIZE};
use crate::game::{MoveError, Square};

pub fn parse(position: &Position, text: &str) -> Result<Move, MoveError> {
    let square = |name| Square::parse(name, SIZE).ok_or(MoveError::Malformed);
    match text.as_bytes() {
        b"0000" if position.is_over() => Err(MoveError::GameOver),
        b"0000" if position.allows(Move::PASS) => Ok(Move::PASS),
        b"0000" => Err(MoveError::NeedlessPass),
        both @ [_, _, _, _] => position.find_move(Some(square(&both[..2])?), square(&both[2..])?),
        target => position.find_move(None, square(target)?),
    }
}

impl Position {
    /// The legal move to `to`, or the reason that there is none. An extend needs no source.
    pub fn find_move(&self, from: Option<Square>, to: Square) -> Result<Move, MoveError> {
        match from {
            _ if self.is_over() => Err(MoveError::GameOver),
            Some(from) if self.stones(!self.turn).contains(from) => Err(MoveError::OpponentsPiece(from)),
            Some(from) if !self.stones(self.turn).contains(from) => Err(MoveError::NoPiece(from)),
            _ if !self.empty().contains(to) => Err(MoveError::Occupied(to)),
            Some(from) if from.distance(to) > 2 => Err(MoveError::Unreachable { from, to }),
            Some(from) if from.distance(to) == 2 => Ok(Move::jump(from, to)),
            _ if self.extend_targets().contains(to) => Ok(Move::extend(to)),
            _ => Err(MoveError::NothingAdjacent(to)),
        }
    }
}
