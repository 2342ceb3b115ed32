use std::time::Duration;

use super::{Bound, Score};

/// Hears of a search's progress.
pub type Listener<'a, 'b, M> = Option<&'a mut (dyn FnMut(&Report<M>) + 'b)>;

/// What the search thinks of one move at the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    /// The move and the expected play after it. Empty only if the game is over.
    pub moves: Vec<M>,
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// The furthest ply that was looked at.
    pub selective_depth: usize,
}

/// The state of a search, while it runs or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<M> {
    /// Best first, and never empty.
    pub lines: Vec<Line<M>>,
    /// What a weaker player picks, when several lines are listed.
    pub choice: Option<Line<M>>,
    pub nodes: u64,
    pub tablebase_hits: u64,
    pub elapsed: Duration,
    /// If set, the only news is that this move, the so-manyth of its iteration, is being searched.
    pub current_move: Option<(M, usize)>,
    /// If set, the only news is the nodes and the time.
    pub is_heartbeat: bool,
    /// Whether an exact search has shown that no win is as short as the limits ask.
    pub is_win_ruled_out: bool,
    /// How many of a thousand slots in the table are in use; counted only for a listener.
    pub table_permille: u32,
}

impl<M: Copy> Report<M> {
    /// The line to play.
    pub fn best(&self) -> &Line<M> {
        self.choice.as_ref().unwrap_or(&self.lines[0])
    }

    /// `None` only if the game is over.
    pub fn best_move(&self) -> Option<M> {
        self.best().moves.first().copied()
    }
}
