use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checkpoint::Checkpoint;
use super::data::{DataFile, PlayedGame, read_games};
use super::gradient::{CHOICE_WEIGHT, Errors, Floats, Tile, errors_of};
use super::samples::{Sample, Samples, sigmoid, targets};
use super::train::{Recipe, train_epoch};
use super::*;
use crate::engine::ataxx::guide::Guide;
use crate::game::conformance::{for_both_games, for_random_games, random_game};
use crate::game::{Game, Rules, Side, Variant};
use crate::nnue::{Accumulators, Inputs, Network, PREFERENCE_UNIT, Rows, SCORE_SCALE};
use crate::progress::Progress;
use crate::search::Searcher;
use crate::simd::{LANES, Portable};

for_both_games!(
    the_trainer_sees_the_inputs_that_the_engine_does,
    a_file_cut_anywhere_keeps_its_whole_games_and_takes_more,
    a_damaged_game_is_reported_and_the_file_left_alone,
    the_gradient_is_the_slope_of_the_error,
    training_learns,
    the_integers_say_what_the_real_numbers_do,
    a_resumed_run_ends_as_an_unbroken_one_does,
    a_wider_model_starts_as_the_network_that_it_adopts,
    targets_lean_toward_what_came_later,
);

const RECIPE: Recipe = Recipe {
    width: 64,
    epochs: 2,
    batch: 128,
    rate: 0.002,
    weight_decay: 0.01,
    result_weight: 0.0,
    hindsight: 0.0,
    seed: 1,
};

/// A random game, scored by material.
fn scored_game<G: Learnable>(seed: u64, plies: usize) -> PlayedGame<G> {
    let (game, mut judge) = (
        random_game::<G>(seed, Rules::Standard, plies),
        Searcher::new(Arc::new(material_network()), 1).unwrap(),
    );
    let moves =
        game.earlier().iter().zip(game.moves()).map(|(position, &mv)| (mv, judge.evaluate(position) as i16));
    PlayedGame {
        start: *game.start(),
        moves: moves.collect(),
        winner: Side::BOTH.get(seed as usize % 3).copied(),
    }
}

fn write_games<G: Learnable>(folder: &Path, games: &[PlayedGame<G>]) -> PathBuf {
    let path = folder.join("games.dat");
    let mut file = DataFile::open::<G>(&path).unwrap();
    games.iter().for_each(|game| file.append(game).unwrap());
    path
}

fn games_in<G: Learnable>(path: &Path) -> Vec<PlayedGame<G>> {
    let mut games = Vec::new();
    read_games(fs::File::open(path).unwrap(), |game| games.push(game)).unwrap();
    games
}

fn samples<G: Learnable>(games: u64) -> Samples<G> {
    let folder = tempfile::tempdir().unwrap();
    let games: Vec<_> = (0..games).map(|seed| scored_game::<G>(seed, 80)).collect();
    Samples::load(&[write_games(folder.path(), &games)], &RECIPE).unwrap()
}

fn the_trainer_sees_the_inputs_that_the_engine_does<G: Learnable>() {
    for_random_games::<G>(20, |game| {
        let schemes = (1..=Rows::<G>::NEWEST.scheme).cycle();
        for ((position, &mv), scheme) in game.earlier().iter().zip(game.moves()).zip(schemes) {
            let Some(snapshot) = position.snapshot(mv) else { continue };
            let (mut views, mover) = ([InputList::new(), InputList::new()], position.side_to_move());
            assert_eq!(G::unpack(Portable, scheme, &snapshot, 0, &mut views), position.bucket());
            let relations = position.relations(Portable, scheme, <[InputList; 2]>::default());
            for (unpacked, side) in views.iter().zip([mover, !mover]).take(G::VIEWS) {
                let mut active = InputList::new();
                position.active_inputs(Portable, scheme, side, &mut active);
                active.extend(relations[side.index()].clone());
                assert_eq!(*unpacked, active);
            }
        }
    });
}

fn a_file_cut_anywhere_keeps_its_whole_games_and_takes_more<G: Learnable>() {
    let folder = tempfile::tempdir().unwrap();
    let [first, cut, later] = [0, 1, 2].map(|seed| scored_game::<G>(seed, 10));
    let first_length = fs::read(write_games(folder.path(), std::slice::from_ref(&first))).unwrap().len();
    let path = write_games(folder.path(), &[cut]);
    let bytes = fs::read(&path).unwrap();
    for length in first_length..bytes.len() {
        fs::write(&path, &bytes[..length]).unwrap();
        write_games(folder.path(), std::slice::from_ref(&later));
        assert_eq!(games_in(&path), [first.clone(), later.clone()]);
    }
}

fn a_damaged_game_is_reported_and_the_file_left_alone<G: Learnable>() {
    let folder = tempfile::tempdir().unwrap();
    let path = write_games(folder.path(), &[scored_game::<G>(0, 10), scored_game(1, 10)]);
    let bytes = fs::read(&path).unwrap();
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 0x40;
        fs::write(&path, &damaged).unwrap();
        assert!(DataFile::open::<G>(&path).is_err(), "byte {place}");
        assert_eq!(fs::read(&path).unwrap(), damaged);
    }
}

fn the_gradient_is_the_slope_of_the_error<G: Learnable>() {
    let samples = samples::<G>(3).training;
    for rows in (1..).map_while(Rows::<G>::of_scheme) {
        let mut weights = Vec::new();
        Checkpoint::new(rows, RECIPE).model.fold_into(&mut weights);
        let mut gradient = vec![Tile::ZERO; weights.len()];
        errors_of(rows, &weights, &samples, 0, Some(&mut gradient));

        // Each layer alone, or the steepest would hide a fault in the others.
        let heads = if rows.is_pooled() { rows.head(0) } else { rows.count() };
        let ends = [0, rows.summed_inputs().start, rows.inputs, rows.outputs().end, heads, rows.count()];
        for layer in ends.windows(2).filter(|ends| ends[0] < ends[1]) {
            let tiles = layer[0] * RECIPE.width / LANES..layer[1] * RECIPE.width / LANES;
            // A small step along the gradient changes the error by the step times the gradient's squared length.
            let length = gradient[tiles.clone()]
                .iter()
                .flat_map(|tile| tile.0)
                .map(|slope| slope * slope)
                .sum::<f32>()
                .sqrt();
            let error_at = |distance: f32| {
                let mut moved = weights.clone();
                tiles.clone().for_each(|tile| moved[tile].add_scaled(&gradient[tile], distance / length));
                let Errors { result, choice } = errors_of(rows, &moved, &samples, 0, None);
                result + choice
            };
            let ratio = (error_at(0.002) - error_at(-0.002)) / (0.004 * f64::from(length));
            assert!((ratio - 1.0).abs() < 0.02, "scheme {}, rows {layer:?}: {ratio}", rows.scheme);
        }
    }
}

fn training_learns<G: Learnable>() {
    let (samples, mut checkpoint, mut weights) =
        (samples::<G>(120), Checkpoint::<G>::new(Rows::NEWEST, RECIPE), Vec::new());
    checkpoint.model.fold_into(&mut weights);
    let untrained = errors_of(Rows::NEWEST, &weights, &samples.validation, 0, None).result
        / samples.validation.len() as f64;
    let trained =
        train_epoch(&mut checkpoint, &samples, 2, &Progress::new(0, "positions")).unwrap().validation;
    assert!(trained < untrained / 3.0, "{untrained} to {trained}");
}

/// Random games reach boards that no search would, where the sums are largest. Now and then one is too
/// large for a byte.
fn the_integers_say_what_the_real_numbers_do<G: Learnable>() {
    let network = Network::<G>::built_in();
    let weights: Vec<_> = network.real_weights().as_chunks().0.iter().map(|&lanes| Floats(lanes)).collect();
    let (rows, mut engine) = (network.rows, Searcher::new(Arc::new(network), 1).unwrap());
    let mut errors = Vec::new();
    for seed in 0..20 {
        let game = random_game::<G>(seed, Rules::Standard, 200);
        for (position, &mv) in game.earlier().iter().zip(game.moves()) {
            let Some(snapshot) = position.snapshot(mv) else { continue };
            let target = sigmoid(engine.evaluate(position) as f32 / SCORE_SCALE as f32);
            errors.push(errors_of(rows, &weights, &[Sample { snapshot, target }], 0, None).result.sqrt());
        }
    }
    errors.sort_by(f64::total_cmp);
    let [usual, rare, worst] = [50, 99, 100].map(|percent| errors[(errors.len() - 1) * percent / 100]);
    assert!(usual < 0.002 && rare < 0.01 && worst < 0.1, "{usual}, {rare}, {worst}");
}

#[test]
fn the_search_and_the_trainer_give_an_ataxx_move_the_same_chance() {
    let network = Arc::new(Network::<crate::ataxx::Position>::built_in());
    let weights: Vec<_> = network.real_weights().as_chunks().0.iter().map(|&lanes| Floats(lanes)).collect();
    let (game, mut accumulators) =
        (random_game(7, Rules::Standard, 80), Accumulators::new(network.clone(), 1));
    for (position, &mv) in game.earlier().iter().zip(game.moves()) {
        accumulators.set(0, position);
        let guide = Guide(accumulators.preferences(Portable, 0).unwrap());
        let odds = |mv| (f64::from(guide.rate(mv)) / f64::from(PREFERENCE_UNIT)).exp();
        let surprise = (position.legal_moves().into_iter().map(odds).sum::<f64>() / odds(mv)).ln();
        let sample = Sample { snapshot: position.snapshot(mv).unwrap(), target: 0.5 };
        let trained = errors_of(network.rows, &weights, &[sample], 0, None).choice / f64::from(CHOICE_WEIGHT);
        assert!((trained - surprise).abs() < 0.1, "{} {mv}: {trained} and {surprise}", position.fen());
    }
}

#[test]
fn every_input_has_factors_of_its_own_scheme_and_each_factor_is_used() {
    fn check<G: Learnable>() {
        let rows = Rows::<G>::NEWEST;
        let used: BTreeSet<_> = (0..rows.inputs).flat_map(|input| G::factors(rows.scheme, input)).collect();
        assert!(used.into_iter().eq(0..G::FACTORS[usize::from(rows.scheme) - 1]));
    }
    check::<crate::chess::Position>();
    check::<crate::ataxx::Position>();
}

fn a_resumed_run_ends_as_an_unbroken_one_does<G: Learnable>() {
    let (samples, progress, folder) =
        (samples::<G>(6), Progress::new(0, "positions"), tempfile::tempdir().unwrap());
    let (mut unbroken, path) = (Checkpoint::<G>::new(Rows::NEWEST, RECIPE), folder.path().join("checkpoint"));
    let losses = train_epoch(&mut unbroken, &samples, 2, &progress).unwrap();
    unbroken.losses.push(losses);
    unbroken.save(&path).unwrap();
    let mut resumed = Checkpoint::<G>::load(&path).unwrap();
    assert_eq!(
        train_epoch(&mut resumed, &samples, 2, &progress).unwrap(),
        train_epoch(&mut unbroken, &samples, 2, &progress).unwrap()
    );
    assert!(resumed.model.parameters == unbroken.model.parameters);
}

fn a_wider_model_starts_as_the_network_that_it_adopts<G: Learnable>() {
    let network = Network::<G>::built_in();
    let mut model =
        Checkpoint::<G>::new(network.rows, Recipe { width: network.width() + 32, ..RECIPE }).model;
    model.adopt(&network);
    let [mut narrow, mut wide] =
        [network, model.export()].map(|network| Searcher::new(Arc::new(network), 1).unwrap());
    for position in random_game::<G>(5, Rules::Standard, 80).earlier() {
        assert_eq!(wide.evaluate(position), narrow.evaluate(position));
    }
}

#[test]
fn an_upgraded_network_scores_as_before_and_its_mixing_layer_learns() {
    type Chess = crate::chess::Position;
    let (network, mut checkpoint) = (material_network::<Chess>(), Checkpoint::new(Rows::NEWEST, RECIPE));
    checkpoint.model.adopt(&network);
    let upgraded = checkpoint.model.export();
    let [mut old, mut new] =
        [network, upgraded.clone()].map(|network| Searcher::new(Arc::new(network), 1).unwrap());
    for position in random_game::<Chess>(5, Rules::Standard, 80).earlier() {
        assert_eq!(new.evaluate(position), old.evaluate(position));
    }
    let mut samples = samples::<Chess>(6);
    samples.training.iter_mut().for_each(|sample| sample.target = 0.5);
    train_epoch(&mut checkpoint, &samples, 1, &Progress::new(0, "positions")).unwrap();
    let outputs = upgraded.rows.mixer_output(Chess::BUCKETS - 1) * RECIPE.width / LANES;
    assert!(checkpoint.model.parameters[outputs] != Tile::ZERO);
}

fn targets_lean_toward_what_came_later<G: Learnable>() {
    let mut game = PlayedGame { winner: Some(Side::First), ..scored_game::<G>(0, 3) };
    game.moves.iter_mut().for_each(|(_, score)| *score = 0);
    assert_eq!(targets(&game, &RECIPE), [0.5; 3]);
    assert_eq!(targets(&game, &Recipe { hindsight: 0.5, ..RECIPE }), [0.5625, 0.375, 0.75]);
    assert_eq!(targets(&game, &Recipe { result_weight: 0.5, ..RECIPE }), [0.75, 0.25, 0.75]);
}

#[test]
fn generation_zero_counts_material_and_nothing_else() {
    fn units<G: Learnable>(fen: &str) -> f32 {
        let mut searcher = Searcher::new(Arc::new(material_network::<G>()), 1).unwrap();
        (searcher.evaluate(&G::from_fen(fen, Variant::STANDARD).unwrap()) as f32 / G::MATERIAL_UNIT as f32)
            .round()
    }
    assert_eq!(units::<crate::chess::Position>(crate::chess::Position::START_FEN), 0.0);
    assert_eq!(units::<crate::chess::Position>("3qk3/8/8/8/8/8/P7/RN2K1B1 b"), -3.0);
    assert_eq!(units::<crate::ataxx::Position>("x5x/7/2-4/3xx2/7/7/o5x x"), 4.0);
}
