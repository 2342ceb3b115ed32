//! What the network should say of the positions of a game.

use super::{Recipe, Sample, Trainable};
use crate::game::Game;
use crate::learn::data::PlayedGame;
use crate::nnue::SCORE_SCALE;

pub fn samples_of<G: Trainable>(
    game: &PlayedGame<G>,
    recipe: &Recipe,
) -> impl Iterator<Item = Sample<G::Snapshot>> {
    let positions = game.positions().zip(targets(game, recipe));
    positions
        .filter_map(|((position, mv, _), target)| Some(Sample { snapshot: position.snapshot(mv)?, target }))
}

/// The target of each position: its score, drawn toward the scores that followed (TD(λ)) and toward the result.
///
/// Later scores know more than a short search does, and are far less noisy than the result. In an unfinished game the
/// last score stands in for the result.
pub(super) fn targets<G: Game>(game: &PlayedGame<G>, recipe: &Recipe) -> Vec<f32> {
    let blend = |from: f32, to: f32, weight: f32| from + weight * (to - from);
    let Some(&(_, last_score)) = game.moves.last() else { return Vec::new() };
    let first_mover = game.start.side_to_move();
    let mover_at_the_end = if game.moves.len().is_multiple_of(2) { first_mover } else { !first_mover };
    let half_points = game.result.half_points(mover_at_the_end);
    let mut result =
        half_points.map_or(1.0 - expected_result(last_score), |half_points| half_points as f32 / 2.0);
    let (mut expected, mut targets) = (result, vec![0.0; game.moves.len()]);
    for (target, &(_, score)) in targets.iter_mut().zip(&game.moves).rev() {
        result = 1.0 - result;
        expected = blend(expected_result(score), 1.0 - expected, recipe.td_lambda);
        *target = blend(expected, result, recipe.result_weight);
    }
    targets
}

/// The share of a point that a stored score promises.
pub fn expected_result(score: i16) -> f32 {
    sigmoid(f32::from(score) / SCORE_SCALE as f32)
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
