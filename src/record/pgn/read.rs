//! Reads PGN a game at a time, as leniently as is safe.

use std::collections::VecDeque;
use std::io::Read;

use super::{Record, Token, glyph};
use crate::record::RecordError;
use crate::record::lines::Lines;

const DEEPEST_VARIATION: usize = 100;
const LARGEST_GAME: usize = 1 << 24;
/// Other readers know these tags only in this spelling.
const KNOWN_TAGS: [&str; 10] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Variant"];

/// Whether the first line of substance in a file shows it to be PGN and not a list of positions.
pub fn may_start_game(line: &str) -> bool {
    let after_number = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_numbered = after_number.len() < line.len() && after_number.starts_with(['.', '…', ' ']);
    line.starts_with(['[', '{'])
        || is_numbered && starts_with_move(after_number.trim_start_matches(['.', '…', ' ']))
}

fn starts_with_move(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    let names_square = word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    names_square || ["o-o", "0-0", "0000"].iter().any(|start| word.starts_with(start))
}

/// Whether text outside any game is a title or the like.
fn is_prose(text: &str) -> bool {
    !(may_start_game(text) || starts_with_move(text) || text.starts_with([';', '(', ')']))
}

/// After a broken game, it goes on with the next.
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// Lines, or the rest of one, that have been read and belong to the next game, with their numbers.
    pending: VecDeque<(usize, String)>,
    /// The comments that stood before the next game.
    foreword: Vec<Token>,
}

impl<'a> Reader<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Reader::continuing(Lines::new(input), Vec::new())
    }

    pub(in crate::record) fn continuing(lines: Lines<'a>, pending: Vec<(usize, String)>) -> Self {
        Reader { lines, pending: pending.into(), foreword: Vec::new() }
    }

    /// Whether the last error has made the rest of the file unreadable.
    pub fn has_failed(&self) -> bool {
        self.lines.failed
    }

    fn next_line(&mut self) -> Result<Option<(usize, String)>, RecordError> {
        if let Some(pending) = self.pending.pop_front() {
            return Ok(Some(pending));
        }
        Ok(self.lines.next().transpose()?.map(|line| (self.lines.number, line)))
    }

    fn read_game(&mut self) -> Result<Option<Record>, RecordError> {
        let mut draft = Draft::default();
        draft.record.tokens = std::mem::take(&mut self.foreword);
        while let Some((number, line)) = self.next_line()? {
            if let Some(rest) = draft.take_line(&line, number) {
                self.pending.push_front((number, rest.to_owned()));
                self.foreword =
                    draft.own_tokens.map(|own| draft.record.tokens.split_off(own)).unwrap_or_default();
                break;
            }
        }
        draft.finish()
    }
}

impl Iterator for Reader<'_> {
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
    /// How many tokens came before the blank line after the result. The others introduce the next game.
    own_tokens: Option<usize>,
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
        if line.is_empty() && self.has_ended() && self.comment.is_none() {
            self.own_tokens.get_or_insert(self.record.tokens.len());
        }
        if self.comment.is_none() && self.is_numbered_afresh(line) {
            return Some(line);
        }
        let mut rest = line;
        while !rest.is_empty() {
            let is_between_games = self.record.line == 0 || self.has_ended();
            match self.comment {
                None if is_between_games && is_prose(rest) => {
                    if rest.contains(char::is_alphabetic) {
                        self.push(Token::Comment(rest.to_owned()));
                    }
                    break;
                }
                None if self.ends_before(rest) => return Some(rest),
                _ => rest = self.take_token(rest).trim_start(),
            }
        }
        None
    }

    fn has_ended(&self) -> bool {
        self.record.terminator.is_some()
    }

    /// A list of openings may have neither tags nor results: only move 1 shows where the next starts.
    fn is_numbered_afresh(&self, line: &str) -> bool {
        line.strip_prefix("1.").is_some_and(|rest| !rest.trim_start().starts_with(['.', '…']))
            && self.record.tags.is_empty()
            && self.variations.is_empty()
            && self.record.moves().next().is_some()
    }

    /// A game keeps the comments after its result. One that lacks a result ends where the next one's tags start.
    fn ends_before(&self, text: &str) -> bool {
        if self.has_ended() {
            return !text.starts_with(['{', ';']);
        }
        let starts_next = |(name, _, _): (&str, String, &str)| {
            self.has_moves || name == "Event" && self.record.tag(name).is_some()
        };
        text.starts_with('[') && split_tag(text).is_some_and(starts_next)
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
            // No later bracket of this line can open a tag either, and trying each would take very long.
            return text.rsplit_once(']').map_or("", |(_, rest)| rest);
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
        } else if let Some(glyph) = glyph::read(word) {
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
            (_, Some((line, _))) if self.record.terminator.is_none() => {
                Err(RecordError::new(line, "a comment is never closed"))
            }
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
    let name =
        KNOWN_TAGS.into_iter().find(|known| known.eq_ignore_ascii_case(name.trim())).unwrap_or(name.trim());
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
                return Some((name, value, rest));
            }
            symbol => value.push(symbol),
        }
    }
}

pub(super) fn result_of(word: &str) -> Option<&'static str> {
    match word {
        "1-0" | "1–0" | "1:0" => Some("1-0"),
        "0-1" | "0–1" | "0:1" => Some("0-1"),
        "1/2-1/2" | "1/2–1/2" | "½-½" | "½–½" | "1/2" | "0.5-0.5" | "½:½" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}
