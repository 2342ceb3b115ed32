//! The chess search below the root.

mod advice;
mod alpha_beta;
mod corrections;
pub mod endgames;
mod evaluation;
pub mod features;
mod heuristics;
mod history;
mod make;
mod mate_hunt;
mod move_picker;
pub mod network;
pub mod parameters;
mod prover;
mod pruning;
mod queue;
mod quiescence;
pub mod rating;
mod see;
mod sharpness;
mod stack;
pub mod syzygy;
mod terminal;
#[cfg(test)]
mod tests;
mod views;

use super::node;
use crate::chess::{Move, Position};
use crate::game::{Game, History};
use crate::search::{self, Patience, Proof, Query, Ruling, Score, Searchable, Window};
use crate::simd::Cpu;

type Node<'a> = node::Node<'a, Position>;
type Worker<'a, C> = search::Worker<'a, Position, C>;

impl Searchable for Position {
    type Heuristics = heuristics::Heuristics;

    const PARAMETERS: &'static [crate::search::parameters::Parameter] = &parameters::ALL;

    fn prove_win(
        game: &History<Position>,
        moves: &[Move],
        wanted: Option<u32>,
        patience: &mut Patience,
    ) -> Proof<Move> {
        prover::prove(game, moves, wanted, patience)
    }

    fn is_routine_win(&self) -> bool {
        !self.by_side(!self.side_to_move()).has_several() && self.straight_sliders().any()
    }

    fn rule_on(&self, mv: Move) -> Option<Ruling> {
        endgames::rule_on(self, mv)
    }

    fn share(main: &heuristics::Heuristics, helper: &mut heuristics::Heuristics) {
        main.corrections.share_with(&mut helper.corrections);
    }

    fn prepare(worker: &mut Worker<impl Cpu>) {
        worker.heuristics.endgames = endgames::Trust::of(worker.game);
        worker.heuristics.root_advice = advice::RootAdvice::new(worker);
    }

    fn moves_to_plan_for(&self) -> u32 {
        parameters::planned_moves() as u32
    }

    fn aspiration_radius(&self) -> Score {
        parameters::aspiration_radius()
    }

    fn root_order(worker: &mut Worker<impl Cpu>) -> impl Fn(Move) -> i32 {
        |mv| move_picker::root_order(worker.game.current(), worker.heuristics, mv)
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
                let mut root = evaluation::open_in_time(worker, worker.game.current(), query, true);
                debug_assert!(root.position.is_legal(mv));
                evaluation::assess(worker, &mut root);
                if tried == 0 {
                    worker.heuristics.stack.reset_root_cutoff_count();
                }
                root.tried = tried + 1;
                let promise = move_picker::root_promise(root.position, worker.heuristics, mv);
                alpha_beta::search_move::<true>(worker, &root, mv, promise, 0)
            },
        )
    }

    fn finish_root(
        worker: &mut Worker<impl Cpu>,
        mut tried: impl Iterator<Item = Move>,
        depth: i32,
        window: Window,
        score: Score,
    ) {
        let query = Query::new(0, depth, window);
        let mut root = evaluation::open_in_time(worker, worker.game.current(), query, true);
        evaluation::assess(worker, &mut root);
        (root.best_score, root.best_move) = (score, tried.next().filter(|_| score > window.alpha));
        let mut failures = node::Failures::new();
        failures.extend(tried.take(failures.capacity()));
        worker.heuristics.learn_moves(&root, &failures);
        worker.heuristics.corrections.learn(&root);
        root.store(worker, root.bound());
    }
}
