//! The network of generation 0.

use crate::engine::ataxx::features::overview::{LEAD, MOST_LEAD};
use crate::engine::ataxx::features::surroundings::Parts;
use crate::engine::ataxx::network::layers::{AtaxxLayers, shapes};
use crate::engine::ataxx::network::{EXTENDING, LANDING, LEAVING};
use crate::learn::material;
use crate::nnue::{Layer, Shape};
use crate::search::Score;
use crate::simd::LANES;

const STONE: Score = 60;

pub fn layers() -> AtaxxLayers<Layer> {
    let shapes = shapes();
    let lead = |feature: usize| {
        feature
            .checked_sub(LEAD)
            .filter(|&place| place <= 2 * MOST_LEAD)
            .map_or(0.0, |place| place as f32 - MOST_LEAD as f32)
    };
    AtaxxLayers {
        surroundings: shapes.surroundings.quantise(LANES, channel),
        overview: shapes
            .overview
            .quantise(LANES, |feature, lane| material::hidden_weight(lead(feature), lane)),
        hidden_biases: shapes.hidden_biases.quantise(LANES, |_, _| material::BIAS),
        output: shapes.output.quantise(LANES, |_, lane| material::output_weight(STONE, lane)),
        policy: shapes.policy.quantise(LANES, policy),
        ..shapes.each().into_iter().map(Shape::zeros).collect()
    }
}

/// The channels count, in eighths, what a move to an empty square would turn, and what a stone would lay bare by leaving.
fn channel(feature: usize, lane: usize) -> f32 {
    let Parts { occupant, counts, .. } = Parts::of(feature);
    match (occupant, lane) {
        (0, 0 | 1) => (counts % 8) as f32 / 8.0,
        (2, 2) => (counts / 8) as f32 / 8.0,
        (0, 3) => 1.0,
        _ => 0.0,
    }
}

/// The search tries only the moves that the policy likes, so that counts material too: 1½ for each stone that is
/// turned, which takes two channels, 1 for the one that is added, and −½ for each that is laid bare.
fn policy(head: usize, channel: usize) -> f32 {
    match (head, channel) {
        (EXTENDING | LANDING, 0 | 1) => 6.0,
        (LEAVING, 2) => -4.0,
        (EXTENDING, 3) => 1.0,
        _ => 0.0,
    }
}
