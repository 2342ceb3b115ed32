//! The steps by which the chess node decides what not to search, and what to search deeper.

use super::evaluation::widened;
use super::move_picker::{MovePicker, PROMISE_PER_LOSS};
use super::parameters as tuned;
use super::see::see_at_least;
use super::{Node, Worker, endgames, make, mate_hunt, quiescence, terminal};
use crate::chess::Move;
use crate::engine::node::Extension;
use crate::game::Game;
use crate::search::lmr::{self, PLY};
use crate::search::{Bound, Query, Score, TtEntry, Window, score};
use crate::simd::Cpu;

/// A move that was reduced this much gets a ply back if it turns out to raise the evaluation.
const HARSH_REDUCTION: i32 = 3;
const RAZORING_DEPTH: i32 = 4;
const NULL_MOVE_DEPTH: i32 = 3;
const NULL_MOVE_MARGIN_PER_DEPTH: Score = 12;
/// From this depth on, a null move must be confirmed by real moves, in case of zugzwang.
const VERIFICATION_DEPTH: i32 = 12;
const PROBCUT_DEPTH: i32 = 5;
const PROBCUT_REDUCTION: i32 = 4;

/// Now that the position after it has an evaluation, learns from the last move and corrects its reduction:
/// the further the move has fallen short, the less depth it takes to confirm that.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn review_last_move(worker: &mut Worker<impl Cpu>, node: &mut Node) {
    if node.is_new() {
        worker.heuristics.histories.learn_from_gain(&worker.heuristics.stack, node.ply);
    }
    let (reduction @ 1.., Some(gain)) =
        (worker.heuristics.stack.take_reduction(node.ply), worker.heuristics.stack.last_gain(node.ply))
    else {
        return;
    };
    let lead = (node.evaluation - node.window.beta).clamp(-node.uncertainty, 3 * node.uncertainty);
    let further = lead * tuned::hindsight_lead() / node.uncertainty - tuned::hindsight_base();
    let plies = further.div_euclid(PLY) - i32::from(reduction >= HARSH_REDUCTION && gain > 0);
    node.depth = (node.depth - plies).clamp(1, node.depth + reduction);
}

/// A score for the node that is cheaper than searching its moves, where one is likely to be right.
#[inline(always)]
pub fn prune_node(worker: &mut Worker<impl Cpu>, node: &mut Node) -> Option<Score> {
    if node.position.in_check() || node.excluded.is_some() || score::is_decisive(node.window.beta) {
        return None;
    }
    if let Some(score) = tt_probcut(node).or(reverse_futility(node)) {
        return Some(score);
    }
    if mate_hunt::is_on(node) {
        return None;
    }
    if let Some(score) = razoring(worker, node) {
        return Some(score);
    }
    if let Some(score) = null_move(worker, node) {
        return Some(score);
    }
    probcut(worker, node)
}

/// What ProbCut would find out, if the table knows it already.
#[inline(always)]
fn tt_probcut(node: &Node) -> Option<Score> {
    let TtEntry { score, depth, bound, .. } = node.tt;
    let raised = node.window.beta + widened(node, tuned::tt_probcut_margin());
    let is_deep_enough = depth > (node.depth - PROBCUT_REDUCTION).max(0);
    (bound.is_at_least() && is_deep_enough && score >= raised && !score::is_decisive(score)).then_some(raised)
}

/// So far ahead that a shallow search will not bring it back.
#[inline(always)]
fn reverse_futility(node: &Node) -> Option<Score> {
    let is_threatened =
        (node.position.non_pawn_material(node.position.side_to_move()) & node.position.threats()).any();
    let margin = tuned::reverse_futility_base() + tuned::reverse_futility_margin() * node.depth
        - tuned::reverse_futility_improving() * i32::from(node.improving)
        + tuned::reverse_futility_threatened() * i32::from(is_threatened)
        - tuned::reverse_futility_tt_move() * i32::from(node.tt.best_move.is_some());
    let margin = widened(node, margin) + node.correction.abs() * tuned::reverse_futility_correction() / 16;
    let is_far_ahead =
        node.depth <= tuned::reverse_futility_depth() && node.estimate() - margin.max(0) >= node.window.beta;
    is_far_ahead.then(|| node.estimate().midpoint(node.window.beta))
}

/// So far behind that only a capture could help.
#[inline(always)]
fn razoring(worker: &mut Worker<impl Cpu>, node: &Node) -> Option<Score> {
    if node.depth > RAZORING_DEPTH
        || node.estimate() + widened(node, tuned::razoring_margin() * node.depth) > node.window.alpha
    {
        return None;
    }
    Some(quiescence::quiesce::<false>(worker, node.position, node.ply, node.window))
        .filter(|&score| score <= node.window.alpha)
}

/// Still ahead even if the opponent moves twice.
#[inline(always)]
fn null_move(worker: &mut Worker<impl Cpu>, node: &Node) -> Option<Score> {
    let (position, lead) = (node.position, node.estimate() - node.window.beta);
    let pieces = position.non_pawn_material(position.side_to_move());
    let needed = widened(node, tuned::null_move_margin() - NULL_MOVE_MARGIN_PER_DEPTH * node.depth).max(0);
    let is_promising = node.expects_cut && node.depth >= NULL_MOVE_DEPTH && lead >= needed;
    if !is_promising || pieces.is_empty() || !worker.heuristics.stack.allows_null_move(node.ply) {
        return None;
    }
    let reduction =
        (tuned::null_move_reduction() + node.depth * tuned::null_move_reduction_per_depth()) / PLY;
    let depth = node.depth - reduction - (lead / widened(node, tuned::null_move_lead())).min(3);

    let mut child = *position;
    child.play_null_move(worker.cpu);
    worker.tt.prefetch(worker.cpu, child.key());
    worker.heuristics.stack.note_move(node, None);
    worker.arrive(node.ply + 1, &child);
    let score = -worker.search::<false>(&child, node.reply(depth, node.window, false));
    let holds = score >= node.window.beta
        && (node.depth < VERIFICATION_DEPTH || verifies_null_move(worker, node, depth));
    holds.then_some(if score::is_decisive(score) { node.window.beta } else { score })
}

#[inline(always)]
fn verifies_null_move(worker: &mut Worker<impl Cpu>, node: &Node, depth: i32) -> bool {
    let outer = std::mem::replace(
        &mut worker.heuristics.stack.first_null_move_ply,
        node.ply + 1 + depth.max(0) as usize,
    );
    let query = Query::new(node.ply, depth, node.window);
    let score = worker.search::<false>(node.position, query);
    worker.heuristics.stack.first_null_move_ply = outer;
    score >= node.window.beta
}

/// A capture that beats beta by a margin at less depth would beat it at full depth too.
#[inline(always)]
fn probcut(worker: &mut Worker<impl Cpu>, node: &mut Node) -> Option<Score> {
    let raised = Window::reaching(node.window.beta + widened(node, tuned::probcut_margin()));
    let is_known_to_fail = node.tt.bound != Bound::None && node.tt.score < raised.beta;
    if node.depth < PROBCUT_DEPTH || is_known_to_fail || score::is_decisive(raised.beta) {
        return None;
    }
    let needed = (raised.beta - node.evaluation) * 100 / tuned::see_worth();
    let mut picker = MovePicker::noisy(node, needed);
    while let Some(mv) = picker.next(worker, node) {
        let mut child = *node.position;
        make::make_move(worker, node, mv, &mut child);
        let mut score = -quiescence::quiesce::<false>(worker, &child, node.ply + 1, -raised);
        if score >= raised.beta {
            score = -worker.search::<false>(
                &child,
                node.reply(node.depth - PROBCUT_REDUCTION, raised, !node.expects_cut),
            );
        }
        if worker.aborted {
            return Some(score::DRAW);
        }
        if score >= raised.beta {
            (node.best_move, node.best_score) = (Some(mv), score);
            node.depth -= PROBCUT_REDUCTION - 1;
            node.store(worker, Bound::Lower);
            return Some(score);
        }
    }
    None
}

#[inline(always)]
pub fn may_prune_moves(node: &Node) -> bool {
    node.may_prune_moves()
        && !(endgames::covers(node.position) && endgames::may_hide_win(node.position, node.best_score))
}

/// Futility and SEE pruning: whether a move is too hopeless or too costly to search. It may call off the quiet moves but checks.
#[inline(always)]
pub fn prunes_move<const PV: bool>(node: &mut Node, mv: Move, promise: i32, picker: &mut MovePicker) -> bool {
    if !may_prune_moves(node) {
        return false;
    }
    let position = node.position;
    let is_forcing = position.in_check() || position.checks_directly(mv);
    // A desperado gives itself up for a stalemate.
    if is_forcing && node.window.alpha < score::DRAW && terminal::is_nearly_stalemated(position) {
        return false;
    }
    if is_forcing || position.is_noisy(mv) {
        let bearable_loss = tuned::see_margin() * node.depth + promise / PROMISE_PER_LOSS;
        return !picker.is_at_winning_captures() && !see_at_least(position, mv, -bearable_loss.max(0));
    }
    let is_futile = node.depth <= tuned::futility_depth() && is_futile::<PV>(node, promise);
    if is_futile {
        // The later moves have less promise, and so no more hope.
        picker.skip_quiet_moves();
    }
    is_futile
}

/// The margin shrinks with a quiet move's promise and with the moves before it, and may be negative.
/// So this is late-move and history pruning too.
#[inline(always)]
fn is_futile<const PV: bool>(node: &mut Node, promise: i32) -> bool {
    // On the principal variation, the one defence may well be the last move to come.
    let lateness = if PV { 0 } else { lmr::log2(node.tried as i32) * tuned::futility_lateness() / PLY };
    let hope = tuned::futility_hope() + tuned::futility_hope_per_depth() * node.depth + promise - lateness;
    let margin = hope / 64 * (node.depth + 2) * node.uncertainty / tuned::futility_scale();
    node.prunes_as_futile(node.evaluation + margin) || !PV && margin < -node.uncertainty
}

/// The singular extension asks whether the table's move is the only good one. Recaptures are extended unasked.
#[inline(always)]
pub fn extension<const PV: bool>(worker: &mut Worker<impl Cpu>, node: &Node, mv: Move) -> Extension {
    let is_shallow = node.depth < tuned::singular_depth();
    if PV && is_shallow && node.tt.best_move == Some(mv) && worker.heuristics.stack.is_recapture(node.ply, mv)
    {
        return Extension::Extend(1);
    }
    if !node.may_be_singular(mv, worker.root_depth) {
        return Extension::Extend(0);
    }
    if is_shallow {
        // The low-depth singular extension: too shallow to ask, but a move that cuts from well behind
        // is likely to be the only good one.
        let is_behind = !node.position.in_check()
            && node.evaluation <= node.window.alpha - widened(node, tuned::low_depth_singular_margin());
        return Extension::Extend(i32::from(node.expects_cut && is_behind));
    }
    let threshold = node.tt.score - widened(node, node.depth * tuned::singular_margin()) / 16;
    let others = worker.search::<false>(node.position, node.without(mv, threshold));
    if !PV
        && others < threshold - widened(node, tuned::triple_extension_margin())
        && !node.position.is_noisy(mv)
    {
        return Extension::Extend(3);
    }
    node.singular_extension::<PV>(others, threshold, widened(node, tuned::double_extension_margin()), 1)
}
