//! Finds the network in a checkpoint of a scheme that is no longer trained.

use super::plan::rows_used;
use super::{Factors, Plan, Trainable};
use crate::engine::ataxx::network::HEADS;
use crate::engine::ataxx::network::layers::{POOLED, POOLED_UNIT};
use crate::engine::ataxx::network::retired::{WINDOW_STATES, WINDOWS_ACROSS, rows_of};
use crate::engine::chess::network::file::features_of;
use crate::game::GameKind;
use crate::nnue::output::{self, BUCKETS, HIDDEN_UNIT};
use crate::nnue::{self, Layer, Network, Shape};
use crate::simd::LANES;
use crate::storage::{Cursor, StorageError};

/// `body` has the tables that follow the header.
pub fn network_in<G: Trainable>(
    scheme: u8,
    width: usize,
    mut body: Cursor,
) -> Result<Network<G>, StorageError> {
    let layers = layers_of::<G>(scheme);
    let mut first_factor: usize = layers.iter().map(|(shape, _)| shape.rows()).sum();
    let numbers = body.take(3 * table_rows::<G>(scheme) * width * size_of::<f32>())?.as_chunks().0;
    body.finish()?;

    let value = |row: usize, lane: usize| f32::from_le_bytes(numbers[row * width + lane]);
    let fold = |(shape, factors): &(Shape, Vec<Factors>)| {
        let layer = shape.quantise(width, |row, lane| {
            let shared = factors
                .get(row)
                .into_iter()
                .flatten()
                .map(|&factor| value(first_factor + usize::from(factor), lane));
            shared.fold(value(shape.file_rows[row], lane), |sum, shared| sum + shared)
        });
        first_factor += factor_rows(G::KIND, factors);
        layer
    };
    let folded = Vec::from_iter(layers.iter().map(fold));
    let file = Layer::join(&Vec::from_iter(&folded), &Vec::from_iter(layers.iter().map(|(shape, _)| shape)));
    let body = [scheme].into_iter().chain((width as u16).to_le_bytes()).chain(file.to_bytes());
    Network::from_bytes(&nnue::FORMAT.seal(G::KIND, &Vec::from_iter(body)))
}

/// The rows in each table of a checkpoint.
pub fn table_rows<G: Trainable>(scheme: u8) -> usize {
    layers_of::<G>(scheme).iter().map(|(shape, factors)| shape.rows() + factor_rows(G::KIND, factors)).sum()
}

fn factor_rows(game: GameKind, factors: &[Factors]) -> usize {
    // The windows had factors for the squares off the board too.
    let has_windows = game == GameKind::Ataxx && factors.len() == rows_of(1)[0];
    if has_windows { WINDOW_STATES + 64 * 4 } else { rows_used(factors) }
}

/// The layers of a scheme, each with the factors of its rows.
fn layers_of<G: Trainable>(scheme: u8) -> Vec<(Shape, Vec<Factors>)> {
    let Plan { shape: newest, mut factors, .. } = G::plans().swap_remove(0);
    match (G::KIND, scheme) {
        (GameKind::Chess, _) => factors.truncate(features_of(scheme)),
        (GameKind::Ataxx, 1) => factors = (0..rows_of(1)[0]).map(window_factors).collect(),
        _ => {}
    }
    let (features, is_pooled) = (factors.len(), (G::KIND, scheme) == (GameKind::Ataxx, 3));
    let perspectives = if G::KIND == GameKind::Chess { 2 } else { 1 };
    let outputs = features + 2..features + 2 + perspectives * BUCKETS;
    let by_buckets = (0..outputs.len()).map(|row| Factors::from_iter([(row % perspectives) as u16]));
    let mut layers = vec![
        (Shape::wide(0..features, HIDDEN_UNIT), factors),
        (Shape::wide([features], HIDDEN_UNIT * if is_pooled { 4 } else { 1 }), Vec::new()),
        (output::bias_shape(features + 1), Vec::new()),
        (output::weight_shape(outputs.clone()), by_buckets.collect()),
    ];
    if is_pooled {
        // Its channels and its policy had 16 bits, where the newest scheme has bytes.
        layers[0].0.units = std::array::from_fn::<_, LANES, _>(|lane| {
            f32::from(POOLED_UNIT) * newest.units[lane] / newest.units[0]
        });
        let heads = outputs.end + POOLED;
        layers.push((Shape::wide(outputs.end..heads, 64 * HIDDEN_UNIT), Vec::new()));
        layers.push((Shape::wide(heads..heads + HEADS, POOLED_UNIT), Vec::new()));
    }
    layers
}

/// There was one for each state of a window, wherever it lay, and one for each state of each square.
fn window_factors(feature: usize) -> Factors {
    let (window, state) = (feature / WINDOW_STATES, feature % WINDOW_STATES);
    let of_corner = |corner: usize| {
        let square = 8 * (window / WINDOWS_ACROSS + corner / 2) + window % WINDOWS_ACROSS + corner % 2;
        WINDOW_STATES + 4 * square + (state >> corner & 1) + 2 * (state >> (corner + 4) & 1)
    };
    (0..4).map(of_corner).chain([state]).map(|factor| factor as u16).collect()
}
