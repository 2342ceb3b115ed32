//! Learning that goes round by itself: play, train, test against the last network, keep the winner, calibrate it.
//!
//! Each step finds out from the folder how far it has come, so going on after a kill is the same as going on.

mod folder;
mod gate;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::HumanCount;

use self::folder::{Folder, Generation};
use self::gate::Duel;
use super::calibrate::Results;
use super::data::{PlayedGame, positions_in};
use super::datagen::{self, OVERSHOOT, Output, Solitaire};
use super::train::{self, Choices, Job, trainable_width};
use super::{Learnable, Origin};
use crate::game::mix;
use crate::nnue::Network;
use crate::system::progress::{Progress, say};
use crate::system::{Existing, write_file};

/// The positions in the first generations: from a network, and from material, where a few teach much.
const GENERATION: u64 = 10_000_000;
const GENERATION_FROM_MATERIAL: u64 = 1_000_000;
/// Later ones have this share of all before them, since it takes ever more to teach something new.
const GROWTH: u64 = 4;
/// When time runs out, a generation is closed early if it has this share of its positions.
const LEAST_SHARE: u64 = 8;
/// For estimates: the time to train on a position, as a share of that to play it; and the plies of a game.
const TRAINING_COST: f64 = 0.02;
const GAME_PLIES: f64 = 130.0;

pub struct Settings {
    /// For this run.
    pub time: Option<Duration>,
    /// For the folder.
    pub positions: Option<u64>,
    pub generation: Option<u64>,
    pub nodes: Option<u64>,
    pub width: Option<usize>,
    pub test_games: u64,
    pub test_nodes: u64,
    pub threads: usize,
    pub seed: Option<u64>,
}

struct Cycle<'a, G: Learnable> {
    folder: Folder,
    settings: &'a Settings,
    deadline: Option<Instant>,
    champion: Arc<Network<G>>,
}

pub fn run<G: Learnable>(path: &Path, origin: &Origin<G>, settings: &Settings) -> Result<()> {
    let deadline = settings.time.map(|time| Instant::now() + time);
    let folder = Folder::open(path, origin, settings.seed)
        .with_context(|| format!("cannot use the folder {}", path.display()))?;
    let mut cycle =
        Cycle { champion: Arc::new(folder.load::<G>(folder.champion())?), folder, settings, deadline };
    cycle.check_width()?;
    while cycle.go_round()? {}
    let (folder, elo) = (&cycle.folder, cycle.folder.history().last().map_or(0.0, |&(_, elo)| elo));
    say(&format!(
        "{} is generation {}, {elo:+.0} Elo by its tests",
        folder.best().display(),
        folder.champion()
    ));
    Ok(())
}

impl<G: Learnable> Cycle<'_, G> {
    /// Returns whether it has finished a generation.
    fn go_round(&mut self) -> Result<bool> {
        let number = self.folder.generations().len() + 1;
        let is_training = || self.folder.checkpoint(number).exists();
        if !self.folder.network(number).exists() {
            if !is_training() && !self.play(number)? {
                return Ok(false);
            }
            self.train(number)?;
        }
        // The checkpoint is many times the size of the network.
        let _ = fs::remove_file(self.folder.checkpoint(number));
        let mut challenger = Arc::new(self.folder.load::<G>(number)?);
        let Some(pairs) = self.test(number, &challenger)? else { return Ok(false) };

        let positions = Output::open::<G>(&self.folder.games(number))?.positions();
        let mut generation = Generation { positions, pairs, kept: false };
        generation.kept = 2 * pairs[4] + pairs[3] > pairs[1] + 2 * pairs[0];
        if generation.kept {
            self.calibrate(number, Arc::make_mut(&mut challenger))?;
            self.champion = challenger;
        }
        let [elo, margin] = [
            generation.tally().elo().map(|elo| format!("{elo:+.1}")),
            generation.tally().elo_margin().map(|margin| format!("{margin:.1}")),
        ]
        .map(|figure| figure.unwrap_or("?".to_owned()));
        let (last, verdict) = (self.folder.champion(), if generation.kept { "kept" } else { "dropped" });
        self.folder.finish_generation::<G>(generation)?;
        say(&format!(
            "generation {number}: Elo {elo} ± {margin} against generation {last}, pairs {pairs:?}, {verdict}"
        ));
        Ok(true)
    }

    fn has_time(&self, needed: Duration) -> bool {
        self.deadline.is_none_or(|deadline| deadline.saturating_duration_since(Instant::now()) > needed)
    }

    fn datagen_settings(&self, stream: usize) -> datagen::Settings {
        datagen::Settings { threads: self.settings.threads, seed: mix(self.folder.seed(), stream as u64) }
    }

    /// Returns whether the generation has its games.
    fn play(&self, number: usize) -> Result<bool> {
        let (before, first) = (
            self.folder.positions(),
            if self.folder.is_from_material() { GENERATION_FROM_MATERIAL } else { GENERATION },
        );
        let size = self.settings.generation.unwrap_or(first.max(before / GROWTH));
        let left = self.settings.positions.map_or(u64::MAX, |limit| limit.saturating_sub(before));
        // A remainder that is too small to teach anything joins the last generation.
        let size = if left < size + size / LEAST_SHARE { left } else { size };
        if size == 0 || !self.has_time(Duration::ZERO) {
            return Ok(false);
        }
        let (path, nodes) = (self.folder.games(number), self.settings.nodes.unwrap_or(G::NODES));
        let output = Output::open::<G>(&path)?;
        let (earlier, started) = (output.positions(), Instant::now());
        let progress = Progress::new(size.saturating_sub(earlier), "positions");
        progress.say(&format!(
            "generation {number}: playing {} positions with generation {}",
            HumanCount(size),
            self.folder.champion()
        ));

        // Play stops in time for the training and the test, or else this run would have nothing to show for it.
        let test_cost = self.settings.test_games as f64 * GAME_PLIES * self.settings.test_nodes as f64
            / (OVERSHOOT * nodes as f64);
        let is_enough = || earlier + progress.done() >= (size / LEAST_SHARE).max(1);
        let goes_on = || {
            let (played, elapsed) = (progress.done(), started.elapsed().as_secs_f64());
            let closing =
                (test_cost + TRAINING_COST * (before + earlier + played) as f64) * elapsed / played as f64;
            let needed = Duration::try_from_secs_f64(closing).ok().filter(|_| is_enough());
            earlier + played < size && self.has_time(needed.unwrap_or_default())
        };
        let count = |games: &[PlayedGame<G>]| progress.advance(positions_in(games));
        output.fill(
            self.datagen_settings(2 * number),
            || Solitaire::new(&self.champion, nodes),
            goes_on,
            count,
        )?;
        progress.finish();
        Ok(is_enough() && self.has_time(Duration::ZERO))
    }

    /// The network to train on, unless that would be worse than random weights, or cannot be done.
    fn start(&self) -> Option<&Network<G>> {
        let is_material = self.folder.is_from_material() && self.folder.champion() == 0;
        Some(&*self.champion).filter(|champion| !is_material && trainable_width(champion).is_some())
    }

    fn check_width(&self) -> Result<()> {
        match (self.settings.width, self.start().and_then(trainable_width)) {
            (Some(asked), Some(width)) if asked < width => {
                anyhow::bail!("the network to start from needs a --width of {width} or more")
            }
            _ => Ok(()),
        }
    }

    fn train(&self, number: usize) -> Result<()> {
        say(&format!("generation {number}: training"));
        let (data, draft) = (self.folder.training_data(number)?, self.folder.draft(number));
        let choices = Choices { width: self.settings.width, seed: Some(number as u64), ..Choices::default() };
        let mut job = Job {
            data: &data,
            out: &draft,
            choices,
            start: self.start(),
            existing: Existing::Resume,
            threads: self.settings.threads,
        };
        // The checkpoint is of no use if games have been imported since, or if the width has changed.
        if !self.folder.checkpoint(number).exists()
            || train::run(&job).inspect_err(|error| say(&format!("{error:#}; starting again"))).is_err()
        {
            job.existing = Existing::Overwrite;
            train::run(&job)?;
        }
        let network = self.folder.network(number);
        fs::rename(draft.with_added_extension("svg"), network.with_added_extension("svg")).ok();
        fs::rename(&draft, &network).with_context(|| format!("cannot write {}", network.display()))
    }

    /// `None` if time runs out.
    fn test(&self, number: usize, challenger: &Arc<Network<G>>) -> Result<Option<[u32; 5]>> {
        let (path, wanted) = (self.folder.test_games(number), self.settings.test_games.div_ceil(2));
        let output = Output::open::<G>(&path)?;
        let count = |pairs: &[u32; 5]| pairs.iter().copied().map(u64::from).sum::<u64>();
        let left = wanted.saturating_sub(count(&gate::pairs_in::<G>(&path)?));
        let (progress, started) = (Progress::new(2 * left, "games"), AtomicU64::new(0));
        progress.say(&format!("generation {number}: testing"));
        let new_duel = || Duel::new(challenger, &self.champion, self.settings.test_nodes);
        let goes_on = || self.has_time(Duration::ZERO) && started.fetch_add(1, Relaxed) < left;
        output.fill(self.datagen_settings(2 * number + 1), new_duel, goes_on, |_| progress.advance(2))?;
        progress.finish();
        Ok(Some(gate::pairs_in::<G>(&path)?).filter(|pairs| count(pairs) >= wanted))
    }

    fn calibrate(&self, number: usize, network: &mut Network<G>) -> Result<()> {
        match Results::load(&[self.folder.test_games(number)], network)?.fit() {
            Ok(calibration) => network.calibration = calibration,
            Err(error) => say(&format!("generation {number}: not calibrated: {error}")),
        }
        write_file(&self.folder.network(number), &network.to_bytes())
    }
}
