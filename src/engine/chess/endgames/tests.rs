use proptest::prelude::*;

use super::*;
use crate::chess::{WHITE, attacks};
use crate::game::conformance::seeded;
use crate::game::{Square, Variant};

fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::STANDARD).unwrap()
}

/// Two kings and the `others` on random squares, with either side to move.
fn ending(others: impl Strategy<Value = String>) -> impl Strategy<Value = Position> {
    (others, prop::array::uniform4(0..64usize), "[wb]").prop_filter_map(
        "illegal",
        |(others, squares, turn)| {
            let mut board = [b'1'; 64];
            squares
                .into_iter()
                .zip(format!("Kk{others}").bytes())
                .for_each(|(square, piece)| board[square] = piece);
            let ranks: Vec<_> = board.chunks(8).map(String::from_utf8_lossy).collect();
            Position::from_fen(&format!("{} {turn}", ranks.join("/")), Variant::STANDARD).ok()
        },
    )
}

fn agrees_with_its_moves(position: &Position) -> bool {
    let mover = position.side_to_move();
    let worth = |winner: Option<Side>| winner.map_or(0, |winner| if winner == mover { 1 } else { -1 });
    let best =
        position.legal_moves().into_iter().map(|mv| worth(bitbases::winner(&position.after(mv)))).max();
    worth(bitbases::winner(position)) == best.unwrap_or(-i32::from(position.in_check()))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_result_is_that_of_the_best_move(position in ending("[PNBRQpnbrq]{1,2}")) {
        prop_assert!(agrees_with_its_moves(&position), "{}", position.fen());
    }

    #[test]
    fn so_it_is_with_two_pawns_where_one_may_be_taken_en_passant(position in ending("Pp")) {
        prop_assert!(agrees_with_its_moves(&position), "{}", position.fen());
    }

    #[test]
    fn a_mirror_is_undone(position in ending("[PQ]")) {
        let mirror = placement::Placement::of(&position, WHITE).0.slot().mirror;
        for square in (0..64).map(Square::from_index) {
            prop_assert_eq!(mirror.undo(attacks::king(mirror.apply(square))), attacks::king(square));
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_win_with_distances_has_a_line_of_that_length_to_the_mate(start in ending("P|R|Q|BB|BN|Rn|Rb|Qr")) {
        let plies = distances::plies_to_mate(&start, WHITE);
        prop_assert_eq!(plies.is_some(), bitbases::winner(&start) == Some(WHITE), "{}", start.fen());
        let moves = Vec::from_iter(line(start, WHITE));
        prop_assert_eq!(moves.len(), plies.unwrap_or(0));
        let end = moves.into_iter().fold(start, |position, mv| position.after(mv));
        prop_assert!(plies.is_none() || end.in_check() && end.count_moves() == 0);
    }
}

#[test]
fn en_passant_decides_a_game() {
    assert_eq!(bitbases::winner(&position("8/8/8/8/Pp6/8/6k1/4K3 b - a3")), Some(!WHITE));
    assert_ne!(bitbases::winner(&position("8/8/8/8/Pp6/8/6k1/4K3 w")), Some(!WHITE));
}

#[test]
fn another_piece_never_lowers_the_score_wherever_the_bare_king_stands() {
    for rank in ["k7", "1k6", "3k4", "6k1", "7k"] {
        let score_with =
            |second_rank| -sure_win(&position(&format!("{rank}/8/8/8/8/8/{second_rank}/1NB1K3 b"))).unwrap();
        assert!(["8", "5P2", "5N2", "5R2", "5Q2"].map(score_with).is_sorted(), "{rank}");
    }
}

#[test]
fn known_draws_are_scaled_down_and_their_winning_neighbours_are_not() {
    for (draw, win) in [
        ("7k/8/8/7P/7P/3BK3/8/8 w", "7k/8/8/7P/7P/2B1K3/8/8 b"),
        ("8/8/2b1k3/p7/p7/8/8/K7 b", "8/8/2b1k3/p7/1p6/8/8/K7 b"),
        ("1k6/8/P7/P7/P7/4K3/8/8 w", "7k/8/P7/P7/P7/4K3/8/8 w"),
        ("8/8/3k4/3p4/8/2B1B3/3K4/8 w", "8/8/3k4/3p4/8/2BB4/3K4/8 w"),
        ("8/8/3k4/3pp3/8/2N5/3K4/8 w", "8/8/3k4/3pp3/8/2R5/3K4/8 w"),
        ("8/8/3kr3/8/8/2RB4/3K4/8 w", "8/8/3kn3/8/8/2RB4/3K4/8 w"),
        ("R7/6k1/P4r2/8/2K5/8/8/8 w", "R7/8/P4rk1/8/2K5/8/8/8 w"),
        ("4k3/R7/1r6/3KP3/8/8/8/8 w", "6k1/R7/1r6/3KP3/8/8/8/8 w"),
    ] {
        let kept = |fen: &str| {
            let position = position(fen);
            let leader = if position.by_side(WHITE).has_several() { WHITE } else { !WHITE };
            scale(&position, if leader == position.side_to_move() { 600 } else { -600 }).abs()
        };
        assert!(kept(draw) <= 100 && kept(win) == 600, "{draw}");
    }
}
