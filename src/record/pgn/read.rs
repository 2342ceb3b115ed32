//! Reads PGN a game at a time, as leniently as is safe.

use std::io::Read;

use super::{Record, Token};
use crate::record::RecordError;
use crate::record::lines::Lines;

const DEEPEST_VARIATION: usize = 100;
const LARGEST_GAME: usize = 1 << 24;

/// Whether the first line of substance in a file shows it to be PGN and not a list of positions.
pub fn may_start_game(line: &str) -> bool {
    line.starts_with(['[', '{'])
        || line.strip_prefix('1').is_some_and(|rest| rest.trim_start().starts_with('.'))
}

/// After a broken game, it goes on with the next.
pub struct Reader<R> {
    lines: Lines<R>,
    /// A line, or the rest of one, that belongs to the next game.
    pending: Option<String>,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Reader { lines: Lines::new(input), pending: None }
    }

    pub(in crate::record) fn continuing(lines: Lines<R>, line: String) -> Self {
        Reader { lines, pending: Some(line) }
    }

    fn read_game(&mut self) -> Result<Option<Record>, RecordError> {
        let mut draft = Draft::default();
        while let Some(line) = self.pending.take().map(Ok).or_else(|| self.lines.next()).transpose()? {
            if let Some(rest) = draft.take_line(&line, self.lines.number) {
                self.pending = Some(rest.to_owned());
                break;
            }
        }
        draft.finish()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().transpose()
    }
}

/// A game that is being read.
#[derive(Default)]
struct Draft {
    record: Record,
    /// The variations that are open, outermost first.
    variations: Vec<Vec<Token>>,
    /// A comment that is open, with the line where it started.
    comment: Option<(usize, String)>,
    has_moves: bool,
    size: usize,
    line: usize,
    /// The first thing that was wrong. Reading goes on to the game's end, but keeps nothing.
    fault: Option<RecordError>,
}

impl Draft {
    /// Returns the rest of the line if the game ends in it.
    fn take_line<'a>(&mut self, line: &'a str, number: usize) -> Option<&'a str> {
        (self.line, self.size) = (number, self.size + line.len());
        if self.size > LARGEST_GAME {
            self.fail(format!("the game is larger than the limit of {LARGEST_GAME} bytes"));
        }
        if self.comment.is_some() && line.starts_with("[Event \"") {
            return Some(line);
        }
        if self.comment.is_none() && (line.starts_with(['%', '#']) || line.starts_with("//")) {
            return None;
        }
        let mut rest = line;
        while !rest.is_empty() {
            if self.comment.is_none() && self.ends_before(rest) {
                return Some(rest);
            }
            rest = self.take_token(rest).trim_start();
            if self.record.terminator.is_some() {
                return Some(rest);
            }
        }
        None
    }

    /// A game that lacks its result ends where the next one's tags start.
    fn ends_before(&self, text: &str) -> bool {
        let repeats_a_tag = |(name, _, _): (&str, String, &str)| {
            name.eq_ignore_ascii_case("event") && self.record.tag(name).is_some()
        };
        text.starts_with('[') && (self.has_moves || split_tag(text).is_some_and(repeats_a_tag))
    }

    fn take_token<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some((line, mut comment)) = self.comment.take() {
            let (inside, after) =
                text.split_once('}').map_or((text, None), |(inside, after)| (inside, Some(after)));
            if self.fault.is_none() {
                comment.extend([" ", inside]);
            }
            match after {
                Some(_) => self.push(Token::Comment(comment.trim().to_owned())),
                None => self.comment = Some((line, comment)),
            }
            return after.unwrap_or_default();
        }
        match text.as_bytes()[0] {
            b'[' => return self.take_tag(text),
            b';' => {
                self.push(Token::Comment(text[1..].trim().to_owned()));
                return "";
            }
            b'{' => self.comment = Some((self.line, String::new())),
            b'(' if self.variations.len() == DEEPEST_VARIATION => {
                self.fail(format!("variations nest deeper than the limit of {DEEPEST_VARIATION}"));
            }
            b'(' => self.variations.push(Vec::new()),
            b')' => match self.variations.pop() {
                Some(tokens) => self.push(Token::Variation(tokens)),
                None => self.fail("a ) closes no variation"),
            },
            _ => {
                let ends_word = |&(at, symbol): &(usize, char)| {
                    at > 0 && (symbol.is_whitespace() || "{()$;[".contains(symbol))
                };
                let (word, rest) =
                    text.split_at(text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at));
                self.take_word(word);
                return rest;
            }
        }
        &text[1..]
    }

    fn take_tag<'a>(&mut self, text: &'a str) -> &'a str {
        self.begin();
        let Some((name, value, rest)) = split_tag(text) else {
            self.fail("expected a tag such as [White \"name\"]");
            return "";
        };
        if self.fault.is_none() {
            self.record.tags.push((name.to_owned(), value));
        }
        rest
    }

    fn take_word(&mut self, word: &str) {
        self.begin();
        self.has_moves = true;
        if let Some(result) = result_of(word) {
            self.record.terminator = Some(result).filter(|_| self.variations.is_empty());
        } else if let Some(glyph) = glyph_of(word) {
            self.push(Token::Glyph(glyph));
        } else {
            let after_number = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            let is_numbered =
                after_number.starts_with(['.', '…']) || after_number.is_empty() && word != "0000";
            let text = if is_numbered { after_number.trim_start_matches(['.', '…']) } else { word };
            if !text.is_empty() && text != "e.p." {
                self.push(Token::Move { text: text.to_owned(), line: self.line });
            }
        }
    }

    fn begin(&mut self) {
        if self.record.line == 0 {
            self.record.line = self.line;
        }
    }

    fn push(&mut self, token: Token) {
        if self.fault.is_none() {
            self.variations.last_mut().unwrap_or(&mut self.record.tokens).push(token);
        }
    }

    fn fail(&mut self, cause: impl ToString) {
        self.fault.get_or_insert_with(|| RecordError::new(self.line, cause));
    }

    fn finish(self) -> Result<Option<Record>, RecordError> {
        match (self.fault, self.comment) {
            (Some(fault), _) => Err(fault),
            (_, Some((line, _))) => Err(RecordError::new(line, "a comment is never closed")),
            _ if !self.variations.is_empty() => {
                Err(RecordError::new(self.record.line, "a variation of this game is never closed"))
            }
            _ => Ok((self.record.line > 0).then_some(self.record)),
        }
    }
}

/// The name and value of the tag that starts `text`, and what follows it. Quotes inside need not be escaped.
fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let (name, quoted) = text[1..].split_once(QUOTES)?;
    let (mut value, mut symbols) = (String::new(), quoted.chars());
    loop {
        match symbols.next()? {
            '\\' if symbols.as_str().starts_with(['"', '\\']) && symbols.as_str() != "\"]" => {
                value.extend(symbols.next())
            }
            symbol
                if QUOTES.contains(&symbol)
                    && let Some(rest) = symbols.as_str().trim_start().strip_prefix(']') =>
            {
                return Some((name.trim(), value, rest));
            }
            symbol => value.push(symbol),
        }
    }
}

pub(super) fn result_of(word: &str) -> Option<&'static str> {
    match word {
        "1-0" | "1–0" => Some("1-0"),
        "0-1" | "0–1" => Some("0-1"),
        "1/2-1/2" | "1/2–1/2" | "½-½" | "½–½" | "1/2" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}

fn glyph_of(word: &str) -> Option<u8> {
    let signs = [
        ("!", 1),
        ("?", 2),
        ("!!", 3),
        ("??", 4),
        ("!?", 5),
        ("?!", 6),
        ("=", 10),
        ("+=", 14),
        ("=+", 15),
        ("+/-", 16),
        ("-/+", 17),
        ("+-", 18),
        ("-+", 19),
    ];
    match word.strip_prefix('$') {
        Some(number) => number.parse().ok(),
        None => signs.iter().find(|(sign, _)| *sign == word).map(|&(_, glyph)| glyph),
    }
}
