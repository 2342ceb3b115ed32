//! The engine on a thread of its own, so that the screen stays alive while it thinks.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::library::{Analysis, Control, Engine, SearchError};
use crate::play::thinking::{Answer, Task};

/// A reply that came sooner would hide the move before it.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(300);

pub enum News {
    Progress(Analysis),
    Done(Result<Answer, SearchError>),
}

#[derive(Default)]
pub struct Thinker {
    engine: Arc<Mutex<Engine>>,
    thought: Option<Thought>,
}

/// It stops when it is dropped.
struct Thought {
    task: Task,
    started: Instant,
    control: Control,
    news: Receiver<News>,
}

impl Thinker {
    /// What has come of `task` since the last call. It is started, in place of any other, if it is new.
    pub fn poll(&mut self, task: &Task) -> Option<News> {
        self.thought.take_if(|thought| thought.task != *task);
        let thought = match &self.thought {
            Some(thought) => thought,
            None => match self.start(task.clone()) {
                Ok(thought) => self.thought.insert(thought),
                Err(error) => return Some(News::Done(Err(SearchError::System(error)))),
            },
        };
        if thought.started.elapsed() < SHORTEST_THOUGHT {
            return None;
        }
        let mut latest = None;
        let done = loop {
            match thought.news.try_recv() {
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
        self.thought = None;
    }

    pub fn is_busy(&self) -> bool {
        self.thought.is_some()
    }

    fn start(&self, task: Task) -> io::Result<Thought> {
        let (sender, news) = mpsc::channel();
        let thought = Thought { task: task.clone(), started: Instant::now(), control: Control::new(), news };
        let (engine, control) = (self.engine.clone(), thought.control.clone());
        thread::Builder::new().spawn(move || {
            // Nobody listens to a search that was dropped.
            let send = |news| drop(sender.send(news));
            let engine = &mut engine.lock().unwrap_or_else(PoisonError::into_inner);
            send(News::Done(task.run(engine, &control, |analysis| send(News::Progress(analysis.clone())))));
        })?;
        Ok(thought)
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.control.stop();
    }
}
