//! The chess network in real numbers, forward and backward. This is where training spends its time.
//!
//! Most of the work is adding up the rows of the features, and adding gradients to them. Both go through a run of
//! samples one column at a time, so that the rows stay in the cache at any width, and both are done in 16 bits.

use std::ops::Range;

use super::head::{Gradients, Head, Layers};
use super::loss::judge;
use super::policy::PolicyPass;
use super::snapshot::Snapshot;
use crate::engine::chess::features::{FEATURES, FeatureList};
use crate::learn::train::{Floats, Loss, Matrix, Sample, Tile, Weights};
use crate::nnue::output::{BUCKETS, HIDDEN_UNIT};
use crate::simd::{Block, Cpu, LANES};

/// Finer than the engine's own unit, and still wide enough for any accumulator that has a gradient.
pub const FIXED_UNIT: f32 = 4.0 * HIDDEN_UNIT as f32;
const RUN: usize = 1024;
/// The room for one column of a run. At a power of two, all columns would compete for the same few lines of the cache.
const STRIDE: usize = 2 * RUN + 5;

/// Each sample of a run has two perspectives, the mover's first.
#[derive(Default)]
pub struct Pass {
    /// The samples of the run, by bucket, so that one head serves many in a row.
    samples: Vec<Sample<Snapshot>>,
    features: Vec<[FeatureList; 2]>,
    /// The features that occur in the run at all, in order. Only their rows are fetched from memory.
    active: Vec<usize>,
    /// For each column and perspective: the accumulator without its biases, and its gradient.
    accumulators: Vec<Block>,
    slopes: Vec<Tile>,
    /// For each feature, the gradient of one column over the run.
    by_features: Vec<Block>,
    head: Head,
    policy: PolicyPass,
}

impl Pass {
    #[inline(always)]
    pub fn run(
        &mut self,
        cpu: impl Cpu,
        weights: &[Weights],
        samples: &[Sample<Snapshot>],
        gradients: Option<&mut [Matrix]>,
    ) -> Loss {
        let (layers, fixed): (Layers, _) =
            (weights.iter().map(|weights| &weights.real).collect(), &weights[0].fixed);
        let mut gradients: Option<Gradients> = gradients.map(|gradients| gradients.iter_mut().collect());
        self.accumulators.resize(STRIDE * fixed.columns(), Block::ZERO);
        self.slopes.resize(STRIDE * fixed.columns(), Tile::ZERO);
        self.features.resize_with(RUN, Default::default);
        self.by_features.resize(FEATURES, Block::ZERO);
        let mut loss = Loss::default();
        for samples in samples.chunks(RUN) {
            let buckets = self.sort(samples);
            self.list_features(cpu);
            self.accumulate(cpu, fixed, samples.len());
            for (bucket, places) in buckets.into_iter().enumerate() {
                loss += self.run_head(cpu, &layers, gradients.as_mut(), bucket, places);
            }
            if let Some(gradients) = &mut gradients {
                self.scatter(cpu, gradients.features, samples.len());
            }
        }
        for &sample in samples {
            loss.auxiliary += f64::from(self.policy.run(cpu, &layers, gradients.as_mut(), sample));
        }
        loss
    }

    /// Takes in the samples of a run, and returns the places of each bucket's.
    #[inline(always)]
    fn sort(&mut self, samples: &[Sample<Snapshot>]) -> [Range<usize>; BUCKETS] {
        let (mut counts, mut end) = ([0; BUCKETS], 0);
        for &Sample { snapshot, .. } in samples {
            counts[snapshot.bucket()] += 1;
        }
        let mut places = counts.map(|count| {
            end += count;
            end - count..end - count
        });
        self.samples.resize(samples.len(), samples[0]);
        for &sample in samples {
            let places = &mut places[{ sample.snapshot }.bucket()];
            self.samples[places.end] = sample;
            places.end += 1;
        }
        places
    }

    #[inline(always)]
    fn list_features(&mut self, cpu: impl Cpu) {
        let mut is_active = [false; FEATURES];
        for (&Sample { snapshot, .. }, lists) in self.samples.iter().zip(&mut self.features) {
            snapshot.list_features(cpu, lists);
            for list in lists {
                list.iter().for_each(|&feature| is_active[usize::from(feature)] = true);
            }
        }
        self.active.clear();
        self.active.extend((0..FEATURES).filter(|&feature| is_active[feature]));
    }

    #[inline(always)]
    fn accumulate(&mut self, cpu: impl Cpu, weights: &Matrix<Block>, samples: usize) {
        for (column, accumulators) in self.accumulators.chunks_mut(STRIDE).enumerate() {
            let rows = weights.column(column);
            for &feature in &self.active {
                cpu.prefetch(&rows[feature]);
            }
            for (accumulator, features) in
                accumulators.iter_mut().zip(self.features[..samples].as_flattened())
            {
                let mut sum = Block::ZERO;
                for &feature in features.iter() {
                    sum.saturating_add(&rows[usize::from(feature)]);
                }
                *accumulator = sum;
            }
        }
    }

    /// Returns the loss of one bucket's samples. With `gradients`, it also finds the slopes of their accumulators.
    #[inline(always)]
    fn run_head(
        &mut self,
        cpu: impl Cpu,
        layers: &Layers,
        mut gradients: Option<&mut Gradients>,
        bucket: usize,
        places: Range<usize>,
    ) -> Loss {
        let mut loss = Loss::default();
        self.head.open(layers, bucket);
        for place in places {
            let index = |perspective: usize, column: usize| column * STRIDE + 2 * place + perspective;
            let outputs = self.head.forward(
                cpu,
                layers,
                #[inline(always)]
                |perspective, column| {
                    cpu.prefetch(&self.accumulators[index(perspective, column) + 2]);
                    Tile::from_block(&self.accumulators[index(perspective, column)], FIXED_UNIT)
                },
            );
            let (error, slopes) = judge(&self.samples[place], outputs);
            loss += error;
            if let Some(gradients) = &mut gradients {
                self.head.backward(
                    cpu,
                    layers,
                    gradients,
                    slopes,
                    #[inline(always)]
                    |perspective, column, slopes| self.slopes[index(perspective, column)] = slopes,
                );
            }
        }
        if let Some(gradients) = gradients {
            self.head.close(gradients);
        }
        loss
    }

    /// Adds the gradient of each accumulator to the rows of its features.
    #[inline(always)]
    fn scatter(&mut self, cpu: impl Cpu, gradient: &mut Matrix, samples: usize) {
        for (column, slopes) in self.slopes.chunks(STRIDE).enumerate() {
            // In these units the sum over a whole run fits into 16 bits, and rounding adds far less noise than a batch has.
            let (slopes, mut total) = (&slopes[..2 * samples], Floats([1e-20; LANES]));
            for slope in slopes {
                total.add(&slope.combine(slope, |slope, _| slope.abs()));
            }
            let units = total.combine(&total, |total, _| 30_000.0 / total);
            let (gradient, mut upcoming) = (gradient.column_mut(column), self.active.iter());
            for (slope, features) in slopes.iter().zip(self.features.as_flattened()) {
                if let Some(&feature) = upcoming.next() {
                    cpu.prefetch(&gradient[feature].0[0]);
                    cpu.prefetch(&gradient[feature].0[LANES / 2]);
                }
                let (slope, rows) = (slope.times(&units).rounded(), &mut self.by_features[..]);
                for &feature in features.iter() {
                    rows[usize::from(feature)].saturating_add(&slope);
                }
            }
            let steps = units.combine(&units, |unit, _| 1.0 / unit);
            for &feature in &self.active {
                let sum = std::mem::replace(&mut self.by_features[feature], Block::ZERO);
                gradient[feature].add(&Tile::from_block(&sum, 1.0).times(&steps));
            }
        }
    }
}
