//! The rules of Ataxx, standard and classroom.

mod fen;
pub mod geometry;
mod moves;
mod notation;
mod position;
#[cfg(test)]
mod tests;

pub use moves::Move;
pub use position::Position;

use crate::game::{FenError, Game, GameKind, MoveError, MoveList, Outcome, Side, Variant};

pub const SIZE: u8 = 7;
pub const RED: Side = Side::First;
pub const BLUE: Side = Side::Second;

impl Game for Position {
    type Move = Move;
    const KIND: GameKind = GameKind::Ataxx;
    const START_FEN: &'static str = "x5o/7/7/7/7/7/o5x x 0 1";

    fn from_fen(text: &str, variant: Variant) -> Result<Position, FenError> {
        fen::read(text, variant.rules)
    }

    fn fen(&self) -> String {
        fen::write(self)
    }

    #[inline(always)]
    fn variant(&self) -> Variant {
        self.rules.into()
    }

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.turn
    }

    fn move_number(&self) -> u32 {
        self.move_number
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.hash()
    }

    #[inline(always)]
    fn legal_moves(&self) -> MoveList<Move> {
        let mut moves = MoveList::new();
        if !self.is_over() {
            self.generate(&mut moves);
        }
        moves
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.is_over() { 0 } else { self.count_extends_and_jumps().max(1) }
    }

    fn is_legal(&self, mv: Move) -> bool {
        !self.is_over() && self.allows(mv)
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Position {
        let mut next = *self;
        next.play(mv);
        next
    }

    #[inline(always)]
    fn outcome(&self, _earlier: &[Position]) -> Option<Outcome> {
        self.result()
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        notation::parse(self, text)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.to_string()
    }
}
