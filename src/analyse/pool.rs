//! Searches a stream of positions on many threads, and hands back the findings in order.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::{io, thread};

use anyhow::{Context, Result};

use crate::engine::chess::syzygy::Files;
use crate::library::{Control, Engine, Network, SearchError};
use crate::resources::STACK_BYTES;
use crate::review::{Effort, Finding, Question, Task};
use crate::system::progress::Progress;

/// How many subjects for each thread are read ahead: enough that a slow one leaves no thread idle.
const SUBJECTS_AHEAD: usize = 8;

type Ask<'a> = dyn Fn(Vec<Question>) -> Result<Vec<Finding>> + 'a;
type Job = (Question, SyncSender<Result<Finding, SearchError>>);

pub struct Pool<'a> {
    pub network: Network,
    pub tablebases: Option<Arc<Files>>,
    pub threads: usize,
    pub effort: Effort,
    pub progress: &'a Progress,
}

impl Pool<'_> {
    /// Calls `conclude` with each subject, such as a game, the findings for its questions, and a way to ask more.
    /// Threads take single questions, so that one long game keeps them all busy.
    pub fn search<S>(
        &self,
        subjects: impl Iterator<Item = (S, Vec<Question>)>,
        mut conclude: impl FnMut(S, Vec<Finding>, &Ask<'_>) -> Result<()>,
    ) -> Result<()> {
        let (queue, jobs) = mpsc::channel::<Job>();
        let jobs = Arc::new(Mutex::new(jobs));
        thread::scope(|scope| {
            for _ in 0..self.threads {
                let (engine, jobs) =
                    (self.engine().context("cannot get memory for the search")?, jobs.clone());
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || self.work(engine, &jobs))
                    .context("cannot start a thread")?;
            }
            // The threads alone hold the queue now, so no answer is awaited after they have gone.
            drop(jobs);
            let pose = move |questions: Vec<Question>| {
                let send = |question| {
                    let (reply, answer) = mpsc::sync_channel(1);
                    let _ = queue.send((question, reply));
                    answer
                };
                Vec::from_iter(questions.into_iter().map(send))
            };
            let hear = |answers: Vec<Receiver<Result<_, SearchError>>>| {
                answers
                    .iter()
                    .map(|answer| Ok(answer.recv().context("a thread failed")??))
                    .collect::<Result<_>>()
            };
            let mut asked = subjects.fuse().map(|(subject, questions)| (subject, pose(questions)));
            let mut waiting: VecDeque<_> = asked.by_ref().take(SUBJECTS_AHEAD * self.threads).collect();
            while let Some((subject, answers)) = waiting.pop_front() {
                conclude(subject, hear(answers)?, &|questions| hear(pose(questions)))?;
                waiting.extend(asked.next());
            }
            Ok(())
        })
    }

    fn engine(&self) -> io::Result<Engine> {
        let mut engine = Engine::new();
        engine.set_network(self.network.clone());
        engine.share_tablebases(self.tablebases.clone());
        engine.set_hash(self.effort.table_megabytes())?;
        engine.prepare(self.network.kind()).map(|()| engine)
    }

    /// Ends when there are no more jobs, or nobody waits for them.
    fn work(&self, mut engine: Engine, jobs: &Mutex<Receiver<Job>>) {
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv();
        while let Ok((question, reply)) = next() {
            let finding = question.answer(&mut engine, self.effort, &Control::new());
            self.progress.advance(u64::from(matches!(
                question.task,
                Task::Search { .. } | Task::Review { steps: 0, .. }
            )));
            if reply.send(finding).is_err() {
                return;
            }
        }
    }
}
