//! Searches a stream of positions on many threads, and hands back the findings in order.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result};

use super::finding::{Effort, Finding, Question};
use crate::nnue::Network;
use crate::progress::Progress;
use crate::search::{Searchable, Searcher};
use crate::system::resources::STACK_BYTES;

/// How many subjects for each thread are read ahead: enough that a slow one leaves no thread idle.
const SUBJECTS_AHEAD: usize = 8;

type Job<G> = (Question<G>, SyncSender<Finding<G>>);

pub struct Pool<'a, G: Searchable> {
    pub network: Arc<Network<G>>,
    pub threads: usize,
    pub effort: Effort,
    pub progress: &'a Progress,
}

impl<G: Searchable> Pool<'_, G> {
    /// Calls `conclude` with each subject, such as a game, and the findings for its questions.
    /// Threads take single questions, so that one long game keeps them all busy.
    pub fn search<S>(
        &self,
        subjects: impl Iterator<Item = (S, Vec<Question<G>>)>,
        mut conclude: impl FnMut(S, Vec<Finding<G>>) -> Result<()>,
    ) -> Result<()> {
        let (queue, jobs) = mpsc::channel::<Job<G>>();
        let jobs = Arc::new(Mutex::new(jobs));
        thread::scope(|scope| {
            for _ in 0..self.threads {
                let searcher = Searcher::new(self.network.clone(), self.effort.table_megabytes());
                let (searcher, jobs) = (searcher.context("cannot get memory for the search")?, jobs.clone());
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || self.work(searcher, &jobs))
                    .context("cannot start a thread")?;
            }
            // The threads alone hold the queue now, so no answer is awaited after they have gone.
            drop(jobs);
            let ask = move |question| {
                let (reply, answer) = mpsc::sync_channel(1);
                let _ = queue.send((question, reply));
                answer
            };
            let mut asked = subjects.fuse().map(move |(subject, questions)| {
                (subject, questions.into_iter().map(&ask).collect::<Vec<_>>())
            });
            let mut waiting: VecDeque<_> = asked.by_ref().take(SUBJECTS_AHEAD * self.threads).collect();
            while let Some((subject, answers)) = waiting.pop_front() {
                let findings = answers.iter().map(Receiver::recv).collect::<Result<_, _>>();
                conclude(subject, findings.context("a thread failed")?)?;
                waiting.extend(asked.next());
            }
            Ok(())
        })
    }

    /// Ends when there are no more jobs, or nobody waits for them.
    fn work(&self, mut searcher: Searcher<G>, jobs: &Mutex<Receiver<Job<G>>>) {
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv();
        while let Ok((question, reply)) = next() {
            let finding = question.answer(&mut searcher, self.effort);
            self.progress.advance(1);
            if reply.send(finding).is_err() {
                return;
            }
        }
    }
}
