use std::collections::BTreeSet;

use super::geometry::with_mirror_images;
use super::*;
use crate::game::conformance::{for_random_games, positions};
use crate::game::{Ending, Rules, Square};

fn after(fen: &str, rules: Rules, text: &str) -> Position {
    let position = Position::from_fen(fen, rules.into()).unwrap();
    position.after(position.parse_move(text).unwrap())
}

/// The rules square by square, with none of the shifts that the real ones rest on.
fn moves_by_the_book(position: &Position) -> BTreeSet<String> {
    let pairs = position
        .stones(position.turn)
        .into_iter()
        .flat_map(|from| position.empty().into_iter().map(move |to| (from, to)));
    let spell = |(from, to): (Square, Square)| match from.distance(to) {
        1 => Some(format!("{to}")),
        2 => Some(format!("{from}{to}")),
        _ => None,
    };
    let moves: BTreeSet<_> = pairs.filter_map(spell).collect();
    if moves.is_empty() { ["0000".to_owned()].into() } else { moves }
}

#[test]
fn moves_and_captures_are_as_the_rules_put_them() {
    for_random_games::<Position>(60, |game| {
        for position in positions(game).filter(|position| !position.is_over()) {
            let moves = position.legal_moves();
            assert_eq!(
                moves.iter().map(Move::to_string).collect::<BTreeSet<_>>(),
                moves_by_the_book(position)
            );
            for mv in moves.into_iter().filter(|&mv| mv != Move::PASS) {
                let kept =
                    position.stones(!position.turn).into_iter().filter(|stone| stone.distance(mv.to()) > 1);
                assert!(position.after(mv).stones(!position.turn).into_iter().eq(kept));
            }
        }
    });
}

#[test]
fn a_square_has_up_to_four_mirror_images() {
    let images = |file, rank| {
        Vec::from_iter(with_mirror_images(Square::at(file, rank)).into_iter().map(|it| it.to_string()))
    };
    assert_eq!(images(1, 0), ["b1", "f1", "b7", "f7"]);
    assert_eq!(images(3, 3), ["d4"]);
}

#[test]
fn the_jump_limit_draws_a_standard_game_and_counts_a_classroom_one() {
    let standard = after("xx4o/7/7/7/7/7/6x x 99 1", Rules::Standard, "g1g3");
    assert_eq!(standard.result(), Some(Outcome::draw(Ending::JumpLimit)));
    let classroom = after("xx4o/7/7/7/7/7/6x x 24 1", Rules::Classroom, "g1g3");
    assert_eq!(classroom.result(), Some(Outcome::win(RED, Ending::JumpLimit)));
    assert_eq!(after("xx4o/7/7/7/7/7/6x x 99 1", Rules::Standard, "g2").result(), None);
}

#[test]
fn a_wipe_out_outranks_the_jump_limit() {
    let position = after("3x2o/7/7/7/7/7/7 x 99 1", Rules::Standard, "d7f7");
    assert_eq!(position.result(), Some(Outcome::win(RED, Ending::WipeOut)));
}

#[test]
fn a_pass_counts_toward_the_limit_only_under_standard_rules() {
    let fen = "7/7/7/7/ooooooo/ooooooo/xxxxxxx x 3 1";
    assert_eq!([Rules::Standard, Rules::Classroom].map(|rules| after(fen, rules, "0000").counter), [4, 3]);
}

#[test]
fn the_key_tells_gaps_apart_and_counters_near_the_limit() {
    let key = |fen: &str, rules: Rules| Position::from_fen(fen, rules.into()).unwrap().key();
    assert_ne!(key("x5o/7/7/7/7/7/o5x", Rules::Standard), key("x5o/7/7/3-3/7/7/o5x", Rules::Standard));
    assert_eq!(key("x5o/7/7/7/7/7/o5x x 0", Rules::Standard), key("x5o/7/7/7/7/7/o5x x 9", Rules::Standard));
    assert_ne!(
        key("x5o/7/7/7/7/7/o5x x 90", Rules::Standard),
        key("x5o/7/7/7/7/7/o5x x 91", Rules::Standard)
    );
    assert_ne!(
        key("x5o/7/7/7/7/7/o5x x 0", Rules::Classroom),
        key("x5o/7/7/7/7/7/o5x x 1", Rules::Classroom)
    );
}

#[test]
fn a_bad_move_is_refused_with_its_cause() {
    let start = Position::start(Variant::STANDARD);
    for (text, cause) in [
        ("h1", "it is not written as a move"),
        ("0000", "a side may pass only when it has no move"),
        ("d4", "no piece of the mover's is next to d4"),
        ("a1", "a1 is not free"),
        ("a1a3", "the piece on a1 is the opponent's"),
        ("g1d4", "the piece on g1 cannot move to d4"),
    ] {
        assert_eq!(start.parse_move(text).unwrap_err().to_string(), cause);
    }
    assert_eq!(start.parse_move("g1g2"), start.parse_move("G2"));
}
