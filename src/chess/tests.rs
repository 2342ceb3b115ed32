use std::collections::BTreeSet;

use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _};

use super::*;
use crate::game::conformance::random_game;
use crate::game::{Ending, History, Rules, Square, perft};

fn standard(fen: &str) -> Position {
    Position::from_fen(fen, Variant::STANDARD).unwrap()
}

fn played(start: Position, moves: &str) -> History<Position> {
    let mut game = History::new(start);
    moves.split_whitespace().for_each(|text| game.play(game.current().parse_move(text).unwrap()));
    game
}

fn square(name: &str) -> Square {
    Square::parse(name.as_bytes(), SIZE).unwrap()
}

#[test]
fn shakmaty_agrees_on_moves_fens_and_endings() {
    for seed in 0..300 {
        let game = random_game::<Position>(seed, Rules::Standard, 400);
        let mode = CastlingMode::from_chess960(game.start().variant.chess960);
        let mut judge: Chess =
            game.start().fen().parse::<shakmaty::fen::Fen>().unwrap().into_position(mode).unwrap();
        for (position, &mv) in game.earlier().iter().zip(game.moves()) {
            let ours: BTreeSet<_> = position.legal_moves().iter().map(|&mv| position.move_text(mv)).collect();
            let theirs: BTreeSet<_> =
                judge.legal_moves().iter().map(|mv| mv.to_uci(mode).to_string()).collect();
            assert_eq!(ours, theirs, "{}", position.fen());
            judge.play_unchecked(
                position.move_text(mv).parse::<shakmaty::uci::UciMove>().unwrap().to_move(&judge).unwrap(),
            );
            let next = position.after(mv);
            assert_eq!(
                next.fen(),
                shakmaty::fen::Fen::from_position(&judge, EnPassantMode::Legal).to_string()
            );
            assert_eq!(next.has_insufficient_material(), judge.is_insufficient_material(), "{}", next.fen());
        }
        let ending = game.outcome().map(|outcome| outcome.ending);
        assert_eq!(ending == Some(Ending::Checkmate), judge.is_checkmate());
        assert_eq!(ending == Some(Ending::Stalemate), judge.is_stalemate());
    }
}

#[test]
fn shakmaty_agrees_on_perft_from_every_tenth_chess960_start() {
    for number in (8..960).step_by(10) {
        let fen = chess960_fen(number);
        let judge: Chess =
            fen.parse::<shakmaty::fen::Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap();
        let position = Position::from_fen(&fen, Variant::CHESS960).unwrap();
        assert_eq!(perft(&position, 3, &|| false), Some(shakmaty::perft(&judge, 3)), "{fen}");
    }
}

#[test]
fn the_chess960_starts_all_differ_and_number_518_is_standard() {
    assert_eq!((0..960).map(chess960_fen).collect::<BTreeSet<_>>().len(), 960);
    assert_eq!(chess960_fen(518), Position::START_FEN);
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("", "the FEN is empty"),
        ("8/8/8 w", "the board has 3 ranks, not 8"),
        ("4k4/8/8/8/8/8/8/4K3", "rank 8 has 9 squares, not 8"),
        ("4k3/8/8/8/8/8/8/4K2x", "'x' is not a piece"),
        ("4k3/8/8/8/8/8/8/4K3 white", "\"white\" is not valid as the side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1", "\"-1\" is not valid as the half-move counter"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4", "\"e2e4\" follows the last field"),
        ("4k2P/8/8/8/8/8/8/4K3", "a pawn stands on h8, on the first or last rank"),
        ("8/8/8/8/8/8/8/4K3", "Black has 0 kings, not one"),
        ("4k3/8/8/8/8/8/8/K3R3 w", "the side that is not to move is in check"),
    ] {
        assert_eq!(Position::from_fen(fen, Variant::STANDARD).unwrap_err().to_string(), cause);
    }
}

#[test]
fn rights_that_cannot_be_used_are_dropped() {
    assert_eq!(standard("r3k3/8/8/8/8/8/8/4K1R1 w KQkq e6").fen(), "r3k3/8/8/8/8/8/8/4K1R1 w q - 0 1");
    assert_eq!(standard("8/8/8/K2pP2r/8/8/8/7k w - d6").key(), standard("8/8/8/K2pP2r/8/8/8/7k w - -").key());
}

#[test]
fn a_bad_move_is_refused_with_its_cause() {
    let position = standard("4r1k1/P7/8/8/8/8/4N3/4K2R w K");
    for (text, cause) in [
        ("e2", MoveError::Malformed),
        ("a1a2", MoveError::NoPiece(square("a1"))),
        ("e8e7", MoveError::OpponentsPiece(square("e8"))),
        ("h1g2", MoveError::Unreachable { from: square("h1"), to: square("g2") }),
        ("e2c3", MoveError::KingInCheck),
        ("a7a8", MoveError::PromotionMissing),
        ("a7a8k", MoveError::PromotionMissing),
        ("h1h8q", MoveError::NotAPromotion),
    ] {
        assert_eq!(position.parse_move(text), Err(cause), "{text}");
    }
    assert_eq!(position.parse_move("e1h1"), position.parse_move("E1G1"));
}

#[test]
fn a_third_occurrence_is_a_draw_and_a_second_is_not() {
    let start = Position::start(Variant::STANDARD);
    assert_eq!(played(start, "g1f3 g8f6 f3g1 f6g8").outcome(), None);
    assert_eq!(
        played(start, &"g1f3 g8f6 f3g1 f6g8 ".repeat(2)).outcome(),
        Some(Outcome::draw(Ending::Repetition))
    );
}

#[test]
fn mate_outranks_the_fifty_move_rule() {
    let position = standard("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80");
    assert_eq!(played(position, "a1a8").outcome(), Some(Outcome::win(WHITE, Ending::Checkmate)));
    assert_eq!(played(position, "a1a7").outcome(), Some(Outcome::draw(Ending::FiftyMoves)));
}

#[test]
fn a_classroom_game_ends_when_any_king_is_captured() {
    let position = Position::from_fen("k6k/8/8/8/8/8/8/R3K3", Rules::Classroom.into()).unwrap();
    let game = played(position, "a1a8");
    assert_eq!(game.outcome(), Some(Outcome::win(WHITE, Ending::KingCaptured)));
    assert_eq!(game.current().count_moves(), 0);
}
