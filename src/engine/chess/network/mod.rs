//! The chess network: features → an accumulator for each perspective, with SCReLU → the output.
//!
//! Each perspective knows little of the other side's relations, and the output alone could only add the two up. So a
//! small second layer (L2) reads both, and adds to the output. A second output says how uncertain the first is.
//! Beside all this stands the [`policy`].

mod accumulators;
pub mod adviser;
pub mod file;
mod layers;
pub mod policy;
mod update;
mod verdict;

use self::accumulators::Accumulators;
use self::adviser::Adviser;
pub use self::layers::{ChessLayers, ChessNetwork, L2_UNITS, bucket_of, shapes};
pub use self::verdict::{USUAL_UNCERTAINTY, Verdict};
use super::see;
use crate::chess::{BLACK, FIFTY_MOVES, Position, WHITE};
use crate::host::data_file;
use crate::nnue::{Evaluable, Layer, Stage};
use crate::simd::Cpu;
use crate::storage::{Cursor, StorageError};

pub struct Cache {
    pub accumulators: Accumulators,
    pub adviser: Adviser,
}

impl Evaluable for Position {
    type Layers = ChessNetwork;
    type Cache = Cache;

    fn built_in_file() -> &'static [u8] {
        data_file!("chess.net", concat!(env!("OUT_DIR"), "/chess.net"))
    }

    fn read_layers(scheme: u8, width: usize, body: &mut Cursor) -> Result<ChessNetwork, StorageError> {
        file::read(scheme, width, body)
    }

    fn write_layers(network: &ChessNetwork) -> (u8, Vec<Layer>) {
        (file::SCHEME, file::tables(network))
    }

    fn new_cache(network: &ChessNetwork, plies: usize) -> Cache {
        Cache { accumulators: Accumulators::new(network, plies), adviser: Adviser::default() }
    }

    #[inline(always)]
    fn invalidate(cache: &mut Cache, ply: usize) {
        cache.accumulators.invalidate(ply);
    }

    #[inline(always)]
    fn evaluate(cpu: impl Cpu, network: &ChessNetwork, cache: &mut Cache, path: &[Self]) -> i32 {
        cache.accumulators.evaluate(cpu, network, path)
    }

    fn stage(&self) -> Stage {
        const AT_THE_START: f64 = 7800.0;
        Stage {
            phase: (f64::from(see::material(self, WHITE) + see::material(self, BLACK)) / AT_THE_START)
                .min(1.0),
            standstill: f64::from(self.drawing_clock()) / f64::from(FIFTY_MOVES),
        }
    }
}
