use arrayvec::ArrayVec;
use rand::RngExt;

use super::Learnable;
use crate::chess::{Move, Piece, Position, chess960_fen};
use crate::engine::chess::inputs::{View, bucket_of};
use crate::game::{Bitboard, Game, Side, Square, Variant};
use crate::nnue::InputList;
use crate::random::Random;
use crate::search::Score;
use crate::simd::Cpu;

const CHESS960_SHARE: f64 = 0.15;

#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub struct Snapshot {
    occupied: Bitboard,
    /// Four bits for each piece, in the order of their squares.
    pieces: u128,
    /// The mover's first.
    kings: [Square; 2],
    mover: Side,
}

impl Learnable for Position {
    type Snapshot = Snapshot;
    /// One for each piece, wherever it stands.
    const FACTORS: &'static [usize] = &[Piece::COUNT];
    const RANDOM_PLIES: usize = 8;
    const WINNING_SCORE: Score = 1600;
    const MATERIAL_UNIT: Score = 150;

    fn random_start(random: &mut Random) -> Position {
        if !random.random_bool(CHESS960_SHARE) {
            return Position::start(Variant::STANDARD);
        }
        let fen = chess960_fen(random.random_range(0..960));
        Position::from_fen(&fen, Variant::CHESS960).expect("every Chess960 start is valid")
    }

    /// The search evaluates only where no check or capture is pending, so the network learns only there.
    fn snapshot(&self, best_move: Move) -> Option<Snapshot> {
        let (occupied, mover) = (self.occupied(), self.side_to_move());
        if self.in_check() || self.is_noisy(best_move) || occupied.len() > 32 {
            return None;
        }
        let listed = occupied.into_iter().filter_map(|square| self.piece_at(square)).enumerate();
        let pieces = listed.map(|(place, piece)| (piece.index() as u128) << (4 * place)).sum();
        Some(Snapshot { occupied, pieces, kings: [self.king(mover), self.king(!mover)], mover })
    }

    #[inline(always)]
    fn unpack(
        _: impl Cpu,
        _scheme: u8,
        snapshot: &Snapshot,
        _variation: u8,
        views: &mut [InputList; 2],
    ) -> usize {
        let Snapshot { occupied, mut pieces, kings, mover } = *snapshot;
        let (own, other) = (View::new(mover, kings[0]), View::new(!mover, kings[1]));
        for square in occupied {
            views[0].push(own.input(pieces as usize & 15, square));
            views[1].push(other.input(pieces as usize & 15, square));
            pieces >>= 4;
        }
        bucket_of(occupied.len())
    }

    fn factors(_scheme: u8, input: usize) -> ArrayVec<usize, 8> {
        [input / 64].into_iter().collect()
    }

    fn material(input: usize) -> i8 {
        [1, -1, 3, -3, 3, -3, 5, -5, 9, -9, 0, 0][input / 64]
    }
}
