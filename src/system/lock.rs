//! Keeps two runs from writing one output.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use same_file::Handle;

use super::{ensure_replaceable, resolve};

const TAKEN: &str = "another process is writing to it";

/// Opens a file for writing. Until it is closed, others can read it, but cannot open it this way.
pub fn open_exclusively(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    // The superuser would not be stopped.
    if path.metadata().is_ok_and(|found| found.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    open_for_one_writer(path, options)
}

/// A file system without locks cannot refuse.
#[cfg(not(windows))]
fn open_for_one_writer(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    // Any number of runs may write to a device such as `/dev/null`.
    let is_taken = file.metadata()?.is_file() && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    if is_taken { Err(io::Error::other(TAKEN)) } else { Ok(file) }
}

/// Here a lock would keep readers out too.
#[cfg(windows)]
fn open_for_one_writer(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    const SHARE_READ_AND_DELETE: u32 = 1 | 4;
    const SHARING_VIOLATION: i32 = 32;
    std::os::windows::fs::OpenOptionsExt::share_mode(options, SHARE_READ_AND_DELETE).open(path).map_err(
        |error| if error.raw_os_error() == Some(SHARING_VIOLATION) { io::Error::other(TAKEN) } else { error },
    )
}

/// For a file that grows by whole records, and is made if it is not there.
pub fn open_to_append(path: &Path) -> io::Result<File> {
    open_exclusively(path, File::options().read(true).write(true).create(true).truncate(false))
}

/// The claim to a file that is replaced as a whole, and so cannot hold a lock itself.
pub struct Lock {
    path: PathBuf,
    _handle: Handle,
}

impl Lock {
    /// It also shows that the output can be written.
    pub fn beside(output: &Path) -> anyhow::Result<Lock> {
        Lock::claim(output).with_context(|| format!("cannot write {}", output.display()))
    }

    fn claim(output: &Path) -> io::Result<Lock> {
        output.is_file().then(|| ensure_replaceable(output)).transpose()?;
        let path = resolve(output)?.with_added_extension("lock");
        loop {
            let handle = Handle::from_file(open_to_append(&path)?)?;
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
