//! Logistic regression.

use crate::nnue::logistic;

const ROUNDS: usize = 20;
/// Pulls the weights toward zero, so that they stay finite where the data is thin or one-sided.
const RIDGE: f64 = 1.0;

/// How often something did and did not happen, given these features.
pub struct Observation<const N: usize> {
    pub features: [f64; N],
    pub yes: f64,
    pub no: f64,
}

/// The weights under which the observations are likeliest, by Newton's method.
pub fn logistic_regression<const N: usize>(observations: &[Observation<N>]) -> [f64; N] {
    let mut weights = [0.0; N];
    for _ in 0..ROUNDS {
        let mut slope = weights.map(|weight| -RIDGE * weight);
        let mut curvature = ridge();
        for Observation { features, yes, no } in observations {
            let chance =
                logistic(weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum());
            add_scaled(&mut slope, features, yes - (yes + no) * chance);
            for (row, feature) in curvature.iter_mut().zip(features) {
                add_scaled(row, features, feature * (yes + no) * chance * (1.0 - chance));
            }
        }
        add_scaled(&mut weights, &solve(curvature, slope), 1.0);
    }
    weights
}

fn ridge<const N: usize>() -> [[f64; N]; N] {
    std::array::from_fn(|row| std::array::from_fn(|column| RIDGE * f64::from(row == column)))
}

fn add_scaled<const N: usize>(sum: &mut [f64; N], terms: &[f64; N], scale: f64) {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scale * term);
}

/// Gauss–Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve<const N: usize>(mut matrix: [[f64; N]; N], mut target: [f64; N]) -> [f64; N] {
    for pivot in 0..N {
        let pivot_row = matrix[pivot];
        for row in (0..N).filter(|&row| row != pivot) {
            let scale = -matrix[row][pivot] / pivot_row[pivot];
            add_scaled(&mut matrix[row], &pivot_row, scale);
            target[row] += scale * target[pivot];
        }
    }
    std::array::from_fn(|row| target[row] / matrix[row][row])
}
