//! What the engine knows of chess endings without tablebases: exactly with up to four pieces, and by rule with more.

mod bitbases;
mod distances;
mod placement;
mod progress;
mod scaling;
#[cfg(feature = "tools")]
pub mod solver;
mod table;
#[cfg(test)]
mod tests;

pub use bitbases::covers;
pub use distances::line;
pub use progress::{is_sure, sure_win};
pub use scaling::scale;

use crate::chess::{FIFTY_MOVES, Move, Position};
use crate::game::{Game, History, Side};
use crate::search::{Ruling, Score, score};

/// How one search may use the tables.
#[derive(Default)]
pub struct Trust {
    /// If the root is a draw already, draws are searched on, to find the move that asks the most of the opponent.
    searches_draws: bool,
    /// Mates are taken from the table up to this length. It is `None` until the root is in such an ending, or a proven mate
    /// would tempt the hunter to give its queen away.
    longest_mate: Option<usize>,
}

impl Trust {
    pub fn of(game: &History<Position>) -> Trust {
        let root = game.current();
        if !covers(root) {
            return Trust::default();
        }
        let Some(hunter) = bitbases::winner(root) else {
            return Trust { searches_draws: true, longest_mate: None };
        };
        // The table's way might lead through a position that has occurred twice, unless it starts nearer to the mate.
        let nearest = game.repeated().iter().filter_map(|each| distances::plies_to_mate(each, hunter)).min();
        let longest_mate = distances::plies_to_mate(root, hunter).map(|_| nearest.unwrap_or(usize::MAX));
        Trust { searches_draws: false, longest_mate }
    }

    /// The true score of a position that the bitbases [cover](covers), with its winner. Searching on would only blur it.
    #[cold]
    pub fn exact_score(&self, position: &Position, ply: usize) -> Option<(Score, Option<Side>)> {
        let Some(hunter) = bitbases::winner(position) else {
            return (!self.searches_draws).then_some((score::DRAW, None));
        };
        let longest = self.longest_mate?;
        let plies = distances::plies_to_mate(position, hunter).filter(|&plies| plies <= longest)?;
        // A mate on the last ply still counts.
        if usize::from(position.halfmove_clock()) + plies > usize::from(FIFTY_MOVES) {
            let can_reset_clock =
                position.by_side(!hunter).has_several() || position.non_pawn_material(hunter).is_empty();
            return (!can_reset_clock).then_some((score::DRAW, None));
        }
        let win = score::win_at(ply + plies);
        Some((if hunter == position.side_to_move() { win } else { -win }, Some(hunter)))
    }
}

/// Whether the moves that win a [covered](covers) position may be still to come, when the `best` so far has this score.
#[cold]
pub fn may_hide_win(position: &Position, best: Score) -> bool {
    best == score::DRAW
        || !is_sure(best.max(0)) && bitbases::winner(position) == Some(position.side_to_move())
}

/// Keeps a draw at the root, and shows it as one. Wins and losses need no ruling, since the search sees all draws below them.
pub fn rule_on(root: &Position, mv: Move) -> Option<Ruling> {
    (covers(root) && bitbases::winner(root).is_none()).then(|| match bitbases::winner(&root.after(mv)) {
        None => Ruling { score: Some(score::DRAW), ..Ruling::default() },
        Some(_) => Ruling { rank: -1, ..Ruling::default() },
    })
}
