//! Hands out Ataxx moves best first: the table's, and only then the others, by what they gain.

use super::Node;
use super::memory::Memory;
use super::parameters as tuned;
use crate::ataxx::geometry::{neighbours, spread};
use crate::ataxx::{Move, Position};
use crate::game::Game;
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
}

impl Picker {
    /// All moves but the excluded one.
    #[inline(always)]
    pub fn new(node: &Node) -> Picker {
        let stage = if node.excluded.is_some() { Stage::Generate } else { Stage::Known };
        Picker { stage, queue: RankedMoves::new(), known: node.excluded.or(node.known.best_move) }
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
            node.position.generate(&mut self.queue.moves);
            for index in 0..self.queue.moves.len() {
                let mv = self.queue.moves[index];
                if Some(mv) != self.known {
                    self.queue.rank(index, promise(node.position, memory, node.ply, mv));
                }
            }
        }
        self.queue.pop_best().map(|(mv, _)| mv)
    }
}

#[inline(always)]
pub fn promise(position: &Position, memory: &Memory, ply: usize, mv: Move) -> i32 {
    let (ours, theirs) =
        (position.stones(position.side_to_move()), position.stones(!position.side_to_move()));
    let kind = if mv.is_jump() {
        let is_open = spread(spread(theirs)).contains(mv.from());
        -i32::from(is_open) * (neighbours(mv.from()) & ours).len() as i32 * tuned::order_exposure()
    } else {
        tuned::order_extend()
    };
    kind + (neighbours(mv.to()) & theirs).len() as i32 * tuned::order_capture()
        + memory.merit(position, ply, mv)
}
