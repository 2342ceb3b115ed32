//! Where a run stands, and the JSON that a checkpoint stores that as. No name in a `Stored…` struct may change.

use serde::{Deserialize, Serialize};

use super::Recipe;

/// Mean losses after one epoch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Losses {
    pub training: f64,
    pub validation: f64,
}

/// How much of an epoch is done.
#[derive(Clone, Copy, Default)]
pub struct Epoch {
    pub slices: usize,
    pub samples: u64,
    /// Summed over the samples.
    pub loss: f64,
}

pub struct Header {
    pub scheme: u8,
    pub recipe: Recipe,
    pub steps: u64,
    pub losses: Vec<Losses>,
    pub epoch: Epoch,
    pub data: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct StoredHeader {
    scheme: u8,
    recipe: StoredRecipe,
    steps: u64,
    losses: Vec<StoredLosses>,
    /// Version 1 has neither of these.
    #[serde(default)]
    epoch: StoredEpoch,
    data: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct StoredRecipe {
    width: usize,
    epochs: usize,
    batch: usize,
    rate: f32,
    weight_decay: f32,
    result_weight: f32,
    /// Version 1 may lack it.
    #[serde(default)]
    hindsight: f32,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredLosses {
    training: f64,
    validation: f64,
}

#[derive(Default, Serialize, Deserialize)]
struct StoredEpoch {
    slices: usize,
    samples: u64,
    loss: f64,
}

impl Header {
    pub fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        let Header { scheme, steps, data, epoch: Epoch { slices, samples, loss }, .. } = *self;
        let Recipe { width, epochs, batch, rate, weight_decay, result_weight, td_lambda, seed } = self.recipe;
        let recipe = StoredRecipe {
            width,
            epochs,
            batch,
            rate,
            weight_decay,
            result_weight,
            hindsight: td_lambda,
            seed,
        };
        let losses =
            self.losses.iter().map(|&Losses { training, validation }| StoredLosses { training, validation });
        let epoch = StoredEpoch { slices, samples, loss };
        serde_json::to_vec(&StoredHeader { scheme, recipe, steps, losses: losses.collect(), epoch, data })
    }

    pub fn from_json(json: &[u8]) -> serde_json::Result<Header> {
        let StoredHeader { scheme, recipe, steps, losses, epoch, data } = serde_json::from_slice(json)?;
        let StoredRecipe { width, epochs, batch, rate, weight_decay, result_weight, hindsight, seed } =
            recipe;
        let recipe =
            Recipe { width, epochs, batch, rate, weight_decay, result_weight, td_lambda: hindsight, seed };
        let losses =
            losses.into_iter().map(|StoredLosses { training, validation }| Losses { training, validation });
        let StoredEpoch { slices, samples, loss } = epoch;
        Ok(Header {
            scheme,
            recipe,
            steps,
            losses: losses.collect(),
            epoch: Epoch { slices, samples, loss },
            data,
        })
    }
}
