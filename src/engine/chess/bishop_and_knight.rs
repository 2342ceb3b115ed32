//! How far off the mate with bishop and knight is. No rule of thumb finds it in fifty moves on a short clock,
//! so `precompute/bishop_and_knight.rs` solves it when the program is built.

use crate::chess::{FIFTY_MOVES, Position, Role, attacks};
use crate::game::{Game, Rules, Side, Square};
use crate::search::{Score, score};

/// What stands for no mate at all: the longest takes one move less.
const NEVER: u8 = 34;

/// The bishop's squares in the table, in order.
const TRIANGLE: &[usize] = &include!(concat!(env!("OUT_DIR"), "/triangle.rs"));
static MOVES_TO_MATE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bishop_and_knight.bin"));

/// The true score, if the mover has just bishop and knight against a bare king. Searching on would only blur it:
/// a line that is searched deeper gets nearer to the mate, and would look better than a shorter way.
#[inline(always)]
pub fn exact_score(position: &Position, ply: usize) -> Option<Score> {
    if position.occupied().len() == 4 { of_four_pieces(position, ply) } else { None }
}

#[cold]
fn of_four_pieces(position: &Position, ply: usize) -> Option<Score> {
    let (hunter, is_standard) = (position.side_to_move(), position.variant().rules == Rules::Standard);
    let has_both = position.pieces(hunter, Role::Bishop).any() && position.pieces(hunter, Role::Knight).any();
    (is_standard && has_both).then(|| {
        let moves = moves_to_mate(position, hunter);
        let plies = 2 * usize::from(moves) - 1;
        // A mate on the last ply still counts.
        let is_in_time = usize::from(position.halfmove_clock()) + plies <= usize::from(FIFTY_MOVES);
        if moves < NEVER && is_in_time { score::win_at(ply + plies) } else { score::DRAW }
    })
}

/// The moves that `hunter` needs with one of its bishops and one of its knights alone.
pub fn moves_to_mate(position: &Position, hunter: Side) -> u8 {
    let [bishop, knight] = [Role::Bishop, Role::Knight].map(|role| position.pieces(hunter, role).first());
    let (king, prey) = (position.king(hunter), position.king(!hunter));
    let with_prey_on = |prey| look_up([bishop, king, knight, prey]);
    if position.side_to_move() == hunter {
        return with_prey_on(prey);
    }
    (attacks::king(prey) & !position.threats()).into_iter().map(with_prey_on).max().unwrap_or(NEVER)
}

/// Mirrors the board so that the bishop, which comes first, is in the [`TRIANGLE`].
fn look_up(squares: [Square; 4]) -> u8 {
    let flips = usize::from(squares[0].file() / 4 * 7 + squares[0].rank() / 4 * 56);
    let mut squares = squares.map(|square| square.index() ^ flips);
    if squares[0] / 8 > squares[0] % 8 {
        squares = squares.map(|square| square % 8 * 8 + square / 8);
    }
    let in_triangle = TRIANGLE.partition_point(|&square| square < squares[0]);
    MOVES_TO_MATE[squares[1..].iter().fold(in_triangle, |index, square| 64 * index + square)].min(NEVER)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chess::WHITE;
    use crate::game::Variant;
    use crate::game::conformance::seeded;

    #[test]
    fn the_longest_mate_takes_the_known_thirty_three_moves() {
        assert_eq!(MOVES_TO_MATE.iter().filter(|&&moves| moves != u8::MAX).max(), Some(&(NEVER - 1)));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_best_move_brings_the_mate_one_move_nearer(squares in prop::array::uniform4(0..64usize)) {
            let mut board = [b'1'; 64];
            squares.into_iter().zip(*b"KBNk").for_each(|(square, piece)| board[square] = piece);
            let ranks: Vec<_> = board.chunks(8).map(String::from_utf8_lossy).collect();
            let position = Position::from_fen(&format!("{} w", ranks.join("/")), Variant::STANDARD);
            prop_assume!(position.as_ref().is_ok_and(|position| position.occupied().len() == 4));
            let mut position = position.unwrap();
            let distance = |position: &Position| match position.count_moves() {
                0 if position.in_check() => 0,
                _ if position.occupied().len() < 4 => NEVER,
                _ => moves_to_mate(position, WHITE),
            };
            let children = |position: Position| position.legal_moves().into_iter().map(move |mv| position.after(mv));
            for moves in (1..=distance(&position)).rev() {
                position = children(position).min_by_key(distance).unwrap();
                if moves == NEVER {
                    prop_assert_eq!(distance(&position), NEVER);
                    break;
                }
                prop_assert_eq!(distance(&position), moves - 1);
                position = children(position).max_by_key(distance).unwrap_or(position);
            }
        }
    }
}
