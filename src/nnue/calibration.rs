//! What a network's scores mean in won, drawn and lost games.

use super::SCORE_SCALE;
use crate::game::GameKind;

/// The chances of the side to move, which sum to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
}

impl Outlook {
    /// The points to expect, from 0 to 1.
    pub fn expectation(self) -> f64 {
        self.win + self.draw / 2.0
    }

    /// Wins, draws and losses in a thousand games.
    pub fn permille(self) -> [u32; 3] {
        let win = (1000.0 * self.win).round() as u32;
        let loss = ((1000.0 * self.loss).round() as u32).min(1000 - win);
        [win, 1000 - win - loss, loss]
    }
}

/// The chance of a win is `sigmoid((score − midpoint) / spread)`, and that of a loss is the opponent's of a win.
///
/// The first three numbers give the logarithm of `midpoint / SCORE_SCALE` as a quadratic in the game's phase,
/// and the others that of `spread / SCORE_SCALE`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration(pub [f32; 6]);

impl Calibration {
    /// No fit leaves this range, and within it all results are finite.
    pub const LIMIT: f32 = 12.0;
    /// For a network that has not been calibrated: about what training aims at, with few draws.
    pub const UNFITTED: Calibration = Calibration([-0.7, 0.0, 0.0, -0.1, 0.0, 0.0]);

    /// The midpoint and the spread, in score units.
    pub fn curve(&self, phase: f64) -> [f64; 2] {
        let centred = 2.0 * phase - 1.0;
        let value =
            |terms: &[f32]| terms.iter().rev().fold(0.0, |sum, &term| sum * centred + f64::from(term));
        [&self.0[..3], &self.0[3..]].map(|terms| f64::from(SCORE_SCALE) * value(terms).exp())
    }

    pub fn outlook(&self, score: i32, phase: f64) -> Outlook {
        let [midpoint, spread] = self.curve(phase);
        let [win, loss] =
            [score, -score].map(|score| 1.0 / (1.0 + ((midpoint - f64::from(score)) / spread).exp()));
        Outlook { win, draw: (1.0 - win - loss).max(0.0), loss }
    }

    /// The score on the scale where +100 is an even chance of winning, and so of about three quarters of the points.
    /// Ataxx has almost no draws, so its even chance is at 0; there +100 is a win in three games of four.
    pub fn centipawns(&self, game: GameKind, score: i32, phase: f64) -> i32 {
        const LARGEST: f64 = 19_000.0;
        let [midpoint, spread] = self.curve(phase);
        let unit = match game {
            // Fitted to games without draws, the midpoint would be zero.
            GameKind::Chess => midpoint.max(spread / 4.0),
            GameKind::Ataxx => midpoint + spread * 3f64.ln(),
        };
        (100.0 * f64::from(score) / unit).clamp(-LARGEST, LARGEST).round() as i32
    }
}
