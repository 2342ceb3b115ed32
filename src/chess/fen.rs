//! FEN, with the castling fields of X-FEN and Shredder-FEN.

use super::castling::Castling;
use super::{BLACK, Piece, Position, Role, SIZE, Setup, WHITE, attacks};
use crate::game::fen::{bad_field, read_counters, read_placement, write_placement};
use crate::game::{Bitboard, FenError, Side, Square, Variant};

pub fn read(text: &str, variant: Variant) -> Result<Setup, FenError> {
    let mut fields = text.split_whitespace();
    let mut setup = Setup::EMPTY;
    read_placement(fields.next().ok_or(FenError::Empty)?, SIZE, |square, letter| {
        setup.board[square.index()] = Some(Piece::from_letter(letter)?);
        Some(())
    })?;
    setup.turn = match fields.next() {
        None | Some("w" | "W") => WHITE,
        Some("b" | "B") => BLACK,
        Some(other) => return Err(bad_field("side to move", other)),
    };
    if let Some(field) = fields.next() {
        for letter in field.chars().filter(|&letter| letter != '-') {
            let rook =
                castling_rook(&setup, letter, variant).ok_or_else(|| bad_field("castling rights", field))?;
            setup.castling |= rook;
        }
    }
    if let Some(field) = fields.next().filter(|&field| field != "-") {
        let target =
            Square::parse(field.as_bytes(), SIZE).ok_or_else(|| bad_field("en-passant square", field))?;
        setup.en_passant = Some(target);
    }
    (setup.halfmove_clock, setup.move_number) = read_counters(fields)?;
    Ok(setup)
}

/// The rook that a letter of the castling field names, if it is there; `None` for a letter that names nothing.
fn castling_rook(setup: &Setup, letter: char, variant: Variant) -> Option<Bitboard> {
    let side = if letter.is_ascii_uppercase() { WHITE } else { BLACK };
    let home = attacks::relative_rank(side, 0);
    let holding =
        |role| home.into_iter().filter(move |at| setup.board[at.index()] == Some(Piece::new(side, role)));
    let king = holding(Role::King).next();
    let outermost = match letter.to_ascii_lowercase() {
        file @ 'a'..='h' => return Some(home & Bitboard::file(file as u8 - b'a')),
        'k' => holding(Role::Rook).filter(|&rook| Some(rook) > king).last(),
        'q' => holding(Role::Rook).find(|&rook| Some(rook) < king),
        _ => return None,
    };
    let usable =
        king.zip(outermost).filter(|&(king, rook)| variant.chess960 || Castling::is_standard(king, rook));
    Some(usable.map_or(Bitboard::EMPTY, |(_, rook)| rook.set()))
}

pub fn write(position: &Position) -> String {
    let placement = write_placement(SIZE, |square| position.piece_at(square).map(Piece::letter));
    let turn = if position.turn == WHITE { 'w' } else { 'b' };
    let mut castling: String =
        Side::BOTH.into_iter().flat_map(|side| castling_letters(position, side)).collect();
    castling.extend(castling.is_empty().then_some('-'));
    let en_passant = position.en_passant.map_or("-".to_owned(), |target| target.to_string());
    format!("{placement} {turn} {castling} {en_passant} {} {}", position.halfmove_clock, position.move_number)
}

/// `K` and `Q` where they read back as the same rook, and otherwise the rook's file.
fn castling_letters(position: &Position, side: Side) -> Vec<char> {
    let king = position.king(side);
    let letter = |rook: Square| {
        let beyond = attacks::ray_through(king, rook) & !attacks::between(king, rook) & !rook.set();
        let is_plain = (beyond & position.pieces(side, Role::Rook)).is_empty()
            && (position.variant.chess960 || Castling::is_standard(king, rook));
        let letter = match is_plain {
            true if rook > king => 'k',
            true => 'q',
            false => char::from(b'a' + rook.file()),
        };
        if side == WHITE { letter.to_ascii_uppercase() } else { letter }
    };
    let mut letters: Vec<char> =
        (position.castling & position.by_side(side)).into_iter().map(letter).collect();
    letters.reverse();
    letters
}

/// The Chess960 starting position with this number in the usual numbering, where 518 is standard chess.
pub fn chess960_fen(number: usize) -> String {
    const KNIGHTS: [&str; 10] =
        ["nnrkr", "nrnkr", "nrknr", "nrkrn", "rnnkr", "rnknr", "rnkrn", "rknnr", "rknrn", "rkrnn"];
    let mut rank = KNIGHTS[number / 96 % 10].to_owned();
    rank.insert(number / 16 % 6, 'q');
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    rank.insert(light.min(dark), 'b');
    rank.insert(light.max(dark), 'b');
    format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", rank.to_uppercase())
}
