//! The files of the tables, which `shakmaty-syzygy` reads, and what is wrong with them.

use std::collections::HashSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs, io};

use shakmaty::Chess;
use shakmaty_syzygy::{Dtz, MaybeRounded, Metric, SyzygyError, Tablebase, Wdl};

use crate::chess::Position;

const DAMAGED: &str = "is damaged; download it again";

pub struct Files {
    tables: Tablebase<Chess>,
    /// Those that hold tables.
    folders: Vec<PathBuf>,
    /// Without any `.rtbz` file, none is missed.
    has_distances: bool,
    faults: Mutex<Faults>,
}

#[derive(Default)]
struct Faults {
    seen: HashSet<String>,
    untold: Vec<String>,
}

impl Files {
    /// Takes the tables in a list of folders, separated as in `PATH`. What cannot be read becomes a fault.
    /// A folder without tables may be a mistyped one of `before`, so then those stay in use too.
    pub fn open(list: &Path, before: Option<&Files>) -> Files {
        let mut files = Files {
            tables: no_tables(),
            folders: Vec::new(),
            has_distances: false,
            faults: Mutex::default(),
        };
        let listed = Vec::from_iter(env::split_paths(list).filter(|folder| !folder.as_os_str().is_empty()));
        if let Some(before) = before
            && !listed.iter().all(|folder| tables_in(folder).is_ok())
        {
            before.folders.iter().for_each(|folder| files.add_folder(folder));
        }
        listed.iter().for_each(|folder| files.add_folder(folder));
        files
    }

    fn add_folder(&mut self, folder: &Path) {
        match tables_in(folder) {
            Ok(paths) => {
                // File by file, since the crate gives up on a folder at its first damaged table.
                paths.iter().for_each(|path| self.add_file(path));
                self.folders.retain(|other| other != folder);
                self.folders.push(folder.to_owned());
            }
            Err(error) => self.note(format!("{}: {error}", folder.display())),
        }
    }

    fn add_file(&mut self, path: &Path) {
        match self.tables.add_file(path) {
            Ok(()) => self.has_distances |= path.extension().is_some_and(|extension| extension == "rtbz"),
            // Its name is no table's.
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => {}
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                self.note(format!("{} {DAMAGED}", path.display()));
                self.faults()
                    .seen
                    .insert(format!("{} is missing", path.file_name().unwrap_or_default().display()));
            }
            Err(error) => self.note(format!("{} cannot be read: {error}", path.display())),
        }
    }

    pub fn most_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    /// What has gone wrong since the last call. Each fault is told once.
    pub fn take_faults(&self) -> Vec<String> {
        std::mem::take(&mut self.faults().untold)
    }

    /// As if the fifty-move clock read zero.
    pub fn result(&self, position: &Position) -> Option<Wdl> {
        self.tables
            .probe_wdl_after_zeroing(&position.to_shakmaty()?)
            .map_err(|error| self.note_probe(error))
            .ok()
    }

    /// To the next capture or pawn move.
    pub fn distance(&self, position: &Position) -> Option<MaybeRounded<Dtz>> {
        let position = position.to_shakmaty().filter(|_| self.has_distances)?;
        self.tables.probe_dtz(&position).map_err(|error| self.note_probe(error)).ok()
    }

    fn note_probe(&self, error: SyzygyError) {
        let (SyzygyError::MissingTable { metric, material }
        | SyzygyError::ProbeFailed { metric, material, .. }) = &error
        else {
            return;
        };
        let name = format!("{material}.{}", if *metric == Metric::Wdl { "rtbw" } else { "rtbz" });
        let of_system =
            error.source().and_then(Error::source).and_then(|cause| cause.downcast_ref::<io::Error>());
        self.note(match of_system.filter(|cause| cause.raw_os_error().is_some()) {
            _ if matches!(error, SyzygyError::MissingTable { .. }) => format!("{name} is missing"),
            Some(cause) => format!("{name} cannot be read: {cause}"),
            None => format!("{name} {DAMAGED}"),
        });
    }

    fn note(&self, fault: String) {
        let mut faults = self.faults();
        if faults.seen.insert(fault.clone()) {
            faults.untold.push(fault);
        }
    }

    fn faults(&self) -> MutexGuard<'_, Faults> {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn tables_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rtbw" || extension == "rtbz"));
    if paths.is_empty() { Err(io::Error::other("it holds no Syzygy table")) } else { Ok(paths) }
}

/// A mapped table needs no call to the system for a probe, and keeps no file open.
#[cfg(all(any(unix, windows), target_pointer_width = "64"))]
#[expect(unsafe_code)]
fn no_tables() -> Tablebase<Chess> {
    // SAFETY: Nothing here writes to a table, and the manual says that no other program may while it is in use.
    unsafe { Tablebase::with_mmap_filesystem() }
}

#[cfg(all(any(unix, windows), not(target_pointer_width = "64")))]
fn no_tables() -> Tablebase<Chess> {
    Tablebase::new()
}

/// The crate reads files on Unix and Windows alone, so elsewhere every table is a fault.
#[cfg(not(any(unix, windows)))]
fn no_tables() -> Tablebase<Chess> {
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

    Tablebase::with_filesystem(Arc::new(NoFiles))
}
