//! The Ataxx node: principal-variation search, told as a list of steps.
//!
//! Nearly every move captures, so no position is ever quiet: at the horizon the network has the last word.

use super::move_picker::MovePicker;
use super::parameters as tuned;
use super::policy::GAP_UNIT;
use super::{Node, Worker, counting, draws, pruning, stage};
use crate::ataxx::{Move, Position};
use crate::engine::node::{Extension, Failures};
use crate::game::Game;
use crate::search::history::HistoryEntry;
use crate::search::lmr::{self, PLY};
use crate::search::{MAX_PLY, Query, Score, Window, score};
use crate::simd::Cpu;

/// The margin by which the evaluation can be from alpha, and still change the reductions.
const DEFICIT_LIMIT: Score = 384;

#[inline(always)]
pub fn search<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    position: &Position,
    mut query: Query<Move>,
) -> Score {
    if let Some(score) = known_result::<PV>(worker, position, query.ply) {
        return score;
    }
    let mover = position.side_to_move();
    let least = if draws::has_fortress(position, mover) { score::DRAW } else { -score::INFINITE };
    let most = if draws::has_fortress(position, !mover) { score::DRAW } else { score::INFINITE };
    if least >= query.window.beta || most <= query.window.alpha {
        return score::DRAW;
    }
    // A draw stays inside the window, so that it gets its line.
    query.window = Window { alpha: query.window.alpha.max(least - 1), beta: query.window.beta.min(most + 1) };
    search_or_evaluate::<PV>(worker, position, query).clamp(least, most)
}

/// The score of a game that is over, goes round in a circle, or is decided in its last squares.
#[inline(always)]
fn known_result<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    position: &Position,
    ply: usize,
) -> Option<Score> {
    let mover = position.side_to_move();
    if let Some(outcome) = position.outcome(&[]) {
        return Some(score::of_outcome(outcome, mover, ply));
    }
    if draws::is_cycle(position, &worker.path[..ply]) {
        return Some(score::DRAW);
    }
    let (winner, finish) = counting::count_out(worker.cpu, position)?;
    if PV {
        worker.pv.replace(ply, finish.iter().rev().copied());
    }
    let win = score::win_at(ply + finish.len());
    Some(if winner == mover { win } else { -win })
}

#[inline(always)]
fn search_or_evaluate<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    position: &Position,
    mut query: Query<Move>,
) -> Score {
    // The principal variation follows a proof to its end, deeply enough that the moves beside it ask the table.
    if PV && query.depth <= tuned::tt_depth() && Node::open(worker, position, query, PV).tt.is_proof() {
        query.depth = tuned::tt_depth() + 1;
    }
    if query.depth <= 0 || query.ply >= MAX_PLY {
        return worker.evaluate(query.ply);
    }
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
    query.window = query.window.reachable(query.ply, 1);
    if worker.aborted || query.window.is_empty() {
        return query.window.alpha;
    }

    // Most nodes are new, so the network works while the table's memory is on its way.
    let (mut node, uses_tt) = (Node::new(position, query), PV || query.depth >= tuned::tt_depth());
    if uses_tt {
        node.prefetch(worker);
    }
    assess(worker, &mut node);
    if uses_tt {
        node.probe_tt(worker, PV);
    }
    if !PV && let Some(score) = node.tt_cutoff() {
        return score;
    }
    if !PV && let Some(score) = pruning::reverse_futility(&node) {
        return score;
    }
    let needs_iir = node.needs_iir::<PV>();
    node.depth -= i32::from(needs_iir || !PV && pruning::is_ahead(&node));

    let mut picker = MovePicker::new(&node);
    let mut failures = Failures::new();
    while let Some(mv) = picker.next(worker, &node) {
        node.tried += 1;
        if pruning::prunes_remaining_moves::<PV>(&mut node, picker.policy_gap) {
            break;
        }
        let extension = match pruning::extension::<PV>(worker, &node, mv) {
            Extension::Extend(plies) => plies,
            Extension::Cut(score) => return score,
        };
        let score = search_move::<PV>(worker, &node, mv, extension, picker.policy_gap);
        if worker.aborted {
            return score::DRAW;
        }
        if node.consider::<PV>(worker, mv, score) {
            break;
        }
        let _ = failures.try_push(mv);
    }

    if node.tried == 0 {
        // The excluded move was the only one.
        return node.window.alpha;
    }
    if !PV {
        node.blend_fail_high();
    }
    worker.heuristics.learn_moves(&node, &failures);
    if node.excluded.is_none() && uses_tt {
        // A node that is ahead will be so next time too, and should then find its entry deep enough.
        node.depth = query.depth - i32::from(needs_iir);
        node.store(worker, node.bound());
    }
    node.best_score
}

/// Gives the node its evaluation and the scale of its margins, and notes whether it stands better than two plies ago.
#[inline(always)]
pub fn assess(worker: &mut Worker<impl Cpu>, node: &mut Node) {
    (node.evaluation, node.uncertainty) = (worker.evaluate(node.ply), stage::uncertainty(node.position));
    node.improving = worker.heuristics.note_evaluation(node.ply, node.evaluation);
}

/// Searches the first move in full. The others only have to show that they are no better,
/// at less depth the later they come, and are searched again when they turn out to be.
#[inline(always)]
pub fn search_move<const PV: bool>(
    worker: &mut Worker<impl Cpu>,
    node: &Node,
    mv: Move,
    extension: i32,
    policy_gap: i32,
) -> Score {
    let child = make(worker, node, mv);
    let depth = node.depth - 1 + extension;
    if depth > 0 && (!PV || node.tried > 1) {
        let scout = node.scout_window();
        let reduced = if node.tried > 1 {
            (depth - late_move_reduction::<PV>(worker, node, mv, policy_gap) / PLY).clamp(0, depth)
        } else {
            depth
        };
        let mut score = -search::<false>(
            worker,
            &child,
            node.reply(reduced, scout, reduced < depth || !node.expects_cut),
        );
        if score > scout.alpha && reduced < depth {
            score = -search::<false>(worker, &child, node.reply(depth, scout, !node.expects_cut));
        }
        if !PV || score <= scout.alpha {
            return score;
        }
    }
    -search::<PV>(worker, &child, node.reply(depth, node.window, false))
}

/// Plays a move, and makes the new position the end of the path.
#[inline(always)]
fn make(worker: &mut Worker<impl Cpu>, node: &Node, mv: Move) -> Position {
    let child = node.position.after(mv);
    worker.heuristics.note_move(node.ply, mv);
    worker.arrive(node.ply + 1, &child);
    child
}

#[inline(always)]
fn late_move_reduction<const PV: bool>(
    worker: &Worker<impl Cpu>,
    node: &Node,
    mv: Move,
    policy_gap: i32,
) -> i32 {
    let when = |condition: bool, amount: i32| i32::from(condition) * amount;
    let deficit = stage::margin_of(node.uncertainty, node.window.alpha - node.evaluation)
        .clamp(-DEFICIT_LIMIT, DEFICIT_LIMIT);
    tuned::reduction_base()
        + lmr::shape(node.depth, node.tried) * tuned::reduction_slope() / PLY
        + policy_gap * tuned::reduction_policy() / GAP_UNIT
        + deficit * tuned::reduction_deficit() / 256
        + stage::interpolate(node.position, [tuned::reduction_stage(), 0, -tuned::reduction_stage()])
        + when(mv.is_jump(), tuned::reduction_jump())
        + when(node.expects_cut, tuned::reduction_expected_cut())
        - when(PV, tuned::reduction_pv())
        - worker.heuristics.history(node.position, node.ply, mv) * tuned::reduction_history()
            / HistoryEntry::LIMIT
}
