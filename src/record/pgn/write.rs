use super::{Record, Token, UNFINISHED};
use crate::game::{Game, GameKind};

const LINE_WIDTH: usize = 79;

impl Record {
    /// The game as PGN, with the blank line that ends it. `start` numbers the moves.
    pub fn text<G: Game>(&self, start: &G) -> String {
        let mut text = String::new();
        for (name, value) in &self.tags {
            let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
            text.extend(["[", name, " \"", &value, "\"]\n"]);
        }
        let mut words = Vec::new();
        add_words(
            &self.tokens,
            2 * u64::from(start.move_number()) + start.side_to_move().index() as u64,
            &mut words,
        );
        words.push(self.tag("Result").and_then(super::read::result_of).unwrap_or(UNFINISHED).to_owned());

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
            // Nothing can escape a brace, so one inside would end the comment.
            Token::Comment(text) => {
                words.push(format!(
                    "{{{}}}",
                    text.replace('{', "(").replace('}', ")").replace(char::is_control, " ")
                ));
            }
            Token::Variation(tokens) => {
                words.push("(".to_owned());
                add_words(tokens, ply.saturating_sub(1), words);
                words.push(")".to_owned());
            }
        }
        needs_number = matches!(token, Token::Comment(_) | Token::Variation(_));
    }
}
