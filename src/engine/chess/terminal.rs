//! The scores of positions where the chess search ends by rule.
//!
//! Below the root, classroom chess is searched as standard chess is, with moves that keep the king safe:
//! any other loses at once. Only the scores at the end differ.

use super::{Node, Worker, endgames, mate_hunt};
use crate::chess::{Move, MoveKind, Position, Role, attacks};
use crate::game::{Game, Rules};
use crate::search::{MAX_PLY, Score, score};
use crate::simd::Cpu;

/// The score of a position that is not searched on, because it is solved, or the game or the search is over.
#[inline(always)]
pub fn final_score<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    position: &Position,
    ply: usize,
) -> Option<Score> {
    if position.variant().rules == Rules::Classroom
        && let Some(score) = king_capture_score(position, ply)
    {
        return Some(score);
    }
    if worker.aborted || is_drawn_by_rule(position) || is_repetition(worker, position, ply) {
        return Some(score::DRAW);
    }
    if endgames::covers(position)
        && let Some((score, hunter)) = worker.heuristics.endgames.exact_score(position, ply)
    {
        if PV && let Some(hunter) = hunter {
            worker.pv.replace(ply, endgames::line(*position, hunter));
        }
        return Some(score);
    }
    (ply >= MAX_PLY).then(|| worker.evaluate(ply))
}

/// What repeats a position below the root can be repeated again; the root, and any before it, must have occurred twice.
/// Classroom chess has no such draw, but a line that only goes round wins no more than one.
#[inline(always)]
fn is_repetition(worker: &Worker<impl Cpu>, position: &Position, ply: usize) -> bool {
    let (path, earlier) = (&worker.path[..ply], worker.game.earlier());
    let reach = usize::from(position.halfmove_clock()).min(ply + earlier.len());
    let reach = reach.min(worker.heuristics.stack.plies_since_null_move(ply)).min(LONGEST_CYCLE);
    let (mut back, mut has_occurred) = (4, false);
    while back <= reach {
        let other = if back <= ply { &path[ply - back] } else { &earlier[earlier.len() + ply - back] };
        if other.key() == position.key() {
            if back < ply || has_occurred {
                return true;
            }
            has_occurred = true;
        }
        back += 2;
    }
    false
}

/// Whether one move leads back to a position below the root, so that the mover has a draw at least.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn has_upcoming_repetition(worker: &Worker<impl Cpu>, position: &Position, ply: usize) -> bool {
    let (path, mover) = (&worker.path[..ply], position.side_to_move());
    let reach = usize::from(position.halfmove_clock())
        .min(ply - 1)
        .min(worker.heuristics.stack.plies_since_null_move(ply));
    let mut back = 3;
    while back <= reach {
        let other = &path[ply - back];
        let (now, then) = (position.by_side(mover), other.by_side(mover));
        if position.by_side(!mover) == other.by_side(!mover) && (now ^ then).len() == 2 {
            let mv = Move::new((now & !then).first(), (then & !now).first(), MoveKind::Plain);
            if position.likely_key_after(mv) == other.key() && position.is_safe(mv) {
                return true;
            }
        }
        back += 2;
    }
    false
}

/// The score of a node where no move keeps the king safe.
#[inline(always)]
pub fn score_without_moves(node: &Node) -> Score {
    match node.position.variant().rules {
        _ if node.excluded.is_some() => node.window.alpha,
        Rules::Standard if node.position.in_check() => score::loss_at(node.ply),
        Rules::Classroom if node.position.count_moves() > 0 => score::loss_at(node.ply + 2),
        _ => score::DRAW,
    }
}

/// Classroom chess has no fifty-move rule to keep the look back short.
const LONGEST_CYCLE: usize = 100;

#[inline(always)]
fn is_drawn_by_rule(position: &Position) -> bool {
    position.variant().rules == Rules::Standard
        && (position.has_insufficient_material()
            || position.fifty_moves_passed() && !is_checkmate(position)
            || is_nearly_stalemated(position) && position.count_moves() == 0)
}

/// Whether the mover's king and pawns are stuck, out of check, with one other piece at most. That piece may be pinned, or
/// give itself up. Standing pat and pruning would overlook both.
#[inline(always)]
pub fn is_nearly_stalemated(position: &Position) -> bool {
    let (mover, occupied) = (position.side_to_move(), position.occupied());
    !position.non_pawn_material(mover).has_several()
        && mate_hunt::flights(position) == 0
        && (position.pieces(mover, Role::Pawn).shifted(attacks::forward(mover)) & !occupied).is_empty()
        && !position.in_check()
}

#[cold]
fn is_checkmate(position: &Position) -> bool {
    position.in_check() && position.count_moves() == 0
}

#[inline(never)]
fn king_capture_score(position: &Position, ply: usize) -> Option<Score> {
    if position.pieces(position.side_to_move(), Role::King).is_empty() {
        Some(score::loss_at(ply))
    } else {
        position.attacks_enemy_king().then_some(score::win_at(ply + 1))
    }
}
