//! What one thread has learnt about chess moves and evaluations, and what it knows of the path it is on.

use super::Node;
use super::parameters as tuned;
use crate::chess::{BLACK, Move, Piece, Position, Role, WHITE};
use crate::game::{Game, Side, Square, mix};
use crate::search::statistics::{Corrections, Merit, boxed};
use crate::search::{MAX_PLY, Score};

const PIECE_SQUARES: usize = Piece::COUNT * 64;
/// Stands in for the piece and square of a null move, and of the moves before the root.
const NO_MOVE: usize = PIECE_SQUARES;
/// How many plies back the moves lie that a quiet move is judged as a follow-up to.
const FOLLOWED: [usize; 2] = [1, 2];
/// Frames before the root, so that looking back needs no test.
const MARGIN: usize = 4;

#[derive(Clone, Copy)]
struct Frame {
    /// `None` in check.
    evaluation: Option<Score>,
    /// The piece and square of the move being searched, or `NO_MOVE`.
    played: usize,
    played_quiet: bool,
    /// The ply after the latest null move on the path.
    after_pass: Option<usize>,
    /// The quiet move that last refuted a position at this ply.
    killer: Option<Move>,
}

pub struct Memory {
    /// By side, by whether source and target are attacked, and by the two squares.
    quiet: Box<[[Merit; 64 * 64]; 2 * 4]>,
    /// By the piece and square of an earlier move, and then of this one.
    follow_up: Box<[[Merit; PIECE_SQUARES]; PIECE_SQUARES + 1]>,
    /// By piece and square, and by victim; a promotion without one counts as taking a pawn.
    noisy: Box<[[Merit; 6]; PIECE_SQUARES]>,
    /// By the pawns, by White's other pieces and by Black's.
    corrections: [Corrections; 3],
    frames: [Frame; MARGIN + MAX_PLY + 2],
    /// Raised while a null move is being verified.
    pub first_ply_to_pass: usize,
}

impl Default for Memory {
    fn default() -> Memory {
        let frame =
            Frame { evaluation: None, played: NO_MOVE, played_quiet: false, after_pass: None, killer: None };
        Memory {
            quiet: boxed([Merit::default(); 64 * 64]),
            follow_up: boxed([Merit::default(); PIECE_SQUARES]),
            noisy: boxed(Default::default()),
            corrections: Default::default(),
            frames: [frame; MARGIN + MAX_PLY + 2],
            first_ply_to_pass: 0,
        }
    }
}

/// The path.
impl Memory {
    #[inline(always)]
    fn frame_before(&self, ply: usize, back: usize) -> &Frame {
        &self.frames[MARGIN + ply - back]
    }

    /// Returns whether it is better than the mover's last.
    #[inline(always)]
    pub fn note_evaluation(&mut self, ply: usize, evaluation: Option<Score>) -> bool {
        self.frames[MARGIN + ply].evaluation = evaluation;
        self.frames[MARGIN + ply + 1].killer = None;
        evaluation > self.frame_before(ply, 2).evaluation.or(self.frame_before(ply, 4).evaluation)
    }

    /// `None` is the null move.
    #[inline(always)]
    pub fn note_move(&mut self, node: &Node, mv: Option<Move>) {
        let frame = &mut self.frames[MARGIN + node.ply];
        frame.played = mv.map_or(NO_MOVE, |mv| piece_square(node.position, mv));
        frame.played_quiet = mv.is_some_and(|mv| !node.position.is_noisy(mv));
        self.frames[MARGIN + node.ply + 1].after_pass =
            if mv.is_some() { frame.after_pass } else { Some(node.ply + 1) };
    }

    #[inline(always)]
    pub fn plies_since_pass(&self, ply: usize) -> usize {
        self.frame_before(ply, 0).after_pass.map_or(usize::MAX, |after| ply - after)
    }

    #[inline(always)]
    pub fn may_pass(&self, ply: usize) -> bool {
        ply >= self.first_ply_to_pass && self.plies_since_pass(ply) > 0
    }

    /// Where the move that led to `ply` ended.
    #[inline(always)]
    pub fn last_target(&self, ply: usize) -> Option<Square> {
        let played = self.frame_before(ply, 1).played;
        (played != NO_MOVE).then(|| Square::from_index(played))
    }

    #[inline(always)]
    pub fn killer(&self, ply: usize) -> Option<Move> {
        self.frame_before(ply, 0).killer
    }
}

/// Moves.
impl Memory {
    #[inline(always)]
    pub fn merit(&self, node: &Node, mv: Move) -> i32 {
        if node.position.is_noisy(mv) {
            self.noisy_merit(node.position, mv)
        } else {
            self.quiet_merit(node.position, node.ply, mv)
        }
    }

    #[inline(always)]
    pub fn noisy_merit(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[piece_square(position, mv)][victim_index(position, mv)].get()
    }

    #[inline(always)]
    pub fn quiet_merit(&self, position: &Position, ply: usize, mv: Move) -> i32 {
        let (situation, squares) = quiet_index(position, mv);
        let mut merit = self.quiet[situation][squares].get();
        for back in FOLLOWED {
            merit += self.follow_up[self.frame_before(ply, back).played][piece_square(position, mv)].get();
        }
        merit
    }

    /// Rewards the best move and blames those that failed before it. If none was good, the opponent's was.
    #[inline(always)]
    pub fn learn_moves(&mut self, node: &Node, failures: &[Move]) {
        let bonus =
            (tuned::merit_bonus() * node.depth - tuned::merit_bonus() / 2).min(tuned::merit_bonus_limit());
        let Some(best) = node.best_move else {
            if self.frame_before(node.ply, 1).played_quiet {
                self.update_follow_ups(node.ply - 1, self.frame_before(node.ply, 1).played, bonus / 2);
            }
            return;
        };
        let best_is_quiet = !node.position.is_noisy(best);
        if best_is_quiet {
            self.frames[MARGIN + node.ply].killer = Some(best);
        }
        self.update(node, best, bonus);
        for &mv in failures {
            if mv != best && (best_is_quiet || node.position.is_noisy(mv)) {
                self.update(node, mv, -bonus);
            }
        }
    }

    #[inline(always)]
    fn update(&mut self, node: &Node, mv: Move, bonus: i32) {
        let position = node.position;
        if position.is_noisy(mv) {
            self.noisy[piece_square(position, mv)][victim_index(position, mv)].update(bonus);
        } else {
            let (situation, squares) = quiet_index(position, mv);
            self.quiet[situation][squares].update(bonus);
            self.update_follow_ups(node.ply, piece_square(position, mv), bonus);
        }
    }

    #[inline(always)]
    fn update_follow_ups(&mut self, ply: usize, played: usize, bonus: i32) {
        for back in FOLLOWED {
            self.follow_up[self.frames[MARGIN + ply - back].played][played].update(bonus);
        }
    }
}

/// Evaluations.
impl Memory {
    #[inline(always)]
    pub fn correction(&self, position: &Position) -> Score {
        let mut sum = 0;
        for (corrections, hash) in self.corrections.iter().zip(structure_hashes(position)) {
            sum += corrections.get(hash, position.side_to_move());
        }
        sum * tuned::correction_weight() / 8192
    }

    /// An error that a capture explains says nothing about the evaluation.
    #[inline(always)]
    pub fn learn_evaluation(&mut self, node: &Node) {
        let position = node.position;
        let is_tactical = position.in_check() || node.best_move.is_some_and(|mv| position.is_noisy(mv));
        if !is_tactical && let Some(error) = node.evaluation_error() {
            for (corrections, hash) in self.corrections.iter_mut().zip(structure_hashes(position)) {
                corrections.update(hash, position.side_to_move(), error, node.depth);
            }
        }
    }
}

#[inline(always)]
fn piece_square(position: &Position, mv: Move) -> usize {
    position.mover(mv).index() * 64 + mv.to().index()
}

#[inline(always)]
fn victim_index(position: &Position, mv: Move) -> usize {
    position.piece_at(mv.to()).map_or(0, |victim| victim.role().index())
}

#[inline(always)]
fn quiet_index(position: &Position, mv: Move) -> (usize, usize) {
    let attacked = |square| usize::from(position.threats().contains(square));
    let situation = position.side_to_move().index() * 4 + attacked(mv.from()) * 2 + attacked(mv.to());
    (situation, mv.to().index() * 64 + mv.from().index())
}

#[inline(always)]
fn structure_hashes(position: &Position) -> [u64; 3] {
    let pawns = position.by_role(Role::Pawn);
    [
        mix(pawns.0, position.pieces(WHITE, Role::Pawn).0),
        officers_hash(position, WHITE),
        officers_hash(position, BLACK),
    ]
}

#[inline(always)]
fn officers_hash(position: &Position, side: Side) -> u64 {
    let officers = position.by_side(side) & !position.by_role(Role::Pawn);
    mix(officers.0, (officers & position.straight_sliders()).0)
}
