//! The evaluation: sparse inputs → a hidden layer with squared clipped ReLU → one output, in 16-bit integers.
//!
//! The hidden layer is either the sum of the inputs' rows, or is pooled from a layer on a grid of squares.

mod accumulator;
mod calibration;
mod change;
pub mod file;
mod network;
mod pooling;
mod rows;
mod summing;

use arrayvec::ArrayVec;

pub use accumulator::Accumulators;
pub use calibration::{Calibration, Outlook, Stage, logistic};
pub use network::{MAX_WIDTH, NEIGHBOUR_SHARE, Network, OUTPUT_WEIGHT_LIMIT, SCORE_SCALE};
pub use pooling::{PREFERENCE_UNIT, Preferences, with_neighbours};
pub use rows::{FirstLayer, HEADS, POOLED, Rows, Scheme};

use crate::game::{Game, Side};
use crate::simd::Cpu;

/// Indices of inputs.
pub type InputList = ArrayVec<u16, 128>;

/// Takes inputs one at a time.
pub trait InputSink {
    fn add(&mut self, input: u16);
}

impl InputSink for InputList {
    /// Only a chess board with more than 32 pieces can fill the list.
    #[inline(always)]
    fn add(&mut self, input: u16) {
        let _ = self.try_push(input);
    }
}

impl<S: InputSink> InputSink for &mut S {
    #[inline(always)]
    fn add(&mut self, input: u16) {
        S::add(self, input);
    }
}

/// How a game's positions look to a network.
pub trait Inputs: Game {
    /// From scheme 1 on. Files name theirs, so a new meaning takes a new one.
    const SCHEMES: &'static [Scheme];
    /// How many of a pooled network's inputs are for its grid. It lists one for each square first, along the ranks.
    const GRID_INPUTS: usize = 0;
    /// Whether [`Inputs::changed_inputs`] ever lists any.
    const IS_INCREMENTAL: bool;
    /// 1 if the output sees the board only as the side to move does, 2 if also as its opponent does.
    const VIEWS: usize;
    /// How many sets of output weights there are.
    const BUCKETS: usize;
    /// The network file that is built into the program.
    const BUILT_IN: &'static [u8];

    fn bucket(&self) -> usize;

    fn stage(&self) -> Stage;

    fn active_inputs(&self, cpu: impl Cpu, scheme: u8, view: Side, active: &mut InputList);

    /// Adds further inputs to each view, the mover's first, which change too much to be kept up to date.
    #[inline(always)]
    fn relations<S: InputSink>(&self, _: impl Cpu, _scheme: u8, views: [S; 2]) -> [S; 2] {
        views
    }

    /// Lists the inputs that differ from those of `before`, or returns false if it is better to start afresh.
    fn changed_inputs(
        &self,
        _before: &Self,
        _: Side,
        _added: &mut InputList,
        _removed: &mut InputList,
    ) -> bool {
        false
    }
}
