//! The file of self-play games, as `docs/formats.md` lays it out. Each game is appended whole, with a checksum.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::game::{Game, GameKind, PackedMove, Side, Variant};
use crate::storage::{
    Format, HEADER_BYTES, StorageError, append_whole, read_up_to, truncate, with_checksum, without_checksum,
};

pub const FORMAT: Format = Format { name: "file of training data", magic: *b"AMBX-DAT", version: 1 };
/// A record's length and its complement, which tells a damaged length from a record that was cut short.
const FRAME_BYTES: usize = 4;
/// Keeps a record's length within 16 bits.
pub const MAX_PLIES: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame<G: Game> {
    pub start: G,
    /// Each move with its score, for the side that played it.
    pub moves: Vec<(G::Move, i16)>,
    pub winner: Option<Side>,
}

impl<G: Game> PlayedGame<G> {
    /// Each position, with the move played there and its score.
    pub fn positions(&self) -> impl Iterator<Item = (G, G::Move, i16)> {
        self.moves.iter().scan(self.start, |position, &(mv, score)| {
            let next = position.after(mv);
            Some((std::mem::replace(position, next), mv, score))
        })
    }

    fn to_record(&self) -> Vec<u8> {
        let (fen, winner) = (self.start.fen(), self.winner.map_or(2, Side::index));
        let mut body = vec![winner as u8, self.start.variant().chess960.into(), fen.len() as u8];
        body.extend(fen.bytes());
        for (mv, score) in &self.moves {
            body.extend([mv.to_bits().to_le_bytes(), score.to_le_bytes()].as_flattened());
        }
        framed(body)
    }

    fn from_body(body: &[u8]) -> Result<Self, StorageError> {
        let mut body = without_checksum(body)?;
        let [winner, chess960, fen_length] = body.array()?;
        let variant = if chess960 == 0 { Variant::STANDARD } else { Variant::CHESS960 };
        let fen = String::from_utf8_lossy(body.take(fen_length.into())?);
        let start = G::from_fen(&fen, variant).map_err(|error| StorageError::damaged(error.to_string()))?;
        let (mut position, mut moves) = (start, Vec::with_capacity(body.0.len() / 4));
        while !body.0.is_empty() {
            let mv = G::Move::from_bits(u16::from_le_bytes(body.array()?));
            if !position.is_legal(mv) {
                return Err(StorageError::damaged("a move is illegal"));
            }
            position = position.after(mv);
            moves.push((mv, i16::from_le_bytes(body.array()?)));
        }
        Ok(PlayedGame { start, moves, winner: Side::BOTH.get(usize::from(winner)).copied() })
    }
}

/// A record: the length, the body and its checksum.
pub fn framed(body: Vec<u8>) -> Vec<u8> {
    let body = with_checksum(body);
    let length = body.len() as u16;
    [&length.to_le_bytes()[..], &(!length).to_le_bytes(), &body].concat()
}

/// The game that a file of training data is for.
pub fn game_of(path: &Path) -> Result<GameKind, StorageError> {
    FORMAT.game_of(&read_up_to(&mut File::open(path)?, HEADER_BYTES)?)
}

/// Calls `visit` with each game, and returns the length of the file without a last game that was cut short.
pub fn read_games<G: Game>(
    input: impl Read,
    mut visit: impl FnMut(PlayedGame<G>),
) -> Result<u64, StorageError> {
    let mut input = BufReader::new(input);
    FORMAT.check_header(&read_up_to(&mut input, HEADER_BYTES)?, G::KIND)?;
    let mut offset = HEADER_BYTES as u64;
    while let [low, high, inverted_low, inverted_high] = read_up_to(&mut input, FRAME_BYTES)?[..] {
        let damaged = |cause| StorageError::damaged(format!("in the game at byte {offset}, {cause}"));
        if [low, high] != [!inverted_low, !inverted_high] {
            return Err(damaged("the length is garbled".to_owned()));
        }
        let length = usize::from(u16::from_le_bytes([low, high]));
        let body = read_up_to(&mut input, length)?;
        if body.len() < length {
            break;
        }
        match PlayedGame::from_body(&body) {
            Err(StorageError::Damaged(cause)) => return Err(damaged(cause)),
            game => visit(game?),
        }
        offset += (FRAME_BYTES + length) as u64;
    }
    Ok(offset)
}

/// A file of training data that this process alone appends to.
pub struct DataFile {
    file: File,
    length: u64,
    /// How many positions it held when it was opened.
    pub earlier_positions: u64,
}

impl DataFile {
    /// Creates the file, or checks it and drops a last game that a kill cut short.
    pub fn open<G: Game>(path: &Path) -> Result<DataFile, StorageError> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another process is writing to it").into());
        }
        if file.metadata()?.len() == 0 {
            append_whole(&mut file, &mut 0, &FORMAT.header(G::KIND))?;
            file.rewind()?;
        }
        let mut earlier_positions = 0;
        let length = read_games::<G>(&file, |game| earlier_positions += game.moves.len() as u64)?;
        truncate(&mut file, length)?;
        Ok(DataFile { file, length, earlier_positions })
    }

    pub fn append<G: Game>(&mut self, game: &PlayedGame<G>) -> io::Result<()> {
        append_whole(&mut self.file, &mut self.length, &game.to_record())
    }
}

/// Calls `visit` with each game of several files.
pub fn read_files<G: Game>(paths: &[PathBuf], mut visit: impl FnMut(PlayedGame<G>)) -> anyhow::Result<()> {
    for path in paths {
        let read = File::open(path).map_err(Into::into).and_then(|file| read_games(file, &mut visit));
        read.with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(())
}
