//! The evaluation of endings that are surely won. All results of self-play there are the same, so the network cannot tell
//! progress from shuffling.

use super::super::see;
use super::{bitbases, distances};
use crate::chess::{BLACK, Position, Role, WHITE};
use crate::game::{Bitboard, Game, Side, Square};
use crate::search::Score;

/// More than the network gives while the defender still has a piece, so that taking the last one is welcome.
const SURE_WIN: Score = 6000;
/// For each step of the defender's king toward a corner, of the other king toward it, and of a pawn toward its promotion.
const CORNERING: Score = 48;
const APPROACH: Score = 24;
const ADVANCE: Score = 64;
/// For each ply that bishop and knight still need.
const PLY_TO_MATE: Score = 24;

/// Whether an evaluation is in the range of [`sure_win`].
#[inline(always)]
pub fn is_sure(evaluation: Score) -> bool {
    evaluation.abs() > SURE_WIN * 3 / 4
}

/// For the side to move, if the bitbases know a winner, or one king is bare and the other side's pieces can force a mate.
#[inline(always)]
pub fn sure_win(position: &Position) -> Option<Score> {
    let hunter = match [WHITE, BLACK].map(|side| position.by_side(side).has_several()) {
        _ if bitbases::covers(position) => bitbases::winner(position)?,
        [true, false] if can_force_mate(position) => WHITE,
        [false, true] if can_force_mate(position) => BLACK,
        _ => return None,
    };
    let score = SURE_WIN + see::material(position, hunter) - see::material(position, !hunter)
        + progress(position, hunter);
    Some(if hunter == position.side_to_move() { score } else { -score })
}

#[inline(always)]
fn can_force_mate(position: &Position) -> bool {
    let bishops = position.by_role(Role::Bishop);
    position.straight_sliders().any()
        || (bishops & Bitboard::LIGHT).any() && (bishops & !Bitboard::LIGHT).any()
        || bishops.any() && position.by_role(Role::Knight).any()
}

#[inline(never)]
fn progress(position: &Position, hunter: Side) -> Score {
    let is_bishop_and_knight = position.occupied().len() == bitbases::MOST_PIECES
        && [Role::Bishop, Role::Knight].iter().all(|&role| position.pieces(hunter, role).any());
    if is_bishop_and_knight {
        // Only two of the corners will do.
        const LONGEST: usize = 66;
        return -PLY_TO_MATE * distances::plies_to_mate(position, hunter).unwrap_or(LONGEST) as Score;
    }
    let (prey, pawns) = (position.king(!hunter), position.pieces(hunter, Role::Pawn));
    let steps = |pawn: Square| Score::from(pawn.rank() ^ (7 * hunter.index() as u8)) - 1;
    let from_centre = |line: u8| Score::from(line.max(7 - line) - 4);
    ADVANCE * pawns.into_iter().map(steps).sum::<Score>()
        + CORNERING * (from_centre(prey.file()) + from_centre(prey.rank()))
        - APPROACH * walk(position.king(hunter), prey)
}

fn walk(from: Square, to: Square) -> Score {
    (from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank())).into()
}
