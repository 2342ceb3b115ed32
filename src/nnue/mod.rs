//! What the networks of both games share: quantised layers, the output, the file and the calibration.
//!
//! Each game has its own network type, in `engine/GAME/network`.

mod calibration;
mod evaluator;
mod layer;
mod network;
pub mod output;

use std::fmt::Debug;

pub use calibration::{Calibration, Stage, logistic};
pub use evaluator::Evaluator;
pub(crate) use layer::layers;
pub use layer::{Layer, MAX_WIDTH, Shape, is_valid_width};
pub use network::{FORMAT, Network, read_file};
pub use output::SCORE_SCALE;

use crate::game::Game;
use crate::simd::Cpu;
use crate::storage::{Cursor, StorageError};

/// A game whose positions a network can score.
pub trait Evaluable: Game {
    /// The game's own network type.
    type Layers: Clone + Debug + PartialEq + Send + Sync;
    /// What one thread keeps of the positions that it has evaluated.
    type Cache: Send;

    /// The network file that is built into the program.
    fn built_in_file() -> &'static [u8];

    /// Takes the weights from a file's `body`. A released scheme never changes, and always opens.
    fn read_layers(scheme: u8, width: usize, body: &mut Cursor) -> Result<Self::Layers, StorageError>;

    /// The scheme and the tables of the file. The first gives the width.
    fn write_layers(layers: &Self::Layers) -> (u8, Vec<Layer>);

    /// For a path of this many plies.
    fn new_cache(layers: &Self::Layers, plies: usize) -> Self::Cache;

    /// Hears that the path has changed from `ply` on.
    fn invalidate(cache: &mut Self::Cache, ply: usize);

    /// The score of the path's last position, for its side to move.
    fn evaluate(cpu: impl Cpu, layers: &Self::Layers, cache: &mut Self::Cache, path: &[Self]) -> i32;

    fn stage(&self) -> Stage;
}
