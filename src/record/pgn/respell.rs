//! Rewrites the moves that we read leniently, so that strict readers take them too.

use super::{Record, Token, glyph};
use crate::game::{GameKind, Side};
use crate::record::{Notation, RecordError};

const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];

impl Record {
    /// Spells all moves in standard notation, with signs such as `!?` as glyphs.
    /// From a move that cannot be played, the rest of its line becomes a comment; those moves are returned.
    pub fn respell<G: Notation>(&mut self, start: &G) -> Vec<RecordError> {
        let mut faults = Vec::new();
        self.tokens = respell_line(std::mem::take(&mut self.tokens), *start, &mut faults);
        faults
    }
}

fn respell_line<G: Notation>(tokens: Vec<Token>, start: G, faults: &mut Vec<RecordError>) -> Vec<Token> {
    let (mut before, mut position) = (None, start);
    let (mut spelled, mut tokens) = (Vec::new(), tokens.into_iter());
    while let Some(token) = tokens.next() {
        match token {
            Token::Move { text, line } => match play(&position, &text, line) {
                Ok((standard, next)) => {
                    spelled.push(Token::Move { text: standard, line });
                    spelled.extend(glyph::attached_to(&text).map(Token::Glyph));
                    (before, position) = (Some(position), next);
                }
                Err(fault) => {
                    faults.push(fault);
                    let rest: Vec<Token> = [Token::Comment(text)].into_iter().chain(tokens).collect();
                    spelled.push(Token::Comment(prose(&rest)));
                    break;
                }
            },
            Token::Variation(line) => {
                let line = match before {
                    Some(before) => respell_line(line, before, faults),
                    None => vec![Token::Comment(prose(&line))],
                };
                if line.iter().any(Token::is_move) {
                    spelled.push(Token::Variation(line));
                } else {
                    spelled.push(Token::Comment(format!("({})", prose(&line))));
                }
            }
            other => spelled.push(other),
        }
    }
    spelled
}

/// The move's standard spelling, and the position after it.
fn play<G: Notation>(position: &G, text: &str, line: usize) -> Result<(String, G), RecordError> {
    match position.read_move(text) {
        Ok(mv) => Ok((position.write_move(mv), position.after(mv))),
        Err(error) => {
            let passed = NULL_MOVES.contains(&text).then(|| after_null_move(position)).flatten();
            passed
                .map(|next| (NULL_MOVES[0].to_owned(), next))
                .ok_or_else(|| super::refusal(text, line, error))
        }
    }
}

/// Annotators skip a turn to show a threat. A side in check cannot.
fn after_null_move<G: Notation>(position: &G) -> Option<G> {
    let fen = position.fen();
    let fields: Vec<&str> = fen.split(' ').collect();
    let (board, is_first) = (fields[0], position.side_to_move() == Side::First);
    let passed = match G::KIND {
        GameKind::Chess => format!("{board} {} {} -", if is_first { 'b' } else { 'w' }, fields[2]),
        GameKind::Ataxx => format!("{board} {}", if is_first { 'o' } else { 'x' }),
    };
    G::from_fen(&passed, position.variant()).ok()
}

fn prose(tokens: &[Token]) -> String {
    let words = tokens.iter().map(|token| match token {
        Token::Move { text, .. } | Token::Comment(text) => text.clone(),
        Token::Glyph(glyph) => format!("${glyph}"),
        Token::Variation(line) => format!("({})", prose(line)),
    });
    words.collect::<Vec<_>>().join(" ")
}
