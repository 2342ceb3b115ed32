//! The file of training data. Each game is appended whole, with a checksum.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::Path;

use super::record::{FRAME_BYTES, Record, damage_at};
use super::{PlayedGame, positions_in};
use crate::game::{Game, GameKind};
use crate::storage::{Format, HEADER_BYTES, StorageError, read_up_to, without_checksum};
use crate::system::{append_whole, open_to_append, truncate};

pub const FORMAT: Format = Format { name: "file of training data", magic: *b"AMBX-DAT", version: 1 };

/// The whole games of a file. A last one that a kill has cut short is left out, as are the zeros of a power cut.
pub struct Records<R> {
    input: R,
    /// The end of the last whole game.
    pub offset: u64,
}

impl<R: BufRead> Records<R> {
    pub fn new(mut input: R, game: GameKind) -> Result<Self, StorageError> {
        FORMAT.check_header(&read_up_to(&mut input, HEADER_BYTES)?, game)?;
        Ok(Records::continuing(input, HEADER_BYTES as u64))
    }

    /// From a game at `offset` on.
    pub fn continuing(input: R, offset: u64) -> Self {
        Records { input, offset }
    }

    fn read(&mut self) -> Result<Option<Record>, StorageError> {
        let mut bytes = read_up_to(&mut self.input, FRAME_BYTES)?;
        let [low, high, inverted_low, inverted_high] = bytes[..] else { return Ok(None) };
        if [low, high] != [!inverted_low, !inverted_high] {
            return self.end_or_damage(&bytes, "the length is garbled");
        }
        let length = usize::from(u16::from_le_bytes([low, high]));
        bytes.extend(read_up_to(&mut self.input, length)?);
        if bytes.len() < FRAME_BYTES + length {
            return Ok(None);
        }
        if without_checksum(&bytes[FRAME_BYTES..]).is_err() {
            return self.end_or_damage(&bytes, "the checksum does not match");
        }
        let record = Record { offset: self.offset, bytes };
        self.offset += record.bytes.len() as u64;
        Ok(Some(record))
    }

    /// After a power cut, a file may be longer than what reached the disk, and the rest reads as zeros.
    fn end_or_damage(&mut self, last_read: &[u8], cause: &str) -> Result<Option<Record>, StorageError> {
        let mut is_blank = last_read.ends_with(&[0]);
        while is_blank && let rest @ [_, ..] = self.input.fill_buf()? {
            let length = rest.len();
            is_blank = rest.iter().all(|&byte| byte == 0);
            self.input.consume(length);
        }
        if is_blank { Ok(None) } else { Err(damage_at(self.offset, cause)) }
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = Result<Record, StorageError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// A file of training data that this process alone appends to.
pub struct DataFile {
    file: File,
    length: u64,
    pub positions: u64,
}

impl DataFile {
    /// Creates the file, or checks it and drops what follows its last whole game.
    pub fn open(path: &Path, game: GameKind) -> Result<DataFile, StorageError> {
        let mut file = open_to_append(path)?;
        if file.metadata()?.len() == 0 {
            append_whole(&mut file, &mut 0, &FORMAT.header(game))?;
            // A power cut must not leave a file whose header is zeros.
            file.sync_all()?;
            file.rewind()?;
        }
        let mut records = Records::new(BufReader::new(&file), game)?;
        let positions =
            records.by_ref().map(|record| record.map(|record| record.positions())).sum::<Result<_, _>>()?;
        let length = records.offset;
        truncate(&mut file, length)?;
        Ok(DataFile { file, length, positions })
    }

    pub fn append<G: Game>(&mut self, games: &[PlayedGame<G>]) -> io::Result<()> {
        let bytes = Vec::from_iter(games.iter().flat_map(|game| Record::of(game, 0).bytes));
        append_whole(&mut self.file, &mut self.length, &bytes)?;
        self.positions += positions_in(games);
        Ok(())
    }
}
