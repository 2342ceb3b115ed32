//! Reads the chess networks of every scheme. Each later one only added rows, and zeros there change no score.

use super::layers::{ChessNetwork, shapes};
use crate::engine::chess::features::{FEATURES, PLACEMENTS};
use crate::nnue::Layer;
use crate::simd::Block;
use crate::storage::{Cursor, StorageError};

/// The one that is written.
pub const SCHEME: u8 = 3;

pub fn read(scheme: u8, width: usize, body: &mut Cursor) -> Result<ChessNetwork, StorageError> {
    let shapes = shapes();
    let all_rows = shapes.each().iter().map(|shape| shape.rows()).sum();
    let (features, end) = match scheme {
        1 => (PLACEMENTS, shapes.l2.file_rows[0]),
        2 => (FEATURES, shapes.l2.file_rows[0]),
        SCHEME => (FEATURES, all_rows),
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
