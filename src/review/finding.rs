//! The search of one position.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::chess::FIFTY_MOVES;
use crate::game::Side;
use crate::library::{Engine, Game, Limit, Line, Move, Score, Search, SearchError};

/// The limits of each search. The first that is reached ends it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Effort {
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub move_time: Option<Duration>,
}

impl Effort {
    /// With a limit of nodes, if it has no limit at all.
    pub(super) fn or_nodes(self, nodes: u64) -> Effort {
        if self == Effort::default() { Effort { nodes: Some(nodes), ..self } } else { self }
    }

    fn search<'a>(self, mate: Option<u32>) -> Search<'a> {
        let limits = [
            self.nodes.map(Limit::Nodes),
            self.depth.map(Limit::Depth),
            self.move_time.map(Limit::Time),
            mate.map(Limit::Mate),
        ];
        // A draw that was not claimed ends nothing, and a suite may ask for a move in one.
        limits.into_iter().flatten().fold(Search::new(), Search::limit).playing_on().on_this_thread()
    }

    /// The table is cleared for each position, so it should be no larger than a search can fill.
    pub(super) fn table_megabytes(self) -> usize {
        const NODES_PER_MEGABYTE: u64 = 100_000;
        const NODES_PER_MILLISECOND: u64 = 2000;
        let by_time =
            self.move_time.map(|time| (time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND));
        let by_depth = self.depth.map(|depth| 2u64.saturating_pow(depth + 5));
        let nodes = [self.nodes, by_time, by_depth].into_iter().flatten().min().unwrap_or(u64::MAX);
        (nodes / NODES_PER_MEGABYTE).clamp(1, 128) as usize
    }
}

/// A position to search: the one before move `ply` of a game, or after its last.
pub struct Question {
    pub game: Arc<Game>,
    pub ply: usize,
    pub task: Task,
}

#[derive(Clone, Copy)]
pub enum Task {
    /// The search may stop at a win in `mate` moves.
    Search {
        mate: Option<u32>,
    },
    Perft {
        depth: u32,
    },
}

/// What a position is worth to one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    /// A win or a loss in no moves is a game that is over.
    pub score: Score,
    /// The points to expect, from 0 to 1.
    pub chances: f64,
}

impl Evaluation {
    fn of(line: &Line) -> Evaluation {
        Evaluation { score: line.score, chances: line.wdl.expectation() }
    }

    /// Turns the first player's view into that of `side`, or back.
    pub fn for_side(self, side: Side) -> Evaluation {
        if side == Side::First {
            self
        } else {
            Evaluation { score: -self.score, chances: 1.0 - self.chances }
        }
    }

    pub fn is_of_finished_game(self) -> bool {
        matches!(self.score, Score::Win(0) | Score::Loss(0))
    }
}

/// As `[%eval]` has it: `-0.25` or `#3`. With the `+` flag, an advantage shows its sign.
impl fmt::Display for Evaluation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Score::Win(moves) => write!(formatter, "#{moves}"),
            Score::Loss(moves) => write!(formatter, "#{}", -i64::from(moves)),
            Score::Centipawns(centipawns) => {
                let plus = if formatter.sign_plus() && centipawns > 0 { "+" } else { "" };
                write!(formatter, "{plus}{:.2}", f64::from(centipawns) / 100.0)
            }
        }
    }
}

/// What the search says of a position, for the side to move.
pub struct Finding {
    pub evaluation: Evaluation,
    /// The best play. Empty if the game is over.
    pub line: Vec<Move>,
    /// The chances that the game's move keeps, at the same depth, if it is not the best.
    pub chances_as_played: Option<f64>,
    /// The answer to [`Task::Perft`], which finds nothing else.
    pub count: Option<u64>,
}

impl Question {
    /// The engine starts afresh, so that the answer does not depend on which thread gives it. It is told of the last fifty
    /// moves alone, since no repetition of an earlier position matters.
    pub fn answer(&self, engine: &mut Engine, effort: Effort) -> Result<Finding, SearchError> {
        let end = self.game.plies().min(self.ply + 1);
        let mut game = self.game.part(self.ply.saturating_sub(FIFTY_MOVES.into())..end);
        let played = if end > self.ply { game.undo() } else { None };
        let unsearched = |count| Finding {
            evaluation: Evaluation::of(&Line::at_end_of(&game)),
            line: Vec::new(),
            chances_as_played: None,
            count,
        };
        let mate = match self.task {
            Task::Search { mate } => mate,
            Task::Perft { depth } => return Ok(unsearched(game.perft(depth, &|| false, &mut |_, _| {}))),
        };
        if game.count_moves() == 0 || game.outcome().is_some() && played.is_none() && self.ply > 0 {
            return Ok(unsearched(None));
        }

        engine.clear();
        let best = engine.search(&game, effort.search(mate))?.lines.swap_remove(0);
        let as_played = played.filter(|&played| played != best.moves[0]).map(|played| {
            engine.search(&game, effort.search(mate).among([played]).limit(Limit::Depth(best.depth)))
        });
        let chances_as_played = as_played.transpose()?.map(|analysis| analysis.lines[0].wdl.expectation());
        Ok(Finding { evaluation: Evaluation::of(&best), line: best.moves, chances_as_played, count: None })
    }
}
