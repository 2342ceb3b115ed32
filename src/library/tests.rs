use proptest::prelude::*;

use super::game::Inner;
use super::*;
use crate::chess;
use crate::game::conformance::{positions, random_game, seeded};
use crate::game::{Bitboard, Game as _, GameKind, MoveError, Rules};

fn chess(rules: Rules, fen: &str) -> Game {
    Game::from_fen(GameKind::Chess, rules, fen).unwrap()
}

fn read(game: &Game, text: &str) -> String {
    game.parse_move(text).map_or_else(|refusal| refusal.to_string(), |mv| mv.to_string())
}

#[test]
fn the_board_allows_exactly_the_moves_of_classroom_chess() {
    for seed in 0..6 {
        let game = random_game::<chess::Position>(seed, Rules::Classroom, 80);
        for position in positions(&game) {
            let (board, legal) = (Board::from_fen(&position.fen()).unwrap(), position.legal_moves());
            assert_eq!(board.is_game_over(), !position.has_both_kings());
            for from in
                position.by_side(position.side_to_move()).into_iter().filter(|_| !board.is_game_over())
            {
                for to in Bitboard::ALL {
                    let is_legal = legal.iter().any(|mv| (mv.from(), mv.to()) == (from, to));
                    assert_eq!(board.check_move(from, to).is_ok(), is_legal, "{from}{to} in {board:?}");
                }
            }
        }
    }
}

#[test]
fn every_legal_move_is_read_back_played_and_undone() {
    for (seed, rules) in (0..8).zip([Rules::Standard, Rules::Classroom].into_iter().cycle()) {
        for inner in [Inner::Chess(random_game(seed, rules, 120)), Inner::Ataxx(random_game(seed, rules, 60))]
        {
            let mut game = Game(inner);
            while game.undo().is_some() {
                for mv in game.legal_moves() {
                    assert_eq!(game.parse_move(&game.notation(mv).unwrap()), Ok(mv), "{game:?}");
                    assert_eq!((game.play(mv), game.undo()), (Ok(()), Some(mv)), "{game:?}");
                }
            }
        }
    }
}

#[test]
fn moves_are_read_however_they_are_typed() {
    let game = chess(Rules::Standard, "6k1/P7/8/B7/8/8/4P3/B3K1NR w K");
    for text in
        ["e2e4", "e2 e4", "E2-E4", " e2 - e4 ", "e2,e4", "e2 to e4", "e2->e4", "e4", "E4", "\u{feff}e4!"]
    {
        assert_eq!(read(&chess(Rules::Standard, "k7/8/8/8/8/8/4P3/K7"), text), "e2e4", "{text}");
    }
    let ataxx = Game::new(GameKind::Ataxx, Rules::Classroom);
    for (game, text, expected) in [
        (&game, "a7 a8 knight", "a7a8n"),
        (&game, "a7a8=Q", "a7a8q"),
        (&game, "knight to f3", "g1f3"),
        (&game, "B1c3", "a1c3"),
        (&ataxx, "a7-b7", "b7"),
        (&ataxx, "B6", "b6"),
        (&ataxx, "G1 E3", "g1e3"),
    ] {
        assert_eq!(read(game, text), expected, "{text}");
    }
}

#[test]
fn a_refusal_says_why() {
    let start = Game::new(GameKind::Chess, Rules::Classroom);
    let pinned = chess(Rules::Standard, "k3r3/8/8/8/8/8/4N3/4K2R w");
    let ataxx = Game::from_fen(GameKind::Ataxx, Rules::Classroom, "x5o/1-5/7/7/7/7/o5x o").unwrap();
    for (game, text, expected) in [
        (&start, "a1a5", "the rook on a1 is blocked at a2"),
        (&start, "a1a2", "White's own pawn stands on a2"),
        (&start, "e2e2", "the pawn is already on e2"),
        (&start, "e7e5", "the pawn on e7 is Black's, and it is White's turn"),
        (&start, "e4e5", "there is no piece on e4"),
        (&start, "e2d3", "the pawn on e2 cannot go to d3: it moves diagonally only to capture"),
        (&start, "e2e9", "e9 is not on the board"),
        (&start, "O-O", "classroom chess has no castling"),
        (&pinned, "e2c3", "it would put the king in check"),
        (&pinned, "e1g1", "castling needs an unmoved king and rook"),
        (&ataxx, "a1d4", "d4 is three squares from a1"),
        (&ataxx, "b6", "b6 is blocked"),
        (&ataxx, "c3", "Blue has no piece next to c3"),
        (&ataxx, "g7h8", "h8 is not on the board"),
        (&ataxx, "pass", "a side may pass only when it has no move"),
    ] {
        assert!(read(game, text).starts_with(expected), "{text}: {}", read(game, text));
    }
}

#[test]
fn a_move_from_another_game_is_refused() {
    let mut game = Game::new(GameKind::Ataxx, Rules::Standard);
    let foreign = Game::new(GameKind::Chess, Rules::Standard).parse_move("h2h4").unwrap();
    assert_eq!(game.play(foreign).unwrap_err().cause(), &MoveError::Malformed);
    assert_eq!(game, Game::new(GameKind::Ataxx, Rules::Standard));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_a_legal_move_or_refused(text in "[a-hBNOx0-9 =é♞-]{0,7}") {
        for kind in [GameKind::Chess, GameKind::Ataxx] {
            let game = Game::new(kind, Rules::Standard);
            prop_assert!(game.parse_move(&text).ok().is_none_or(|mv| game.legal_moves().contains(&mv)));
        }
    }
}
