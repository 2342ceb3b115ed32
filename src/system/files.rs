//! Writes that are all or nothing, and care for the files that are already there.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{open_exclusively, termination};

/// Replaces the file at `path` so that a signal or a full disk leaves the old one or the new, and nothing else.
pub fn write_atomically(path: &Path, mut bytes: &[u8]) -> io::Result<()> {
    copy_atomically(&mut bytes, path, true)
}

/// The same, with an error that names the file.
pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_atomically(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// The same, where `-` is standard output.
pub fn write_output(path: &Path, text: &str) -> anyhow::Result<()> {
    if is_standard_stream(path) {
        return io::stdout().write_all(text.as_bytes()).context("cannot write to stdout");
    }
    write_file(path, text.as_bytes())
}

/// As [`write_atomically`]. A link is written through, and a device or a pipe is written to.
pub fn copy_atomically(source: &mut impl Read, path: &Path, may_replace: bool) -> io::Result<()> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return io::copy(source, &mut File::options().write(true).open(path)?).map(drop);
    }
    let target = resolve(path)?;
    old.as_ref().map_or(Ok(()), |_| ensure_replaceable(&target))?;
    termination::postponed(|| {
        // A file made this way has the usual permissions, where a temporary one would be private.
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(&target), |draft| File::create_new(draft))?;
        if let Some(old) = old {
            // Some file systems have none to set.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        io::copy(source, draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        if may_replace { draft.persist(target) } else { draft.persist_noclobber(target) }?;
        Ok(())
    })
}

/// A rename would replace a file that is read-only, or that another run is appending to.
pub fn ensure_replaceable(path: &Path) -> io::Result<()> {
    open_exclusively(path, File::options().write(true)).map(drop)
}

/// Whether it is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether both are there and are one file, through whatever links.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    first.is_file() && second.is_file() && same_file::is_same_file(first, second).unwrap_or(false)
}

/// The one name of a file that need not exist yet, with links followed.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let name = path
            .file_name()
            .filter(|_| !is_folder && error.kind() == io::ErrorKind::NotFound)
            .ok_or(error)?;
        let folder = folder_of(path).canonicalize()?;
        // A link whose target is still to be made. A loop of them is another error than `NotFound`.
        path.read_link().map_or_else(|_| Ok(folder.join(name)), |target| resolve(&folder.join(target)))
    })
}

/// Appends a record to a file whose whole records are `length` long. A signal or a full disk leaves no part of it.
pub fn append_whole(file: &mut File, length: &mut u64, record: &[u8]) -> io::Result<()> {
    termination::postponed(|| {
        file.write_all(record).inspect_err(|_| drop(truncate(file, *length)))?;
        *length += record.len() as u64;
        Ok(())
    })
}

/// Cuts the file, and makes the next write go to its end.
pub fn truncate(file: &mut File, length: u64) -> io::Result<()> {
    file.set_len(length)?;
    file.seek(SeekFrom::Start(length)).map(drop)
}

/// A reader such as `head` may leave when it has seen enough, which is no error.
pub fn forgive_closed_pipe(result: anyhow::Result<()>) -> anyhow::Result<()> {
    match result.as_ref().map_err(anyhow::Error::downcast_ref::<io::Error>) {
        Err(Some(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => result,
    }
}
