//! The lines of a text file, in any encoding and with any line ending.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::RecordError;
use crate::text::decode;

/// An Ataxx game stands on one line, with all its comments.
pub const LONGEST_LINE: usize = 1 << 22;

pub struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// Lines that have been decoded, and how many of their bytes have been given out.
    paragraph: String,
    taken: usize,
    after_carriage_return: bool,
    is_at_start: bool,
    has_ended: bool,
    pub(super) failed: bool,
    /// The number of the last line read.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Lines {
            input: BufReader::new(Box::new(input)),
            paragraph: String::new(),
            taken: 0,
            after_carriage_return: false,
            is_at_start: true,
            has_ended: false,
            failed: false,
            number: 0,
        }
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        loop {
            let rest = &self.paragraph[self.taken..];
            let Some(line) = rest.split_inclusive(['\n', '\r']).next() else {
                // A terminal reports the end only once, and would wait if it were asked again.
                if self.has_ended {
                    return Ok(None);
                }
                if mem::take(&mut self.is_at_start) {
                    self.transcode_utf16()?;
                    continue;
                }
                (self.paragraph, self.taken) = (decode(&self.read_paragraph()?).into_owned(), 0);
                continue;
            };
            self.taken += line.len();
            let completes_crlf =
                mem::replace(&mut self.after_carriage_return, line.ends_with('\r')) && line == "\n";
            if !completes_crlf {
                // Files that were joined have a byte-order mark in the middle, and those from DOS end in Ctrl-Z.
                let is_padding =
                    |symbol: char| symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{1a}');
                return Ok(Some(line.trim_matches(is_padding).to_owned()));
            }
        }
    }

    /// The transcoder waits for more than a player's first move, so it is only for input that needs it.
    fn transcode_utf16(&mut self) -> io::Result<()> {
        let start = self.input.fill_buf()?;
        self.has_ended = start.is_empty();
        if let Some((encoding, mark)) = Encoding::for_bom(start).filter(|&(encoding, _)| encoding != UTF_8) {
            self.input.consume(mark);
            let rest = mem::replace(&mut self.input, BufReader::new(Box::new(io::empty())));
            self.input = BufReader::new(Box::new(
                DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(rest),
            ));
        }
        Ok(())
    }

    /// The whole lines that have arrived, up to a blank one. A name alone says too little of its encoding, and a file may
    /// be joined from several.
    fn read_paragraph(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        loop {
            let arrived = self.input.fill_buf()?;
            let blank = arrived.windows(2).position(|pair| matches!(pair, b"\n\n" | b"\n\r" | b"\r\r"));
            let last_break = blank.or_else(|| arrived.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')));
            let length = last_break.map_or(arrived.len(), |at| at + 1);
            bytes.extend(&arrived[..length]);
            self.input.consume(length);
            self.has_ended = length == 0;
            if last_break.is_some() || self.has_ended {
                return Ok(bytes);
            }
            if bytes.len() > LONGEST_LINE {
                return Err(io::Error::other(format!("it is longer than the limit of {LONGEST_LINE} bytes")));
            }
        }
    }
}

/// Each line without the space around it. Nothing follows an error.
impl Iterator for Lines<'_> {
    type Item = Result<String, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.read_line().transpose()?;
        (self.number, self.failed) = (self.number + 1, line.is_err());
        Some(line.map_err(|error| RecordError::new(self.number, error)))
    }
}
