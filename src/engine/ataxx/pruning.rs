//! The steps by which the Ataxx node decides what not to search, and what to search deeper.

use super::parameters as tuned;
use super::policy::GAP_UNIT;
use super::{Node, Worker, stage};
use crate::ataxx::Move;
use crate::engine::node::Extension;
use crate::search::{Score, score};
use crate::simd::Cpu;

/// So far ahead that a shallow search will not bring it back.
#[inline(always)]
pub fn reverse_futility(node: &Node) -> Option<Score> {
    let margin = tuned::reverse_futility_base()
        + tuned::reverse_futility_margin() * (2 * node.depth - i32::from(node.improving)) / 2;
    let applies = node.depth <= tuned::reverse_futility_depth()
        && node.excluded.is_none()
        && !score::is_decisive(node.window.beta)
        && !nears_jump_limit(node);
    (applies && node.estimate() - stage::score_of(node.uncertainty, margin.max(0)) >= node.window.beta)
        .then(|| node.estimate().midpoint(node.window.beta))
}

/// Far enough ahead that one ply less will do.
#[inline(always)]
pub fn is_ahead(node: &Node) -> bool {
    let margin = stage::score_of(node.uncertainty, tuned::ahead_base() + tuned::ahead_margin() * node.depth);
    node.depth > 1 && node.excluded.is_none() && node.evaluation - margin >= node.window.beta
}

/// The network does not see the counter, so it cannot judge a position whose game may end on it.
#[inline(always)]
fn nears_jump_limit(node: &Node) -> bool {
    i32::from(node.position.jumps_left()) <= node.depth
}

/// How far a move's policy may be below the best, and still be searched.
#[inline(always)]
fn tolerance<const PV: bool>(node: &Node) -> i32 {
    tuned::policy_pruning_base()
        + tuned::policy_pruning_margin() * node.depth
        + i32::from(PV) * tuned::policy_pruning_pv()
}

/// Whether the moves from here on come too late or have too low a policy, or the position is too far behind.
#[inline(always)]
pub fn prunes_remaining_moves<const PV: bool>(node: &mut Node, policy_gap: i32) -> bool {
    let depth = node.depth;
    let allowed = (tuned::late_move_base()
        + depth * (tuned::late_move_slope() + depth * tuned::late_move_growth()))
        >> (4 - i32::from(PV));
    let futility_margin = tuned::futility_base() + tuned::futility_margin() * depth
        - policy_gap * tuned::futility_policy() / GAP_UNIT;
    let may_be_futile =
        depth <= tuned::futility_depth() && !score::is_decisive(node.window.alpha) && !nears_jump_limit(node);
    let is_unlikely = policy_gap > tolerance::<PV>(node);
    node.may_prune_moves()
        && (node.tried as i32 > allowed
            || is_unlikely
            || may_be_futile
                && node
                    .prunes_as_futile(node.evaluation + stage::score_of(node.uncertainty, futility_margin)))
}

/// Asks whether the table's move is the only good one.
#[inline(always)]
pub fn extension<const PV: bool>(worker: &mut Worker<impl Cpu>, node: &Node, mv: Move) -> Extension {
    if node.depth < tuned::singular_depth() || !node.may_be_singular(mv, worker.root_depth) {
        return Extension::Extend(0);
    }
    let threshold =
        node.tt.score - stage::score_of(node.uncertainty, node.depth * tuned::singular_margin()) / 16;
    let double_margin = stage::score_of(node.uncertainty, tuned::double_extension_margin());
    let others = worker.search::<false>(node.position, node.without(mv, threshold));
    node.singular_extension::<PV>(others, threshold, double_margin, if PV { 1 } else { 2 })
}
