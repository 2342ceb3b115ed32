use crate::chess::{BLACK, Move, Position, Role, WHITE};
use crate::engine::chess::features::placement::Placement;
use crate::engine::chess::features::{FeatureList, Perspective, relations};
use crate::engine::chess::network::bucket_of;
use crate::game::{Bitboard, Game, Square};
use crate::simd::Cpu;

/// A board that has been turned round if need be, so that White is to move.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub struct Snapshot {
    black: u64,
    /// The three binary digits of each piece's role, counted from one.
    roles: [u64; 3],
    /// The source and the target of the move that the search chose.
    pub chosen: [Square; 2],
}

impl Snapshot {
    pub fn of(position: &Position, chosen: Move) -> Snapshot {
        let mover = position.side_to_move();
        let turned = |squares: Bitboard| if mover == WHITE { squares.0 } else { squares.0.swap_bytes() };
        let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|role| position.by_role(role));
        let roles = [pawns | bishops | queens, knights | bishops | kings, rooks | queens | kings];
        let chosen = [chosen.from(), chosen.to()].map(|square| Bitboard(turned(square.set())).first());
        Snapshot { black: turned(position.by_side(!mover)), roles: roles.map(turned), chosen }
    }

    #[inline(always)]
    fn occupied(self) -> Bitboard {
        Bitboard(self.roles[0] | self.roles[1] | self.roles[2])
    }

    #[inline(always)]
    pub fn bucket(self) -> usize {
        bucket_of(self.occupied().len())
    }

    #[inline(always)]
    pub fn placement(self) -> Placement {
        let Snapshot { black, roles: [ones, twos, fours], .. } = self;
        let by_role = [
            ones & !twos & !fours,
            twos & !ones & !fours,
            ones & twos,
            fours & !ones & !twos,
            ones & fours,
            twos & fours,
        ];
        Placement {
            by_role: by_role.map(Bitboard),
            by_side: [self.occupied() ^ Bitboard(black), Bitboard(black)],
        }
    }

    /// Replaces the `lists` by the mover's features and the opponent's.
    #[inline(always)]
    pub fn list_features(self, cpu: impl Cpu, lists: &mut [FeatureList; 2]) {
        let ([own, other], placement) = (&mut *lists, self.placement());
        let Snapshot { black, roles: [ones, twos, fours], .. } = self;
        let [first, second] =
            [WHITE, BLACK].map(|side| Perspective::new(side, placement.pieces(side, Role::King).first()));
        let pieces = cpu.weigh_squares([black, ones, twos, fours], [1, 2, 4, 8]);
        own.clear();
        other.clear();
        for square in self.occupied() {
            let piece = usize::from(pieces[square.index()]) - 2;
            own.add(first.feature(piece, square));
            other.add(second.feature(piece, square));
        }
        relations::list(cpu, &placement, lists);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::chess::features::placements;
    use crate::game::conformance::{for_random_games, positions};
    use crate::game::{PackedMove, Rules};
    use crate::simd::Portable;

    #[test]
    fn the_trainer_sees_the_features_that_the_engine_does() {
        let sorted = |list: &FeatureList| {
            let mut features = list.to_vec();
            features.sort_unstable();
            features
        };
        for_random_games::<Position>(20, |game| {
            for position in positions(game).filter(|position| position.variant().rules == Rules::Standard) {
                let (mut found, mover) = (Default::default(), position.side_to_move());
                Snapshot::of(position, Move::from_bits(0)).list_features(Portable, &mut found);
                let mut expected = [WHITE, BLACK].map(|side| placements(position, side));
                relations::list(Portable, &Placement::of(position), &mut expected);
                assert_eq!(
                    found.each_ref().map(sorted),
                    [mover, !mover].map(|side| sorted(&expected[side.index()]))
                );
            }
        });
    }
}
