//! Once a game is as good as won, the search goes after the king. Material says little of who mates sooner, and the usual
//! pruning overlooks sacrifices and zugzwang. Play loses nothing by it, since no closer game is searched this way.

use super::{Node, Worker};
use crate::chess::{Move, Position, attacks};
use crate::game::{Game, Rules};
use crate::search::lmr::PLY;
use crate::search::{Bound, Score, score};
use crate::simd::Cpu;

/// The lead from which the hunt is on.
const DECIDED: Score = 1200;
/// What the hunter gains for each flight fewer than `MANY_FLIGHTS`. That sets in gradually, over `RAMP` beyond `DECIDED`.
const LOST_FLIGHT: Score = 100;
const MANY_FLIGHTS: i32 = 5;
const RAMP: Score = 400;

/// Whether the node asks only how large a win is.
#[inline(always)]
pub fn is_on(node: &Node) -> bool {
    is_hunting(node) || is_fleeing(node)
}

#[inline(always)]
fn is_hunting(node: &Node) -> bool {
    node.window.alpha >= DECIDED
}

#[inline(always)]
fn is_fleeing(node: &Node) -> bool {
    node.window.beta <= -DECIDED
}

/// The squares that the mover's king can step to.
#[inline(always)]
pub fn flights(position: &Position) -> i32 {
    let mover = position.side_to_move();
    (attacks::king(position.king(mover)) & !(position.by_side(mover) | position.threats())).len() as i32
}

/// Adds to a winning evaluation, the more the tighter the net around the king is. The mover is not in check.
#[inline(always)]
pub fn with_mating_net(cpu: impl Cpu, position: &Position, evaluation: Score) -> Score {
    if evaluation.abs() <= DECIDED {
        return evaluation;
    }
    let mut prey_to_move = *position;
    if evaluation > 0 {
        prey_to_move.play_null_move(cpu);
    }
    let net = LOST_FLIGHT * (MANY_FLIGHTS - flights(&prey_to_move)).max(0);
    evaluation + evaluation.signum() * net * (evaluation.abs() - DECIDED).min(RAMP) / RAMP
}

/// What is added to the reduction of the move to `child`. The hunter's count by the flights that they leave, and the prey's
/// late moves hardly differ.
#[inline(always)]
pub fn reduction(node: &Node, child: &Position) -> i32 {
    if is_hunting(node) { PLY * (flights(child) - 1) } else { PLY * i32::from(is_fleeing(node)) }
}

/// The one-reply extension.
#[inline(always)]
pub fn extends(worker: &Worker<impl Cpu>, node: &Node, child: &Position) -> bool {
    is_hunting(node)
        && node.ply < 2 * worker.root_depth as usize
        && flights(child) <= 1
        && child.count_moves() <= 1
}

/// At the horizon, where quiescence would try no quiet check.
#[inline(always)]
pub fn mate_in_one<const PV: bool>(worker: &mut Worker<impl Cpu>, node: &mut Node) -> Option<Score> {
    let position = node.position;
    if node.window.alpha.max(node.evaluation) < DECIDED
        || node.depth < 0
        || position.variant().rules != Rules::Standard
    {
        return None;
    }
    let mate = mating_move(worker.cpu, position)?;
    if PV {
        worker.pv.replace(node.ply, [mate].into_iter());
    }
    // A search with another window would not look for it, and so lose the end of a proof.
    (node.best_move, node.best_score) = (Some(mate), score::win_at(node.ply + 1));
    node.store(worker, Bound::Exact);
    Some(node.best_score)
}

/// Among the direct checks.
#[inline(always)]
fn mating_move(cpu: impl Cpu, position: &Position) -> Option<Move> {
    cpu.enter(
        #[inline(always)]
        || {
            let checks = position.checking_squares();
            for &mv in &position.legal_moves() {
                if checks[position.mover(mv).role().index()].contains(mv.to()) {
                    let mut next = *position;
                    next.play(cpu, mv);
                    if next.in_check() && flights(&next) == 0 && next.count_moves() == 0 {
                        return Some(mv);
                    }
                }
            }
            None
        },
    )
}
