//! Hands out chess moves best first, and generates each kind only when those before it have failed.

use super::Node;
use super::exchange::{material_gain, wins_at_least};
use super::memory::Memory;
use crate::chess::{Move, Position, Role};
use crate::game::Game;
use crate::search::statistics::{Merit, RankedMoves};

/// The merit that one unit of material is worth when captures are ordered.
const MERIT_PER_MATERIAL: i32 = 24;
/// The merit that excuses a capture for losing one unit of material.
const MERIT_PER_LOSS: i32 = 64;
const KILLER_MERIT: i32 = Merit::LIMIT;
const CHECK_MERIT: i32 = Merit::LIMIT / 2;
/// Sends promotions to anything but a queen behind all sound moves.
const UNDERPROMOTION_SCORE: i32 = -8 * Merit::LIMIT;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Known,
    GenerateNoisy,
    WinningNoisy,
    Quiet,
    LosingNoisy,
}

pub struct Picker {
    stage: Stage,
    queue: RankedMoves<Move>,
    known: Option<Move>,
    killer: Option<Move>,
    /// If set, only noisy moves that gain this much are wanted.
    least_gain: Option<i32>,
    wants_quiet: bool,
    /// Any beyond its capacity are tried at once instead of being put off.
    losing: arrayvec::ArrayVec<Move, 32>,
    losing_tried: usize,
}

impl Picker {
    /// All moves that keep the king safe, but the excluded one.
    #[inline(always)]
    pub fn new(node: &Node, killer: Option<Move>) -> Picker {
        Picker {
            stage: if node.excluded.is_some() { Stage::GenerateNoisy } else { Stage::Known },
            queue: RankedMoves::new(),
            known: node.excluded.or(node.known.best_move),
            killer,
            least_gain: None,
            wants_quiet: true,
            losing: arrayvec::ArrayVec::new(),
            losing_tried: 0,
        }
    }

    /// Captures and promotions that gain at least `least_gain`.
    #[inline(always)]
    pub fn noisy(node: &Node, least_gain: i32) -> Picker {
        let mut picker = Picker::new(node, None);
        picker.known = picker.known.filter(|&mv| node.position.is_noisy(mv));
        (picker.least_gain, picker.wants_quiet) = (Some(least_gain), false);
        picker
    }

    #[inline(always)]
    pub fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    /// The move that is likely to come next, if it has been generated.
    #[inline(always)]
    pub fn following(&self) -> Option<Move> {
        self.queue.peek_best()
    }

    #[inline(always)]
    pub fn is_at_losing_captures(&self) -> bool {
        self.stage == Stage::LosingNoisy
    }

    #[inline(always)]
    pub fn next(&mut self, node: &Node, memory: &Memory) -> Option<Move> {
        let position = node.position;
        if self.stage == Stage::Known {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.known
                && position.is_safe(mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::WinningNoisy;
            position.safe_noisy_moves(&mut self.queue.moves);
            self.rank_from(
                0,
                #[inline(always)]
                |mv| noisy_score(position, memory, mv),
            );
        }
        if self.stage == Stage::WinningNoisy {
            if let Some(mv) = self.next_winning(position, memory) {
                return Some(mv);
            }
            self.stage = Stage::Quiet;
            if self.wants_quiet {
                let (first, killer, checks) =
                    (self.queue.moves.len(), self.killer, position.checking_squares());
                position.safe_quiet_moves(&mut self.queue.moves);
                self.rank_from(
                    first,
                    #[inline(always)]
                    |mv| {
                        let is_check = checks[position.mover(mv).role().index()].contains(mv.to());
                        memory.quiet_merit(position, node.ply, mv)
                            + i32::from(Some(mv) == killer) * KILLER_MERIT
                            + i32::from(is_check) * CHECK_MERIT
                    },
                );
            }
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiet
                && let Some((mv, _)) = self.queue.pop_best()
            {
                return Some(mv);
            }
            self.stage = Stage::LosingNoisy;
        }
        self.losing_tried += 1;
        self.losing.get(self.losing_tried - 1).copied()
    }

    #[inline(always)]
    fn rank_from(&mut self, first: usize, score: impl Fn(Move) -> i32) {
        for index in first..self.queue.moves.len() {
            let mv = self.queue.moves[index];
            if Some(mv) != self.known {
                self.queue.rank(index, score(mv));
            }
        }
    }

    #[inline(always)]
    fn next_winning(&mut self, position: &Position, memory: &Memory) -> Option<Move> {
        while let Some((mv, score)) = self.queue.pop_best() {
            let needed =
                self.least_gain.unwrap_or_else(|| -memory.noisy_merit(position, mv) / MERIT_PER_LOSS);
            let is_winning = score != UNDERPROMOTION_SCORE && wins_at_least(position, mv, needed);
            if is_winning || self.least_gain.is_none() && self.losing.try_push(mv).is_err() {
                return Some(mv);
            }
        }
        None
    }
}

#[inline(always)]
fn noisy_score(position: &Position, memory: &Memory, mv: Move) -> i32 {
    if mv.promotion().is_some_and(|role| role != Role::Queen) {
        return UNDERPROMOTION_SCORE;
    }
    material_gain(position, mv) * MERIT_PER_MATERIAL + memory.noisy_merit(position, mv)
}

/// The picker's order as one number. Classroom chess also has moves that give the king away.
pub fn root_promise(position: &Position, memory: &Memory, mv: Move) -> i32 {
    const TIER: i32 = 16 * Merit::LIMIT;
    debug_assert!(position.is_legal(mv));
    if !position.is_safe(mv) && position.victim(mv) != Some(Role::King) {
        -2 * TIER
    } else if position.is_noisy(mv) {
        noisy_score(position, memory, mv) + if wins_at_least(position, mv, 0) { TIER } else { -TIER }
    } else {
        memory.quiet_merit(position, 0, mv)
    }
}
