//! One input for each state of each 2×2 window of the board, as the side to move sees it.
//! A square is empty, own, the opponent's or a gap, so a window has 256 states.

use crate::ataxx::Position;
use crate::game::{Bitboard, Game, Rules, Side, Square};
use crate::nnue::{InputList, Inputs, Stage};

pub const WINDOWS_ACROSS: usize = 6;
pub const STATES: usize = 256;
/// The lower left square of each window.
const ANCHORS: Bitboard = Bitboard(0x0000_3F3F_3F3F_3F3F);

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

    /// The state's low four bits are from `own` and its high four from `other`, each along the ranks.
    #[inline(always)]
    fn input(self, anchor: Square) -> u16 {
        let corners = |squares: Bitboard| squares.0 >> anchor.index() & 0x0303;
        let rows = corners(self.own) | corners(self.other) << 4;
        let window = anchor.index() - 2 * usize::from(anchor.rank());
        (window * STATES + (rows | rows >> 6) as usize % STATES) as u16
    }

    #[inline(always)]
    pub fn active_inputs(self, active: &mut InputList) {
        for anchor in ANCHORS {
            active.push(self.input(anchor));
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
    const SCHEME: u8 = 1;
    const INPUTS: usize = WINDOWS_ACROSS * WINDOWS_ACROSS * STATES;
    const VIEWS: usize = 1;
    const BUCKETS: usize = 8;
    const BUILT_IN: &'static [u8] = include_bytes!("../../../nets/ataxx.net");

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
    fn active_inputs(&self, side: Side, active: &mut InputList) {
        View::new(self, side).active_inputs(active);
    }

    #[inline(always)]
    fn changed_inputs(
        &self,
        before: &Position,
        side: Side,
        added: &mut InputList,
        removed: &mut InputList,
    ) -> bool {
        let (new, old) = (View::new(self, side), View::new(before, side));
        let changed = (new.own ^ old.own | new.other ^ old.other).0;
        let across = changed | changed >> 1;
        for anchor in Bitboard(across | across >> 8) & ANCHORS {
            added.push(new.input(anchor));
            removed.push(old.input(anchor));
        }
        true
    }
}
