use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::game::conformance::seeded;
use crate::game::{GameKind, Rules};
use crate::library::{Analysis, Bound, Game, Line, Move, Score, Wdl};
use crate::protocol::command::{Command, Go, PositionText};

fn go(line: &str) -> Go {
    match parse(line) {
        Some(Command::Go(go)) => go,
        other => panic!("{line:?} gave {other:?}"),
    }
}

fn ms(milliseconds: u64) -> Option<Duration> {
    Some(Duration::from_millis(milliseconds))
}

fn texts(moves: &str) -> Vec<String> {
    moves.split_whitespace().map(str::to_owned).collect()
}

/// An extend, a pass and a jump.
fn line() -> Vec<Move> {
    let mut game = Game::from_fen(GameKind::Ataxx, Rules::Standard, "4--o/4---/4---/7/7/7/x6 x").unwrap();
    texts("a2 0000 a1a3").iter().for_each(|text| game.play_strictly(text).unwrap());
    game.moves()
}

fn analysis(score: Score, bound: Bound) -> Analysis {
    let wdl = Wdl { win: 100, draw: 700, loss: 200 };
    Analysis {
        best_move: line()[0],
        line: line(),
        score,
        depth: 3,
        nodes: 1000,
        lines: vec![Line { moves: line(), score, bound, wdl, depth: 3, selective_depth: 5 }],
        elapsed: Duration::from_millis(20),
        tablebase_hits: 2,
        hash_permille: 7,
        current_move: None,
        is_heartbeat: false,
        is_win_ruled_out: false,
    }
}

fn info_with(score: Score, bound: Bound) -> String {
    info(&analysis(score, bound), usize::MAX, true)
}

#[test]
fn a_space_after_a_bare_go_does_no_harm() {
    assert!(go("go ").is_endless());
}

#[test]
fn small_counts_saturate_at_a_byte() {
    let go = go("go depth 300 mate 999 movestogo 256");
    assert_eq!([go.depth, go.mate, go.moves_to_go], [Some(255); 3]);
}

#[test]
fn long_numbers_saturate_instead_of_losing_digits() {
    assert_eq!(go("go nodes 1000000000000000000000000").nodes, Some(999_999_999_999));
    assert_eq!(go("go depth 1000").depth, Some(255));
}

#[test]
fn clocks_leave_ponder_and_movetime_standing() {
    let go = go("go ponder wtime 900 movetime 50 btime -37 winc 1.5 binc 2");
    assert_eq!(
        (go.ponder, go.move_time, go.times, go.increments),
        (true, ms(50), [ms(900), ms(0)], [ms(1), ms(2)])
    );
}

#[test]
fn a_mistyped_limit_is_named_and_the_search_still_ends() {
    let go = go("go movetime soon");
    assert_eq!((go.is_endless(), go.complaints), (false, vec!["go movetime takes a number".to_owned()]));
}

#[test]
fn searchmoves_ends_at_the_next_keyword() {
    let go = go("go searchmoves g2 a1a3 depth 4 simulations 9");
    assert_eq!((go.search_moves, go.depth), (texts("g2 a1a3"), Some(4)));
}

#[test]
fn what_the_crate_refuses_is_understood() {
    assert_eq!(parse("uai"), Some(Command::Greet(GameKind::Ataxx)));
    assert_eq!(parse("\u{feff}uci\r\n"), Some(Command::Greet(GameKind::Chess)));
    assert_eq!(parse("joho debug on"), Some(Command::Debug(true)));
    assert_eq!([parse("go perft 3"), parse("perft 3")], [Some(Command::Perft(3)), Some(Command::Perft(3))]);
    assert!(matches!(parse("hello there"), Some(Command::Invalid(_))));
    assert_eq!([parse(" \r\n"), parse("# go on"), parse("register name go code 1")], [None, None, None]);
}

#[test]
fn any_fen_and_every_move_reach_the_game() {
    for fen in ["4k3/8/8/8/8/8/8/4K3 w - -", "4k3/8/8/8/8/8/8/1RK5 w B - 0 1", "x5o/7/2-1-2/7/7/7/o5x x 0 1"]
    {
        let expected = PositionText { fen: Some(fen.to_owned()), moves: texts("g2 0000 a1a3") };
        assert_eq!(
            parse(&format!("position fen {fen}\tmoves g2  0000 a1a3 ")),
            Some(Command::Position(Ok(expected)))
        );
    }
}

#[test]
fn option_names_and_values_may_hold_spaces() {
    let option =
        |name: &str, value: &str| Some(Command::SetOption { name: name.to_owned(), value: value.to_owned() });
    assert_eq!(
        parse("setoption name Debug  Log File value C:\\é  b\\value x \r"),
        option("Debug Log File", "C:\\é  b\\value x")
    );
    assert_eq!(parse("setoption name EvalFile value"), option("EvalFile", ""));
    assert_eq!(parse("SetOption Name Clear Hash"), option("Clear Hash", ""));
}

#[test]
fn an_exact_score_is_written_without_a_bound() {
    let expected = "info depth 3 seldepth 5 multipv 1 score cp -12 wdl 100 700 200 nodes 1000 nps 50000 hashfull 7 tbhits 2 \
                    time 20 pv a2 0000 a1a3";
    assert_eq!(info_with(Score::Centipawns(-12), Bound::Exact), expected);
    assert!(info_with(Score::Centipawns(5), Bound::Upper).contains("score cp 5 upperbound wdl"));
}

#[test]
fn a_distant_mate_keeps_its_count() {
    assert!(info_with(Score::Loss(200), Bound::Exact).contains("score mate -200 "));
}

#[test]
fn the_current_move_is_numbered_as_clients_expect() {
    assert_eq!(
        info(
            &Analysis { current_move: Some((line()[0], 4)), ..analysis(Score::Win(1), Bound::Exact) },
            9,
            true
        ),
        "info depth 3 currmove a2 currmovenumber 4"
    );
}

#[test]
fn every_kind_of_move_can_be_best() {
    let written = [0..0, 0..1, 0..3, 1..3].map(|part| best_move(&line()[part]));
    assert_eq!(
        written,
        ["bestmove 0000", "bestmove a2", "bestmove a2 ponder 0000", "bestmove 0000 ponder a1a3"]
    );
}

fn word() -> impl Strategy<Value = String> {
    let keywords = "go depth mate nodes wtime binc movestogo movetime searchmoves ponder infinite perft position \
                    fen startpos moves setoption name value values debug on uci e2e4 -";
    let noise = prop::collection::vec(any::<char>(), 0..4).prop_map(String::from_iter);
    let number = (any::<i128>(), 0..127u32).prop_map(|(number, shift)| (number >> shift).to_string());
    prop_oneof![4 => prop::sample::select(texts(keywords)), 2 => number, 1 => noise]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn spacing_never_changes_a_search(words in prop::collection::vec(word(), 0..8)) {
        let _ = parse(&words.join(" "));
        prop_assert_eq!(parse(&format!("go {}", words.join(" "))), parse(&format!(" go\t{} \r\n", words.join("  "))));
    }
}
