//! What our binary file formats share: a header with a version, and a checksum.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use thiserror::Error;

use crate::game::GameKind;

pub const HEADER_BYTES: usize = 11;
const CHECKSUM_BYTES: usize = 4;

pub struct Format {
    /// What a file of this format is called in messages.
    pub name: &'static str,
    pub magic: [u8; 8],
    /// The version that is written, and the newest that is read.
    pub version: u16,
}

#[derive(Debug, Error)]
pub enum StorageError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not an Ambidex {0}")]
    WrongFormat(&'static str),
    #[error("its format version is {found}, and this Ambidex reads up to {newest}")]
    UnknownVersion { found: u16, newest: u16 },
    #[error("it is for {found}, not {expected}")]
    WrongGame { found: GameKind, expected: GameKind },
    #[error("it is larger than the limit of {0} MB")]
    TooLarge(u64),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl StorageError {
    pub fn damaged(cause: impl Into<String>) -> StorageError {
        StorageError::Damaged(cause.into())
    }
}

impl From<StorageError> for io::Error {
    fn from(error: StorageError) -> io::Error {
        match error {
            StorageError::Io(error) => error,
            _ => io::Error::new(io::ErrorKind::InvalidData, error),
        }
    }
}

impl Format {
    pub fn header(&self, game: GameKind) -> Vec<u8> {
        [&self.magic[..], &self.version.to_le_bytes(), &[game.code()]].concat()
    }

    /// The game of the file that starts with `bytes`.
    pub fn game_of(&self, bytes: &[u8]) -> Result<GameKind, StorageError> {
        let Some(&[low, high, game, ..]) = bytes.strip_prefix(&self.magic) else {
            return Err(StorageError::WrongFormat(self.name));
        };
        let found = u16::from_le_bytes([low, high]);
        if !(1..=self.version).contains(&found) {
            return Err(StorageError::UnknownVersion { found, newest: self.version });
        }
        GameKind::from_code(game).ok_or_else(|| StorageError::damaged("it names no known game"))
    }

    pub fn check_header(&self, bytes: &[u8], expected: GameKind) -> Result<(), StorageError> {
        let found = self.game_of(bytes)?;
        if found == expected { Ok(()) } else { Err(StorageError::WrongGame { found, expected }) }
    }

    /// A whole file: the header, `body` and a checksum of both.
    pub fn seal(&self, game: GameKind, body: &[u8]) -> Vec<u8> {
        with_checksum([&self.header(game), body].concat())
    }

    /// The body of a sealed file.
    pub fn unseal<'a>(&self, game: GameKind, bytes: &'a [u8]) -> Result<Cursor<'a>, StorageError> {
        self.check_header(bytes, game)?;
        let mut body = without_checksum(bytes)?;
        body.take(HEADER_BYTES)?;
        Ok(body)
    }

    /// Reads a whole file. The header is checked first, so that a huge file of another kind costs nothing.
    pub fn read(&self, path: &Path, limit_mb: u64) -> Result<Vec<u8>, StorageError> {
        let mut file = File::open(path)?;
        let mut bytes = read_up_to(&mut file, HEADER_BYTES)?;
        self.game_of(&bytes)?;
        if file.metadata()?.len() > limit_mb << 20 {
            return Err(StorageError::TooLarge(limit_mb));
        }
        file.take(limit_mb << 20).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Fewer than `count` bytes only at the end of the input.
pub fn read_up_to(input: &mut impl Read, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count);
    input.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn without_checksum(bytes: &[u8]) -> Result<Cursor<'_>, StorageError> {
    match bytes.split_last_chunk::<CHECKSUM_BYTES>() {
        Some((body, sum)) if crc32fast::hash(body) == u32::from_le_bytes(*sum) => Ok(Cursor(body)),
        _ => Err(StorageError::damaged("the checksum does not match")),
    }
}

/// The bytes that are still to be read.
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], StorageError> {
        self.0.split_off(..count).ok_or_else(|| StorageError::damaged("it ends too early"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], StorageError> {
        let bytes = self.take(N)?;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    pub fn finish(self) -> Result<(), StorageError> {
        if self.0.is_empty() {
            Ok(())
        } else {
            Err(StorageError::damaged("it is longer than its header says"))
        }
    }
}
