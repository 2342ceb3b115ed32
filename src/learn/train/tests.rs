use std::collections::BTreeSet;
use std::sync::Arc;

use super::targets::{samples_of, targets};
use super::*;
use crate::game::conformance::{Varied, for_both_games, random_game};
use crate::game::{Game, GameKind, Rules, Side, Variant};
use crate::learn::data::tests::{scored_game, write_games};
use crate::learn::data::{GameResult, PlayedGame};
use crate::nnue::SCORE_SCALE;
use crate::search::Searcher;
use crate::simd::LANES;
use crate::{ataxx, chess};

for_both_games!(
    the_gradient_is_the_slope_of_the_loss,
    training_learns,
    the_integers_say_what_the_real_numbers_do,
    each_factor_is_used,
    a_resumed_run_ends_as_an_unbroken_one_does,
    a_wider_model_starts_as_the_network_that_it_adopts,
    an_epoch_has_each_position_once_and_none_that_is_held_out,
    the_best_average_lies_between_two_networks_with_opposite_errors,
    targets_lean_toward_what_came_later,
);

const RECIPE: Recipe = Recipe {
    width: 64,
    epochs: 2,
    batch: 128,
    rate: 0.002,
    weight_decay: 0.01,
    result_weight: 0.0,
    td_lambda: 0.0,
    seed: 1,
};

pub fn weights_of<G: Trainable>(network: &Network<G>) -> Vec<Weights> {
    first_model(&Recipe { width: trainable_width(network).unwrap(), ..RECIPE }, Some(network)).weights
}

fn games<G: Learnable + Varied>(count: u64) -> Vec<PlayedGame<G>> {
    (0..count).map(|seed| scored_game::<G>(seed, 80)).collect()
}

fn samples<G: Learnable + Varied>(count: u64) -> Vec<Sample<G::Snapshot>> {
    games::<G>(count).iter().flat_map(|game| samples_of(game, &RECIPE)).collect()
}

fn dataset<G: Learnable + Varied>(folder: &Path, count: u64) -> Dataset<G> {
    Dataset::open(&[write_games(folder, &games::<G>(count))], &Calibration::UNFITTED).unwrap()
}

fn new_run<G: Learnable + Varied>(start: Option<&Network<G>>) -> Checkpoint<G> {
    let model = first_model(&RECIPE, start);
    Checkpoint {
        recipe: RECIPE,
        model,
        start: start.cloned(),
        data: None,
        losses: Vec::new(),
        epoch: Epoch::default(),
    }
}

fn train_epoch<G: Learnable + Varied>(checkpoint: &mut Checkpoint<G>, dataset: &Dataset<G>) -> Losses {
    let progress = Progress::new(0, "positions");
    Trainer::new(checkpoint, dataset, &progress).unwrap().finish_epoch(checkpoint, |_| Ok(())).unwrap()
}

fn scores<G: Learnable + Varied>(layers: G::Layers) -> Vec<i32> {
    let mut searcher = Searcher::new(Arc::new(Network::<G>::uncalibrated(layers)), 1).unwrap();
    random_game::<G>(5, Rules::Standard, 80)
        .earlier()
        .iter()
        .map(|position| searcher.evaluate(position))
        .collect()
}

fn the_gradient_is_the_slope_of_the_loss<G: Learnable + Varied>() {
    let (samples, mut weights) = (samples::<G>(8), Model::<G>::new(&RECIPE, &[]).weights);
    // Rounded weights often add up to just where a unit is clipped or two tie, and the loss has no slope there.
    let others = Model::<G>::new(&Recipe { seed: 2, ..RECIPE }, &[]).weights;
    for ((plan, weights), other) in G::plans().iter().zip(&mut weights).zip(&others) {
        *weights = weights.blended(plan, other, if plan.is_rounded { 0.137 } else { 0.0 });
    }
    let mut gradients = Vec::from_iter(weights.iter().map(|weights| weights.real.map(|_| Tile::ZERO)));
    G::pass(&mut G::Pass::default(), &weights, &samples, Some(&mut gradients));
    for (layer, (plan, gradient)) in G::plans().iter().zip(&gradients).enumerate() {
        // A layer in fixed point moves only in whole steps.
        let step = if let Kind::FixedPoint(unit) = plan.kind { 2.0 / unit } else { 0.0005 };
        for column in 0..gradient.columns() {
            let slope = |&(row, lane): &(usize, usize)| gradient[(row, column)].0[lane];
            let mut places =
                Vec::from_iter((0..gradient.rows() * LANES).map(|index| (index / LANES, index % LANES)));
            places.sort_by(|a, b| slope(b).abs().total_cmp(&slope(a).abs()));
            places.truncate(6);
            let loss_at = |step: f32| {
                let (mut moved, mut real) = (weights.clone(), weights[layer].real.clone());
                places
                    .iter()
                    .for_each(|place| real[(place.0, column)].0[place.1] += step * slope(place).signum());
                moved[layer] = Weights::new(plan, real);
                let Loss { value, auxiliary } = G::pass(&mut G::Pass::default(), &moved, &samples, None);
                value + auxiliary
            };
            let expected = 2.0 * step * places.iter().map(|place| slope(place).abs()).sum::<f32>();
            let ratio = (loss_at(step) - loss_at(-step)) / f64::from(expected);
            assert!((ratio - 1.0).abs() < 0.02, "layer {layer}, column {column}: {ratio}");
        }
    }
}

fn training_learns<G: Learnable + Varied>() {
    let folder = tempfile::tempdir().unwrap();
    let (dataset, mut checkpoint) = (dataset::<G>(folder.path(), 200), new_run::<G>(None));
    let untrained = mean_loss::<G>(&checkpoint.model.weights, &dataset.validation(&RECIPE).unwrap()).value;
    let trained = train_epoch(&mut checkpoint, &dataset).validation;
    assert!(trained < untrained / 3.0, "{untrained} to {trained}");
}

/// Random games reach boards that no search would, where the sums are largest. Now and then one is too
/// large for a byte.
fn the_integers_say_what_the_real_numbers_do<G: Learnable + Varied>() {
    let network = Network::<G>::built_in();
    let (weights, mut engine) = (weights_of(&network), Searcher::new(Arc::new(network), 1).unwrap());
    let (mut errors, mut pass) = (Vec::new(), G::Pass::default());
    for seed in 0..20 {
        let game = random_game::<G>(seed, Rules::Standard, 200);
        for (position, &mv) in game.earlier().iter().zip(game.moves()) {
            let Some(snapshot) = position.snapshot(mv) else { continue };
            let target = sigmoid(engine.evaluate(position) as f32 / SCORE_SCALE as f32);
            errors.push(G::pass(&mut pass, &weights, &[Sample { snapshot, target }], None).value.sqrt());
        }
    }
    errors.sort_by(f64::total_cmp);
    let worst = errors.pop().unwrap();
    let [usual, rare, next] = [50, 99, 100].map(|percent| errors[(errors.len() - 1) * percent / 100]);
    assert!(usual < 0.002 && rare < 0.01 && next < 0.1, "{usual}, {rare}, {next}");
    // In an Ataxx opening, the loss weighs an error five times or more.
    assert!(worst < if G::KIND == GameKind::Ataxx { 0.5 } else { 0.1 }, "{worst}");
}

fn each_factor_is_used<G: Learnable + Varied>() {
    for plan in G::plans() {
        let used: BTreeSet<_> = plan.factors.iter().flatten().map(|&factor| usize::from(factor)).collect();
        assert!(used.into_iter().eq(0..plan.factor_rows()));
    }
}

fn a_resumed_run_ends_as_an_unbroken_one_does<G: Learnable + Varied>() {
    let folder = tempfile::tempdir().unwrap();
    let (dataset, path) = (dataset::<G>(folder.path(), 6), folder.path().join("checkpoint"));
    let mut unbroken = new_run::<G>(Some(&Network::built_in()));
    train_epoch(&mut unbroken, &dataset);
    unbroken.save(&path).unwrap();
    let Ok(Opened::Run(mut resumed)) = Checkpoint::<G>::load(&path) else { panic!("it does not open") };
    assert_eq!(train_epoch(&mut resumed, &dataset), train_epoch(&mut unbroken, &dataset));
    assert!(resumed.start == unbroken.start);
    for (resumed, unbroken) in resumed.model.layers.iter().zip(&unbroken.model.layers) {
        assert!(resumed.own == unbroken.own && resumed.factors == unbroken.factors);
    }
}

fn a_wider_model_starts_as_the_network_that_it_adopts<G: Learnable + Varied>() {
    let network = Network::<G>::built_in();
    let wider =
        first_model(&Recipe { width: trainable_width(&network).unwrap() + 32, ..RECIPE }, Some(&network));
    assert_eq!(scores::<G>(export::<G>(&wider.weights)), scores::<G>(network.layers));
}

fn an_epoch_has_each_position_once_and_none_that_is_held_out<G: Learnable + Varied>() {
    // Each position is known by its score.
    let (mut games, mut count, folder) = (games::<G>(300), -12_000, tempfile::tempdir().unwrap());
    games
        .iter_mut()
        .flat_map(|game| &mut game.moves)
        .for_each(|(_, score)| (*score, count) = (count / 8, count + 1));
    let bits = |samples: &[Sample<G::Snapshot>]| {
        Vec::from_iter(samples.iter().map(|sample| { sample.target }.to_bits()))
    };
    let expected = bits(&Vec::from_iter(games.iter().flat_map(|game| samples_of(game, &RECIPE))));

    let dataset = Dataset::<G>::open(&[write_games(folder.path(), &games)], &Calibration::UNFITTED).unwrap();
    let (mut found, mut samples) = (bits(&dataset.validation(&RECIPE).unwrap()), Vec::new());
    assert!((1..expected.len() / 20).contains(&found.len()));
    for chunks in dataset.slices(&RECIPE, 0).concat().chunks(2) {
        dataset.load(chunks, &RECIPE, &mut samples, 1).unwrap();
        assert!(!bits(&samples).is_sorted());
        found.extend(bits(&samples));
    }
    found.sort_unstable();
    assert!(found == expected);
}

fn the_best_average_lies_between_two_networks_with_opposite_errors<G: Learnable + Varied>() {
    let truth = weights_of(&Network::<G>::uncalibrated(G::material_network()));
    let with_bias = |bias: f32| {
        let (mut weights, plans) = (truth.clone(), G::plans());
        let biases =
            plans.iter().position(|plan| plan.kind == Kind::Incoming && plan.shape.rows() == 1).unwrap();
        weights[biases].real.cells[0] = Floats([bias; LANES]);
        weights
    };
    let average = best_average::<G>(&with_bias(0.3), &with_bias(-0.7), &samples::<G>(60)).unwrap();
    assert!(average.share == 0.3 && average.loss < 1e-5, "{} {}", average.share, average.loss);
}

#[test]
fn a_network_without_a_second_layer_scores_as_before_and_learns_one() {
    let network = Network::<chess::Position>::uncalibrated(chess::Position::material_network());
    let (mut checkpoint, folder) = (new_run(Some(&network)), tempfile::tempdir().unwrap());
    let exported = |checkpoint: &Checkpoint<_>| export::<chess::Position>(&checkpoint.model.weights);
    let before = exported(&checkpoint);
    assert_eq!(scores::<chess::Position>(before.clone()), scores::<chess::Position>(network.layers));

    checkpoint.recipe.result_weight = 1.0;
    train_epoch(&mut checkpoint, &dataset(folder.path(), 60));
    let after = exported(&checkpoint);
    assert!(after.l2_output != before.l2_output && after.l2 != before.l2);
}

fn targets_lean_toward_what_came_later<G: Learnable + Varied>() {
    let mut game = PlayedGame { result: GameResult::Won(Side::First), ..scored_game::<G>(0, 3) };
    game.moves.iter_mut().for_each(|(_, score)| *score = 0);
    assert_eq!(targets(&game, &RECIPE), [0.5; 3]);
    assert_eq!(targets(&game, &Recipe { td_lambda: 0.5, ..RECIPE }), [0.5625, 0.375, 0.75]);
    assert_eq!(targets(&game, &Recipe { result_weight: 0.5, ..RECIPE }), [0.75, 0.25, 0.75]);
    (game.result, game.moves[2].1) = (GameResult::Unfinished, 30_000);
    assert_eq!(targets(&game, &Recipe { td_lambda: 0.5, ..RECIPE }), [0.625, 0.25, 1.0]);
}

#[test]
fn generation_zero_counts_material_and_nothing_else() {
    fn score<G: Learnable + Varied>(fen: &str) -> i32 {
        let mut searcher = Searcher::new(Arc::new(Network::uncalibrated(G::material_network())), 1).unwrap();
        searcher.evaluate(&G::from_fen(fen, Variant::STANDARD).unwrap())
    }
    assert_eq!(score::<chess::Position>(chess::Position::START_FEN), 0);
    assert!(score::<chess::Position>("3qk3/8/8/8/8/8/P7/RN2K1B1 b").abs_diff(-3 * 150) < 10);
    assert!(score::<ataxx::Position>("x5x/7/2-4/3xx2/7/7/o5x x").abs_diff(4 * 60) < 10);
}
