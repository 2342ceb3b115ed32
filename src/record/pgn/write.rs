use super::{Record, Token};
use crate::game::{Game, GameKind};

const LINE_WIDTH: usize = 79;

impl Record {
    /// The game as PGN, with the blank line that ends it. `start` numbers the moves.
    pub fn text<G: Game>(&self, start: &G) -> String {
        let mut text = String::new();
        for (name, value) in &self.tags {
            let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
            text.extend(["[", &tag_name(name), " \"", &value, "\"]\n"]);
        }
        let mut words = Vec::new();
        add_words(
            &self.tokens,
            2 * u64::from(start.move_number()) + start.side_to_move().index() as u64,
            &mut words,
        );
        words.push(self.terminator.unwrap_or(self.result()).to_owned());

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
}

/// With only the symbols that PGN allows in a name, and that other readers therefore take.
fn tag_name(name: &str) -> String {
    let name =
        name.replace(|symbol: char| !symbol.is_ascii_alphanumeric() && !"_+#=:-".contains(symbol), "_");
    if name.starts_with(|first: char| first.is_ascii_alphanumeric()) { name } else { format!("Tag{name}") }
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
        needs_number = matches!(token, Token::Comment(_) | Token::Variation(_));
    }
}
