use arrayvec::ArrayVec;
use rand::RngExt;

use super::Learnable;
use crate::ataxx::geometry::{SYMMETRIES, transform, with_mirror_images};
use crate::ataxx::{Move, Position, SIZE};
use crate::engine::ataxx::inputs::{STATES, View, WINDOWS_ACROSS};
use crate::game::{Game, Square, Variant};
use crate::nnue::InputList;
use crate::random::Random;
use crate::search::Score;

const SHARE_WITH_GAPS: f64 = 0.25;
/// Boards that people set up are mostly symmetric.
const SHARE_MIRRORED: f64 = 0.8;
const SQUARE_STATES: usize = 4;

/// The four squares of an input's window, each with its state: 0 empty, 1 own, 2 the opponent's, 3 a gap.
fn corners(input: usize) -> [(Square, usize); 4] {
    let (window, state) = (input / STATES, input % STATES);
    std::array::from_fn(|corner| {
        let (file, rank) = (window % WINDOWS_ACROSS + corner % 2, window / WINDOWS_ACROSS + corner / 2);
        (Square::at(file as u8, rank as u8), (state >> corner & 1) + 2 * (state >> (corner + 4) & 1))
    })
}

impl Learnable for Position {
    type Snapshot = View;
    /// One for each state of a window, wherever it lies, and one for each state of each square.
    const FACTORS: usize = STATES + 64 * SQUARE_STATES;
    const RANDOM_PLIES: usize = 6;
    const WINNING_SCORE: Score = 2400;
    const MATERIAL_UNIT: Score = 60;

    fn random_start(random: &mut Random) -> Position {
        let mut position = Position::start(Variant::STANDARD);
        if random.random_bool(SHARE_WITH_GAPS) {
            let is_mirrored = random.random_bool(SHARE_MIRRORED);
            for _ in 0..random.random_range(1..=if is_mirrored { 3 } else { 8 }) {
                let square = Square::at(random.random_range(0..SIZE), random.random_range(0..SIZE));
                let gaps = if is_mirrored { with_mirror_images(square) } else { square.set() };
                position = position.with_gaps(gaps).unwrap_or(position);
            }
        }
        position
    }

    fn snapshot(&self, _best_move: Move) -> Option<View> {
        Some(View::new(self, self.side_to_move()))
    }

    #[inline(always)]
    fn unpack(snapshot: &View, variation: u8, views: &mut [InputList; 2]) -> usize {
        let symmetry = variation % SYMMETRIES;
        let view =
            View { own: transform(snapshot.own, symmetry), other: transform(snapshot.other, symmetry) };
        view.active_inputs(&mut views[0]);
        view.bucket()
    }

    fn factors(input: usize) -> ArrayVec<usize, 8> {
        let squares = corners(input).map(|(square, state)| STATES + square.index() * SQUARE_STATES + state);
        squares.into_iter().chain([input % STATES]).collect()
    }

    /// Windows overlap, so each square is counted in one alone: as its lower left corner where it can be.
    fn material(input: usize) -> i8 {
        let corners = corners(input);
        let last = WINDOWS_ACROSS as u8 - 1;
        let is_counted_here =
            |square: Square| Square::at(square.file().min(last), square.rank().min(last)) == corners[0].0;
        corners
            .iter()
            .filter(|(square, _)| is_counted_here(*square))
            .map(|&(_, state)| [0, 1, -1, 0][state])
            .sum()
    }
}
