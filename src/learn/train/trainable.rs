//! What the trainer needs to know of a game's network.

use std::iter::Sum;
use std::ops::AddAssign;

use super::{Matrix, Plan, Recipe, Weights};
use crate::nnue::{Evaluable, Layer};

/// Wherever a method takes or gives a list of layers, they come in the order of [`Trainable::plans`].
pub trait Trainable: Evaluable {
    /// What the network sees of a position, in as few bytes as will hold it.
    type Snapshot: Copy + Send + Sync;
    /// One thread's room for the passes.
    type Pass: Default + Send;

    /// The scheme that checkpoints name.
    const SCHEME: u8;
    /// The best that we know from random weights, and from a network that has been trained.
    const RECIPE: Recipe;
    const FINE_TUNING: Recipe;

    /// The first is that of the features.
    fn plans() -> Vec<Plan>;

    /// How many rows of each layer a scheme has, if its checkpoints can be trained on.
    fn rows_trained_in(scheme: u8) -> Option<Vec<usize>>;

    fn assemble(layers: Vec<Layer>) -> Self::Layers;

    /// `None` for a network that is no longer trained. A layer that is `None` could not learn, and must start afresh.
    fn take_apart(network: &Self::Layers) -> Option<Vec<Option<&Layer>>>;

    /// `None` if the position is not one to learn from, given the move that the search chose.
    fn snapshot(&self, best_move: Self::Move) -> Option<Self::Snapshot>;

    /// Sums the losses over `samples`. With `gradients`, it also adds theirs there.
    fn pass(
        pass: &mut Self::Pass,
        weights: &[Weights],
        samples: &[Sample<Self::Snapshot>],
        gradients: Option<&mut [Matrix]>,
    ) -> Loss;

    /// For each layer that feeds the hidden one, how many times each of its tiles is added there, on average.
    /// The others have an empty matrix.
    fn activity(weights: &[Weights], samples: &[Sample<Self::Snapshot>]) -> Vec<Matrix<f32>>;
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub struct Sample<S> {
    pub snapshot: S,
    /// The result that the mover should expect, from 0 to 1.
    pub target: f32,
}

impl<S> Sample<S> {
    /// From 1 in an even game to 0 in a decided one, where the choice of a move says little.
    #[inline(always)]
    pub fn tension(&self) -> f32 {
        4.0 * self.target * (1.0 - self.target)
    }
}

/// What training makes smaller.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    /// The squared error of the expected result, which Ataxx weighs by the stage of the game.
    pub value: f64,
    /// The weighted loss of the policy, and in chess of the uncertainty too.
    pub auxiliary: f64,
}

impl AddAssign for Loss {
    #[inline(always)]
    fn add_assign(&mut self, other: Loss) {
        self.value += other.value;
        self.auxiliary += other.auxiliary;
    }
}

impl Sum for Loss {
    fn sum<I: Iterator<Item = Loss>>(parts: I) -> Loss {
        let mut sum = Loss::default();
        parts.for_each(|part| sum += part);
        sum
    }
}

pub fn export<G: Trainable>(weights: &[Weights]) -> G::Layers {
    G::assemble(
        G::plans().iter().zip(weights).map(|(plan, weights)| weights.quantised(&plan.shape)).collect(),
    )
}
