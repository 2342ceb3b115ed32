//! The search stack: what one thread knows of the path that it is on.

use super::Node;
use crate::chess::{Move, Piece, Position};
use crate::game::Game;
use crate::search::{MAX_PLY, Score};

/// Stands in for the piece and square of a null move, and of the moves before the root.
pub const NO_MOVE: usize = Piece::COUNT * 64;
/// Entries before the root, so that looking back needs no test.
const MARGIN: usize = 5;

#[derive(Clone, Copy)]
pub struct StackEntry {
    /// `None` in check.
    pub evaluation: Option<Score>,
    /// The piece and square of the move being searched, or `NO_MOVE`.
    pub played: usize,
    /// Its place in the main history, if it is quiet.
    pub played_quiet: Option<usize>,
    /// How many moves have come before it, itself included.
    pub tried: usize,
    /// Whether the table had no entry for the position.
    pub is_new: bool,
    /// The plies by which its search is reduced.
    reduction: i32,
    /// How many nodes at this ply have failed high below the same node two plies up.
    cutoff_count: u32,
    /// The ply after the latest null move on the path.
    after_null_move: Option<usize>,
    /// The quiet move that last refuted a position at this ply.
    pub killer: Option<Move>,
}

pub struct Stack {
    entries: [StackEntry; MARGIN + MAX_PLY + 3],
    /// Raised while a null move is being verified.
    pub first_null_move_ply: usize,
}

impl Default for Stack {
    fn default() -> Stack {
        let entry = StackEntry {
            evaluation: None,
            played: NO_MOVE,
            played_quiet: None,
            tried: 0,
            is_new: false,
            reduction: 0,
            cutoff_count: 0,
            after_null_move: None,
            killer: None,
        };
        Stack { entries: [entry; MARGIN + MAX_PLY + 3], first_null_move_ply: 0 }
    }
}

impl Stack {
    /// The entry so many plies `back` from `ply`.
    #[inline(always)]
    pub fn before(&self, ply: usize, back: usize) -> &StackEntry {
        &self.entries[MARGIN + ply - back]
    }

    /// Returns whether it is better than the mover's last.
    #[inline(always)]
    pub fn note_evaluation(&mut self, ply: usize, evaluation: Option<Score>) -> bool {
        self.entries[MARGIN + ply].evaluation = evaluation;
        self.entries[MARGIN + ply + 1].killer = None;
        self.entries[MARGIN + ply + 2].cutoff_count = 0;
        evaluation > self.before(ply, 2).evaluation.or(self.before(ply, 4).evaluation)
    }

    /// `None` is the null move.
    #[inline(always)]
    pub fn note_move(&mut self, node: &Node, mv: Option<Move>) {
        let entry = &mut self.entries[MARGIN + node.ply];
        entry.played = mv.map_or(NO_MOVE, |mv| piece_square(node.position, mv));
        entry.played_quiet =
            mv.filter(|&mv| !node.position.is_noisy(mv)).map(|mv| main_index(node.position, mv));
        (entry.tried, entry.is_new, entry.reduction) = (node.tried, node.is_new(), 0);
        self.entries[MARGIN + node.ply + 1].after_null_move =
            if mv.is_some() { entry.after_null_move } else { Some(node.ply + 1) };
    }

    /// Counts a cutoff, and makes a quiet best move the killer.
    #[inline(always)]
    pub fn note_best_move(&mut self, node: &Node) {
        if let Some(best) = node.best_move {
            let entry = &mut self.entries[MARGIN + node.ply];
            entry.cutoff_count += u32::from(node.window.is_empty());
            if !node.position.is_noisy(best) {
                entry.killer = Some(best);
            }
        }
    }

    #[inline(always)]
    pub fn note_reduction(&mut self, ply: usize, plies: i32) {
        self.entries[MARGIN + ply].reduction = plies;
    }

    /// The plies by which the move that led to `ply` was reduced. Only the first search there hears of them.
    #[inline(always)]
    pub fn take_reduction(&mut self, ply: usize) -> i32 {
        std::mem::take(&mut self.entries[MARGIN + ply - 1].reduction)
    }

    /// What the move that led to `ply` added to its player's evaluation, unless a check hides that.
    #[inline(always)]
    pub fn last_gain(&self, ply: usize) -> Option<Score> {
        Some(-self.before(ply, 0).evaluation? - self.before(ply, 1).evaluation?)
    }

    /// Below the root, [`Stack::note_evaluation`] does this.
    #[inline(always)]
    pub fn reset_root_cutoff_count(&mut self) {
        self.entries[MARGIN + 1].cutoff_count = 0;
    }

    /// How many moves at `ply` and beside it have been refuted.
    #[inline(always)]
    pub fn cutoff_count(&self, ply: usize) -> u32 {
        self.entries[MARGIN + ply + 1].cutoff_count
    }

    #[inline(always)]
    pub fn plies_since_null_move(&self, ply: usize) -> usize {
        self.before(ply, 0).after_null_move.map_or(usize::MAX, |after| ply - after)
    }

    #[inline(always)]
    pub fn allows_null_move(&self, ply: usize) -> bool {
        ply >= self.first_null_move_ply && self.plies_since_null_move(ply) > 0
    }

    /// Whether a move at `ply` ends where the one that led there did.
    #[inline(always)]
    pub fn is_recapture(&self, ply: usize, mv: Move) -> bool {
        let played = self.before(ply, 1).played;
        played != NO_MOVE && played % 64 == mv.to().index()
    }
}

#[inline(always)]
pub fn piece_square(position: &Position, mv: Move) -> usize {
    position.mover(mv).index() * 64 + mv.to().index()
}

#[inline(always)]
pub fn main_index(position: &Position, mv: Move) -> usize {
    let attacked = |square| usize::from(position.threats().contains(square));
    let situation = position.side_to_move().index() * 4 + attacked(mv.from()) * 2 + attacked(mv.to());
    (situation * 64 + mv.from().index()) * 64 + mv.to().index()
}
