use super::FeatureList;
use super::groups::*;
use super::placement::Placement;
use super::relations::list;
use super::scene::Scene;
use crate::chess::{Position, Role, WHITE};
use crate::game::conformance::{for_random_games, positions};
use crate::game::{Game, Rules, Side, Square, Variant};
use crate::simd::{Level, Portable, with_cpu};

fn relations_of(placement: &Placement, first: Side) -> [Vec<u16>; 2] {
    let mut lists = Default::default();
    list(Portable, placement, &mut lists);
    let mut perspectives = lists.map(|list| list.to_vec());
    perspectives.iter_mut().for_each(|features| features.sort_unstable());
    perspectives.rotate_left(first.index());
    perspectives
}

/// With these bits flipped in the index of each piece, and of each square.
fn image_of(position: &Position, colour: usize, flip: usize) -> Placement {
    let mut image = Placement::default();
    for square in position.occupied() {
        let piece = position.piece_at(square).unwrap().index() ^ colour;
        image.by_role[piece / 2] |= Square::from_index(square.index() ^ flip).set();
        image.by_side[piece % 2] |= Square::from_index(square.index() ^ flip).set();
    }
    image
}

fn of_white(fen: &str) -> Vec<u16> {
    let position = Position::from_fen(fen, Variant::STANDARD).unwrap();
    let [white, _] = relations_of(&Placement::of(&position), WHITE);
    white
}

#[test]
fn relations_are_the_same_with_the_colours_or_the_wings_swapped() {
    for_random_games::<Position>(30, |game| {
        for position in positions(game).filter(|position| position.by_role(Role::King).len() == 2) {
            let mover = position.side_to_move();
            for (colour, flip, image_mover) in [(1, 56, !mover), (0, 7, mover)] {
                let expected = relations_of(&Placement::of(position), mover);
                assert_eq!(
                    relations_of(&image_of(position, colour, flip), image_mover),
                    expected,
                    "{}",
                    position.fen()
                );
            }
        }
    });
}

#[test]
fn relations_come_out_as_counted_on_the_board() {
    let mut white = of_white("6k1/5pp1/8/3P3N/8/8/1b6/R3K3 w");
    white.retain(|&feature| usize::from(feature) < BALANCE.end());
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

#[test]
fn tactics_come_out_as_counted_on_the_board() {
    const KNIGHT_FORK: &str = "r3k3/8/8/3N4/8/8/8/4K3 w";
    const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R5K1 w";
    for (what, fen, feature) in [
        ("a pin to the king", "4k3/4n3/8/8/8/8/8/4RK2 w", EXCHANGE.feature([7, 0, 1, 3])),
        ("its victim", "4k3/4n3/8/8/8/8/8/4RK2 w", TARGET.feature([7, 1, 6])),
        ("a pin to the queen", "3qk3/8/5n2/6B1/8/8/8/5K2 w", EXCHANGE.feature([6, 0, 1, 2])),
        ("three against two", "3r2k1/8/4p3/3p4/8/2N5/3R4/3R2K1 w", EXCHANGE.feature([1, 2, 8, 1])),
        ("a discovered check", "4k3/8/8/8/4N3/8/8/4RK2 w", DISCOVERY.feature([2, 0, 0])),
        ("two hanging pieces", "4k3/8/8/2r1n3/3P4/8/8/5K2 w", HANGING.feature([6, 2, 0])),
        ("a knight's fork", KNIGHT_FORK, FORKS.feature([2, 0, 0, 0])),
        ("what else it could attack", KNIGHT_FORK, PROSPECT.feature([0, 3, 7, 1])),
        ("a pawn's fork", "4k3/8/2n1r3/8/3P4/8/8/3R1K2 w", FORKS.feature([0, 2, 0, 0])),
        ("a queen's fork", "6k1/6pp/8/r7/8/8/8/3Q3K w", FORKS.feature([0, 0, 0, 1])),
        ("a weak back rank", BACK_RANK, MATING.feature([2, 0, 3, 0])),
        ("its one check", BACK_RANK, SORTIES.feature([0, 1, 0, 0])),
        ("a rook behind a blocked pawn", "8/1n3k2/1P6/8/8/8/8/1R3K2 w", ESCORT.feature([5, 1, 0, 1])),
    ] {
        assert!(of_white(fen).contains(&feature), "{what}");
    }
}

#[test]
fn a_board_full_of_pieces_fits_into_the_lists_at_every_level() {
    let fen = "kNNNNNNN/PPPPPPPP/QQQQQQQQ/RRRRRRRR/BBBBBBBB/NNNNNNNN/QQQQQQQQ/KQQQQQQQ b";
    let position = Position::from_fen(fen, Variant { rules: Rules::Classroom, ..Variant::STANDARD }).unwrap();
    for level in Level::available() {
        let mut lists = Default::default();
        with_cpu!(level, |cpu| list(cpu, &Placement::of(&position), &mut lists));
        assert_eq!(lists.map(|list| list.len()), [3 * 54 + 4 * 8 + 8, 2 * 3 + 8], "{}", level.name());
    }
}

/// The features of a move: those of the position, of the piece that leaves, and of its landing.
fn of_move(placement: &Placement, mover: Side, role: Role, [from, to]: [Square; 2]) -> Vec<usize> {
    let (scene, mut shared) = (Scene::new(Portable, placement, mover), FeatureList::default());
    scene.list_shared(&mut shared);
    let reach = scene.reach(role, from, from);
    let stances = [scene.leaving(role, from, reach), scene.landing(role, from, reach, to)];
    let mut features = Vec::from_iter(shared.iter().map(|&feature| feature.into()).chain(stances.concat()));
    features.sort_unstable();
    features
}

#[test]
fn a_move_has_the_same_features_with_the_colours_or_the_wings_swapped() {
    for_random_games::<Position>(10, |game| {
        for (position, mv) in positions(game).zip(game.moves()) {
            if position.by_role(Role::King).len() != 2 {
                continue;
            }
            let (mover, role) = (position.side_to_move(), position.mover(*mv).role());
            let squares = |flip: usize| {
                [mv.from(), mv.to()]
                    .map(|square| Square::from_index(square.index() ^ (56 * mover.index()) ^ flip))
            };
            let expected = of_move(&Placement::of(position), mover, role, squares(0));
            assert_eq!(of_move(&image_of(position, 1, 56), !mover, role, squares(0)), expected);
            assert_eq!(of_move(&image_of(position, 0, 7), mover, role, squares(7)), expected);
        }
    });
}

#[test]
fn the_features_of_moves_come_out_as_counted_on_the_board() {
    const FORK: &str = "r3k3/8/8/3N4/8/8/8/3K4 w";
    const RESCUE: &str = "4k3/8/8/b7/8/8/3N4/1K5R w";
    for (what, fen, text, feature) in [
        ("a fork of the king and a loose rook", FORK, "d5c7", AIMS.feature([7, 1, 1, 1, 0])),
        ("far from one king, and near the other", FORK, "d5c7", KINGS.feature([7, 6, 2])),
        ("a square that the king attacks", FORK, "d5e7", SAFETY.feature([7, 1, 0, 0])),
        ("an own piece hangs", RESCUE, "h1d1", STAKES.feature([1, 2])),
        ("it gets a guard", RESCUE, "h1d1", DUTIES.feature([9, 2, 2, 0])),
        ("or leaves a bishop's attack", RESCUE, "d2c4", SAFETY.feature([1, 4, 0, 0])),
        ("a discovered check", "4k3/8/8/8/4N3/8/8/4RK2 w", "e4c3", DUTIES.feature([1, 0, 0, 2])),
        ("an outpost", "4k3/8/3p4/8/4P3/2N5/8/4K3 w", "c3d5", SETTING.feature([7, 2, 2, 0])),
    ] {
        let position = Position::from_fen(fen, Variant::STANDARD).unwrap();
        let mv = position.parse_move(text).unwrap();
        let features =
            of_move(&Placement::of(&position), WHITE, position.mover(mv).role(), [mv.from(), mv.to()]);
        assert!(features.contains(&feature.into()), "{what}");
    }
}
