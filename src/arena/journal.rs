//! The match's PGN file, which is also all that it needs to resume.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::scoresheet::{EVENT, Scoresheet};
use super::terms::Terms;
use crate::game::GameKind;
use crate::record::pgn::Reader;
use crate::system::{Existing, append_whole, open_to_append, truncate};

const LARGEST_GAME: u64 = 1 << 24;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Journal {
    file: File,
    path: PathBuf,
    kept: Kept,
}

/// The whole games of a file.
#[derive(Default)]
pub struct Kept {
    pub length: u64,
    /// What an editor has trimmed of the blank line after the last.
    missing_newlines: usize,
}

impl Journal {
    /// Opens the file, and gives `visit` each game that it keeps from an earlier run. It is not changed yet.
    pub fn open(
        path: &Path,
        existing: Existing,
        game: GameKind,
        terms: &Terms,
        visit: impl FnMut(Scoresheet),
    ) -> Result<Journal> {
        let open = || -> Result<Journal> {
            let file = open_to_append(path)?;
            let kept = if existing == Existing::Resume {
                read_earlier(&file, game, terms, visit)?
            } else {
                Kept::default()
            };
            Ok(Journal { file, path: path.to_owned(), kept })
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    /// Drops all but the games that it keeps.
    pub fn start(&mut self) -> Result<()> {
        if self.is_on_disk() {
            truncate(&mut self.file, self.kept.length).with_context(|| self.cannot_write())?;
        }
        self.append(&"\n".repeat(self.kept.missing_newlines))
    }

    pub fn append(&mut self, game: &str) -> Result<()> {
        append_whole(&mut self.file, &mut self.kept.length, game.as_bytes())
            .with_context(|| self.cannot_write())
    }

    /// So that no power cut leaves a result without the games that it counts.
    pub fn sync(&self) -> Result<()> {
        if self.is_on_disk() { self.file.sync_all().with_context(|| self.cannot_write()) } else { Ok(()) }
    }

    /// A device or a pipe is not.
    fn is_on_disk(&self) -> bool {
        self.file.metadata().is_ok_and(|found| found.is_file())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write to {}", self.path.display())
    }
}

/// Only the start of a game of ours may follow the whole games, or the zeros that a power cut leaves.
pub fn read_earlier(
    file: impl Read,
    game: GameKind,
    terms: &Terms,
    mut visit: impl FnMut(Scoresheet),
) -> Result<Kept> {
    let (mut input, mut kept) = (BufReader::new(file), Kept::default());
    for number in 1.. {
        let text = next_game(&mut input)?;
        let is_last = input.fill_buf()?.first().is_none_or(|&byte| byte == 0);
        let mut records = Reader::new(&text[..]);
        let is_result = |word: &[u8]| [&b"1-0"[..], b"0-1", b"1/2-1/2"].contains(&word);
        let has_result = text
            .rsplit(|byte| *byte == b'\n')
            .take_while(|line| !line.trim_ascii_end().ends_with(b"\"]"))
            .any(|line| !line.starts_with(b"[") && line.split(u8::is_ascii_whitespace).any(is_result));
        let Some(record) = records.next().filter(|_| has_result) else {
            let opening = format!("[Event \"{EVENT}\"]");
            let start = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text).trim_ascii_start();
            let is_ours = start.iter().zip(opening.as_bytes()).all(|(found, expected)| found == expected);
            let only_zeros_follow = is_last && input.by_ref().bytes().all(|byte| matches!(byte, Ok(0)));
            ensure!(is_ours && only_zeros_follow, "game {number} is no whole game of a match");
            break;
        };
        let record = record.map_err(|error| anyhow!("game {number} is damaged: {}", error.cause))?;
        ensure!(records.next().is_none(), "what follows game {number} is no game of a match");
        visit(Scoresheet::read(record, game, terms).with_context(|| format!("game {number}"))?);
        let newlines = text[text.trim_ascii_end().len()..].iter().filter(|&&byte| byte == b'\n').count();
        kept = Kept {
            length: kept.length + text.len() as u64,
            missing_newlines: 2usize.saturating_sub(newlines),
        };
    }
    Ok(kept)
}

/// The text up to the next game's tags, or to a zero.
fn next_game(input: &mut impl BufRead) -> Result<Vec<u8>> {
    let (mut text, mut has_tags, mut has_moves, mut is_at_line_start) = (Vec::new(), false, false, true);
    while let arrived @ &[first, ..] = input.fill_buf()? {
        if first == 0 || is_at_line_start && first == b'[' && has_moves {
            break;
        }
        if is_at_line_start {
            has_moves |= has_tags && first != b'[' && !first.is_ascii_whitespace();
            has_tags |= first == b'[';
        }
        let end = arrived.iter().position(|&byte| byte == b'\n' || byte == 0);
        is_at_line_start = end.is_some_and(|end| arrived[end] == b'\n');
        let length = end.map_or(arrived.len(), |end| end + usize::from(is_at_line_start));
        text.extend(&arrived[..length]);
        input.consume(length);
        ensure!(text.len() as u64 <= LARGEST_GAME, "it is not the PGN of a match");
    }
    Ok(text)
}
