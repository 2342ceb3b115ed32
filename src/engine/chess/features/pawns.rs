//! The relations of pawns.

use super::FeatureSink;
use super::armies::{Armies, of_side};
use super::groups::{PATH, RACE, STRUCTURE};
use super::relations::Survey;
use crate::chess::Role;
use crate::chess::fills::{above, below, beside, files_of};
use crate::game::{Bitboard, Side, Square};
use crate::simd::{Cpu, Operand, Quad};

/// What each trait of a pawn adds to its place in [`STRUCTURE`], counted in runs of eight ranks.
const TRAIT_WEIGHTS: [u8; 8] = [48, 48, 8, 16, 16, 4, 2, 1];

pub(super) struct Pawns<C> {
    /// By side, rank and trait: the files where a pawn would have that trait.
    traits: [[[u8; 8]; 8]; 2],
    passed: Quad<C>,
}

impl<C: Cpu> Survey<'_, C> {
    #[inline(always)]
    pub(super) fn pawns(&self) -> Pawns<C> {
        let (own, enemy) = (&self.own, &self.enemy);
        let (pawns, opposed) = (own.pieces(Role::Pawn), below(enemy.pieces(Role::Pawn)));
        let doubled = below(pawns);
        let passed = !(opposed | beside(opposed) | doubled);
        // Each of these three implies the one before, so two binary digits can count them.
        let (has_neighbour, not_ahead_of_it, level_with_it) =
            (beside(files_of(pawns)), beside(pawns | above(pawns)), beside(pawns));
        let traits = self.cpu.transpose_bytes([
            (!opposed).words(),
            passed.words(),
            (has_neighbour ^ not_ahead_of_it ^ level_with_it).words(),
            not_ahead_of_it.words(),
            own.attacks(Role::Pawn).words(),
            doubled.words(),
            (own.occupied >> 8).words(),
            (enemy.attacked & !own.attacked).words(),
        ]);
        Pawns { traits, passed: pawns & passed }
    }

    #[inline(always)]
    pub(super) fn list_pawns(&self, pawns: &Pawns<C>, side: Side, perspective: &mut impl FeatureSink) {
        for square in of_side(self.own.pieces(Role::Pawn), side) {
            let rank = square.index() / 8;
            let traits =
                u64::from_le_bytes(pawns.traits[side.index()][rank]) >> square.file() & Bitboard::file(0).0;
            // The product's highest byte sums the weights of the traits.
            let structure = (traits.wrapping_mul(u64::from_be_bytes(TRAIT_WEIGHTS)) >> 56) as usize;
            perspective.add((STRUCTURE.start + 8 * structure + rank) as u16);
        }
        for square in of_side(pawns.passed, side) {
            self.list_passed_pawn(square, side, perspective);
        }
    }

    #[inline(always)]
    fn list_passed_pawn(&self, square: Square, side: Side, perspective: &mut impl FeatureSink) {
        let (own, enemy) = (&self.own, &self.enemy);
        let (rank, stop) = (usize::from(square.rank()), square.shifted(8));
        let steps_to = |goal, armies: &Armies<C>| {
            usize::from(of_side(armies.pieces(Role::King), side).first().distance(goal))
        };
        perspective.add(RACE.feature([rank, steps_to(stop, own).min(5), steps_to(stop, enemy).min(5)]));

        let chase = steps_to(Square::at(square.file(), 7), enemy);
        let enemy_has_only_pawns = self.placement.strength(!side) == 0;
        let head_start = if enemy_has_only_pawns { (chase + rank).saturating_sub(7).min(2) } else { 0 };
        let path = Bitboard(Bitboard::file(0).0 << stop.index());
        let is_clear = (path & of_side(enemy.all | enemy.attacked, side)).is_empty();
        let on_stop = |sets| usize::from(of_side(sets, side).contains(stop));
        let way = on_stop(own.occupied) + 2 * on_stop(enemy.attacked) + 4 * on_stop(own.attacked);
        perspective.add(PATH.feature([rank, head_start, way + 8 * usize::from(is_clear)]));
    }
}
