//! Moves as people write them. `shakmaty` reads and writes the form of SAN; our own rules give it its meaning,
//! since those of classroom chess allow moves that it would refuse.

use shakmaty::CastlingSide;
use shakmaty::san::{San, SanPlus, Suffix};

use crate::ataxx;
use crate::chess::{self, MoveKind, Role};
use crate::game::{Game, MoveError, Rules, Square};

pub trait Notation: Game {
    fn write_move(&self, mv: Self::Move) -> String;

    /// Reads a legal move in this notation or in the protocol's, with or without a dash and marks such as `!?`.
    fn read_move(&self, text: &str) -> Result<Self::Move, MoveError>;
}

fn protocol_spelling(text: &str) -> String {
    match text.trim_end_matches(['!', '?', '+', '#']) {
        "--" | "-" | "pass" | "null" => "0000".to_owned(),
        text => text.replace(['-', '–', '='], ""),
    }
}

impl Notation for ataxx::Position {
    fn write_move(&self, mv: ataxx::Move) -> String {
        self.move_text(mv)
    }

    fn read_move(&self, text: &str) -> Result<ataxx::Move, MoveError> {
        self.parse_move(&protocol_spelling(text))
    }
}

impl Notation for chess::Position {
    fn write_move(&self, mv: chess::Move) -> String {
        let next = self.after(mv);
        let gives_check = next.in_check() && self.variant().rules == Rules::Standard;
        let suffix =
            gives_check.then(|| if next.count_moves() == 0 { Suffix::Checkmate } else { Suffix::Check });
        SanPlus { san: san_of(self, mv), suffix }.to_string()
    }

    fn read_move(&self, text: &str) -> Result<chess::Move, MoveError> {
        let by_squares = self.parse_move(&protocol_spelling(text));
        if by_squares != Err(MoveError::Malformed) {
            return by_squares;
        }
        // As written, the case of a letter tells a bishop from the b-file. Only if that fails is it guessed.
        let readings = spellings(text)
            .map(|spelling| San::from_ascii(spelling.as_bytes()).ok().map(|san| find(self, san)));
        let mut readings = readings.into_iter().flatten();
        let first = readings.next().unwrap_or(Err(MoveError::Malformed));
        if first.is_ok() { first } else { readings.find(Result::is_ok).unwrap_or(first) }
    }
}

/// The text as it stands, as a pawn's move in lower case, and as a piece's.
fn spellings(text: &str) -> [String; 3] {
    let text = text
        .trim_end_matches(['!', '?', '+', '#'])
        .trim_end_matches("e.p.")
        .trim_end_matches("e.p")
        .trim_end_matches("ep")
        .replace(['–', '—'], "-");
    let castling = text.to_ascii_uppercase().replace('0', "O");
    if castling.starts_with("O-O") {
        return [castling.clone(), castling.clone(), castling];
    }
    let text: String =
        text.chars().filter(|symbol| !"-♙♟()/".contains(*symbol)).map(letter_of_figurine).collect();
    let lower = text.to_ascii_lowercase();
    let (squares, promotion) = lower.split_at(lower.trim_end_matches(['q', 'r', 'b', 'n']).len());
    let pawn = match promotion {
        "" => lower.clone(),
        _ => format!("{}={}", squares.trim_end_matches('='), promotion.to_ascii_uppercase()),
    };
    let piece =
        lower.chars().take(1).map(|first| first.to_ascii_uppercase()).chain(lower.chars().skip(1)).collect();
    [text, pawn, piece]
}

fn letter_of_figurine(symbol: char) -> char {
    let mut letters = "♔♕♖♗♘♚♛♜♝♞×:".chars().zip("KQRBNKQRBNxx".chars());
    letters.find(|&(figurine, _)| figurine == symbol).map_or(symbol, |(_, letter)| letter)
}

fn their_role(role: Role) -> shakmaty::Role {
    shakmaty::Role::ALL[role.index()]
}

fn their_square(square: Square) -> shakmaty::Square {
    shakmaty::Square::ALL[square.index()]
}

fn castling_side(mv: chess::Move) -> Option<CastlingSide> {
    (mv.kind() == MoveKind::Castling).then(|| CastlingSide::from_king_side(mv.to() > mv.from()))
}

fn san_of(position: &chess::Position, mv: chess::Move) -> San {
    if let Some(side) = castling_side(mv) {
        return San::Castle(side);
    }
    let (from, piece, capture) = (mv.from(), position.mover(mv), position.victim(mv).is_some());
    let is_rival = |other: &chess::Move| {
        other.to() == mv.to()
            && other.from() != from
            && position.mover(*other) == piece
            && castling_side(*other).is_none()
    };
    let rivals: Vec<Square> =
        position.legal_moves().into_iter().filter(is_rival).map(chess::Move::from).collect();
    let shares_file = rivals.iter().any(|rival| rival.file() == from.file());
    let shares_rank = rivals.iter().any(|rival| rival.rank() == from.rank());
    let needs_file = if piece.role() == Role::Pawn {
        capture
    } else {
        !rivals.is_empty() && (shares_rank || !shares_file)
    };
    San::Normal {
        role: their_role(piece.role()),
        file: needs_file.then(|| their_square(from).file()),
        rank: shares_file.then(|| their_square(from).rank()),
        capture,
        to: their_square(mv.to()),
        promotion: mv.promotion().map(their_role),
    }
}

fn find(position: &chess::Position, san: San) -> Result<chess::Move, MoveError> {
    let fits = |mv: &chess::Move| match san {
        San::Castle(side) => castling_side(*mv) == Some(side),
        San::Normal { role, file, rank, to, promotion, .. } => {
            let from = their_square(mv.from());
            // A pawn that names no file goes straight ahead.
            let file = file.or((role == shakmaty::Role::Pawn).then(|| to.file()));
            castling_side(*mv).is_none()
                && (role, to) == (their_role(position.mover(*mv).role()), their_square(mv.to()))
                && file.is_none_or(|file| file == from.file())
                && rank.is_none_or(|rank| rank == from.rank())
                && promotion.is_none_or(|role| mv.promotion().map(their_role) == Some(role))
        }
        San::Put { .. } | San::Null => false,
    };
    match position.legal_moves().into_iter().filter(fits).collect::<Vec<_>>()[..] {
        [mv] => Ok(mv),
        [] if position.count_moves() == 0 => Err(MoveError::GameOver),
        [] => Err(MoveError::NoSuchMove),
        [mv, ..] if mv.promotion().is_some() => Err(MoveError::PromotionMissing),
        _ => Err(MoveError::Ambiguous),
    }
}
