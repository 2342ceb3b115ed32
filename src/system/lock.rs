//! Keeps two runs from writing one output.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use same_file::Handle;

use super::resolve;

/// Holds until the file is closed. A file system without locks cannot refuse.
pub fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another process is writing to it")),
        _ => Ok(()),
    }
}

/// The claim to a file that is replaced as a whole, and so cannot hold a lock itself.
pub struct Lock {
    path: PathBuf,
    _handle: Handle,
}

impl Lock {
    /// It also shows that the folder is there, and can be written to.
    pub fn beside(output: &Path) -> anyhow::Result<Lock> {
        Lock::claim(output).with_context(|| format!("cannot write {}", output.display()))
    }

    fn claim(output: &Path) -> io::Result<Lock> {
        let path = resolve(output)?.with_added_extension("lock");
        loop {
            let file = File::options().append(true).create(true).open(&path)?;
            lock(&file)?;
            let handle = Handle::from_file(file)?;
            // The last holder may have removed it in between.
            if Handle::from_path(&path).is_ok_and(|current| current == handle) {
                return Ok(Lock { path, _handle: handle });
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that has contents is somebody else's file.
        if self.path.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
