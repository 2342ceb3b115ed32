//! One input for each piece on each square. Each side sees the board from its own end,
//! mirrored so that its king is on the queen's side, which lets one game teach both wings.

mod armies;
pub mod groups;
mod pawns;
pub mod placement;
pub mod relations;

use std::hint::select_unpredictable;

use super::exchange;
use crate::chess::{BLACK, FIFTY_MOVES, Piece, Position, WHITE};
use crate::game::{Bitboard, Side, Square};
use crate::nnue::{Difference, FirstLayer, InputList, InputSink, Inputs, NO_INPUT, Scheme, Stage};
use crate::simd::Cpu;

/// The inputs of scheme 1, which are also the first of the later ones.
pub const PLACEMENTS: usize = Piece::COUNT * 64;

/// How one side sees the board: the bits that it flips in a placement as White sees it from the queen's side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View(u16);

impl View {
    /// Own pieces count as White's: 64 swaps the colours, 56 the ranks and 7 the files.
    #[inline(always)]
    pub fn new(side: Side, king: Square) -> View {
        View(side.index() as u16 * (64 + 56) + u16::from(king.file() / 4) * 7)
    }

    #[inline(always)]
    fn both(position: &Position) -> [View; 2] {
        [View::new(WHITE, position.king(WHITE)), View::new(BLACK, position.king(BLACK))]
    }

    #[inline(always)]
    pub fn input(self, piece_index: usize, square: Square) -> u16 {
        placement_of(piece_index, square) ^ self.0
    }

    #[inline(always)]
    fn difference(self, Difference { added, removed }: Difference) -> Difference {
        Difference { added: added ^ self.0, removed: [removed[0] ^ self.0, removed[1] ^ self.0] }
    }
}

#[inline(always)]
fn placement_of(piece_index: usize, square: Square) -> u16 {
    (piece_index * 64 + square.index()) as u16
}

#[inline(always)]
fn first_placement(position: &Position, squares: Bitboard) -> u16 {
    let piece = position.piece_at(squares.first()).map_or(0, Piece::index);
    select_unpredictable(squares.any(), placement_of(piece, squares.first()), NO_INPUT)
}

#[inline(always)]
pub fn bucket_of(pieces: usize) -> usize {
    (pieces.saturating_sub(2) / 4).min(Position::BUCKETS - 1)
}

impl Inputs for Position {
    const SCHEMES: &'static [Scheme] = &[
        Scheme::new(PLACEMENTS, FirstLayer::Summed),
        Scheme::new(relations::INPUTS, FirstLayer::Summed),
        Scheme { is_mixed: true, ..Scheme::new(relations::INPUTS, FirstLayer::Summed) },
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
            standstill: f64::from(self.drawing_clock()) / f64::from(FIFTY_MOVES),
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
        relations::list(cpu, &placement::Placement::of(self), views)
    }

    #[inline(always)]
    fn differences(&self, before: &Position) -> Option<[Difference; 2]> {
        let views = View::both(self);
        // In Chess960 a king and its rook can swap squares, which the sides' own sets do not show.
        let changed = self.by_side(WHITE) ^ before.by_side(WHITE)
            | self.by_side(BLACK) ^ before.by_side(BLACK)
            | self.straight_sliders() ^ before.straight_sliders();
        let (entered, left) = (changed & self.occupied(), changed & before.occupied());
        if views != View::both(before) || entered.has_several() || left.without_first().has_several() {
            return None;
        }
        let removed = [first_placement(before, left), first_placement(before, left.without_first())];
        let difference = Difference { added: first_placement(self, entered), removed };
        Some([views[0].difference(difference), views[1].difference(difference)])
    }
}
