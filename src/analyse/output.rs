//! A file that is written as a stream, and appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::system::progress::Progress;
use crate::system::{copy_atomically, folder_of, is_standard_stream, resolve};

pub struct Output<'a> {
    /// As the user gave it.
    name: PathBuf,
    sink: Sink<'a>,
}

enum Sink<'a> {
    /// Standard output, where it shares the screen with the progress bar.
    Terminal(&'a Progress),
    /// Standard output, a pipe or a device.
    Stream(Box<dyn Write>),
    /// The spool has no name, so that a run that is killed leaves nothing behind.
    File { spool: BufWriter<File>, target: PathBuf, may_replace: bool },
}

impl<'a> Output<'a> {
    pub fn standard(progress: &'a Progress) -> Self {
        let shares_screen = io::stdout().is_terminal() && io::stderr().is_terminal();
        let sink =
            if shares_screen { Sink::Terminal(progress) } else { Sink::Stream(Box::new(io::stdout())) };
        Output { name: "standard output".into(), sink }
    }

    /// For a place that has passed `check_outputs`.
    pub fn create(name: &Path, may_replace: bool, progress: &'a Progress) -> Result<Self> {
        if is_standard_stream(name) {
            return Ok(Output::standard(progress));
        }
        let open = || -> io::Result<_> {
            if fs::metadata(name).is_ok_and(|found| !found.is_file()) {
                return Ok(Sink::Stream(Box::new(File::options().write(true).open(name)?)));
            }
            let target = resolve(name)?;
            let spool = BufWriter::new(tempfile::tempfile_in(folder_of(&target))?);
            Ok(Sink::File { spool, target, may_replace })
        };
        Ok(Output { name: name.to_owned(), sink: open().with_context(|| cannot_write(name))? })
    }

    /// `text` is whole lines.
    pub fn write(&mut self, text: &str) -> Result<()> {
        match &mut self.sink {
            Sink::Terminal(progress) => {
                progress.say(text.strip_suffix('\n').unwrap_or(text));
                Ok(())
            }
            Sink::Stream(stream) => stream.write_all(text.as_bytes()),
            Sink::File { spool, .. } => spool.write_all(text.as_bytes()),
        }
        .with_context(|| cannot_write(&self.name))
    }

    pub fn finish(self) -> Result<()> {
        match self.sink {
            Sink::Terminal(_) => Ok(()),
            Sink::Stream(mut stream) => stream.flush(),
            Sink::File { spool, target, may_replace } => publish(spool, &target, may_replace),
        }
        .with_context(|| cannot_write(&self.name))
    }
}

fn publish(spool: BufWriter<File>, target: &Path, may_replace: bool) -> io::Result<()> {
    let mut spool = spool.into_inner()?;
    spool.rewind()?;
    copy_atomically(&mut spool, target, may_replace)
}

fn cannot_write(name: &Path) -> String {
    format!("cannot write to {}", name.display())
}
