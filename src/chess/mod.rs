//! The rules of chess, Chess960 and classroom chess.

pub mod attacks;
mod castling;
mod count;
mod ending;
mod fen;
pub mod fills;
mod foreign;
mod generate;
mod guard;
mod legality;
mod moves;
mod notation;
mod piece;
mod position;
mod setup;
#[cfg(test)]
mod tests;
mod zobrist;

pub use ending::FIFTY_MOVES;
pub use fen::chess960_fen;
pub use moves::{Move, MoveKind};
pub use piece::{Piece, Role};
pub use position::Position;
pub use setup::Setup;

use crate::game::{FenError, Game, GameKind, MoveError, MoveList, Outcome, Side, Variant};
use crate::simd::{Cpu, with_best_cpu};

pub const SIZE: u8 = 8;
pub const WHITE: Side = Side::First;
pub const BLACK: Side = Side::Second;

impl Game for Position {
    type Move = Move;
    const KIND: GameKind = GameKind::Chess;
    const START_FEN: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    fn from_fen(text: &str, variant: Variant) -> Result<Position, FenError> {
        fen::read(text, variant)?.validate(variant)
    }

    fn fen(&self) -> String {
        fen::write(self)
    }

    #[inline(always)]
    fn variant(&self) -> Variant {
        self.variant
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
        self.key
    }

    #[inline(always)]
    fn legal_moves(&self) -> MoveList<Move> {
        let mut moves = MoveList::new();
        self.generate_legal(
            #[inline(always)]
            |mv| moves.push(mv),
        );
        moves
    }

    fn count_moves(&self) -> usize {
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || count::moves(cpu, self)
        ))
    }

    fn is_legal(&self, mv: Move) -> bool {
        self.guard_under_rules().is_some_and(|guard| self.allows(mv, &guard))
    }

    fn after(&self, mv: Move) -> Position {
        let mut next = *self;
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || next.play(cpu, mv)
        ));
        next
    }

    #[inline(always)]
    fn count_replies(&self, cpu: impl Cpu, mv: Move) -> usize {
        let mut next = *self;
        next.play(cpu, mv);
        count::moves(cpu, &next)
    }

    fn outcome(&self, earlier: &[Position]) -> Option<Outcome> {
        ending::outcome(self, earlier)
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        notation::parse(self, text)
    }

    fn move_text(&self, mv: Move) -> String {
        notation::write(self, mv)
    }
}
