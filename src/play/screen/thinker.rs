//! The engine on a thread of its own, so that the screen stays alive while it thinks.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::library::{Analysis, Engine, SearchError};
use crate::play::thinking::Task;
use crate::search::Signals;

/// A reply that came sooner would hide the move before it.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(300);

pub enum News {
    Progress(Analysis),
    Done(Result<Analysis, SearchError>),
}

#[derive(Default)]
pub struct Thinker {
    engine: Arc<Mutex<Engine>>,
    search: Option<Search>,
}

/// It stops when it is dropped.
struct Search {
    task: Task,
    started: Instant,
    signals: Arc<Signals>,
    news: Receiver<News>,
}

impl Thinker {
    /// What has come of `task` since the last call. It is started, in place of any other, if it is new.
    pub fn poll(&mut self, task: &Task) -> Option<News> {
        self.search.take_if(|search| search.task != *task);
        let search = match &self.search {
            Some(search) => search,
            None => match self.start(task.clone()) {
                Ok(search) => self.search.insert(search),
                Err(error) => return Some(News::Done(Err(SearchError::System(error)))),
            },
        };
        if search.started.elapsed() < SHORTEST_THOUGHT {
            return None;
        }
        let mut latest = None;
        let done = loop {
            match search.news.try_recv() {
                Ok(News::Done(result)) => break result,
                Ok(progress) => latest = Some(progress),
                Err(TryRecvError::Empty) => return latest,
                Err(lost @ TryRecvError::Disconnected) => {
                    break Err(SearchError::System(io::Error::other(lost)));
                }
            }
        };
        self.stop();
        Some(News::Done(done))
    }

    pub fn stop(&mut self) {
        self.search = None;
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    fn start(&self, task: Task) -> io::Result<Search> {
        let (sender, news) = mpsc::channel();
        let search = Search { task: task.clone(), started: Instant::now(), signals: Arc::default(), news };
        let (engine, signals) = (self.engine.clone(), search.signals.clone());
        thread::Builder::new().spawn(move || {
            // Nobody listens to a search that was dropped.
            let send = |news| drop(sender.send(news));
            let engine = &mut engine.lock().unwrap_or_else(PoisonError::into_inner);
            send(News::Done(task.run(engine, &signals, &|analysis| send(News::Progress(analysis)))));
        })?;
        Ok(search)
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.signals.stop();
    }
}
