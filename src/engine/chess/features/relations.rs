//! Features for how the pieces bear on each other, which a network would need far more games to work out from their
//! squares. Each perspective gets those of its own army, and of its attack on the other king.

use super::armies::{Armies, Squad, knight_attacks};
use super::groups::{BALANCE, CHECKS, CONTACT, FREEDOM, SHELTER};
use super::placement::Placement;
use super::{FeatureList, FeatureSink};
use crate::chess::fills::{below, beside, files_of};
use crate::chess::{BLACK, Role, WHITE};
use crate::game::{Bitboard, Side};
use crate::simd::{Cpu, Quad};

/// Adds to White's perspective and to Black's.
#[inline(never)]
pub fn list<C: Cpu>(cpu: C, placement: &Placement, perspectives: &mut [FeatureList; 2]) {
    cpu.enter(
        #[inline(always)]
        || {
            if !C::HAS_VECTORS || list_if_usual(cpu, placement, perspectives.each_mut()).is_none() {
                list_any_armies(cpu, placement, perspectives);
            }
        },
    );
}

/// The same for any sinks, which can stay in registers since it calls nothing. `None` if promotions have given a side more
/// pieces of a role than it started with.
#[inline(always)]
pub fn list_if_usual<S: FeatureSink>(
    cpu: impl Cpu,
    placement: &Placement,
    perspectives: [S; 2],
) -> Option<[S; 2]> {
    if Armies::of(cpu, placement).fit_in(1) {
        Some(Survey::new(cpu, placement, 1).list(perspectives))
    } else {
        None
    }
}

#[inline(never)]
fn list_any_armies(cpu: impl Cpu, placement: &Placement, perspectives: &mut [FeatureList; 2]) {
    cpu.enter(
        #[inline(always)]
        || {
            let mut squads = 1;
            while !Armies::of(cpu, placement).fit_in(squads) {
                squads += 1;
            }
            Survey::new(cpu, placement, squads).list(perspectives.each_mut());
        },
    );
}

/// The board as each side sees it.
pub(super) struct Survey<'a, C> {
    pub cpu: C,
    pub placement: &'a Placement,
    pub own: Armies<C>,
    pub enemy: Armies<C>,
    /// How many squads each role needs.
    squads: usize,
}

impl<'a, C: Cpu> Survey<'a, C> {
    #[inline(always)]
    fn new(cpu: C, placement: &'a Placement, squads: usize) -> Self {
        let mut own = Armies::of(cpu, placement);
        own.find_attacks(squads);
        Survey { cpu, placement, own, enemy: own.enemies(), squads }
    }

    #[inline(always)]
    fn list<S: FeatureSink>(&self, mut perspectives: [S; 2]) -> [S; 2] {
        let (siege, pawns) = (self.siege(), self.pawns());
        for number in 0..self.squads {
            let [knights, bishops] = [self.of_role(Role::Knight, number), self.of_role(Role::Bishop, number)];
            let [rooks, queens] = [self.of_role(Role::Rook, number), self.of_role(Role::Queen, number)];
            let queens = queens[0].interleave(queens[1]);
            add_all(
                &mut perspectives,
                [knights[0], knights[1], bishops[0], bishops[1], rooks[0], rooks[1], queens],
            );
        }
        add_all(&mut perspectives, [siege]);
        let [white, black] = &mut perspectives;
        white.add(self.balance(WHITE));
        black.add(self.balance(BLACK));
        self.list_pawns(&pawns, WHITE, white);
        self.list_pawns(&pawns, BLACK, black);
        perspectives
    }

    /// The squares around the enemy king, and those in front of them.
    #[inline(always)]
    fn king_zone(&self) -> Quad<C> {
        let ring = self.enemy.attacks(Role::King);
        ring | ring >> 8
    }

    /// Two features for each member of a squad.
    #[inline(always)]
    fn of_role(&self, role: Role, number: usize) -> [Quad<C>; 2] {
        let (own, enemy) = (&self.own, &self.enemy);
        let Squad { pieces, reach } = own.squad(role, number);
        let (by_lesser, kind) = (self.attacked_by_lesser(role), Quad::new(self.cpu, role.index() as u64 - 1));
        let room = !(by_lesser | own.pieces(Role::Pawn) | own.pieces(Role::King));
        let mobility = (reach & room).count() >> u64::from(role == Role::Queen);
        let danger = (pieces & enemy.attacked).flag(1)
            | (pieces & !own.attacked).flag(2)
            | (pieces & by_lesser).flag(4);
        // A missing piece gets all bits, which is above `NO_FEATURE`.
        let missing = pieces.where_zero();
        [
            FREEDOM.features([kind, self.setting(role, pieces), mobility]) | missing,
            CONTACT.features([kind, danger, (reach & self.king_zone()).count().at_most(3)]) | missing,
        ]
    }

    #[inline(always)]
    fn attacked_by_lesser(&self, role: Role) -> Quad<C> {
        let by_pawns = self.enemy.attacks(Role::Pawn);
        let by_minors = by_pawns | self.enemy.attacks(Role::Knight) | self.enemy.attacks(Role::Bishop);
        match role {
            Role::Queen => by_minors | self.enemy.attacks(Role::Rook),
            Role::Rook => by_minors,
            _ => by_pawns,
        }
    }

    /// How the pawns suit a piece: an outpost for a knight, few on its colour for a bishop, and else an open file.
    #[inline(always)]
    fn setting(&self, role: Role, pieces: Quad<C>) -> Quad<C> {
        let (pawns, enemy_pawns) = (self.own.pieces(Role::Pawn), self.enemy.pieces(Role::Pawn));
        match role {
            Role::Knight => {
                (pieces & !beside(below(enemy_pawns))).flag(1)
                    | (pieces & self.own.attacks(Role::Pawn)).flag(2)
            }
            Role::Bishop => {
                let colour = (pieces & Bitboard::LIGHT).where_zero() ^ Bitboard::LIGHT;
                ((pawns & colour).count() >> 1).at_most(3)
            }
            _ => (pieces & files_of(pawns)).flag(1) | (pieces & files_of(enemy_pawns)).flag(2),
        }
    }

    /// Two features for each side's attack on the other king.
    #[inline(always)]
    fn siege(&self) -> Quad<C> {
        let (own, enemy) = (&self.own, &self.enemy);
        let (king, ring) = (enemy.king(), enemy.attacks(Role::King));
        let weak = own.attacked & (!enemy.attacked | ring & !enemy.attacked_twice);
        let safe = !own.all & (!enemy.attacked | weak & own.attacked_twice);
        let [diagonal, straight] = own.lines_from(king);
        let checks = (safe & own.attacks(Role::Knight) & knight_attacks(king)).flag(1)
            | (safe & own.attacks(Role::Bishop) & diagonal).flag(2)
            | (safe & own.attacks(Role::Rook) & straight).flag(4)
            | (safe & own.attacks(Role::Queen) & (diagonal | straight)).flag(8);
        let has_queen = own.pieces(Role::Queen).flag(1);
        let escapes = (ring & !(enemy.all | own.attacked)).count().at_most(3);

        let (zone, shield) = (self.king_zone(), enemy.pieces(Role::Pawn));
        let open_files = ((king | beside(king)) & !files_of(shield)).count();
        let (cover, holes) = ((zone & shield).count().at_most(3), (zone & weak).count().at_most(5));
        CHECKS
            .features([has_queen, escapes, checks])
            .interleave(SHELTER.features([has_queen, cover, open_files, holes]))
    }

    #[inline(always)]
    fn balance(&self, side: Side) -> u16 {
        let (placement, bishops) = (self.placement, self.placement.by_role[Role::Bishop.index()]);
        let are_opposite = (placement.pieces(WHITE, Role::Bishop).len() == 1)
            & (bishops.len() == 2)
            & ((bishops & Bitboard::LIGHT).len() == 1);
        let lead = (5 + placement.strength(side)).saturating_sub(placement.strength(!side)).min(10);
        BALANCE.feature([are_opposite.into(), lead, placement.pieces(side, Role::Pawn).len().min(8)])
    }
}

#[inline(always)]
fn add_all<const N: usize>([white, black]: &mut [impl FeatureSink; 2], features: [Quad<impl Cpu>; N]) {
    for features in &features {
        white.add(features.word(0) as u16);
        white.add(features.word(1) as u16);
        black.add(features.word(2) as u16);
        black.add(features.word(3) as u16);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::engine::chess::features::groups::{PATH, RACE, STRUCTURE};
    use crate::game::conformance::{for_random_games, positions};
    use crate::game::{Game, Square, Variant};
    use crate::simd::Portable;

    fn relations_of(placement: &Placement, first: Side) -> [Vec<u16>; 2] {
        let mut lists = Default::default();
        list(Portable, placement, &mut lists);
        let mut perspectives = lists.map(|list| list.to_vec());
        perspectives.iter_mut().for_each(|features| features.sort_unstable());
        perspectives.rotate_left(first.index());
        perspectives
    }

    #[test]
    fn relations_are_the_same_with_the_colours_or_the_wings_swapped() {
        for_random_games::<Position>(30, |game| {
            for position in positions(game).filter(|position| position.by_role(Role::King).len() == 2) {
                let mover = position.side_to_move();
                for (colour, flip, image_mover) in [(1, 56, !mover), (0, 7, mover)] {
                    let mut image = Placement::default();
                    for square in position.occupied() {
                        let piece = position.piece_at(square).unwrap().index() ^ colour;
                        image.by_role[piece / 2] |= Square::from_index(square.index() ^ flip).set();
                        image.by_side[piece % 2] |= Square::from_index(square.index() ^ flip).set();
                    }
                    let expected = relations_of(&Placement::of(position), mover);
                    assert_eq!(relations_of(&image, image_mover), expected, "{}", position.fen());
                }
            }
        });
    }

    #[test]
    fn relations_come_out_as_counted_on_the_board() {
        let position = Position::from_fen("6k1/5pp1/8/3P3N/8/8/1b6/R3K3 w", Variant::STANDARD).unwrap();
        let [white, _] = relations_of(&Placement::of(&position), WHITE);
        let expected = [
            // The knight, which the g-pawn could yet attack, may go to g7, f4 and g3.
            FREEDOM.feature([0, 0, 3]),
            // The bishop takes a3 and c1 from the rook.
            FREEDOM.feature([2, 0, 8]),
            // It is loose, and bears on g7 and f6. The rook is loose too, and the bishop attacks it.
            CONTACT.feature([0, 2, 2]),
            CONTACT.feature([2, 7, 0]),
            STRUCTURE.feature([2, 0, 0, 0, 0, 4]),
            RACE.feature([4, 5, 3]),
            PATH.feature([4, 0, 8]),
            // The rook has a safe check on a8.
            CHECKS.feature([0, 3, 4]),
            SHELTER.feature([0, 2, 1, 0]),
            BALANCE.feature([0, 10, 1]),
        ];
        assert_eq!(white[..], expected);
    }
}
