//! What a search has found, on the scales that people are shown.

use std::mem;
use std::ops::Neg;
use std::time::Duration;

use super::moves::Describe;
use super::{Game, Move};
use crate::nnue::{Evaluable, Network};
use crate::search::{self, Report, score};

/// A win that a tablebase has proven is shown as this, less the plies to it.
const PROVEN_WIN: i32 = 20_000;

/// What a search has found. Two are equal if their lines and nodes are, however long they took.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move that the engine plays.
    pub best_move: Move,
    /// That move, and the play that it expects to follow.
    pub line: Vec<Move>,
    /// How the game stands for the side to move.
    pub score: Score,
    /// How many plies it looked ahead.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
    /// The best moves, best first: at least one, and at most as many as [`Search::lines`](crate::Search::lines) asks.
    /// The first is `best_move`, unless a weaker level is asked for several.
    pub lines: Vec<Line>,
    /// How long it has searched.
    pub elapsed: Duration,
    /// How many positions the tablebases have answered for.
    pub tablebase_hits: u64,
    /// How many of a thousand slots in the hash table it has filled.
    pub hash_permille: u32,
    /// Only in the progress of a long search: the one piece of news is that this move is being searched, and which one of its
    /// iteration it is, from 1.
    pub current_move: Option<(Move, usize)>,
    /// Only in the progress of a search that has been silent for a second: the one piece of news is its nodes and time.
    pub is_heartbeat: bool,
    /// Whether it has proven that no win is as short as [`Limit::Mate`](crate::Limit::Mate) asks.
    pub is_win_ruled_out: bool,
}

/// What a search thinks of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move, and the play that is expected to follow.
    pub moves: Vec<Move>,
    /// How the game stands after it, for the side that makes it.
    pub score: Score,
    /// Whether that score is exact.
    pub bound: Bound,
    /// The results to expect.
    pub wdl: Wdl,
    /// How many plies it looked ahead.
    pub depth: u32,
    /// The furthest ply that it reached.
    pub selective_depth: u32,
}

/// How a game stands for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// An estimate, as `score cp` gives it in the protocol: +100 expects about three quarters of the points.
    Centipawns(i32),
    /// It wins within this many of its own moves.
    Win(u32),
    /// It loses within this many of the opponent's moves.
    Loss(u32),
}

/// What a [`Score`] says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is that.
    Exact,
    /// The true one is at least as high.
    Lower,
    /// The true one is at most as high.
    Upper,
}

/// The results of a thousand games, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wdl {
    /// Those that it wins.
    pub win: u32,
    /// Those that are drawn.
    pub draw: u32,
    /// Those that it loses.
    pub loss: u32,
}

/// What the network alone says of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// On the scale of [`Score::Centipawns`].
    pub centipawns: i32,
    /// The results to expect.
    pub wdl: Wdl,
    /// In the network's own units.
    pub raw: i32,
}

impl PartialEq for Analysis {
    fn eq(&self, other: &Analysis) -> bool {
        (self.best_move, &self.line, self.score, self.depth, self.nodes, &self.lines)
            == (other.best_move, &other.line, other.score, other.depth, other.nodes, &other.lines)
    }
}

impl Wdl {
    /// The points to expect, from 0 to 1.
    pub fn expectation(self) -> f64 {
        (f64::from(self.win) + f64::from(self.draw) / 2.0) / 1000.0
    }

    /// `lead` is positive for a win, and zero for a draw.
    fn certain(lead: i32) -> Wdl {
        let [win, draw, loss] = [lead > 0, lead == 0, lead < 0].map(|is_so| 1000 * u32::from(is_so));
        Wdl { win, draw, loss }
    }
}

impl Score {
    /// Whether the engine takes a draw, with this score for itself: when it stands worse, or level in a game that has had its chance.
    pub(crate) fn accepts_draw(self, game: &Game) -> bool {
        match self {
            Score::Centipawns(lead) => lead <= if game.move_number() < 30 { -50 } else { 20 },
            score => matches!(score, Score::Loss(_)),
        }
    }
}

/// The same score for the other side.
impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_neg()),
            Score::Win(moves) => Score::Loss(moves),
            Score::Loss(moves) => Score::Win(moves),
        }
    }
}

impl Evaluation {
    pub(super) fn of<G: Evaluable>(network: &Network<G>, position: &G, raw: search::Score) -> Evaluation {
        let (calibration, stage) = (network.calibration, position.stage());
        let [win, draw, loss] = calibration.wdl(raw, stage).permille();
        Evaluation {
            centipawns: calibration.centipawns(G::KIND, raw, stage),
            wdl: Wdl { win, draw, loss },
            raw,
        }
    }
}

impl Analysis {
    /// The `root` must have a move.
    pub(super) fn of<G: Evaluable + Describe>(
        network: &Network<G>,
        root: &G,
        report: &Report<G::Move>,
    ) -> Analysis {
        let lines = Vec::from_iter(report.lines.iter().map(|line| Line::of(network, root, line)));
        let Line { moves, score, depth, .. } = Line::of(network, root, report.best());
        Analysis {
            best_move: moves[0],
            line: moves,
            score,
            depth,
            nodes: report.nodes,
            lines,
            elapsed: report.elapsed,
            tablebase_hits: report.tablebase_hits,
            hash_permille: report.table_permille,
            current_move: report.current_move.map(|(mv, number)| (root.describe(mv), number)),
            is_heartbeat: report.is_heartbeat,
            is_win_ruled_out: report.is_win_ruled_out,
        }
    }
}

impl Line {
    fn of<G: Evaluable + Describe>(network: &Network<G>, root: &G, line: &search::Line<G::Move>) -> Line {
        let describe = |position: &mut G, &mv| Some(mem::replace(position, position.after(mv)).describe(mv));
        let (score, wdl) = if score::is_decisive(line.score) {
            (proven(line.score), Wdl::certain(line.score))
        } else {
            let Evaluation { centipawns, wdl, .. } = Evaluation::of(network, root, line.score);
            (Score::Centipawns(centipawns), wdl)
        };
        let bound = match line.bound {
            search::Bound::Lower => Bound::Lower,
            search::Bound::Upper => Bound::Upper,
            search::Bound::Exact | search::Bound::None => Bound::Exact,
        };
        let (moves, depth) = (line.moves.iter().scan(*root, describe).collect(), line.depth.unsigned_abs());
        Line { moves, score, bound, wdl, depth, selective_depth: line.selective_depth as u32 }
    }

    /// The result of a game that is over, as a line without moves.
    pub(crate) fn at_end_of(game: &Game) -> Line {
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        let (score, lead) = match winner.map(|winner| winner == game.side_to_move()) {
            Some(true) => (Score::Win(0), 1),
            Some(false) => (Score::Loss(0), -1),
            None => (Score::Centipawns(0), 0),
        };
        Line {
            moves: Vec::new(),
            score,
            bound: Bound::Exact,
            wdl: Wdl::certain(lead),
            depth: 0,
            selective_depth: 0,
        }
    }
}

fn proven(score: search::Score) -> Score {
    let won = match score::moves_to_win(score) {
        // In Ataxx the loser may make the last move. No moves to go would mean that the game is over.
        Some(moves) => Score::Win(moves.unsigned_abs().max(1)),
        None => Score::Centipawns(PROVEN_WIN - (score::TABLEBASE_WIN - score.abs())),
    };
    if score > 0 { won } else { -won }
}
