//! Syzygy tablebases, read by `shakmaty-syzygy`.

use std::collections::HashSet;
use std::error::Error;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs, io};

use shakmaty::Chess;
use shakmaty_syzygy::{AmbiguousWdl, SyzygyError, Wdl};

use super::{Node, Worker};
use crate::chess::{Move, Position};
use crate::game::{Game, History};
use crate::search::score::{self, TABLEBASE_WIN};
use crate::search::{Bound, Ruling, Score, Tablebase};
use crate::simd::Cpu;

/// While a win would reset the fifty-move clock before it reads this, the search may pick the most natural way.
const COMFORTABLE_CLOCK: i32 = 70;
/// Separates the ranks of wins, draws and losses.
const RESULT_RANK: i32 = 10_000;
/// A probe is as good as a search this much deeper, as far as the transposition table is concerned.
const PROBE_DEPTH: i32 = 6;

pub struct Syzygy {
    tables: shakmaty_syzygy::Tablebase<Chess>,
    faults: Mutex<Faults>,
}

#[derive(Default)]
struct Faults {
    seen: HashSet<String>,
    untold: Vec<String>,
}

#[cfg(any(unix, windows))]
fn no_tables() -> shakmaty_syzygy::Tablebase<Chess> {
    shakmaty_syzygy::Tablebase::new()
}

/// The crate reads files on Unix and Windows alone, so elsewhere every table is a fault.
#[cfg(not(any(unix, windows)))]
fn no_tables() -> shakmaty_syzygy::Tablebase<Chess> {
    use std::path::PathBuf;
    use std::sync::Arc;

    use shakmaty_syzygy::filesystem::{Filesystem, RandomAccessFile};

    struct NoFiles;

    impl Filesystem for NoFiles {
        fn regular_file_size(&self, _: &Path) -> io::Result<u64> {
            Err(io::ErrorKind::Unsupported.into())
        }

        fn read_dir(&self, _: &Path) -> io::Result<Vec<PathBuf>> {
            Err(io::ErrorKind::Unsupported.into())
        }

        fn open(&self, _: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }

    shakmaty_syzygy::Tablebase::with_filesystem(Arc::new(NoFiles))
}

impl Syzygy {
    /// Takes the tables in a list of folders, separated as in `PATH`. What cannot be read becomes a fault.
    pub fn open(folders: &Path) -> Syzygy {
        let mut syzygy = Syzygy { tables: no_tables(), faults: Mutex::default() };
        for folder in env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
            if let Err(error) = syzygy.add_folder(&folder) {
                syzygy.note(format!("{}: {error}", folder.display()));
            }
        }
        syzygy
    }

    /// File by file, since the crate gives up on a folder at its first damaged table.
    fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        let mut found = 0;
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            match self.tables.add_file(&path) {
                Ok(()) => found += 1,
                Err(error) if error.kind() == io::ErrorKind::InvalidInput => {}
                Err(error) => self.note(format!("{}: {error}", path.display())),
            }
        }
        if found > 0 { Ok(()) } else { Err(io::Error::other("it holds no Syzygy table")) }
    }

    /// What has gone wrong since the last call. Each fault is told once.
    pub fn take_faults(&self) -> Vec<String> {
        std::mem::take(&mut self.faults().untold)
    }

    fn faults(&self) -> MutexGuard<'_, Faults> {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, fault: String) {
        let mut faults = self.faults();
        if faults.seen.insert(fault.clone()) {
            faults.untold.push(fault);
        }
    }

    fn look_up<T>(
        &self,
        position: &Position,
        probe: impl FnOnce(&Chess) -> Result<T, SyzygyError>,
    ) -> Option<T> {
        let note = |error: SyzygyError| match error {
            SyzygyError::Castling | SyzygyError::TooManyPieces => {}
            _ => self
                .note(error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}"))),
        };
        probe(&position.to_shakmaty()?).map_err(note).ok()
    }
}

impl Tablebase<Position> for Syzygy {
    fn largest(&self) -> usize {
        self.tables.max_pieces()
    }

    /// Without the slower distance tables, the result is certain only right after a capture or a pawn move.
    fn probe(&self, position: &Position, ply: usize) -> Option<Score> {
        if position.halfmove_clock() > 0 {
            return None;
        }
        Some(match self.look_up(position, |position| self.tables.probe_wdl_after_zeroing(position))? {
            Wdl::Win => TABLEBASE_WIN - ply as Score,
            Wdl::Loss => ply as Score - TABLEBASE_WIN,
            Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => score::DRAW,
        })
    }

    /// A win that is in danger from the clock or from repetition takes the shortest way; such a loss, the longest.
    fn rule_on(&self, game: &History<Position>, mv: Move) -> Option<Ruling> {
        let (position, next) = (game.current(), game.current().after(mv));
        if position.occupied().len() > self.largest() {
            return None;
        }
        let earlier = game.earlier();
        let reversible = &earlier[earlier.len().saturating_sub(position.halfmove_clock().into())..];
        let recent = [reversible, &[*position]].concat();
        if let Some(outcome) = next.outcome(&recent) {
            let score = score::of_outcome(outcome, position.side_to_move(), 1);
            return Some(Ruling { rank: 4 * RESULT_RANK * score.signum(), score: Some(score) });
        }
        let (distance, clock) =
            (self.look_up(&next, |next| self.tables.probe_dtz(next))?, next.halfmove_clock());
        let has_repeated = recent.iter().map(Position::key).collect::<HashSet<_>>().len() < recent.len();
        let plies = if clock == 0 { 0 } else { distance.ignore_rounding().0.abs() };
        let urgency = if plies + i32::from(clock) <= COMFORTABLE_CLOCK && !has_repeated { 0 } else { plies };
        let (result, score) = match -AmbiguousWdl::from_dtz_and_halfmoves(distance, clock.into()) {
            AmbiguousWdl::Win => (3, TABLEBASE_WIN - 1),
            AmbiguousWdl::MaybeWin => (2, score::DRAW),
            AmbiguousWdl::CursedWin => (1, score::DRAW),
            AmbiguousWdl::Draw => (0, score::DRAW),
            AmbiguousWdl::BlessedLoss => (-1, score::DRAW),
            AmbiguousWdl::MaybeLoss => (-2, score::DRAW),
            AmbiguousWdl::Loss => (-3, 1 - TABLEBASE_WIN),
        };
        Some(Ruling { rank: result * RESULT_RANK - i32::signum(result) * urgency, score: Some(score) })
    }
}

/// The tables' score for the node, unless the search already knows as much and is after a mate.
#[inline(always)]
pub fn tablebase_score(worker: &mut Worker<impl Cpu>, node: &mut Node) -> Option<Score> {
    if node.position.occupied().len() > worker.tablebase_pieces || node.excluded.is_some() {
        return None;
    }
    let score = worker.probe_tablebase(node.position, node.ply)?;
    let bound = match score.signum() {
        0 => Bound::Exact,
        1 if score > node.window.alpha => Bound::Lower,
        -1 if score < node.window.beta => Bound::Upper,
        _ => return None,
    };
    (node.best_score, node.depth) = (score, node.depth + PROBE_DEPTH);
    node.store(worker, bound);
    Some(score)
}
