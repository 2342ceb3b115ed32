//! The Ataxx network, which gives both the score and the policy.

mod grid;
pub mod layers;
mod layout;
pub mod pooled;
pub mod retired;

pub use self::grid::{GRID, with_neighbours};
pub use self::layers::{EXTENDING, HEADS, LANDING, LEAVING, POLICY_UNIT, Policy};
use self::pooled::PooledNetwork;
use self::retired::RetiredNetwork;
use super::features::Perspective;
use crate::ataxx::Position;
use crate::game::{Game, Rules};
use crate::host::data_file;
use crate::nnue::{Evaluable, Evaluator, Layer, Stage};
use crate::simd::{Bytes, Cpu, Map};
use crate::storage::{Cursor, StorageError};

/// A scheme is a layout of the network, as in `docs/formats.md`. This one is trained.
pub const SCHEME: u8 = 5;
/// The first whose channels are bytes. Networks from this one on play and train as the newest, with zeros for what they lack.
pub const FIRST_IN_BYTES: u8 = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum AtaxxNetwork {
    Pooled(Box<PooledNetwork>),
    Retired(RetiredNetwork),
}

/// The channels of the position that was evaluated last, from which its policy comes too.
pub struct Maps {
    maps: Vec<Map>,
    ply: Option<usize>,
}

impl Evaluable for Position {
    type Layers = AtaxxNetwork;
    type Cache = Maps;

    fn built_in_file() -> &'static [u8] {
        data_file!("ataxx.net", "../../../../nets/ataxx.net")
    }

    fn read_layers(scheme: u8, width: usize, body: &mut Cursor) -> Result<AtaxxNetwork, StorageError> {
        match scheme {
            1..FIRST_IN_BYTES => RetiredNetwork::read(scheme, width, body).map(AtaxxNetwork::Retired),
            FIRST_IN_BYTES..=SCHEME => {
                PooledNetwork::read(scheme, width, body).map(|network| AtaxxNetwork::Pooled(network.into()))
            }
            _ => Err(StorageError::UnknownVersion { found: scheme.into(), newest: SCHEME.into() }),
        }
    }

    fn write_layers(network: &AtaxxNetwork) -> (u8, Vec<Layer>) {
        match network {
            AtaxxNetwork::Pooled(network) => {
                (SCHEME, vec![Layer::join(&network.layers.each(), &layers::shapes().each())])
            }
            AtaxxNetwork::Retired(network) => (network.scheme, vec![network.rows.clone()]),
        }
    }

    fn new_cache(network: &AtaxxNetwork, _plies: usize) -> Maps {
        let count = if let AtaxxNetwork::Pooled(network) = network { network.maps() } else { 0 };
        Maps { maps: vec![[Bytes::ZERO; 64]; count], ply: None }
    }

    #[inline(always)]
    fn invalidate(cache: &mut Maps, _ply: usize) {
        cache.ply = None;
    }

    #[inline(always)]
    fn evaluate(cpu: impl Cpu, network: &AtaxxNetwork, cache: &mut Maps, path: &[Self]) -> i32 {
        cpu.enter(
            #[inline(always)]
            || {
                let ply = path.len() - 1;
                cache.ply = Some(ply);
                match network {
                    AtaxxNetwork::Pooled(network) => {
                        network.evaluate(cpu, Perspective::of(&path[ply]), &mut cache.maps)
                    }
                    AtaxxNetwork::Retired(network) => network.evaluate(Perspective::of(&path[ply])),
                }
            },
        )
    }

    fn stage(&self) -> Stage {
        const AT_THE_START: f64 = 45.0;
        // The classroom's jump limit decides a game instead of drawing it.
        let counter = if self.variant().rules == Rules::Standard { 100 - self.jumps_left() } else { 0 };
        Stage {
            phase: (self.empty().len() as f64 / AT_THE_START).min(1.0),
            standstill: f64::from(counter) / 100.0,
        }
    }
}

impl Evaluator<Position> {
    /// What the network thinks of the moves in the path's last position.
    #[inline(always)]
    pub fn policy(&mut self, cpu: impl Cpu, path: &[Position]) -> Policy {
        let ply = path.len() - 1;
        if self.cache.ply != Some(ply) {
            self.evaluate(cpu, path);
        }
        match &self.network.layers {
            AtaxxNetwork::Pooled(network) => network.policy(cpu, &self.cache.maps),
            AtaxxNetwork::Retired(network) => network.policy(Perspective::of(&path[ply])),
        }
    }
}
