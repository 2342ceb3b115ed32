use arrayvec::ArrayVec;
use rand::RngExt;

use super::Learnable;
use super::gradient::PerSquare;
use crate::ataxx::geometry::{BOARD, SYMMETRIES, jumps, spread, transform, with_mirror_images};
use crate::ataxx::{Move, Position, SIZE};
use crate::engine::ataxx::inputs::surroundings::{COUNTS, OCCUPANTS, OUTLOOKS, ZONES};
use crate::engine::ataxx::inputs::{EXTENDING, LANDING, LEAVING, View, windows};
use crate::game::{Bitboard, Game, Square, Variant};
use crate::nnue::{HEADS, InputList, Inputs};
use crate::random::Random;
use crate::search::Score;
use crate::simd::Cpu;

const SHARE_WITH_GAPS: f64 = 0.25;
/// Boards that people set up are mostly symmetric.
const SHARE_MIRRORED: f64 = 0.8;

/// Scheme 1 has one for each state of a window, wherever it lies, and one for each state of each square.
const WINDOW_FACTORS: usize = windows::STATES + 64 * 4;
/// The surroundings have a group for each of these choices among the parts of an input, all with its occupant:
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

/// Larger preferences count as this, so that their exponentials stay finite.
const PREFERENCE_LIMIT: f32 = 30.0;

#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub struct Snapshot {
    view: View,
    chosen: Move,
}

impl Learnable for Position {
    type Snapshot = Snapshot;
    const FACTORS: &'static [usize] =
        &[WINDOW_FACTORS, SURROUNDINGS_FACTORS, SURROUNDINGS_FACTORS, SURROUNDINGS_FACTORS];
    const RANDOM_PLIES: usize = 6;
    const WINNING_SCORE: Score = 2400;
    const MATERIAL_SCHEME: u8 = 2;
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

    fn snapshot(&self, best_move: Move) -> Option<Snapshot> {
        Some(Snapshot { view: View::new(self, self.side_to_move()), chosen: best_move })
    }

    #[inline(always)]
    fn unpack(
        cpu: impl Cpu,
        scheme: u8,
        snapshot: &Snapshot,
        variation: u8,
        views: &mut [InputList; 2],
    ) -> usize {
        let mut view = snapshot.view;
        // The other schemes see all mirror images alike.
        if scheme == windows::SCHEME {
            let symmetry = variation % SYMMETRIES;
            view = View { own: transform(view.own, symmetry), other: transform(view.other, symmetry) };
        }
        view.active_inputs(cpu, scheme, &mut views[0]);
        view.bucket()
    }

    #[inline(always)]
    fn squares_of_moves(snapshot: &Snapshot) -> [Bitboard; HEADS] {
        let View { own, other } = snapshot.view;
        let (stones, empty) = (own & !other, BOARD ^ (own | other));
        let mut squares = [Bitboard::EMPTY; HEADS];
        squares[EXTENDING] = spread(stones) & empty;
        squares[LANDING] = spread(spread(stones)) & empty;
        squares[LEAVING] = spread(spread(empty)) & stones;
        squares
    }

    /// Each move's chance is in proportion to the exponential of the sum of its preferences.
    #[inline(always)]
    fn judge_choice(snapshot: &Snapshot, preferences: &mut PerSquare, weight: f32) -> f32 {
        let (squares, chosen) = (Self::squares_of_moves(snapshot), snapshot.chosen);
        if chosen == Move::PASS {
            return 0.0;
        }
        let mut odds = [[0.0; 64]; HEADS];
        for head in 0..HEADS {
            for square in squares[head] {
                let preference = std::mem::take(&mut preferences[head][square.index()]);
                odds[head][square.index()] = preference.clamp(-PREFERENCE_LIMIT, PREFERENCE_LIMIT).exp();
            }
        }
        let (shares, mut total) = (preferences, 0.0);
        shares[EXTENDING] = odds[EXTENDING];
        for to in squares[LANDING] {
            let mut landing = 0.0;
            for from in jumps(to) & squares[LEAVING] {
                let jump = odds[LANDING][to.index()] * odds[LEAVING][from.index()];
                shares[LEAVING][from.index()] += jump;
                landing += jump;
            }
            shares[LANDING][to.index()] = landing;
            total += landing + odds[EXTENDING][to.index()];
        }

        let scale = weight / total;
        shares.as_flattened_mut().iter_mut().for_each(|share| *share *= scale);
        let parts: &[_] = if chosen.is_jump() {
            &[(LANDING, chosen.to()), (LEAVING, chosen.from())]
        } else {
            &[(EXTENDING, chosen.to())]
        };
        let mut chance = 1.0 / total;
        for &(head, square) in parts {
            shares[head][square.index()] -= weight;
            chance *= odds[head][square.index()];
        }
        -chance.max(f32::MIN_POSITIVE).ln()
    }

    fn factors(scheme: u8, input: usize) -> ArrayVec<usize, 8> {
        match scheme {
            windows::SCHEME => window_factors(input),
            _ if input < Self::GRID_INPUTS => surroundings_factors(input),
            _ => ArrayVec::new(),
        }
    }

    fn material(input: usize) -> i8 {
        [0, -1, 1][occupant(input)]
    }
}
