//! The search of one position.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::game::{Game, History, Side};
use crate::search::{Appraisal, Limits, Searchable, Searcher, Value, score};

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
pub struct Question<G: Game> {
    pub game: Arc<History<G>>,
    pub ply: usize,
    /// The search may stop at a win in this many moves.
    pub mate: Option<u32>,
}

/// What a position is worth to one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    pub value: Value,
    /// The points to expect, from 0 to 1.
    pub chances: f64,
}

impl Evaluation {
    /// Turns the first player's view into that of `side`, or back.
    pub fn for_side(self, side: Side) -> Evaluation {
        let value = match self.value {
            _ if side == Side::First => return self,
            Value::Centipawns(centipawns) => Value::Centipawns(-centipawns),
            Value::Mate(moves) => Value::Mate(-moves),
        };
        Evaluation { value, chances: 1.0 - self.chances }
    }
}

/// As `[%eval]` has it: `-0.25` or `#3`. With the `+` flag, an advantage shows its sign.
impl fmt::Display for Evaluation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Value::Mate(moves) => write!(formatter, "#{moves}"),
            Value::Centipawns(centipawns) => {
                let plus = if formatter.sign_plus() && centipawns > 0 { "+" } else { "" };
                write!(formatter, "{plus}{:.2}", f64::from(centipawns) / 100.0)
            }
        }
    }
}

/// What the search says of a position, for the side to move.
pub struct Finding<G: Game> {
    pub evaluation: Evaluation,
    /// The best play. Empty if the game is over.
    pub line: Vec<G::Move>,
    /// The chances that the game's move keeps, at the same depth, if it is not the best.
    pub chances_as_played: Option<f64>,
}

impl<G: Searchable> Question<G> {
    /// The searcher starts afresh, so that the answer does not depend on which thread gives it.
    pub fn answer(&self, searcher: &mut Searcher<G>, effort: Effort) -> Finding<G> {
        let mut game = History::new(*self.game.start());
        self.game.moves()[..self.ply].iter().for_each(|&mv| game.play(mv));
        let (position, played) = (game.current(), self.game.moves().get(self.ply).copied());
        let network = searcher.network().clone();
        let evaluate = |score| {
            let Appraisal { mut value, wdl } = Appraisal::new(&network, position, score);
            // In Ataxx the loser may make the last move. Here no moves to go always means that the game is over.
            if score == score::win_at(0) {
                value = Value::Mate(0);
            } else if score == score::loss_at(1) {
                value = Value::Mate(-1);
            }
            Evaluation { value, chances: wdl.expectation() }
        };
        // A draw that was not claimed ends nothing, and a suite may ask for a move in one.
        if let Some(outcome) = game.outcome().filter(|_| played.is_none() && self.ply > 0) {
            let evaluation = evaluate(score::of_outcome(outcome, position.side_to_move(), 0));
            return Finding { evaluation, line: Vec::new(), chances_as_played: None };
        }

        searcher.clear();
        let Effort { nodes, depth, move_time } = effort;
        let limits = Limits { nodes, depth, move_time, mate: self.mate, ..Limits::NONE };
        let best = searcher.search_quietly(&game, &limits).lines.swap_remove(0);
        let chances_as_played = played.filter(|played| best.moves.first() != Some(played)).map(|played| {
            let limits = Limits { depth: Some(best.depth as u32), root_moves: vec![played], ..limits };
            evaluate(searcher.search_quietly(&game, &limits).best().score).chances
        });
        Finding { evaluation: evaluate(best.score), line: best.moves, chances_as_played }
    }
}
