//! Self-play that also tunes the search parameters, by SPSA.
//!
//! In each game one side has every parameter moved a little at random, and the other has each moved the opposite
//! way. All of them then take a small step toward the side that did better than the opening promised.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::{fs, io};

use anyhow::{Context, Result};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::Learnable;
use super::data::PlayedGame;
use super::datagen::{Player, TABLE_MEGABYTES, move_limits, opening, play_out};
use super::samples::sigmoid;
use crate::nnue::{Network, SCORE_SCALE};
use crate::random::Random;
use crate::search::Searcher;
use crate::search::parameters::Parameter;
use crate::storage::write_atomically;

const VERSION: u32 = 1;
/// How far a parameter is moved for a game, as a share of its range.
const TRIAL: f64 = 1.0 / 6.0;
/// The share of a trial that a whole point moves it by: at first, and at the least.
const FIRST_RATE: f64 = 0.04;
const LEAST_RATE: f64 = 0.006;
const GAMES_TO_HALVE_THE_RATE: f64 = 2000.0;
const GAMES_BETWEEN_SAVES: u64 = 20;

#[derive(Serialize, Deserialize)]
struct State {
    version: u32,
    games: u64,
    values: BTreeMap<String, f64>,
}

pub struct Tuner<'a, G: Learnable> {
    path: &'a Path,
    state: State,
    searchers: [Searcher<G>; 2],
    nodes: u64,
    /// The nodes that each side has saved. They carry over, so a search that overshoots gains nothing by it.
    savings: [i64; 2],
}

impl<'a, G: Learnable> Tuner<'a, G> {
    /// Goes on from the file at `path`, if there is one.
    pub fn open(path: &'a Path, network: &Arc<Network<G>>, nodes: u64) -> Result<Self> {
        let read = || match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok(State { version: VERSION, games: 0, values: BTreeMap::new() })
            }
            bytes => {
                let state: State = serde_json::from_slice(&bytes?)?;
                anyhow::ensure!(state.version == VERSION, "its version is {}", state.version);
                Ok(state)
            }
        };
        let state = read().with_context(|| format!("cannot read {}", path.display()))?;
        let searcher = || Searcher::new(network.clone(), TABLE_MEGABYTES);
        Ok(Tuner { path, state, searchers: [searcher()?, searcher()?], nodes, savings: [0; 2] })
    }

    fn value(&mut self, parameter: &Parameter) -> &mut f64 {
        self.state.values.entry(parameter.name.to_owned()).or_insert(parameter.default.into())
    }

    fn learn(&mut self, game: &PlayedGame<G>, trials: &[f64]) -> Result<()> {
        let first_mover = game.start.side_to_move();
        let result = game.winner.map_or(0.5, |winner| f32::from(winner == first_mover));
        let promised =
            game.moves.first().map_or(result, |&(_, score)| sigmoid(f32::from(score) / SCORE_SCALE as f32));
        let rate = (FIRST_RATE / (1.0 + self.state.games as f64 / GAMES_TO_HALVE_THE_RATE)).max(LEAST_RATE);
        for (parameter, trial) in G::PARAMETERS.iter().zip(trials) {
            let value = self.value(parameter);
            *value = within_range(parameter, *value + rate * trial * f64::from(result - promised));
        }
        self.state.games += 1;
        if self.state.games.is_multiple_of(GAMES_BETWEEN_SAVES) {
            write_atomically(self.path, &serde_json::to_vec_pretty(&self.state)?)
                .with_context(|| format!("cannot write {}", self.path.display()))?;
        }
        Ok(())
    }
}

impl<G: Learnable> Player<G> for Tuner<'_, G> {
    fn play(&mut self, random: &mut Random) -> Result<PlayedGame<G>> {
        let (mut trials, mut values) = (Vec::new(), Vec::new());
        for parameter in G::PARAMETERS {
            let size = TRIAL * f64::from(parameter.range.end() - parameter.range.start());
            let (trial, dither) = (if random.random() { size } else { -size }, random.random::<f64>());
            let value = *self.value(parameter);
            values.push(
                [trial, -trial].map(|trial| (within_range(parameter, value + trial) + dither).floor() as i32),
            );
            trials.push(trial);
        }
        let start = opening(&mut self.searchers[0], random);
        self.searchers.iter_mut().for_each(Searcher::clear);
        self.savings = [0; 2];
        let game = play_out(start, random, |game| {
            let side = game.moves().len() % 2;
            for (parameter, values) in G::PARAMETERS.iter().zip(&values) {
                parameter.value.store(values[side], Relaxed);
            }
            let allowed = self.nodes.saturating_add_signed(self.savings[side] / 4).max(1);
            let report = self.searchers[side].search_quietly(game, &move_limits(allowed));
            self.savings[side] += self.nodes as i64 * 3 / 2 - report.nodes as i64;
            report
        });
        self.learn(&game, &trials).map(|()| game)
    }
}

fn within_range(parameter: &Parameter, value: f64) -> f64 {
    value.clamp((*parameter.range.start()).into(), (*parameter.range.end()).into())
}
