//! The evaluation: sparse inputs → a hidden layer with squared clipped ReLU → one output, in 16-bit integers.
//!
//! The hidden layer is either the sum of the inputs' rows, or is pooled from a layer on a grid of squares.
//! A small mixing layer may read it too, and add to the output.

mod accumulator;
mod calibration;
mod change;
pub mod file;
mod mixing;
mod network;
mod pooling;
mod rows;
mod summing;

use arrayvec::ArrayVec;

pub use accumulator::Accumulators;
pub use calibration::{Calibration, Outlook, Stage, logistic};
pub use network::{MAX_WIDTH, NEIGHBOUR_SHARE, Network, OUTPUT_WEIGHT_LIMIT, SCORE_SCALE};
pub use pooling::{PREFERENCE_UNIT, Preferences, with_neighbours};
pub use rows::{FirstLayer, HEADS, MIXERS, POOLED, Rows, Scheme};

use crate::game::{Game, Side};
use crate::simd::Cpu;

/// Indices of inputs. A chess board full of officers and passed pawns has 137 relations in one view.
pub type InputList = ArrayVec<u16, 160>;

/// This input and all above it add nothing. Passing one on is cheaper than a branch that may go either way.
pub const NO_INPUT: u16 = 1 << 15;

/// What most moves do to the inputs of one view.
#[derive(Clone, Copy)]
pub struct Difference {
    pub added: u16,
    pub removed: [u16; 2],
}

/// Takes inputs one at a time.
pub trait InputSink {
    fn add(&mut self, input: u16);
}

impl InputSink for InputList {
    #[inline(always)]
    fn add(&mut self, input: u16) {
        if input < NO_INPUT {
            self.push(input);
        }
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
    /// Whether [`Inputs::differences`] ever finds any.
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

    /// Adds further inputs to each side's view, which change too much to be kept up to date.
    #[inline(always)]
    fn relations<S: InputSink>(&self, _: impl Cpu, _scheme: u8, views: [S; 2]) -> [S; 2] {
        views
    }

    /// How each side's view differs from that of `before`, unless it is better to start afresh.
    fn differences(&self, _before: &Self) -> Option<[Difference; 2]> {
        None
    }
}
