//! An exact search for short mates, for `go mate`. Pruning overlooks those that rest on zugzwang or a quiet sacrifice.

use crate::chess::{Move, Position};
use crate::game::{Game, Rules};
use crate::search::{Patience, Proof};

/// Each further move takes about thirty times as long, so longer mates are left to the usual search.
const LONGEST: u32 = 4;

struct GaveUp;

pub fn prove(
    position: &Position,
    moves: &[Move],
    wanted: Option<u32>,
    patience: &mut Patience,
) -> Proof<Move> {
    let Some(wanted) = wanted.filter(|_| position.variant().rules == Rules::Standard) else {
        return Proof::Unknown;
    };
    for length in 1..=wanted.min(LONGEST) {
        match mating_line(position, moves, length, patience) {
            Ok(Some(moves)) => return Proof::Win { moves, plies: 2 * length - 1 },
            Ok(None) => {}
            Err(GaveUp) => return Proof::Unknown,
        }
    }
    if wanted <= LONGEST { Proof::NoWin } else { Proof::Unknown }
}

/// A line that starts with one of `moves` and mates within `length` moves against every defence.
fn mating_line(
    position: &Position,
    moves: &[Move],
    length: u32,
    patience: &mut Patience,
) -> Result<Option<Vec<Move>>, GaveUp> {
    if !patience(moves.len() as u64) {
        return Err(GaveUp);
    }
    for &mv in moves {
        let next = position.after(mv);
        let rest = if next.in_check() && next.count_moves() == 0 {
            Some(Vec::new())
        } else if length > 1 && !next.fifty_moves_passed() {
            longest_defence(&next, length - 1, patience)?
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
fn longest_defence(
    position: &Position,
    length: u32,
    patience: &mut Patience,
) -> Result<Option<Vec<Move>>, GaveUp> {
    let mut longest: Option<Vec<Move>> = None;
    for mv in position.legal_moves() {
        let next = position.after(mv);
        let replies = if next.fifty_moves_passed() { Default::default() } else { next.legal_moves() };
        let Some(rest) = mating_line(&next, &replies, length, patience)? else { return Ok(None) };
        longest = longest.filter(|line| line.len() > rest.len()).or_else(|| Some([vec![mv], rest].concat()));
    }
    Ok(longest)
}
