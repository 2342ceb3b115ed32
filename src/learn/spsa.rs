//! Tuning by SPSA. For each game, one side has every parameter moved a little at random, and the other has each
//! moved the opposite way. All of them then take a small step toward the side that did better.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::random::Random;
use crate::search::parameters::Parameter;
use crate::system::{read_json, write_file};

const VERSION: u32 = 1;
/// How far a parameter is moved for a game, as a share of its range.
const TRIAL: f64 = 1.0 / 6.0;
/// The share of a trial that a whole point moves it by: at first, and at the least.
const FIRST_RATE: f64 = 0.04;
const LEAST_RATE: f64 = 0.006;
const GAMES_TO_HALVE_THE_RATE: f64 = 2000.0;

/// The names in stored files that have changed since, each with today's.
const RENAMED: &[(&str, &str)] = &[
    ("reverse_futility_doubt", "reverse_futility_correction"),
    ("shallow_cut_margin", "tt_probcut_margin"),
    ("noisy_exchange_margin", "see_margin"),
    ("comeback_margin", "low_depth_singular_margin"),
    ("reduction_known_capture", "reduction_tt_capture"),
    ("reduction_refuted", "reduction_cutoff_count"),
    ("reduction_known_deep", "reduction_tt_deep"),
    ("reduction_doubt", "reduction_correction"),
    ("reduction_merit", "reduction_history"),
    ("merit_bonus", "history_bonus"),
    ("merit_bonus_limit", "history_bonus_limit"),
    ("merit_blame", "history_malus"),
    ("merit_unanswered", "history_fail_low"),
    ("merit_upset", "history_upset"),
    ("merit_recalled", "history_tt_cutoff"),
    ("merit_gain", "history_gain"),
    ("exchange_worth", "see_worth"),
    ("order_merit", "order_history"),
    ("table_depth", "tt_depth"),
    ("shortfall_base", "policy_pruning_base"),
    ("shortfall_margin", "policy_pruning_margin"),
    ("shortfall_pv", "policy_pruning_pv"),
    ("futility_shortfall", "futility_policy"),
    ("reduction_shortfall", "reduction_policy"),
];
/// The names in stored files that a game has done away with. The other game may still have them.
const DROPPED: &[&str] = &[
    "capture_futility_base",
    "capture_futility_margin",
    "correction_moves",
    "correction_pawns",
    "evaluate_first_depth",
    "futility_base",
    "futility_margin",
    "hindsight_margin",
    "late_move_base",
    "late_move_growth",
    "merit_pruning_margin",
    "quiet_exchange_margin",
    "reverse_futility_lead",
];

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    games: u64,
    values: BTreeMap<String, f64>,
}

pub struct Spsa<'a> {
    parameters: &'a [Parameter],
    values: Vec<f64>,
    pub games: u64,
}

/// What one game tries out.
pub struct Trial {
    /// For each parameter, how far it is moved for the first side.
    shifts: Vec<f64>,
    /// For each parameter, its value for each side.
    pub settings: Vec<[i32; 2]>,
}

impl<'a> Spsa<'a> {
    /// Goes on from the file at `path` if there is one, and else starts from the defaults.
    pub fn open(parameters: &'a [Parameter], path: &Path) -> Result<Self> {
        let values = parameters.iter().map(|parameter| parameter.default.into()).collect();
        let mut spsa = Spsa { parameters, values, games: 0 };
        let mut restore = || read_json(path, VERSION)?.map_or(Ok(()), |stored| spsa.restore(stored));
        restore().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(spsa)
    }

    fn restore(&mut self, stored: Stored) -> Result<()> {
        for (name, value) in stored.values {
            let name = current_name(&name);
            match self.parameters.iter().position(|known| known.name.eq_ignore_ascii_case(name)) {
                Some(index) => self.values[index] = within_range(&self.parameters[index], value),
                None if DROPPED.iter().any(|dropped| dropped.eq_ignore_ascii_case(name)) => {}
                None => bail!("this game has no parameter {name:?}"),
            }
        }
        self.games = stored.games;
        Ok(())
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let names = self.parameters.iter().map(|parameter| parameter.name.to_owned());
        let stored =
            Stored { version: VERSION, games: self.games, values: names.zip(self.values.clone()).collect() };
        write_file(path, &serde_json::to_vec_pretty(&stored)?)
    }

    pub fn trial(&self, random: &mut Random) -> Trial {
        let try_out = |(parameter, value): (&Parameter, &f64)| {
            let size = TRIAL * f64::from(parameter.range.end() - parameter.range.start());
            let shift = if random.random() { size } else { -size };
            // Rounding at random lets a value between two integers have its effect.
            let dither = random.random::<f64>();
            (
                shift,
                [shift, -shift].map(|shift| (within_range(parameter, value + shift) + dither).floor() as i32),
            )
        };
        let (shifts, settings) = self.parameters.iter().zip(&self.values).map(try_out).unzip();
        Trial { shifts, settings }
    }

    /// `surplus` is how much of a point the first side scored beyond what it could expect.
    pub fn learn(&mut self, trial: &Trial, surplus: f64) {
        let rate = (FIRST_RATE / (1.0 + self.games as f64 / GAMES_TO_HALVE_THE_RATE)).max(LEAST_RATE);
        for ((parameter, value), shift) in self.parameters.iter().zip(&mut self.values).zip(&trial.shifts) {
            *value = within_range(parameter, *value + rate * shift * surplus);
        }
        self.games = self.games.saturating_add(1);
    }
}

fn current_name(stored: &str) -> &str {
    RENAMED.iter().find(|(old, _)| old.eq_ignore_ascii_case(stored)).map_or(stored, |&(_, new)| new)
}

fn within_range(parameter: &Parameter, value: f64) -> f64 {
    value.clamp((*parameter.range.start()).into(), (*parameter.range.end()).into())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::engine::{ataxx, chess};
    use crate::random::random_stream;

    fn parameters() -> [Parameter; 2] {
        ["margin", "depth"].map(|name| Parameter { name, default: 50, range: 0..=100, value: 50.into() })
    }

    #[test]
    fn noisy_games_lead_to_the_best_values_and_a_saved_run_goes_on_from_them() {
        let (parameters, folder, mut random) =
            (parameters(), tempfile::tempdir().unwrap(), random_stream(1, 1));
        let (path, best) = (folder.path().join("values.json"), [20, 70]);
        let mut spsa = Spsa::open(&parameters, &path).unwrap();
        for _ in 0..5000 {
            let trial = spsa.trial(&mut random);
            let flaw = |side: usize| {
                (0..2).map(|index| (trial.settings[index][side] - best[index]).pow(2)).sum::<i32>()
            };
            let has_won = random.random_bool(0.5 + f64::from(flaw(1) - flaw(0)) / 30_000.0);
            spsa.learn(&trial, f64::from(has_won) - 0.5);
        }
        spsa.save(&path).unwrap();
        let Spsa { values, games, .. } = Spsa::open(&parameters, &path).unwrap();
        assert!(
            (values[0] - 20.0).abs() < 8.0 && (values[1] - 70.0).abs() < 8.0 && games == 5000,
            "{values:?}"
        );
    }

    /// A parameter that is renamed or dropped must still be read.
    #[test]
    fn the_files_of_earlier_releases_are_read() {
        let (chess, ataxx) = (&chess::parameters::ALL[..], &ataxx::parameters::ALL[..]);
        // With each, how many of its parameters the game has dropped since.
        for (sample, parameters, dropped) in [
            ("v1/chess-tuned", chess, 8),
            ("v1/ataxx-tuned", ataxx, 1),
            ("v1/chess-all-tuned", chess, 12),
            ("v1/ataxx-all-tuned", ataxx, 1),
            ("v2/chess-tuned", chess, 0),
            ("v2/ataxx-tuned", ataxx, 0),
        ] {
            let path = format!("{}/tests/samples/{sample}.json", env!("CARGO_MANIFEST_DIR"));
            let stored: Stored = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            let spsa = Spsa::open(parameters, path.as_ref()).unwrap();
            let read = BTreeMap::from_iter(parameters.iter().map(|known| known.name).zip(spsa.values));
            let lost =
                stored.values.iter().filter(|&(name, value)| read.get(current_name(name)) != Some(value));
            assert_eq!((spsa.games, lost.count()), (stored.games, dropped), "{sample}");
        }
    }

    #[test]
    fn a_file_from_an_editor_is_read_and_one_of_another_game_is_refused() {
        let (parameters, folder) = (parameters(), tempfile::tempdir().unwrap());
        let open = |values: &str| {
            let path = folder.path().join("values.json");
            fs::write(
                &path,
                format!("\u{feff}{{\"version\": 1,\r\n\"games\": 3, \"values\": {{{values}}}}}\r\n"),
            )
            .unwrap();
            Spsa::open(&parameters, &path)
                .map(|spsa| spsa.values)
                .map_err(|error| error.root_cause().to_string())
        };
        assert_eq!(open(r#""Depth": 1e9"#), Ok(vec![50.0, 100.0]));
        assert_eq!(open(r#""width": 1"#), Err(r#"this game has no parameter "width""#.to_owned()));
    }
}
