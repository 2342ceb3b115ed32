//! The steps by which the chess node decides what not to search, and what to search deeper.

use super::Node;
use super::exchange::{material_gain, wins_at_least};
use super::parameters as tuned;
use super::picker::Picker;
use crate::chess::{Move, Position};
use crate::engine::node::Verdict;
use crate::game::Game;
use crate::search::statistics::{PLY, lateness};
use crate::search::{Bound, Entry, Score, Window, Worker, score};
use crate::simd::Cpu;

/// From this depth on, a node without a move from the table is searched one ply less.
const UNGUIDED_DEPTH: i32 = 4;
/// A move that was reduced this much gets a ply back if it turns out to raise the evaluation.
const HARSH_REDUCTION: i32 = 3;
const RAZORING_DEPTH: i32 = 4;
const NULL_MOVE_DEPTH: i32 = 3;
const NULL_MOVE_MARGIN_PER_DEPTH: Score = 12;
/// From this depth on, a null move must be confirmed by real moves, in case of zugzwang.
const VERIFICATION_DEPTH: i32 = 12;
const PROBCUT_DEPTH: i32 = 5;
const PROBCUT_REDUCTION: i32 = 4;
const MERIT_PRUNING_DEPTH: i32 = 4;
/// Beyond this on the fifty-move clock, the table's scores may come from positions with more time left.
const TRUSTED_CLOCK: u16 = 90;

impl<C: Cpu> Worker<'_, Position, C> {
    #[inline(always)]
    pub(super) fn trusted_answer(&self, node: &Node) -> Option<Score> {
        node.known_answer().filter(|_| node.position.halfmove_clock() < TRUSTED_CLOCK)
    }

    /// Now that the position after it has an evaluation, learns from the last move and corrects its reduction.
    #[inline(always)]
    pub(super) fn review_last_move(&mut self, node: &mut Node) {
        if node.known.depth < 0 {
            self.memory.learn_from_gain(node.ply);
        }
        let (reduction, Some(gain)) = (self.memory.take_reduction(node.ply), self.memory.last_gain(node.ply))
        else {
            return;
        };
        node.depth += i32::from(reduction >= HARSH_REDUCTION && gain > 0);
        node.depth -= i32::from(reduction > 0 && node.depth > 1 && gain < -tuned::hindsight_margin());
    }

    /// Whether the table has no move for a node that should have one.
    #[inline(always)]
    pub(super) fn is_unguided<const PV: bool>(node: &Node) -> bool {
        (PV || node.expects_cut) && node.depth >= UNGUIDED_DEPTH && node.known.best_move.is_none()
    }

    /// A score for the node that is cheaper than searching its moves, where one is likely to be right.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &mut Node) -> Option<Score> {
        if node.position.in_check() || node.excluded.is_some() || score::is_decisive(node.window.beta) {
            return None;
        }
        if let Some(score) = Self::shallow_cut(node).or(Self::reverse_futility(node)) {
            return Some(score);
        }
        if let Some(score) = self.razoring(node) {
            return Some(score);
        }
        if let Some(score) = self.null_move(node) {
            return Some(score);
        }
        self.probcut(node)
    }

    /// What ProbCut would find out, if the table knows it already.
    #[inline(always)]
    fn shallow_cut(node: &Node) -> Option<Score> {
        let Entry { score, depth, bound, .. } = node.known;
        let raised = node.window.beta + tuned::shallow_cut_margin();
        let is_deep_enough = depth > (node.depth - PROBCUT_REDUCTION).max(0);
        (bound.is_at_least() && is_deep_enough && score >= raised && !score::is_decisive(score))
            .then_some(raised)
    }

    /// So far ahead that a shallow search will not bring it back.
    #[inline(always)]
    fn reverse_futility(node: &Node) -> Option<Score> {
        let is_threatened =
            (node.position.officers(node.position.side_to_move()) & node.position.threats()).any();
        let margin = tuned::reverse_futility_base() + tuned::reverse_futility_margin() * node.depth
            - tuned::reverse_futility_improving() * i32::from(node.improving)
            + node.evaluation.abs() * tuned::reverse_futility_lead() / 256
            + node.doubt * tuned::reverse_futility_doubt() / 16
            + tuned::reverse_futility_threatened() * i32::from(is_threatened);
        let is_far_ahead = node.depth <= tuned::reverse_futility_depth()
            && node.estimate() - margin.max(0) >= node.window.beta;
        is_far_ahead.then(|| node.estimate().midpoint(node.window.beta))
    }

    /// So far behind that only a capture could help.
    #[inline(always)]
    fn razoring(&mut self, node: &Node) -> Option<Score> {
        if node.depth > RAZORING_DEPTH
            || node.estimate() + tuned::razoring_margin() * node.depth > node.window.alpha
        {
            return None;
        }
        Some(self.quiesce::<false>(node.position, node.ply, node.window))
            .filter(|&score| score <= node.window.alpha)
    }

    /// Still ahead even if the opponent moves twice.
    #[inline(always)]
    fn null_move(&mut self, node: &Node) -> Option<Score> {
        let (position, lead) = (node.position, node.estimate() - node.window.beta);
        let officers = position.officers(position.side_to_move());
        let needed = (tuned::null_move_margin() - NULL_MOVE_MARGIN_PER_DEPTH * node.depth).max(0);
        let is_promising = node.expects_cut && node.depth >= NULL_MOVE_DEPTH && lead >= needed;
        if !is_promising || officers.is_empty() || !self.memory.may_pass(node.ply) {
            return None;
        }
        let reduction =
            (tuned::null_move_reduction() + node.depth * tuned::null_move_reduction_per_depth()) / PLY;
        let depth = node.depth - reduction - (lead / tuned::null_move_lead()).min(3);

        let mut child = *position;
        child.hand_over(self.cpu);
        self.table.prefetch(self.cpu, child.key());
        self.memory.note_move(node, None);
        self.arrive(node.ply + 1, &child);
        let score = -self.search::<false>(&child, node.reply(depth, node.window, false));
        let holds = score >= node.window.beta
            && (node.depth < VERIFICATION_DEPTH || self.holds_without_passing(node, depth));
        holds.then_some(if score::is_decisive(score) { node.window.beta } else { score })
    }

    #[inline(always)]
    fn holds_without_passing(&mut self, node: &Node, depth: i32) -> bool {
        let outer =
            std::mem::replace(&mut self.memory.first_ply_to_pass, node.ply + 1 + depth.max(0) as usize);
        let query =
            super::Query { ply: node.ply, depth, window: node.window, expects_cut: false, excluded: None };
        let score = self.search::<false>(node.position, query);
        self.memory.first_ply_to_pass = outer;
        score >= node.window.beta
    }

    /// A capture that beats beta by a margin at less depth would beat it at full depth too.
    #[inline(always)]
    fn probcut(&mut self, node: &mut Node) -> Option<Score> {
        let raised = Window::reaching(node.window.beta + tuned::probcut_margin());
        let is_known_to_fail = node.known.bound != Bound::None && node.known.score < raised.beta;
        if node.depth < PROBCUT_DEPTH || is_known_to_fail || score::is_decisive(raised.beta) {
            return None;
        }
        let needed = (raised.beta - node.evaluation) * 100 / tuned::exchange_worth();
        let mut picker = Picker::noisy(node, needed);
        while let Some(mv) = picker.next(self.cpu, node, self.memory) {
            let mut child = *node.position;
            self.make(node, mv, &mut child);
            let mut score = -self.quiesce::<false>(&child, node.ply + 1, -raised);
            if score >= raised.beta {
                score = -self.search::<false>(
                    &child,
                    node.reply(node.depth - PROBCUT_REDUCTION, raised, !node.expects_cut),
                );
            }
            if self.aborted {
                return Some(score::DRAW);
            }
            if score >= raised.beta {
                (node.best_move, node.best_score) = (Some(mv), score);
                node.depth -= PROBCUT_REDUCTION - 1;
                self.store(node, Bound::Lower);
                return Some(score);
            }
        }
        None
    }

    /// Whether a move is too late, too hopeless or too costly to search. It may call off the quiet moves but checks.
    #[inline(always)]
    pub(super) fn prunes_move<const PV: bool>(&self, node: &mut Node, mv: Move, picker: &mut Picker) -> bool {
        if !node.may_prune_moves() {
            return false;
        }
        let Node { position, depth, evaluation, .. } = *node;
        let is_forcing = position.in_check() || position.checks_directly(mv);
        if position.is_noisy(mv) {
            let hope = evaluation
                + material_gain(position, mv) * tuned::exchange_worth() / 100
                + tuned::capture_futility_base()
                + tuned::capture_futility_margin() * depth;
            return !is_forcing && node.prunes_as_futile(hope)
                || picker.is_at_losing_captures()
                    && !wins_at_least(position, mv, -tuned::noisy_exchange_margin() * depth);
        }
        let merit = self.memory.merit(node, mv);
        let reduction =
            tuned::reduction_base() + lateness(depth, node.tried) * tuned::reduction_slope() / PLY;
        let likely_depth = (depth - (reduction - merit * PLY / tuned::reduction_merit()) / PLY).max(0);

        // On the principal variation, the one defence may well be the last move to come.
        let is_late = !PV
            && node.tried as i32
                > (tuned::late_move_base() + depth * depth * tuned::late_move_growth())
                    >> (4 - i32::from(node.improving));
        let hope = evaluation + tuned::futility_base() + tuned::futility_margin() * likely_depth;
        if !is_forcing && (likely_depth <= tuned::futility_depth() && node.prunes_as_futile(hope) || is_late)
        {
            // The later moves have a worse history, and so no more hope, unless this one has jumped the queue.
            if is_late || !picker.is_killer(mv) {
                picker.skip_quiet_moves();
            }
            return true;
        }
        depth <= MERIT_PRUNING_DEPTH && merit < -tuned::merit_pruning_margin() * depth
            || !wins_at_least(position, mv, -tuned::quiet_exchange_margin() * likely_depth * likely_depth)
    }

    /// The singular extension asks whether the table's move is the only good one. Recaptures are extended unasked.
    #[inline(always)]
    pub(super) fn extension<const PV: bool>(&mut self, node: &Node, mv: Move) -> Verdict {
        let is_shallow = node.depth < tuned::singular_depth();
        if PV && is_shallow && node.known.best_move == Some(mv) && self.memory.is_recapture(node.ply, mv) {
            return Verdict::Extend(1);
        }
        if !node.may_be_singular(mv, self.root_depth) {
            return Verdict::Extend(0);
        }
        if is_shallow {
            // Too shallow to ask, but a move that cuts from well behind is likely to be the only good one.
            let is_behind =
                !node.position.in_check() && node.evaluation <= node.window.alpha - tuned::comeback_margin();
            return Verdict::Extend(i32::from(node.expects_cut && is_behind));
        }
        let threshold = node.known.score - node.depth * tuned::singular_margin() / 16;
        let others = self.search::<false>(node.position, node.without(mv, threshold));
        if !PV && others < threshold - tuned::triple_extension_margin() && !node.position.is_noisy(mv) {
            return Verdict::Extend(3);
        }
        node.verdict::<PV>(others, threshold, tuned::double_extension_margin())
    }
}
