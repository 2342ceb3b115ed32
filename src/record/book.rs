//! A file of openings: EPD, FENs or PGN.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::lines::Lines;
use super::{Notation, RecordError, epd, pgn};
use crate::game::{GameKind, History, Variant};

const LIMIT_MB: u64 = 1024;

/// An opening is checked only when it is asked for, so that a large book opens at once.
pub struct Book(Entries);

enum Entries {
    /// Each with its line number.
    Lines(Vec<(usize, String)>),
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

    /// The content decides the format, whatever the file is called.
    pub fn read(input: impl Read) -> Result<Book, RecordError> {
        let (mut lines, mut entries) = (Lines::new(input), Vec::new());
        while let Some(line) = lines.next().transpose()? {
            if entries.is_empty() && pgn::may_start_game(&line) {
                let games = pgn::Reader::continuing(lines, line).map(|game| game.map(pgn::Record::into_bare));
                return Ok(Book(Entries::Games(games.collect::<Result<_, _>>()?)));
            }
            let is_remark = line.starts_with(['#', ';', '%']) || line.starts_with("//");
            if !is_remark && line.contains(|symbol: char| symbol.is_alphanumeric()) {
                entries.push((lines.number, line));
            }
        }
        Ok(Book(Entries::Lines(entries)))
    }

    pub fn len(&self) -> usize {
        match &self.0 {
            Entries::Lines(lines) => lines.len(),
            Entries::Games(games) => games.len(),
        }
    }

    pub fn opening<G: Notation>(&self, index: usize, variant: Variant) -> Result<History<G>, RecordError> {
        let (line, game) = match &self.0 {
            Entries::Games(games) => (games[index].line, games[index].replay::<G>(variant)?),
            Entries::Lines(lines) => {
                let (number, line) = &lines[index];
                let start = pgn::start_of::<G>(&full_fen(line, G::KIND), variant);
                (*number, History::new(start.map_err(|cause| RecordError::new(*number, cause))?))
            }
        };
        if game.start().variant().chess960 && !variant.chess960 {
            return Err(RecordError::new(line, "the opening is from Chess960, which is not being played"));
        }
        Ok(game)
    }
}

/// EPD keeps the two counters in operations.
fn full_fen(line: &str, game: GameKind) -> String {
    let fen = epd::fen_of(line, game).unwrap_or_default();
    match [epd::operand(line, "hmvc"), epd::operand(line, "fmvn")] {
        [None, None] => fen,
        _ if game != GameKind::Chess || fen.split(' ').count() != 4 => fen,
        [clock, number] => format!("{fen} {} {}", clock.unwrap_or("0"), number.unwrap_or("1")),
    }
}
