//! Hands out Ataxx moves best first: the table's, and then the others by their policy.
//!
//! Most nodes need two or three moves out of a hundred, so none is listed. Each is picked straight from the
//! ratings of the squares, and a jump's policy is that of its target plus that of its source.

use super::Node;
use super::network::{EXTENDING, LANDING, LEAVING, POLICY_UNIT};
use super::policy::{GAP_UNIT, MoveRatings};
use crate::ataxx::geometry::jumps;
use crate::ataxx::{Move, Position};
use crate::game::{Bitboard, Game, Square};
use crate::search::Worker;
use crate::simd::{Cpu, Ratings};

/// A tagged rating has a square in these bits, so that the highest also says where it is.
const TAG: i16 = 63;
/// Keeps the sum of two ratings clear of `NONE`.
const RATING_LIMIT: i16 = i16::MAX / 2 - TAG;
const NONE: i16 = i16::MIN;

pub struct MovePicker {
    tt_move: Option<Move>,
    is_tt_move_due: bool,
    candidates: Option<Candidates>,
    /// How far the last move's policy is below the best.
    pub policy_gap: i32,
}

impl MovePicker {
    /// All moves but the excluded one.
    #[inline(always)]
    pub fn new(node: &Node) -> MovePicker {
        let tt_move = node.excluded.or(node.tt.best_move);
        MovePicker { tt_move, is_tt_move_due: node.excluded.is_none(), candidates: None, policy_gap: 0 }
    }

    #[inline(always)]
    pub fn next<C: Cpu>(&mut self, worker: &mut Worker<Position, C>, node: &Node) -> Option<Move> {
        if std::mem::take(&mut self.is_tt_move_due)
            && let Some(mv) = self.tt_move
            && node.position.allows(mv)
        {
            return Some(mv);
        }
        let candidates = match &mut self.candidates {
            Some(candidates) => candidates,
            unmade => {
                let ratings = MoveRatings::new(worker, node.position, node.ply);
                unmade.insert(Candidates::new(worker.cpu, node.position, &ratings))
            }
        };
        loop {
            let (mv, policy) = candidates.pop_best(worker.cpu)?;
            if Some(mv) != self.tt_move {
                self.policy_gap = (candidates.best - policy) / (POLICY_UNIT / GAP_UNIT);
                return Some(mv);
            }
        }
    }
}

/// The moves that have not been handed out.
struct Candidates {
    /// Tagged with their own squares.
    extending: Ratings,
    leaving: Ratings,
    /// For each target, the best jump to it that is left, tagged with its source.
    jumping: Ratings,
    /// The targets that have an extend left, those that had a jump at first, and the mover's stones.
    extends: Bitboard,
    landings: Bitboard,
    stones: Bitboard,
    /// The tagged ratings of the next extend and the next jump.
    next_extend: i16,
    next_jump: i16,
    /// The move that was handed out last, which gives way only if another is asked for.
    last: Option<Move>,
    must_pass: bool,
    /// The policy of the first move.
    best: i32,
}

impl Candidates {
    #[inline(always)]
    fn new(cpu: impl Cpu, position: &Position, ratings: &MoveRatings) -> Candidates {
        let (stones, extends) = (position.stones(position.side_to_move()), position.extend_targets());
        let (mut extending, mut leaving, mut jumping) = (Ratings::ZERO, Ratings::ZERO, Ratings::ZERO);
        let rounded =
            |head: usize, square: usize| ratings.0[head].0[square].clamp(-RATING_LIMIT, RATING_LIMIT) & !TAG;
        for square in 0..64 {
            extending.0[square] = rounded(EXTENDING, square) | square as i16;
            leaving.0[square] = rounded(LEAVING, square) | square as i16;
        }
        let sources = cpu.highest_on_ring(&leaving, stones.0);
        for square in 0..64 {
            jumping.0[square] = rounded(LANDING, square).wrapping_add(sources.0[square]);
        }
        let landings = position.empty() & Bitboard(cpu.at_least(&sources, NONE + 1));
        let (next_extend, next_jump) =
            (cpu.highest(&extending, extends.0), cpu.highest(&jumping, landings.0));
        let (must_pass, best) = ((extends | landings).is_empty(), (next_extend.max(next_jump) & !TAG).into());
        Candidates {
            extending,
            leaving,
            jumping,
            extends,
            landings,
            stones,
            next_extend,
            next_jump,
            last: None,
            must_pass,
            best,
        }
    }

    /// The best move that is left, with its policy.
    #[inline(always)]
    fn pop_best(&mut self, cpu: impl Cpu) -> Option<(Move, i32)> {
        if let Some(last) = self.last.take() {
            self.remove(cpu, last);
        }
        let rating = self.next_extend.max(self.next_jump);
        if rating == NONE {
            return std::mem::take(&mut self.must_pass).then_some((Move::PASS, self.best));
        }
        let tag = Square::from_index((rating & TAG) as usize);
        // An extend is a jump to its own square, and ignores `target`, which spares a branch.
        let target = (self.landings & Bitboard(cpu.at_least(&self.jumping, self.next_jump))).first();
        self.last = Some(Move::jump(tag, if rating == self.next_extend { tag } else { target }));
        Some((self.last?, (rating & !TAG).into()))
    }

    #[inline(always)]
    fn remove(&mut self, cpu: impl Cpu, mv: Move) {
        let to = mv.to();
        if !mv.is_jump() {
            self.extends ^= to.set();
            self.next_extend = cpu.highest(&self.extending, self.extends.0);
            return;
        }
        let left = self.leaving.0[mv.from().index()];
        let sources = jumps(to) & self.stones & !Bitboard(cpu.at_least(&self.leaving, left));
        let successor =
            if sources.any() { self.next_jump - left + cpu.highest(&self.leaving, sources.0) } else { NONE };
        self.next_jump = successor.max(cpu.highest(&self.jumping, (self.landings ^ to.set()).0));
        self.jumping.0[to.index()] = successor;
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::game::conformance::for_random_games;
    use crate::random::random_stream;
    use crate::simd::with_best_cpu;

    #[test]
    fn every_legal_move_comes_once_and_in_the_order_of_its_policy() {
        for_random_games::<Position>(30, |game| {
            // From nothing but ties to the limits of the type.
            for (position, spread) in game.earlier().iter().zip([0, 200, 8000, i16::MAX].into_iter().cycle())
            {
                let mut random = random_stream(position.key(), 0);
                let ratings = MoveRatings(
                    [(); 3].map(|()| Ratings([(); 64].map(|()| random.random_range(-spread..=spread)))),
                );
                let picked: Vec<_> = with_best_cpu!(|cpu| {
                    let mut candidates = Candidates::new(cpu, position, &ratings);
                    std::iter::from_fn(|| candidates.pop_best(cpu)).collect()
                });
                let legal = position.legal_moves();
                assert_eq!(picked.len(), legal.len());
                assert!(legal.iter().all(|mv| picked.iter().any(|(picked, _)| picked == mv)));
                assert!(picked.is_sorted_by_key(|&(_, policy)| -policy));
                for &(mv, policy) in
                    picked.iter().filter(|&&(mv, _)| mv != Move::PASS && spread <= RATING_LIMIT)
                {
                    assert!((0..=2 * i32::from(TAG)).contains(&(ratings.rate(mv) - policy)), "{mv}");
                }
            }
        });
    }
}
