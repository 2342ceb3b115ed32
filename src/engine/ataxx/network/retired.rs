//! Plays the networks of schemes 1 to 3, which users may hold but which are no longer trained.
//!
//! It follows `docs/formats.md` in plain loops. Every sum wraps at 16 bits, and each product is rounded, as is part of
//! those schemes.

use std::array;

use super::layers::{
    EXTENDING, HEAD_UNIT, HEADS, LANDING, LEAVING, POLICY_UNIT, POOLED, POOLED_UNIT, Policy,
};
use crate::ataxx::geometry::{BOARD, neighbours};
use crate::engine::ataxx::features::{Armies, Perspective, surroundings};
use crate::game::{Bitboard, Square};
use crate::nnue::Layer;
use crate::nnue::output::{self, BUCKETS};
use crate::simd::{BYTE_UNIT, Block, CHANNELS, Channels, Cpu, Portable, Ratings};
use crate::storage::{Cursor, StorageError};

/// Scheme 1 has a feature for each state of each 2×2 window: a square is empty, own, the opponent's or a gap.
pub const WINDOWS_ACROSS: usize = 6;
pub const WINDOW_STATES: usize = 256;
/// The lower left square of each window.
const ANCHORS: Bitboard = Bitboard(0x0000_3F3F_3F3F_3F3F);

/// The rows of a scheme's features, and all its rows.
pub fn rows_of(scheme: u8) -> [usize; 2] {
    let features = if scheme == 1 { ANCHORS.len() * WINDOW_STATES } else { surroundings::FEATURES };
    [features, features + 2 + BUCKETS + if scheme == 3 { POOLED + HEADS } else { 0 }]
}

#[derive(Clone, Debug, PartialEq)]
pub struct RetiredNetwork {
    pub(super) scheme: u8,
    pub(super) rows: Layer,
}

impl RetiredNetwork {
    pub(super) fn read(scheme: u8, width: usize, body: &mut Cursor) -> Result<RetiredNetwork, StorageError> {
        Ok(RetiredNetwork { scheme, rows: Layer::read(body, rows_of(scheme)[1], width)? })
    }

    /// Counted from the hidden biases.
    fn row_after_features(&self, row: usize) -> &[Block] {
        self.rows.row(rows_of(self.scheme)[0] + row)
    }

    #[inline(never)]
    pub(super) fn evaluate(&self, perspective: Perspective) -> i32 {
        let hidden = match self.scheme {
            1 => self.summed(windows(perspective)),
            2 => {
                let features = surroundings::list(Portable, &Armies::of(perspective));
                self.summed(BOARD.into_iter().map(|square| features[square.index()].into()))
            }
            _ => vec![self.pooled(perspective)],
        };
        let bucket = perspective.bucket();
        let sum = Portable.squared_dot(&hidden, self.row_after_features(2 + bucket));
        output::score(sum.into(), &self.row_after_features(1)[0], bucket)
    }

    fn summed(&self, features: impl Iterator<Item = usize>) -> Vec<Block> {
        let mut hidden = self.row_after_features(0).to_vec();
        for feature in features {
            hidden.iter_mut().zip(self.rows.row(feature)).for_each(|(sum, weights)| sum.add(weights));
        }
        hidden
    }

    fn pooled(&self, perspective: Perspective) -> Block {
        let (cpu, mut hidden) = (Portable, Channels::halves(&self.row_after_features(0)[0]));
        for group in 0..self.rows.columns() {
            let (mut sum, mut largest) = (Channels::ZERO, Channels::ZERO);
            for (_, channels) in self.channels(perspective, group) {
                let doubled = cpu.add(channels, channels);
                sum = cpu.add(sum, cpu.scale(doubled, doubled));
                largest = Channels(array::from_fn(|channel| largest.0[channel].max(8 * channels.0[channel])));
            }
            for (index, value) in Channels::join([sum, cpu.scale(largest, largest)]).0.into_iter().enumerate()
            {
                let weights = Channels::halves(&self.row_after_features(2 + BUCKETS + index)[group]);
                hidden =
                    [0, 1].map(|half| cpu.add(hidden[half], cpu.scale(Channels::all(value), weights[half])));
            }
        }
        Channels::join(hidden.map(|half| cpu.scale(half, Channels::all(1 << 13))))
    }

    /// One group of channels on each square, in scheme 3.
    fn channels(&self, perspective: Perspective, group: usize) -> impl Iterator<Item = (Square, Channels)> {
        let features = surroundings::list(Portable, &Armies::of(perspective));
        let cell =
            move |square: Square| Channels::halves(&self.rows.row(features[square.index()].into())[group]);
        BOARD.into_iter().map(move |square| {
            let around = (neighbours(square) | square.set()).into_iter();
            let sum = around.fold(cell(square)[0], |sum, other| Portable.add(sum, cell(other)[1]));
            (square, Channels(sum.0.map(|channel| channel.clamp(0, POOLED_UNIT))))
        })
    }

    #[inline(never)]
    pub(super) fn policy(&self, perspective: Perspective) -> Policy {
        if self.scheme < 3 {
            return policy_by_counting(perspective);
        }
        let byte = |value: i16, unit: i16| {
            let step = POOLED_UNIT / unit;
            value.saturating_add(step / 2).div_euclid(step).clamp(i8::MIN.into(), i8::MAX.into())
        };
        let mut policy = [Ratings::ZERO; HEADS];
        for group in 0..self.rows.columns() {
            let heads: [_; HEADS] = array::from_fn(|head| {
                self.row_after_features(2 + BUCKETS + POOLED + head)[group]
                    .0
                    .map(|weight| byte(weight, HEAD_UNIT))
            });
            for (square, channels) in self.channels(perspective, group) {
                let channels = channels.0.map(|channel| byte(channel, BYTE_UNIT.into()));
                for (ratings, weights) in policy.iter_mut().zip(&heads) {
                    let products = (0..CHANNELS).map(|channel| channels[channel] * weights[channel]);
                    ratings.0[square.index()] = products.fold(ratings.0[square.index()], i16::wrapping_add);
                }
            }
        }
        policy
    }
}

/// A state's low four bits are the mover's and its high four the opponent's, each along the ranks.
fn windows(perspective: Perspective) -> impl Iterator<Item = usize> {
    ANCHORS.into_iter().enumerate().map(move |(window, anchor)| {
        let corners = |squares: Bitboard| squares.0 >> anchor.index() & 0x0303;
        let rows = corners(perspective.own) | corners(perspective.other) << 4;
        window * WINDOW_STATES + (rows | rows >> 6) as usize % WINDOW_STATES
    })
}

/// Without a policy of its own, a move is worth the stones that it turns and adds, less those that a jump lays bare.
fn policy_by_counting(Perspective { own, other }: Perspective) -> Policy {
    const ADDED: i16 = POLICY_UNIT as i16;
    let mut policy = [Ratings::ZERO; HEADS];
    for square in BOARD {
        let [turned, bared] =
            [other & !own, own & !other].map(|stones| (neighbours(square) & stones).len() as i16);
        policy[EXTENDING].0[square.index()] = turned * (3 * ADDED / 2) + ADDED;
        policy[LANDING].0[square.index()] = turned * (3 * ADDED / 2);
        policy[LEAVING].0[square.index()] = bared * (-ADDED / 2);
    }
    policy
}
