//! The Ataxx network in real numbers, forward and backward. `engine/ataxx/network/pooled.rs` has it in integers.

use super::loss;
use super::policy::{self, PerSquare};
use crate::ataxx::Move;
use crate::engine::ataxx::features::{Features, Perspective};
use crate::engine::ataxx::network::layers::{AtaxxLayers, NEIGHBOUR_SHARE, POOLED};
use crate::engine::ataxx::network::{GRID, HEADS, with_neighbours};
use crate::game::{Bitboard, Square};
use crate::learn::train::{Floats, Loss, Matrix, Sample, Tile, Weights};
use crate::simd::{CHANNELS, Cpu, LANES};

/// How much the choice of a move counts beside the result, in a game that is level.
const POLICY_WEIGHT: f32 = 0.005;
/// What the sum and the maximum of a channel's squared values are multiplied by.
const SUM_SHARE: f32 = 0.25;
const MAXIMUM_SHARE: f32 = 4.0;

type Layers<'a> = AtaxxLayers<&'a Matrix>;
type Gradients<'a> = AtaxxLayers<&'a mut Matrix>;
type Channels = Floats<CHANNELS>;
/// By rank and file.
type Map = [[Channels; GRID]; GRID];

const EMPTY_MAP: Map = [[Channels::ZERO; GRID]; GRID];

#[derive(Clone, Copy)]
pub struct Snapshot {
    pub perspective: Perspective,
    pub chosen: Move,
}

pub struct Pass {
    /// For each group, its channels after clipping, and then their sums and maxima.
    maps: Vec<Map>,
    pooled: Vec<Tile>,
    hidden: Tile,
    /// For each head, the squares that some move depends on, and the slope of the loss by their logits.
    judged: [Bitboard; HEADS],
    by_logits: PerSquare,
    /// Room for sums along the ranks, and for the slope of the loss by each channel.
    across: Map,
    by_channels: Map,
}

impl Default for Pass {
    fn default() -> Pass {
        Pass {
            maps: Vec::new(),
            pooled: Vec::new(),
            hidden: Tile::ZERO,
            judged: Default::default(),
            by_logits: [[0.0; 64]; HEADS],
            across: EMPTY_MAP,
            by_channels: EMPTY_MAP,
        }
    }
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
        let (layers, mut loss) = (self.prepare(weights), Loss::default());
        let mut gradients: Option<Gradients> = gradients.map(|gradients| gradients.iter_mut().collect());
        for sample in samples {
            let perspective = { sample.snapshot }.perspective;
            let (features, bucket) = (Features::of(cpu, perspective), perspective.bucket());
            let (error, slope) = loss::judge(
                self.forward(cpu, &layers, &features, bucket),
                sample.target,
                perspective.empty_squares(),
            );
            loss.value += error;
            loss.auxiliary += f64::from(self.judge_policy(&layers, sample));
            if let Some(gradients) = &mut gradients {
                self.backward(cpu, &layers, gradients, &features, bucket, slope);
            }
        }
        loss
    }

    #[inline(always)]
    pub fn activity(
        &mut self,
        cpu: impl Cpu,
        weights: &[Weights],
        samples: &[Sample<Snapshot>],
    ) -> AtaxxLayers<Matrix<f32>> {
        let (layers, share) = (self.prepare(weights), 1.0 / samples.len() as f32);
        let mut activity: AtaxxLayers<_> = std::iter::repeat(Matrix::EMPTY).collect();
        (activity.overview, activity.hidden) = (layers.overview.map(|_| 0.0), layers.hidden.map(|_| 0.0));
        for &Sample { snapshot, .. } in samples {
            let features = Features::of(cpu, snapshot.perspective);
            self.forward(cpu, &layers, &features, snapshot.perspective.bucket());
            features.overview.into_iter().for_each(|feature| activity.overview[(feature.into(), 0)] += share);
            for (mean, value) in
                activity.hidden.cells.iter_mut().zip(self.pooled.iter().flat_map(|tile| &tile.0))
            {
                *mean += share * value;
            }
        }
        activity
    }

    fn prepare<'a>(&mut self, weights: &'a [Weights]) -> Layers<'a> {
        let layers: Layers = weights.iter().map(|weights| &weights.real).collect();
        self.maps.resize(layers.surroundings.columns(), EMPTY_MAP);
        self.pooled.resize(self.maps.len(), Tile::ZERO);
        layers
    }

    #[inline(always)]
    fn forward(&mut self, cpu: impl Cpu, layers: &Layers, features: &Features, bucket: usize) -> f32 {
        let mut hidden = layers.hidden_biases[(0, 0)];
        for feature in features.overview {
            hidden.add(&layers.overview[(feature.into(), 0)]);
        }
        for (group, (map, pooled)) in self.maps.iter_mut().zip(&mut self.pooled).enumerate() {
            let tables = [layers.surroundings.column(group), layers.patterns.column(group)];
            prefetch(cpu, tables, features);
            let [mut context, mut sum, mut largest] = [Channels::ZERO; 3];
            for feature in features.overview {
                context.add(&half(&layers.context[(feature.into(), group)], 0));
            }
            for_neighbourhoods(
                &mut self.across,
                #[inline(always)]
                |rank, file| half_cell(tables, features_on(features, rank, file), 1),
                #[inline(always)]
                |rank, file, around| {
                    let mut value = half_cell(tables, features_on(features, rank, file), 0);
                    value.add(&context);
                    value.add_scaled(around, NEIGHBOUR_SHARE);
                    value = value.clipped();
                    map[rank][file] = value;
                    sum.add(&value.squared());
                    largest = largest.at_least(&value.squared());
                },
            );
            *pooled = Tile::ZERO;
            add_to_half(pooled, 0, &sum, SUM_SHARE);
            add_to_half(pooled, 1, &largest, MAXIMUM_SHARE);
            for (index, &value) in pooled.0.iter().enumerate() {
                hidden.add_scaled(&hidden_weights(layers, bucket, index, group), value);
            }
        }
        self.hidden = hidden.clipped();
        self.hidden.squared().dot(&layers.output[(bucket, 0)]) + layers.output_biases[(0, 0)].0[bucket]
    }

    /// The loss of the policy. Where the game is decided, the search's choice means little.
    #[inline(always)]
    fn judge_policy(&mut self, layers: &Layers, sample: &Sample<Snapshot>) -> f32 {
        let snapshot = sample.snapshot;
        self.judged = policy::squares_of_moves(snapshot.perspective);
        for (head, (&squares, logits)) in self.judged.iter().zip(&mut self.by_logits).enumerate() {
            for square in squares {
                let mut logit = 0.0;
                for (group, map) in self.maps.iter().enumerate() {
                    logit += at(map, square).dot(&half(&layers.policy[(head, group)], 0));
                }
                logits[square.index()] = logit;
            }
        }
        let weight = POLICY_WEIGHT * sample.tension();
        weight * policy::cross_entropy(self.judged, snapshot.chosen, &mut self.by_logits, weight)
    }

    /// `slope` is the derivative of the loss by the output.
    #[inline(always)]
    fn backward(
        &mut self,
        cpu: impl Cpu,
        layers: &Layers,
        gradients: &mut Gradients,
        features: &Features,
        bucket: usize,
        slope: f32,
    ) {
        gradients.output_biases[(0, 0)].0[bucket] += slope;
        gradients.output[(bucket, 0)].add_scaled(&self.hidden.squared(), slope);
        let by_hidden =
            self.hidden.through_screlu(&layers.output[(bucket, 0)].times(&Floats([slope; LANES])));
        gradients.hidden_biases[(0, 0)].add(&by_hidden);
        for feature in features.overview {
            gradients.overview[(feature.into(), 0)].add(&by_hidden);
        }
        for group in 0..self.maps.len() {
            prefetch(cpu, [gradients.surroundings.column(group), gradients.patterns.column(group)], features);
            self.through_pooling(layers, gradients, bucket, group, &by_hidden);
            self.through_policy(layers, gradients, group);
            self.through_channels(gradients, features, group);
        }
    }

    /// Hands `by_channels` on to the features.
    #[inline(always)]
    fn through_channels(&mut self, gradients: &mut Gradients, features: &Features, group: usize) {
        let mut by_context = Channels::ZERO;
        for (slope, value) in
            self.by_channels.as_flattened_mut().iter_mut().zip(self.maps[group].as_flattened())
        {
            *slope =
                slope.combine(value, |slope, value| if (value > 0.0) & (value < 1.0) { slope } else { 0.0 });
            by_context.add(slope);
        }
        for feature in features.overview {
            add_to_half(&mut gradients.context[(feature.into(), group)], 0, &by_context, 1.0);
        }
        let slopes = &self.by_channels;
        let mut tables = [gradients.surroundings.column_mut(group), gradients.patterns.column_mut(group)];
        for_neighbourhoods(
            &mut self.across,
            #[inline(always)]
            |rank, file| slopes[rank][file],
            #[inline(always)]
            |rank, file, around| {
                for (table, feature) in tables.iter_mut().zip(features_on(features, rank, file)) {
                    add_to_half(&mut table[feature], 0, &slopes[rank][file], 1.0);
                    add_to_half(&mut table[feature], 1, around, NEIGHBOUR_SHARE);
                }
            },
        );
    }

    /// Sets `by_channels` to what the value's loss owes to each square.
    #[inline(always)]
    fn through_pooling(
        &mut self,
        layers: &Layers,
        gradients: &mut Gradients,
        bucket: usize,
        group: usize,
        by_hidden: &Tile,
    ) {
        let (pooled, mut by_pooled) = (&self.pooled[group], Tile::ZERO);
        for index in 0..POOLED {
            gradients.hidden[(index, group)].add_scaled(by_hidden, pooled.0[index]);
            gradients.hidden_by_bucket[(bucket * POOLED + index, group)]
                .add_scaled(by_hidden, pooled.0[index]);
            by_pooled.0[index] = 2.0 * by_hidden.dot(&hidden_weights(layers, bucket, index, group));
        }
        let (by_sum, by_largest, mut largest) = (half(&by_pooled, 0), half(&by_pooled, 1), half(pooled, 1));
        for (slope, value) in
            self.by_channels.as_flattened_mut().iter_mut().zip(self.maps[group].as_flattened())
        {
            let share =
                |value, largest| if value * value * MAXIMUM_SHARE == largest { MAXIMUM_SHARE } else { 0.0 };
            let shares = value.combine(&largest, share);
            // Of squares that tie for the maximum, only the first gets its gradient.
            largest = largest.combine(&shares, |largest, share| if share > 0.0 { -1.0 } else { largest });
            let mut by_square = shares.times(&by_largest);
            by_square.add_scaled(&by_sum, SUM_SHARE);
            *slope = by_square.times(value);
        }
    }

    /// Adds to `by_channels` what the policy's loss owes to each square.
    #[inline(always)]
    fn through_policy(&mut self, layers: &Layers, gradients: &mut Gradients, group: usize) {
        for (head, (&squares, slopes)) in self.judged.iter().zip(&self.by_logits).enumerate() {
            let (weights, mut by_weights) = (half(&layers.policy[(head, group)], 0), Channels::ZERO);
            for square in squares {
                let slope = slopes[square.index()];
                by_weights.add_scaled(at(&self.maps[group], square), slope);
                self.by_channels[usize::from(square.rank())][usize::from(square.file())]
                    .add_scaled(&weights, slope);
            }
            add_to_half(&mut gradients.policy[(head, group)], 0, &by_weights, 1.0);
        }
    }
}

#[inline(always)]
fn hidden_weights(layers: &Layers, bucket: usize, index: usize, group: usize) -> Tile {
    let mut weights = layers.hidden[(index, group)];
    weights.add(&layers.hidden_by_bucket[(bucket * POOLED + index, group)]);
    weights
}

/// A square's surroundings and its pattern.
#[inline(always)]
fn features_on(features: &Features, rank: usize, file: usize) -> [usize; 2] {
    [features.surroundings[8 * rank + file].into(), features.patterns[8 * rank + file].into()]
}

/// The tables are too large for the cache, and the processor would wait for each square's rows in turn.
#[inline(always)]
fn prefetch(cpu: impl Cpu, tables: [&[Tile]; 2], features: &Features) {
    for rank in 0..GRID {
        for file in 0..GRID {
            for (table, feature) in tables.iter().zip(features_on(features, rank, file)) {
                cpu.prefetch(&table[feature].0[0]);
                cpu.prefetch(&table[feature].0[CHANNELS]);
            }
        }
    }
}

/// What a square's surrounding and pattern add to it (half 0), or to the nine around it (half 1).
#[inline(always)]
fn half_cell(tables: [&[Tile]; 2], features: [usize; 2], which: usize) -> Channels {
    let mut sum = half(&tables[0][features[0]], which);
    sum.add(&half(&tables[1][features[1]], which));
    sum
}

/// Calls `visit` for each square, with the sum of `value` over it and its neighbours.
#[inline(always)]
fn for_neighbourhoods(
    across: &mut Map,
    value: impl Fn(usize, usize) -> Channels,
    mut visit: impl FnMut(usize, usize, &Channels),
) {
    let (mut line, add) = ([Channels::ZERO; GRID], |a: Channels, b: Channels| a.combine(&b, |a, b| a + b));
    for (rank, across) in across.iter_mut().enumerate() {
        for (file, item) in line.iter_mut().enumerate() {
            *item = value(rank, file);
        }
        *across = with_neighbours(line, add);
    }
    for rank in 0..GRID {
        let [before, after] =
            [rank.wrapping_sub(1), rank + 1].map(|rank| across.get(rank).unwrap_or(&EMPTY_MAP[0]));
        for file in 0..GRID {
            visit(rank, file, &add(add(before[file], after[file]), across[rank][file]));
        }
    }
}

#[inline(always)]
fn at(map: &Map, square: Square) -> &Channels {
    &map[usize::from(square.rank())][usize::from(square.file())]
}

#[inline(always)]
fn half(tile: &Tile, half: usize) -> Channels {
    Floats(tile.0.as_chunks().0[half])
}

#[inline(always)]
fn add_to_half(tile: &mut Tile, half: usize, channels: &Channels, scale: f32) {
    for channel in 0..CHANNELS {
        tile.0[half * CHANNELS + channel] += channels.0[channel] * scale;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::ataxx::Position;
    use crate::engine::ataxx::network::POLICY_UNIT;
    use crate::engine::ataxx::policy::MoveRatings;
    use crate::game::conformance::random_game;
    use crate::game::{Game, Rules};
    use crate::learn::train::{Trainable, tests::weights_of};
    use crate::nnue::{Evaluator, Network};
    use crate::simd::Portable;

    #[test]
    fn the_search_and_the_trainer_give_a_move_the_same_chance() {
        let network = Arc::new(Network::<Position>::built_in());
        let (weights, game) = (weights_of(&network), random_game::<Position>(7, Rules::Standard, 80));
        let (mut evaluator, mut errors) = (Evaluator::new(network, 1), Vec::new());
        for (position, &mv) in game.earlier().iter().zip(game.moves()) {
            evaluator.invalidate(0);
            let ratings = MoveRatings(evaluator.policy(Portable, &[*position]));
            let odds = |mv| (f64::from(ratings.rate(mv)) / f64::from(POLICY_UNIT)).exp();
            let surprise = (position.legal_moves().into_iter().map(odds).sum::<f64>() / odds(mv)).ln();
            let sample = Sample { snapshot: position.snapshot(mv).unwrap(), target: 0.5 };
            let trained = Position::pass(&mut Pass::default(), &weights, &[sample], None).auxiliary
                / f64::from(POLICY_WEIGHT);
            errors.push((trained - surprise).abs());
        }
        // On a wild board, a sum may be too large for a byte.
        errors.sort_by(f64::total_cmp);
        assert!(errors[errors.len() * 3 / 4] < 0.02 && errors[errors.len() - 1] < 1.5, "{errors:?}");
    }
}
