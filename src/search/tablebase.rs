//! Endgames whose results are known.

use super::Score;
use crate::game::{Game, History};

/// What is known of a move at the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ruling {
    /// No move is preferred to one of a higher rank, whatever the search thinks.
    pub rank: i32,
    /// The score to report, unless the search finds a mate.
    pub score: Option<Score>,
    /// Whether it wins by a way that is not known, which the search must then find by looking up the positions below.
    pub needs_probes: bool,
}

pub trait Tablebase<G: Game>: Send + Sync {
    /// The most pieces that a position in it has.
    fn largest(&self) -> usize;

    /// The score of a position at `ply` with `depth` left to search, if it is in the tables and worth looking up.
    fn probe(&self, position: &G, ply: usize, depth: i32) -> Option<Score>;

    fn rule_on(&self, game: &History<G>, mv: G::Move) -> Option<Ruling>;
}
