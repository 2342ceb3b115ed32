//! Making a move in the search.

use super::{Node, Worker};
use crate::chess::{Move, Position};
use crate::simd::Cpu;

/// Prefetches the table's memory after a move that is likely to be searched.
#[inline(always)]
pub fn prefetch_after(worker: &Worker<impl Cpu>, node: &Node, mv: Option<Move>) {
    if let Some(mv) = mv {
        worker.tt.prefetch(worker.cpu, node.position.likely_key_after(mv));
    }
}

/// Plays a move on `child`, a copy of the node's position, and makes that the end of the path.
#[inline(always)]
pub fn make_move(worker: &mut Worker<impl Cpu>, node: &Node, mv: Move, child: &mut Position) {
    prefetch_after(worker, node, Some(mv));
    worker.heuristics.stack.note_move(node, Some(mv));
    child.play(worker.cpu, mv);
    worker.arrive(node.ply + 1, child);
}
