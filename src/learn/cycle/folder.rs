//! The folder of `learn`, as `docs/formats.md` lays it out. Each file is written whole or grows game by game, so a
//! kill at any moment leaves something to go on from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::arena::stats::Tally;
use crate::learn::plot::elo_chart;
use crate::learn::train::checkpoint_beside;
use crate::learn::{Learnable, Origin};
use crate::nnue::Network;
use crate::random::fresh_seed;
use crate::system::{Lock, read_json, write_file};

const VERSION: u32 = 1;
const STATE: &str = "learn.json";
/// A network is trained on the games of this many generations.
const WINDOW: usize = 12;

/// As `learn.json` stores it, so no name may change.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Generation {
    /// Of self-play.
    pub positions: u64,
    /// The test's pairs of games, by the half points that the new network scored.
    pub pairs: [u32; 5],
    pub kept: bool,
}

impl Generation {
    pub fn tally(&self) -> Tally {
        Tally { pairs: self.pairs.map(u64::from), ..Tally::default() }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredState {
    version: u32,
    game: String,
    from_material: bool,
    seed: u64,
    generations: Vec<Generation>,
}

pub struct Folder {
    path: PathBuf,
    state: StoredState,
    lock: Lock,
}

impl Folder {
    /// Goes on with what is there, or starts afresh in a folder that is new or empty.
    pub fn open<G: Learnable>(path: &Path, origin: &Origin<G>, seed: Option<u64>) -> Result<Folder> {
        fs::create_dir_all(path)?;
        let lock = Lock::beside(&path.join(STATE))?;
        let stored = read_json::<StoredState>(&path.join(STATE), VERSION)
            .with_context(|| format!("cannot read {STATE}"))?;
        let is_new = stored.is_none();
        let state = stored.unwrap_or_else(|| StoredState {
            version: VERSION,
            game: G::KIND.to_string(),
            from_material: matches!(origin, Origin::Material),
            seed: seed.unwrap_or_else(fresh_seed),
            generations: Vec::new(),
        });
        let folder = Folder { path: path.to_owned(), state, lock };
        if is_new { folder.begin(origin) } else { folder.check(origin, seed) }?;
        folder.publish::<G>()?;
        Ok(folder)
    }

    fn begin<G: Learnable>(&self, origin: &Origin<G>) -> Result<()> {
        let first = origin.network().to_bytes();
        for entry in fs::read_dir(&self.path)? {
            let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            // What a kill during these very lines may have left.
            let is_ours = name.as_encoded_bytes().starts_with(b".")
                || path == self.imports()
                || self.lock.path().file_name() == Some(&name)
                || path == self.network(0) && fs::read(&path)? == first;
            ensure!(is_ours, "it holds {}, but no {STATE}: give a new or empty folder", name.display());
        }
        fs::create_dir_all(self.imports())?;
        write_file(&self.network(0), &first)?;
        self.save()
    }

    fn check<G: Learnable>(&self, origin: &Origin<G>, seed: Option<u64>) -> Result<()> {
        ensure!(
            self.state.game.eq_ignore_ascii_case(&G::KIND.to_string()),
            "it is for {:?}, not {}",
            self.state.game,
            G::KIND
        );
        ensure!(
            seed.is_none_or(|seed| seed == self.state.seed),
            "it was started with --seed {}",
            self.state.seed
        );
        match origin {
            Origin::Material if !self.state.from_material => {
                bail!("it started from a network: leave out --material")
            }
            Origin::File(given) => {
                let known = [self.load::<G>(0)?, self.load(self.champion())?];
                ensure!(
                    known.iter().any(|known| known.layers == given.layers),
                    "it started from another network: leave out --from"
                );
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub fn generations(&self) -> &[Generation] {
        &self.state.generations
    }

    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    pub fn is_from_material(&self) -> bool {
        self.state.from_material
    }

    /// The positions of all finished generations.
    pub fn positions(&self) -> u64 {
        self.generations().iter().fold(0, |sum, generation| sum.saturating_add(generation.positions))
    }

    /// The number of the last network that was kept.
    pub fn champion(&self) -> usize {
        self.generations().iter().rposition(|generation| generation.kept).map_or(0, |index| index + 1)
    }

    pub fn network(&self, number: usize) -> PathBuf {
        self.path.join(format!("{number}.net"))
    }

    pub fn load<G: Learnable>(&self, number: usize) -> Result<Network<G>> {
        let path = self.network(number);
        Network::load(&path).with_context(|| format!("cannot load the network {}", path.display()))
    }

    /// Where a network lies until its training is over.
    pub fn draft(&self, number: usize) -> PathBuf {
        self.path.join(format!("{number}-draft.net"))
    }

    pub fn checkpoint(&self, number: usize) -> PathBuf {
        checkpoint_beside(&self.draft(number))
    }

    pub fn games(&self, number: usize) -> PathBuf {
        self.path.join(format!("{number}.dat"))
    }

    pub fn test_games(&self, number: usize) -> PathBuf {
        self.path.join(format!("{number}-test.dat"))
    }

    pub fn best(&self) -> PathBuf {
        self.path.join("best.net")
    }

    fn imports(&self) -> PathBuf {
        self.path.join("imports")
    }

    /// The files that a generation's network learns from. Older ones may have been deleted.
    pub fn training_data(&self, number: usize) -> Result<Vec<PathBuf>> {
        let own = (number.saturating_sub(WINDOW) + 1..=number)
            .flat_map(|older| [self.games(older), self.test_games(older)]);
        let entries = fs::read_dir(self.imports()).into_iter().flatten();
        let mut imported = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        imported.retain(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
        imported.sort();
        Ok(own.chain(imported).filter(|path| path.is_file()).collect())
    }

    pub fn finish_generation<G: Learnable>(&mut self, generation: Generation) -> Result<()> {
        self.state.generations.push(generation);
        self.save()?;
        self.publish::<G>()
    }

    fn save(&self) -> Result<()> {
        write_file(&self.path.join(STATE), &serde_json::to_vec_pretty(&self.state)?)
    }

    /// Writes the files that follow from the state.
    fn publish<G: Learnable>(&self) -> Result<()> {
        write_file(&self.best(), &self.load::<G>(self.champion())?.to_bytes())?;
        write_file(&self.path.join("elo.svg"), elo_chart(&self.history())?.as_bytes())
    }

    /// After each generation: the positions so far, and the Elo that the kept networks have gained in their tests.
    pub fn history(&self) -> Vec<(f64, f64)> {
        let step = |(positions, elo): &mut (f64, f64), generation: &Generation| {
            // A clean sweep has no Elo, so it counts as if one more pair had been drawn.
            let mut tally = generation.tally();
            tally.pairs[2] += u64::from(tally.elo().is_none());
            *positions += generation.positions as f64;
            *elo += tally.elo().filter(|_| generation.kept).unwrap_or(0.0);
            Some((*positions, *elo))
        };
        [(0.0, 0.0)].into_iter().chain(self.generations().iter().scan((0.0, 0.0), step)).collect()
    }
}
