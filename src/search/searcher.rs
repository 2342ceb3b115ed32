use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, ScopedJoinHandle};
use std::{io, panic};

use super::tt::TranspositionTable;
use super::worker::{Job, ThreadState};
use super::{
    Budget, Limits, Line, Listener, Report, Score, Searchable, Signals, Tablebase, Worker, deepening, score,
    vote,
};
use crate::game::History;
use crate::host::Instant;
use crate::nnue::Network;
use crate::resources::{STACK_BYTES, ensure_memory, ensure_threads};
use crate::simd::{Level, with_cpu};

/// More than a thread's state takes in either game, with the widest network.
pub const THREAD_BYTES: usize = 4 << 20;

/// A search with all that it keeps between moves. Its threads all search the whole tree, and share a table (Lazy SMP).
pub struct Searcher<G: Searchable> {
    network: Arc<Network<G>>,
    tt: TranspositionTable,
    /// Never empty. The first belongs to the thread that calls [`Searcher::search`].
    threads: Vec<ThreadState<G>>,
    level: Level,
    tablebase: Option<Arc<dyn Tablebase<G>>>,
    /// While this is set, clearing a large table is cut short, so that a search on the clock can start.
    pub hurry: Arc<AtomicBool>,
}

impl<G: Searchable> Searcher<G> {
    pub fn new(network: Arc<Network<G>>, table_megabytes: usize) -> io::Result<Self> {
        let threads = vec![ThreadState::new(network.clone())];
        Ok(Searcher {
            network,
            tt: TranspositionTable::new(table_megabytes)?,
            threads,
            level: Level::best(),
            tablebase: None,
            hurry: Arc::default(),
        })
    }

    #[cfg(test)]
    pub fn on_level(self, level: Level) -> Self {
        Searcher { level, ..self }
    }

    pub fn network(&self) -> &Arc<Network<G>> {
        &self.network
    }

    /// Forgets everything too, since the table holds evaluations.
    pub fn set_network(&mut self, network: Arc<Network<G>>) {
        self.threads.fill_with(|| ThreadState::new(network.clone()));
        self.network = network;
        self.clear_table();
    }

    /// Clears the table too, whose scores may come from the old one.
    pub fn set_tablebase(&mut self, tablebase: Option<Arc<dyn Tablebase<G>>>) {
        self.tablebase = tablebase;
        self.clear_table();
    }

    /// Keeps the old size if the new one cannot be had.
    pub fn resize_table(&mut self, megabytes: usize) -> io::Result<()> {
        let old = self.tt.megabytes();
        if let Some(growth @ 1..) = megabytes.checked_sub(old) {
            ensure_memory(growth.saturating_mul(1 << 20), self.threads.len() - 1)?;
        }
        // The old table goes first, since there may be no room for both.
        self.tt = TranspositionTable::new(1)?;
        let resized = TranspositionTable::new(megabytes).map(|table| self.tt = table);
        if resized.is_err() {
            self.tt = TranspositionTable::new(old)?;
        }
        self.clear_table();
        resized
    }

    /// Keeps the old number if the new one cannot be had.
    pub fn set_threads(&mut self, count: usize) -> io::Result<()> {
        if count > self.threads.len() {
            ensure_threads(count - 1, (count - self.threads.len()) * THREAD_BYTES)?;
        }
        self.threads.resize_with(count.max(1), || ThreadState::new(self.network.clone()));
        Ok(())
    }

    /// Makes up for a clearing that was cut short by [`Searcher::hurry`].
    pub fn finish_clearing(&mut self) {
        self.tt.widen(self.threads.len(), &self.hurry);
    }

    fn clear_table(&mut self) {
        self.tt.clear(self.threads.len(), &self.hurry);
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.clear_table();
        self.threads.iter_mut().for_each(|state| state.heuristics = G::Heuristics::default());
    }

    /// What the network alone says of a position.
    pub fn evaluate(&mut self, position: &G) -> Score {
        let evaluator = &mut self.threads[0].evaluator;
        score::clamp_evaluation(with_cpu!(self.level, |cpu| evaluator.evaluate_afresh(cpu, position)))
    }

    /// Searches with nobody to stop it or to listen.
    pub fn search_quietly(&mut self, game: &History<G>, limits: &Limits<G::Move>) -> Report<G::Move> {
        self.search(game, limits, &Signals::default(), None)
    }

    /// Searches the current position of `game`. `listener` hears of all progress but the result.
    pub fn search(
        &mut self,
        game: &History<G>,
        limits: &Limits<G::Move>,
        signals: &Signals,
        listener: Listener<G::Move>,
    ) -> Report<G::Move> {
        let (started, is_heard, level) = (Instant::now(), listener.is_some(), self.level);
        self.tt.start_search();
        let budget = Budget::new(limits, game.current().moves_to_plan_for());
        let tablebase = self.tablebase.as_deref();
        let rule_on = |mv| Some((mv, tablebase?.rule_on(game, mv)?));
        let rulings: Option<Vec<_>> =
            tablebase.and_then(|_| game.current().legal_moves().into_iter().map(rule_on).collect());
        let rulings = rulings.unwrap_or_default();
        let job = &Job {
            tablebase,
            tablebase_hits: (rulings.len() as u64).into(),
            rulings,
            game,
            limits,
            signals,
            tt: &self.tt,
            budget,
            started,
            nodes: 0.into(),
            is_win_ruled_out: false.into(),
            finished: false.into(),
        };
        let (main, helpers) = self.threads.split_at_mut(1);

        let lines = thread::scope(|scope| {
            let mut running = Vec::new();
            for state in helpers {
                G::share(&main[0].heuristics, &mut state.heuristics);
                let helper = thread::Builder::new().stack_size(STACK_BYTES);
                match helper.spawn_scoped(scope, move || work(level, job, state, false, None)) {
                    Ok(helper) => running.push(helper),
                    Err(error) => {
                        log::warn!("searching with fewer threads: {error}");
                        break;
                    }
                }
            }
            let recall = Recall(&job.finished);
            let mut lines = work(level, job, &mut main[0], true, listener);
            drop(recall);
            if !running.is_empty() && vote::is_held(limits) {
                let best_line = |helper: ScopedJoinHandle<Vec<_>>| {
                    helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).swap_remove(0)
                };
                lines[0] = vote::elect(&lines[0], &Vec::from_iter(running.into_iter().map(best_line)));
            }
            lines
        });
        job.report(lines, is_heard)
    }
}

/// Calls the helpers back when it is dropped, so that a listener that panics does not leave them searching.
struct Recall<'a>(&'a AtomicBool);

impl Drop for Recall<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

fn work<G: Searchable>(
    level: Level,
    job: &Job<G>,
    state: &mut ThreadState<G>,
    is_main: bool,
    listener: Listener<G::Move>,
) -> Vec<Line<G::Move>> {
    with_cpu!(level, |cpu| {
        let mut worker = Worker::new(cpu, job, state, listener.map(|listener| listener as _));
        G::prepare(&mut worker);
        let lines = deepening::deepen(&mut worker, is_main);
        worker.publish_nodes();
        lines
    })
}
