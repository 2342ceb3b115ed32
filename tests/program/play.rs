//! `ambidex play` through pipes, as a script uses it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use ambidex::{Engine, Game, GameKind, Limit, Rules, Score};
use assert_cmd::Command;

const CHESS_FOR_TWO: &[&str] = &["chess", "--black", "human"];
const ATAXX_FOR_TWO: &[&str] = &["ataxx", "--rules", "classroom", "--blue", "human"];
const CHESS_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ambidex"));
    command.arg("play").args(arguments).timeout(Duration::from_secs(120));
    command
}

fn play_in(folder: &Path, arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    let finished = command(arguments).current_dir(folder).write_stdin(input).assert().success().stderr("");
    String::from_utf8(finished.get_output().stdout.clone()).unwrap()
}

fn play(arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    play_in(tempfile::tempdir().unwrap().path(), arguments, input)
}

fn play_from(arguments: &[&str], fen: &str, input: &str) -> String {
    play(&[arguments, &["--fen", fen]].concat(), input)
}

/// The answers to `fen`.
fn fens(output: &str) -> Vec<&str> {
    output.lines().filter(|line| line.matches('/').count() >= 6 && !line.contains(':')).collect()
}

#[track_caller]
fn assert_ends(output: &str, reason: &str, result: &str) {
    assert!(output.ends_with(&format!("\n{reason}\n{result}\n")), "{output}");
}

#[track_caller]
fn assert_says(output: &str, text: &str) {
    assert!(output.contains(text), "no {text:?} in:\n{output}");
}

#[test]
fn the_immortal_game_ends_with_the_capture_of_the_king() {
    let classroom = [CHESS_FOR_TWO, &["--rules", "classroom"]].concat();
    let output = play_from(&classroom, "r1bk3r/p2pBpNp/n4n2/1p1NP2P/6P1/3P4/P1P1K3/q5b1", "e7 d8\n");
    assert_says(&output, "8  ♜ . ♝ ♚ . . . ♜\n7  ♟\u{fe0e} . . ♟\u{fe0e} ♗");
    assert_ends(&output, "Black's king is captured.", "White wins.");
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let clean = play(CHESS_FOR_TWO, "f2f3\ne7e5\ng2g4\nd8h4\n");
    assert_ends(&clean, "White is checkmated.", "Black wins.");
    assert_eq!(clean.matches("a b c d e f g h").count(), 5);
    let untidy = "\u{feff}F2-F3\r\n\r\n# a remark\r\n  e7\te5 \r\ng4\r\nqh4#";
    assert_eq!(play(CHESS_FOR_TWO, untidy), clean);
    assert_eq!(
        play(CHESS_FOR_TWO, untidy.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        clean
    );
}

#[test]
fn the_result_stays_the_last_line() {
    let output = play(CHESS_FOR_TWO, "resign\nfen\ne2e4\nsave lost.pgn\n");
    assert_says(&output, "the game is over");
    assert_ends(&output, "White resigns.", "Black wins.");
}

#[test]
fn a_refused_line_changes_nothing_and_is_not_echoed_raw() {
    let output = play(CHESS_FOR_TWO, b"a1 a4\n\xff\x1b[2J\nundo\nundo 0\nauto red\nblock c3\nsave\nfen\n");
    assert_says(&output, "the rook on a1 is blocked at a2");
    assert_eq!((output.matches("Refused").count(), fens(&output)), (7, vec![CHESS_START]));
    assert!(!output.contains('\x1b'));
}

#[test]
fn promotion_asks_until_it_has_a_piece() {
    let output =
        play_from(CHESS_FOR_TWO, "8/P6k/8/8/8/8/7P/K7", "a7a8\nking\nKnight\nfen\nundo\na8\nr\nfen\n");
    assert_eq!(output.matches("Promote to").count(), 3);
    assert_eq!(fens(&output), ["N7/7k/8/8/8/8/7P/K7 b - - 0 1", "R7/7k/8/8/8/8/7P/K7 b - - 0 1"]);
}

#[test]
fn a_forced_pass_is_played_and_undone_with_the_move_before_it() {
    let fen = "o--4/---4/---4/7/7/7/6x x 0 1";
    let output = play_from(ATAXX_FOR_TWO, fen, "f1\nfen\nundo\nfen\n");
    assert_says(&output, "Blue has no move and passes.");
    assert_eq!(fens(&output), ["o--4/---4/---4/7/7/7/5xx x 0 2", fen]);
}

#[test]
fn the_twenty_fifth_jump_ends_the_game() {
    let jumps = "a7a5\ng7g5\na5a7\ng5g7\n".repeat(6);
    assert_says(&play(ATAXX_FOR_TWO, jumps.clone()), "one more jump ends the game");
    assert_ends(&play(ATAXX_FOR_TWO, jumps + "a7a5\n"), "The jump limit is reached: Red 2, Blue 2.", "Draw.");
}

#[test]
fn blocks_are_mirrored_and_set_only_on_empty_squares_before_the_first_move() {
    let output = play(ATAXX_FOR_TWO, "block C3\nblock a1\nblock h4\nfen\nb6\nblock d4\nnew\nfen\n");
    assert_eq!(fens(&output), ["x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1", "x5o/7/7/7/7/7/o5x x 0 1"]);
    for cause in ["a piece stands on a1", "h4 is not on the board", "only before the first move"] {
        assert_says(&output, cause);
    }
}

#[test]
fn against_the_engine_undo_and_redo_go_by_whole_turns() {
    let input = "e4\nfen\nNf3\nfen\nundo\nfen\nundo 9\nfen\nredo 2\nfen\nundo 2\nd4\nredo\n";
    let output = play(&["chess", "--level", "5", "--seed", "1"], input);
    let [first, second, undone, start, redone] = fens(&output)[..] else { panic!("{output}") };
    assert_eq!([undone, start, redone], [first, CHESS_START, second]);
    assert_says(&output, "there is no move to play again");
}

#[test]
fn a_seed_repeats_a_game_between_engines() {
    let game =
        |seed| play(&["ataxx", "--red", "engine", "--level", "2", "--movetime", "60000", "--seed", seed], "");
    let first = game("1");
    assert!(["Red wins.", "Blue wins.", "Draw."].contains(&first.lines().last().unwrap()));
    assert!(first == game("1") && first != game("2"));
}

#[test]
fn two_engines_do_not_play_classroom_chess_for_ever() {
    let engines = ["chess", "--rules", "classroom", "--white", "engine", "--movetime", "50"];
    assert!(play_from(&engines, "k7/8/8/8/8/8/8/7K w - - 96 60", "").ends_with("\nDraw.\n"));
}

/// The first position of a careless game in which the side to move can win in four and no fewer.
fn win_in_four(seed: u64) -> Option<Game> {
    let (mut careless, mut judge) = (Engine::with_level(0, seed), Engine::new());
    let mut game = Game::new(GameKind::Ataxx, Rules::Classroom);
    while judge.search(&game, Limit::Depth(1)).ok()?.score != Score::Win(4) {
        game.play(careless.search(&game, Limit::Depth(1)).ok()?.best_move).unwrap();
    }
    Some(game)
}

#[test]
fn a_win_in_four_is_won_that_fast_however_short_the_time() {
    let game = (0..100).find_map(win_in_four).unwrap();
    let winner = GameKind::Ataxx.side_name(game.side_to_move());
    let engines = ["ataxx", "--rules", "classroom", "--red", "engine", "--movetime", "1"];
    let output = play_from(&engines, &game.fen(), "");
    assert_says(&output, &format!("{winner} can win in 4"));
    assert!(output.matches(&format!("{winner} to move")).count() <= 4, "{output}");
    assert!(output.ends_with(&format!("\n{winner} wins.\n")), "{output}");
}

#[test]
fn hint_moves_flip_and_auto_do_as_they_say() {
    let arguments = [CHESS_FOR_TWO, &["--ascii", "--movetime", "200"]].concat();
    let output = play_from(&arguments, "7k/R7/8/8/8/8/8/1R2K3", "moves\nflip\nhint\nhelp\nauto white\n");
    for text in ["Legal moves: Kd1 ", "1  . . . K . . R .\n", "h g f e d c b a", "Hint: Rb8#", "manual SIDE"]
    {
        assert_says(&output, text);
    }
    assert!(output.is_ascii());
    assert_ends(&output, "Black is checkmated.", "White wins.");
}

#[test]
fn a_saved_game_loads_with_its_rules_blocks_and_result() {
    let folder = tempfile::tempdir().unwrap();
    let saved =
        play_in(folder.path(), ATAXX_FOR_TWO, "block d4\nb6\ng7e5\nfen\nresign\nsave \"my game.pgn\"\n");
    let loaded = play_in(folder.path(), &["ataxx"], "load my game.pgn\nfen\n");
    assert_eq!(fens(&loaded), fens(&saved));
    assert_says(&loaded, "classroom rules");
    assert!(loaded.ends_with("\nBlue wins.\n"));
    assert_says(&play_in(folder.path(), &["chess"], "load my game.pgn\n"), "not chess");
}

#[test]
fn save_asks_before_it_replaces_what_it_did_not_write() {
    let folder = tempfile::tempdir().unwrap();
    let content = || fs::read_to_string(folder.path().join("a.pgn")).unwrap();
    fs::write(folder.path().join("a.pgn"), "precious").unwrap();
    let output = play_in(folder.path(), CHESS_FOR_TWO, "save a.pgn\nno\nsave a.pgn\ne4\nsave a.pgn\n");
    assert_eq!((output.matches("Not saved.").count(), content().as_str()), (3, "precious"));
    play_in(folder.path(), CHESS_FOR_TWO, "save a.pgn\nYES\ne4\nsave a.pgn\n");
    assert_says(&content(), "1. e4 *");
}

#[test]
fn a_failed_load_leaves_the_game_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.pgn"), "[White A]\n1. Ke3 *").unwrap();
    fs::write(folder.path().join("empty.pgn"), "").unwrap();
    let input = "e4\nundo\nload bad.pgn\nload empty.pgn\nload missing.pgn\nload .\nfen\nredo\n";
    let output = play_in(folder.path(), CHESS_FOR_TWO, input);
    assert_eq!((output.matches("Refused").count(), fens(&output)), (4, vec![CHESS_START]));
    assert_says(&output, "line 2: cannot play Ke3");
}

#[test]
fn load_takes_what_can_be_played_and_save_gives_the_date() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), "1. Sf3 d5± 2. Ke3").unwrap();
    fs::write(folder.path().join("b.epd"), format!("{CHESS_START} moves g1f3 d7d5")).unwrap();
    fs::write(folder.path().join("c.pgn"), "[Rules \"atomic\"] 1. e4").unwrap();
    let output =
        play_in(folder.path(), CHESS_FOR_TWO, "load a.pgn\nfen\nload b.epd\nfen\nload c.pgn\nsave -\n");
    assert_eq!(fens(&output), ["rnbqkbnr/ppp1pppp/8/3p4/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2"; 2]);
    for part in ["Warning: line 1: cannot play Ke3", "its rules are atomic", "[Date \"2"] {
        assert_says(&output, part);
    }
}

#[test]
fn redo_goes_through_a_repetition_that_a_loaded_game_did_not_claim() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 e5 *").unwrap();
    let output = play_in(folder.path(), CHESS_FOR_TWO, "load a.pgn\nfen\nundo 99\nredo 99\nfen\n");
    assert!(matches!(fens(&output)[..], [loaded, redone] if loaded == redone), "{output}");
}

#[test]
fn bad_arguments_name_their_cause() {
    for (arguments, cause) in [
        (&["chess", "--fen", "8/8"][..], "the board has 2 ranks"),
        (&["ataxx", "--white", "human"], "--red and --blue"),
        (&["chess", "--level", "21"], "from 0 to 20"),
    ] {
        assert_says(
            &String::from_utf8_lossy(&command(arguments).assert().failure().get_output().stderr),
            cause,
        );
    }
}

#[test]
fn a_learner_can_ask_for_the_rules_the_history_and_the_moves_of_a_square() {
    let output =
        play(CHESS_FOR_TWO, "rules\n6 4 4 4\n1, 3, 3, 3\n6 4 8 4\nmoves e4\nmoves f3\nmoves a1\nhistory\n");
    for expected in [
        "En passant",
        "rows and columns go from 0 to 7",
        "Legal moves from e4: e5 exd5\nLegal moves to f3: Nf3 Qf3 f3\nLegal moves from a1: none\n1. e4 d5\n",
    ] {
        assert!(output.contains(expected), "{output}");
    }
    let output = play(ATAXX_FOR_TWO, "rules\nmoves g1\n");
    assert!(
        output.contains("After 25 jumps") && output.lines().last().unwrap().split(' ').count() == 4 + 8,
        "{output}"
    );
}

#[test]
fn a_position_can_be_set_and_a_block_taken_back() {
    let output =
        play(CHESS_FOR_TWO, "fen 8/8/8/8/8/8/8/KK5k\nfen 4k3/P7/8/8/8/8/8/4K3\n1 0 0 0\nr\nfen\nnew\nfen\n");
    assert!(output.contains("only --rules classroom allows that"), "{output}");
    assert_eq!(fens(&output), ["R3k3/8/8/8/8/8/8/4K3 b - - 0 1", "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"]);
    let output = play(ATAXX_FOR_TWO, "block c3\nblock d4\nunblock e5\nunblock c3\nfen\nsave -\n");
    assert!(
        output.contains("there is no block on c3") && output.contains("[Black \"Human (Red)\"]"),
        "{output}"
    );
    assert_eq!(fens(&output)[0], "x5o/7/7/3-3/7/7/o5x x 0 1");
}

#[test]
fn a_clock_runs_out_and_undo_gives_the_time_back() {
    let output = play(&["chess", "--black", "human", "--tc", "0.0000001"], "e4\n");
    assert_says(&output, "White has run out of time.\nBlack wins.");
    let bare_king = ["chess", "--black", "human", "--tc", "0.0000001", "--fen", "4k3/8/8/8/8/8/8/R3K3"];
    assert_says(&play(&bare_king, "a1a2\n"), "but cannot be mated.\nDraw.");
    let output = play(&["chess", "--black", "human", "--tc", "10:00+1000"], "e4\nundo\n");
    let minutes = Vec::from_iter(
        output.lines().filter_map(|line| Some(line.strip_prefix("Clocks: White ")?.split_once(':')?.0)),
    );
    assert!(matches!(minutes[..], ["9" | "10", "26" | "25", "9" | "10"]), "{output}");
}

#[test]
fn the_engine_takes_a_draw_only_when_it_should_and_a_friend_is_asked() {
    let against_engine = |fen| play(&["chess", "--movetime", "50", "--fen", fen], "draw\n");
    assert_says(&against_engine("4k3/8/8/8/8/8/8/R3K3"), "The players agree to a draw.\nDraw.");
    assert_says(&against_engine("r3k3/8/8/8/8/8/8/4K3"), "The engine plays on.");
    let output = play(CHESS_FOR_TWO, "draw\nno\ndraw\nyes\n");
    assert!(output.contains("The game goes on.") && output.ends_with("Draw.\n"), "{output}");
}

#[test]
fn a_sparring_partner_has_a_rating_a_book_and_no_scores_to_give_away() {
    let folder = tempfile::tempdir().unwrap();
    // From the start, a2a3.
    fs::write(
        folder.path().join("book.bin"),
        (0x463B_9618_1691_FC9C_u128 << 64 | (8 << 6 | 16) << 48 | 1 << 32).to_be_bytes(),
    )
    .unwrap();
    let arguments = [
        "chess",
        "--white",
        "engine",
        "--black",
        "human",
        "--elo",
        "900",
        "--book",
        "book.bin",
        "--hide-scores",
    ];
    let output = play_in(folder.path(), &arguments, "e5\nsave -\nlevel 21\nlevel 2\nscores on\nh6\nsave -\n");
    for part in [
        "White plays a3 (book).",
        "[White \"Ambidex at Elo 900\"]",
        "from 0 to 20",
        "[White \"Ambidex level 2\"]",
    ] {
        assert_says(&output, part);
    }
    assert_eq!((output.matches("White plays").count(), output.matches("(depth").count()), (3, 1));
}

#[test]
fn chess960_starts_where_it_is_told() {
    let output = play(&["chess", "--chess960", "0"], "fen\nsave -\n");
    assert_eq!(fens(&output)[0], "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1");
    assert_says(&output, "[Variant \"Chess960\"]");
}

#[test]
fn review_names_the_mistakes_of_the_game() {
    let output = play(CHESS_FOR_TWO, "review\nf3\ne5\ng4\nQh4\nreview\n");
    assert_says(&output, "no move has been played");
    assert_says(&output, "it allows mate in one (Qh4#)");
}
