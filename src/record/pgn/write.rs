//! Writes the export format of the PGN standard.

use std::collections::BTreeMap;

use super::{Record, Token};
use crate::game::{Game, GameKind};

const LINE_WIDTH: usize = 79;
/// The Seven Tag Roster, with the values that stand for "unknown".
pub(super) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

impl Record {
    /// The game as PGN, with the blank line that ends it. `start` numbers the moves.
    pub fn text<G: Game>(&self, start: &G) -> String {
        let mut text = String::new();
        for (name, value) in self.tags_to_export(start) {
            let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
            text.extend(["[", &name, " \"", &value, "\"]\n"]);
        }
        let mut words = Vec::new();
        add_words(
            &self.tokens,
            2 * u64::from(start.move_number()) + start.side_to_move().index() as u64,
            &mut words,
        );
        words.push(self.result().to_owned());

        // python-ataxx reads each line as a game's whole main line.
        let width = if G::KIND == GameKind::Ataxx { usize::MAX } else { LINE_WIDTH };
        let mut column = 0;
        for word in words {
            let fits = column > 0 && column + 1 + word.len() <= width;
            text.extend([if fits { " " } else { "\n" }, &word]);
            column = word.len() + if fits { column + 1 } else { 0 };
        }
        text + "\n\n"
    }

    /// The roster, and then the others by name. Each stands once.
    fn tags_to_export<G: Game>(&self, start: &G) -> Vec<(String, String)> {
        let mut tags =
            BTreeMap::from_iter(self.tags.iter().map(|(name, value)| (tag_name(name), value.clone())));
        tags.insert("Result".to_owned(), self.result().to_owned());
        tags.entry("Date".to_owned()).and_modify(|date| *date = with_dots(date));
        if tags.remove("FEN").is_some() {
            tags.extend([("FEN".to_owned(), start.fen()), ("SetUp".to_owned(), "1".to_owned())]);
        }
        if start.variant().chess960 {
            tags.insert("Variant".to_owned(), "Chess960".to_owned());
        }
        let roster = ROSTER.map(|(name, unknown)| {
            let value = tags.remove(name).filter(|value| !value.trim().is_empty());
            (name.to_owned(), value.unwrap_or(unknown.to_owned()))
        });
        roster.into_iter().chain(tags).collect()
    }
}

/// With only the symbols that PGN allows in a name.
fn tag_name(name: &str) -> String {
    let name = name.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "_");
    if name.starts_with(|first: char| first.is_ascii_alphanumeric()) { name } else { format!("Tag{name}") }
}

/// A date that starts with its year, as the standard writes it. The order of any other is not known.
fn with_dots(date: &str) -> String {
    let parts = Vec::from_iter(date.trim().split(['.', '-', '/']));
    let is_part =
        |part: &&str| !part.is_empty() && part.chars().all(|symbol| symbol.is_ascii_digit() || symbol == '?');
    if parts.len() > 3 || parts[0].len() != 4 || !parts.iter().all(is_part) {
        return date.to_owned();
    }
    let part = |index: usize| *parts.get(index).unwrap_or(&"??");
    format!("{}.{:0>2}.{:0>2}", parts[0], part(1), part(2))
}

/// A comment in the pieces that a line may break between: one, unless it is longer than a line.
fn comment_words(text: &str) -> Vec<String> {
    // Nothing can escape a brace, so one inside would end the comment.
    let inside = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
    let comment = format!("{{{inside}}}");
    if comment.len() <= LINE_WIDTH {
        return vec![comment];
    }
    let mut words: Vec<String> = Vec::new();
    for word in comment.split(' ').filter(|word| !word.is_empty()) {
        // Readers take a line that starts so for a tag or skip it, and look for `[%eval 0.1]` on one line.
        let is_in_command = |last: &str| last.len() < LINE_WIDTH && last.rfind("[%") > last.rfind(']');
        match words.last_mut() {
            Some(last) if word.starts_with(['[', '%', ';']) || is_in_command(last) => {
                last.extend([" ", word])
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// `ply` is twice the move number, plus one on the second player's turn.
fn add_words(tokens: &[Token], mut ply: u64, words: &mut Vec<String>) {
    let mut needs_number = true;
    for token in tokens {
        match token {
            Token::Move { text, .. } => {
                words.push(match ply % 2 {
                    0 => format!("{}. {text}", ply / 2),
                    _ if needs_number => format!("{}... {text}", ply / 2),
                    _ => text.clone(),
                });
                ply += 1;
            }
            Token::Glyph(glyph) => words.push(format!("${glyph}")),
            Token::Comment(text) => words.extend(comment_words(text)),
            Token::Variation(tokens) => {
                words.push("(".to_owned());
                add_words(tokens, ply.saturating_sub(1), words);
                words.push(")".to_owned());
            }
        }
        needs_number = !token.is_move();
    }
}
