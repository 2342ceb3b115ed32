//! Reads the chess networks of every scheme, and writes the newest. Each later one only added rows, and zeros there change no score.

use super::layers::{ChessNetwork, shapes};
use crate::engine::chess::features::groups::BALANCE;
use crate::engine::chess::features::{FEATURES, PLACEMENTS};
use crate::nnue::Layer;
use crate::simd::{Block, LANES};
use crate::storage::{Cursor, StorageError};

/// The one that is written.
pub const SCHEME: u8 = 4;
pub const FIRST_WITH_L2: u8 = 3;
/// They come last, and their rows are one block long at any width.
const POLICY_LAYERS: usize = 2;

/// How many features a scheme has.
pub fn features_of(scheme: u8) -> usize {
    match scheme {
        1 => PLACEMENTS,
        2 | 3 => BALANCE.end(),
        _ => FEATURES,
    }
}

pub fn read(scheme: u8, width: usize, body: &mut Cursor) -> Result<ChessNetwork, StorageError> {
    let shapes = shapes();
    let all_rows = shapes.policy.file_rows[0];
    let features = features_of(scheme);
    let end = match scheme {
        1..FIRST_WITH_L2 => shapes.l2.file_rows[0],
        FIRST_WITH_L2 => shapes.uncertainty_biases.file_rows[0],
        SCHEME => all_rows,
        _ => return Err(StorageError::UnknownVersion { found: scheme.into(), newest: SCHEME.into() }),
    };
    let (head, tail) = (Layer::read(body, features, width)?, Layer::read(body, end - FEATURES, width)?);
    let padded = Layer::from_fn(all_rows, head.columns(), |row, column| match row {
        _ if row < features => head.row(row)[column],
        _ if (FEATURES..end).contains(&row) => tail.row(row - FEATURES)[column],
        _ => Block::ZERO,
    });
    let each = shapes.each();
    let (of_score, of_policy) = each.split_at(each.len() - POLICY_LAYERS);
    let of_policy = of_policy.iter().map(|shape| match scheme {
        SCHEME => Layer::read(body, shape.rows(), LANES),
        _ => Ok(shape.zeros()),
    });
    of_score.iter().map(|shape| Ok(shape.pick_from(&padded))).chain(of_policy).collect()
}

pub fn tables(network: &ChessNetwork) -> Vec<Layer> {
    let (shapes, layers) = (shapes(), network.each());
    let (of_score, of_policy) = layers.split_at(layers.len() - POLICY_LAYERS);
    let of_score = Layer::join(of_score, &shapes.each()[..of_score.len()]);
    [of_score].into_iter().chain(of_policy.iter().copied().cloned()).collect()
}
