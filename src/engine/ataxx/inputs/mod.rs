//! How an Ataxx board looks to a network: always as the side to move sees it, and worked out afresh,
//! since one move changes the surroundings of half the board.

mod armies;
mod overview;
pub mod surroundings;
pub mod windows;

use crate::ataxx::Position;
use crate::game::{Bitboard, Game, Rules, Side};
use crate::nnue::{FirstLayer, InputList, Inputs, Scheme, Stage};
use crate::simd::Cpu;

/// What the network's preferences for a square are about: an extend to it, a jump to it, and a jump from it.
pub const EXTENDING: usize = 0;
pub const LANDING: usize = 1;
pub const LEAVING: usize = 2;

/// The board as one side sees it. A gap is in both sets.
#[derive(Clone, Copy)]
pub struct View {
    pub own: Bitboard,
    pub other: Bitboard,
}

impl View {
    #[inline(always)]
    pub fn new(position: &Position, side: Side) -> View {
        View { own: position.stones(side) | position.gaps(), other: position.stones(!side) | position.gaps() }
    }

    #[inline(always)]
    pub fn active_inputs(self, cpu: impl Cpu, scheme: u8, active: &mut InputList) {
        if scheme == windows::SCHEME {
            return windows::list(self, active);
        }
        let armies = armies::Armies::of(self);
        surroundings::list(cpu, &armies, active);
        if scheme >= overview::SCHEME {
            overview::list(&armies, active);
        }
    }

    /// By the number of empty squares.
    #[inline(always)]
    pub fn bucket(self) -> usize {
        let empty = 49 - (self.own | self.other).len();
        (empty / 5).min(Position::BUCKETS - 1)
    }
}

impl Inputs for Position {
    const SCHEMES: &'static [Scheme] = &[
        Scheme::new(windows::INPUTS, FirstLayer::Summed),
        Scheme::new(surroundings::INPUTS, FirstLayer::Summed),
        Scheme::new(surroundings::INPUTS, FirstLayer::FinelyPooled),
        Scheme::new(overview::INPUTS, FirstLayer::Pooled),
    ];
    const GRID_INPUTS: usize = surroundings::INPUTS;
    const IS_INCREMENTAL: bool = false;
    const VIEWS: usize = 1;
    const BUCKETS: usize = 8;
    const BUILT_IN: &'static [u8] = include_bytes!("../../../../nets/ataxx.net");

    #[inline(always)]
    fn bucket(&self) -> usize {
        View::new(self, Side::First).bucket()
    }

    fn stage(&self) -> Stage {
        const AT_THE_START: f64 = 45.0;
        // The classroom's jump limit decides a game instead of drawing it.
        let counter = if self.variant().rules == Rules::Standard { 100 - self.jumps_left() } else { 0 };
        Stage {
            phase: (self.empty().len() as f64 / AT_THE_START).min(1.0),
            standstill: f64::from(counter) / 100.0,
        }
    }

    #[inline(always)]
    fn active_inputs(&self, cpu: impl Cpu, scheme: u8, side: Side, active: &mut InputList) {
        View::new(self, side).active_inputs(cpu, scheme, active);
    }
}
