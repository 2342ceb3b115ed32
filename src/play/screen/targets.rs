use ratatui::layout::{Position, Rect};

use crate::game::Square;

#[derive(Clone, Copy)]
pub enum Target {
    Square(Square),
    /// A line to submit.
    Button(&'static str),
}

/// What the mouse can reach on the screen as it was drawn.
#[derive(Default)]
pub struct Targets {
    pub places: Vec<(Rect, Target)>,
    /// Whether a long notice hides the board.
    pub is_page: bool,
    pub most_scroll: usize,
}

impl Targets {
    pub fn at(&self, position: Position) -> Option<Target> {
        self.places.iter().find(|(place, _)| place.contains(position)).map(|&(_, target)| target)
    }
}
