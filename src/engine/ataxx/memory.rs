//! What one thread has learnt about Ataxx moves, and what it knows of the path it is on.

use super::Node;
use super::parameters as tuned;
use crate::ataxx::{Move, Position};
use crate::game::Game;
use crate::search::statistics::{Merit, boxed};
use crate::search::{MAX_PLY, Score, score};

/// A target square, and whether it was reached by a jump.
const LANDINGS: usize = 2 * 64;
/// Frames before the root, so that looking back needs no test.
const MARGIN: usize = 2;

#[derive(Clone, Copy)]
struct Frame {
    evaluation: Score,
    played: Move,
}

pub struct Memory {
    /// By side and landing.
    moves: [[Merit; LANDINGS]; 2],
    /// By side and the landing of the opponent's last move, and then by the landing of this one.
    replies: Box<[[Merit; LANDINGS]; 2 * LANDINGS]>,
    frames: [Frame; MARGIN + MAX_PLY + 1],
}

impl Default for Memory {
    fn default() -> Memory {
        Memory {
            moves: [[Merit::default(); LANDINGS]; 2],
            replies: boxed([Merit::default(); LANDINGS]),
            frames: [Frame { evaluation: -score::INFINITE, played: Move::PASS }; MARGIN + MAX_PLY + 1],
        }
    }
}

impl Memory {
    /// Returns whether it is better than the mover's last.
    #[inline(always)]
    pub fn note_evaluation(&mut self, ply: usize, evaluation: Score) -> bool {
        self.frames[MARGIN + ply].evaluation = evaluation;
        evaluation > self.frames[MARGIN + ply - 2].evaluation
    }

    #[inline(always)]
    pub fn note_move(&mut self, ply: usize, mv: Move) {
        self.frames[MARGIN + ply].played = mv;
    }

    #[inline(always)]
    fn situation(&self, position: &Position, ply: usize) -> usize {
        position.side_to_move().index() * LANDINGS + landing(self.frames[MARGIN + ply - 1].played)
    }

    /// The merits of the extends to each square and then of the jumps: overall, and as replies to the last move.
    #[inline(always)]
    pub fn merits(&self, position: &Position, ply: usize) -> [&[Merit; LANDINGS]; 2] {
        [&self.moves[position.side_to_move().index()], &self.replies[self.situation(position, ply)]]
    }

    #[inline(always)]
    pub fn merit(&self, position: &Position, ply: usize, mv: Move) -> i32 {
        let [overall, as_reply] = self.merits(position, ply);
        overall[landing(mv)].get() + as_reply[landing(mv)].get()
    }

    /// Rewards the best move and blames those that failed before it.
    #[inline(always)]
    pub fn learn_moves(&mut self, node: &Node, failures: &[Move]) {
        let Some(best) = node.best_move else { return };
        let bonus = (tuned::merit_bonus() * node.depth).min(tuned::merit_bonus_limit());
        let (side, situation) =
            (node.position.side_to_move().index(), self.situation(node.position, node.ply));
        for &mv in failures.iter().filter(|&&mv| mv != best).chain([&best]) {
            let bonus = if mv == best { bonus } else { -bonus };
            self.moves[side][landing(mv)].update(bonus);
            self.replies[situation][landing(mv)].update(bonus);
        }
    }
}

#[inline(always)]
fn landing(mv: Move) -> usize {
    usize::from(mv.is_jump()) * 64 + mv.to().index()
}
