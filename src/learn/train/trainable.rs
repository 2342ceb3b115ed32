//! What the trainer needs to know of a game's network.

use std::iter::Sum;

use arrayvec::ArrayVec;

use super::{Matrix, Recipe, Weights};
use crate::nnue::output::BUCKETS;
use crate::nnue::{Evaluable, Layer, Shape};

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

    fn plans() -> Vec<Plan>;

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
    /// The squared error of the result that an `output` of the network predicts, and its slope by that output.
    #[inline(always)]
    pub fn judge(&self, output: f32) -> (f64, f32) {
        let predicted = super::sigmoid(output);
        let error = predicted - self.target;
        ((error * error).into(), 2.0 * error * predicted * (1.0 - predicted))
    }
}

/// What training makes smaller.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    /// The squared error of the expected result.
    pub value: f64,
    /// The weighted cross-entropy of the move that the search chose, where the network has a policy.
    pub policy: f64,
}

impl Sum for Loss {
    fn sum<I: Iterator<Item = Loss>>(parts: I) -> Loss {
        parts.fold(Loss::default(), |a, b| Loss { value: a.value + b.value, policy: a.policy + b.policy })
    }
}

/// The rows of a factoriser that are added to one row of its layer.
pub type Factors = ArrayVec<u16, 6>;

/// How one layer is trained.
pub struct Plan {
    pub shape: Shape,
    pub kind: Kind,
    pub start: Start,
    /// The factoriser: for each row, rows that it shares with others, so that rare features and buckets learn from
    /// common ones. They are folded in before each batch and at export, so they cost the engine nothing.
    pub factors: Vec<Factors>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It leads into units.
    Incoming,
    /// The same, and is summed in fixed point, where this stands for 1.0.
    FixedPoint(f32),
    HiddenBiases,
    /// It reads units, and so must be zero for those that are added to a trained network.
    Outgoing,
}

/// A layer with a factoriser starts only there, so that a feature that never occurs adds no noise of its own.
#[derive(Clone, Copy)]
pub enum Start {
    Constant(f32),
    Random { radius: f32 },
}

impl Plan {
    pub fn new(shape: Shape, kind: Kind, start: Start) -> Plan {
        Plan { factors: vec![Factors::new(); shape.rows()], shape, kind, start }
    }

    pub fn factorised(self, factors_of: impl Fn(usize) -> Factors) -> Plan {
        Plan { factors: (0..self.shape.rows()).map(factors_of).collect(), ..self }
    }

    /// With one factor for each of a bucket's rows.
    pub fn shared_by_buckets(self) -> Plan {
        let period = self.shape.rows() / BUCKETS;
        self.factorised(|row| Factors::from_iter([(row % period) as u16]))
    }

    pub fn factor_rows(&self) -> usize {
        rows_used(&self.factors)
    }
}

pub(super) fn rows_used(factors: &[Factors]) -> usize {
    factors.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1)
}
