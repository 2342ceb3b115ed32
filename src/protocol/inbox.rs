//! The commands that wait their turn, and those that act at once.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::command::Command;
use super::{adapter, output};
use crate::search::Signals;

#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    arrived: Condvar,
    /// Set while the next search cannot wait for the table to be cleared.
    pub hurry: Arc<AtomicBool>,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Task>,
    /// The long task that is under way.
    running: Option<Task>,
}

/// Each task has signals of its own, so a `stop` can neither be lost nor reach a later search.
#[derive(Clone)]
pub struct Task {
    pub command: Command,
    pub signals: Arc<Signals>,
}

impl State {
    fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.running.iter().chain(&self.waiting)
    }
}

impl Inbox {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first search or `quit` in line decides.
    fn update_hurry(&self, state: &State) {
        let urgency = |Task { command, signals }: &Task| match command {
            Command::Go(go) => Some(go.is_urgent() || signals.is_stopped()),
            Command::Quit => Some(true),
            _ => None,
        };
        self.hurry.store(state.tasks().find_map(urgency).unwrap_or(false), Relaxed);
    }

    pub fn deliver(&self, command: Command) {
        let mut state = self.state();
        if matches!(command, Command::Stop | Command::Quit) {
            state.tasks().for_each(|task| task.signals.stop());
        }
        match command {
            Command::Stop => {}
            Command::PonderHit => state.tasks().for_each(|task| task.signals.ponder_hit()),
            Command::IsReady if state.running.is_some() => output::say(&adapter::ready()),
            command => self.enqueue(&mut state, command),
        }
        self.update_hurry(&state);
    }

    /// Bounded searches may finish; those that wait for a word from the client never would.
    pub fn end_input(&self) {
        let mut state = self.state();
        for Task { command, signals } in state.tasks() {
            if signals.is_pondering() || matches!(command, Command::Go(go) if go.is_endless()) {
                signals.stop();
            }
        }
        self.enqueue(&mut state, Command::Quit);
        self.update_hurry(&state);
    }

    fn enqueue(&self, state: &mut State, command: Command) {
        let signals = Arc::new(Signals::new(matches!(&command, Command::Go(go) if go.ponder)));
        state.waiting.push_back(Task { command, signals });
        self.arrived.notify_one();
    }

    /// Waits for the next task. If it is a long one, no `isready` has to wait for it.
    pub fn next(&self) -> Task {
        let mut state = self.state();
        state.running = None;
        let task = loop {
            match state.waiting.pop_front() {
                Some(task) => break task,
                None => state = self.arrived.wait(state).unwrap_or_else(PoisonError::into_inner),
            }
        };
        if matches!(task.command, Command::Go(_) | Command::Perft(_) | Command::Bench) {
            state.running = Some(task.clone());
            let waiting = state.waiting.len();
            state.waiting.retain(|task| task.command != Command::IsReady);
            (state.waiting.len()..waiting).for_each(|_| output::say(&adapter::ready()));
        }
        task
    }

    /// Gives the last line of a long task. From that line on, `isready` again waits for all before it.
    pub fn finish_with(&self, lines: &str) {
        let mut state = self.state();
        state.running = None;
        self.update_hurry(&state);
        output::say(lines);
    }
}
