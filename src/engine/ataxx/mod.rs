//! The Ataxx search below the root.

mod alpha_beta;
mod counting;
mod draws;
pub mod features;
mod history;
mod move_picker;
pub mod network;
pub mod parameters;
pub mod policy;
mod prover;
mod pruning;
mod stage;
#[cfg(test)]
mod tests;

use super::node;
use crate::ataxx::{Move, Position};
use crate::game::History;
use crate::search::{self, Patience, Proof, Query, Score, Searchable, Solution, TranspositionTable, Window};
use crate::simd::Cpu;

type Node<'a> = node::Node<'a, Position>;
type Worker<'a, C> = search::Worker<'a, Position, C>;

impl Searchable for Position {
    type Heuristics = history::Heuristics;

    const PARAMETERS: &'static [crate::search::parameters::Parameter] = &parameters::ALL;

    /// More than are left, which saves time for the ending.
    fn moves_to_plan_for(&self) -> u32 {
        (parameters::planned_moves() + self.empty().len() as i32 * parameters::planned_per_square() / 16)
            as u32
    }

    fn aspiration_radius(&self) -> Score {
        // A radius of less than two would never grow.
        stage::score_of(stage::uncertainty(self), parameters::aspiration_radius()).max(2)
    }

    fn root_order(worker: &mut Worker<impl Cpu>) -> impl Fn(Move) -> i32 {
        let ratings = worker.cpu.enter(
            #[inline(always)]
            || policy::MoveRatings::new(worker, worker.game.current(), 0),
        );
        move |mv| ratings.rate(mv)
    }

    fn root_breadth(depth: i32) -> usize {
        (parameters::root_breadth() + parameters::root_breadth_growth() * depth * depth / 16) as usize
    }

    /// Beginners count pieces, which the network has learnt to care little about.
    fn lure(&self, mv: Move) -> Score {
        const LURE_OF_A_PIECE: Score = 600;
        LURE_OF_A_PIECE * self.gain(mv) as Score
    }

    fn prove_win(
        game: &History<Position>,
        moves: &[Move],
        wanted: Option<u32>,
        patience: &mut Patience,
    ) -> Proof<Move> {
        prover::prove(game.current(), moves, wanted, patience)
    }

    fn solve(
        &self,
        moves: &[Move],
        score: Score,
        nodes: u64,
        tt: &TranspositionTable,
        patience: impl FnMut(u64) -> bool,
    ) -> Option<Solution<Move>> {
        prover::solve(self, moves, score, nodes, tt, patience)
    }

    #[inline(always)]
    fn search<const PV: bool>(
        worker: &mut Worker<impl Cpu>,
        position: &Position,
        query: Query<Move>,
    ) -> Score {
        alpha_beta::search::<PV>(worker, position, query)
    }

    fn search_root_move(
        worker: &mut Worker<impl Cpu>,
        mv: Move,
        tried: usize,
        depth: i32,
        window: Window,
    ) -> Score {
        worker.cpu.enter(
            #[inline(always)]
            || {
                let query = Query::new(0, depth, window);
                let mut root = Node::open(worker, worker.game.current(), query, true);
                alpha_beta::assess(worker, &mut root);
                root.tried = tried + 1;
                alpha_beta::search_move::<true>(worker, &root, mv, 0, 0)
            },
        )
    }
}
