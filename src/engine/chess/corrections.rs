//! The correction histories: how far the evaluation has erred in positions that are alike in some way.

use super::parameters as tuned;
use super::stack::Stack;
use super::{Node, endgames};
use crate::chess::{BLACK, Position, Role, WHITE};
use crate::game::{Game, Side, mix};
use crate::search::history::CorrectionHistory;
use crate::search::{MAX_PLY, Score};
use crate::simd::Cpu;

const TABLES: usize = 5;

pub struct Corrections {
    /// By the pawns, by White's non-pawn material, by Black's, by the last two moves, and by the minor pieces and kings.
    tables: [CorrectionHistory; TABLES],
    /// For each ply of the path, the position's hash for each table.
    hashes: [[u64; TABLES]; MAX_PLY + 1],
}

impl Default for Corrections {
    fn default() -> Corrections {
        Corrections { tables: Default::default(), hashes: [[0; TABLES]; MAX_PLY + 1] }
    }
}

impl Corrections {
    pub fn share_with(&self, other: &mut Corrections) {
        other.tables.clone_from(&self.tables);
    }

    /// Finds the entries for the position at `ply`, and prefetches them.
    #[inline(always)]
    pub fn note_position(&mut self, cpu: impl Cpu, stack: &Stack, ply: usize, position: &Position) {
        let played = |back| stack.before(ply, back).played as u64;
        let minors =
            position.by_role(Role::Knight) | position.by_role(Role::Bishop) | position.by_role(Role::King);
        self.hashes[ply] = [
            pawn_hash(position),
            non_pawn_hash(position, WHITE),
            non_pawn_hash(position, BLACK),
            mix(played(1), played(2)),
            mix(minors.0, (minors & position.by_side(WHITE)).0),
        ];
        for (table, &hash) in self.tables.iter().zip(&self.hashes[ply]) {
            table.prefetch(cpu, hash);
        }
    }

    #[inline(always)]
    pub fn of(&self, node: &Node) -> Score {
        let extras = [tuned::correction_pawns(), 0, 0, tuned::correction_moves(), tuned::correction_minors()];
        let (hashes, mut sum) = (&self.hashes[node.ply], 0);
        for table in 0..TABLES {
            let weight = tuned::correction_weight() + extras[table];
            sum += self.tables[table].get(hashes[table], node.position.side_to_move()) * weight;
        }
        sum / 8192
    }

    /// An error that a capture explains says nothing about the evaluation.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn learn(&self, node: &Node) {
        let position = node.position;
        let is_tactical = position.in_check() || node.best_move.is_some_and(|mv| position.is_noisy(mv));
        if !is_tactical
            && !endgames::is_sure(node.evaluation)
            && let Some(error) = node.evaluation_error()
        {
            for (table, &hash) in self.tables.iter().zip(&self.hashes[node.ply]) {
                table.update(hash, position.side_to_move(), error, node.depth);
            }
        }
    }
}

#[inline(always)]
pub fn pawn_hash(position: &Position) -> u64 {
    mix(position.by_role(Role::Pawn).0, position.pieces(WHITE, Role::Pawn).0)
}

#[inline(always)]
fn non_pawn_hash(position: &Position, side: Side) -> u64 {
    let pieces = position.by_side(side) & !position.by_role(Role::Pawn);
    mix(pieces.0, (pieces & position.straight_sliders()).0)
}
