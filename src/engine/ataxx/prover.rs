//! An exact search for forced wins, which the pruning of the usual search could hide or put off.
//!
//! It asks only whether the game is won within a number of plies. Few positions can end that soon at all,
//! and the bounds at the foot of this file say which moves can lead there.

use std::cmp::Reverse;

use super::{counting, draws};
use crate::ataxx::geometry::{BOARD, neighbours, spread};
use crate::ataxx::{BLUE, Move, Position, RED};
use crate::game::{Bitboard, Game, MoveList, Rules, Side};
use crate::host::give_way;
use crate::search::{Bound, Patience, Proof, Score, Solution, TranspositionTable, TtEntry, score};

/// Under classroom rules, no win within this many of the winner's moves is ever missed.
const PROMISED_MOVES: u32 = 4;
/// Further on, a position's key no longer tells how near the jump limit is.
const MOST_MOVES: u32 = 24;
/// Beyond the promise, the usual search is the better bet once a proof has taken this many nodes.
const MOST_NODES: u64 = 20_000_000;
/// An ending is solved with this many empty squares at most, since each takes some thirty times as long.
const SOLVABLE_SQUARES: usize = 6;
/// With less of a lead the result is still open, and the usual search needs all the time.
const CLEAR_LEAD: Score = 800;
const NODES_BETWEEN_POLLS: u64 = 256;
const MOST_CAPTURES: usize = 8;
const PROMISE_SLOTS: u64 = 1 << 15;
const MOST_SLOTS: u64 = 1 << 19;
/// Nearer the horizon, searching again is cheaper than the table.
const FIRST_TABLED_PLIES: u32 = 3;

/// The quickest win that starts with one of `moves`, if it takes no more than `wanted` or is promised.
pub fn prove(root: &Position, moves: &[Move], wanted: Option<u32>, patience: &mut Patience) -> Proof<Move> {
    let promised = (root.variant().rules == Rules::Classroom).then_some(PROMISED_MOVES);
    let Some(horizon) = wanted.max(promised) else { return Proof::Unknown };
    let mut prover = Prover::new(root.side_to_move(), PROMISE_SLOTS, None, patience);
    for plies in 1..=2 * horizon.min(MOST_MOVES) {
        prover.most_nodes = if plies <= 2 * PROMISED_MOVES { u64::MAX } else { MOST_NODES };
        match prover.forced_line(root, moves, plies) {
            Ok(None) => {}
            Ok(Some(moves)) => {
                // Only to report the nodes since the last poll.
                (prover.patience)(prover.nodes % NODES_BETWEEN_POLLS);
                return Proof::Win { moves, plies };
            }
            Err(GaveUp) => return Proof::Unknown,
        }
    }
    if horizon <= MOST_MOVES { Proof::NoWin } else { Proof::Unknown }
}

/// The quickest win or the longest defence, for the side that `score` favours.
pub fn solve(
    root: &Position,
    moves: &[Move],
    score: Score,
    nodes: u64,
    tt: &TranspositionTable,
    patience: impl FnMut(u64) -> bool,
) -> Option<Solution<Move>> {
    let is_clear = score.abs() >= CLEAR_LEAD && root.empty().len() <= SOLVABLE_SQUARES;
    if !is_clear && !score::is_decisive(score) {
        return None;
    }
    let winner = if score > 0 { root.side_to_move() } else { !root.side_to_move() };
    let mut prover = Prover::new(winner, (nodes / 8).clamp(1, MOST_SLOTS), Some(tt), patience);
    prover.most_nodes = nodes;
    for plies in 1..=2 * MOST_MOVES {
        if let Some(moves) = prover.forced_line(root, moves, plies).ok()? {
            return Some(Solution { moves, score: score.signum() * score::win_at(plies as usize) });
        }
    }
    None
}

struct GaveUp;

/// Whether the winner, to move in the position with `key`, wins within `plies`.
#[derive(Clone, Copy, Default)]
struct Answer {
    key: u64,
    plies: u32,
    wins: bool,
}

struct Prover<'a, P> {
    winner: Side,
    table: Vec<Answer>,
    /// Gets the proofs, so that the usual search can follow them on later moves.
    tt: Option<&'a TranspositionTable>,
    patience: P,
    nodes: u64,
    most_nodes: u64,
}

impl<'a, P: FnMut(u64) -> bool> Prover<'a, P> {
    fn new(winner: Side, slots: u64, tt: Option<&'a TranspositionTable>, patience: P) -> Self {
        let table = vec![Answer::default(); slots.next_power_of_two() as usize];
        Prover { winner, table, tt, patience, nodes: 0, most_nodes: 0 }
    }

    /// The play from one of `moves` on, if the winner needs just `plies`. Time may cut it short after the first move.
    fn forced_line(
        &mut self,
        root: &Position,
        moves: &[Move],
        plies: u32,
    ) -> Result<Option<Vec<Move>>, GaveUp> {
        let is_allowed = |mv| moves.contains(&mv);
        if root.side_to_move() != self.winner && self.defence(root, plies, is_allowed)?.is_some() {
            return Ok(None);
        }
        let Some(first) = self.best_move(root, plies, is_allowed)? else { return Ok(None) };
        let (mut line, mut position) = (vec![first], root.after(first));
        self.most_nodes = u64::MAX;
        for left in (1..plies).rev() {
            let Ok(Some(mv)) = self.best_move(&position, left, |_| true) else { break };
            line.push(mv);
            position = position.after(mv);
        }
        Ok(Some(line))
    }

    /// The move that wins within `plies`, or that holds out so long.
    fn best_move(
        &mut self,
        position: &Position,
        plies: u32,
        is_allowed: impl Fn(Move) -> bool,
    ) -> Result<Option<Move>, GaveUp> {
        match plies {
            _ if position.side_to_move() == self.winner => self.winning_move(position, plies, is_allowed),
            1 => Ok(position.legal_moves().into_iter().find(|&mv| is_allowed(mv))),
            _ => self.defence(position, plies - 1, is_allowed),
        }
    }

    /// Whether the winner, who is to move, can force a win within `plies`.
    fn wins(&mut self, position: &Position, mut plies: u32) -> Result<bool, GaveUp> {
        if let Some(outcome) = position.outcome(&[]) {
            return Ok(outcome.winner == Some(self.winner));
        }
        // A wipe-out ends on the winner's own move.
        if plies.is_multiple_of(2) && !may_end_on_count(position, plies) {
            plies = plies.saturating_sub(1);
        }
        if plies < FIRST_TABLED_PLIES {
            return Ok(plies > 0 && self.winning_move(position, plies, |_| true)?.is_some());
        }
        let key = position.key();
        let slot = key as usize & (self.table.len() - 1);
        let known = self.table[slot];
        if known.key == key && if known.wins { known.plies <= plies } else { known.plies >= plies } {
            return Ok(known.wins);
        }
        let wins = !draws::has_fortress(position, !self.winner)
            && self.winning_move(position, plies, |_| true)?.is_some();
        self.table[slot] = Answer { key, plies, wins };
        Ok(wins)
    }

    /// Whether the winner's opponent, who is to move, loses within `plies` whatever it plays.
    fn loses(&mut self, position: &Position, plies: u32) -> Result<bool, GaveUp> {
        if let Some(outcome) = position.outcome(&[]) {
            return Ok(outcome.winner == Some(self.winner));
        }
        let loses = plies > 0 && self.defence(position, plies, |_| true)?.is_none();
        if loses {
            self.publish(position, plies, None);
        }
        Ok(loses)
    }

    fn winning_move(
        &mut self,
        position: &Position,
        plies: u32,
        is_allowed: impl Fn(Move) -> bool,
    ) -> Result<Option<Move>, GaveUp> {
        let Some(targets) = hopeful_targets(position, plies) else { return Ok(None) };
        let mut moves = rated_moves(position, targets, is_allowed);
        moves.sort_unstable_by_key(|&(_, rating)| Reverse(rating));
        for &(mv, _) in &moves {
            self.count_node()?;
            if self.loses(&position.after(mv), plies - 1)? {
                self.publish(position, plies, Some(mv));
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// A move after which the winner cannot win in the rest of `plies`.
    fn defence(
        &mut self,
        position: &Position,
        plies: u32,
        is_allowed: impl Fn(Move) -> bool,
    ) -> Result<Option<Move>, GaveUp> {
        // One extend puts the jump limit out of reach.
        let must_extend = u32::from(position.jumps_left()) <= plies;
        let priority = |(mv, rating): (Move, i16)| (must_extend && !mv.is_jump(), rating);
        let mut moves = rated_moves(position, BOARD, is_allowed);
        // The first move nearly always holds, so the rest are never sorted.
        while let Some(best) = (0..moves.len()).max_by_key(|&index| priority(moves[index])) {
            let (mv, _) = moves.swap_remove(best);
            self.count_node()?;
            if !self.wins(&position.after(mv), plies - 1)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Stores that the mover wins by `winning_move`, or else loses, unless counting would show that as quickly.
    fn publish(&self, position: &Position, plies: u32, winning_move: Option<Move>) {
        let is_news = plies >= FIRST_TABLED_PLIES || position.empty().len() > counting::LAST_SQUARES;
        let Some(tt) = self.tt.filter(|_| is_news) else { return };
        let win = score::win_at(plies as usize);
        let (score, bound) = if winning_move.is_some() { (win, Bound::Lower) } else { (-win, Bound::Upper) };
        let entry =
            TtEntry { best_move: winning_move, score, bound, depth: plies as i32, ..TtEntry::UNKNOWN };
        tt.store(position.key(), 0, entry);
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

/// Each with what it adds to the mover's lead, less what the opponent could take back on the square that it leaves.
fn rated_moves(
    position: &Position,
    targets: Bitboard,
    is_allowed: impl Fn(Move) -> bool,
) -> MoveList<(Move, i16)> {
    let (mover, mut moves) = (position.side_to_move(), MoveList::new());
    position.generate_to(targets, &mut moves);
    let in_danger = spread(spread(position.stones(!mover)));
    let rating = |mv: Move| {
        let is_exposed = mv.is_jump() && in_danger.contains(mv.from());
        let exposed = if is_exposed { (neighbours(mv.from()) & position.stones(mover)).len() } else { 0 };
        position.gain(mv) as i16 - 2 * exposed as i16
    };
    moves.iter().filter(|&&mv| is_allowed(mv)).map(|&mv| (mv, rating(mv))).collect()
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
