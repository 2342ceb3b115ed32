//! An exact search for short forced wins, which the pruning of the usual search could hide.
//!
//! It asks only whether the game is won within a number of plies. Few positions can end that soon at all,
//! and the bounds at the foot of this file say which moves can lead there.

use std::cmp::Reverse;

use crate::ataxx::geometry::{BOARD, neighbours, spread};
use crate::ataxx::{BLUE, Move, Position, RED};
use crate::game::{Bitboard, Game, MoveList, Rules};
use crate::host::give_way;
use crate::search::{Patience, Proof};

/// Under classroom rules, no win within this many of the winner's moves is ever missed.
const PROMISED_MOVES: u32 = 4;
/// Further on, a position's key no longer tells how near the jump limit is.
const MOST_MOVES: u32 = 24;
/// Beyond the policy, the usual search is the better bet once a proof has taken this many nodes.
const MOST_NODES: u64 = 20_000_000;
const NODES_BETWEEN_POLLS: u64 = 256;
const MOST_CAPTURES: usize = 8;
const TABLE_SLOTS: usize = 1 << 15;
/// Nearer the horizon, searching again is cheaper than the table.
const FIRST_TABLED_PLIES: u32 = 3;

/// The quickest win that starts with one of `moves`, if it takes no more than `wanted` or is promised.
pub fn prove(root: &Position, moves: &[Move], wanted: Option<u32>, patience: &mut Patience) -> Proof<Move> {
    let promised = (root.variant().rules == Rules::Classroom).then_some(PROMISED_MOVES);
    let Some(horizon) = wanted.max(promised) else { return Proof::Unknown };
    let mut prover =
        Prover { table: vec![Answer::default(); TABLE_SLOTS], patience, nodes: 0, most_nodes: 0 };
    for plies in 1..=2 * horizon.min(MOST_MOVES) {
        prover.most_nodes = if plies <= 2 * PROMISED_MOVES { u64::MAX } else { MOST_NODES };
        match prover.winning_move(root, plies, |mv| moves.contains(&mv)) {
            Ok(None) => {}
            Ok(Some(first)) => {
                let moves = prover.line(root, first, plies);
                (prover.patience)(prover.nodes % NODES_BETWEEN_POLLS);
                return Proof::Win { moves, plies };
            }
            Err(GaveUp) => return Proof::Unknown,
        }
    }
    if horizon <= MOST_MOVES { Proof::NoWin } else { Proof::Unknown }
}

struct GaveUp;

/// Whether the side to move in the position with `key` wins within `plies`.
#[derive(Clone, Copy, Default)]
struct Answer {
    key: u64,
    plies: u32,
    wins: bool,
}

struct Prover<'a, 'b> {
    table: Vec<Answer>,
    patience: &'a mut Patience<'b>,
    nodes: u64,
    most_nodes: u64,
}

impl Prover<'_, '_> {
    /// Whether the side to move can force a win within `plies`.
    fn wins(&mut self, position: &Position, mut plies: u32) -> Result<bool, GaveUp> {
        if let Some(outcome) = position.outcome(&[]) {
            return Ok(outcome.winner == Some(position.side_to_move()));
        }
        // A wipe-out ends on the winner's own move.
        if plies.is_multiple_of(2) && !may_end_on_count(position, plies) {
            plies = plies.saturating_sub(1);
        }
        if plies < FIRST_TABLED_PLIES {
            return Ok(plies > 0 && self.winning_move(position, plies, |_| true)?.is_some());
        }
        let key = position.key();
        let slot = key as usize % TABLE_SLOTS;
        let known = self.table[slot];
        if known.key == key && if known.wins { known.plies <= plies } else { known.plies >= plies } {
            return Ok(known.wins);
        }
        let wins = self.winning_move(position, plies, |_| true)?.is_some();
        self.table[slot] = Answer { key, plies, wins };
        Ok(wins)
    }

    /// Whether the side to move loses within `plies`, whatever it plays.
    fn loses(&mut self, position: &Position, plies: u32) -> Result<bool, GaveUp> {
        match position.outcome(&[]) {
            Some(outcome) => Ok(outcome.winner == Some(!position.side_to_move())),
            None => Ok(plies > 0 && self.defence(position, plies)?.is_none()),
        }
    }

    fn winning_move(
        &mut self,
        position: &Position,
        plies: u32,
        is_allowed: impl Fn(Move) -> bool,
    ) -> Result<Option<Move>, GaveUp> {
        let Some(targets) = hopeful_targets(position, plies) else { return Ok(None) };
        let mut moves = position.legal_moves();
        moves.retain(|&mut mv| (mv == Move::PASS || targets.contains(mv.to())) && is_allowed(mv));
        moves.sort_unstable_by_key(|&mv| Reverse(position.gain(mv)));
        for mv in moves {
            self.count_node()?;
            if self.loses(&position.after(mv), plies - 1)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// A move after which the opponent cannot win in the rest of `plies`.
    fn defence(&mut self, position: &Position, plies: u32) -> Result<Option<Move>, GaveUp> {
        // One extend puts the jump limit out of reach.
        let must_extend = u32::from(position.jumps_left()) <= plies;
        let policy = |mv: Move| (must_extend && !mv.is_jump(), position.gain(mv));
        let mut moves: MoveList<Move> = position.legal_moves();
        // The first move nearly always holds, so the rest are never sorted.
        while let Some(best) = (0..moves.len()).max_by_key(|&index| policy(moves[index])) {
            let mv = moves.swap_remove(best);
            self.count_node()?;
            if !self.wins(&position.after(mv), plies - 1)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// The play that follows `first` when the loser holds out for all of `plies`, as far as time allows.
    fn line(&mut self, root: &Position, first: Move, plies: u32) -> Vec<Move> {
        let (mut line, mut position) = (vec![first], root.after(first));
        for left in (1..plies).rev() {
            let next = match left {
                _ if position.side_to_move() == root.side_to_move() => {
                    self.winning_move(&position, left, |_| true)
                }
                1 => Ok(position.legal_moves().first().copied()),
                _ => self.defence(&position, left - 1),
            };
            let Ok(Some(mv)) = next else { break };
            line.push(mv);
            position = position.after(mv);
        }
        line
    }

    fn count_node(&mut self) -> Result<(), GaveUp> {
        self.nodes += 1;
        let goes_on =
            !self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) || self.poll() && self.nodes < self.most_nodes;
        if goes_on { Ok(()) } else { Err(GaveUp) }
    }

    fn poll(&mut self) -> bool {
        give_way();
        (self.patience)(NODES_BETWEEN_POLLS)
    }
}

/// The squares on which a move might start a win within `plies`. `None` if not even a pass can.
fn hopeful_targets(position: &Position, plies: u32) -> Option<Bitboard> {
    if may_end_on_count(position, plies) {
        return Some(BOARD);
    }
    let mover = position.side_to_move();
    let (enemies, later_moves) = (position.stones(!mover), (plies as usize - 1) / 2);
    if enemies.len() > MOST_CAPTURES * (later_moves + 1) {
        return None;
    }
    let targets = position.targets(mover);
    let hopeful = targets
        .into_iter()
        .filter(|&to| may_be_wiped_out(enemies & !neighbours(to), position.empty() ^ to.set(), later_moves))
        .fold(Bitboard::EMPTY, |hopeful, to| hopeful | to.set());
    (hopeful.any() || targets.is_empty()).then_some(hopeful)
}

/// Whether the stones might be counted within `plies`: on the jump limit, or because nobody can move.
///
/// For nobody to move, every empty square in reach of a stone must be filled: a stone that jumps away from one
/// leaves a hole that must be filled in turn. A ply fills at most one.
fn may_end_on_count(position: &Position, plies: u32) -> bool {
    let in_reach = position.targets(RED) | position.targets(BLUE);
    let limit_decides = position.variant().rules == Rules::Classroom;
    in_reach.len() <= plies as usize || limit_decides && u32::from(position.jumps_left()) <= plies
}

/// Whether `moves` more moves might take all of `stones`, whose owner moves first. It never loses one by moving.
fn may_be_wiped_out(stones: Bitboard, empty: Bitboard, moves: usize) -> bool {
    if moves == 1 && (spread(stones) & empty).any() {
        // An extend leaves them all where they are, so one square must touch them all.
        return stones.into_iter().fold(BOARD, |touching, stone| touching & neighbours(stone)).any();
    }
    stones.len() <= MOST_CAPTURES * moves
}

#[cfg(test)]
mod tests;
