//! What a word of PGN looks like, without regard to any position.

/// Whether a line shows its file to be PGN.
pub fn starts_moves(line: &str) -> bool {
    split_number(line).is_some_and(|(_, rest)| starts_with_move(rest))
}

pub(super) fn starts_with_move(text: &str) -> bool {
    let word = format!("{:.20} ", text.split_whitespace().next().unwrap_or_default()).to_ascii_lowercase();
    // With a second digit, it is the code of an opening.
    let is_square =
        |three: &[u8]| matches!(three, [b'a'..=b'h', b'1'..=b'8', next] if !next.is_ascii_digit());
    word.as_bytes().windows(3).any(is_square)
        || ["o-o", "0-0", "0000"].iter().any(|start| word.starts_with(start))
}

/// Whether text outside any game is a title or the like.
pub(super) fn is_prose(text: &str) -> bool {
    !(starts_moves(text) || starts_with_move(text) || text.starts_with(['[', '{', ';']))
}

/// The move number that starts `text`, doubled and with one more for the second player, and what follows it.
pub fn split_number(text: &str) -> Option<(u64, &str)> {
    let after_digits = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let digits = &text[..text.len() - after_digits.len()];
    let rest = after_digits.trim_start_matches(['.', '…', ' ', '\t']);
    let dots = &after_digits[..after_digits.len() - rest.len()];
    let is_number = !dots.is_empty()
        || rest.is_empty()
        || rest.starts_with(|next: char| next.is_alphabetic() || "{()".contains(next));
    let number = digits.parse::<u32>().ok().filter(|_| is_number && digits != "0000")?;
    let is_second = dots.contains('…') || dots.matches('.').count() > 1;
    Some((2 * u64::from(number) + u64::from(is_second), rest))
}

/// The first word of `text`, and the rest.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let ends_word = |&(at, symbol): &(usize, char)| {
        let is_result_after_mate = text[..at].ends_with(['#', '+']) && matches!(symbol, '0' | '1' | '½');
        at > 0 && (symbol.is_whitespace() || "{()$;[*,".contains(symbol) || is_result_after_mate)
    };
    let end = text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at);
    // A promotion may be written `e8(Q)`.
    let is_promotion =
        text[..end].ends_with(['1', '8']) && matches!(text.as_bytes()[end..], [b'(', b'A'..=b'Z', b')', ..]);
    text.split_at(if is_promotion { end + 3 } else { end })
}
