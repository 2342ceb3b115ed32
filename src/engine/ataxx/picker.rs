//! Hands out Ataxx moves best first: the table's, and only then the others, by what they gain and risk.

use super::Node;
use super::memory::Memory;
use super::parameters as tuned;
use crate::ataxx::geometry::{jumps, neighbours, spread};
use crate::ataxx::{Move, Position};
use crate::game::{Bitboard, Game, Square};
use crate::search::statistics::RankedMoves;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Known,
    Generate,
    Ranked,
}

pub struct Picker {
    stage: Stage,
    queue: RankedMoves<Move>,
    known: Option<Move>,
    best_promise: i32,
    /// How much less the last move promises than the best one in the queue did.
    pub shortfall: i32,
}

impl Picker {
    /// All moves but the excluded one.
    #[inline(always)]
    pub fn new(node: &Node) -> Picker {
        let stage = if node.excluded.is_some() { Stage::Generate } else { Stage::Known };
        let known = node.excluded.or(node.known.best_move);
        Picker { stage, queue: RankedMoves::new(), known, best_promise: i32::MIN, shortfall: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self, node: &Node, memory: &Memory) -> Option<Move> {
        if self.stage == Stage::Known {
            self.stage = Stage::Generate;
            if let Some(mv) = self.known
                && node.position.allows(mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::Generate {
            self.stage = Stage::Ranked;
            self.generate(node, memory);
        }
        loop {
            let (mv, promise) = self.queue.pop_best()?;
            self.best_promise = self.best_promise.max(promise);
            self.shortfall = self.best_promise - promise;
            if Some(mv) != self.known {
                return Some(mv);
            }
        }
    }

    /// Target by target, since all moves to one square share most of their promise.
    #[inline(always)]
    fn generate(&mut self, node: &Node, memory: &Memory) {
        let (position, survey) = (node.position, Survey::of(node.position));
        let (targets, extend_targets) =
            (position.targets(position.side_to_move()), position.extend_targets());
        for to in targets {
            let landing = survey.landing(to);
            if extend_targets.contains(to) {
                let mv = Move::extend(to);
                self.queue.push(mv, landing + tuned::order_extend() + memory.merit(position, node.ply, mv));
            }
            for from in jumps(to) & survey.ours {
                let mv = Move::jump(from, to);
                self.queue.push(mv, landing + survey.leaving(from) + memory.merit(position, node.ply, mv));
            }
        }
        if targets.is_empty() {
            self.queue.push(Move::PASS, 0);
        }
    }
}

/// The board, as the ordering of moves sees it.
struct Survey {
    ours: Bitboard,
    theirs: Bitboard,
    empty: Bitboard,
    their_reach: Bitboard,
}

impl Survey {
    #[inline(always)]
    fn of(position: &Position) -> Survey {
        let mover = position.side_to_move();
        let (ours, theirs) = (position.stones(mover), position.stones(!mover));
        Survey { ours, theirs, empty: position.empty(), their_reach: spread(spread(theirs)) }
    }

    /// The stones that a move to `to` turns, less those that a reply right beside it could turn back.
    #[inline(always)]
    fn landing(&self, to: Square) -> i32 {
        let turned = neighbours(to) & self.theirs;
        let replies = neighbours(to) & self.empty & spread(spread(self.theirs ^ turned));
        let at_risk = spread(replies) & (self.ours | turned | to.set());
        turned.len() as i32 * tuned::order_capture() - at_risk.len() as i32 * tuned::order_risk()
    }

    /// The stones that the opponent could turn from the square that a jump leaves.
    #[inline(always)]
    fn leaving(&self, from: Square) -> i32 {
        let exposed = (neighbours(from) & self.ours).len() as i32;
        -i32::from(self.their_reach.contains(from)) * exposed * tuned::order_exposure()
    }
}

/// The picker's order as one number.
pub fn root_promise(position: &Position, memory: &Memory, mv: Move) -> i32 {
    let survey = Survey::of(position);
    let source = if mv.is_jump() { survey.leaving(mv.from()) } else { tuned::order_extend() };
    survey.landing(mv.to()) + source + memory.merit(position, 0, mv)
}
