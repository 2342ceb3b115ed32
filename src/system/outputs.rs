//! The check that a command makes of all its outputs, before it touches any.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{ensure_replaceable, folder_of, is_same_file, is_standard_stream, resolve};

/// What to do about the files of an earlier run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    /// The advice tells the user how else to go about it.
    Refuse {
        advice: &'static str,
    },
    Overwrite,
    Resume,
}

impl Existing {
    /// For a command that can be resumed.
    pub fn from_flags(resume: bool, force: bool) -> Existing {
        match (resume, force) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Overwrite,
            _ => Existing::Refuse { advice: "give --resume to go on, or --force to start again" },
        }
    }

    /// For one that cannot.
    pub fn from_force(force: bool) -> Existing {
        if force { Existing::Overwrite } else { Existing::Refuse { advice: "--force replaces it" } }
    }
}

/// Refuses all that could go wrong with the `outputs` later, or cost the user a file. No input is replaced, even by force.
pub fn check_outputs(outputs: &[&Path], inputs: &[&Path], existing: Existing) -> Result<()> {
    let mut places = Vec::new();
    for &output in outputs {
        let mut check = || {
            ensure!(!inputs.iter().any(|input| is_same_file(input, output)), "it is an input too");
            let place = place_of(output, existing)?;
            let is_taken = |other: &PathBuf| *other == place || is_same_file(other, &place);
            ensure!(!places.iter().any(is_taken), "two outputs name the same file");
            places.push(place);
            Ok(())
        };
        check().with_context(|| format!("cannot write to {}", output.display()))?;
    }
    Ok(())
}

/// Where an output goes, if it can.
fn place_of(output: &Path, existing: Existing) -> Result<PathBuf> {
    if is_standard_stream(output) {
        return Ok(output.to_owned());
    }
    match (fs::metadata(output), existing) {
        (Ok(found), _) if found.is_dir() => bail!("it is a folder"),
        // To try a pipe would be to close it on its reader.
        (Ok(found), _) if !found.is_file() => return Ok(output.to_owned()),
        (Ok(_), Existing::Refuse { advice }) => bail!("it exists; {advice}"),
        (Ok(_), _) => ensure_replaceable(output)?,
        (Err(error), _) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
        (Err(_), _) => {}
    }
    let place = resolve(output)?;
    tempfile::tempfile_in(folder_of(&place)).map_err(|error| io::Error::from(error.kind()))?;
    Ok(place)
}
