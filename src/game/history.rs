use std::collections::TryReserveError;
use std::ops::Range;

use super::{Game, Outcome};

/// A game in progress: where it started and the moves since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<G: Game> {
    /// One more than there are moves.
    positions: Vec<G>,
    moves: Vec<G::Move>,
}

impl<G: Game> History<G> {
    pub fn new(start: G) -> Self {
        History { positions: vec![start], moves: Vec::new() }
    }

    pub fn start(&self) -> &G {
        &self.positions[0]
    }

    pub fn current(&self) -> &G {
        &self.positions[self.moves.len()]
    }

    /// The position before each move, oldest first.
    pub fn earlier(&self) -> &[G] {
        &self.positions[..self.moves.len()]
    }

    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The part from one ply to another.
    pub fn part(&self, plies: Range<usize>) -> History<G> {
        History {
            positions: self.positions[plies.start..=plies.end].to_vec(),
            moves: self.moves[plies].to_vec(),
        }
    }

    /// Makes room for more moves.
    pub fn try_reserve(&mut self, plies: usize) -> Result<(), TryReserveError> {
        self.positions.try_reserve_exact(plies)?;
        self.moves.try_reserve_exact(plies)
    }

    /// Plays a move that is known to be legal.
    pub fn play(&mut self, mv: G::Move) {
        debug_assert!(self.current().is_legal(mv));
        self.positions.push(self.current().after(mv));
        self.moves.push(mv);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        let undone = self.moves.pop()?;
        self.positions.pop();
        Some(undone)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.current().outcome(self.earlier())
    }
}
