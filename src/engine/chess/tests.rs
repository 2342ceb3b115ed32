//! Searches of positions whose value is known.

use crate::chess::{Move, Position, WHITE};
use crate::engine::tests::{depth, searcher};
use crate::game::{Game, History, Rules, Variant};
use crate::search::{Bound, Limits, Signals, Skill, score};

fn game_of(fen: &str, rules: Rules, moves: &str) -> History<Position> {
    let mut game = History::new(Position::from_fen(fen, rules.into()).unwrap());
    moves.split_whitespace().for_each(|text| game.play(game.current().parse_move(text).unwrap()));
    game
}

fn nodes(nodes: u64) -> Limits<Move> {
    Limits { nodes: Some(nodes), ..Limits::NONE }
}

fn search_chess(fen: &str, rules: Rules, moves: &str) -> (String, i32) {
    let game = game_of(fen, rules, moves);
    let report = searcher().search_quietly(&game, &depth(10));
    (game.current().move_text(report.best_move().unwrap()), report.best().score)
}

#[test]
fn a_mate_is_found_at_its_distance() {
    let found = search_chess("7k/8/8/8/8/8/R7/1R2K3 w", Rules::Standard, "");
    assert_eq!(found.1, score::win_at(3));
}

#[test]
fn a_bare_king_is_mated_without_tables() {
    for army in ["Q3K3", "R3K3", "2B1KB2", "1N2KB2", "1NB1K3"] {
        let fen = format!("8/8/8/3k4/8/8/8/{army} w");
        let mut game = History::new(Position::from_fen(&fen, Variant::STANDARD).unwrap());
        let (mut searcher, limits) = (searcher(), Limits { nodes: Some(20_000), ..Limits::NONE });
        while game.outcome().is_none() {
            game.play(searcher.search_quietly(&game, &limits).best_move().unwrap());
        }
        assert_eq!(game.outcome().unwrap().winner, Some(WHITE), "{army}");
    }
}

#[test]
fn bishop_and_knight_mate_in_the_moves_that_they_announce_if_the_fifty_allow_it() {
    let at_clock = |clock| format!("8/8/N7/2K5/5k2/8/5B2/8 w - - {clock} 60");
    let mut game = History::new(Position::from_fen(&at_clock(47), Variant::STANDARD).unwrap());
    let mut searcher = searcher();
    for plies in (1..=53).rev() {
        let report = searcher.search_quietly(&game, &depth(16));
        assert_eq!(report.best().score.abs(), score::win_at(plies), "{}", game.current().fen());
        game.play(report.best_move().unwrap());
    }
    assert_eq!(game.outcome().unwrap().winner, Some(WHITE));
    assert_eq!(search_chess(&at_clock(48), Rules::Standard, "").1, score::DRAW);
}

#[test]
fn a_solved_mate_comes_with_its_whole_line() {
    for (fen, plies) in [("2k5/8/3B4/8/8/8/7K/1B6 w", 27), ("8/8/8/3k4/8/8/8/R3K3 b", 28)] {
        let mut game = History::new(Position::from_fen(fen, Variant::STANDARD).unwrap());
        let report = searcher().search_quietly(&game, &depth(4));
        assert_eq!((report.best().score.abs(), report.best().moves.len()), (score::win_at(plies), plies));
        report.best().moves.iter().for_each(|&mv| game.play(mv));
        assert_eq!(game.outcome().unwrap().winner, Some(WHITE), "{fen}");
    }
}

#[test]
fn no_queen_is_given_up_for_a_solved_mate() {
    assert_ne!(search_chess("8/8/8/3k4/8/8/8/RQ2K3 w", Rules::Standard, "").0, "b1e4");
    assert_eq!(search_chess("8/P7/8/8/5k2/8/8/K7 w", Rules::Standard, "").0, "a7a8q");
}

#[test]
fn a_perpetual_check_saves_a_lost_game() {
    let found = search_chess("6k1/6p1/8/7Q/8/8/qr3PPP/1r3BK1 w", Rules::Standard, "");
    assert_eq!(found, ("h5e8".to_owned(), score::DRAW));
}

#[test]
fn a_position_from_before_the_root_draws_only_on_its_third_occurrence() {
    let fen = "7k/8/8/8/8/8/1Q6/1R2K3 b";
    assert!(search_chess(fen, Rules::Standard, "h8g8 b2b3 g8h8 b3b2").1 < -500);
    let third = search_chess(fen, Rules::Standard, &"h8g8 b2b3 g8h8 b3b2 ".repeat(2));
    assert_eq!(third, ("h8g8".to_owned(), score::DRAW));
}

#[test]
fn in_classroom_chess_a_king_is_taken_even_from_check() {
    assert_eq!(
        search_chess("k3r3/8/8/8/8/8/8/R3K3 w", Rules::Classroom, ""),
        ("a1a8".to_owned(), score::win_at(1))
    );
}

#[test]
fn a_search_for_a_mate_sees_one_by_zugzwang_and_gives_up_where_there_is_none() {
    let search = |fen, mate| {
        let game = History::new(Position::from_fen(fen, Variant::STANDARD).unwrap());
        let report = searcher().search_quietly(&game, &Limits { mate: Some(mate), ..Limits::NONE });
        (game.current().move_text(report.best_move().unwrap()), score::moves_to_win(report.best().score))
    };
    assert_eq!(search("5Kbk/6pp/6P1/8/8/8/8/7R w", 3), ("h1h6".to_owned(), Some(2)));
    assert_eq!(search(Position::START_FEN, 2).1, None);
}

#[test]
fn a_search_that_is_cut_short_claims_no_loss_that_a_whole_iteration_has_not_shown() {
    let game = History::new(Position::from_fen("8/8/8/3k4/8/8/R7/1R2K3 b", Variant::STANDARD).unwrap());
    for nodes in (1..60).map(|step| 2000 * step) {
        let cut =
            searcher().search_quietly(&game, &Limits { nodes: Some(nodes), ..Limits::NONE }).best().clone();
        assert_ne!(cut.bound, Bound::Upper);
        if score::is_loss(cut.score) {
            assert_eq!(cut.score, searcher().search_quietly(&game, &depth(cut.depth as u32)).best().score);
        }
    }
}

#[test]
fn one_return_to_the_root_is_no_draw() {
    // After each of these moves, only the way back keeps the win.
    for (fen, text) in [("8/8/2KP2p1/4k3/8/8/8/8 w", "c6c5"), ("8/8/k7/8/1K2p3/8/5P2/8 w", "b4a4")] {
        let game = game_of(fen, Rules::Standard, "");
        let root_moves = vec![game.current().parse_move(text).unwrap()];
        let line = searcher().search_quietly(&game, &Limits { root_moves, ..depth(9) }).best().clone();
        assert!(line.score > 1000, "{line:?}");
    }
}

#[test]
fn no_mate_leads_through_a_third_occurrence() {
    // Kg6 would mate in two, but that position has occurred twice. Kf7 would too, and is left out.
    let game = game_of("7k/8/6K1/8/8/8/8/R7 b", Rules::Standard, "h8g8 g6f6 g8h8 f6g6 h8g8 g6f6 g8h8");
    let with_pawns =
        game_of("7k/8/6K1/p7/P7/8/8/1R6 b", Rules::Standard, "h8g8 g6f6 g8h8 f6g6 h8g8 g6f6 g8h8");
    for game in [game, with_pawns] {
        for limits in [depth(14), Limits { mate: Some(8), ..Limits::NONE }] {
            let limits = Limits {
                root_moves: Vec::from_iter(
                    game.current().legal_moves().into_iter().filter(|mv| mv.to().to_string() != "f7"),
                ),
                ..limits
            };
            let (line, mut game) = (searcher().search_quietly(&game, &limits).best().clone(), game.clone());
            assert!(score::is_win(line.score), "{line:?}");
            for mv in line.moves {
                assert_eq!(game.outcome(), None);
                game.play(mv);
            }
            assert_eq!(game.outcome().unwrap().winner, Some(WHITE));
        }
    }
}

#[test]
fn a_mate_that_is_remembered_is_not_claimed_when_the_fifty_moves_forbid_it() {
    let mut searcher = searcher();
    let scores = [0, 95, 96, 0].map(|clock| {
        let game = game_of(&format!("8/7k/8/8/8/8/R7/1R2K1B1 b - - {clock} 90"), Rules::Standard, "");
        searcher.search_quietly(&game, &nodes(150_000)).best().score
    });
    assert!(score::is_loss(scores[0]) && score::is_loss(scores[3]), "{scores:?}");
    let plies = score::plies_to_proof(scores[0]);
    assert!(plies > 5 && !score::is_decisive(scores[1]) && !score::is_decisive(scores[2]), "{scores:?}");
}

#[test]
fn a_rook_checks_for_ever_if_its_capture_is_stalemate() {
    for fen in ["8/2k5/8/8/8/1q6/4R3/K7 w", "8/5k2/8/8/p7/Pq6/2R5/K7 w"] {
        let game = game_of(fen, Rules::Standard, "");
        let line = searcher().search_quietly(&game, &nodes(250_000)).best().clone();
        assert!(game.current().checks_directly(line.moves[0]) && line.score > -100, "{fen}: {line:?}");
    }
}

#[test]
fn a_board_full_of_queens_is_settled() {
    let game = game_of("qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w", Rules::Standard, "");
    let most = 3_000_000;
    assert!(searcher().search_quietly(&game, &Limits { nodes: Some(most), ..depth(3) }).nodes < most);
}

#[test]
fn a_club_player_mates_with_a_rook_or_a_queen() {
    for (seed, army) in (0..12).zip(["R3K3", "Q3K3"].into_iter().cycle()) {
        let (mut game, mut searcher) =
            (game_of(&format!("8/8/8/3k4/8/8/8/{army} w"), Rules::Standard, ""), searcher());
        while game.outcome().is_none() {
            let report = Skill { level: 5, seed }.search(
                &mut searcher,
                &game,
                &Limits::NONE,
                &Signals::default(),
                None,
            );
            game.play(report.best_move().unwrap());
        }
        assert_eq!(game.outcome().unwrap().winner, Some(WHITE), "{army}, seed {seed}");
    }
}
