//! A file of openings: EPD, FENs or PGN.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Contents, Notation, RecordError, epd, pgn};
use crate::game::{History, Variant};
use crate::resources::ensure_memory;

const LIMIT_MB: u64 = 1024;

/// An opening is checked only when it is asked for, so that a large book opens at once.
pub struct Book(Entries);

enum Entries {
    Positions(Vec<epd::EpdLine>),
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
            Contents::Positions(entries) => {
                Entries::Positions(while_memory_lasts(entries, |entry| entry.line)?)
            }
            Contents::Games(games) => Entries::Games(while_memory_lasts(
                games.map(|game| game.map(pgn::Record::into_bare)),
                |game| game.line,
            )?),
        }))
    }

    pub fn len(&self) -> usize {
        match &self.0 {
            Entries::Positions(entries) => entries.len(),
            Entries::Games(games) => games.len(),
        }
    }

    /// Of all positions and moves, however they were saved.
    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let mut add = |word: &str| hasher.update(format!("{word} ").as_bytes());
        match &self.0 {
            Entries::Positions(entries) => {
                entries.iter().flat_map(epd::EpdLine::words_of_game).for_each(|word| add(&word))
            }
            Entries::Games(games) => games.iter().for_each(|game| {
                add(game.tag("FEN").unwrap_or_default());
                game.moves().for_each(|(text, _)| add(text));
            }),
        }
        hasher.finalize()
    }

    /// With warnings of what has been left out of it.
    pub fn opening<G: Notation>(
        &self,
        index: usize,
        variant: Variant,
    ) -> Result<(History<G>, Vec<RecordError>), RecordError> {
        let (line, (game, warnings)) = match &self.0 {
            Entries::Games(games) => (games[index].line, games[index].salvage::<G>(variant)?),
            Entries::Positions(entries) => {
                let entry = &entries[index];
                (entry.line, (entry.replay(variant)?, Vec::from_iter(entry.warning())))
            }
        };
        if game.start().variant().chess960 && !variant.chess960 {
            return Err(RecordError::new(line, "the opening is from Chess960, which is not being played"));
        }
        Ok((game, warnings))
    }
}

/// A book of games can take ten times the size of its file.
fn while_memory_lasts<T>(
    entries: impl Iterator<Item = Result<T, RecordError>>,
    line_of: impl Fn(&T) -> usize,
) -> Result<Vec<T>, RecordError> {
    const BETWEEN_CHECKS: usize = 1 << 12;
    const ROOM_FOR_EACH: usize = 8 << 10;
    let mut all = Vec::new();
    for entry in entries {
        let entry = entry?;
        if (all.len() + 1).is_multiple_of(BETWEEN_CHECKS) {
            ensure_memory(BETWEEN_CHECKS * ROOM_FOR_EACH + size_of_val(&all[..]), 0)
                .map_err(|error| RecordError::new(line_of(&entry), error))?;
        }
        all.push(entry);
    }
    Ok(all)
}
