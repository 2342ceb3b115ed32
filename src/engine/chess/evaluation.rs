use super::{Node, Query, mating};
use crate::chess::{Move, Position};
use crate::search::{Worker, score};
use crate::simd::Cpu;

/// The evaluation fades toward a draw with the fifty-move clock, and would reach it after this many plies.
const FADING_PLIES: i32 = 256;

impl<C: Cpu> Worker<'_, Position, C> {
    /// Opens a node with what is known of its position. Below a position that was new to the table, seven in eight are
    /// new too, so there the network runs first, while the table's memory is being fetched.
    #[inline(always)]
    pub(super) fn open_in_time<'p>(
        &mut self,
        position: &'p Position,
        query: Query<Move>,
        is_pv: bool,
    ) -> Node<'p> {
        self.heuristics.corrections.note_position(self.cpu, &self.heuristics.stack, query.ply, position);
        let is_likely_new = self.heuristics.stack.before(query.ply, 1).is_new && !position.in_check();
        let evaluation = is_likely_new.then(
            #[inline(always)]
            || self.evaluate(query.ply),
        );
        let mut node = self.open(position, query, is_pv);
        node.tt.evaluation = evaluation.unwrap_or(node.tt.evaluation);
        node
    }

    /// Gives the node its evaluation, and notes whether that is better than two plies ago.
    #[inline(always)]
    pub(super) fn assess(&mut self, node: &mut Node) {
        let position = node.position;
        if position.in_check() {
            node.evaluation = -score::INFINITE;
            self.heuristics.stack.note_evaluation(node.ply, None);
            return;
        }
        node.evaluation = score::clamp_evaluation(match mating::score(position) {
            Some(score) => score,
            None => {
                let freshness = FADING_PLIES - i32::from(position.drawing_clock());
                let correction = self.heuristics.corrections.of(node);
                node.correction_magnitude = correction.abs();
                self.raw_evaluation(node) * freshness / FADING_PLIES + correction
            }
        });
        node.improving = self.heuristics.stack.note_evaluation(node.ply, Some(node.evaluation));
    }
}
