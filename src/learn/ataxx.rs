use arrayvec::ArrayVec;
use rand::RngExt;

use super::Learnable;
use crate::ataxx::geometry::{SYMMETRIES, transform, with_mirror_images};
use crate::ataxx::{Move, Position, SIZE};
use crate::engine::ataxx::inputs::surroundings::{COUNTS, OCCUPANTS, OUTLOOKS, ZONES};
use crate::engine::ataxx::inputs::{View, windows};
use crate::game::{Game, Square, Variant};
use crate::nnue::InputList;
use crate::random::Random;
use crate::search::Score;
use crate::simd::Cpu;

const SHARE_WITH_GAPS: f64 = 0.25;
/// Boards that people set up are mostly symmetric.
const SHARE_MIRRORED: f64 = 0.8;

/// Scheme 1 has one for each state of a window, wherever it lies, and one for each state of each square.
const WINDOW_FACTORS: usize = windows::STATES + 64 * 4;
/// Scheme 2 has a group for each of these choices among the parts of an input, all with its occupant:
/// outlook and counts; zone and counts; zone and outlook; counts; outlook; zone.
const GROUP_SIZES: [usize; 6] =
    [OUTLOOKS * COUNTS, ZONES * COUNTS, ZONES * OUTLOOKS, COUNTS, OUTLOOKS, ZONES];
const SURROUNDINGS_FACTORS: usize =
    OCCUPANTS * ((OUTLOOKS + ZONES + 1) * COUNTS + ZONES * OUTLOOKS + OUTLOOKS + ZONES);

fn window_factors(input: usize) -> ArrayVec<usize, 8> {
    let (window, state) = (input / windows::STATES, input % windows::STATES);
    let of_corner = |corner: usize| {
        let square = 8 * (window / windows::ACROSS + corner / 2) + window % windows::ACROSS + corner % 2;
        windows::STATES + 4 * square + (state >> corner & 1) + 2 * (state >> (corner + 4) & 1)
    };
    (0..4).map(of_corner).chain([state]).collect()
}

fn surroundings_factors(input: usize) -> ArrayVec<usize, 8> {
    let (zone, outlook, counts) =
        (input / (OCCUPANTS * OUTLOOKS * COUNTS), input / COUNTS % OUTLOOKS, input % COUNTS);
    let places =
        [outlook * COUNTS + counts, zone * COUNTS + counts, zone * OUTLOOKS + outlook, counts, outlook, zone];
    let mut start = occupant(input) * SURROUNDINGS_FACTORS / OCCUPANTS;
    let in_group = |(place, size)| {
        start += size;
        start - size + place
    };
    places.into_iter().zip(GROUP_SIZES).map(in_group).collect()
}

fn occupant(input: usize) -> usize {
    input / (OUTLOOKS * COUNTS) % OCCUPANTS
}

impl Learnable for Position {
    type Snapshot = View;
    const FACTORS: &'static [usize] = &[WINDOW_FACTORS, SURROUNDINGS_FACTORS];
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
    fn unpack(
        cpu: impl Cpu,
        scheme: u8,
        snapshot: &View,
        variation: u8,
        views: &mut [InputList; 2],
    ) -> usize {
        let symmetry = variation % SYMMETRIES;
        let view =
            View { own: transform(snapshot.own, symmetry), other: transform(snapshot.other, symmetry) };
        view.active_inputs(cpu, scheme, &mut views[0]);
        view.bucket()
    }

    fn factors(scheme: u8, input: usize) -> ArrayVec<usize, 8> {
        if scheme == windows::SCHEME { window_factors(input) } else { surroundings_factors(input) }
    }

    fn material(input: usize) -> i8 {
        [0, -1, 1][occupant(input)]
    }
}
