//! The commands that wait their turn, and those that act at once. No step here takes longer for a long queue.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::command::Command;
use crate::host::Monitor;
use crate::library::Control;

/// How many commands may wait, and how long their lines may be together. Past that, the reader waits for room.
const MOST_WAITING: usize = 100_000;
const MOST_BYTES: usize = 16 << 20;
/// If no room comes for this long, commands are dropped instead, since the `stop` that would make some may be behind them.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Inbox {
    state: Monitor<State>,
    /// Set while the next search cannot wait for the table to be cleared.
    pub hurry: Arc<AtomicBool>,
}

#[derive(Default)]
struct State {
    /// With the lengths of their lines.
    waiting: VecDeque<(Task, usize)>,
    bytes: usize,
    /// The long tasks: the one that is under way, if any, and those that wait.
    long: VecDeque<LongTask>,
    is_running: bool,
    /// Of the `isready` commands that wait, those that are unanswered, and those before them that a long task has let through.
    readies_due: usize,
    readies_answered: usize,
    is_dropping: bool,
    is_quitting: bool,
    is_abandoned: bool,
}

/// Each task has a control of its own, so a `stop` can neither be lost nor reach a later search.
pub struct Task {
    pub command: Command,
    pub control: Control,
}

struct LongTask {
    control: Control,
    is_urgent: bool,
    is_endless: bool,
    has_ponder_hit: bool,
}

impl LongTask {
    fn waits_for_client(&self) -> bool {
        (self.is_endless || self.control.is_pondering()) && !self.control.is_stopped()
    }
}

impl State {
    fn is_full(&self) -> bool {
        self.waiting.len() >= MOST_WAITING || self.bytes >= MOST_BYTES
    }

    /// Each `stop` reaches all tasks before it, so those that are still to be stopped are at the back.
    fn stop_all(&mut self) {
        let unstopped = self.long.iter().rev().take_while(|task| !task.control.is_stopped());
        unstopped.for_each(|task| task.control.stop());
        self.is_dropping = false;
    }

    fn ponder_hit(&mut self) {
        for task in self.long.iter_mut().rev().take_while(|task| !task.has_ponder_hit) {
            task.has_ponder_hit = true;
            task.control.ponder_hit();
        }
    }

    fn finish(&mut self) {
        if std::mem::take(&mut self.is_running) {
            self.long.pop_front();
        }
    }
}

impl Inbox {
    /// The first long task or `quit` in line decides.
    fn update_hurry(&self, state: &State) {
        let is_urgent = |task: &LongTask| task.is_urgent || task.control.is_stopped();
        self.hurry.store(state.long.front().map_or(state.is_quitting, is_urgent), Relaxed);
    }

    /// Takes the command of a line of so many `bytes`. Returns whether it is an `isready` that the caller must answer now.
    pub fn deliver(&self, command: Command, bytes: usize) -> bool {
        let mut state = self.state.lock();
        match command {
            Command::Stop => state.stop_all(),
            Command::Quit => {
                state.stop_all();
                self.enqueue(&mut state, command, 0);
            }
            Command::PonderHit => state.ponder_hit(),
            command => {
                let is_due = |state: &State| command == Command::IsReady && state.is_running;
                let must_wait = |state: &mut State| {
                    let is_stuck = state.is_running && state.long[0].waits_for_client();
                    state.is_full() && !is_due(state) && !state.is_dropping && !is_stuck
                };
                drop(state);
                state = self.state.wait_a_while(PATIENCE, must_wait);
                if is_due(&state) {
                    return true;
                }
                self.enqueue_or_drop(&mut state, command, bytes);
            }
        }
        self.update_hurry(&state);
        false
    }

    fn enqueue_or_drop(&self, state: &mut State, command: Command, bytes: usize) {
        let is_full = state.is_full();
        let was_dropping = std::mem::replace(&mut state.is_dropping, is_full);
        if !is_full {
            self.enqueue(state, command, bytes);
        } else if !was_dropping {
            // A `position` may be among them.
            let cause = format!(
                "commands were dropped, since the limit of {MOST_WAITING} or {} MB waited behind a search",
                MOST_BYTES >> 20
            );
            self.enqueue(state, Command::Position(Err(cause)), 0);
        }
    }

    /// Stops all that runs, and drops all that waits for a `quit`.
    pub fn abandon(&self) {
        let mut state = self.state.lock();
        state.long.iter().for_each(|task| task.control.stop());
        *state = State { is_abandoned: true, ..State::default() };
        self.enqueue(&mut state, Command::Quit, 0);
        self.update_hurry(&state);
    }

    pub fn is_abandoned(&self) -> bool {
        self.state.lock().is_abandoned
    }

    /// Bounded searches may finish; those that wait for a word from the client never would.
    pub fn end_input(&self) {
        let mut state = self.state.lock();
        state.long.iter().filter(|task| task.waits_for_client()).for_each(|task| task.control.stop());
        self.enqueue(&mut state, Command::Quit, 0);
        self.update_hurry(&state);
    }

    fn enqueue(&self, state: &mut State, command: Command, bytes: usize) {
        let go = if let Command::Go(go) = &command { Some(go) } else { None };
        let control = if go.is_some_and(|go| go.ponder) { Control::pondering() } else { Control::new() };
        if command.is_long() {
            state.long.push_back(LongTask {
                control: control.clone(),
                is_urgent: go.is_some_and(|go| go.is_urgent()),
                is_endless: go.is_some_and(|go| go.is_endless()),
                has_ponder_hit: false,
            });
        }
        state.readies_due += usize::from(command == Command::IsReady);
        state.is_quitting |= command == Command::Quit;
        state.bytes += bytes;
        state.waiting.push_back((Task { command, control }, bytes));
        self.state.notify();
    }

    /// Waits for the next task. No `isready` has to wait for a long one, so it comes with the number that are due now.
    pub fn next(&self) -> (Task, usize) {
        self.finish();
        loop {
            let mut state = self.state.wait_while(|state| state.waiting.is_empty());
            let Some((task, bytes)) = state.waiting.pop_front() else { continue };
            state.bytes -= bytes;
            self.state.notify();
            if task.command == Command::IsReady && state.readies_answered > 0 {
                state.readies_answered -= 1;
                continue;
            }
            state.readies_due -= usize::from(task.command == Command::IsReady);
            state.is_running = task.command.is_long();
            let due = if state.is_running { std::mem::take(&mut state.readies_due) } else { 0 };
            state.readies_answered += due;
            return (task, due);
        }
    }

    /// Comes before the last line of a long task. From then on, `isready` again waits for all before it.
    pub fn finish(&self) {
        let mut state = self.state.lock();
        state.finish();
        self.update_hurry(&state);
    }
}
