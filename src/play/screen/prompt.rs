//! The line that is being typed, and those typed before.

use crossterm::event::Event;
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

#[derive(Default)]
pub struct Prompt {
    pub input: Input,
    history: Vec<String>,
    /// How far back in the history the line is from; 0 for a new one.
    age: usize,
    /// The new line, while an old one is shown.
    draft: String,
}

impl Prompt {
    pub fn edit(&mut self, event: &Event) {
        self.input.handle_event(event);
    }

    pub fn clear(&mut self) {
        self.input.reset();
        self.age = 0;
    }

    pub fn take_line(&mut self) -> String {
        let line = self.input.value().to_owned();
        self.clear();
        if !line.trim().is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
        }
        line
    }

    /// Shows an older line for a positive `step`, and a newer one for a negative.
    pub fn recall(&mut self, step: isize) {
        if self.age == 0 {
            self.draft = self.input.value().to_owned();
        }
        self.age = self.age.saturating_add_signed(step).min(self.history.len());
        self.input =
            Input::new(self.history.get(self.history.len() - self.age).unwrap_or(&self.draft).clone());
    }
}
