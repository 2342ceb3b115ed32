//! Where the files of a match go.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::{Config, Starts};
use crate::system::{Existing, is_standard_stream, resolve};

/// Where the games go, after a check that no file would be lost.
pub fn journal_path(config: &Config) -> Result<Option<PathBuf>> {
    let is_file = |path: &&PathBuf| !is_standard_stream(path);
    let beside_json = config.json.as_ref().filter(is_file).map(|json| json.with_added_extension("pgn"));
    let journal = config.pgn.clone().or(beside_json);
    let book = if let Starts::Book(path) = &config.starts { Some(path) } else { None };
    let mut places = Vec::new();
    for path in journal.iter().chain(&config.json).chain(book) {
        let place = resolve(path).unwrap_or_else(|_| path.clone());
        ensure!(!places.contains(&place), "{} cannot serve as two files", path.display());
        places.push(place);
    }

    let existing = journal.iter().chain(&config.json).filter(is_file).find(|path| path.is_file());
    match (config.existing, journal.as_ref().filter(is_file), existing) {
        (Existing::Resume, None, _) => bail!("--resume needs the match's --pgn or --json, as a file"),
        (Existing::Resume, Some(journal), Some(json)) if !journal.exists() => {
            bail!(
                "{} exists, but its games in {} do not: --force starts again",
                json.display(),
                journal.display()
            )
        }
        (Existing::Refuse, _, Some(path)) => {
            bail!(
                "{} exists: give --resume to go on with its match, or --force to replace it",
                path.display()
            )
        }
        _ => Ok(journal),
    }
}
