//! The search of captures that settles a position before it is evaluated.

use super::move_picker::MovePicker;
use super::parameters as tuned;
use super::see::{material_gain, see_at_least};
use super::{Node, Worker, evaluation, make, mate_hunt, pruning, terminal};
use crate::chess::{Move, Position};
use crate::search::{Bound, Query, Score, Window, score};
use crate::simd::Cpu;

/// After this many captures only recaptures and checks are tried.
const CAPTURES_TRIED: usize = 2;
/// From this far beyond the horizon one move is tried, or a board full of queens would never be settled.
const NARROW_DEPTH: i32 = -6;

#[inline(always)]
pub fn quiesce<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    position: &Position,
    ply: usize,
    window: Window,
) -> Score {
    quiesce_at::<PV>(worker, position, Query::new(ply, 0, window))
}

#[inline(always)]
fn quiesce_at<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    position: &Position,
    query: Query<Move>,
) -> Score {
    worker.cpu.enter(
        #[inline(always)]
        || quiesce_node::<PV>(worker, position, query),
    )
}

#[inline(always)]
fn quiesce_node<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    position: &Position,
    query: Query<Move>,
) -> Score {
    if let Some(score) = terminal::final_score::<PV>(worker, position, query.ply) {
        return score;
    }
    let mut node = evaluation::open_in_time(worker, position, query, PV);
    if !PV && let Some(score) = evaluation::trusted_tt_cutoff(&node) {
        return score;
    }
    if PV && node.tt.is_proof() {
        // The principal variation follows a proof to its end, quiet moves and all.
        return worker.search::<true>(position, Query { depth: 1, ..query });
    }
    evaluation::assess(worker, &mut node);
    if !position.in_check()
        && let Some(score) = mate_hunt::mate_in_one::<PV>(worker, &mut node)
    {
        return score;
    }
    if !position.in_check() && stands_pat(worker, &mut node) {
        node.blend_fail_high();
        return node.best_score;
    }

    let mut picker = if position.in_check() {
        MovePicker::new(&node, None)
    } else {
        MovePicker::noisy(&node, tuned::quiescence_least_gain())
    };
    while let Some(mv) = picker.next(worker, &node) {
        node.tried += 1;
        if pruning::may_prune_moves(&node) && prunes_in_quiescence(worker, &mut node, mv) {
            continue;
        }
        let mut child = *position;
        make::make_move(worker, &node, mv, &mut child);
        let score = -quiesce_at::<PV>(worker, &child, node.reply(node.depth - 1, node.window, false));
        if worker.aborted {
            return score::DRAW;
        }
        if node.consider::<PV>(worker, mv, score) {
            break;
        }
    }

    if position.in_check() && node.tried == 0 {
        return terminal::score_without_moves(&node);
    }
    node.blend_fail_high();
    node.store(worker, if node.window.is_empty() { Bound::Lower } else { Bound::Upper });
    node.best_score
}

/// Out of check the mover need not capture. Returns whether that alone beats beta.
#[inline(always)]
fn stands_pat(worker: &mut Worker<impl Cpu>, node: &mut Node) -> bool {
    node.best_score = node.estimate();
    node.window.alpha = node.window.alpha.max(node.best_score);
    if node.window.is_empty() && node.is_new() {
        node.store(worker, Bound::Lower);
    }
    node.window.is_empty()
}

/// In check there is no standing pat, so every evasion that gives nothing away must have its turn.
#[inline(always)]
fn prunes_in_quiescence(worker: &Worker<impl Cpu>, node: &mut Node, mv: Move) -> bool {
    let position = node.position;
    if node.depth <= NARROW_DEPTH && node.tried > 1 {
        return true;
    }
    if position.in_check() {
        return !see_at_least(position, mv, 0);
    }
    if worker.heuristics.stack.is_recapture(node.ply, mv) || position.checks_directly(mv) {
        return false;
    }
    let futility_score = node.evaluation + evaluation::widened(node, tuned::quiescence_futility_margin());
    node.tried > CAPTURES_TRIED
        || node.prunes_as_futile(futility_score + material_gain(position, mv) * tuned::see_worth() / 100)
        || futility_score <= node.window.alpha
            && !see_at_least(position, mv, 1)
            && node.prunes_as_futile(futility_score)
}
