//! Self-play, and the training of networks on it.

mod ataxx;
pub mod calibrate;
mod chess;
pub mod cycle;
pub mod data;
pub mod datagen;
mod material;
mod origin;
pub mod plot;
mod regression;
#[cfg(any(test, feature = "tune"))]
mod spsa;
pub mod train;
#[cfg(feature = "tune")]
pub mod tune;

pub use self::origin::Origin;
use self::train::Trainable;
use crate::random::Random;
use crate::record::Notation;
use crate::search::{Score, Searchable};

/// A game that Ambidex can teach itself.
pub trait Learnable: Searchable + Trainable + Notation {
    /// The nodes for a move of self-play that teach the most in an hour.
    const NODES: u64;
    /// The share of the games that start from a [`Learnable::random_exercise`].
    const EXERCISE_SHARE: f64 = 0.0;
    /// A lead that ends a game of self-play.
    const WINNING_SCORE: Score;

    /// A starting position for a whole game, now and then an unusual one.
    fn random_start(random: &mut Random) -> Self;

    /// A start of a kind that whole games reach too seldom. `None` if it has come out illegal.
    fn random_exercise(_: &mut Random) -> Option<Self> {
        None
    }

    /// The network of generation 0, which counts material and knows nothing else.
    fn material_network() -> Self::Layers;
}
