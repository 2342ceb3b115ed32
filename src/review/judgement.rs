//! How lost chances become marks and accuracy. `docs/review.md` explains the numbers.

/// Accuracy halves when the typical loss of a move grows by this much.
const HALVING_LOSS: f64 = 0.15;
/// What a move counts for in a game that is as good as decided.
const LEAST_WEIGHT: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    pub const ALL: [Mark; 3] = [Mark::Inaccuracy, Mark::Mistake, Mark::Blunder];

    fn least_loss(self) -> f64 {
        [0.08, 0.16, 0.30][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["inaccuracies", "mistakes", "blunders"][self as usize]
    }

    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

/// A player's choice among several moves, as the points to expect, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// With the best move.
    pub offered: f64,
    /// With the one that was played; never more.
    pub kept: f64,
}

impl Decision {
    fn loss(self) -> f64 {
        self.offered - self.kept
    }

    pub fn mark(self) -> Option<Mark> {
        Mark::ALL.into_iter().rfind(|mark| self.loss() >= mark.least_loss())
    }

    /// How open the game was. Where it is decided, hardly any move can lose chances, and none earns much credit.
    fn weight(self) -> f64 {
        let nearest_even = self.offered.min(self.kept.max(0.5));
        (4.0 * nearest_even * (1.0 - nearest_even)).max(LEAST_WEIGHT)
    }
}

/// In percent; `None` for a player who had nothing to decide. The losses are squared, so that many quiet moves
/// do not hide the one that lost the game.
pub fn accuracy(decisions: impl Iterator<Item = Decision>) -> Option<f64> {
    let (squares, weights) = decisions.fold((0.0, 0.0), |(squares, weights), decision| {
        (squares + decision.weight() * decision.loss().powi(2), weights + decision.weight())
    });
    (weights > 0.0).then(|| 100.0 * 0.5f64.powf((squares / weights).sqrt() / HALVING_LOSS))
}
