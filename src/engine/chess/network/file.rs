//! Reads the chess networks of every scheme. Each later one only added rows, and zeros there change no score.

use super::layers::{ChessNetwork, shapes};
use crate::engine::chess::features::groups::BALANCE;
use crate::engine::chess::features::{FEATURES, PLACEMENTS};
use crate::nnue::Layer;
use crate::simd::Block;
use crate::storage::{Cursor, StorageError};

/// The one that is written.
pub const SCHEME: u8 = 4;
pub const FIRST_WITH_L2: u8 = 3;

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
    let all_rows = shapes.each().iter().map(|shape| shape.rows()).sum();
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
    Ok(shapes.each().iter().map(|shape| shape.pick_from(&padded)).collect())
}
