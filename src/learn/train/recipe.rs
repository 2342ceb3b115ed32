use std::f32::consts::PI;
use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use crate::nnue::is_valid_width;

pub const EPOCHS: RangeInclusive<usize> = 1..=100_000;
pub const BATCH: RangeInclusive<usize> = 1..=1 << 24;
pub const RATE: RangeInclusive<f32> = 1e-9..=1.0;
pub const SHARE: RangeInclusive<f32> = 0.0..=1.0;

/// The learning rate falls along a cosine to this share of its start.
const FINAL_RATE: f32 = 0.01;
/// Until the moments have settled, each step moves every weight by the whole rate, which would wreck a trained network.
const WARM_UP_STEPS: f32 = 100.0;
const LONGEST_WARM_UP: f32 = 0.02;

/// The choices that decide what network comes out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub width: usize,
    pub epochs: usize,
    pub batch: usize,
    pub rate: f32,
    pub weight_decay: f32,
    pub result_weight: f32,
    pub td_lambda: f32,
    pub seed: u64,
}

impl Recipe {
    pub fn is_valid(&self) -> bool {
        is_valid_width(self.width)
            && EPOCHS.contains(&self.epochs)
            && BATCH.contains(&self.batch)
            && RATE.contains(&self.rate)
            && [self.weight_decay, self.result_weight, self.td_lambda]
                .iter()
                .all(|share| SHARE.contains(share))
    }

    /// The learning rate once this share of the run is `done`, after so many `steps`.
    pub fn rate_at(&self, done: f32, steps: u64) -> f32 {
        let warmth = ((steps + 1) as f32 / WARM_UP_STEPS).max(done / LONGEST_WARM_UP).min(1.0);
        self.rate * warmth * (FINAL_RATE + (1.0 - FINAL_RATE) * (1.0 + (PI * done).cos()) / 2.0)
    }
}

/// The parts of a recipe that the user has chosen.
#[derive(Clone, Copy, Default)]
pub struct Choices {
    pub width: Option<usize>,
    pub epochs: Option<usize>,
    pub batch: Option<usize>,
    pub rate: Option<f32>,
    pub weight_decay: Option<f32>,
    pub result_weight: Option<f32>,
    pub td_lambda: Option<f32>,
    pub seed: Option<u64>,
}

impl Choices {
    pub fn or(self, defaults: Recipe) -> Recipe {
        Recipe {
            width: self.width.unwrap_or(defaults.width),
            epochs: self.epochs.unwrap_or(defaults.epochs),
            batch: self.batch.unwrap_or(defaults.batch),
            rate: self.rate.unwrap_or(defaults.rate),
            weight_decay: self.weight_decay.unwrap_or(defaults.weight_decay),
            result_weight: self.result_weight.unwrap_or(defaults.result_weight),
            td_lambda: self.td_lambda.unwrap_or(defaults.td_lambda),
            seed: self.seed.unwrap_or(defaults.seed),
        }
    }

    pub fn ensure_agree_with(self, stored: &Recipe) -> Result<()> {
        fn check<T: PartialEq + Display>(option: &str, chosen: Option<T>, stored: T) -> Result<()> {
            ensure!(chosen.is_none_or(|chosen| chosen == stored), "it was made with --{option} {stored}");
            Ok(())
        }
        check("width", self.width, stored.width)?;
        check("epochs", self.epochs, stored.epochs)?;
        check("batch", self.batch, stored.batch)?;
        check("rate", self.rate, stored.rate)?;
        check("weight-decay", self.weight_decay, stored.weight_decay)?;
        check("result-weight", self.result_weight, stored.result_weight)?;
        check("hindsight", self.td_lambda, stored.td_lambda)?;
        check("seed", self.seed, stored.seed)
    }
}
