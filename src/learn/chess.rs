use arrayvec::ArrayVec;
use rand::RngExt;

use super::Learnable;
use crate::chess::{Move, Piece, Position, WHITE, chess960_fen};
use crate::engine::chess::inputs::groups::{GROUPS, Group};
use crate::engine::chess::inputs::placement::Placement;
use crate::engine::chess::inputs::{View, bucket_of, relations};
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

/// There is one for each piece, wherever it stands. Then each group of relations has one for each value of its
/// first part, and one for each pair of that with a value of another part.
const fn factors_before(group: usize) -> usize {
    let Some(previous) = group.checked_sub(1) else { return Piece::COUNT };
    let (parts, mut values, mut part) = (GROUPS[previous].parts, 1, 1);
    while part < parts.len() {
        (values, part) = (values + parts[part], part + 1);
    }
    factors_before(previous) + parts[0] * values
}

fn relation_factors(group: usize, input: usize) -> ArrayVec<usize, 8> {
    let Group { start, parts } = GROUPS[group];
    let (mut rest, mut offset, mut places) = (input - start, 1, vec![0]);
    for size in parts[1..].iter().rev() {
        places.push(offset + rest % size);
        (rest, offset) = (rest / size, offset + size);
    }
    places.into_iter().map(|place| factors_before(group) + rest * offset + place).collect()
}

impl Learnable for Position {
    type Snapshot = Snapshot;
    const FACTORS: &'static [usize] =
        &[Piece::COUNT, factors_before(GROUPS.len()), factors_before(GROUPS.len())];
    const RANDOM_PLIES: usize = 8;
    const WINNING_SCORE: Score = 1600;
    const MATERIAL_SCHEME: u8 = 1;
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
        cpu: impl Cpu,
        scheme: u8,
        snapshot: &Snapshot,
        _variation: u8,
        views: &mut [InputList; 2],
    ) -> usize {
        let Snapshot { occupied, mut pieces, kings, mover } = *snapshot;
        let (own, other) = (View::new(mover, kings[0]), View::new(!mover, kings[1]));
        let mut placement = Placement::default();
        for square in occupied {
            placement.put(pieces as usize & 15, square);
            views[0].push(own.input(pieces as usize & 15, square));
            views[1].push(other.input(pieces as usize & 15, square));
            pieces >>= 4;
        }
        if scheme >= relations::SCHEME {
            let [own, other] = views;
            relations::list(cpu, &placement, if mover == WHITE { [own, other] } else { [other, own] });
        }
        bucket_of(occupied.len())
    }

    fn factors(_scheme: u8, input: usize) -> ArrayVec<usize, 8> {
        match GROUPS.iter().rposition(|group| group.start <= input) {
            Some(group) => relation_factors(group, input),
            None => [input / 64].into_iter().collect(),
        }
    }

    fn material(input: usize) -> i8 {
        [1, -1, 3, -3, 3, -3, 5, -5, 9, -9, 0, 0][input / 64]
    }
}
