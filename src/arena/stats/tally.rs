use std::f64::consts::SQRT_2;

use super::Distribution;

/// 95 % of a normal distribution lies within this many deviations.
const Z_95: f64 = 1.959_963_984_540_054;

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

    /// The mean score of a pair, and its standard error.
    fn estimate(&self) -> (f64, f64) {
        let observed = Distribution::of(self.pairs.map(|count| count as f64));
        (observed.mean(), observed.deviation() / (self.pairs.iter().sum::<u64>() as f64).sqrt())
    }

    /// `None` before the first pair, and while one side has won every game.
    pub fn elo(&self) -> Option<f64> {
        elo_of(self.estimate().0)
    }

    /// Half the width of the 95 % interval; `None` while that is unbounded.
    pub fn elo_margin(&self) -> Option<f64> {
        let (mean, error) = self.estimate();
        Some((elo_of(mean + Z_95 * error)? - elo_of(mean - Z_95 * error)?) / 2.0)
    }

    /// The likelihood of superiority.
    pub fn los(&self) -> f64 {
        let (mean, error) = self.estimate();
        Some((1.0 + libm::erf((mean - 0.5) / (SQRT_2 * error))) / 2.0)
            .filter(|los| los.is_finite())
            .unwrap_or(0.5)
    }
}

fn elo_of(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}
