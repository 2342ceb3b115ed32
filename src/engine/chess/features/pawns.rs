//! The relations of pawns.

use super::FeatureList;
use super::armies::{Armies, of_partner, of_side};
use super::groups::{ESCORT, PATH, RACE, STRUCTURE};
use super::relations::Survey;
use super::traits::Traits;
use crate::chess::Role;
use crate::chess::fills::{FILE, above, below, beside, files_of, rays};
use crate::game::{Bitboard, Side, Square};
use crate::simd::{Cpu, Quad};

/// What each trait of a pawn adds to its place in [`STRUCTURE`], counted in runs of eight ranks.
const TRAIT_WEIGHTS: [u8; 8] = [48, 48, 8, 16, 16, 4, 2, 1];

pub(super) struct Pawns<C> {
    traits: Traits,
    passed: Quad<C>,
    /// What the rooks and queens see up the files: the army's in a side's first word, and the enemy's in its second.
    backed: Quad<C>,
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
        let traits = [
            !opposed,
            passed,
            has_neighbour ^ not_ahead_of_it ^ level_with_it,
            not_ahead_of_it,
            own.attacks(Role::Pawn),
            doubled,
            own.occupied >> 8,
            enemy.attacked & !own.attacked,
        ];
        let [backed, _] = rays(own.majors().interleave(enemy.majors()), !own.occupied, [FILE; 4]);
        Pawns { traits: Traits::new(self.cpu, traits), passed: pawns & passed, backed }
    }

    #[inline(always)]
    pub(super) fn list_pawns(&self, pawns: &Pawns<C>, side: Side, perspective: &mut FeatureList) {
        for square in of_side(self.own.pieces(Role::Pawn), side) {
            let structure = pawns.traits.weigh(side, square, TRAIT_WEIGHTS);
            perspective.add((STRUCTURE.start + 8 * structure + usize::from(square.rank())) as u16);
        }
        for square in of_side(pawns.passed, side) {
            self.list_passed_pawn(square, side, perspective);
            perspective.add(self.escort(pawns, square, side));
        }
    }

    #[inline(always)]
    fn list_passed_pawn(&self, square: Square, side: Side, perspective: &mut FeatureList) {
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

    /// Who stands behind a passed pawn, who holds its last square, and who blocks it.
    #[inline(always)]
    fn escort(&self, pawns: &Pawns<C>, square: Square, side: Side) -> u16 {
        let (own, enemy) = (&self.own, &self.enemy);
        let holds = |sets, square| usize::from(of_side(sets, side).contains(square));
        let (stop, goal) = (square.shifted(8), Square::at(square.file(), 7));
        let behind = holds(pawns.backed, square) + 2 * holds(of_partner(pawns.backed), square);
        let at_goal = holds(enemy.all | enemy.attacked, goal) + 2 * holds(own.attacked, goal);
        let king = enemy.pieces(Role::King);
        let blocker = holds(enemy.minors() | king, stop) + 2 * holds(enemy.majors() | king, stop);
        ESCORT.feature([square.rank().into(), behind, at_goal, blocker])
    }
}
