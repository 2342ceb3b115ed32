//! Fits a network's [`Calibration`] to games that it has played, by maximum likelihood.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::data::{PlayedGame, read_files};
use crate::nnue::{Calibration, Inputs};
use crate::search::score;

/// Positions are pooled by score and phase, so that fitting takes no longer with more of them.
const SCORE_STEP: i32 = 10;
const PHASE_STEPS: f64 = 20.0;

/// For each pool, how often the side to move went on to lose, draw and win.
#[derive(Default)]
pub struct Results(BTreeMap<(i32, u8), [f64; 3]>);

/// The positions whose predicted chance lies in one tenth of the range.
#[derive(Clone, Copy, Default)]
pub struct Tenth {
    pub positions: f64,
    /// Both are sums over the positions.
    pub predicted: f64,
    pub observed: f64,
}

impl Results {
    pub fn load<G: Inputs>(paths: &[PathBuf]) -> Result<Results> {
        let mut results = Results::default();
        read_files::<G>(paths, |game| results.add_game(&game))?;
        ensure!(!results.0.is_empty(), "there are no games to calibrate with");
        Ok(results)
    }

    fn add_game<G: Inputs>(&mut self, game: &PlayedGame<G>) {
        for (position, _, score) in
            game.positions().filter(|&(_, _, score)| !score::is_decisive(score.into()))
        {
            let half_points =
                game.winner.map_or(1, |winner| 2 * usize::from(winner == position.side_to_move()));
            self.add(score.into(), position.phase(), half_points, 1.0);
        }
    }

    fn add(&mut self, score: i32, phase: f64, half_points: usize, weight: f64) {
        let pool = ((score + SCORE_STEP / 2).div_euclid(SCORE_STEP), (phase * PHASE_STEPS).round() as u8);
        self.0.entry(pool).or_default()[half_points] += weight;
    }

    /// For each pool, the predicted chances and the counts.
    fn compared(&self, calibration: Calibration) -> impl Iterator<Item = ([f64; 3], [f64; 3])> {
        self.0.iter().map(move |(&(score, phase), &counts)| {
            let outlook = calibration.outlook(score * SCORE_STEP, f64::from(phase) / PHASE_STEPS);
            ([outlook.loss, outlook.draw, outlook.win], counts)
        })
    }

    fn surprise(&self, calibration: Calibration) -> f64 {
        let outcomes =
            self.compared(calibration).flat_map(|(chances, counts)| chances.into_iter().zip(counts));
        outcomes.map(|(chance, count)| -count * chance.max(1e-9).ln()).sum()
    }

    /// Moves one number at a time for as long as that helps, and then with smaller steps.
    pub fn fit(&self) -> Calibration {
        let mut best = (Calibration::UNFITTED, self.surprise(Calibration::UNFITTED));
        let mut step = 0.5;
        while step > 0.001 {
            let before = best.1;
            for (index, sign) in (0..best.0.0.len()).flat_map(|index| [(index, 1.0), (index, -1.0)]) {
                let mut trial = best.0;
                trial.0[index] =
                    (trial.0[index] + sign * step).clamp(-Calibration::LIMIT, Calibration::LIMIT);
                best = std::cmp::min_by(best, (trial, self.surprise(trial)), |one, other| {
                    one.1.total_cmp(&other.1)
                });
            }
            step /= if best.1 < before - 1e-3 { 1.0 } else { 2.0 };
        }
        best.0
    }

    /// How the predicted chance of the result with these half points compares with how often it came.
    pub fn tenths(&self, calibration: Calibration, half_points: usize) -> [Tenth; 10] {
        let mut tenths = [Tenth::default(); 10];
        for (chances, counts) in self.compared(calibration) {
            let (tenth, positions) =
                (&mut tenths[((chances[half_points] * 10.0) as usize).min(9)], counts.iter().sum::<f64>());
            tenth.positions += positions;
            tenth.predicted += positions * chances[half_points];
            tenth.observed += counts[half_points];
        }
        tenths
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::GameKind;

    #[test]
    fn the_fit_recovers_the_curve_behind_the_results() {
        let (truth, mut results) = (Calibration([-0.3, 0.2, -0.1, -0.9, 0.4, 0.0]), Results::default());
        for (score, phase) in (-10..=10).flat_map(|score| [0.1, 0.5, 0.9].map(|phase| (score * 100, phase))) {
            let outlook = truth.outlook(score, phase);
            for (half_points, chance) in [outlook.loss, outlook.draw, outlook.win].into_iter().enumerate() {
                results.add(score, phase, half_points, 1000.0 * chance);
            }
        }
        let fit = results.fit();
        assert!(fit.0.iter().zip(truth.0).all(|(found, real)| (found - real).abs() < 0.02), "{fit:?}");

        let even_chance = fit.curve(0.5)[0].round() as i32;
        assert_eq!(fit.centipawns(GameKind::Chess, even_chance, 0.5), 100);
        assert!((truth.outlook(even_chance, 0.5).win - 0.5).abs() < 0.01);
    }
}
