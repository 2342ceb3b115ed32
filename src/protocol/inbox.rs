//! The commands that wait their turn, and those that act at once.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::command::Command;
use crate::library::Control;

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
    is_abandoned: bool,
}

/// Each task has a control of its own, so a `stop` can neither be lost nor reach a later search.
#[derive(Clone)]
pub struct Task {
    pub command: Command,
    pub control: Control,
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
        let urgency = |Task { command, control }: &Task| match command {
            Command::Go(go) => Some(go.is_urgent() || control.is_stopped()),
            Command::Quit => Some(true),
            _ => None,
        };
        self.hurry.store(state.tasks().find_map(urgency).unwrap_or(false), Relaxed);
    }

    /// Returns whether it is an `isready` that the caller must answer now.
    pub fn deliver(&self, command: Command) -> bool {
        let mut state = self.state();
        if matches!(command, Command::Stop | Command::Quit) {
            state.tasks().for_each(|task| task.control.stop());
        }
        match command {
            Command::Stop => {}
            Command::PonderHit => state.tasks().for_each(|task| task.control.ponder_hit()),
            Command::IsReady if state.running.is_some() => return true,
            command => self.enqueue(&mut state, command),
        }
        self.update_hurry(&state);
        false
    }

    /// Stops all that runs, and drops all that waits for a `quit`.
    pub fn abandon(&self) {
        let mut state = self.state();
        state.tasks().for_each(|task| task.control.stop());
        state.waiting.clear();
        state.is_abandoned = true;
        self.enqueue(&mut state, Command::Quit);
        self.update_hurry(&state);
    }

    pub fn is_abandoned(&self) -> bool {
        self.state().is_abandoned
    }

    /// Bounded searches may finish; those that wait for a word from the client never would.
    pub fn end_input(&self) {
        let mut state = self.state();
        for Task { command, control } in state.tasks() {
            if control.is_pondering() || matches!(command, Command::Go(go) if go.is_endless()) {
                control.stop();
            }
        }
        self.enqueue(&mut state, Command::Quit);
        self.update_hurry(&state);
    }

    fn enqueue(&self, state: &mut State, command: Command) {
        let control = if matches!(&command, Command::Go(go) if go.ponder) {
            Control::pondering()
        } else {
            Control::new()
        };
        state.waiting.push_back(Task { command, control });
        self.arrived.notify_one();
    }

    /// Waits for the next task. No `isready` has to wait for a long one, so it comes with the number that are due now.
    pub fn next(&self) -> (Task, usize) {
        let mut state = self.state();
        state.running = None;
        let task = loop {
            match state.waiting.pop_front() {
                Some(task) => break task,
                None => state = self.arrived.wait(state).unwrap_or_else(PoisonError::into_inner),
            }
        };
        let waiting = state.waiting.len();
        if matches!(task.command, Command::Go(_) | Command::Perft(_) | Command::Bench) {
            state.running = Some(task.clone());
            state.waiting.retain(|task| task.command != Command::IsReady);
        }
        (task, waiting - state.waiting.len())
    }

    /// Comes before the last line of a long task. From then on, `isready` again waits for all before it.
    pub fn finish(&self) {
        let mut state = self.state();
        state.running = None;
        self.update_hurry(&state);
    }
}
