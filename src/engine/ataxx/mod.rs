//! The Ataxx search below the root.

mod alpha_beta;
pub mod features;
mod history;
mod move_picker;
pub mod network;
pub mod parameters;
pub mod policy;
mod prover;
mod pruning;

use super::node::{self, Query};
use crate::ataxx::{Move, Position};
use crate::search::{Patience, Proof, Score, Searchable, Window, Worker};
use crate::simd::Cpu;

type Node<'a> = node::Node<'a, Position>;

impl Searchable for Position {
    type Heuristics = history::Heuristics;

    const PARAMETERS: &'static [crate::search::parameters::Parameter] = &parameters::ALL;

    /// Each extend fills a square, and about every other move is one.
    fn moves_to_plan_for(&self) -> u32 {
        (parameters::planned_moves() + self.empty().len() as i32 * parameters::planned_per_square() / 16)
            as u32
    }

    fn aspiration_radius() -> Score {
        parameters::aspiration_radius()
    }

    fn root_order<C: Cpu>(worker: &mut Worker<'_, Self, C>, mv: Move) -> i32 {
        worker.cpu.enter(
            #[inline(always)]
            || policy::MoveRatings::new(worker, worker.game.current(), 0).rate(mv),
        )
    }

    fn root_breadth(depth: i32) -> usize {
        (parameters::root_breadth() + parameters::root_breadth_growth() * depth * depth / 16) as usize
    }

    /// Beginners count pieces, which the network has learnt to care little about.
    fn lure(&self, mv: Move) -> Score {
        const LURE_OF_A_PIECE: Score = 600;
        LURE_OF_A_PIECE * self.gain(mv) as Score
    }

    fn prove_win(&self, moves: &[Move], wanted: Option<u32>, patience: &mut Patience) -> Proof<Move> {
        prover::prove(self, moves, wanted, patience)
    }

    fn search_root_move<C: Cpu>(
        worker: &mut Worker<'_, Self, C>,
        mv: Move,
        tried: usize,
        depth: i32,
        window: Window,
    ) -> Score {
        worker.cpu.enter(
            #[inline(always)]
            || {
                let query = Query { ply: 0, depth, window, expects_cut: false, excluded: None };
                let mut root = worker.open(worker.game.current(), query, true);
                worker.assess(&mut root);
                root.tried = tried + 1;
                worker.search_move::<true>(&root, mv, 0, 0)
            },
        )
    }
}
