//! Where games of self-play start.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::chess::{Piece, Position, Role, Setup, chess960_fen};
use crate::game::{Bitboard, Game, Side, Square, Variant};
use crate::random::Random;

const CHESS960_SHARE: f64 = 0.15;
/// Of the exercises.
const ENDING_SHARE: f64 = 0.7;
/// Of the endings: the same piece for both sides, and at most two pawns each.
const TEXTBOOK_SHARE: f64 = 0.35;

pub fn whole_game(random: &mut Random) -> Position {
    if !random.random_bool(CHESS960_SHARE) {
        return Position::start(Variant::STANDARD);
    }
    let fen = chess960_fen(random.random_range(0..960));
    Position::from_fen(&fen, Variant::CHESS960).expect("every Chess960 start is valid")
}

pub fn exercise(random: &mut Random) -> Option<Position> {
    if random.random_bool(ENDING_SHARE) { ending(random) } else { lopsided(random) }
}

/// A few pawns for each side, about as many for both, and up to two other pieces, strewn over the board.
fn ending(random: &mut Random) -> Option<Position> {
    use Role::*;
    let is_textbook = random.random_bool(TEXTBOOK_SHARE);
    let (mut setup, pawns) = (Setup::EMPTY, random.random_range(if is_textbook { 0..=1 } else { 0..=5 }));
    let pieces = if is_textbook { 1 } else { [0, 1, 1, 1, 2, 2].choose(random).copied()? };
    let mut others = Vec::new();
    for side in Side::BOTH {
        if others.is_empty() || !is_textbook {
            let draw = |_| [Knight, Bishop, Rook, Rook, Queen, Knight, Bishop, Rook].choose(random).copied();
            others = (0..pieces).flat_map(draw).collect();
        }
        let pawns = std::iter::repeat_n(Pawn, pawns + random.random_range(0..=1usize));
        for role in pawns.chain(others.iter().copied()).chain([King]) {
            // Pawns stand in their own half more often than not.
            let rank = if role == Pawn {
                *[1, 1, 2, 2, 3, 3, 4, 5].choose(random)?
            } else {
                random.random_range(0..8)
            };
            let square =
                Square::at(random.random_range(0..8), if side == Side::First { rank } else { 7 - rank });
            setup.board[square.index()] = Some(Piece::new(side, role));
        }
    }
    setup.validate(Variant::STANDARD).ok()
}

/// The usual start, from which each side has lost a few men of its own.
fn lopsided(random: &mut Random) -> Option<Position> {
    let start = Position::start(Variant::STANDARD);
    let mut setup = Setup { castling: Bitboard::ALL, ..Setup::EMPTY };
    for side in Side::BOTH {
        let mut men = Vec::from_iter(start.by_side(side) & !start.by_role(Role::King));
        men.shuffle(random);
        for square in men.into_iter().skip(random.random_range(1..=4)).chain([start.king(side)]) {
            setup.board[square.index()] = start.piece_at(square);
        }
    }
    setup.validate(Variant::STANDARD).ok()
}
