//! The weights that are trained.
//!
//! Each row of the network is its own parameters plus some [shared rows](sharing). Those are folded in before each batch
//! and at export, so they cost the engine nothing.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::gradient::{Floats, Tile};
use super::optimiser::Step;
use super::{Learnable, sharing};
use crate::nnue::{Network, OUTPUT_WEIGHT_LIMIT, POOLED, Rows};
use crate::random::Random;
use crate::simd::{Cpu, LANES, with_best_cpu};

pub struct Model<G> {
    pub rows: Rows<G>,
    /// The network's rows, then the shared ones.
    pub parameters: Vec<Tile>,
    pub means: Vec<Tile>,
    pub variances: Vec<Tile>,
    pub steps: u64,
    /// For each row of the network, the shared rows that are added to it.
    shared: Vec<ArrayVec<usize, 8>>,
    /// For each tile of parameters, how many times it is added to the hidden layer of a view, on average.
    activity: Vec<f32>,
    row_tiles: usize,
}

impl<G: Learnable> Model<G> {
    /// The size of the parameters with their two moments.
    pub fn bytes(rows: Rows<G>, width: usize) -> usize {
        3 * sharing::end(rows) * width * size_of::<f32>()
    }

    /// Only the shared rows start at random, so an input that never occurs adds no noise of its own.
    pub fn new(rows: Rows<G>, width: usize, random: &mut Random) -> Self {
        let (row_tiles, first_shared_output) = (width / LANES, sharing::first_output(rows));
        let zeros = vec![Tile::ZERO; sharing::end(rows) * row_tiles];
        let mut parameters = zeros.clone();
        let most_factors = (0..rows.inputs).map(|input| G::factors(rows.scheme, input).len()).max();
        for (index, tile) in parameters.iter_mut().enumerate() {
            let radius = match index / row_tiles {
                row if row >= sharing::first_mixer(rows) => 0.2,
                row if row >= first_shared_output => 0.3,
                row if row >= rows.count() && rows.is_pooled() => 0.1,
                row if row >= rows.count() => 0.05 / most_factors.unwrap_or(1) as f32,
                _ if !rows.is_pooled() => continue,
                row if row >= rows.head(0) => 0.4,
                row if row >= rows.pooled(0) => 0.02,
                _ => continue,
            };
            tile.0.fill_with(|| random.random_range(-radius..radius));
        }
        let shared = (0..rows.count()).map(|row| sharing::added_to(rows, row)).collect();
        let mixer_biases = rows.is_mixed().then(|| sharing::of_mixing(rows, rows.mixer_bias(0)));
        for biases in mixer_biases.into_iter().chain([rows.hidden_bias()]) {
            parameters[biases * row_tiles..][..row_tiles].fill(Floats([0.25; LANES]));
        }
        let activity = vec![0.0; zeros.len()];
        Model {
            rows,
            parameters,
            means: zeros.clone(),
            variances: zeros,
            steps: 0,
            shared,
            activity,
            row_tiles,
        }
    }

    /// Takes note of the share of all views in which each input is active.
    pub fn set_activity(&mut self, of_inputs: &[f32]) {
        self.activity.fill(0.0);
        let tiles = if self.rows.is_pooled() { 1 } else { self.row_tiles };
        for input in self.rows.summed_inputs() {
            for &row in self.shared[input].iter().chain([&input]) {
                self.activity[row * self.row_tiles..][..tiles]
                    .iter_mut()
                    .for_each(|sum| *sum += of_inputs[input]);
            }
        }
    }

    /// The same for the pooled values, from their means in each group.
    pub fn set_pooled_activity(&mut self, means: &[Tile]) {
        for (group, means) in means.iter().enumerate() {
            for index in 0..POOLED {
                self.activity[self.rows.pooled(index) * self.row_tiles + group] = means.0[index];
            }
        }
    }

    /// Takes over a network that is no wider, and whose inputs are the first of this one's. Further inputs start at zero.
    /// Further units, a new mixing layer's too, keep their random inputs, but start without a say in the output.
    pub fn adopt(&mut self, network: &Network<G>) {
        let (mut weights, width) = (network.real_weights(), network.width());
        let end_of_inputs = network.rows.inputs * width;
        weights.splice(end_of_inputs..end_of_inputs, vec![0.0; self.rows.inputs * width - end_of_inputs]);
        let is_mixing_new = self.rows.is_mixed() && !network.rows.is_mixed();
        for (row, tiles) in self.parameters.chunks_mut(self.row_tiles).enumerate() {
            if is_mixing_new && sharing::into_mixers(self.rows).contains(&row) {
                continue;
            }
            let (adopted, added) = tiles.split_at_mut(width / LANES);
            if row >= sharing::first_output(self.rows)
                || (self.rows.outputs().end..self.rows.count()).contains(&row)
            {
                added.fill(Tile::ZERO);
            }
            let source = weights.get(row * width..).unwrap_or_default().as_chunks().0;
            for (index, tile) in adopted.iter_mut().enumerate() {
                *tile = source.get(index).map_or(Tile::ZERO, |&lanes| Floats(lanes));
            }
        }
    }

    /// Writes the network's weights, laid out as [`Rows`] says.
    pub fn fold_into(&self, weights: &mut Vec<Tile>) {
        weights.clear();
        let limits = Network::cell_limits(self.rows).map(|limits| limits.map(Floats));
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || {
                for (row, shared) in self.shared.iter().enumerate() {
                    for tile in 0..self.row_tiles {
                        let mut sum = self.parameters[row * self.row_tiles + tile];
                        for shared in shared {
                            sum.add(&self.parameters[shared * self.row_tiles + tile]);
                        }
                        if let Some([least, most]) = &limits
                            && row < G::GRID_INPUTS
                        {
                            sum = sum.within(least, most);
                        }
                        weights.push(sum);
                    }
                }
            }
        ));
    }

    pub fn export(&self) -> Network<G> {
        let mut weights = Vec::new();
        self.fold_into(&mut weights);
        Network::quantise(self.rows, &weights.iter().flat_map(|tile| tile.0).collect::<Vec<_>>())
    }

    /// Takes one step against the sum of `gradients`, each as long as the parameters, and zeroes them.
    pub fn step(&mut self, gradients: &mut [Vec<Tile>], samples: usize, rate: f32, weight_decay: f32) {
        let Some((total, others)) = gradients.split_first_mut() else { return };
        self.steps += 1;
        let step = Step::new(self.steps, samples, rate, weight_decay);
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || {
                for other in others {
                    for (total, other) in total.iter_mut().zip(other) {
                        total.add(&std::mem::replace(other, Tile::ZERO));
                    }
                }
                self.descend(total, &step);
            }
        ));
        self.limit_output_weights();
    }

    /// Moves the weights as if each input had its mean activity taken off, and lets the biases make up for that.
    /// Otherwise all weights of a unit would push it the same way at once, out of the range where it can learn.
    #[inline(always)]
    fn descend(&mut self, gradients: &mut [Tile], step: &Step) {
        let biases = self.rows.hidden_bias() * self.row_tiles;
        let bias_gradients = gradients[biases..][..self.row_tiles].to_vec();
        let mut offsets = vec![Tile::ZERO; self.row_tiles];
        // Shared rows come last, so each has its whole gradient by the time that it is reached.
        for row in 0..self.parameters.len() / self.row_tiles {
            for tile in 0..self.row_tiles {
                let (index, hidden) =
                    (row * self.row_tiles + tile, if self.rows.is_pooled() { 0 } else { tile });
                let mut gradient = std::mem::replace(&mut gradients[index], Tile::ZERO);
                for shared in self.shared.get(row).into_iter().flatten() {
                    gradients[shared * self.row_tiles + tile].add(&gradient);
                }
                gradient.add_scaled(&bias_gradients[hidden], -self.activity[index]);
                offsets[hidden].add_scaled(&self.parameters[index], self.activity[index]);
                step.apply(
                    &gradient,
                    &mut self.parameters[index],
                    &mut self.means[index],
                    &mut self.variances[index],
                );
                offsets[hidden].add_scaled(&self.parameters[index], -self.activity[index]);
            }
        }
        self.parameters[biases..].iter_mut().zip(&offsets).for_each(|(bias, offset)| bias.add(offset));
    }

    fn limit_output_weights(&mut self) {
        for index in self.rows.outputs().start * self.row_tiles..self.rows.outputs().end * self.row_tiles {
            let shared = self.parameters
                [self.shared[index / self.row_tiles][0] * self.row_tiles + index % self.row_tiles];
            for (own, shared) in self.parameters[index].0.iter_mut().zip(shared.0) {
                *own = own.max(-OUTPUT_WEIGHT_LIMIT - shared).min(OUTPUT_WEIGHT_LIMIT - shared);
            }
        }
    }
}
