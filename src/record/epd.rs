//! EPD and lists of FENs: one position a line.

use crate::game::GameKind;

/// The FEN that starts a line, without the operations or the comment after it. `None` if the line holds none.
pub fn fen_of(line: &str, game: GameKind) -> Option<String> {
    let line =
        line.split([';', '#']).next().filter(|line| !line.starts_with("//") && !line.starts_with('%'))?;
    let named_fields = match game {
        GameKind::Chess => 4,
        GameKind::Ataxx => 2,
    };
    // Spreadsheets put quotes around a cell, and commas after it.
    let words = line.split(|symbol: char| symbol.is_whitespace() || matches!(symbol, '"' | ','));
    let is_field = |&(index, word): &(usize, &str)| match index {
        _ if word.starts_with("//") => false,
        _ if index < named_fields => true,
        _ => index < named_fields + 2 && word.starts_with(|first: char| first.is_ascii_digit()),
    };
    let fields: Vec<&str> = words
        .filter(|word| !word.is_empty())
        .enumerate()
        .take_while(is_field)
        .map(|(_, word)| word)
        .collect();
    (!fields.is_empty()).then(|| fields.join(" "))
}

/// The value of an operation such as `hmvc 12;`.
pub fn operand<'a>(line: &'a str, opcode: &str) -> Option<&'a str> {
    let mut words =
        line.split(|symbol: char| symbol.is_whitespace() || symbol == ';').filter(|word| !word.is_empty());
    words.find(|word| word.eq_ignore_ascii_case(opcode)).and(words.next())
}
