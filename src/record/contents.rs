//! Tells games from positions by a file's text, whatever the file is called.

use std::io::Read;

use super::lines::Lines;
use super::{RecordError, epd, pgn};

/// How many lines of titles and remarks may come before the first game or position.
const LONGEST_HEADING: usize = 1000;

#[allow(clippy::large_enum_variant, reason = "there is one for a file")]
pub enum Contents<'a> {
    Games(pgn::Reader<'a>),
    Positions(epd::Reader<'a>),
}

impl<'a> Contents<'a> {
    pub fn read(input: impl Read + 'a) -> Result<Contents<'a>, RecordError> {
        let (mut lines, mut heading, mut titles) = (Lines::new(input), Vec::new(), Vec::new());
        while titles.len() <= LONGEST_HEADING
            && let Some(line) = lines.next().transpose()?
        {
            if epd::may_be_position(&line) {
                return Ok(Contents::Positions(epd::Reader::continuing(lines, Some(line))));
            }
            // A title may stand in brackets.
            let is_game = line.starts_with('{') || pgn::starts_tags(&line) || pgn::starts_moves(&line);
            let is_title = epd::has_substance(&line) || line.starts_with('[');
            titles.extend(is_title.then_some(lines.number));
            // In PGN, such a remark is a comment that belongs to the game.
            if is_game || is_title || line.starts_with(';') && heading.len() < LONGEST_HEADING {
                heading.push((lines.number, line));
            }
            if is_game {
                return Ok(Contents::Games(pgn::Reader::continuing(lines, heading)));
            }
        }
        if heading.iter().any(|(_, line)| line.starts_with('[')) {
            return Ok(Contents::Games(pgn::Reader::continuing(lines, heading)));
        }
        let cause = "expected PGN, which starts with a tag or a move number, or EPD, which starts with a FEN";
        match titles.first() {
            Some(&line) => Err(RecordError::new(line, cause)),
            None => Ok(Contents::Positions(epd::Reader::continuing(lines, None))),
        }
    }
}
