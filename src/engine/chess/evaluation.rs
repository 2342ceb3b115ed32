use super::{Node, mating};
use crate::chess::Position;
use crate::search::{Worker, score};
use crate::simd::Cpu;

/// The evaluation fades toward a draw with the fifty-move clock, and would reach it after this many plies.
const FADING_PLIES: i32 = 256;

impl<C: Cpu> Worker<'_, Position, C> {
    /// Gives the node its evaluation, and notes whether that is better than two plies ago.
    #[inline(always)]
    pub(super) fn assess(&mut self, node: &mut Node) {
        let position = node.position;
        if position.in_check() {
            node.evaluation = -score::INFINITE;
            self.memory.note_evaluation(node.ply, None);
            return;
        }
        node.evaluation = score::clamp_evaluation(match mating::score(position) {
            Some(score) => score,
            None => {
                let freshness = FADING_PLIES - i32::from(position.drawing_clock());
                self.raw_evaluation(node) * freshness / FADING_PLIES + self.memory.correction(node)
            }
        });
        node.improving = self.memory.note_evaluation(node.ply, Some(node.evaluation));
    }
}
