//! The search of captures that settles a position before it is evaluated.

use super::move_picker::MovePicker;
use super::parameters as tuned;
use super::see::{material_gain, see_at_least};
use super::{Node, Query};
use crate::chess::{Move, Position};
use crate::search::{Bound, Score, Window, Worker, score};
use crate::simd::Cpu;

/// After this many captures only recaptures and checks are tried, which also tames boards full of queens.
const CAPTURES_TRIED: usize = 2;

impl<C: Cpu> Worker<'_, Position, C> {
    #[inline(always)]
    pub(super) fn quiesce<const PV: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        window: Window,
    ) -> Score {
        self.cpu.enter(
            #[inline(always)]
            || {
                self.quiesce_node::<PV>(
                    position,
                    Query { ply, depth: 0, window, expects_cut: false, excluded: None },
                )
            },
        )
    }

    #[inline(always)]
    fn quiesce_node<const PV: bool>(&mut self, position: &Position, query: Query<Move>) -> Score {
        if let Some(score) = self.final_score::<PV>(position, query.ply) {
            return score;
        }
        let mut node = self.open_in_time(position, query, PV);
        if !PV && let Some(score) = self.trusted_tt_cutoff(&node) {
            return score;
        }
        self.assess(&mut node);
        if !position.in_check() && self.stands_pat(&mut node) {
            node.blend_fail_high();
            return node.best_score;
        }

        let mut picker = if position.in_check() {
            MovePicker::new(&node, None)
        } else {
            MovePicker::noisy(&node, tuned::quiescence_least_gain())
        };
        while let Some(mv) = picker.next(self.cpu, &node, self.heuristics) {
            node.tried += 1;
            if node.may_prune_moves() && self.prunes_in_quiescence(&mut node, mv) {
                continue;
            }
            let mut child = *position;
            self.make(&node, mv, &mut child);
            let score = -self.quiesce::<PV>(&child, node.ply + 1, -node.window);
            if self.aborted {
                return score::DRAW;
            }
            if self.consider::<PV>(&mut node, mv, score) {
                break;
            }
        }

        if position.in_check() && node.tried == 0 {
            return Self::score_without_moves(&node);
        }
        node.blend_fail_high();
        self.store(&node, if node.window.is_empty() { Bound::Lower } else { Bound::Upper });
        node.best_score
    }

    /// Out of check the mover need not capture. Returns whether that alone beats beta.
    #[inline(always)]
    fn stands_pat(&mut self, node: &mut Node) -> bool {
        node.best_score = node.estimate();
        node.window.alpha = node.window.alpha.max(node.best_score);
        if node.window.is_empty() && node.tt.depth < 0 {
            self.store(node, Bound::Lower);
        }
        node.window.is_empty()
    }

    /// In check there is no standing pat, so every evasion that gives nothing away must have its turn.
    #[inline(always)]
    fn prunes_in_quiescence(&self, node: &mut Node, mv: Move) -> bool {
        let position = node.position;
        if position.in_check() {
            return !see_at_least(position, mv, 0);
        }
        if self.heuristics.stack.is_recapture(node.ply, mv) || position.checks_directly(mv) {
            return false;
        }
        let hope = node.evaluation + tuned::quiescence_futility_margin();
        node.tried > CAPTURES_TRIED
            || node.prunes_as_futile(hope + material_gain(position, mv) * tuned::see_worth() / 100)
            || hope <= node.window.alpha && !see_at_least(position, mv, 1) && node.prunes_as_futile(hope)
    }
}
