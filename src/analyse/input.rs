//! The file to analyse, and what a first pass over it finds.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::GameKind;
use crate::record::{Contents, RecordError};
use crate::system::is_standard_stream;
use crate::system::progress::Progress;
use crate::text::printable;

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
            let (file, survey) = surveyed(path)?;
            ensure!(survey.entries > 0, "it holds no game and no position");
            Ok(Input { path: path.to_owned(), file, survey })
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    /// From the start, each time.
    pub(super) fn contents(&self) -> Result<Contents<'_>> {
        (&self.file).rewind()?;
        Ok(Contents::read(&self.file)?)
    }

    pub(super) fn name(&self) -> String {
        if is_standard_stream(&self.path) {
            "standard input".to_owned()
        } else {
            self.path.display().to_string()
        }
    }

    /// Tells the user what is wrong at one place in the file, and what comes of it.
    pub(super) fn report(&self, progress: &Progress, warning: &RecordError) {
        progress.say(&printable(&format!("warning: {}, {warning}", self.name())));
    }
}

/// The file with its survey. A pipe can be read only once, so it is copied on the way.
fn surveyed(path: &Path) -> Result<(File, Survey)> {
    let source: Box<dyn Read> = if is_standard_stream(path) {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        if file.metadata()?.is_file() {
            let survey = Survey::of(&file)?;
            return Ok((file, survey));
        }
        Box::new(file)
    };
    let copy = tempfile::tempfile().context("cannot make a temporary file")?;
    let survey = Survey::of(Copying { source, copy: &copy })?;
    Ok((copy, survey))
}

struct Copying<'a> {
    source: Box<dyn Read>,
    copy: &'a File,
}

impl Read for Copying<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(bytes)?;
        let failure = |error| io::Error::other(format!("cannot keep a temporary copy: {error}"));
        self.copy.write_all(&bytes[..count]).map_err(failure)?;
        Ok(count)
    }
}

impl Survey {
    fn of(input: impl Read) -> Result<Survey, RecordError> {
        let mut survey = Survey::default();
        match Contents::read(input)? {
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
