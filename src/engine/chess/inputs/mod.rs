//! One input for each piece on each square. Each side sees the board from its own end,
//! mirrored so that its king is on the queen's side, which lets one game teach both wings.

pub mod army;
pub mod relations;

use super::exchange;
use crate::chess::{BLACK, Piece, Position, WHITE};
use crate::game::{Game, Side, Square};
use crate::nnue::{FirstLayer, InputList, InputSink, Inputs, Scheme, Stage};
use crate::simd::Cpu;

/// The inputs of scheme 1, which are also the first of scheme 2.
pub const PLACEMENTS: usize = Piece::COUNT * 64;

/// How one side sees the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    side: usize,
    /// What is flipped in a square's index.
    flip: usize,
}

impl View {
    #[inline(always)]
    pub fn new(side: Side, king: Square) -> View {
        View { side: side.index(), flip: side.index() * 56 + usize::from(king.file() / 4) * 7 }
    }

    /// Own pieces count as White's.
    #[inline(always)]
    pub fn input(self, piece_index: usize, square: Square) -> u16 {
        ((piece_index ^ self.side) * 64 + (square.index() ^ self.flip)) as u16
    }
}

#[inline(always)]
pub fn bucket_of(pieces: usize) -> usize {
    (pieces.saturating_sub(2) / 4).min(Position::BUCKETS - 1)
}

impl Inputs for Position {
    const SCHEMES: &'static [Scheme] = &[
        Scheme { inputs: PLACEMENTS, first_layer: FirstLayer::Summed },
        Scheme { inputs: relations::INPUTS, first_layer: FirstLayer::Summed },
    ];
    const IS_INCREMENTAL: bool = true;
    const VIEWS: usize = 2;
    const BUCKETS: usize = 8;
    const BUILT_IN: &'static [u8] = include_bytes!(concat!(env!("OUT_DIR"), "/chess.net"));

    #[inline(always)]
    fn bucket(&self) -> usize {
        bucket_of(self.occupied().len())
    }

    fn stage(&self) -> Stage {
        const AT_THE_START: f64 = 7800.0;
        Stage {
            phase: (f64::from(exchange::material(self)) / AT_THE_START).min(1.0),
            standstill: f64::from(self.drawing_clock()) / 100.0,
        }
    }

    #[inline(always)]
    fn active_inputs(&self, _: impl Cpu, _scheme: u8, side: Side, active: &mut InputList) {
        let view = View::new(side, self.king(side));
        for square in self.occupied() {
            active.extend(self.piece_at(square).map(|piece| view.input(piece.index(), square)));
        }
    }

    #[inline(always)]
    fn relations<S: InputSink>(&self, cpu: impl Cpu, scheme: u8, views: [S; 2]) -> [S; 2] {
        if scheme < relations::SCHEME {
            return views;
        }
        relations::list(cpu, &army::Placement::of(self), self.side_to_move(), views)
    }

    #[inline(always)]
    fn changed_inputs(
        &self,
        before: &Position,
        side: Side,
        added: &mut InputList,
        removed: &mut InputList,
    ) -> bool {
        let view = View::new(side, self.king(side));
        if view != View::new(side, before.king(side)) {
            return false;
        }
        // In Chess960 a king and its rook can swap squares, which the sides' own sets do not show.
        let changed = self.by_side(WHITE) ^ before.by_side(WHITE)
            | self.by_side(BLACK) ^ before.by_side(BLACK)
            | self.straight_sliders() ^ before.straight_sliders();
        for (position, inputs) in [(self, added), (before, removed)] {
            for square in changed & position.occupied() {
                inputs.push(view.input(position.piece_at(square).map_or(0, Piece::index), square));
            }
        }
        true
    }
}
