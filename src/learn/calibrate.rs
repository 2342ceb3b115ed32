//! Fits a network's [`Calibration`] to games that it has played, by maximum likelihood.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Learnable;
use super::data::{PlayedGame, Record, Source, read_pgn};
use super::regression::{Observation, logistic_regression};
use crate::nnue::{Calibration, Network, Stage};
use crate::search::score;
use crate::system::progress::say;

/// The positions of one game share its result, so a fit to fewer games would be mostly noise.
const LEAST_GAMES: usize = 1000;
/// Positions are pooled by score and stage, so that fitting takes no longer with more of them.
const SCORE_STEP: i32 = 5;
const STAGE_STEPS: f64 = 50.0;

#[derive(Default)]
pub struct Results {
    /// For each pool, how often the side to move went on to lose, draw and win.
    pools: BTreeMap<(i32, [u8; 2]), [f64; 3]>,
    /// The checksums of the games, until there are enough.
    games: HashSet<u32>,
}

/// The positions whose predicted chance lies in one tenth of the range.
#[derive(Clone, Copy, Default)]
pub struct Tenth {
    pub positions: f64,
    /// Both are sums over the positions.
    pub predicted: f64,
    pub observed: f64,
}

impl Results {
    /// Of games that `network` has played, with the calibration that it has now.
    pub fn load<G: Learnable>(paths: &[PathBuf], network: &Network<G>) -> Result<Results> {
        let mut results = Results::default();
        for path in paths {
            let mut read = || match Source::open(path, G::KIND)? {
                Source::Data(mut records) => records.try_for_each(|record| {
                    results.add_game(&record?.game::<G>()?);
                    Ok(())
                }),
                Source::Pgn(games) => {
                    let unit = |stage| network.calibration.unit(G::KIND, stage);
                    read_pgn::<G>(path, games, &unit, |game| {
                        results.add_game(&game);
                        Ok(())
                    })
                    .map(|notice| notice.iter().for_each(|notice| say(notice)))
                }
            };
            read().with_context(|| format!("cannot read {}", path.display()))?;
        }
        ensure!(!results.pools.is_empty(), "there are no finished games to calibrate with");
        Ok(results)
    }

    fn add_game<G: Learnable>(&mut self, game: &PlayedGame<G>) {
        for (position, _, score) in
            game.positions().filter(|&(_, _, score)| !score::is_decisive(score.into()))
        {
            let Some(half_points) = game.result.half_points(position.side_to_move()) else { return };
            self.add(score.into(), position.stage(), half_points, 1.0);
        }
        if self.games.len() < LEAST_GAMES {
            self.games.insert(Record::of(game, 0).checksum());
        }
    }

    fn add(&mut self, score: i32, stage: Stage, half_points: usize, weight: f64) {
        let pool = (
            (score + SCORE_STEP / 2).div_euclid(SCORE_STEP),
            [stage.phase, stage.standstill].map(|share| (share * STAGE_STEPS).round() as u8),
        );
        self.pools.entry(pool).or_default()[half_points] += weight;
    }

    fn pools(&self) -> impl Iterator<Item = (i32, Stage, [f64; 3])> {
        self.pools.iter().map(|(&(score, steps), &counts)| {
            let [phase, standstill] = steps.map(|steps| f64::from(steps) / STAGE_STEPS);
            (score * SCORE_STEP, Stage { phase, standstill }, counts)
        })
    }

    pub fn fit(&self) -> Result<Calibration> {
        let games = self.games.len();
        ensure!(
            games >= LEAST_GAMES,
            "it takes {LEAST_GAMES} different finished games, and there are {games}"
        );
        Ok(self.most_likely())
    }

    fn most_likely(&self) -> Calibration {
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
            let chances = calibration.wdl(score, stage).by_half_points();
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
            for (half_points, chance) in truth.wdl(score, stage).by_half_points().into_iter().enumerate() {
                results.add(score, stage, half_points, 10_000.0 * chance);
            }
        }
        let fit = results.most_likely();
        for (score, stage) in cases() {
            let (found, real) = (fit.wdl(score, stage), truth.wdl(score, stage));
            assert!(
                (found.win - real.win).abs() + (found.draw - real.draw).abs() < 0.01,
                "{found:?} for {real:?}"
            );
        }
        let even_chance = (0..).find(|&score| fit.wdl(score, stages[0]).win >= 0.5).unwrap();
        assert_eq!(fit.centipawns(GameKind::Chess, even_chance, stages[0]), 100);
    }
}
