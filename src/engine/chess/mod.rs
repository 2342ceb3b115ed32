//! The chess search below the root.

mod alpha_beta;
mod corrections;
mod endings;
mod evaluation;
pub mod features;
mod heuristics;
mod history;
mod mating;
mod move_picker;
pub mod network;
pub mod parameters;
pub mod polyglot;
mod prover;
mod pruning;
mod queue;
mod quiescence;
mod see;
mod solved_mates;
mod stack;
mod syzygy;

use std::path::Path;

use super::node::{self, Query};
use crate::chess::{Move, Position};
use crate::game::Game;
use crate::search::{Patience, Proof, Score, Searchable, Tablebase, Window, Worker};
use crate::simd::Cpu;

type Node<'a> = node::Node<'a, Position>;

impl Searchable for Position {
    type Heuristics = heuristics::Heuristics;

    const PARAMETERS: &'static [crate::search::parameters::Parameter] = &parameters::ALL;

    fn open_tablebase(folders: &Path) -> Option<Box<dyn Tablebase<Position>>> {
        Some(Box::new(syzygy::Syzygy::open(folders)))
    }

    fn prove_win(&self, moves: &[Move], wanted: Option<u32>, patience: &mut Patience) -> Proof<Move> {
        prover::prove(self, moves, wanted, patience)
    }

    fn moves_to_plan_for(&self) -> u32 {
        parameters::planned_moves() as u32
    }

    fn aspiration_radius() -> Score {
        parameters::aspiration_radius()
    }

    fn root_order<C: Cpu>(worker: &mut Worker<'_, Self, C>, mv: Move) -> i32 {
        move_picker::root_order(worker.game.current(), worker.heuristics, mv)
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
                let mut root = worker.open_in_time(worker.game.current(), query, true);
                debug_assert!(root.position.is_legal(mv));
                worker.assess(&mut root);
                if tried == 0 {
                    worker.heuristics.stack.reset_root_cutoff_count();
                }
                root.tried = tried + 1;
                worker.search_move::<true>(&root, mv, 0)
            },
        )
    }

    fn finish_root<C: Cpu>(
        worker: &mut Worker<'_, Self, C>,
        mut tried: impl Iterator<Item = Move>,
        depth: i32,
        window: Window,
        score: Score,
    ) {
        let query = Query { ply: 0, depth, window, expects_cut: false, excluded: None };
        let mut root = worker.open_in_time(worker.game.current(), query, true);
        worker.assess(&mut root);
        (root.best_score, root.best_move) = (score, tried.next().filter(|_| score > window.alpha));
        let mut failures = node::Failures::new();
        failures.extend(tried.take(failures.capacity()));
        worker.heuristics.learn_moves(&root, &failures);
        worker.heuristics.corrections.learn(&root);
        worker.store(&root, root.bound());
    }
}
