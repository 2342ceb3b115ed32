use super::Learnable;
use crate::nnue::{Network, Rows, SCORE_SCALE};
use crate::simd::{ACTIVATION_MAX, LANES};

/// The network of generation 0, which counts material and knows nothing else.
///
/// Its units come in pairs that hold `½ + x` and `½ − x`, whose squares differ by `2x`.
pub fn material_network<G: Learnable>() -> Network<G> {
    // Two steps of the quantised layer, so that nothing is rounded away.
    const STEP: f32 = 2.0 / ACTIVATION_MAX as f32;
    let output_weight = G::MATERIAL_UNIT as f32 / (SCORE_SCALE as f32 * STEP * LANES as f32);
    let rows = Rows::<G>::of_scheme(G::MATERIAL_SCHEME).expect("the game has the scheme that it names");
    let mut weights = vec![0.0; rows.count() * LANES];
    for (row, lanes) in weights.chunks_mut(LANES).enumerate() {
        for (lane, weight) in lanes.iter_mut().enumerate() {
            let sign = if lane % 2 == 0 { 1.0 } else { -1.0 };
            *weight = match row {
                _ if row < rows.inputs => sign * STEP * f32::from(G::material(row)),
                _ if row == rows.hidden_bias() => 0.5,
                _ if (0..G::BUCKETS).any(|bucket| row == rows.output(bucket, 0)) => sign * output_weight,
                _ => 0.0,
            };
        }
    }
    Network::quantise(rows, &weights)
}
