//! Reads moves however people type them, and explains those that cannot be played.

use super::moves::Describe;
use super::{Board, Move, Refusal};
use crate::chess::{Piece, Role};
use crate::game::{Game, GameKind, MoveError, Rules, Square};
use crate::record::Notation;
use crate::{ataxx, chess};

const NUMBERS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];

pub fn read_chess(position: &chess::Position, text: &str) -> Result<Move, Refusal> {
    let text = joined(text);
    let squares = squares_alone(&text);
    let found = match position.parse_move(&squares) {
        Err(MoveError::Malformed) => position.read_move(&text),
        // `B1c3` may be SAN for a bishop on the first rank.
        Err(cause) => {
            position.legal_moves().into_iter().find(|&mv| is_written(position, mv, &text)).ok_or(cause)
        }
        by_squares => by_squares,
    };
    found.map(|mv| position.describe(mv)).map_err(|cause| explain_chess(position, &squares, cause))
}

fn is_written(position: &chess::Position, mv: chess::Move, text: &str) -> bool {
    squares_alone(&position.write_move(mv)) == squares_alone(text)
}

pub fn read_ataxx(position: &ataxx::Position, text: &str) -> Result<Move, Refusal> {
    let text = joined(text).to_ascii_lowercase();
    let squares = squares_alone(&text);
    let found = position.read_move(if text == "--" { &text } else { &squares });
    found.map(|mv| position.describe(mv)).map_err(|cause| explain_ataxx(position, &squares, cause))
}

/// Without spaces and filler words, and with a letter for a piece that is named.
fn joined(text: &str) -> String {
    let words = text.split(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}');
    let shorten = |word: &str| match Role::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(word))
    {
        Some(Role::Pawn) => String::new(),
        Some(role) => role.letter().to_ascii_uppercase().into(),
        None if ["to", "takes"].iter().any(|filler| filler.eq_ignore_ascii_case(word)) => String::new(),
        None => word.to_owned(),
    };
    words.map(shorten).collect()
}

fn squares_alone(text: &str) -> String {
    text.replace(|symbol: char| !symbol.is_alphanumeric() || symbol.eq_ignore_ascii_case(&'x'), "")
}

fn explain_chess(position: &chess::Position, squares: &str, cause: MoveError) -> Refusal {
    let (board, mover) = (Board::of(position), position.side_to_move());
    let is_castling = |from: Square, to: Square| {
        let is_at_home = from.file() == 4 && chess::attacks::relative_rank(mover, 0).contains(from);
        board.get(from) == Some(Piece::new(mover, Role::King))
            && is_at_home
            && to.rank() == from.rank()
            && matches!(to.file(), 2 | 6)
    };
    let explanation = match cause {
        MoveError::Unreachable { from, to } if is_castling(from, to) => no_castling(position).to_owned(),
        MoveError::NoSuchMove if squares.starts_with(['O', 'o', '0']) => no_castling(position).to_owned(),
        MoveError::NoPiece(from) | MoveError::OpponentsPiece(from) => {
            return board
                .check_source_and_destination(mover, from, from)
                .err()
                .unwrap_or(Refusal::plain(cause));
        }
        MoveError::Unreachable { from, to } => {
            return board.check_move(from, to).err().unwrap_or(Refusal::plain(cause));
        }
        MoveError::KingInCheck if !position.in_check() => "it would put the king in check".to_owned(),
        MoveError::NoSuchMove if position.in_check() && position.variant().rules == Rules::Standard => {
            "no such move gets the king out of check".to_owned()
        }
        MoveError::NoSuchMove => "no piece can make that move; name both squares to learn why".to_owned(),
        MoveError::Ambiguous => "more than one piece can make that move; name both squares".to_owned(),
        MoveError::PromotionMissing => "the pawn must become a queen, rook, bishop or knight".to_owned(),
        MoveError::Malformed => malformed(squares, chess::SIZE, "e2e4 or Nf3"),
        _ => return Refusal::plain(cause),
    };
    Refusal::new(cause, explanation)
}

fn no_castling(position: &chess::Position) -> &'static str {
    match position.variant().rules {
        Rules::Classroom => "classroom chess has no castling",
        Rules::Standard if position.in_check() => "a king in check may not castle",
        Rules::Standard => {
            "castling needs an unmoved king and rook, nothing between them, and a safe path for the king"
        }
    }
}

fn explain_ataxx(position: &ataxx::Position, squares: &str, cause: MoveError) -> Refusal {
    let [mover, other] =
        [position.side_to_move(), !position.side_to_move()].map(|side| GameKind::Ataxx.side_name(side));
    let explanation = match cause {
        MoveError::Occupied(square) | MoveError::NoPiece(square) if position.gaps().contains(square) => {
            format!("{square} is blocked")
        }
        MoveError::Occupied(square) => format!("there is already a piece on {square}"),
        MoveError::OpponentsPiece(square) => {
            format!("the piece on {square} is {other}'s, and it is {mover}'s turn")
        }
        MoveError::Unreachable { from, to } => {
            format!(
                "{to} is {} squares from {from}, and a jump goes two",
                NUMBERS[usize::from(from.distance(to))]
            )
        }
        MoveError::NothingAdjacent(square) => {
            format!("{mover} has no piece next to {square}; a jump names both its squares")
        }
        MoveError::Malformed => malformed(squares, ataxx::SIZE, "b6 or a7c5"),
        _ => return Refusal::plain(cause),
    };
    Refusal::new(cause, explanation)
}

/// Names a square that is off the board, if that is what is wrong.
fn malformed(squares: &str, size: u8, examples: &str) -> String {
    let (names, rest) = squares.as_bytes().as_chunks::<2>();
    let is_name = |[file, rank]: &[u8; 2]| file.is_ascii_alphabetic() && rank.is_ascii_digit();
    let is_move_like = rest.is_empty() && names.len() <= 2 && names.iter().all(is_name);
    match names.iter().find(|name| is_move_like && Square::parse(*name, size).is_none()) {
        Some(name) => format!("{} is not on the board", name.to_ascii_lowercase().escape_ascii()),
        None => format!("a move is written like {examples}"),
    }
}
