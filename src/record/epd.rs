//! EPD and lists of FENs: one position a line.

use super::fen::{game_of, is_separator, split_field, start_of};
use super::lines::Lines;
use super::pgn::split_number;
use super::{Notation, RecordError};
use crate::game::{GameKind, History, Variant};

/// Those that we act on. They end a FEN that leaves out fields.
const USED_OPCODES: [&str; 8] = ["bm", "am", "dm", "id", "win", "moves", "hmvc", "fmvn"];
/// The standard's notes on a position, which change neither it nor what is asked.
const NOTES: [&str; 14] =
    ["acd", "acn", "acs", "ce", "eco", "nic", "noop", "pm", "pv", "rc", "sm", "sv", "tcgs", "tcri"];

/// Whether a line is more than a remark or a row of separators.
pub(super) fn has_substance(line: &str) -> bool {
    let is_title = line.starts_with('[') && line.ends_with(']') && game_of(line).is_none();
    !is_remark(line) && !is_title && line.contains(char::is_alphanumeric)
}

fn is_remark(text: &str) -> bool {
    text.starts_with(['#', ';', '%']) || text.starts_with("//")
}

/// A FEN with a wrong letter or a wrong number of ranks counts, so that it is reported.
/// A title like `2023/24` does not.
pub(super) fn may_be_position(line: &str) -> bool {
    let line = &without_lead(line);
    let board = split_field(line).0.to_ascii_lowercase();
    let is_spelt_right = board.chars().all(|symbol| "pnbrqkxo12345678/-".contains(symbol))
        && !board.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
    has_substance(line)
        && board.contains('/')
        && board.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "/-".contains(symbol))
        && (is_spelt_right || game_of(line).is_some())
}

/// From the FEN on: without the line's number, or the words of a `position` command.
fn without_lead(line: &str) -> String {
    let after_digits = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let after_number =
        after_digits.trim_start_matches(|symbol| is_separator(symbol) || ".):;".contains(symbol));
    let is_numbered = line.len() > after_digits.len() && after_digits.len() > after_number.len();
    let mut rest = if is_numbered && game_of(after_number).is_some() { after_number } else { line };
    for lead in ["position", "fen", "fen:"] {
        rest = Some(split_field(rest))
            .filter(|(word, _)| word.eq_ignore_ascii_case(lead))
            .map_or(rest, |(_, after)| after);
    }
    if game_of(rest).is_some() { rest } else { line }.to_owned()
}

pub struct Reader<'a> {
    lines: Lines<'a>,
    /// The last line read, if it is still to be returned.
    pending: Option<String>,
}

impl<'a> Reader<'a> {
    pub(super) fn continuing(lines: Lines<'a>, pending: Option<String>) -> Self {
        Reader { lines, pending }
    }
}

/// Nothing follows an error.
impl Iterator for Reader<'_> {
    type Item = Result<EpdLine, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_wanted = |line: &Result<String, _>| line.as_deref().map_or(true, has_substance);
        let line = self.pending.take().map(Ok).or_else(|| self.lines.find(is_wanted))?;
        Some(
            line.map(|text| EpdLine {
                line: self.lines.number,
                text: without_lead(&without_cell_quotes(text)),
            }),
        )
    }
}

/// A position and its operations.
pub struct EpdLine {
    pub line: usize,
    text: String,
}

impl EpdLine {
    pub fn game(&self) -> Option<GameKind> {
        game_of(&self.text)
    }

    /// The position, and the `moves` that follow it. It is Chess960 if `variant` or the castling rights say so.
    pub fn replay<G: Notation>(&self, variant: Variant) -> Result<History<G>, RecordError> {
        let mut game = History::new(self.start::<G>(variant)?);
        for text in self.moves("moves") {
            let refusal = |error| RecordError::new(self.line, format!("cannot play {text:.20}: {error}"));
            game.play(game.current().read_move(&text).map_err(refusal)?);
        }
        Ok(game)
    }

    /// The fields of its FEN, and its moves.
    pub(super) fn words_of_game(&self) -> Vec<String> {
        self.split().0.into_iter().map(str::to_owned).chain(self.moves("moves")).collect()
    }

    /// Of text after the FEN that is no operation which we know.
    pub fn warning(&self) -> Option<RecordError> {
        let is_known = |opcode: &str, operands: &[String]| {
            let has_number = |letters: &[char]| {
                opcode.strip_prefix(letters).is_some_and(|number| number.parse::<u8>().is_ok())
            };
            // `c4 e5` and `d4 Nf6` are moves, and neither a comment nor a perft count.
            match operands.first().map(String::as_bytes) {
                Some([b'0'..=b'9', ..]) if has_number(&['d']) => true,
                None | Some([b'a'..=b'h', b'1'..=b'8']) if has_number(&['c']) => false,
                _ => has_number(&['c', 'v']) || USED_OPCODES.contains(&opcode) || NOTES.contains(&opcode),
            }
        };
        let is_unknown = |words: &Vec<String>| match &words[..] {
            [] => false,
            [opcode, operands @ ..] => !is_known(&opcode.to_ascii_lowercase(), operands),
        };
        let text = operations(self.split().1).into_iter().find(is_unknown)?.join(" ");
        let cause = format!(
            "\"{text:.40}\" after the FEN is not used; moves to play need the word `moves` before them"
        );
        Some(RecordError::new(self.line, cause))
    }

    /// The operands of an opcode that takes moves, without any move numbers.
    pub fn moves(&self, opcode: &str) -> Vec<String> {
        let operands = self.operands(opcode).unwrap_or_default();
        let words = operands.iter().flat_map(|operand| operand.split_whitespace());
        let moves =
            words.map(|word| split_number(word).map_or(word, |(_, mv)| mv).trim_start_matches(['.', '…']));
        moves.filter(|mv| !mv.is_empty()).map(str::to_owned).collect()
    }

    fn start<G: Notation>(&self, variant: Variant) -> Result<G, RecordError> {
        let mut fields: Vec<String> = self.split().0.into_iter().map(str::to_owned).collect();
        if fields.len() == self.named_fields() {
            let counter = |opcode| self.operands(opcode)?.into_iter().next();
            fields.extend(["hmvc", "fmvn"].map(|opcode| counter(opcode).unwrap_or("0".to_owned())));
        }
        start_of(&fields.join(" "), variant).map_err(|cause| RecordError::new(self.line, cause))
    }

    /// The operands of all operations with this opcode, without their quotes. `None` if there is none.
    pub fn operands(&self, opcode: &str) -> Option<Vec<String>> {
        operations(self.split().1)
            .into_iter()
            .filter(|words| words.first().is_some_and(|first| first.eq_ignore_ascii_case(opcode)))
            .map(|mut words| words.split_off(1))
            .reduce(|earlier, later| [earlier, later].concat())
    }

    /// The depths and operands of the operations `D1`, `D2` and so on, which give perft counts.
    pub fn perft_counts(&self) -> Vec<(u32, String)> {
        let read = |words: Vec<String>| {
            Some((words.first()?.strip_prefix(['D', 'd'])?.parse().ok()?, words[1..].join(" ")))
        };
        operations(self.split().1).into_iter().filter_map(read).collect()
    }

    /// The fields of a FEN before its two counters.
    fn named_fields(&self) -> usize {
        if self.game() == Some(GameKind::Ataxx) { 2 } else { 4 }
    }

    /// The fields of the FEN, and the text after them.
    fn split(&self) -> (Vec<&str>, &str) {
        let (mut fields, mut rest, named) = (Vec::new(), self.text.as_str(), self.named_fields());
        loop {
            let (word, after) = split_field(rest);
            let is_field = if fields.len() < named {
                !word.is_empty() && !is_remark(word) && !USED_OPCODES.contains(&word)
            } else {
                fields.len() < named + 2 && word.starts_with(|first: char| first.is_ascii_digit())
            };
            if !is_field {
                return (fields, rest);
            }
            fields.push(word);
            rest = after;
        }
    }
}

/// Spreadsheets put quotes around a cell, and double those inside it.
fn without_cell_quotes(line: String) -> String {
    if !line.starts_with('"') {
        return line;
    }
    line.split("\"\"").map(|part| part.replace('"', " ")).collect::<Vec<_>>().join("\"")
}

/// The words of each operation, up to a remark.
fn operations(mut text: &str) -> Vec<Vec<String>> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let (mut all, mut words) = (Vec::new(), Vec::new());
    loop {
        text = text.trim_start_matches(is_separator);
        let is_mate = text.strip_prefix('#').is_some_and(|rest| {
            !words.is_empty()
                && rest.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first))
        });
        let (word, rest) = if let Some(rest) = text.strip_prefix(';') {
            all.push(std::mem::take(&mut words));
            text = rest;
            continue;
        } else if text.is_empty() || is_remark(text) && !is_mate {
            all.push(words);
            return all;
        } else if let Some(quoted) = text.strip_prefix(QUOTES) {
            let is_closing =
                |&(at, _): &(usize, &str)| !quoted[..at].ends_with('\\') || quoted[..at].ends_with("\\\\");
            let mut quotes = quoted.match_indices(QUOTES);
            // A path may end in a backslash.
            let end = quotes.clone().find(is_closing).or(quotes.next_back());
            let (word, rest) =
                end.map_or((quoted, ""), |(at, quote)| (&quoted[..at], &quoted[at + quote.len()..]));
            words.push(word.replace("\\\"", "\"").replace("\\\\", "\\"));
            text = rest;
            continue;
        } else {
            text.split_at(text.find(|symbol| is_separator(symbol) || symbol == ';').unwrap_or(text.len()))
        };
        words.push(word.to_owned());
        text = rest;
    }
}
