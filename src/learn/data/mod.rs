//! Games with a score for each move, and the files that they come in.

mod file;
mod pgn;
mod record;
#[cfg(test)]
pub mod tests;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use self::file::{DataFile, FORMAT, Records};
pub use self::pgn::read_pgn;
pub use self::record::{MAX_PLIES, Record};
use crate::game::{Game, GameKind, Side};
use crate::record::Contents;
use crate::record::pgn::Reader;
use crate::storage::{HEADER_BYTES, read_up_to};
use crate::system::is_same_file;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Won(Side),
    Drawn,
    Unfinished,
}

impl GameResult {
    pub fn of_winner(winner: Option<Side>) -> GameResult {
        winner.map_or(GameResult::Drawn, GameResult::Won)
    }

    pub fn half_points(self, side: Side) -> Option<usize> {
        match self {
            GameResult::Won(winner) => Some(2 * usize::from(winner == side)),
            GameResult::Drawn => Some(1),
            GameResult::Unfinished => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame<G: Game> {
    pub start: G,
    /// Each move with its score, for the side that played it.
    pub moves: Vec<(G::Move, i16)>,
    pub result: GameResult,
}

pub fn positions_in<G: Game>(games: &[PlayedGame<G>]) -> u64 {
    games.iter().map(|game| game.moves.len() as u64).sum()
}

impl<G: Game> PlayedGame<G> {
    /// Each position, with the move played there and its score.
    pub fn positions(&self) -> impl Iterator<Item = (G, G::Move, i16)> {
        self.moves.iter().scan(self.start, |position, &(mv, score)| {
            let next = position.after(mv);
            Some((std::mem::replace(position, next), mv, score))
        })
    }
}

/// A file of games, told by its contents.
#[allow(clippy::large_enum_variant, reason = "there is one for a file")]
pub enum Source {
    Data(Records<BufReader<File>>),
    Pgn(Reader<'static>),
}

impl Source {
    pub fn open(path: &Path, game: GameKind) -> Result<Source> {
        let mut input = BufReader::new(File::open(path)?);
        // Of our own formats the header can say what is wrong.
        if input.fill_buf()?.starts_with(b"AMBX-") {
            return Ok(Source::Data(Records::new(input, game)?));
        }
        match Contents::read(input) {
            Ok(Contents::Games(games)) => Ok(Source::Pgn(games)),
            _ => bail!("it is neither an Ambidex file of training data nor plain PGN"),
        }
    }
}

/// The game that a file is for.
pub fn game_of(path: &Path) -> Result<GameKind> {
    let tell = || -> Result<GameKind> {
        if holds_games(path) {
            return Ok(FORMAT.game_of(&read_up_to(&mut File::open(path)?, HEADER_BYTES)?)?);
        }
        let Source::Pgn(games) = Source::open(path, GameKind::Chess)? else { return Ok(GameKind::Chess) };
        Ok(games.flatten().find_map(|record| record.game()).unwrap_or(GameKind::Chess))
    };
    tell().with_context(|| format!("cannot read {}", path.display()))
}

/// Not even `--force` lets `output` replace one of the files in `data`, or any training data.
pub fn ensure_no_games_at(output: &Path, data: &[PathBuf]) -> Result<()> {
    if data.iter().any(|data| is_same_file(data, output)) || holds_games(output) {
        bail!("{} holds games, which are never replaced: give another --out", output.display());
    }
    Ok(())
}

/// Whether there is a file of training data at `path`.
pub fn holds_games(path: &Path) -> bool {
    path.is_file()
        && File::open(path)
            .and_then(|mut file| read_up_to(&mut file, FORMAT.magic.len()))
            .is_ok_and(|start| start == FORMAT.magic)
}
