//! The evaluation: sparse inputs → one hidden layer with squared clipped ReLU → one output, in 16-bit integers.

mod accumulator;
mod calibration;
pub mod file;
mod network;
mod rows;

use arrayvec::ArrayVec;

pub use accumulator::Accumulators;
pub use calibration::{Calibration, Outlook, Stage, logistic};
pub use network::{MAX_WIDTH, Network, OUTPUT_WEIGHT_LIMIT, SCORE_SCALE};
pub use rows::Rows;

use crate::game::{Game, Side};
use crate::simd::Cpu;

/// Indices of inputs. A board has no more active at once than it has squares.
pub type InputList = ArrayVec<u16, 64>;

/// How a game's positions look to a network.
pub trait Inputs: Game {
    /// How many inputs each scheme has, from scheme 1 on. Files name theirs, so a new meaning takes a new one.
    const INPUTS: &'static [usize];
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
