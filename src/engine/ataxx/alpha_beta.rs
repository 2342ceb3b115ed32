//! The Ataxx node: principal-variation search, told as a list of steps.
//!
//! Nearly every move captures, so no position is ever quiet: at the horizon the network has the last word.

use super::Node;
use super::move_picker::MovePicker;
use super::parameters as tuned;
use super::policy::SHORTFALL_UNIT;
use crate::ataxx::{Move, Position};
use crate::engine::node::{Extension, Failures, Query};
use crate::game::Game;
use crate::search::history::HistoryEntry;
use crate::search::lmr::{self, PLY};
use crate::search::{MAX_PLY, Score, Worker, score};
use crate::simd::Cpu;

/// How far the evaluation can be from alpha, and still change the reductions.
const DEFICIT_LIMIT: Score = 384;

impl<C: Cpu> Worker<'_, Position, C> {
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, position: &Position, query: Query<Move>) -> Score {
        if let Some(outcome) = position.outcome(&[]) {
            return score::of_outcome(outcome, position.side_to_move(), query.ply);
        }
        if query.depth <= 0 || query.ply >= MAX_PLY {
            return self.evaluate(query.ply);
        }
        self.cpu.enter(
            #[inline(always)]
            || self.search_node::<PV>(position, query),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, position: &Position, mut query: Query<Move>) -> Score {
        query.window = query.window.reachable(query.ply, 1);
        if self.aborted || query.window.is_empty() {
            return query.window.alpha;
        }

        let mut node = self.open_in_time::<PV>(position, query);
        if !PV && let Some(score) = node.tt_cutoff() {
            return score;
        }
        self.assess(&mut node);
        if !PV && let Some(score) = Self::reverse_futility(&node) {
            return score;
        }
        node.depth -= i32::from(Self::deserves_less_depth::<PV>(&node));

        let mut picker = MovePicker::new(&node);
        let mut failures = Failures::new();
        while let Some(mv) = picker.next(self, &node) {
            node.tried += 1;
            if Self::prunes_remaining_moves::<PV>(&mut node, picker.shortfall) {
                break;
            }
            let extension = match self.extension::<PV>(&node, mv) {
                Extension::Extend(plies) => plies,
                Extension::Cut(score) => return score,
            };
            let score = self.search_move::<PV>(&node, mv, extension, picker.shortfall);
            if self.aborted {
                return score::DRAW;
            }
            if self.consider::<PV>(&mut node, mv, score) {
                break;
            }
            let _ = failures.try_push(mv);
        }

        if node.tried == 0 {
            // The excluded move was the only one.
            return node.window.alpha;
        }
        self.heuristics.learn_moves(&node, &failures);
        if node.excluded.is_none() && Self::uses_tt::<PV>(query.depth) {
            self.store(&node, node.bound());
        }
        node.best_score
    }

    /// Nodes next to the horizon are too quick, and too seldom met twice, to wait for memory.
    #[inline(always)]
    fn uses_tt<const PV: bool>(depth: i32) -> bool {
        PV || depth >= tuned::tt_depth()
    }

    /// A shallow node is most likely new, so it lets the network work while the table's memory is on its way.
    #[inline(always)]
    fn open_in_time<'p, const PV: bool>(&mut self, position: &'p Position, query: Query<Move>) -> Node<'p> {
        if query.depth > tuned::evaluate_first_depth() {
            return self.open(position, query, PV);
        }
        let (mut node, uses_tt) = (Node::new(position, query), Self::uses_tt::<PV>(query.depth));
        if uses_tt {
            self.prefetch(&node);
        }
        let evaluation = self.evaluate(query.ply);
        if uses_tt {
            self.recall(&mut node, PV);
        }
        node.tt.evaluation = evaluation;
        node
    }

    /// Gives the node its evaluation, and notes whether that is better than two plies ago.
    #[inline(always)]
    pub(super) fn assess(&mut self, node: &mut Node) {
        node.evaluation = self.raw_evaluation(node);
        node.improving = self.heuristics.note_evaluation(node.ply, node.evaluation);
    }

    /// Searches the first move in full. The others only have to show that they are no better,
    /// at less depth the later they come, and are searched again when they turn out to be.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        node: &Node,
        mv: Move,
        extension: i32,
        shortfall: i32,
    ) -> Score {
        let child = self.make(node, mv);
        let depth = node.depth - 1 + extension;
        if depth > 0 && (!PV || node.tried > 1) {
            let scout = node.scout_window();
            let reduced = if node.tried > 1 {
                (depth - self.late_move_reduction::<PV>(node, mv, shortfall) / PLY).clamp(1, depth)
            } else {
                depth
            };
            let mut score = -self
                .search::<false>(&child, node.reply(reduced, scout, reduced < depth || !node.expects_cut));
            if score > scout.alpha && reduced < depth {
                score = -self.search::<false>(&child, node.reply(depth, scout, !node.expects_cut));
            }
            if !PV || score <= scout.alpha {
                return score;
            }
        }
        -self.search::<PV>(&child, node.reply(depth, node.window, false))
    }

    /// Plays a move, and makes the new position the end of the path.
    #[inline(always)]
    fn make(&mut self, node: &Node, mv: Move) -> Position {
        let child = node.position.after(mv);
        self.heuristics.note_move(node.ply, mv);
        self.arrive(node.ply + 1, &child);
        child
    }

    #[inline(always)]
    fn late_move_reduction<const PV: bool>(&self, node: &Node, mv: Move, shortfall: i32) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let deficit = (node.window.alpha - node.evaluation).clamp(-DEFICIT_LIMIT, DEFICIT_LIMIT);
        tuned::reduction_base()
            + lmr::shape(node.depth, node.tried) * tuned::reduction_slope() / PLY
            + shortfall * tuned::reduction_shortfall() / SHORTFALL_UNIT
            + deficit * tuned::reduction_deficit() / 256
            + when(mv.is_jump(), tuned::reduction_jump())
            + when(node.expects_cut, tuned::reduction_expected_cut())
            - when(PV, tuned::reduction_pv())
            - self.heuristics.history(node.position, node.ply, mv) * tuned::reduction_history()
                / HistoryEntry::LIMIT
    }
}
