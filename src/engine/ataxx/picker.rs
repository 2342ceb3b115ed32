//! Hands out Ataxx moves best first: the table's, then those that look good, and the others only if it must.

use super::Node;
use super::guide::Guide;
use super::memory::Memory;
use super::parameters as tuned;
use crate::ataxx::geometry::{jumps, spread};
use crate::ataxx::{Move, Position};
use crate::game::{Bitboard, Game, Square};
use crate::search::statistics::RankedMoves;
use crate::search::{Table, Worker};
use crate::simd::Cpu;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Known,
    GenerateLikely,
    Likely,
    Unlikely,
}

pub struct Picker {
    stage: Stage,
    queue: RankedMoves<Move>,
    known: Option<Move>,
    /// How much worse than the best one a move may look, and still be likely.
    tolerance: i32,
    best_promise: Option<i32>,
    /// How much less the last move promises than the first one in the queue did.
    pub shortfall: i32,
}

impl Picker {
    /// All moves but the excluded one.
    #[inline(always)]
    pub fn new(node: &Node, tolerance: i32) -> Picker {
        Picker {
            stage: if node.excluded.is_some() { Stage::GenerateLikely } else { Stage::Known },
            queue: RankedMoves::new(),
            known: node.excluded.or(node.known.best_move),
            tolerance,
            best_promise: None,
            shortfall: 0,
        }
    }

    /// The unlikely moves come only where none may be pruned.
    #[inline(always)]
    pub fn next<C: Cpu>(&mut self, worker: &mut Worker<Position, C>, node: &Node) -> Option<Move> {
        if self.stage == Stage::Known {
            self.stage = Stage::GenerateLikely;
            if let Some(mv) = self.known
                && node.position.allows(mv)
            {
                prefetch(worker.cpu, worker.table, node, mv);
                return Some(mv);
            }
        }
        loop {
            if let Some((mv, promise)) = self.queue.pop_best() {
                self.shortfall = *self.best_promise.get_or_insert(promise) - promise;
                if let Some(following) = self.queue.peek_best() {
                    prefetch(worker.cpu, worker.table, node, following);
                }
                if Some(mv) != self.known {
                    return Some(mv);
                }
                continue;
            }
            self.stage = match self.stage {
                Stage::GenerateLikely => Stage::Likely,
                Stage::Likely if !node.may_prune_moves() => Stage::Unlikely,
                _ => return None,
            };
            let (cpu, table) = (worker.cpu, worker.table);
            let guide = Guide {
                position: node.position,
                preferences: worker.accumulators.preferences(cpu, node.ply),
            };
            self.generate(
                &guide,
                worker.memory,
                node.ply,
                #[inline(always)]
                |mv| prefetch(cpu, table, node, mv),
            );
        }
    }

    /// A jump's looks are those of its target plus those of its source, so most need never be looked at.
    /// `foresee` hears early of the moves that are most likely to come first.
    #[inline(always)]
    fn generate<C: Cpu>(&mut self, guide: &Guide<C>, memory: &Memory, ply: usize, foresee: impl Fn(Move)) {
        let (position, mover) = (guide.position, guide.position.side_to_move());
        let targets = position.targets(mover);
        let extending = Ratings::of(
            position.extend_targets(),
            #[inline(always)]
            |to| guide.extending(to),
        );
        foresee(Move::extend(extending.best_square));
        let landing = Ratings::of(
            targets,
            #[inline(always)]
            |to| guide.landing(to),
        );
        let leaving = Ratings::of(
            position.stones(mover) & spread(spread(targets)),
            #[inline(always)]
            |from| guide.leaving(from),
        );

        let source = Ratings::of(
            jumps(landing.best_square) & leaving.squares,
            #[inline(always)]
            |from| leaving.at(from),
        );
        if landing.best + source.best > extending.best {
            foresee(Move::jump(source.best_square, landing.best_square));
        }
        let floor = extending.best.max(landing.best + source.best) - self.tolerance;
        let (extends, landings, sources) = (
            extending.at_least(floor),
            landing.at_least(floor - leaving.best),
            leaving.at_least(floor - landing.best),
        );

        let wants_likely = self.stage == Stage::Likely;
        for to in if wants_likely { extends } else { extending.squares ^ extends } {
            self.queue
                .push(Move::extend(to), promise(position, memory, ply, Move::extend(to), extending.at(to)));
        }
        for to in if wants_likely { landings } else { targets } {
            let likely = if landings.contains(to) { sources } else { Bitboard::EMPTY };
            for from in jumps(to) & if wants_likely { likely } else { leaving.squares ^ likely } {
                let mv = Move::jump(from, to);
                self.queue.push(mv, promise(position, memory, ply, mv, landing.at(to) + leaving.at(from)));
            }
        }
        if wants_likely && targets.is_empty() {
            self.queue.push(Move::PASS, 0);
        }
    }
}

/// How good some squares look for one part in a move.
struct Ratings {
    squares: Bitboard,
    ratings: [i16; 64],
    /// Very low if there is no square.
    best: i32,
    best_square: Square,
}

impl Ratings {
    #[inline(always)]
    fn of(squares: Bitboard, rate: impl Fn(Square) -> i32) -> Ratings {
        let (mut ratings, mut top) = ([0; 64], i32::MIN / 4);
        for square in squares {
            let rating = rate(square);
            ratings[square.index()] = rating as i16;
            top = top.max(rating * 64 + square.index() as i32);
        }
        Ratings { squares, ratings, best: top >> 6, best_square: Square::from_index(top as usize) }
    }

    #[inline(always)]
    fn at(&self, square: Square) -> i32 {
        self.ratings[square.index()].into()
    }

    #[inline(always)]
    fn at_least(&self, floor: i32) -> Bitboard {
        let mut good = 0;
        for square in self.squares {
            good |= u64::from(self.at(square) >= floor) << square.index();
        }
        Bitboard(good)
    }
}

/// Nodes here are so quick that the table's memory would be late if it were asked for only once a move is made.
#[inline(always)]
fn prefetch(cpu: impl Cpu, table: &Table, node: &Node, mv: Move) {
    if node.depth > 1 {
        table.prefetch(cpu, node.position.after(mv).key());
    }
}

/// The order of a move: its looks, and how it has done lately.
#[inline(always)]
fn promise(position: &Position, memory: &Memory, ply: usize, mv: Move, looks: i32) -> i32 {
    looks + ((memory.merit(position, ply, mv) * tuned::order_merit()) >> 10)
}

#[inline(always)]
pub fn root_promise<C: Cpu>(worker: &mut Worker<Position, C>, mv: Move) -> i32 {
    let position = worker.game.current();
    let guide = Guide { position, preferences: worker.accumulators.preferences(worker.cpu, 0) };
    promise(position, worker.memory, 0, mv, guide.rate(mv))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::game::conformance::for_random_games;
    use crate::nnue::{Accumulators, Network};
    use crate::simd::Portable;

    #[test]
    fn the_likely_and_the_unlikely_moves_are_all_legal_ones_and_none_good_is_put_off() {
        let (network, memory) = (Arc::new(Network::<Position>::built_in()), Memory::default());
        for_random_games::<Position>(30, |game| {
            let mut accumulators = Accumulators::new(network.clone(), 1);
            for (position, tolerance) in game.earlier().iter().zip([-50, 0, 300, 900].into_iter().cycle()) {
                accumulators.set(0, position);
                let preferences = accumulators.preferences(Portable, 0).filter(|_| position.key() % 4 != 0);
                let guide = Guide { position, preferences };
                let [likely, unlikely] = [Stage::Likely, Stage::Unlikely].map(|stage| {
                    let (queue, known, best_promise) = (RankedMoves::new(), None, None);
                    let mut picker = Picker { stage, queue, known, tolerance, best_promise, shortfall: 0 };
                    picker.generate(&guide, &memory, 0, |_| {});
                    std::iter::from_fn(|| picker.queue.pop_best()).collect::<Vec<_>>()
                });
                let legal = position.legal_moves();
                let best = legal.iter().map(|&mv| guide.rate(mv)).max().unwrap();
                assert!(likely.is_sorted_by_key(|&(_, promise)| -promise));
                assert!(unlikely.iter().all(|&(_, promise)| promise < best - tolerance));
                assert_eq!(likely.len() + unlikely.len(), legal.len());
                assert!(
                    legal.iter().all(|mv| likely.iter().chain(&unlikely).any(|(picked, _)| picked == mv))
                );
            }
        });
    }
}
