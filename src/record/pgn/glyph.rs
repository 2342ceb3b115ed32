//! The signs that stand for numeric annotations.

/// The first six judge a move, and may be written onto its end.
const SIGNS: [(&str, u8); 20] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
];

/// Reads `$2` or `?`.
pub fn read(word: &str) -> Option<u8> {
    match word.strip_prefix('$') {
        Some(number) => number.parse().ok(),
        None => SIGNS.iter().find(|(sign, _)| *sign == word).map(|&(_, glyph)| glyph),
    }
}

/// The sign of a glyph that calls a move good or bad.
pub fn judgement(glyph: u8) -> Option<&'static str> {
    SIGNS[..6].iter().find(|&&(_, number)| number == glyph).map(|&(sign, _)| sign)
}

/// The glyph that is written onto the end of a move, as in `Nf3!?`.
pub(super) fn attached_to(mv: &str) -> Option<u8> {
    let marked = mv.trim_end_matches(['+', '#']);
    read(&marked[marked.trim_end_matches(['!', '?']).len()..])
}
