//! Syzygy tablebases, as the search and its root use them.

mod files;

use std::sync::Arc;

use shakmaty_syzygy::AmbiguousWdl;

pub use files::Files;

use super::{Node, Worker};
use crate::chess::{Move, Position};
use crate::game::{Ending, Game, History};
use crate::search::score::{self, TABLEBASE_WIN};
use crate::search::{Bound, Ruling, Score, Tablebase};
use crate::simd::Cpu;

/// While a win would reset the fifty-move clock before it reads this, the search may pick the most natural way.
const COMFORTABLE_CLOCK: i32 = 70;
/// Separates the ranks of wins, draws and losses.
const RESULT_RANK: i32 = 10_000;
/// A probe is as good as a search this much deeper, as far as the transposition table is concerned.
const PROBE_DEPTH: i32 = 6;

/// How the tablebases are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probing {
    /// Positions with more pieces are not looked up. By default 7.
    pub most_pieces: usize,
    /// Those with the most pieces are looked up only with this many plies left to search, which spares a slow disk. By default 1.
    pub least_depth: u32,
    /// Whether a win that takes too long for the fifty-move rule counts as a draw, as it does by default.
    pub heeds_fifty_moves: bool,
}

impl Default for Probing {
    fn default() -> Probing {
        Probing { most_pieces: 7, least_depth: 1, heeds_fifty_moves: true }
    }
}

pub struct Syzygy {
    pub files: Arc<Files>,
    pub probing: Probing,
}

impl Syzygy {
    /// The rank of a result among the others, and its score at `ply`.
    fn worth(&self, result: AmbiguousWdl, ply: usize) -> (i32, Score) {
        let rank: i32 = match result {
            AmbiguousWdl::Win => 3,
            AmbiguousWdl::MaybeWin => 2,
            AmbiguousWdl::CursedWin => 1,
            AmbiguousWdl::Draw => 0,
            AmbiguousWdl::BlessedLoss => -1,
            AmbiguousWdl::MaybeLoss => -2,
            AmbiguousWdl::Loss => -3,
        };
        let is_decided = rank.abs() == 3 || !self.probing.heeds_fifty_moves;
        (rank, if is_decided { rank.signum() * (TABLEBASE_WIN - ply as Score) } else { score::DRAW })
    }

    /// Without the distance tables, a win is taken to come in time until the clock is high.
    fn rule_by_result(&self, next: &Position) -> Option<Ruling> {
        let clock = i32::from(next.halfmove_clock());
        let (rank, score) = self.worth(-AmbiguousWdl::from(self.files.result(next)?), 1);
        let is_in_doubt = rank.abs() == 3 && clock > COMFORTABLE_CLOCK && self.probing.heeds_fifty_moves;
        let rank = rank - i32::from(is_in_doubt) * rank.signum();
        Some(Ruling {
            rank: rank * RESULT_RANK,
            score: (!is_in_doubt).then_some(score),
            needs_probes: clock > 0 && rank > 0,
        })
    }
}

impl Tablebase<Position> for Syzygy {
    fn largest(&self) -> usize {
        self.files.most_pieces().min(self.probing.most_pieces)
    }

    /// Without the slower distance tables, the result is certain only right after a capture or a pawn move.
    fn probe(&self, position: &Position, ply: usize, depth: i32) -> Option<Score> {
        let is_too_shallow =
            position.occupied().len() == self.largest() && depth.unsigned_abs() < self.probing.least_depth;
        if position.halfmove_clock() > 0 || is_too_shallow {
            return None;
        }
        Some(self.worth(self.files.result(position)?.into(), ply).1)
    }

    /// A win that is in danger from the clock or from repetition takes the shortest way; such a loss, the longest.
    fn rule_on(&self, game: &History<Position>, mv: Move) -> Option<Ruling> {
        let (position, next) = (game.current(), game.current().after(mv));
        if position.occupied().len() > self.largest() {
            return None;
        }
        let repeated = game.repeated();
        if repeated.iter().any(|other| other.key() == next.key()) {
            return Some(Ruling { score: Some(score::DRAW), ..Ruling::default() });
        }
        let counts = |ending| self.probing.heeds_fifty_moves || ending != Ending::FiftyMoves;
        if let Some(outcome) = next.outcome(&[]).filter(|outcome| counts(outcome.ending)) {
            let score = score::of_outcome(outcome, position.side_to_move(), 1);
            return Some(Ruling {
                rank: 4 * RESULT_RANK * score.signum(),
                score: Some(score),
                needs_probes: false,
            });
        }
        let clock = next.halfmove_clock();
        let Some(distance) = (clock > 0).then(|| self.files.distance(&next)).flatten() else {
            return self.rule_by_result(&next);
        };
        let plies = distance.ignore_rounding().0.abs();
        let urgency =
            if plies + i32::from(clock) <= COMFORTABLE_CLOCK && repeated.is_empty() { 0 } else { plies };
        let (rank, score) = self.worth(-AmbiguousWdl::from_dtz_and_halfmoves(distance, clock.into()), 1);
        Some(Ruling {
            rank: rank * RESULT_RANK - rank.signum() * urgency,
            score: Some(score),
            needs_probes: false,
        })
    }
}

/// The tables' score for the node, unless the search already knows as much and is after a mate.
#[inline(always)]
pub fn tablebase_score(worker: &mut Worker<impl Cpu>, node: &mut Node) -> Option<Score> {
    if node.position.occupied().len() > worker.tablebase_pieces || node.excluded.is_some() {
        return None;
    }
    let score = worker.probe_tablebase(node.position, node.ply, node.depth)?;
    let bound = match score.signum() {
        0 => Bound::Exact,
        1 if score > node.window.alpha => Bound::Lower,
        -1 if score < node.window.beta => Bound::Upper,
        _ => return None,
    };
    (node.best_score, node.depth) = (score, node.depth + PROBE_DEPTH);
    node.store(worker, bound);
    Some(score)
}
