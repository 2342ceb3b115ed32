//! FENs as EPD and PGN hold them.

use crate::game::{Game, GameKind, Variant};

/// The game whose board has as many ranks as the FEN.
pub fn game_of(fen: &str) -> Option<GameKind> {
    match split_field(fen).0.split('/').count() {
        8 => Some(GameKind::Chess),
        7 => Some(GameKind::Ataxx),
        _ => None,
    }
}

/// Reads a FEN as one of Chess960 if that is how its castling rights make sense.
pub fn start_of<G: Game>(fen: &str, variant: Variant) -> Result<G, String> {
    let read = |variant| G::from_fen(fen, variant).map_err(|error| format!("bad FEN: {error}"));
    let (asked, shuffled) = (read(variant)?, read(Variant { chess960: true, ..variant })?);
    let is_same_in_both = asked.key() == shuffled.key() && asked.fen() == shuffled.fen();
    Ok(if is_same_in_both { asked } else { shuffled })
}

/// Spreadsheets put commas between cells.
pub fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == ','
}

pub fn split_field(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(|symbol| is_separator(symbol) || symbol == '"');
    text.split_at(text.find(|symbol| is_separator(symbol) || "\";#".contains(symbol)).unwrap_or(text.len()))
}
