//! The ways in which a game of chess ends.

use std::collections::HashSet;

use super::{BLACK, Position, Role, WHITE};
use crate::game::{Bitboard, Ending, Game, History, Outcome, Rules, Side};

/// In plies.
pub const FIFTY_MOVES: u16 = 100;

impl Position {
    #[inline(always)]
    pub fn has_both_kings(&self) -> bool {
        self.pieces(WHITE, Role::King).any() && self.pieces(BLACK, Role::King).any()
    }

    /// True also when the hundredth ply gave mate, which outranks the draw.
    #[inline(always)]
    pub fn fifty_moves_passed(&self) -> bool {
        self.halfmove_clock >= FIFTY_MOVES
    }

    /// How near the fifty-move rule is, up to [`FIFTY_MOVES`]. Classroom chess has no such rule.
    #[inline(always)]
    pub fn drawing_clock(&self) -> u16 {
        if self.variant.rules == Rules::Standard { self.halfmove_clock.min(FIFTY_MOVES) } else { 0 }
    }

    /// Bare kings, with one knight or with any bishops that all stand on one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        let (knights, bishops) = (self.by_role(Role::Knight), self.by_role(Role::Bishop));
        if (self.by_role(Role::Pawn) | self.straight_sliders()).any() {
            false
        } else if knights.any() {
            !(knights | bishops).has_several()
        } else {
            (bishops & Bitboard::LIGHT).is_empty() || (bishops & !Bitboard::LIGHT).is_empty()
        }
    }
}

impl History<Position> {
    /// The positions that have occurred twice and may come again, which would draw.
    pub fn repeated(&self) -> Vec<Position> {
        let reversible = self.earlier().iter().rev().take(self.current().halfmove_clock.into());
        let mut seen = HashSet::from([self.current().key]);
        reversible.filter(|position| !seen.insert(position.key)).copied().collect()
    }
}

pub fn outcome(position: &Position, earlier: &[Position]) -> Option<Outcome> {
    match position.variant.rules {
        Rules::Standard => standard_outcome(position, earlier),
        Rules::Classroom => classroom_outcome(position),
    }
}

fn standard_outcome(position: &Position, earlier: &[Position]) -> Option<Outcome> {
    let reversible = earlier.iter().rev().take(position.halfmove_clock.into());
    if position.count_moves() == 0 {
        Some(match position.in_check() {
            true => Outcome::win(!position.turn, Ending::Checkmate),
            false => Outcome::draw(Ending::Stalemate),
        })
    } else if position.has_insufficient_material() {
        Some(Outcome::draw(Ending::InsufficientMaterial))
    } else if position.fifty_moves_passed() {
        Some(Outcome::draw(Ending::FiftyMoves))
    } else {
        (reversible.filter(|other| other.key == position.key).count() >= 2)
            .then_some(Outcome::draw(Ending::Repetition))
    }
}

fn classroom_outcome(position: &Position) -> Option<Outcome> {
    if position.has_both_kings() {
        return (position.count_moves() == 0).then_some(Outcome::draw(Ending::Stalemate));
    }
    let winner = Side::BOTH.into_iter().find(|&side| position.pieces(side, Role::King).any());
    Some(Outcome { winner, ending: Ending::KingCaptured })
}
