//! Self-play, and the training of networks on it.

mod ataxx;
pub mod calibrate;
pub mod checkpoint;
mod chess;
pub mod data;
pub mod datagen;
mod gradient;
mod material;
pub mod model;
pub mod opening;
mod optimiser;
pub mod plot;
mod regression;
mod samples;
mod sharing;
#[cfg(any(test, feature = "tune"))]
mod spsa;
#[cfg(test)]
mod tests;
pub mod train;
#[cfg(feature = "tune")]
pub mod tune;

use arrayvec::ArrayVec;

pub use material::material_network;

use self::gradient::PerSquare;
use crate::game::Bitboard;
use crate::nnue::{HEADS, InputList};
use crate::random::Random;
use crate::search::{Score, Searchable};
use crate::simd::Cpu;

/// A game that Ambidex can teach itself.
pub trait Learnable: Searchable {
    /// What the network sees of a position, in as few bytes as will hold it.
    type Snapshot: Copy + Send + Sync;

    /// For each scheme, how many weight rows are shared among its inputs during training.
    const FACTORS: &'static [usize];
    /// How many random plies open a game of self-play, at least.
    const RANDOM_PLIES: usize;
    /// A lead that ends a game of self-play.
    const WINNING_SCORE: Score;
    /// The scheme of the network that only counts material.
    const MATERIAL_SCHEME: u8;
    /// The score of one unit of [`Learnable::material`].
    const MATERIAL_UNIT: Score;

    /// A starting position for self-play, now and then an unusual one.
    fn random_start(random: &mut Random) -> Self;

    /// `None` if the position is not one to learn from, given the move that the search chose.
    fn snapshot(&self, best_move: Self::Move) -> Option<Self::Snapshot>;

    /// Lists the active inputs of each view, the mover's first, and returns the bucket.
    /// Where the game has symmetries, `variation` picks one.
    fn unpack(
        cpu: impl Cpu,
        scheme: u8,
        snapshot: &Self::Snapshot,
        variation: u8,
        views: &mut [InputList; 2],
    ) -> usize;

    /// For each head of a pooled network, the squares whose preferences some legal move depends on.
    fn squares_of_moves(_snapshot: &Self::Snapshot) -> [Bitboard; HEADS] {
        Default::default()
    }

    /// Returns the cross-entropy of the move that was chosen, and replaces the preferences of those squares with
    /// `weight` times its slope by each.
    fn judge_choice(_snapshot: &Self::Snapshot, _: &mut PerSquare, _weight: f32) -> f32 {
        0.0
    }

    /// The shared rows that are added to an input's own. What they learn from common inputs serves rare ones.
    fn factors(scheme: u8, input: usize) -> ArrayVec<usize, 8>;

    /// What an input of [`Learnable::MATERIAL_SCHEME`] adds to the viewer's lead in material.
    fn material(input: usize) -> i8;
}
