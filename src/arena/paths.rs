//! Where the files of a match go.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::Config;
use crate::system::{Existing, resolve};

/// Where the games go, after a check that no file would be lost.
pub fn journal_path(config: &Config) -> Result<Option<PathBuf>> {
    let journal =
        config.pgn.clone().or_else(|| config.json.as_ref().map(|json| json.with_added_extension("pgn")));
    let mut places = Vec::new();
    for path in [&journal, &config.json, &config.book].into_iter().flatten() {
        let place = resolve(path).unwrap_or_else(|_| path.clone());
        ensure!(!places.contains(&place), "{} cannot serve as two files", path.display());
        places.push(place);
    }

    let existing = [&journal, &config.json].into_iter().flatten().find(|path| path.is_file());
    match (config.existing, &journal, existing) {
        (Existing::Resume, None, _) => bail!("--resume needs the match's --pgn or --json"),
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
