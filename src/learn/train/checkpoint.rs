//! All that training needs in order to go on, as `docs/formats.md` lays it out.

use std::io;
use std::path::Path;

use super::header::Header;
pub use super::header::{Epoch, Losses};
use super::layer::TrainedLayer;
use super::model::Model;
use super::optimiser::Parameters;
use super::plan::rows_used;
use super::{Floats, Recipe, Tile, Trainable, retired};
use crate::nnue::Network;
use crate::simd::LANES;
use crate::storage::{Format, StorageError};
use crate::system::write_atomically;

pub const FORMAT: Format = Format { name: "checkpoint", magic: *b"AMBX-CKP", version: 2 };
const LIMIT_MB: u64 = 2048;
/// The three tables of the file.
const TABLES: [fn(&mut Parameters) -> &mut Tile; 3] =
    [|it| &mut it.values, |it| &mut it.means, |it| &mut it.variances];

pub struct Checkpoint<G: Trainable> {
    pub recipe: Recipe,
    pub model: Model<G>,
    /// The network that the run started from, if that is known.
    pub start: Option<Network<G>>,
    /// The fingerprint of its games, if that is known.
    pub data: Option<u64>,
    /// One for each finished epoch.
    pub losses: Vec<Losses>,
    pub epoch: Epoch,
}

/// What a checkpoint's file opens as.
pub enum Opened<G: Trainable> {
    Run(Checkpoint<G>),
    /// Its scheme is no longer trained, and this is the network that it holds.
    Network(Network<G>),
}

impl<G: Trainable> Checkpoint<G> {
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let Checkpoint { recipe, data, epoch, .. } = *self;
        let header = Header {
            scheme: G::SCHEME,
            recipe,
            steps: self.model.steps,
            losses: self.losses.clone(),
            epoch,
            data,
        };
        let header = header.to_json()?;
        let mut body = [&(header.len() as u32).to_le_bytes()[..], &header].concat();
        let rows = stored_rows::<G>(G::SCHEME).expect("the newest scheme is trained");
        for table in TABLES {
            for &(layer, is_factor, row) in &rows {
                let TrainedLayer { own, factors, .. } = &self.model.layers[layer];
                let matrix = if is_factor { factors } else { own };
                for column in 0..recipe.width / LANES {
                    let tile = if column < matrix.columns() {
                        *table(&mut { matrix[(row, column)] })
                    } else {
                        Tile::ZERO
                    };
                    body.extend(tile.0.map(f32::to_le_bytes).as_flattened());
                }
            }
        }
        body.extend(self.start.iter().flat_map(Network::to_bytes));
        write_atomically(path, &FORMAT.seal(G::KIND, &body))
    }

    pub fn load(path: &Path) -> Result<Opened<G>, StorageError> {
        Self::from_bytes(&FORMAT.read(path, LIMIT_MB)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Opened<G>, StorageError> {
        let mut body = FORMAT.unseal(G::KIND, bytes)?;
        let length = u32::from_le_bytes(body.array()?) as usize;
        let Header { scheme, recipe, steps, losses, epoch, data } = Header::from_json(body.take(length)?)
            .map_err(|error| StorageError::damaged(error.to_string()))?;
        if !recipe.is_valid() || !(1..=G::SCHEME).contains(&scheme) || steps > u64::MAX / 2 {
            return Err(StorageError::damaged("no training has its settings"));
        }
        let Some(rows) = stored_rows::<G>(scheme) else {
            return retired::network_in(scheme, recipe.width, body).map(Opened::Network);
        };

        let table_bytes = rows.len() * recipe.width * size_of::<f32>();
        let (numbers, mut model) = (body.take(TABLES.len() * table_bytes)?, Model::<G>::new(&recipe, &[]));
        // Features that the scheme lacks start at zero.
        model.layers.iter_mut().for_each(|layer| layer.factors.cells.fill(Parameters::new(Tile::ZERO)));
        for (table, numbers) in TABLES.into_iter().zip(numbers.chunks(table_bytes)) {
            let tiles = numbers.as_chunks().0.as_chunks::<LANES>().0;
            for (&(layer, is_factor, row), tiles) in rows.iter().zip(tiles.chunks(recipe.width / LANES)) {
                let TrainedLayer { own, factors, .. } = &mut model.layers[layer];
                let matrix = if is_factor { factors } else { own };
                for (column, lanes) in tiles.iter().enumerate().take(matrix.columns()) {
                    *table(&mut matrix[(row, column)]) = Floats(lanes.map(f32::from_le_bytes));
                }
            }
        }
        model.steps = steps;
        model.fold();
        let start = (!body.0.is_empty()).then(|| Network::from_bytes(body.0)).transpose()?;
        Ok(Opened::Run(Checkpoint { recipe, model, start, data, losses, epoch }))
    }
}

/// For each row of a table: its layer, whether it is one of the factoriser's, and its place there.
/// `None` for a scheme that is no longer trained.
pub fn stored_rows<G: Trainable>(scheme: u8) -> Option<Vec<(usize, bool, usize)>> {
    let (plans, counts) = (G::plans(), G::rows_trained_in(scheme)?);
    let mut rows = vec![(0, false, 0); plans.iter().map(|plan| plan.shape.rows()).sum()];
    for (layer, plan) in plans.iter().enumerate() {
        for (row, &file_row) in plan.shape.file_rows.iter().enumerate() {
            rows[file_row] = (layer, false, row);
        }
        rows.extend((0..plan.factor_rows()).map(|row| (layer, true, row)));
    }
    let factors =
        Vec::from_iter(plans.iter().zip(&counts).map(|(plan, &count)| rows_used(&plan.factors[..count])));
    rows.retain(|&(layer, is_factor, row)| row < if is_factor { factors[layer] } else { counts[layer] });
    Some(rows)
}
