//! How chess is learnt.

mod factoriser;
mod head;
mod loss;
mod pass;
mod policy;
mod snapshot;
mod starts;

use self::pass::{FIXED_UNIT, Pass};
use self::snapshot::Snapshot;
use super::train::{Kind, Loss, Matrix, Plan, Recipe, Sample, Start, Trainable, Weights};
use super::{Learnable, material};
use crate::chess::{Move, Position};
use crate::engine::chess::features::FEATURES;
use crate::engine::chess::network::{ChessLayers, ChessNetwork, L2_UNITS, file, shapes};
use crate::nnue::{Layer, Shape};
use crate::random::Random;
use crate::search::Score;
use crate::simd::{Block, Cpu, LANES, Portable, with_best_cpu};

impl Learnable for Position {
    const NODES: u64 = 250;
    const EXERCISE_SHARE: f64 = 0.25;
    const WINNING_SCORE: Score = 1600;

    fn random_start(random: &mut Random) -> Position {
        starts::whole_game(random)
    }

    fn random_exercise(random: &mut Random) -> Option<Position> {
        starts::exercise(random)
    }

    fn material_network() -> ChessNetwork {
        const PAWN: Score = 150;
        const COUNTS: [i8; 12] = [1, -1, 3, -3, 3, -3, 5, -5, 9, -9, 0, 0];
        let (shapes, count) =
            (shapes(), |feature: usize| COUNTS.get(feature / 64).map_or(0.0, |&count| f32::from(count)));
        let of_mover =
            |row: usize, lane| if row.is_multiple_of(2) { material::output_weight(PAWN, lane) } else { 0.0 };
        ChessLayers {
            features: shapes
                .features
                .quantise(LANES, |feature, lane| material::hidden_weight(count(feature), lane)),
            hidden_biases: shapes.hidden_biases.quantise(LANES, |_, _| material::BIAS),
            output: shapes.output.quantise(LANES, of_mover),
            ..shapes.each().into_iter().map(Shape::zeros).collect()
        }
    }
}

impl Trainable for Position {
    type Snapshot = Snapshot;
    type Pass = Pass;

    const SCHEME: u8 = file::SCHEME;
    const RECIPE: Recipe = Recipe {
        width: 64,
        epochs: 4,
        batch: 8192,
        rate: 0.003,
        weight_decay: 0.2,
        result_weight: 0.0,
        td_lambda: 0.7,
        seed: 1,
    };
    const FINE_TUNING: Recipe = Recipe { epochs: 2, rate: 0.0004, weight_decay: 0.02, ..Self::RECIPE };

    fn plans() -> Vec<Plan> {
        let (shapes, random) = (shapes(), |radius| Start::Random { radius });
        let plans = ChessLayers {
            features: Plan::new(shapes.features, Kind::FixedPoint(FIXED_UNIT), random(0.05 / 6.0))
                .factorised(factoriser::factors),
            hidden_biases: Plan::new(shapes.hidden_biases, Kind::HiddenBiases, Start::Constant(0.25)),
            output_biases: Plan::new(shapes.output_biases, Kind::Incoming, Start::Constant(0.0)),
            output: Plan::new(shapes.output, Kind::Outgoing, random(0.3)).shared_by_buckets(),
            l2: Plan::new(shapes.l2, Kind::Outgoing, random(0.2)).shared_by_buckets(),
            l2_biases: Plan::new(shapes.l2_biases, Kind::Incoming, Start::Constant(0.25)).shared_by_buckets(),
            l2_output: Plan::new(shapes.l2_output, Kind::Outgoing, random(0.2)).shared_by_buckets(),
            uncertainty_biases: Plan::new(shapes.uncertainty_biases, Kind::Incoming, Start::Constant(0.0)),
            uncertainty: Plan::new(shapes.uncertainty, Kind::Outgoing, Start::Constant(0.0))
                .shared_by_buckets(),
            policy: Plan::new(shapes.policy, Kind::Incoming, random(0.02))
                .factorised(factoriser::policy_factors),
            policy_output: Plan::new(shapes.policy_output, Kind::Outgoing, random(1.5)),
        };
        plans.into_list()
    }

    fn rows_trained_in(scheme: u8) -> Option<Vec<usize>> {
        let mut rows: ChessLayers<_> = shapes().each().into_iter().map(Shape::rows).collect();
        if scheme < file::SCHEME {
            (rows.features, rows.uncertainty_biases, rows.uncertainty) = (file::features_of(scheme), 0, 0);
            (rows.policy, rows.policy_output) = (0, 0);
        }
        (scheme >= file::FIRST_WITH_L2).then(|| rows.into_list())
    }

    fn assemble(layers: Vec<Layer>) -> ChessNetwork {
        layers.into_iter().collect()
    }

    /// An L2 or a policy that is all zeros, as older files get, would have no gradient.
    fn take_apart(network: &ChessNetwork) -> Option<Vec<Option<&Layer>>> {
        let mut layers: ChessLayers<_> = network.each().into_iter().map(Some).collect();
        if network.l2_output.blocks().iter().all(|outputs| outputs.0[..L2_UNITS] == [0; L2_UNITS]) {
            (layers.l2, layers.l2_biases) = (None, None);
        }
        if network.policy_output.blocks() == [Block::ZERO] {
            (layers.policy, layers.policy_output) = (None, None);
        }
        Some(layers.into_list())
    }

    /// The search evaluates only where no check or capture is pending, so the network learns only there.
    fn snapshot(&self, best_move: Move) -> Option<Snapshot> {
        (!self.in_check() && !self.is_noisy(best_move)).then(|| Snapshot::of(self, best_move))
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
        let (mut counts, mut lists) = (vec![0u32; FEATURES], Default::default());
        for &Sample { snapshot, .. } in samples {
            snapshot.list_features(Portable, &mut lists);
            lists.iter().flat_map(|list| list.iter()).for_each(|&feature| counts[usize::from(feature)] += 1);
        }
        let mut activity: ChessLayers<_> = std::iter::repeat(Matrix::EMPTY).collect();
        let share = |feature: usize, _| counts[feature] as f32 / (2 * samples.len()) as f32;
        activity.features = Matrix::from_fn(FEATURES, weights[0].real.columns(), share);
        activity.into_list()
    }
}
