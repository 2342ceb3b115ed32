//! Fits a network's [`Calibration`] to games that it has played, by maximum likelihood.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::data::{PlayedGame, read_files};
use super::regression::{Observation, logistic_regression};
use crate::nnue::{Calibration, Inputs, Stage};
use crate::search::score;

/// Positions are pooled by score and stage, so that fitting takes no longer with more of them.
const SCORE_STEP: i32 = 5;
const STAGE_STEPS: f64 = 50.0;

/// For each pool, how often the side to move went on to lose, draw and win.
#[derive(Default)]
pub struct Results(BTreeMap<(i32, [u8; 2]), [f64; 3]>);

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
            self.add(score.into(), position.stage(), half_points, 1.0);
        }
    }

    fn add(&mut self, score: i32, stage: Stage, half_points: usize, weight: f64) {
        let pool = (
            (score + SCORE_STEP / 2).div_euclid(SCORE_STEP),
            [stage.phase, stage.standstill].map(|share| (share * STAGE_STEPS).round() as u8),
        );
        self.0.entry(pool).or_default()[half_points] += weight;
    }

    fn pools(&self) -> impl Iterator<Item = (i32, Stage, [f64; 3])> {
        self.0.iter().map(|(&(score, steps), &counts)| {
            let [phase, standstill] = steps.map(|steps| f64::from(steps) / STAGE_STEPS);
            (score * SCORE_STEP, Stage { phase, standstill }, counts)
        })
    }

    pub fn fit(&self) -> Calibration {
        let draws = self.pools().map(|(score, stage, [losses, draws, wins])| Observation {
            features: Calibration::draw_features(score, stage),
            yes: draws,
            no: wins + losses,
        });
        let wins = self.pools().map(|(score, stage, [losses, _, wins])| Observation {
            features: Calibration::win_features(score, stage),
            yes: wins,
            no: losses,
        });
        let store = |weight: f64| (weight as f32).clamp(-Calibration::LIMIT, Calibration::LIMIT);
        Calibration {
            draw: logistic_regression(&Vec::from_iter(draws)).map(store),
            win: logistic_regression(&Vec::from_iter(wins)).map(store),
        }
    }

    /// How the predicted chance of the result with these half points compares with how often it came.
    pub fn tenths(&self, calibration: Calibration, half_points: usize) -> [Tenth; 10] {
        let mut tenths = [Tenth::default(); 10];
        for (score, stage, counts) in self.pools() {
            let chances = calibration.outlook(score, stage).by_half_points();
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
    fn the_fit_recovers_the_chances_behind_the_results() {
        let (mut truth, mut results) = (Calibration::UNFITTED, Results::default());
        (truth.draw[1], truth.draw[4], truth.draw[16], truth.win[1]) = (-0.5, 2.0, 1.5, -0.4);
        let stages = [0.2, 0.6, 1.0]
            .map(|phase| [0.0, 0.4, 1.0].map(|standstill| Stage { phase, standstill }))
            .concat();
        let cases = || (-20..=20).flat_map(|score| stages.iter().map(move |&stage| (score * 50, stage)));
        for (score, stage) in cases() {
            for (half_points, chance) in truth.outlook(score, stage).by_half_points().into_iter().enumerate()
            {
                results.add(score, stage, half_points, 10_000.0 * chance);
            }
        }
        let fit = results.fit();
        for (score, stage) in cases() {
            let (found, real) = (fit.outlook(score, stage), truth.outlook(score, stage));
            assert!(
                (found.win - real.win).abs() + (found.draw - real.draw).abs() < 0.01,
                "{found:?} for {real:?}"
            );
        }
        let even_chance = (0..).find(|&score| fit.outlook(score, stages[0]).win >= 0.5).unwrap();
        assert_eq!(fit.centipawns(GameKind::Chess, even_chance, stages[0]), 100);
    }
}
