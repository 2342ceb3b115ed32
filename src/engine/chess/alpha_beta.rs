//! The chess node: principal-variation search, told as a list of steps.

use super::Node;
use super::move_picker::{MovePicker, escapes_attack};
use super::parameters as tuned;
use crate::chess::{Move, Position};
use crate::engine::node::{Extension, Failures, Query};
use crate::search::lmr::{self, PLY};
use crate::search::{Score, Worker, score};
use crate::simd::Cpu;

/// From this cutoff count on, the moves of a node are reduced more.
const MANY_CUTOFFS: u32 = 3;
/// From this depth on, the moves after one that has raised alpha are searched one ply less.
const SATISFIED_DEPTH: i32 = 3;

impl<C: Cpu> Worker<'_, Position, C> {
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, position: &Position, mut query: Query<Move>) -> Score {
        if query.depth <= 0 && !position.in_check() {
            return self.quiesce::<PV>(position, query.ply, query.window);
        }
        // A check at the horizon is extended.
        query.depth = query.depth.max(1);
        self.cpu.enter(
            #[inline(always)]
            || self.search_node::<PV>(position, query),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, position: &Position, mut query: Query<Move>) -> Score {
        if let Some(score) = self.final_score::<PV>(position, query.ply) {
            return score;
        }
        if query.window.alpha < score::DRAW && self.has_upcoming_repetition(position, query.ply) {
            query.window.alpha = score::DRAW;
        }
        query.window = query.window.reachable(query.ply, 1);
        if query.window.is_empty() {
            return query.window.alpha;
        }

        let mut node = self.open_in_time(position, query, PV);
        if !PV && let Some(score) = self.trusted_tt_cutoff(&node) {
            self.heuristics.histories.learn_from_tt_cutoff(&self.heuristics.stack, &node);
            return score;
        }
        if let Some(score) = self.tablebase_score(&mut node) {
            return score;
        }
        self.prefetch_after(&node, node.tt.best_move);
        self.assess(&mut node);
        if node.excluded.is_none() {
            self.store_evaluation(&node);
            self.review_last_move(&mut node);
        }
        if !PV && let Some(score) = self.prune_node(&mut node) {
            return score;
        }
        node.depth -= i32::from(Self::needs_iir::<PV>(&node));

        let mut picker = MovePicker::new(&node, self.heuristics.stack.before(node.ply, 0).killer);
        let mut failures = Failures::new();
        while let Some(mv) = picker.next(self.cpu, &node, self.heuristics) {
            node.tried += 1;
            if self.prunes_move::<PV>(&mut node, mv, &mut picker) {
                continue;
            }
            self.prefetch_after(&node, picker.following());
            let extension = match self.extension::<PV>(&node, mv) {
                Extension::Extend(plies) => plies,
                Extension::Cut(score) => return score,
            };
            let score = self.search_move::<PV>(&node, mv, extension);
            if self.aborted {
                return score::DRAW;
            }
            if self.consider::<PV>(&mut node, mv, score) {
                break;
            }
            let is_satisfied = PV && node.best_move == Some(mv) && !score::is_decisive(score);
            node.depth -= i32::from(is_satisfied && node.depth >= SATISFIED_DEPTH);
            let _ = failures.try_push(mv);
        }

        if node.tried == 0 {
            return Self::score_without_moves(&node);
        }
        self.heuristics.learn_moves(&node, &failures);
        node.blend_fail_high();
        if node.excluded.is_none() {
            self.heuristics.corrections.learn(&node);
            self.store(&node, node.bound());
        }
        node.best_score
    }

    /// Searches the first move in full. The others only have to show that they are no better,
    /// at less depth the later they come, and are searched again when they turn out to be.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(&mut self, node: &Node, mv: Move, extension: i32) -> Score {
        let mut child = *node.position;
        self.make(node, mv, &mut child);
        let mut depth = node.depth - 1 + extension;
        if !PV || node.tried > 1 {
            let scout = node.scout_window();
            let reduced = if node.tried > 1 && depth > 1 {
                (depth - self.late_move_reduction::<PV>(node, mv, &child) / PLY).clamp(1, depth)
            } else {
                depth
            };
            self.heuristics.stack.note_reduction(node.ply, depth - reduced);
            let mut score = -self
                .search::<false>(&child, node.reply(reduced, scout, reduced < depth || !node.expects_cut));
            self.heuristics.stack.note_reduction(node.ply, 0);
            if score > scout.alpha && reduced < depth {
                depth += Self::deeper_or_shallower(node, score - node.best_score);
                if depth > reduced {
                    score = -self.search::<false>(&child, node.reply(depth, scout, !node.expects_cut));
                }
            }
            if !PV || score <= scout.alpha {
                return score;
            }
        }
        -self.search::<true>(&child, node.reply(depth, node.window, false))
    }

    /// The plies to add when a reduced move is searched again, given its `lead` over the best so far.
    #[inline(always)]
    fn deeper_or_shallower(node: &Node, lead: Score) -> i32 {
        if node.ply == 0 {
            return 0;
        }
        i32::from(lead > tuned::deeper_margin() + 2 * node.depth)
            - i32::from(lead < tuned::shallower_margin())
    }

    /// Prefetches the table's memory after a move that is likely to be searched.
    #[inline(always)]
    pub(super) fn prefetch_after(&self, node: &Node, mv: Option<Move>) {
        if let Some(mv) = mv {
            self.tt.prefetch(self.cpu, node.position.likely_key_after(mv));
        }
    }

    /// Plays a move on `child`, a copy of the node's position, and makes that the end of the path.
    #[inline(always)]
    pub(super) fn make(&mut self, node: &Node, mv: Move, child: &mut Position) {
        self.prefetch_after(node, Some(mv));
        self.heuristics.stack.note_move(node, Some(mv));
        child.play(self.cpu, mv);
        self.arrive(node.ply + 1, child);
    }

    /// LMR, in fractions of a [`PLY`].
    #[inline(always)]
    fn late_move_reduction<const PV: bool>(&self, node: &Node, mv: Move, child: &Position) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let is_noisy = node.position.is_noisy(mv);
        let tt_move_is_noisy = node.tt.best_move.is_some_and(|mv| node.position.is_noisy(mv));
        tuned::reduction_base()
            + lmr::shape(node.depth, node.tried) * tuned::reduction_slope() / PLY
            + when(node.expects_cut, tuned::reduction_expected_cut())
            + when(!node.improving, tuned::reduction_not_improving())
            + when(tt_move_is_noisy & !is_noisy, tuned::reduction_tt_capture())
            + when(
                self.heuristics.stack.cutoff_count(node.ply) >= MANY_CUTOFFS,
                tuned::reduction_cutoff_count(),
            )
            - when(node.tt.depth >= node.depth, tuned::reduction_tt_deep())
            - node.correction_magnitude * tuned::reduction_correction() / 16
            - when(PV, tuned::reduction_pv())
            - when(node.ply == 0, tuned::reduction_root())
            - when(!is_noisy & escapes_attack(node.position, mv), tuned::reduction_escape())
            - when(node.tt.was_pv, tuned::reduction_was_pv())
            - when(is_noisy, tuned::reduction_noisy())
            - when(child.in_check(), tuned::reduction_check())
            - self.heuristics.history(node, mv) * PLY / tuned::reduction_history()
    }
}
