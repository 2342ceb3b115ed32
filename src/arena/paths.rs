//! The check of a match's files, before it touches any.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::client::Log;
use super::terms::Terms;
use super::{Config, Starts, page, summary};
use crate::storage::read_up_to;
use crate::system::{Existing, check_outputs, is_standard_stream};

/// Ample for the JSON of a match, and for the page's head.
const BYTES_TO_RECOGNISE: usize = 8 << 20;

pub fn check(config: &Config, terms: &Terms) -> Result<()> {
    let files = &config.files;
    let book = if let Starts::Book { path, .. } = &config.starts { Some(path.as_path()) } else { None };
    let inputs =
        Vec::from_iter(book.into_iter().chain(files.settings.as_deref()).chain(terms.engine_files()));
    // An earlier log is added to, which loses nothing, and no other file is.
    let mut outputs = files.outputs();
    check_outputs(&outputs, &inputs, Existing::Overwrite)?;
    if let Some(log) = files.log.as_deref() {
        outputs.pop();
        check_outputs(
            &[log],
            &[],
            Existing::from_force(files.existing == Existing::Overwrite || Log::is_log(log)),
        )?;
    }
    check_outputs(&outputs, &[], files.existing)?;
    if files.existing != Existing::Resume {
        return Ok(());
    }
    let journal = files.pgn.as_deref().filter(|path| !is_standard_stream(path));
    let journal = journal.context("--resume needs the match's --pgn or --json, as a file")?;
    ensure!(
        journal.is_file(),
        "there is no {} to resume: a new match starts without --resume",
        journal.display()
    );
    Ok(())
}

/// `--resume` writes the JSON and the page afresh.
pub fn check_results(config: &Config, terms: &Terms) -> Result<()> {
    let files = &config.files;
    ensure_own(files.json.as_deref(), |bytes| summary::is_of_match(bytes, config, &terms.fingerprint))?;
    ensure_own(files.html.as_deref(), |bytes| page::is_of_match(bytes, &terms.fingerprint))
}

/// A file must be this match's, if it has anything in it.
fn ensure_own(path: Option<&Path>, is_own: impl Fn(&[u8]) -> bool) -> Result<()> {
    let Some(path) = path.filter(|path| !is_standard_stream(path) && path.is_file()) else { return Ok(()) };
    let bytes = File::open(path).and_then(|mut file| read_up_to(&mut file, BYTES_TO_RECOGNISE));
    let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.is_empty() || is_own(&bytes),
        "{} is not of this match, and --resume would replace it",
        path.display()
    );
    Ok(())
}
