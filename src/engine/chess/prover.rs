//! An exact search for short mates, for `go mate`. Pruning overlooks those that rest on zugzwang or a quiet sacrifice.

use crate::chess::{Move, Position};
use crate::game::{Game, History, Rules};
use crate::host::give_way;
use crate::search::{Patience, Proof};

/// Each further move takes about thirty times as long, so longer mates are left to the usual search.
const LONGEST: u32 = 4;

struct GaveUp;

type Answer = Result<Option<Vec<Move>>, GaveUp>;

pub fn prove(
    game: &History<Position>,
    moves: &[Move],
    wanted: Option<u32>,
    patience: &mut Patience,
) -> Proof<Move> {
    let Some(wanted) = wanted.filter(|_| game.current().variant().rules == Rules::Standard) else {
        return Proof::Unknown;
    };
    let mut prover = Prover { repeated: game.repeated(), patience };
    for length in 1..=wanted.min(LONGEST) {
        match prover.mating_line(game.current(), moves, length) {
            Ok(Some(moves)) => return Proof::Win { moves, plies: 2 * length - 1 },
            Ok(None) => {}
            Err(GaveUp) => return Proof::Unknown,
        }
    }
    if wanted <= LONGEST { Proof::NoWin } else { Proof::Unknown }
}

struct Prover<'a, 'b> {
    repeated: Vec<Position>,
    patience: &'a mut Patience<'b>,
}

impl Prover<'_, '_> {
    /// A line that starts with one of `moves` and mates within `length` moves against every defence.
    fn mating_line(&mut self, position: &Position, moves: &[Move], length: u32) -> Answer {
        give_way();
        if !(self.patience)(moves.len() as u64) {
            return Err(GaveUp);
        }
        for &mv in moves {
            let next = position.after(mv);
            let rest = if next.in_check() && next.count_moves() == 0 {
                Some(Vec::new())
            } else if length > 1 && !self.is_drawn(&next) {
                self.longest_defence(&next, length - 1)?
            } else {
                None
            };
            if let Some(rest) = rest {
                return Ok(Some([vec![mv], rest].concat()));
            }
        }
        Ok(None)
    }

    /// The longest of the lines, if every move allows a mate within `length` moves.
    fn longest_defence(&mut self, position: &Position, length: u32) -> Answer {
        let mut longest: Option<Vec<Move>> = None;
        for mv in position.legal_moves() {
            let next = position.after(mv);
            let replies = if self.is_drawn(&next) { Default::default() } else { next.legal_moves() };
            let Some(rest) = self.mating_line(&next, &replies, length)? else { return Ok(None) };
            longest =
                longest.filter(|line| line.len() > rest.len()).or_else(|| Some([vec![mv], rest].concat()));
        }
        Ok(longest)
    }

    fn is_drawn(&self, position: &Position) -> bool {
        position.fifty_moves_passed() || self.repeated.iter().any(|other| other.key() == position.key())
    }
}
