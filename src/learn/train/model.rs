//! The network in training.

use std::marker::PhantomData;

use super::layer::{TrainedLayer, add_gradients};
use super::optimiser::Step;
use super::{Kind, Loss, Matrix, Recipe, Sample, Tile, Trainable, Weights, parallel};
use crate::nnue::Layer;
use crate::random::random_stream;

pub struct Model<G> {
    pub layers: Vec<TrainedLayer>,
    /// What the layers come to, after [`Model::fold`].
    pub weights: Vec<Weights>,
    pub steps: u64,
    game: PhantomData<G>,
}

/// What one thread needs for its share of a batch.
pub struct Share<G: Trainable> {
    pass: G::Pass,
    gradients: Vec<Matrix>,
}

impl<G: Trainable> Model<G> {
    /// The rows of all layers and their factorisers.
    pub fn rows() -> usize {
        G::plans().iter().map(|plan| plan.shape.rows() + plan.factor_rows()).sum()
    }

    /// With the `adopted` layers, none wider than the recipe's, and random weights for all else.
    pub fn new(recipe: &Recipe, adopted: &[Option<&Layer>]) -> Self {
        let mut random = random_stream(recipe.seed, 0);
        let mut layers = Vec::from_iter(
            G::plans().into_iter().map(|plan| TrainedLayer::new(plan, recipe.width, &mut random)),
        );
        for (layer, adopted) in layers.iter_mut().zip(adopted) {
            adopted.inspect(|adopted| layer.adopt(adopted));
        }
        let weights =
            layers.iter().map(|layer| Weights::new(&layer.plan, layer.own.map(|_| Tile::ZERO))).collect();
        let mut model = Model { layers, weights, steps: 0, game: PhantomData };
        model.fold();
        model
    }

    pub fn new_share(&self) -> Share<G> {
        let gradients = self.weights.iter().map(|weights| weights.real.map(|_| Tile::ZERO)).collect();
        Share { pass: G::Pass::default(), gradients }
    }

    /// Must follow each change to the layers.
    pub fn fold(&mut self) {
        parallel::map(self.layers.iter_mut().zip(&mut self.weights), |(layer, weights)| {
            layer.fold_into(weights)
        });
    }

    pub fn measure_activity(&mut self, samples: &[Sample<G::Snapshot>]) {
        for (layer, activity) in self.layers.iter_mut().zip(G::activity(&self.weights, samples)) {
            layer.set_activity(activity);
        }
    }

    /// Takes one step against the gradient of a batch, which it splits among the `shares`. Returns the batch's loss.
    pub fn step(
        &mut self,
        batch: &[Sample<G::Snapshot>],
        shares: &mut [Share<G>],
        rate: f32,
        weight_decay: f32,
    ) -> Loss {
        let (parts, weights) = (batch.chunks(batch.len().div_ceil(shares.len())), &self.weights);
        let pass = |(samples, Share { pass, gradients }): (_, &mut Share<G>)| {
            gradients.iter_mut().for_each(|gradient| gradient.cells.fill(Tile::ZERO));
            G::pass(pass, weights, samples, Some(gradients))
        };
        // Sums are taken in order, so that the result does not depend on which thread is quicker.
        let losses: Vec<Loss> = parallel::map(parts.zip(&mut *shares), pass);
        let (Share { gradients, .. }, others) =
            shares[..losses.len()].split_first_mut().expect("no batch is empty");
        for (layer, total) in gradients.iter_mut().enumerate() {
            add_gradients(total, &Vec::from_iter(others.iter().map(|share| &share.gradients[layer])));
        }

        self.steps += 1;
        let step = Step::new(self.steps, batch.len(), rate, weight_decay);
        let biases = self.layers.iter().position(|layer| layer.plan.kind == Kind::HiddenBiases);
        let biases = biases.expect("every network has a hidden layer");
        let descend = |(layer, gradient): (&mut TrainedLayer, _)| {
            layer.descend(gradient, &gradients[biases].cells, &step)
        };
        let offsets: Vec<_> = parallel::map(self.layers.iter_mut().zip(&*gradients), descend);
        for offsets in offsets.iter().flatten() {
            self.layers[biases]
                .own
                .cells
                .iter_mut()
                .zip(offsets)
                .for_each(|(bias, offset)| bias.values.add(offset));
        }
        self.fold();
        losses.into_iter().sum()
    }
}

/// The mean loss of a network over `samples`.
pub fn mean_loss<G: Trainable>(weights: &[Weights], samples: &[Sample<G::Snapshot>]) -> Loss {
    const PART: usize = 8192;
    let parts =
        parallel::map(samples.chunks(PART), |part| G::pass(&mut G::Pass::default(), weights, part, None));
    let Loss { value, auxiliary } = parts.into_iter().sum();
    let count = samples.len().max(1) as f64;
    Loss { value: value / count, auxiliary: auxiliary / count }
}
