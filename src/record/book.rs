//! A file of openings: EPD, FENs or PGN.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Contents, Notation, RecordError, epd, pgn};
use crate::game::{History, Variant};

const LIMIT_MB: u64 = 1024;

/// An opening is checked only when it is asked for, so that a large book opens at once.
pub struct Book(Entries);

enum Entries {
    Positions(Vec<epd::Entry>),
    Games(Vec<pgn::Record>),
}

impl Book {
    pub fn open(path: &Path) -> Result<Book> {
        let read = || {
            let file = File::open(path)?;
            ensure!(file.metadata()?.len() <= LIMIT_MB << 20, "it is larger than the limit of {LIMIT_MB} MB");
            let book = Book::read(file.take(LIMIT_MB << 20))?;
            ensure!(book.len() > 0, "it holds no opening");
            Ok(book)
        };
        read().with_context(|| format!("cannot read the book {}", path.display()))
    }

    pub fn read(input: impl Read) -> Result<Book, RecordError> {
        Ok(Book(match Contents::read(input)? {
            Contents::Positions(entries) => Entries::Positions(entries.collect::<Result<_, _>>()?),
            Contents::Games(games) => {
                Entries::Games(games.map(|game| game.map(pgn::Record::into_bare)).collect::<Result<_, _>>()?)
            }
        }))
    }

    pub fn len(&self) -> usize {
        match &self.0 {
            Entries::Positions(entries) => entries.len(),
            Entries::Games(games) => games.len(),
        }
    }

    pub fn opening<G: Notation>(&self, index: usize, variant: Variant) -> Result<History<G>, RecordError> {
        let (line, game) = match &self.0 {
            Entries::Games(games) => (games[index].line, games[index].replay::<G>(variant)?),
            Entries::Positions(entries) => {
                (entries[index].line, History::new(entries[index].position(variant)?))
            }
        };
        if game.start().variant().chess960 && !variant.chess960 {
            return Err(RecordError::new(line, "the opening is from Chess960, which is not being played"));
        }
        Ok(game)
    }
}
