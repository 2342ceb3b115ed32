//! How far off the mate is with a rook, two bishops, or bishop and knight. On a short clock no rule of thumb is sure to
//! find these in fifty moves, so `precompute/solved_mates.rs` solves them when the program is built.

use std::iter;

use arrayvec::ArrayVec;

use crate::chess::{FIFTY_MOVES, Move, Position, Role, attacks};
use crate::game::{Bitboard, Game, Rules, Side, Square};
use crate::search::{Score, score};

/// What stands for no mate at all: the longest takes one move less.
const NEVER: u8 = 34;

/// The squares of the hunter's king in a table, in order.
const TRIANGLE: &[usize] = &include!(concat!(env!("OUT_DIR"), "/triangle.rs"));
static ROOK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/rook.bin"));
static TWO_BISHOPS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/two_bishops.bin"));
static BISHOP_AND_KNIGHT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bishop_and_knight.bin"));

/// The true score, if the mover has just one of these armies against a bare king. Searching on would only blur it:
/// a line that is searched deeper gets nearer to the mate, and would look better than a shorter way.
///
/// The `root` must be in that ending too, or a proven mate would tempt the hunter to give its queen away.
#[inline(always)]
pub fn exact_score(root: &Position, position: &Position, ply: usize) -> Option<Score> {
    if position.occupied().len() <= 4 { of_few_pieces(root, position, ply) } else { None }
}

#[cold]
fn of_few_pieces(root: &Position, position: &Position, ply: usize) -> Option<Score> {
    let [at_root, army] = [root, position].map(|each| Army::of(each, position.side_to_move()));
    let (is_alone, army) = (at_root?.squares.len() + 1 == root.occupied().len(), army?);
    (is_alone && position.variant().rules == Rules::Standard).then(|| {
        let moves = army.moves_to_mate(position);
        let plies = 2 * usize::from(moves) - 1;
        // A mate on the last ply still counts.
        let is_in_time = usize::from(position.halfmove_clock()) + plies <= usize::from(FIFTY_MOVES);
        if moves < NEVER && is_in_time { score::win_at(ply + plies) } else { score::DRAW }
    })
}

/// The best moves of both sides up to the mate, from a position that [`exact_score`] calls won.
pub fn line(mut position: Position) -> impl Iterator<Item = Move> {
    let hunter = position.side_to_move();
    iter::from_fn(move || {
        let moves = position.legal_moves().into_iter();
        let distance = |&mv: &Move| moves_to_mate(&position.after(mv), hunter);
        let is_hunter = position.side_to_move() == hunter;
        let best = if is_hunter { moves.min_by_key(distance) } else { moves.max_by_key(distance) }?;
        position = position.after(best);
        Some(best)
    })
}

/// The moves that `hunter` needs with the first solved army among its pieces alone.
pub fn moves_to_mate(position: &Position, hunter: Side) -> u8 {
    Army::of(position, hunter).map_or(NEVER, |army| army.moves_to_mate(position))
}

struct Army {
    side: Side,
    /// In the order of the table, with the king first.
    squares: ArrayVec<Square, 3>,
    table: &'static [u8],
}

impl Army {
    fn of(position: &Position, side: Side) -> Option<Army> {
        let [rooks, bishops, knights] =
            [Role::Rook, Role::Bishop, Role::Knight].map(|role| position.pieces(side, role));
        let armies: [(_, &[Bitboard]); 3] = [
            (ROOK, &[rooks]),
            (TWO_BISHOPS, &[bishops & Bitboard::LIGHT, bishops & !Bitboard::LIGHT]),
            (BISHOP_AND_KNIGHT, &[bishops, knights]),
        ];
        let (table, pieces) = armies.into_iter().find(|(_, pieces)| pieces.iter().all(|set| set.any()))?;
        let squares = iter::once(position.king(side)).chain(pieces.iter().map(|set| set.first())).collect();
        Some(Army { side, squares, table })
    }

    fn moves_to_mate(&self, position: &Position) -> u8 {
        let prey = position.king(!self.side);
        if position.side_to_move() == self.side {
            return self.look_up(prey);
        }
        let flights = (attacks::king(prey) & !position.threats()).into_iter();
        flights.map(|prey| self.look_up(prey)).max().unwrap_or(if position.in_check() { 0 } else { NEVER })
    }

    /// Mirrors the board so that the hunter's king is in the [`TRIANGLE`].
    fn look_up(&self, prey: Square) -> u8 {
        let king = self.squares[0];
        let flips = usize::from(king.file() / 4 * 7 + king.rank() / 4 * 56);
        let is_above_diagonal = (king.index() ^ flips) / 8 > (king.index() ^ flips) % 8;
        let mirror = |square: &Square| {
            let square = square.index() ^ flips;
            if is_above_diagonal { square % 8 * 8 + square / 8 } else { square }
        };
        let in_triangle = TRIANGLE.partition_point(|&square| square < mirror(&king));
        let others = self.squares[1..].iter().chain([&prey]).map(mirror);
        self.table[others.fold(in_triangle, |index, square| 64 * index + square)].min(NEVER)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chess::WHITE;
    use crate::game::Variant;
    use crate::game::conformance::seeded;

    #[test]
    fn the_longest_mates_take_the_known_numbers_of_moves() {
        let longest = |table: &[u8]| table.iter().copied().filter(|&moves| moves != u8::MAX).max().unwrap();
        assert_eq!([ROOK, TWO_BISHOPS, BISHOP_AND_KNIGHT].map(longest), [16, 19, NEVER - 1]);
    }

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn each_best_move_brings_the_mate_one_move_nearer(
            pieces in prop::sample::select(&["KkR", "KkBB", "KkBN"][..]),
            squares in prop::array::uniform4(0..64usize),
        ) {
            let mut board = [b'1'; 64];
            squares.into_iter().zip(pieces.bytes()).for_each(|(square, piece)| board[square] = piece);
            let ranks: Vec<_> = board.chunks(8).map(String::from_utf8_lossy).collect();
            let position = Position::from_fen(&format!("{} w", ranks.join("/")), Variant::STANDARD);
            prop_assume!(position.is_ok());
            let mut position = position.unwrap();
            let moves = moves_to_mate(&position, WHITE);
            if moves == NEVER {
                let is_draw = |mv| moves_to_mate(&position.after(mv), WHITE) == NEVER;
                prop_assert!(position.legal_moves().into_iter().all(is_draw));
                return Ok(());
            }
            for (ply, mv) in (0..2 * moves).zip(line(position)) {
                position = position.after(mv);
                prop_assert_eq!(moves_to_mate(&position, WHITE), moves - 1 - ply / 2);
            }
            prop_assert!(position.in_check() && position.count_moves() == 0);
        }
    }
}
