//! Endings in which a lead in material is worth little. The network has seen too few of them to be sure.

use super::super::{see, terminal};
use crate::chess::{Position, Role, attacks};
use crate::game::{Bitboard, Game, Rules, Side, Square};
use crate::search::Score;

/// The evaluation is divided by these. Even in a dead draw a little is left, so that the leader does not drift into a loss.
const DEAD_DRAW: Score = 64;
const RAMBLING: Score = 24;
const LIKELY_DRAW: Score = 6;
const HARD_WIN: Score = 2;

/// Draws an evaluation toward zero, if the side that it favours is unlikely to win.
#[inline(always)]
pub fn scale(position: &Position, evaluation: Score) -> Score {
    if evaluation < 0 && terminal::is_nearly_stalemated(position) && has_desperado(position) {
        return evaluation / RAMBLING;
    }
    let leader = if evaluation > 0 { position.side_to_move() } else { !position.side_to_move() };
    let pawns = position.pieces(leader, Role::Pawn);
    let are_on_one_file = (pawns & !Bitboard::file(pawns.first().file())).is_empty();
    if are_on_one_file { evaluation / divisor(position, leader).unwrap_or(1) } else { evaluation }
}

/// Whether the mover can check with a rook or queen that dare not be taken. Such checks repeat too late for a search to
/// see the draw, whereas it soon sees a way out.
#[inline(never)]
fn has_desperado(position: &Position) -> bool {
    let (moves, piece) = (position.legal_moves(), position.straight_sliders());
    position.variant().rules == Rules::Standard
        && moves.iter().all(|mv| piece.contains(mv.from()))
        && moves.iter().any(|&mv| position.checks_directly(mv))
}

#[inline(never)]
fn divisor(position: &Position, leader: Side) -> Option<Score> {
    // In classroom chess a stalemated king is lost, and most of these draws rest on stalemate.
    if position.variant().rules != Rules::Standard {
        return None;
    }
    if position.pieces(leader, Role::Pawn).is_empty() {
        without_pawns(position, leader)
    } else {
        wrong_corner(position, leader).or_else(|| rook_ending(position, leader))
    }
}

fn without_pawns(position: &Position, leader: Side) -> Option<Score> {
    let [pieces, defenders] = [leader, !leader].map(|side| position.non_pawn_material(side));
    let [knights, bishops, rooks, queens] =
        [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(|role| position.pieces(leader, role));
    let are_of_one_colour =
        |set: Bitboard| (set & Bitboard::LIGHT).is_empty() || (set & !Bitboard::LIGHT).is_empty();
    if pieces == bishops && are_of_one_colour(bishops) || pieces == knights && !knights.has_several() {
        return Some(DEAD_DRAW);
    }
    let pawns = see::value(Role::Pawn) * position.pieces(!leader, Role::Pawn).len() as i32;
    let lead = see::material(position, leader) - (see::material(position, !leader) - pawns);
    let is_too_little = match pieces.len() {
        3.. => false,
        // They mate only while a pawn keeps the defender from stalemate, and seldom then.
        _ if pieces == knights => true,
        _ if pieces == bishops && defenders == position.by_role(Role::Knight) => false,
        _ if queens.any() && (rooks.any() || position.pieces(!leader, Role::Queen).is_empty()) => false,
        _ => lead <= see::value(Role::Bishop),
    };
    is_too_little.then_some(LIKELY_DRAW)
}

/// Rook's pawns cannot drive a king from their corner, and nor can bishops of the other colour.
fn wrong_corner(position: &Position, leader: Side) -> Option<Score> {
    let file = position.pieces(leader, Role::Pawn).first().file();
    let corner = (Bitboard::file(file) & attacks::relative_rank(leader, 7)).first();
    let other_colour = if Bitboard::LIGHT.contains(corner) { !Bitboard::LIGHT } else { Bitboard::LIGHT };
    let helpers = position.non_pawn_material(leader) & !(position.by_role(Role::Bishop) & other_colour);
    if !matches!(file, 0 | 7) || helpers.any() || position.king(!leader).distance(corner) > 1 {
        return None;
    }
    // A pawn beside them may be forced to let one of them change its file.
    let beside = position.pieces(!leader, Role::Pawn) & Bitboard::file(file ^ 1);
    Some(if beside.any() { LIKELY_DRAW } else { DEAD_DRAW })
}

/// A rook and pawns on one file against a rook.
fn rook_ending(position: &Position, leader: Side) -> Option<Score> {
    let [own, other] = [leader, !leader].map(|side| position.non_pawn_material(side));
    if own.len() != 1 || other.len() != 1 || own | other != position.by_role(Role::Rook) {
        return None;
    }
    // From here on the pawns walk up the queenside.
    let pawns = position.pieces(leader, Role::Pawn);
    let flips = 56 * leader.index() + 7 * usize::from(pawns.first().file() > 3);
    let turned = |square: Square| Square::from_index(square.index() ^ flips);
    let [king, rook, defender] = [position.king(leader), own.first(), position.king(!leader)].map(turned);
    let pawn = pawns.into_iter().map(turned).max()?;

    // Philidor: the king stands in the pawn's way, and the other king has not passed the fifth rank.
    let blocks = defender.rank() > pawn.rank() && defender.file().abs_diff(pawn.file()) <= 1;
    let is_philidor = blocks && (pawn.file() == 0 || pawn.rank().max(king.rank()) <= 4);
    if is_philidor {
        return Some(LIKELY_DRAW);
    }
    // Vancura: a rook's pawn gives its king no shelter from checks, least of all while its rook is tied to its front.
    if pawn.file() > 0 || pawns.has_several() || defender.rank() < 6 {
        return None;
    }
    let is_tied = rook.file() == 0 && rook.rank() > pawn.rank();
    // Against a pawn on the seventh rank, the king must stand where no check or skewer gains a move.
    let is_safe = pawn.rank() < 6 || defender.file() >= 6 && defender.rank() == 6;
    is_safe.then_some(if is_tied { LIKELY_DRAW } else { HARD_WIN })
}
