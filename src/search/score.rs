//! Scores, always for the side to move, and the window that a search looks for one in.

use std::ops::Neg;

use super::MAX_PLY;
use crate::game::{Outcome, Side};

pub type Score = i32;

pub const DRAW: Score = 0;
/// A game that is won now. A win that is `n` plies away scores `n` less.
pub const WIN: Score = 32_000;
pub const INFINITE: Score = WIN + 1;
/// A win that a tablebase proves now; one that it proves `n` plies on scores `n` less.
pub const TABLEBASE_WIN: Score = 31_000;
/// Evaluations stay within this; all beyond it is a proven result.
pub const MAX_EVALUATION: Score = 30_000;
/// The table can carry a win from further away than one search looks.
const LONGEST_WIN: Score = 4 * MAX_PLY as Score;

#[inline(always)]
pub const fn win_at(ply: usize) -> Score {
    WIN - ply as Score
}

#[inline(always)]
pub const fn loss_at(ply: usize) -> Score {
    -win_at(ply)
}

#[inline(always)]
pub const fn is_win(score: Score) -> bool {
    score > MAX_EVALUATION
}

#[inline(always)]
pub const fn is_loss(score: Score) -> bool {
    is_win(-score)
}

#[inline(always)]
pub const fn is_decisive(score: Score) -> bool {
    is_win(score.abs())
}

#[inline(always)]
pub fn clamp_evaluation(score: Score) -> Score {
    score.clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

/// What a game that has ended at `ply` is worth to `side`.
#[inline(always)]
pub fn of_outcome(outcome: Outcome, side: Side, ply: usize) -> Score {
    match outcome.winner {
        None => DRAW,
        Some(winner) if winner == side => win_at(ply),
        Some(_) => loss_at(ply),
    }
}

/// The plies from the root to a proven win or loss, or to the tablebase's proof of it.
#[inline(always)]
pub const fn plies_to_proof(score: Score) -> i32 {
    if score.abs() > TABLEBASE_WIN { WIN - score.abs() } else { TABLEBASE_WIN - score.abs() }
}

/// The winner's own moves until the game ends, negative if that is the opponent.
pub fn moves_to_win(score: Score) -> Option<i32> {
    let plies = WIN - score.abs();
    (plies <= LONGEST_WIN).then(|| if score > 0 { ((plies + 1) / 2).max(1) } else { -(plies / 2) })
}

/// What a score says about the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing: only the evaluation is known.
    None,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    #[inline(always)]
    pub const fn is_at_least(self) -> bool {
        matches!(self, Bound::Lower | Bound::Exact)
    }

    #[inline(always)]
    pub const fn is_at_most(self) -> bool {
        matches!(self, Bound::Upper | Bound::Exact)
    }

    /// Whether `score`, with this bound, shows on which side of `threshold` the true value lies.
    #[inline(always)]
    pub const fn settles(self, score: Score, threshold: Score) -> bool {
        if score >= threshold { self.is_at_least() } else { self.is_at_most() }
    }

    /// Whether `score`, with this bound, shows that the side that wins at `result` does at least as well.
    #[inline(always)]
    pub const fn proves(self, score: Score, result: Score) -> bool {
        if result > 0 { self.is_at_least() && score >= result } else { self.is_at_most() && score <= result }
    }
}

/// Scores strictly between `alpha` and `beta` are exact; the others are bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Window = Window { alpha: -INFINITE, beta: INFINITE };

    /// Asks only whether the score is at least `threshold`.
    #[inline(always)]
    pub const fn reaching(threshold: Score) -> Window {
        Window { alpha: threshold - 1, beta: threshold }
    }

    /// Without the scores that cannot occur at `ply`, since no game ends sooner than `earliest_win` plies on.
    #[inline(always)]
    pub fn reachable(self, ply: usize, earliest_win: usize) -> Window {
        Window { alpha: self.alpha.max(loss_at(ply)), beta: self.beta.min(win_at(ply + earliest_win)) }
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.alpha >= self.beta
    }

    #[inline(always)]
    pub const fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score <= self.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        }
    }
}

/// The same window as the opponent sees it.
impl Neg for Window {
    type Output = Window;

    #[inline(always)]
    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_counts_the_winners_moves_whoever_ends_the_game() {
        let wins: Vec<_> = (0..=4).map(|ply| moves_to_win(win_at(ply))).collect();
        let losses: Vec<_> = (0..=4).map(|ply| moves_to_win(loss_at(ply))).collect();
        assert_eq!(wins, [1, 1, 1, 2, 2].map(Some));
        assert_eq!(losses, [0, 0, -1, -1, -2].map(Some));
        assert_eq!(moves_to_win(MAX_EVALUATION), None);
    }
}
