//! The search of one position.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::judgement;
use crate::chess::FIFTY_MOVES;
use crate::game::Side;
use crate::library::{Bound, Control, Engine, Game, Limit, Line, Move, Score, Search, SearchError};

/// The limits of each search. The first that is reached ends it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Effort {
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub move_time: Option<Duration>,
}

impl Effort {
    /// With a limit of nodes, if it has no limit at all.
    pub fn or_nodes(self, nodes: u64) -> Effort {
        if self == Effort::default() { Effort { nodes: Some(nodes), ..self } } else { self }
    }

    /// About three times as much for each of the `steps`.
    fn raised(self, steps: u32) -> Effort {
        let factor = 3u32.pow(steps);
        Effort {
            nodes: self.nodes.map(|nodes| nodes.saturating_mul(factor.into())),
            depth: self.depth.map(|depth| depth + 2 * steps),
            move_time: self.move_time.map(|time| time.saturating_mul(factor)),
        }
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
    pub fn table_megabytes(self) -> usize {
        const NODES_PER_MEGABYTE: u64 = 100_000;
        const NODES_PER_MILLISECOND: u64 = 2000;
        let by_time =
            self.move_time.map(|time| (time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND));
        let by_depth = self.depth.map(|depth| 2u64.saturating_pow(depth + 5));
        let nodes = [self.nodes, by_time, by_depth].into_iter().flatten().min().unwrap_or(u64::MAX);
        (nodes / NODES_PER_MEGABYTE).clamp(1, 128) as usize
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = [
            self.nodes.map(|nodes| format!("{} nodes", in_thousands(nodes))),
            self.depth.map(|depth| format!("depth {depth}")),
            self.move_time.map(|time| format!("{} ms", time.as_millis())),
        ];
        formatter.write_str(&Vec::from_iter(limits.into_iter().flatten()).join(" or "))
    }
}

fn in_thousands(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", in_thousands(count / 1000), count % 1000)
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
    /// A position of a game, whose effort is raised by so many steps. Where the players have gone on in a draw that they could
    /// have claimed, it `is_unclaimed`, and its past counts for nothing.
    Review {
        steps: u32,
        is_unclaimed: bool,
    },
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
    pub fn of(score: Score) -> Evaluation {
        Evaluation { score, chances: judgement::chances(score) }
    }

    /// What it makes of the move that led here, for the side that played it.
    pub fn for_last_move(self) -> Evaluation {
        Evaluation::of(match self.score {
            Score::Loss(moves) => Score::Win(moves + 1),
            Score::Win(moves) => Score::Loss(moves.max(1)),
            score => -score,
        })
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
    /// That of the game's move, at the same depth, if it is not the best.
    pub as_played: Option<Evaluation>,
    /// The answer to [`Task::Perft`], which finds nothing else.
    pub count: Option<u64>,
}

impl Question {
    /// The engine starts afresh, so that the answer does not depend on which thread gives it. It is told of the last fifty
    /// moves alone, since no repetition of an earlier position matters.
    pub fn answer(
        &self,
        engine: &mut Engine,
        mut effort: Effort,
        control: &Control,
    ) -> Result<Finding, SearchError> {
        let end = self.game.plies().min(self.ply + 1);
        let mut game = self.game.part(self.ply.saturating_sub(FIFTY_MOVES.into())..end);
        let played = if end > self.ply { game.undo() } else { None };
        let unsearched = |game: &Game, count| Finding {
            evaluation: Evaluation::of(Line::at_end_of(game).score),
            line: Vec::new(),
            as_played: None,
            count,
        };
        let mut mate = None;
        match self.task {
            Task::Perft { depth } => {
                return Ok(unsearched(&game, game.perft(depth, &|| false, &mut |_, _| {})));
            }
            Task::Search { mate: moves } => mate = moves,
            Task::Review { steps, is_unclaimed } => {
                effort = effort.raised(steps);
                if is_unclaimed {
                    game = game.afresh();
                }
            }
        }
        if game.count_moves() == 0 || game.outcome().is_some() && played.is_none() && self.ply > 0 {
            return Ok(unsearched(&game, None));
        }

        engine.clear();
        let search = || effort.search(mate).controlled_by(control);
        let mut best = engine.search(&game, search())?.lines.swap_remove(0);
        let as_played = played
            .filter(|&played| played != best.moves[0])
            .map(|played| engine.search(&game, search().among([played]).limit(Limit::Depth(best.depth))));
        let as_played = as_played.transpose()?.map(|analysis| Evaluation::of(analysis.score));
        // A move that has come first just before the limit has no line yet.
        if best.bound != Bound::Exact && matches!(self.task, Task::Review { .. }) {
            let alone = search().among([best.moves[0]]).limit(Limit::Depth(best.depth.saturating_sub(1)));
            best.moves = engine.search(&game, alone)?.line;
        }
        Ok(Finding { evaluation: Evaluation::of(best.score), line: best.moves, as_played, count: None })
    }
}
