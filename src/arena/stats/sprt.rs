//! The generalised sequential probability ratio test: each hypothesis stands for the distribution of pair scores
//! that has its Elo and makes the results likeliest.

use std::f64::consts::{LN_10, SQRT_2};

use super::{Distribution, PAIR_SCORES};

/// Stands in for a count of zero, since a hypothesis may need a score that has not been seen yet.
const UNSEEN: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum EloModel {
    /// Elo divided by the spread of the results, so that a test's length does not depend on the book
    Normalized,
    /// Elo as it is reported
    Logistic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Passed,
    Failed,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of passing at `elo0`.
    pub alpha: f64,
    /// The chance of failing at `elo1`.
    pub beta: f64,
    pub model: EloModel,
}

impl Sprt {
    /// The log-likelihood ratios at which the test fails and passes.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn llr(&self, pairs: [u64; 5]) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        let counts = pairs.map(|count| (count as f64).max(UNSEEN));
        let [null, alternative] =
            [self.elo0, self.elo1].map(|elo| self.model.likeliest(Distribution::of(counts), elo));
        (0..5).map(|score| counts[score] * (alternative.0[score] / null.0[score]).ln()).sum()
    }

    pub fn decision(&self, pairs: [u64; 5]) -> Option<Decision> {
        let (llr, [lower, upper]) = (self.llr(pairs), self.bounds());
        (llr >= upper).then_some(Decision::Passed).or((llr <= lower).then_some(Decision::Failed))
    }
}

impl EloModel {
    fn likeliest(self, observed: Distribution, elo: f64) -> Distribution {
        match self {
            EloModel::Logistic => {
                let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
                likeliest_with_zero_mean(observed, PAIR_SCORES.map(|score| score - mean))
            }
            EloModel::Normalized => likeliest_with_ratio(observed, elo * SQRT_2 * LN_10 / 800.0),
        }
    }
}

/// The constraint `(mean − ½) / deviation = ratio` is not linear, so it is made so around the last fit, and again.
fn likeliest_with_ratio(observed: Distribution, ratio: f64) -> Distribution {
    const MOST_ROUNDS: usize = 10;
    let mut fit = Distribution([0.2; 5]);
    for _ in 0..MOST_ROUNDS {
        let (mean, deviation) = (fit.mean(), fit.deviation());
        let excess = PAIR_SCORES.map(|score| {
            score - 0.5 - ratio * deviation * (1.0 + ((score - mean) / deviation).powi(2)) / 2.0
        });
        let last = std::mem::replace(&mut fit, likeliest_with_zero_mean(observed, excess));
        if last.0.iter().zip(fit.0).all(|(last, next)| (last - next).abs() < 1e-9) {
            break;
        }
    }
    fit
}

/// By Lagrange, each chance is `observed / (1 + λ × value)`, for the one λ at which the values average zero.
fn likeliest_with_zero_mean(observed: Distribution, values: [f64; 5]) -> Distribution {
    let tilted = |lambda: f64| {
        Distribution(std::array::from_fn(|score| observed.0[score] / (1.0 + lambda * values[score])))
    };
    let (mut low, mut high) =
        (-1.0 / values.into_iter().fold(1e-9, f64::max), -1.0 / values.into_iter().fold(-1e-9, f64::min));
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        *(if tilted(middle).expect(values) > 0.0 { &mut low } else { &mut high }) = middle;
    }
    tilted(low.midpoint(high))
}
