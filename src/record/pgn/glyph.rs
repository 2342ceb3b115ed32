//! The signs that stand for numeric annotations.

use super::Token;

/// The first six judge a move.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 46] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6),
    ("‼", 3), ("!!!", 3), ("⁇", 4), ("???", 4), ("⁉", 5), ("⁈", 6), ("□", 7),
    ("=", 10), ("∞", 13), ("~", 13),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17),
    ("+-", 18), ("-+", 19), ("+--", 20), ("--+", 21),
    ("⨀", 22), ("⊙", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("=/∞", 44), ("=∞", 44), ("⯹", 44),
    ("⇆", 132), ("⇄", 132), ("⊕", 138), ("∆", 140), ("Δ", 140), ("⌓", 142), ("N", NOVELTY), ("TN", NOVELTY),
];
const NOVELTY: u8 = 146;
const FIGURINES: &str = "♔♕♖♗♘♙♚♛♜♝♞♟";
/// A word with more is no annotated move.
const MOST_SIGNS: usize = 8;

/// Reads `$2` or `?`.
pub fn read(word: &str) -> Option<u8> {
    match word.strip_prefix('$') {
        Some(number) => number.parse().ok(),
        None => SIGNS.iter().find(|(sign, _)| *sign == word).map(|&(_, glyph)| glyph),
    }
}

/// The sign of a glyph that calls a move good or bad.
pub fn judgement(glyph: u8) -> Option<&'static str> {
    sign(glyph).filter(|_| glyph <= 6)
}

pub fn sign(glyph: u8) -> Option<&'static str> {
    SIGNS.iter().find(|&&(_, number)| number == glyph).map(|&(sign, _)| sign)
}

/// Parts a word such as `Nf3+!?±` into its move, which may be empty, and its signs. One that has no glyph becomes a comment.
pub(super) fn detach(word: &str) -> (String, Vec<Token>) {
    if let Some(glyph) = read(word) {
        return (String::new(), vec![Token::Glyph(glyph)]);
    }
    if word.starts_with('$') {
        return (String::new(), vec![Token::Comment(word.to_owned())]);
    }
    let word = word.replace(['–', '−', '—'], "-");
    let body = word.trim_start_matches(is_unusual);
    let (mut rest, mut signs) = (body, Vec::new());
    for _ in 0..MOST_SIGNS {
        let fits = |&&(sign, glyph): &&(&str, u8)| {
            rest.strip_suffix(sign).is_some_and(|before| glyph != NOVELTY || !awaits_promotion(before))
        };
        let length = match (SIGNS.iter().filter(fits).max_by_key(|(sign, _)| sign.len()), rest.chars().last())
        {
            (Some(&(sign, glyph)), _) => {
                signs.insert(0, Token::Glyph(glyph));
                sign.len()
            }
            (None, Some('+' | '#' | '.' | '†' | '‡')) => rest.chars().last().map_or(0, char::len_utf8),
            (None, Some(symbol)) if is_unusual(symbol) => {
                signs.insert(0, Token::Comment(symbol.into()));
                symbol.len_utf8()
            }
            _ => break,
        };
        rest = &rest[..rest.len() - length];
    }
    let prefix = word[..word.len() - body.len()].chars().take(MOST_SIGNS).map(String::from);
    signs.splice(..0, prefix.map(|sign| read(&sign).map_or(Token::Comment(sign), Token::Glyph)));
    (rest.to_owned(), signs)
}

/// Whether it is a symbol that is no part of any move.
fn is_unusual(symbol: char) -> bool {
    !symbol.is_ascii() && (!symbol.is_alphabetic() || symbol == 'Δ') && !FIGURINES.contains(symbol)
}

/// Whether an `N` after this names a knight.
fn awaits_promotion(text: &str) -> bool {
    let is_pawn_move = text.starts_with(|first| matches!(first, 'a'..='h' | 'A' | 'E' | 'G' | '♙' | '♟'))
        || !text.contains(char::is_lowercase);
    text.ends_with(['=', '/']) && text[..text.len() - 1].ends_with(['1', '8'])
        || is_pawn_move && text.ends_with(['1', '8'])
}
