//! The file to analyse, and what a first pass over it finds.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::printable;
use crate::game::GameKind;
use crate::progress::Progress;
use crate::record::{Contents, RecordError};

pub struct Input {
    pub path: PathBuf,
    file: File,
    pub survey: Survey,
}

#[derive(Default)]
pub struct Survey {
    /// That of the first game or position that shows it.
    pub game: Option<GameKind>,
    /// The games or the lines of EPD, broken ones included.
    pub entries: u64,
    pub positions: u64,
}

impl Input {
    pub fn open(path: &Path) -> Result<Input> {
        let open = || {
            let mut input =
                Input { path: path.to_owned(), file: rereadable(path)?, survey: Survey::default() };
            input.survey = Survey::of(input.contents()?)?;
            ensure!(input.survey.entries > 0, "it holds no game and no position");
            Ok(input)
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    /// From the start, each time.
    pub(super) fn contents(&self) -> Result<Contents<&File>> {
        (&self.file).rewind()?;
        Ok(Contents::read(&self.file)?)
    }

    pub(super) fn name(&self) -> String {
        if self.path == Path::new("-") {
            "standard input".to_owned()
        } else {
            self.path.display().to_string()
        }
    }

    /// Tells the user what is wrong at one place in the file, and what comes of it.
    pub(super) fn report(&self, progress: &Progress, fault: &RecordError, consequence: &str) {
        progress.say(&printable(&format!("warning: {}, {fault}; {consequence}", self.name())));
    }
}

/// A pipe can be read only once, so it is copied.
fn rereadable(path: &Path) -> Result<File> {
    let mut stream: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        if file.metadata()?.is_file() {
            return Ok(file);
        }
        Box::new(file)
    };
    let mut copy = tempfile::tempfile().context("cannot make a temporary file")?;
    io::copy(&mut stream, &mut copy)?;
    Ok(copy)
}

impl Survey {
    fn of(contents: Contents<&File>) -> Result<Survey, RecordError> {
        let mut survey = Survey::default();
        match contents {
            Contents::Positions(entries) => {
                for entry in entries {
                    survey.game = survey.game.or(entry?.game());
                    survey.entries += 1;
                    survey.positions += 1;
                }
            }
            Contents::Games(mut records) => {
                while let Some(record) = records.next() {
                    survey.entries += 1;
                    match record {
                        Ok(record) => {
                            survey.game = survey.game.or_else(|| record.game());
                            survey.positions += record.moves().count() as u64 + 1;
                        }
                        Err(error) if records.has_failed() => return Err(error),
                        Err(_) => {}
                    }
                }
            }
        }
        Ok(survey)
    }
}
