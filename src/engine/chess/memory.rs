//! What one thread has learnt about chess moves and evaluations, and what it knows of the path it is on.

use super::parameters as tuned;
use super::{Node, mating};
use crate::chess::{BLACK, Move, Piece, Position, Role, WHITE};
use crate::game::{Game, Side, mix};
use crate::search::statistics::{Corrections, Merit, boxed};
use crate::search::{MAX_PLY, Score};
use crate::simd::Cpu;

const PIECE_SQUARES: usize = Piece::COUNT * 64;
const QUIET_SLOTS: usize = 2 * 4 * 64 * 64;
/// Stands in for the piece and square of a null move, and of the moves before the root.
const NO_MOVE: usize = PIECE_SQUARES;
/// How many plies back the moves lie that a quiet move is judged as a follow-up to.
/// The oldest counts half.
const FOLLOWED: [(usize, i32); 3] = [(1, 1), (2, 1), (4, 2)];
const PAWN_STRUCTURES: usize = 256;
/// A quiet move that came this early, and that the table refutes, was ordered too well.
const EARLY_MOVES: usize = 3;
/// Frames before the root, so that looking back needs no test.
const MARGIN: usize = 5;
/// A larger change of the evaluation teaches no more about a move.
const GAIN_LIMIT: Score = 200;
/// No more failures than this add to the reward for the best move.
const MOST_UPSETS: usize = 8;
/// How many traits of a position each have their corrections.
const TRAITS: usize = 5;

#[derive(Clone, Copy)]
struct Frame {
    /// `None` in check.
    evaluation: Option<Score>,
    /// The position's hash for each table of corrections.
    traits: [u64; TRAITS],
    /// The piece and square of the move being searched, or `NO_MOVE`.
    played: usize,
    /// Its place among the merits of quiet moves, if it is one.
    played_quiet: Option<usize>,
    /// How many moves have come before it, itself included.
    tried: usize,
    /// Whether the table had no search result for the position.
    is_new: bool,
    /// The plies by which its search is reduced.
    reduction: i32,
    /// How many nodes at this ply have failed high below the same node two plies up.
    cuts: u32,
    /// The ply after the latest null move on the path.
    after_pass: Option<usize>,
    /// The quiet move that last refuted a position at this ply.
    killer: Option<Move>,
}

pub struct Memory {
    /// By side, by whether source and target are attacked, and by the two squares.
    quiet: Box<[Merit; QUIET_SLOTS]>,
    /// By the piece and square of an earlier move, and then of this one.
    follow_up: Box<[[Merit; PIECE_SQUARES]; PIECE_SQUARES + 1]>,
    /// The pawn history: by a hash of the pawns, and by piece and square.
    by_pawns: Box<[[Merit; PIECE_SQUARES]; PAWN_STRUCTURES]>,
    /// By piece and square, and by victim; a promotion without one counts as taking a pawn.
    noisy: Box<[[Merit; 6]; PIECE_SQUARES]>,
    /// By the pawns, by White's other pieces, by Black's, by the last two moves, and by the minor pieces and kings.
    corrections: [Corrections; TRAITS],
    frames: [Frame; MARGIN + MAX_PLY + 3],
    /// Raised while a null move is being verified.
    pub first_ply_to_pass: usize,
}

/// The tables that judge the quiet moves of one node.
pub struct QuietMerits<'a> {
    by_squares: &'a [Merit; QUIET_SLOTS],
    by_pawns: &'a [Merit; PIECE_SQUARES],
    follow_ups: [&'a [Merit; PIECE_SQUARES]; FOLLOWED.len()],
}

impl QuietMerits<'_> {
    #[inline(always)]
    pub fn of(&self, position: &Position, mv: Move) -> i32 {
        let played = piece_square(position, mv);
        let mut merit = self.by_squares[quiet_index(position, mv)].get() + self.by_pawns[played].get() / 2;
        for (follow_up, (_, divisor)) in self.follow_ups.into_iter().zip(FOLLOWED) {
            merit += follow_up[played].get() / divisor;
        }
        merit
    }
}

impl Default for Memory {
    fn default() -> Memory {
        let frame = Frame {
            evaluation: None,
            traits: [0; TRAITS],
            played: NO_MOVE,
            played_quiet: None,
            tried: 0,
            is_new: false,
            reduction: 0,
            cuts: 0,
            after_pass: None,
            killer: None,
        };
        Memory {
            quiet: boxed(Merit::default()),
            follow_up: boxed([Merit::default(); PIECE_SQUARES]),
            by_pawns: boxed([Merit::default(); PIECE_SQUARES]),
            noisy: boxed(Default::default()),
            corrections: Default::default(),
            frames: [frame; MARGIN + MAX_PLY + 3],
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
        self.frames[MARGIN + ply + 2].cuts = 0;
        evaluation > self.frame_before(ply, 2).evaluation.or(self.frame_before(ply, 4).evaluation)
    }

    /// `None` is the null move.
    #[inline(always)]
    pub fn note_move(&mut self, node: &Node, mv: Option<Move>) {
        let frame = &mut self.frames[MARGIN + node.ply];
        frame.played = mv.map_or(NO_MOVE, |mv| piece_square(node.position, mv));
        frame.played_quiet =
            mv.filter(|&mv| !node.position.is_noisy(mv)).map(|mv| quiet_index(node.position, mv));
        (frame.tried, frame.is_new, frame.reduction) = (node.tried, node.known.depth < 0, 0);
        self.frames[MARGIN + node.ply + 1].after_pass =
            if mv.is_some() { frame.after_pass } else { Some(node.ply + 1) };
    }

    #[inline(always)]
    pub fn follows_new_position(&self, ply: usize) -> bool {
        self.frame_before(ply, 1).is_new
    }

    #[inline(always)]
    pub fn note_reduction(&mut self, ply: usize, plies: i32) {
        self.frames[MARGIN + ply].reduction = plies;
    }

    /// The plies by which the move that led to `ply` was reduced. Only the first search there hears of them.
    #[inline(always)]
    pub fn take_reduction(&mut self, ply: usize) -> i32 {
        std::mem::take(&mut self.frames[MARGIN + ply - 1].reduction)
    }

    /// What the move that led to `ply` added to its player's evaluation, unless a check hides that.
    #[inline(always)]
    pub fn last_gain(&self, ply: usize) -> Option<Score> {
        Some(-self.frame_before(ply, 0).evaluation? - self.frame_before(ply, 1).evaluation?)
    }

    /// Below the root, [`Memory::note_evaluation`] does this.
    #[inline(always)]
    pub fn forget_root_refutations(&mut self) {
        self.frames[MARGIN + 1].cuts = 0;
    }

    /// How many moves at `ply` and beside it have been refuted.
    #[inline(always)]
    pub fn refutations(&self, ply: usize) -> u32 {
        self.frames[MARGIN + ply + 1].cuts
    }

    #[inline(always)]
    pub fn plies_since_pass(&self, ply: usize) -> usize {
        self.frame_before(ply, 0).after_pass.map_or(usize::MAX, |after| ply - after)
    }

    #[inline(always)]
    pub fn may_pass(&self, ply: usize) -> bool {
        ply >= self.first_ply_to_pass && self.plies_since_pass(ply) > 0
    }

    /// Whether a move at `ply` ends where the one that led there did.
    #[inline(always)]
    pub fn is_recapture(&self, ply: usize, mv: Move) -> bool {
        let played = self.frame_before(ply, 1).played;
        played != NO_MOVE && played % 64 == mv.to().index()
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
            self.quiet_merits(node.ply).of(node.position, mv)
        }
    }

    #[inline(always)]
    pub fn noisy_merit(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[piece_square(position, mv)][victim_index(position, mv)].get()
    }

    #[inline(always)]
    pub fn quiet_merits(&self, ply: usize) -> QuietMerits<'_> {
        let following = |index: usize| &self.follow_up[self.frame_before(ply, FOLLOWED[index].0).played];
        let by_pawns = &self.by_pawns[self.pawn_structure(ply)];
        QuietMerits {
            by_squares: &self.quiet,
            by_pawns,
            follow_ups: [following(0), following(1), following(2)],
        }
    }

    #[inline(always)]
    fn pawn_structure(&self, ply: usize) -> usize {
        (self.frame_before(ply, 0).traits[0] >> 56) as usize % PAWN_STRUCTURES
    }

    /// Rewards the best move and blames those that failed before it. If none was good, the opponent's was.
    #[inline(always)]
    pub fn learn_moves(&mut self, node: &Node, failures: &[Move]) {
        let bonus = bonus_at(node.depth);
        let Some(best) = node.best_move else {
            if node.excluded.is_none()
                && let Frame { played, played_quiet: Some(index), .. } = *self.frame_before(node.ply, 1)
            {
                let bonus = bonus * tuned::merit_unanswered() / 256;
                self.quiet[index].update(bonus);
                self.update_follow_ups(node.ply - 1, played, bonus);
            }
            return;
        };
        self.frames[MARGIN + node.ply].cuts += u32::from(node.window.is_empty());
        let best_is_quiet = !node.position.is_noisy(best);
        if best_is_quiet {
            self.frames[MARGIN + node.ply].killer = Some(best);
        }
        let upsets = failures.len().min(MOST_UPSETS) as i32;
        self.update(node, best, bonus + bonus * upsets * tuned::merit_upset() / 256);
        for &mv in failures {
            if mv != best && (best_is_quiet || node.position.is_noisy(mv)) {
                self.update(node, mv, -bonus * tuned::merit_blame() / 256);
            }
        }
    }

    /// Where the table knows a refutation, rewards that if it is quiet, and blames the move that it refutes.
    #[inline(always)]
    pub fn learn_from_table(&mut self, node: &Node) {
        if node.known.score < node.window.beta {
            return;
        }
        if let Frame { played, played_quiet: Some(_), tried: ..=EARLY_MOVES, .. } =
            *self.frame_before(node.ply, 1)
        {
            self.update_follow_ups(node.ply - 1, played, -bonus_at(node.depth + 1));
        }
        if let Some(mv) = node.known.best_move.filter(|&mv| !node.position.is_noisy(mv)) {
            self.update(node, mv, bonus_at(node.depth) * tuned::merit_recalled() / 256);
        }
    }

    /// Rewards the quiet move that led to `ply` by what it did to the evaluation.
    #[inline(always)]
    pub fn learn_from_gain(&mut self, ply: usize) {
        if let (Some(index), Some(gain)) = (self.frame_before(ply, 1).played_quiet, self.last_gain(ply)) {
            let surplus = (gain + tuned::tempo()).clamp(-GAIN_LIMIT, GAIN_LIMIT);
            self.quiet[index].update(surplus * tuned::merit_gain() / 16);
        }
    }

    #[inline(always)]
    fn update(&mut self, node: &Node, mv: Move, bonus: i32) {
        let position = node.position;
        if position.is_noisy(mv) {
            self.noisy[piece_square(position, mv)][victim_index(position, mv)].update(bonus);
        } else {
            self.quiet[quiet_index(position, mv)].update(bonus);
            self.by_pawns[self.pawn_structure(node.ply)][piece_square(position, mv)].update(bonus);
            self.update_follow_ups(node.ply, piece_square(position, mv), bonus);
        }
    }

    #[inline(always)]
    fn update_follow_ups(&mut self, ply: usize, played: usize, bonus: i32) {
        for (back, divisor) in FOLLOWED {
            self.follow_up[self.frames[MARGIN + ply - back].played][played].update(bonus / divisor);
        }
    }
}

/// Evaluations.
impl Memory {
    /// Finds the corrections for the position at `ply`, and asks early for their memory.
    #[inline(always)]
    pub fn note_position(&mut self, cpu: impl Cpu, ply: usize, position: &Position) {
        let played = |back| self.frame_before(ply, back).played as u64;
        let minors =
            position.by_role(Role::Knight) | position.by_role(Role::Bishop) | position.by_role(Role::King);
        let hashes = [
            mix(position.by_role(Role::Pawn).0, position.pieces(WHITE, Role::Pawn).0),
            officers_hash(position, WHITE),
            officers_hash(position, BLACK),
            mix(played(1), played(2)),
            mix(minors.0, (minors & position.by_side(WHITE)).0),
        ];
        for (table, hash) in hashes.into_iter().enumerate() {
            self.frames[MARGIN + ply].traits[table] = hash;
            self.corrections[table].prefetch(cpu, hash);
        }
    }

    #[inline(always)]
    pub fn correction(&self, node: &Node) -> Score {
        let usual = tuned::correction_weight();
        let weights = [
            usual + tuned::correction_pawns(),
            usual,
            usual,
            usual + tuned::correction_moves(),
            usual + tuned::correction_minors(),
        ];
        let (traits, mut sum) = (&self.frame_before(node.ply, 0).traits, 0);
        for table in 0..TRAITS {
            sum += self.corrections[table].get(traits[table], node.position.side_to_move()) * weights[table];
        }
        sum / 8192
    }

    /// An error that a capture explains says nothing about the evaluation.
    #[inline(always)]
    pub fn learn_evaluation(&mut self, node: &Node) {
        let position = node.position;
        let is_tactical = position.in_check() || node.best_move.is_some_and(|mv| position.is_noisy(mv));
        if !is_tactical
            && mating::score(position).is_none()
            && let Some(error) = node.evaluation_error()
        {
            for (hash, corrections) in
                self.frame_before(node.ply, 0).traits.into_iter().zip(&mut self.corrections)
            {
                corrections.update(hash, position.side_to_move(), error, node.depth);
            }
        }
    }
}

#[inline(always)]
fn bonus_at(depth: i32) -> i32 {
    // Without the growth, what deep searches find would drown in the results of the leaves.
    let limit = tuned::merit_bonus_limit() + tuned::merit_bonus_growth() * (depth - 3).clamp(0, 9);
    (tuned::merit_bonus() * depth - tuned::merit_bonus() / 2).min(limit)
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
fn quiet_index(position: &Position, mv: Move) -> usize {
    let attacked = |square| usize::from(position.threats().contains(square));
    let situation = position.side_to_move().index() * 4 + attacked(mv.from()) * 2 + attacked(mv.to());
    (situation * 64 + mv.from().index()) * 64 + mv.to().index()
}

#[inline(always)]
fn officers_hash(position: &Position, side: Side) -> u64 {
    let officers = position.by_side(side) & !position.by_role(Role::Pawn);
    mix(officers.0, (officers & position.straight_sliders()).0)
}
