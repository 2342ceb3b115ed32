//! All that training needs in order to go on, as `docs/formats.md` lays it out.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Learnable;
use super::model::Model;
use super::train::Recipe;
use crate::nnue::{Network, Rows};
use crate::random::random_stream;
use crate::storage::{Format, StorageError, write_atomically};

pub const FORMAT: Format = Format { name: "checkpoint", magic: *b"AMBX-CKP", version: 1 };
const LIMIT_MB: u64 = 2048;

/// Mean squared errors after one epoch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    pub training: f64,
    pub validation: f64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    scheme: u8,
    recipe: Recipe,
    steps: u64,
    losses: Vec<Losses>,
}

pub struct Checkpoint<G> {
    pub recipe: Recipe,
    pub model: Model<G>,
    /// One for each finished epoch.
    pub losses: Vec<Losses>,
}

impl<G: Learnable> Checkpoint<G> {
    pub fn new(rows: Rows<G>, recipe: Recipe) -> Self {
        let model = Model::new(rows, recipe.width, &mut random_stream(recipe.seed, 0));
        Checkpoint { recipe, model, losses: Vec::new() }
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        let Model { parameters, means, variances, steps, .. } = &self.model;
        let header = Header {
            scheme: self.model.rows.scheme,
            recipe: self.recipe.clone(),
            steps: *steps,
            losses: self.losses.clone(),
        };
        let header = serde_json::to_vec(&header)?;
        let mut body = [&(header.len() as u32).to_le_bytes()[..], &header].concat();
        for tile in parameters.iter().chain(means).chain(variances) {
            body.extend(tile.0.map(f32::to_le_bytes).as_flattened());
        }
        write_atomically(path, &FORMAT.seal(G::KIND, &body))
    }

    pub fn load(path: &Path) -> Result<Self, StorageError> {
        Self::from_bytes(&FORMAT.read(path, LIMIT_MB)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StorageError> {
        let mut body = FORMAT.unseal(G::KIND, bytes)?;
        let length = u32::from_le_bytes(body.array()?) as usize;
        let header: Header = serde_json::from_slice(body.take(length)?)
            .map_err(|error| StorageError::damaged(error.to_string()))?;
        let rows =
            Rows::of_scheme(header.scheme).filter(|_| Network::<G>::is_valid_width(header.recipe.width));
        let rows = rows.ok_or_else(|| StorageError::damaged("no network has its shape"))?;
        if body.0.len() != Model::<G>::bytes(rows, header.recipe.width) {
            return Err(StorageError::damaged("its length does not fit its width"));
        }
        let mut checkpoint = Checkpoint { losses: header.losses, ..Checkpoint::new(rows, header.recipe) };
        let Model { parameters, means, variances, steps, .. } = &mut checkpoint.model;
        *steps = header.steps;
        for number in parameters.iter_mut().chain(means).chain(variances).flat_map(|tile| &mut tile.0) {
            *number = f32::from_le_bytes(body.array()?);
        }
        Ok(checkpoint)
    }
}
