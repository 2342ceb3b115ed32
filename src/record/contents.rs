//! Tells games from positions by a file's text, whatever the file is called.

use std::io::Read;

use super::lines::Lines;
use super::{RecordError, epd, pgn};

/// How many lines of titles and remarks may come before the first game or position.
const LONGEST_HEADING: usize = 1000;

pub enum Contents<R> {
    Games(pgn::Reader<R>),
    Positions(epd::Reader<R>),
}

impl<R: Read> Contents<R> {
    pub fn read(input: R) -> Result<Contents<R>, RecordError> {
        let (mut lines, mut heading) = (Lines::new(input), Vec::new());
        while heading.len() <= LONGEST_HEADING
            && let Some(line) = lines.next().transpose()?
        {
            if epd::may_be_position(&line) {
                return Ok(Contents::Positions(epd::Reader::continuing(lines, Some(line))));
            }
            let is_game = pgn::may_start_game(&line);
            if is_game || epd::has_substance(&line) {
                heading.push((lines.number, line));
            }
            if is_game {
                return Ok(Contents::Games(pgn::Reader::continuing(lines, heading)));
            }
        }
        let cause = "expected PGN, which starts with a tag or a move number, or EPD, which starts with a FEN";
        match heading.first() {
            Some(&(line, _)) => Err(RecordError::new(line, cause)),
            None => Ok(Contents::Positions(epd::Reader::continuing(lines, None))),
        }
    }
}
