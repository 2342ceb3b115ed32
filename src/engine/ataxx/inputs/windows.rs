//! Scheme 1: one input for each state of each 2×2 window. Networks that users have trained may have it.

use super::View;
use crate::game::Bitboard;
use crate::nnue::InputList;

pub const SCHEME: u8 = 1;
pub const ACROSS: usize = 6;
/// Each square is empty, own, the opponent's or a gap.
pub const STATES: usize = 256;
pub const INPUTS: usize = ACROSS * ACROSS * STATES;
/// The lower left square of each window.
const ANCHORS: Bitboard = Bitboard(0x0000_3F3F_3F3F_3F3F);

/// A state's low four bits are from `own` and its high four from `other`, each along the ranks.
pub fn list(view: View, active: &mut InputList) {
    for (window, anchor) in ANCHORS.into_iter().enumerate() {
        let corners = |squares: Bitboard| squares.0 >> anchor.index() & 0x0303;
        let rows = corners(view.own) | corners(view.other) << 4;
        active.push((window * STATES + (rows | rows >> 6) as usize % STATES) as u16);
    }
}
