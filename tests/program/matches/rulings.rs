use super::*;

const ROOK: &str = "--fen '4k3/8/8/8/8/8/P7/R3K3 w - - 0 1'";

#[test]
fn a_flag_that_falls_against_a_side_that_cannot_mate_is_a_draw_and_a_fault() {
    for (fen, answer, fault, result) in [
        ("4k3/8/8/8/8/8/8/R3K3", "late|a1a2", "time_loss", "1/2-1/2"),
        ("4k3/8/8/8/8/8/8/R3K3", "never|a1a2", "hang", "1/2-1/2"),
        ("4kn2/8/8/8/8/8/8/Q3K3", "late|a1a2", "time_loss", "1/2-1/2"),
        // The pawn can shut its own king in.
        ("4kn2/8/8/8/8/8/P7/4K3", "late|a2a3", "time_loss", "0-1"),
    ] {
        let (folder, engines) =
            (tempfile::tempdir().unwrap(), scripted("a", &[answer]) + " " + &scripted("b", &[]));
        let arguments = format!("match {engines} --fen {fen} --tc 0.5 --games 1 --json result.json");
        for resume in ["", "--resume"] {
            run(folder.path(), &format!("{arguments} {resume}"));
            assert_eq!(tags(&text(folder.path(), "result.json.pgn"), "Result"), [result], "{fen}");
            assert_eq!(super::result(folder.path())["engines"][0]["faults"][fault], 1);
        }
    }
}

#[test]
fn a_capture_or_a_pawn_move_restarts_the_count_toward_a_draw() {
    let level = |name, moves: [&str; 4]| {
        let answers = moves.map(|mv| format!("info score cp 0|{mv}"));
        scripted(name, &answers.each_ref().map(String::as_str))
    };
    for (second, plies) in [("b1b2", 4), ("a2a3", 7)] {
        let white = level("a", ["a1b1", second, "e1e2", "e2e3"]);
        let black = level("b", ["e8d8", "d8c8", "c8d7", "d7d6"]);
        let played = Played::new(&format!("{white} {black} {ROOK} --depth 1 --games 1 --draw 10,2,0"));
        assert_eq!(played.pgn.matches("{+0.00").count(), plies, "{}", played.pgn);
        assert_eq!(tags(&played.pgn, "Termination"), ["adjudication"]);
    }
}

#[test]
fn the_last_exact_score_counts_with_the_depth_that_came_before_it() {
    let white = scripted("a", &["info depth 7|info score cp 25|info depth 8 score cp 900 lowerbound|a1b1"]);
    let black = scripted("b", &["info score cp -30|info depth 5|info score cp -900 upperbound|e8d8"]);
    let played =
        Played::new(&format!("{white} {black} {ROOK} --depth 1 --games 1 --resign 500,1 --max-moves 1"));
    assert!(played.pgn.contains("Rb1 {+0.25/7 ") && played.pgn.contains("Kd8 {-0.30/5 "), "{}", played.pgn);
    assert_eq!(tags(&played.pgn, "Reason"), ["adjudicated on the move limit"]);
}

#[test]
fn an_ataxx_move_may_be_spelled_as_cuteataxx_allows() {
    let red = scripted("a", &["P@a6", "A5", "a5a4", "x@b4"]);
    let blue = scripted("b", &["pass", "NULL", "g1g1", "0000"]);
    let fen = "x6/7/7/7/4---/4---/4--o x 0 1";
    let played =
        Played::new(&format!("--game ataxx {red} {blue} --fen '{fen}' --depth 1 --games 1 --max-moves 4"));
    assert_eq!(
        (played.pgn.matches(" 0000 ").count(), &played.result["draws"]),
        (4, &1.into()),
        "{}",
        played.pgn
    );
}

#[test]
fn tablebases_end_a_game_whose_result_they_know() {
    let Ok(tables) = std::env::var("SYZYGY_PATH") else { return };
    for (fen, limit, result, plies) in [
        ("4k3/8/8/8/8/8/r7/R3K3 w - - 0 1", "--syzygy-pieces 3", "1-0", 1),
        ("4k3/8/8/8/8/8/r7/R3K3 b - - 0 1", "", "0-1", 0),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 95 90", "", "1/2-1/2", 0),
    ] {
        let engines = scripted("a", &["a1a2"]) + " " + &scripted("b", &[]);
        let played =
            Played::new(&format!("{engines} --fen '{fen}' --depth 1 --games 1 --syzygy '{tables}' {limit}"));
        assert_eq!(tags(&played.pgn, "Reason"), ["adjudicated on the tablebases"]);
        assert_eq!(
            (tags(&played.pgn, "Result"), played.pgn.matches('{').count()),
            (vec![result.to_owned()], plies)
        );
    }
}
