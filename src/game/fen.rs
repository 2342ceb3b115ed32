//! The parts of FEN that both games share.

use std::str::FromStr;

use super::{FenError, Square};

/// Calls `place` for each symbol in the first field of a FEN. It returns `None` for one that it does not know.
pub fn read_placement(
    field: &str,
    size: u8,
    mut place: impl FnMut(Square, char) -> Option<()>,
) -> Result<(), FenError> {
    let found = field.split('/').count();
    if found != usize::from(size) {
        return Err(FenError::RankCount { found, expected: size });
    }
    for (row, rank) in field.split('/').zip((0..size).rev()) {
        let mut file = 0;
        for symbol in row.chars() {
            if let Some(empty @ 1..) = symbol.to_digit(10) {
                file += empty as usize;
                continue;
            }
            if file < usize::from(size) {
                place(Square::at(file as u8, rank), symbol).ok_or(FenError::UnknownPiece(symbol))?;
            }
            file += 1;
        }
        if file != usize::from(size) {
            return Err(FenError::RankLength { rank: rank + 1, found: file, expected: size });
        }
    }
    Ok(())
}

pub fn write_placement(size: u8, symbol_at: impl Fn(Square) -> Option<char>) -> String {
    let mut field = String::new();
    for rank in (0..size).rev() {
        let mut empty = 0;
        for file in 0..size {
            let symbol = symbol_at(Square::at(file, rank));
            empty += u8::from(symbol.is_none());
            if empty > 0 && (symbol.is_some() || file == size - 1) {
                field.push(char::from(b'0' + std::mem::take(&mut empty)));
            }
            field.extend(symbol);
        }
        field.extend((rank > 0).then_some('/'));
    }
    field
}

/// Reads the two counters that end a FEN, either of which may be missing.
pub fn read_counters<'a>(mut fields: impl Iterator<Item = &'a str>) -> Result<(u16, u32), FenError> {
    let clock = read_number(fields.next(), "half-move counter")?;
    let move_number: u32 = read_number(fields.next(), "move number")?;
    match fields.next() {
        Some(extra) => Err(FenError::ExtraField(extra.to_owned())),
        None => Ok((clock, move_number.max(1))),
    }
}

fn read_number<N: FromStr + Default>(text: Option<&str>, field: &'static str) -> Result<N, FenError> {
    match text {
        None | Some("-") => Ok(N::default()),
        Some(text) => text.parse().map_err(|_| bad_field(field, text)),
    }
}

pub fn bad_field(field: &'static str, text: &str) -> FenError {
    FenError::BadField { field, text: text.to_owned() }
}
