//! One tab's messages. Queries are answered as they come, and jobs by an engine on another thread.

use std::mem;

use serde_json::Value;

use super::message::{self, Job, Request};
use super::{desk, thinker};
use crate::host::Monitor;
use crate::library::{Control, Engine};

#[derive(Default)]
pub struct Conversation(Monitor<State>);

#[derive(Default)]
struct State {
    /// With its id. Each job ends the one before, so no more than one can wait.
    waiting: Option<(Option<u64>, Job)>,
    /// That of the last job.
    control: Control,
    is_over: bool,
}

impl Conversation {
    /// Returns the answer that is due at once, if there is one. `file` is as `desk::answer` takes it.
    pub fn receive(&self, text: &str, file: &Value) -> Option<String> {
        match Request::read(text) {
            (id, Ok(Request::Job(job))) => {
                let mut state = self.0.lock();
                mem::take(&mut state.control).stop();
                self.0.notify();
                state.waiting.replace((id, job)).map(|(dropped, _)| message::answer(dropped, Ok(Value::Null)))
            }
            (id, Ok(Request::Query(query))) => Some(message::answer(id, desk::answer(query, file))),
            (id, Err(error)) => Some(message::answer(id, Err(error))),
        }
    }

    pub fn end(&self) {
        let mut state = self.0.lock();
        state.control.stop();
        (state.waiting, state.is_over) = (None, true);
        self.0.notify();
    }

    /// Does the jobs, until the end.
    pub fn work(&self, send: &(dyn Fn(String) + Sync)) {
        let mut engine = Engine::new();
        thinker::set_usual_hash(&mut engine);
        while let Some(((id, job), control)) = self.next_job() {
            let result = thinker::run(job, &mut engine, &control, &|news| send(message::progress(id, &news)));
            send(message::answer(id, result));
        }
    }

    fn next_job(&self) -> Option<((Option<u64>, Job), Control)> {
        let mut state = self.0.wait_while(|state| state.waiting.is_none() && !state.is_over);
        Some((state.waiting.take()?, state.control.clone()))
    }
}
