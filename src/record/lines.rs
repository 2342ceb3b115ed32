//! The lines of a text file, however it was saved: UTF-8, UTF-16 or Windows-1252, with any line ending.

use std::io::{self, BufRead, BufReader, Read};

use super::RecordError;

/// An Ataxx game stands on one line, with all its comments.
pub const LONGEST_LINE: usize = 1 << 22;

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, and Windows-1252 in the lines that are not.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Lines<R> {
    input: BufReader<R>,
    /// Found at the first read.
    encoding: Option<Encoding>,
    after_carriage_return: bool,
    pub(super) failed: bool,
    /// The number of the last line read.
    pub number: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Lines {
            input: BufReader::new(input),
            encoding: None,
            after_carriage_return: false,
            failed: false,
            number: 0,
        }
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let encoding = match (self.encoding, self.input.fill_buf()?) {
            // A terminal reports the end only once, and would wait if it were asked again.
            (_, []) => return Ok(None),
            (Some(encoding), _) => encoding,
            (_, [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..]) => Encoding::Utf16(u16::from_le_bytes),
            (_, [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..]) => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Bytes,
        };
        self.encoding = Some(encoding);
        loop {
            let (text, ending) = match encoding {
                Encoding::Bytes => self.read_bytes()?,
                Encoding::Utf16(decode) => self.read_utf16(decode)?,
            };
            let completes_crlf = self.after_carriage_return && text.is_empty() && ending == Some(b'\n');
            self.after_carriage_return = ending == Some(b'\r');
            if !completes_crlf {
                return Ok((ending.is_some() || !text.is_empty()).then_some(text));
            }
        }
    }

    fn read_bytes(&mut self) -> io::Result<(String, Option<u8>)> {
        let mut bytes = Vec::new();
        let ending = loop {
            let available = self.input.fill_buf()?;
            let length =
                available.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(available.len());
            let (ending, is_at_end) = (available.get(length).copied(), available.is_empty());
            bytes.extend(&available[..length]);
            self.input.consume(length + usize::from(ending.is_some()));
            check_length(bytes.len())?;
            if ending.is_some() || is_at_end {
                break ending;
            }
        };
        Ok((String::from_utf8(bytes).unwrap_or_else(|error| windows_1252(error.as_bytes())), ending))
    }

    fn read_utf16(&mut self, decode: fn([u8; 2]) -> u16) -> io::Result<(String, Option<u8>)> {
        let (mut units, mut pair) = (Vec::new(), [0; 2]);
        let ending = loop {
            match self.input.read_exact(&mut pair).map(|()| decode(pair)) {
                Ok(ending @ (0x0A | 0x0D)) => break Some(ending as u8),
                Ok(unit) => units.push(unit),
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break None,
                Err(error) => return Err(error),
            }
            check_length(units.len())?;
        };
        Ok((String::from_utf16_lossy(&units), ending))
    }
}

/// Latin-1, but for the 32 bytes where that has control codes.
fn windows_1252(bytes: &[u8]) -> String {
    const FROM_0X80: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
    let symbol = |&byte: &u8| match byte {
        0x80..0xA0 => FROM_0X80.chars().nth(usize::from(byte - 0x80)).unwrap_or(' '),
        _ => char::from(byte),
    };
    bytes.iter().map(symbol).collect()
}

fn check_length(length: usize) -> io::Result<()> {
    if length > LONGEST_LINE {
        return Err(io::Error::other(format!("it is longer than the limit of {LONGEST_LINE} characters")));
    }
    Ok(())
}

/// Each line without the space around it. Nothing follows an error.
impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.read_line().transpose()?;
        (self.number, self.failed) = (self.number + 1, line.is_err());
        // Files that were joined have a byte-order mark in the middle, and those from DOS end in Ctrl-Z.
        let is_padding = |symbol: char| symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{1a}');
        let trim = |line: String| match line.trim_matches(is_padding) {
            trimmed if trimmed.len() == line.len() => line,
            trimmed => trimmed.to_owned(),
        };
        Some(line.map(trim).map_err(|error| RecordError::new(self.number, error)))
    }
}
