use std::f64::consts::SQRT_2;

use super::{Distribution, LEAST_PAIRS, Z_95};

/// One side's results, each indexed by the half points won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: [u64; 3],
    pub pairs: [u64; 5],
}

impl Tally {
    pub fn played(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// As the opponent sees it.
    pub fn reversed(mut self) -> Tally {
        self.games.reverse();
        self.pairs.reverse();
        self
    }

    pub fn joined(mut self, other: Tally) -> Tally {
        let more = other.games.into_iter().chain(other.pairs);
        self.games.iter_mut().chain(&mut self.pairs).zip(more).for_each(|(count, more)| *count += more);
        self
    }

    /// From 0 to 1. It is that of the pairs, if only they have been counted.
    pub fn score(&self) -> f64 {
        match (self.played(), self.pair_count()) {
            (0, 0) => 0.5,
            (0, _) => self.distribution().mean(),
            (games, _) => self.points() / games as f64,
        }
    }

    pub fn pair_count(&self) -> u64 {
        self.pairs.iter().sum()
    }

    pub(super) fn distribution(&self) -> Distribution {
        Distribution::of(self.pairs.map(|count| count as f64))
    }

    /// The standard error of the score, if there are enough pairs to tell it, and they differ.
    fn error(&self) -> Option<f64> {
        let error = self.distribution().deviation() / (self.pair_count() as f64).sqrt();
        (self.pair_count() >= LEAST_PAIRS && error > 0.0).then_some(error)
    }

    /// `None` before the first game, and while one side has won every one.
    pub fn elo(&self) -> Option<f64> {
        elo_of(self.score()).filter(|_| *self != Tally::default())
    }

    /// Half the width of the 95 % interval; `None` while that is unknown or unbounded.
    pub fn elo_margin(&self) -> Option<f64> {
        let (score, error) = (self.score(), self.error()?);
        Some((elo_of(score + Z_95 * error)? - elo_of(score - Z_95 * error)?) / 2.0)
    }

    /// The likelihood of superiority. Until the pairs show their spread, it goes by wins and losses alone.
    pub fn los(&self) -> f64 {
        let [losses, _, wins] = self.games.map(|count| count as f64);
        let deviations = match self.error() {
            Some(error) => (self.score() - 0.5) / error,
            None => (wins - losses) / (wins + losses).max(1.0).sqrt(),
        };
        (1.0 + libm::erf(deviations / SQRT_2)) / 2.0
    }
}

fn elo_of(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}
