//! The node at the root, which keeps a line for each move.

use std::cmp::Reverse;

use super::score::{INFINITE, Score, is_decisive, is_loss, is_win, moves_to_win};
use super::{Bound, Line, Ruling, Searchable, Window, Worker};
use crate::simd::Cpu;

pub struct RootMove<M> {
    pub mv: M,
    /// From the last time that it was the best of the moves searched. Its depth is 0 if it never was.
    pub line: Line<M>,
    /// Spent on it in all iterations.
    pub nodes: u64,
    pub ruling: Ruling,
}

impl<M: Copy> RootMove<M> {
    /// A ruling knows better than the search, unless that has found a mate.
    pub fn reported_line(&self) -> Line<M> {
        match self.ruling.score {
            Some(score) if moves_to_win(self.line.score).is_none() => {
                Line { score, bound: Bound::Exact, ..self.line.clone() }
            }
            _ => self.line.clone(),
        }
    }
}

/// Goes back to what was `settled` before an iteration, where that has found nothing to trust instead.
pub fn fall_back<M: Copy + Eq>(
    moves: &mut [RootMove<M>],
    settled: Line<M>,
    was_cut_short: bool,
    is_best: bool,
) {
    let RootMove { mv, line, .. } = &mut moves[0];
    // A move that was not reached may still avoid a fall or a loss, and a win is claimed only with its line.
    let is_doubtful = was_cut_short
        && (line.bound == Bound::Upper
            || is_loss(line.score)
            || is_win(line.score) && line.bound != Bound::Exact);
    if is_decisive(settled.score) && (is_doubtful || is_best && !line.bound.proves(line.score, settled.score))
    {
        let depth = if was_cut_short { settled.depth } else { line.depth };
        restore(moves, Line { depth, ..settled });
    } else if is_doubtful {
        let moves = if settled.moves[0] == *mv { settled.moves.clone() } else { vec![*mv] };
        *line = Line { moves, ..settled };
    }
}

/// Brings the move of a line back to the front, with that line.
pub fn restore<M: Eq>(moves: &mut [RootMove<M>], line: Line<M>) {
    let place = moves.iter().position(|root| root.mv == line.moves[0]).expect("a line starts with its move");
    moves[place].line = line;
    moves[..=place].rotate_right(1);
}

/// The moves to choose among, the most promising first, so that even a search cut short has an answer.
pub fn list_moves<G: Searchable>(worker: &mut Worker<G, impl Cpu>) -> Vec<RootMove<G::Move>> {
    let (wanted, score) = (&worker.job.limits.root_moves, worker.evaluate(0));
    let line = |mv| Line { moves: vec![mv], score, bound: Bound::Exact, depth: 0, selective_depth: 0 };
    let legal = worker.game.current().legal_moves();
    let is_restricted = legal.iter().any(|mv| wanted.contains(mv));
    let allowed = legal.into_iter().filter(|mv| !is_restricted || wanted.contains(mv));
    let ruling = |mv| {
        let of_tablebase = worker.job.rulings.iter().find(|ruled| ruled.0 == mv).map(|ruled| ruled.1);
        of_tablebase.or_else(|| worker.game.current().rule_on(mv)).unwrap_or_default()
    };
    let mut moves: Vec<_> =
        allowed.map(|mv| RootMove { mv, line: line(mv), nodes: 0, ruling: ruling(mv) }).collect();
    order(worker, &mut moves);
    moves
}

/// Within a rank, moves that have been best come first, the latest foremost.
pub fn order<G: Searchable>(worker: &mut Worker<G, impl Cpu>, moves: &mut [RootMove<G::Move>]) {
    let promise = G::root_order(worker);
    moves.sort_by_cached_key(|root| match root.line.depth {
        0 => Reverse((root.ruling.rank, 0, promise(root.mv))),
        depth => Reverse((root.ruling.rank, depth, 0)),
    });
}

/// Brings the best of `moves` to the front, and returns its score.
pub fn search_moves<G: Searchable>(
    worker: &mut Worker<G, impl Cpu>,
    moves: &mut [RootMove<G::Move>],
    depth: i32,
    mut window: Window,
) -> Score {
    let (asked, mut best, mut searched) = (window, -INFINITE, 0);
    for tried in 0..moves.len() {
        if worker.job.limits.is_thrifty && tried >= G::root_breadth(depth) && !is_loss(best) {
            break;
        }
        if worker.tells_details() {
            worker.tell_current_move(moves[tried].mv, tried + 1);
        }
        let (root, nodes_before) = (&mut moves[tried], worker.nodes);
        let score = G::search_root_move(worker, root.mv, tried, depth, window);
        root.nodes += worker.nodes - nodes_before;
        if worker.aborted {
            break;
        }
        (best, searched) = (best.max(score), tried + 1);
        if tried == 0 || score > window.alpha {
            record_line(worker, root, score, window.bound(score));
            moves[..=tried].rotate_right(1);
        }
        window.alpha = window.alpha.max(score);
        if window.is_empty() {
            break;
        }
    }
    if !worker.aborted {
        // When all moves fall short, the bound is the highest of theirs and not the first one's.
        moves[0].line.score = best;
        if moves.len() == worker.game.current().count_moves() {
            G::finish_root(worker, moves[..searched].iter().map(|root| root.mv), depth, asked, best);
        }
    }
    best
}

fn record_line<G: Searchable>(
    worker: &mut Worker<G, impl Cpu>,
    root: &mut RootMove<G::Move>,
    score: Score,
    bound: Bound,
) {
    let mut moves = std::mem::take(&mut root.line.moves);
    // A search that fails finds no line, and the old one is still the best guess.
    if bound == Bound::Exact {
        moves.truncate(1);
        moves.extend(worker.pv.line(1));
    }
    root.line =
        Line { moves, score, bound, depth: worker.root_depth, selective_depth: worker.selective_depth };
}
