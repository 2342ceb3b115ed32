//! The steps by which the Ataxx node decides what not to search, and what to search deeper.

use super::Node;
use super::parameters as tuned;
use crate::ataxx::{Move, Position};
use crate::engine::node::Verdict;
use crate::search::{Score, Worker, score};
use crate::simd::Cpu;

impl<C: Cpu> Worker<'_, Position, C> {
    /// So far ahead that a shallow search will not bring it back.
    #[inline(always)]
    pub(super) fn reverse_futility(node: &Node) -> Option<Score> {
        let margin = tuned::reverse_futility_base()
            + tuned::reverse_futility_margin() * (2 * node.depth - i32::from(node.improving)) / 2;
        let applies = node.depth <= tuned::reverse_futility_depth()
            && node.excluded.is_none()
            && !score::is_decisive(node.window.beta)
            && !Self::nears_jump_limit(node);
        (applies && node.estimate() - margin.max(0) >= node.window.beta)
            .then(|| node.estimate().midpoint(node.window.beta))
    }

    /// The network does not see the counter, so it cannot judge a position whose game may end on it.
    #[inline(always)]
    fn nears_jump_limit(node: &Node) -> bool {
        i32::from(node.position.jumps_left()) <= node.depth
    }

    /// Whether the moves from here on come too late, promise too little, or the position is too far behind, to search them.
    #[inline(always)]
    pub(super) fn prunes_remaining_moves<const PV: bool>(node: &Node, shortfall: i32) -> bool {
        let depth = node.depth;
        let allowed =
            (tuned::late_move_base() + depth * depth * tuned::late_move_growth() / 16) << i32::from(PV);
        let is_futile = depth <= tuned::futility_depth()
            && node.evaluation + tuned::futility_base() + tuned::futility_margin() * depth
                <= node.window.alpha
            && !score::is_decisive(node.window.alpha)
            && !Self::nears_jump_limit(node);
        let is_unpromising = !PV && shortfall > tuned::shortfall_base() + tuned::shortfall_margin() * depth;
        node.may_prune_moves() && (node.tried as i32 > allowed || is_unpromising || is_futile)
    }

    /// Asks whether the table's move is the only good one.
    #[inline(always)]
    pub(super) fn extension<const PV: bool>(&mut self, node: &Node, mv: Move) -> Verdict {
        if node.depth < tuned::singular_depth() || !node.may_be_singular(mv, self.root_depth) {
            return Verdict::Extend(0);
        }
        let threshold = node.known.score - node.depth * tuned::singular_margin() / 16;
        let others = self.search::<false>(node.position, node.without(mv, threshold));
        node.verdict::<PV>(others, threshold, tuned::double_extension_margin())
    }
}
