//! The evaluation against a bare king. Self-play rarely gets that far, and all its results there are the same,
//! so the network cannot tell progress from shuffling.

use super::{see, solved_mates};
use crate::chess::{BLACK, Position, Role, WHITE};
use crate::game::{Bitboard, Game, Side, Square};
use crate::search::Score;

/// More than the network gives while the defender still has a piece, so that taking the last one is welcome.
const SURE_WIN: Score = 6000;
/// For each step of the bare king toward a corner, and of the other king toward it.
const CORNERING: Score = 48;
const APPROACH: Score = 24;
/// For each move that bishop and knight still need.
const MOVE_TO_MATE: Score = 48;

/// For the side to move, if one king is bare and the other side's pieces can force a mate.
#[inline(always)]
pub fn score(position: &Position) -> Option<Score> {
    let hunter = match [WHITE, BLACK].map(|side| position.by_side(side).has_several()) {
        [true, false] => WHITE,
        [false, true] => BLACK,
        _ => return None,
    };
    hunt(position, hunter).map(|score| if hunter == position.side_to_move() { score } else { -score })
}

#[inline(never)]
fn hunt(position: &Position, hunter: Side) -> Option<Score> {
    let (bishops, prey) = (position.pieces(hunter, Role::Bishop), position.king(!hunter));
    let [on_light, on_dark] = [Bitboard::LIGHT, !Bitboard::LIGHT].map(|colour| (bishops & colour).any());
    let progress = if position.straight_sliders().any() || on_light && on_dark {
        let from_centre = |line: u8| Score::from(line.max(7 - line) - 4);
        CORNERING * (from_centre(prey.file()) + from_centre(prey.rank()))
            - APPROACH * walk(position.king(hunter), prey)
    } else if bishops.any() && position.by_role(Role::Knight).any() {
        -MOVE_TO_MATE * Score::from(solved_mates::moves_to_mate(position, hunter))
    } else {
        return None;
    };
    Some(SURE_WIN + see::material(position) + progress)
}

fn walk(from: Square, to: Square) -> Score {
    (from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank())).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    #[test]
    fn another_piece_never_lowers_the_score_wherever_the_bare_king_stands() {
        for rank in ["k7", "1k6", "3k4", "6k1", "7k"] {
            let score_with = |second_rank| {
                let fen = format!("{rank}/8/8/8/8/8/{second_rank}/1NB1K3 b");
                -score(&Position::from_fen(&fen, Variant::STANDARD).unwrap()).unwrap()
            };
            assert!(["8", "5P2", "5N2", "5R2", "5Q2"].map(score_with).is_sorted(), "{rank}");
        }
    }
}
