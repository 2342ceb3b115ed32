//! Rewrites the moves that we read leniently, so that strict readers take them too.

use super::letters::Letters;
use super::{Record, Token, glyph};
use crate::game::{GameKind, MoveError, Side};
use crate::record::{Notation, RecordError};

const NULL_MOVES: [&str; 5] = ["--", "Z0", "0000", "@@@@", "null"];

impl Record {
    /// Spells all moves in standard notation. From a move that cannot be played, the rest of its line becomes a comment.
    /// Returns a warning for each variation that this befalls.
    pub fn respell<G: Notation>(&mut self, start: &G) -> Vec<RecordError> {
        let mut speller = Speller { letters: Letters::of(self, start), warnings: Vec::new() };
        self.tokens = speller.respell_line(std::mem::take(&mut self.tokens), *start, false);
        speller.warnings
    }
}

struct Speller {
    letters: Letters,
    warnings: Vec<RecordError>,
}

impl Speller {
    fn respell_line<G: Notation>(&mut self, tokens: Vec<Token>, start: G, is_variation: bool) -> Vec<Token> {
        let (mut before, mut position) = (None, start);
        let (mut spelled, mut tokens) = (Vec::new(), tokens.into_iter());
        while let Some(token) = tokens.next() {
            match token {
                Token::Move { text, line } => match self.play(&position, &text, is_variation) {
                    Ok((standard, next)) => {
                        spelled.push(Token::Move { text: standard, line });
                        (before, position) = (Some(position), next);
                    }
                    Err(error) => {
                        let fault = super::refusal(&text, line, error);
                        self.warnings.extend(
                            is_variation
                                .then(|| fault.with("the rest of that variation is kept as a comment")),
                        );
                        let rest: Vec<Token> = [Token::Comment(text)].into_iter().chain(tokens).collect();
                        spelled.push(Token::Comment(prose(&rest)));
                        break;
                    }
                },
                Token::Variation(line) => {
                    let line = match before {
                        Some(before) => self.respell_line(line, before, true),
                        None => line,
                    };
                    if before.is_some() && line.iter().any(Token::is_move) {
                        spelled.push(Token::Variation(line));
                    } else {
                        spelled.push(Token::Comment(format!("({})", prose(&line))));
                    }
                }
                // The standard has no glyph before a move.
                Token::Glyph(_) if before.is_none() => spelled.push(Token::Comment(prose(&[token]))),
                other => spelled.push(other),
            }
        }
        spelled
    }

    /// The move's standard spelling, and the position after it.
    fn play<G: Notation>(&self, position: &G, text: &str, may_pass: bool) -> Result<(String, G), MoveError> {
        match self.letters.read(position, text) {
            Ok(mv) => Ok((position.write_move(mv), position.after(mv))),
            Err(error) => {
                let passed =
                    (may_pass && NULL_MOVES.contains(&text)).then(|| after_null_move(position)).flatten();
                passed.map(|next| (NULL_MOVES[0].to_owned(), next)).ok_or(error)
            }
        }
    }
}

/// Annotators skip a turn to show a threat. A side in check cannot.
pub fn after_null_move<G: Notation>(position: &G) -> Option<G> {
    let fen = position.fen();
    let fields: Vec<&str> = fen.split(' ').collect();
    let (board, is_first) = (fields[0], position.side_to_move() == Side::First);
    let passed = match G::KIND {
        GameKind::Chess => format!("{board} {} {} -", if is_first { 'b' } else { 'w' }, fields[2]),
        GameKind::Ataxx => format!("{board} {}", if is_first { 'o' } else { 'x' }),
    };
    G::from_fen(&passed, position.variant()).ok()
}

/// Moves and their notes as the text of a comment.
pub fn prose(tokens: &[Token]) -> String {
    let words = tokens.iter().map(|token| match token {
        Token::Move { text, .. } | Token::Comment(text) => text.clone(),
        Token::Glyph(number) => glyph::sign(*number).map_or(format!("${number}"), str::to_owned),
        Token::Variation(line) => format!("({})", prose(line)),
    });
    words.collect::<Vec<_>>().join(" ")
}
