//! The relations of an army to the enemy's king.

use super::armies::knight_attacks;
use super::groups::{CHECKS, MATING, SHELTER, SORTIES};
use super::list::Bundle;
use super::relations::Survey;
use crate::chess::Role;
use crate::chess::fills::{beside, files_of};
use crate::game::Bitboard;
use crate::simd::{Cpu, Quad};

pub(super) struct Siege<C> {
    pub features: [Bundle<C>; 2],
    pub safe_queen_checks: Quad<C>,
}

impl<C: Cpu> Survey<'_, C> {
    /// The squares around the enemy king, and those in front of them.
    #[inline(always)]
    pub(super) fn king_zone(&self) -> Quad<C> {
        let ring = self.enemy.attacks(Role::King);
        ring | ring >> 8
    }

    /// Those that the army attacks, and that at most the enemy king guards.
    #[inline(always)]
    fn weak_squares(&self) -> Quad<C> {
        let enemy = &self.enemy;
        self.own.attacked & (!enemy.attacked | enemy.attacks(Role::King) & !enemy.attacked_twice)
    }

    /// Where a piece of the army's could not be taken.
    #[inline(always)]
    pub(super) fn safe_squares(&self) -> Quad<C> {
        !self.own.all & (!self.enemy.attacked | self.weak_squares() & self.own.attacked_twice)
    }

    #[inline(always)]
    pub(super) fn siege(&self) -> Siege<C> {
        let (own, enemy) = (&self.own, &self.enemy);
        let (king, ring, safe) = (enemy.king(), enemy.attacks(Role::King), self.safe_squares());
        let [diagonal, straight] = own.lines_from(king);
        let by_knight = own.attacks(Role::Knight) & knight_attacks(king);
        let [by_bishop, by_rook] = [own.attacks(Role::Bishop) & diagonal, own.attacks(Role::Rook) & straight];
        let (by_queen, by_others) =
            (own.attacks(Role::Queen) & (diagonal | straight), by_knight | by_bishop | by_rook);

        let safe_checks = (safe & by_knight).flag(1)
            | (safe & by_bishop).flag(2)
            | (safe & by_rook).flag(4)
            | (safe & by_queen).flag(8);
        let has_queen = own.pieces(Role::Queen).flag(1);
        let flights = ring & !(enemy.all | own.attacked);
        let escapes = flights.count().at_most(3);
        let checks = CHECKS.features([has_queen, escapes, safe_checks]);

        let (zone, shield) = (self.king_zone(), enemy.pieces(Role::Pawn));
        let open_files = ((king | beside(king)) & !files_of(shield)).count();
        let cover = (zone & shield).count().at_most(3);
        let holes = (zone & self.weak_squares()).count().at_most(5);
        let shelter = SHELTER.features([has_queen, cover, open_files, holes]);

        let risky = !(safe | own.all);
        let sacrifices =
            (risky & by_knight).flag(1) | (risky & by_bishop).flag(2) | (risky & by_rook).flag(4);
        let captures = ((by_others | by_queen) & enemy.all).flag(1);
        let sorties =
            SORTIES.features([(safe & by_queen).few(), (safe & by_others).few(), sacrifices, captures]);

        let (contact, last_rank) = (safe & by_queen & ring, Bitboard::rank(7));
        let along_last_rank = (by_rook | by_queen) & straight & last_rank & !(own.all | enemy.attacked_twice);
        let back_rank = ((flights | king) & !last_rank).where_zero() & 1 | along_last_rank.flag(2);
        let breaches =
            (ring & enemy.all & own.attacked_twice).flag(1) | (ring & own.attacks(Role::Pawn)).flag(2);
        let mating =
            MATING.features([escapes, contact.flag(1) + (contact & straight).flag(1), back_rank, breaches]);

        Siege {
            features: [Bundle::of([checks, shelter]), Bundle::of([sorties, mating])],
            safe_queen_checks: safe & by_queen,
        }
    }
}
