//! Fits a network's [`Calibration`] to games that it has played, by maximum likelihood.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::Learnable;
use super::data::{PlayedGame, Record, Source, read_pgn};
use super::regression::{LeastSquares, Observation, logistic_regression};
use crate::nnue::{Calibration, Evaluator, Network, SCORE_SCALE, Stage};
use crate::search::{Score, score};
use crate::simd::with_best_cpu;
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
    /// Of games that `network` has played.
    pub fn load<G: Learnable>(paths: &[PathBuf], network: &Network<G>) -> Result<Results> {
        let mut results = Results::default();
        for path in paths {
            let mut read = || match Source::open(path, G::KIND)? {
                Source::Data(mut records) => records.try_for_each(|record| {
                    results.add_game(&record?.game::<G>()?);
                    Ok(())
                }),
                Source::Pgn(games) => {
                    let unit = unit_in(path, network)?;
                    read_pgn::<G>(path, games, &unit, |game| {
                        results.add_game(&game);
                        Ok(())
                    })
                    .map(drop)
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

/// The network's score that a PGN file shows as +1.00, at each stage of a game.
///
/// That came from the calibration which the network had then, and which a fit since may have replaced. A search adds
/// nothing to the evaluation on average, though, so the line through the two gives the unit back.
fn unit_in<G: Learnable>(path: &Path, network: &Network<G>) -> Result<impl Fn(Stage) -> Score> {
    let (mut evaluator, mut line) = (Evaluator::new(Arc::new(network.clone()), 1), LeastSquares::new());
    let observe = |game: PlayedGame<G>| {
        for (position, mv, shown) in game.positions() {
            let evaluation = with_best_cpu!(|cpu| evaluator.evaluate_afresh(cpu, &position));
            if position.snapshot(mv).is_some()
                && evaluation.abs() <= SCORE_SCALE
                && !score::is_decisive(shown.into())
            {
                let pawns = f64::from(shown) / f64::from(SCORE_SCALE);
                line.add(&Calibration::win_features(evaluation, position.stage()), pawns.clamp(-8.0, 8.0));
            }
        }
        Ok(())
    };
    if let Source::Pgn(games) = Source::open(path, G::KIND)? {
        read_pgn(path, games, &|_| SCORE_SCALE, observe)?.inspect(|notice| say(notice));
    }
    let weights = line.fit();
    Ok(move |stage| {
        let pawns: f64 =
            Calibration::win_features(1, stage).iter().zip(weights).map(|(term, weight)| term * weight).sum();
        let [least, most] = Calibration::UNITS;
        ((1.0 / pawns.max(0.0)) as Score).clamp(least, most)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::game::conformance::random_game;
    use crate::game::{GameKind, Rules};
    use crate::nnue::Evaluable;
    use crate::record::pgn;
    use crate::simd::Portable;

    #[test]
    fn the_unit_of_the_scores_in_pgn_is_found_without_the_calibration_that_showed_them() {
        let (network, folder) = (Network::<Position>::built_in(), tempfile::tempdir().unwrap());
        let mut evaluator = Evaluator::new(Arc::new(network.clone()), 1);
        let shown_unit = |stage: Stage| 1.0 / (0.003 + 0.002 * stage.phase);
        let mut pgn = String::new();
        for game in (0..150).map(|seed| random_game::<Position>(seed, Rules::Standard, 100)) {
            let pawns = |position: &Position| {
                f64::from(evaluator.evaluate_afresh(Portable, position)) / shown_unit(position.stage())
            };
            let pawns = Vec::from_iter(game.earlier().iter().map(pawns));
            pgn +=
                &pgn::Record::of(&game, |index| Some(format!("{:+.2}/1", pawns[index]))).text(game.start());
        }
        let path = folder.path().join("games.pgn");
        std::fs::write(&path, pgn).unwrap();
        let unit = unit_in(&path, &network).unwrap();
        for stage in [0.7, 1.0].map(|phase| Stage { phase, standstill: 0.02 }) {
            assert!(
                (f64::from(unit(stage)) / shown_unit(stage) - 1.0).abs() < 0.03,
                "{stage:?}: {}",
                unit(stage)
            );
        }
    }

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
