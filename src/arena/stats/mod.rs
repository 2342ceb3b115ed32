//! Elo and the sequential test, from pairs of games.
//!
//! The two games of a pair share an opening, so they are not independent. The pair is therefore the unit,
//! with five possible scores (the pentanomial model).

mod ratings;
mod sprt;
mod tally;
#[cfg(test)]
mod tests;

pub use ratings::{Rating, ratings};
pub use sprt::{Decision, EloModel, Sprt};
pub use tally::Tally;

/// 95 % of a normal distribution lies within this many deviations.
const Z_95: f64 = 1.959_963_984_540_054;
/// Fewer say too little of their own spread to give an interval.
const LEAST_PAIRS: u64 = 10;
/// A pair's score, from 0 to 1, for each number of half points.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How likely each of [`PAIR_SCORES`] is.
#[derive(Clone, Copy)]
struct Distribution([f64; 5]);

impl Distribution {
    fn of(weights: [f64; 5]) -> Distribution {
        let total: f64 = weights.iter().sum();
        Distribution(weights.map(|weight| weight / total))
    }

    fn expect(&self, values: [f64; 5]) -> f64 {
        self.0.iter().zip(values).map(|(chance, value)| chance * value).sum()
    }

    fn mean(&self) -> f64 {
        self.expect(PAIR_SCORES)
    }

    fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.expect(PAIR_SCORES.map(|score| (score - mean).powi(2))).sqrt()
    }
}
