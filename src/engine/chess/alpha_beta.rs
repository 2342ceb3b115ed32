//! The chess node: principal-variation search, told as a list of steps.

use super::move_picker::MovePicker;
use super::parameters as tuned;
use super::{Node, Worker, evaluation, make, mate_hunt, pruning, quiescence, syzygy, terminal};
use crate::chess::{Move, Position};
use crate::engine::node::{Extension, Failures};
use crate::search::lmr::{self, PLY};
use crate::search::{Query, Score, score};
use crate::simd::Cpu;

/// From this cutoff count on, the moves of a node are reduced more.
const MANY_CUTOFFS: u32 = 3;
/// From this depth on, the moves after one that has raised alpha are searched one ply less.
const SATISFIED_DEPTH: i32 = 3;
const EXTENDED_PLIES: usize = 2;

#[inline(always)]
pub fn search<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    position: &Position,
    mut query: Query<Move>,
) -> Score {
    // A check at the horizon is extended, within reason: each evasion may be a check again.
    if query.depth <= 0
        && (!position.in_check() || query.ply > EXTENDED_PLIES + 2 * worker.root_depth as usize)
    {
        return quiescence::quiesce::<PV>(worker, position, query.ply, query.window);
    }
    query.depth = query.depth.max(1);
    worker.cpu.enter(
        #[inline(always)]
        || search_node::<PV>(worker, position, query),
    )
}

#[inline(always)]
fn search_node<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    position: &Position,
    mut query: Query<Move>,
) -> Score {
    if let Some(score) = terminal::final_score::<PV>(worker, position, query.ply) {
        return score;
    }
    if query.window.alpha < score::DRAW && terminal::has_upcoming_repetition(worker, position, query.ply) {
        query.window.alpha = score::DRAW;
    }
    query.window = query.window.reachable(query.ply, 1);
    if query.window.is_empty() {
        return query.window.alpha;
    }

    let mut node = evaluation::open_in_time(worker, position, query, PV);
    if !PV && let Some(score) = evaluation::trusted_tt_cutoff(&node) {
        worker.heuristics.histories.learn_from_tt_cutoff(&worker.heuristics.stack, &node);
        return score;
    }
    if let Some(score) = syzygy::tablebase_score(worker, &mut node) {
        return score;
    }
    make::prefetch_after(worker, &node, node.tt.best_move);
    evaluation::assess(worker, &mut node);
    if node.excluded.is_none() {
        node.store_evaluation(worker);
        pruning::review_last_move(worker, &mut node);
    }
    if !PV && let Some(score) = pruning::prune_node(worker, &mut node) {
        return score;
    }
    node.depth -= i32::from(node.needs_iir::<PV>());

    worker.evaluator.cache.adviser.prefetch(worker.cpu, position);
    let mut picker = MovePicker::new(&node, worker.heuristics.stack.before(node.ply, 0).killer);
    let mut failures = Failures::new();
    while let Some(mv) = picker.next(worker, &node) {
        node.tried += 1;
        let promise = picker.promise(worker.heuristics, position, mv);
        if pruning::prunes_move::<PV>(&mut node, mv, promise, &mut picker) {
            continue;
        }
        make::prefetch_after(worker, &node, picker.following());
        let extension = match pruning::extension::<PV>(worker, &node, mv) {
            Extension::Extend(plies) => plies,
            Extension::Cut(score) => return score,
        };
        let score = search_move::<PV>(worker, &node, mv, promise, extension);
        if worker.aborted {
            return score::DRAW;
        }
        if node.consider::<PV>(worker, mv, score) {
            break;
        }
        let is_satisfied = PV && node.best_move == Some(mv) && !score::is_decisive(score);
        node.depth -= i32::from(is_satisfied && node.depth >= SATISFIED_DEPTH);
        let _ = failures.try_push(mv);
    }

    if node.tried == 0 {
        return terminal::score_without_moves(&node);
    }
    worker.heuristics.learn_moves(&node, &failures);
    node.blend_fail_high();
    if node.excluded.is_none() {
        worker.heuristics.corrections.learn(&node);
        node.store(worker, node.bound());
    }
    node.best_score
}

/// Searches the first move in full. The others only have to show that they are no better,
/// at less depth the later they come and the lower their `promise`, and are searched again when they turn out to be.
#[inline(always)]
pub fn search_move<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    node: &Node,
    mv: Move,
    promise: i32,
    extension: i32,
) -> Score {
    let mut child = *node.position;
    make::make_move(worker, node, mv, &mut child);
    let mut depth =
        node.depth - 1 + extension + i32::from(extension <= 0 && mate_hunt::extends(worker, node, &child));
    if !PV || node.tried > 1 {
        let scout = node.scout_window();
        let reduced = if node.tried > 1 && depth > 1 {
            (depth - late_move_reduction::<PV>(worker, node, mv, promise, &child) / PLY).clamp(1, depth)
        } else {
            depth
        };
        worker.heuristics.stack.note_reduction(node.ply, depth - reduced);
        let mut score = -search::<false>(
            worker,
            &child,
            node.reply(reduced, scout, reduced < depth || !node.expects_cut),
        );
        worker.heuristics.stack.note_reduction(node.ply, 0);
        if score > scout.alpha && reduced < depth {
            depth += deeper_or_shallower(node, score - node.best_score);
            if depth > reduced {
                score = -search::<false>(worker, &child, node.reply(depth, scout, !node.expects_cut));
            }
        }
        if !PV || score <= scout.alpha {
            return score;
        }
    }
    -search::<true>(worker, &child, node.reply(depth, node.window, false))
}

/// The plies to add when a reduced move is searched again, given its `gain` over the best so far.
#[inline(always)]
fn deeper_or_shallower(node: &Node, gain: Score) -> i32 {
    if node.ply == 0 {
        return 0;
    }
    i32::from(gain > tuned::deeper_margin() + 2 * node.depth) - i32::from(gain < tuned::shallower_margin())
}

/// LMR, in fractions of a [`PLY`].
#[inline(always)]
fn late_move_reduction<const PV: bool>(
    worker: &Worker<impl Cpu>,
    node: &Node,
    mv: Move,
    promise: i32,
    child: &Position,
) -> i32 {
    let when = |condition: bool, amount: i32| i32::from(condition) * amount;
    let is_noisy = node.position.is_noisy(mv);
    let tt_move_is_noisy = node.tt.best_move.is_some_and(|mv| node.position.is_noisy(mv));
    tuned::reduction_base()
        + lmr::shape(node.depth, node.tried) * tuned::reduction_slope() / PLY
        + when(node.expects_cut, tuned::reduction_expected_cut())
        + when(!node.improving, tuned::reduction_not_improving())
        + when(tt_move_is_noisy & !is_noisy, tuned::reduction_tt_capture())
        + when(
            worker.heuristics.stack.cutoff_count(node.ply) >= MANY_CUTOFFS,
            tuned::reduction_cutoff_count(),
        )
        + mate_hunt::reduction(node, child)
        - node.sharpness * tuned::reduction_sharpness() / PLY
        - when(node.tt.depth >= node.depth, tuned::reduction_tt_deep())
        - node.correction.abs() * tuned::reduction_correction() / 16
        - when(PV, tuned::reduction_pv())
        - when(node.ply == 0, tuned::reduction_root())
        - when(node.tt.was_pv, tuned::reduction_was_pv())
        - when(is_noisy, tuned::reduction_noisy())
        - when(child.in_check(), tuned::reduction_check())
        - promise * PLY / tuned::reduction_history()
}
