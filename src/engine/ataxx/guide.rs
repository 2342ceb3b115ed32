//! How good an Ataxx move looks before it is searched, in the network's units of preference.

use super::inputs::{EXTENDING, LANDING, LEAVING};
use crate::ataxx::geometry::neighbours;
use crate::ataxx::{Move, Position};
use crate::game::{Game, Square};
use crate::nnue::{PREFERENCE_UNIT, Preferences};
use crate::simd::Cpu;

/// Without preferences, a move is worth the stones that it turns and adds, less those that a jump lays bare.
const TURNED: i32 = 3 * PREFERENCE_UNIT / 2;
const ADDED: i32 = PREFERENCE_UNIT;
const BARED: i32 = PREFERENCE_UNIT / 2;

pub struct Guide<'a, C> {
    pub position: &'a Position,
    /// `None` with a network of an older scheme.
    pub preferences: Option<Preferences<'a, C>>,
}

impl<C: Cpu> Guide<'_, C> {
    #[inline(always)]
    pub fn extending(&self, to: Square) -> i32 {
        match &self.preferences {
            Some(preferences) => preferences.of(EXTENDING, to),
            None => self.landing(to) + ADDED,
        }
    }

    /// What a jump owes to its target.
    #[inline(always)]
    pub fn landing(&self, to: Square) -> i32 {
        match &self.preferences {
            Some(preferences) => preferences.of(LANDING, to),
            None => self.position.captures(Move::extend(to)).len() as i32 * TURNED,
        }
    }

    /// What a jump owes to its source.
    #[inline(always)]
    pub fn leaving(&self, from: Square) -> i32 {
        match &self.preferences {
            Some(preferences) => preferences.of(LEAVING, from),
            None => {
                (neighbours(from) & self.position.stones(self.position.side_to_move())).len() as i32 * -BARED
            }
        }
    }

    #[inline(always)]
    pub fn rate(&self, mv: Move) -> i32 {
        if mv.is_jump() { self.landing(mv.to()) + self.leaving(mv.from()) } else { self.extending(mv.to()) }
    }
}
