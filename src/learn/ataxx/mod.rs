//! How Ataxx is learnt.

mod factoriser;
mod loss;
mod material;
mod pass;
mod policy;

use rand::RngExt;

use self::pass::{Pass, Snapshot};
use super::Learnable;
use super::train::{Kind, Loss, Matrix, Plan, Recipe, Sample, Start, Trainable, Weights};
use crate::ataxx::geometry::with_mirror_images;
use crate::ataxx::{Move, Position, SIZE};
use crate::engine::ataxx::features::Perspective;
use crate::engine::ataxx::network::layers::{AtaxxLayers, rows_in, shapes};
use crate::engine::ataxx::network::pooled::PooledNetwork;
use crate::engine::ataxx::network::{self, AtaxxNetwork};
use crate::game::{Game, Rules, Square};
use crate::nnue::Layer;
use crate::random::Random;
use crate::search::Score;
use crate::simd::{Cpu, with_best_cpu};

/// The network does not see the rules, which differ only in what the jump limit does.
const SHARE_CLASSROOM: f64 = 0.1;
const SHARE_WITH_GAPS: f64 = 0.25;
/// Boards that people set up are mostly symmetric.
const SHARE_MIRRORED: f64 = 0.8;

impl Learnable for Position {
    const NODES: u64 = 100;
    const WINNING_SCORE: Score = 2400;

    fn random_start(random: &mut Random) -> Position {
        let rules = if random.random_bool(SHARE_CLASSROOM) { Rules::Classroom } else { Rules::Standard };
        let mut position = Position::start(rules.into());
        if random.random_bool(SHARE_WITH_GAPS) {
            let is_mirrored = random.random_bool(SHARE_MIRRORED);
            for _ in 0..random.random_range(1..=if is_mirrored { 3 } else { 8 }) {
                let square = Square::at(random.random_range(0..SIZE), random.random_range(0..SIZE));
                let gaps = if is_mirrored { with_mirror_images(square) } else { square.set() };
                position = position.with_gaps(gaps).unwrap_or(position);
            }
        }
        position
    }

    fn material_network() -> AtaxxNetwork {
        Self::assemble(material::layers().into_list())
    }
}

impl Trainable for Position {
    type Snapshot = Snapshot;
    type Pass = Pass;

    const SCHEME: u8 = network::SCHEME;
    const RECIPE: Recipe = Recipe {
        width: 64,
        epochs: 4,
        batch: 8192,
        rate: 0.004,
        weight_decay: 0.015,
        result_weight: 0.0,
        td_lambda: 0.65,
        seed: 1,
    };
    const FINE_TUNING: Recipe = Recipe { epochs: 2, rate: 0.0005, ..Self::RECIPE };

    fn plans() -> Vec<Plan> {
        let (shapes, random) = (shapes(), |radius| Start::Random { radius });
        let plans = AtaxxLayers {
            surroundings: Plan::new(shapes.surroundings, Kind::Incoming, random(0.1))
                .factorised(factoriser::factors)
                .rounded(),
            overview: Plan::new(shapes.overview, Kind::Incoming, Start::Constant(0.0)),
            hidden_biases: Plan::new(shapes.hidden_biases, Kind::HiddenBiases, Start::Constant(0.25)),
            output_biases: Plan::new(shapes.output_biases, Kind::Incoming, Start::Constant(0.0)),
            output: Plan::new(shapes.output, Kind::Outgoing, random(0.3)).shared_by_buckets().rounded(),
            hidden: Plan::new(shapes.hidden, Kind::Outgoing, random(0.02)),
            policy: Plan::new(shapes.policy, Kind::Outgoing, random(0.4)).rounded(),
            patterns: Plan::new(shapes.patterns, Kind::Incoming, Start::Constant(0.0)).rounded(),
            context: Plan::new(shapes.context, Kind::Incoming, Start::Constant(0.0)).rounded(),
            hidden_by_bucket: Plan::new(shapes.hidden_by_bucket, Kind::Outgoing, Start::Constant(0.0)),
        };
        plans.into_list()
    }

    fn rows_trained_in(scheme: u8) -> Option<Vec<usize>> {
        (scheme >= network::FIRST_IN_BYTES).then(|| rows_in(scheme).into_list())
    }

    fn assemble(layers: Vec<Layer>) -> AtaxxNetwork {
        AtaxxNetwork::Pooled(PooledNetwork::new(layers.into_iter().collect()).into())
    }

    fn take_apart(network: &AtaxxNetwork) -> Option<Vec<Option<&Layer>>> {
        let AtaxxNetwork::Pooled(network) = network else { return None };
        Some(network.layers.each().into_iter().map(Some).collect())
    }

    fn snapshot(&self, best_move: Move) -> Option<Snapshot> {
        Some(Snapshot { perspective: Perspective::of(self), chosen: best_move })
    }

    fn pass(
        pass: &mut Pass,
        weights: &[Weights],
        samples: &[Sample<Snapshot>],
        gradients: Option<&mut [Matrix]>,
    ) -> Loss {
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || pass.run(cpu, weights, samples, gradients)
        ))
    }

    fn activity(weights: &[Weights], samples: &[Sample<Snapshot>]) -> Vec<Matrix<f32>> {
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || Pass::default().activity(cpu, weights, samples).into_list()
        ))
    }
}
